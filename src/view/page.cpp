// Each snapshot and layout is an element of its own, which the page parses when it needs it.
#include "view/page.h"

#include <nlohmann/json.hpp>

#include "explain/report_json.h"
#include "view/graph.h"

namespace theriac::view {
namespace {

// In JSON a `<` stands only within a string. Without any, nothing can end the element.
void append_data(std::string& html, const std::string& id, std::string_view json) {
  html += R"(<script type="application/json" id=")" + id + "\">";
  for (const char letter : json) letter == '<' ? html.append("\\u003c") : html += letter;
  html += "</script>\n";
}

class DataWriter {
 public:
  std::string run(std::span<const History> functions, const PageOptions& options) {
    Json index = {{"title", options.title},
                  {"passes", options.passes},
                  {"has_graphviz", options.dot_program.has_value()},
                  {"functions", Json::array()}};
    for (const History& function : functions) index["functions"].push_back(describe(function));
    append_data(html_, "index", index.dump(-1, ' ', false, Json::error_handler_t::replace));
    const std::vector<std::string> layouts =
        options.dot_program ? lay_out(*options.dot_program, graphs_) : std::vector<std::string>();
    for (size_t i = 0; i < layouts.size(); ++i) {
      const Json layout = Json::parse(layouts[i], nullptr, false);
      if (layout.is_object()) append_data(html_, "layout" + std::to_string(i), layout.dump());
    }
    return std::move(html_);
  }

 private:
  Json describe(const History& function) {
    const Excerpt& source = function.source;
    Json json = {
        {"name", function.name},
        {"demangled", function.demangled},
        {"source", {{"file", source.file}, {"first_line", source.first_line}, {"lines", source.lines}}},
        {"steps", Json::array()}};
    for (const Step& step : function.steps) json["steps"].push_back(describe(step));
    return json;
  }

  Json describe(const Step& step) {
    Json json = {{"pass", step.pass},
                 {"size", step.size},
                 {"deletes", step.deletes},
                 {"counts", step.counts},
                 {"remarks", Json::array()}};
    for (const Note& note : step.remarks)
      json["remarks"].push_back({{"is_missed", note.is_missed},
                                 {"pass", note.pass},
                                 {"message", note.message},
                                 {"place", note.place.text()}});
    if (step.verdict) json["verdict"] = {{"kind", step.verdict->kind}, {"text", step.verdict->text}};
    if (!step.snapshot) return json;
    const std::string id = "snapshot" + std::to_string(snapshots_++);
    json["snapshot"] = id;
    append_data(html_, id, step.snapshot->json);
    if (step.snapshot->graph.empty()) return json;
    const auto [position, is_new] = graph_positions_.insert(step.snapshot->graph, graphs_.size());
    if (is_new) graphs_.push_back(step.snapshot->graph);
    json["layout"] = "layout" + std::to_string(*position);
    return json;
  }

  std::string html_;
  size_t snapshots_ = 0;
  std::vector<std::string> graphs_;
  HashMap<std::string_view, size_t> graph_positions_;
};

}  // namespace

std::string write_page(std::span<const History> functions, const PageOptions& options) {
  const size_t head_end = kPageMarkup.find("</head>");
  const size_t body_end = kPageMarkup.find("</body>");
  std::string page(kPageMarkup.substr(0, head_end));
  page.append("<style>\n").append(kPageStyle).append("</style>\n");
  page.append(kPageMarkup.substr(head_end, body_end - head_end)).append(DataWriter().run(functions, options));
  page.append("<script>\n").append(kPageScript).append("</script>\n");
  return page.append(kPageMarkup.substr(body_end));
}

}  // namespace theriac::view
