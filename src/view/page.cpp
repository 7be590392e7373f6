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

Json describe_excerpt(const Excerpt& source) {
  return {{"function", source.function},
          {"file", source.file},
          {"first_line", source.first_line},
          {"lines", source.lines}};
}

Json describe_note(const Note& note) {
  Json json = {{"is_missed", note.is_missed}, {"pass", note.pass}, {"message", note.message},
               {"place", note.place.text()},  {"line", note.line}, {"origin", note.origin}};
  if (note.culprit) json["culprit"] = *note.culprit;
  if (!note.inlined_callee.empty()) json["inlined_callee"] = note.inlined_callee;
  return json;
}

// Graphviz repeats the attributes of the graph in each node, and the page needs only the geometry.
Json geometry_of(const Json& layout) {
  Json geometry = {
      {"bb", layout.value("bb", "0,0,0,0")}, {"objects", Json::array()}, {"edges", Json::array()}};
  for (const char* list : {"objects", "edges"}) {
    for (const Json& item : layout.value(list, Json::array())) {
      Json& kept = geometry[list].emplace_back(Json::object());
      for (const char* key : {"name", "id", "bb", "pos", "width", "height"}) {
        if (item.contains(key)) kept[key] = item[key];
      }
    }
  }
  return geometry;
}

class DataWriter {
 public:
  std::string run(const Recording& recording, const PageOptions& options) {
    Json index = {{"title", options.title},
                  {"passes", options.passes},
                  {"has_graphviz", options.dot_program.has_value()},
                  {"is_validated", options.is_validated},
                  {"assumptions", options.assumptions},
                  {"demangled", recording.demangled},
                  {"functions", Json::array()},
                  {"inlined_sources", Json::array()},
                  {"frames", Json::array()}};
    for (const History& function : recording.functions) index["functions"].push_back(describe(function));
    for (const Excerpt& source : recording.inlined_sources)
      index["inlined_sources"].push_back(describe_excerpt(source));
    for (const Frame& frame : recording.frames)
      index["frames"].push_back({{"source", frame.excerpt},
                                 {"line", frame.line},
                                 {"caller", frame.caller ? Json(*frame.caller) : Json()}});
    append_data(html_, "index", index.dump(-1, ' ', false, Json::error_handler_t::replace));
    const std::vector<std::string> layouts =
        options.dot_program ? lay_out(*options.dot_program, graphs_) : std::vector<std::string>();
    for (size_t i = 0; i < layouts.size(); ++i) {
      const Json layout = Json::parse(layouts[i], nullptr, false);
      if (layout.is_object()) append_data(html_, "layout" + std::to_string(i), geometry_of(layout).dump());
    }
    return std::move(html_);
  }

 private:
  Json describe(const History& function) {
    constexpr std::array kRoleNames = {"chosen", "from header", "not chosen"};
    Json json = {{"name", function.name},
                 {"role", kRoleNames[static_cast<size_t>(function.role)]},
                 {"source", describe_excerpt(function.source)},
                 {"inlined_into", function.inlined_into},
                 {"steps", Json::array()}};
    for (const Step& step : function.steps) json["steps"].push_back(describe(step));
    return json;
  }

  Json describe(const Step& step) {
    Json json = {{"pass", step.pass},     {"size", step.size},        {"deletes", step.deletes},
                 {"counts", step.counts}, {"remarks", Json::array()}, {"layouts", Json::array()}};
    for (const Note& note : step.remarks) json["remarks"].push_back(describe_note(note));
    if (step.verdict) json["verdict"] = {{"kind", step.verdict->kind}, {"text", step.verdict->text}};
    if (!step.snapshot) return json;
    const std::string id = "snapshot" + std::to_string(snapshots_++);
    json["snapshot"] = id;
    append_data(html_, id, step.snapshot->json);
    for (const std::string& graph : step.snapshot->graphs)
      json["layouts"].push_back(graph.empty() ? "" : layout_id(graph));
    return json;
  }

  std::string layout_id(const std::string& graph) {
    const auto [position, is_new] = graph_positions_.insert(graph, graphs_.size());
    if (is_new) graphs_.push_back(graph);
    return "layout" + std::to_string(*position);
  }

  std::string html_;
  size_t snapshots_ = 0;
  std::vector<std::string> graphs_;
  HashMap<std::string_view, size_t> graph_positions_;
};

}  // namespace

std::string write_page(const Recording& recording, const PageOptions& options) {
  const size_t head_end = kPageMarkup.find("</head>");
  const size_t body_end = kPageMarkup.find("</body>");
  std::string page(kPageMarkup.substr(0, head_end));
  page.append("<style>\n").append(kPageStyle).append("</style>\n");
  page.append(kPageMarkup.substr(head_end, body_end - head_end)).append(DataWriter().run(recording, options));
  page.append("<script>\n").append(kPageScript).append("</script>\n");
  return page.append(kPageMarkup.substr(body_end));
}

}  // namespace theriac::view
