// The reports, for programs. docs/loops.md and docs/memory.md list the fields.
#include "explain/report_json.h"

#include <nlohmann/json.hpp>

#include "explain/report_writer.h"

namespace theriac {
namespace {

Json text_or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }

Json json_of(const SourcePlace& place) {
  return place.line == 0 ? Json()
                         : Json{{"file", place.file}, {"line", place.line}, {"column", place.column}};
}

Json json_of(const ExitReport& exit) {
  return {
      {"from", exit.from}, {"to", exit.to}, {"kind", exit_kind_name(exit.kind)}, {"is_test", exit.is_test}};
}

Json json_of(const CounterReport& counter) {
  return {{"value", counter.value},
          {"variable", text_or_null(counter.variable)},
          {"start", counter.start},
          {"step", counter.step}};
}

Json json_of(const CycleReport& cycle) { return {{"entries", cycle.entries}, {"blocks", cycle.blocks}}; }

Json json_of(const Mention& mention) {
  return {{"access", text_or_null(mention.access)},
          {"instruction", text_or_null(mention.instruction)},
          {"block", text_or_null(mention.block)},
          {"source", json_of(mention.place)}};
}

Json json_of(const WriterReport& writer) {
  Json json = json_of(writer.writer);
  json["alias"] = writer.relation;
  json["reason"] = writer.reason;
  json["explanation"] = writer.explanation;
  return json;
}

Json json_of(const HoistReport& verdict) {
  return {{"loop", verdict.loop},
          {"can_hoist", verdict.can_hoist},
          {"obstacle", text_or_null(verdict.obstacle)},
          {"explanation", verdict.explanation},
          {"culprit", verdict.culprit ? json_of(*verdict.culprit) : Json()},
          {"remedy", text_or_null(verdict.remedy)},
          {"leaves_under_o2", verdict.leaves_under_o2}};
}

Json json_of(uint64_t number) { return number; }
Json json_of(const Reason& reason);
Json json_of(const CountTree& tree);
Json json_of(const CountCondition& condition);
Json json_of(const TripReport& trips);
Json json_of(const DependenceReport& dependence);
Json json_of(const DependencesReport& dependences);
Json json_of(const VectorReport& verdict);
Json json_of(const LoopReport& loop);
Json json_of(const AccessReport& access);

template <typename Item>
Json json_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
}

template <typename Item>
Json json_of(const std::optional<Item>& item) {
  return item ? json_of(*item) : Json();
}

Json json_of(const Reason& reason) { return {{"text", reason.text}, {"culprit", json_of(reason.culprit)}}; }

Json json_of(const CountTree& tree) {
  Json json = {{"op", tree.op}};
  // A number is text, since many readers of JSON would round one of 64 bits.
  if (!tree.name.empty()) json[tree.op == "number" ? "digits" : "name"] = tree.name;
  if (tree.op == "value") json["value"] = text_or_null(tree.value);
  if (tree.bits != 0) json.update({{"bits", tree.bits}, {"is_signed", tree.is_signed}});
  if (!tree.operands.empty()) json["operands"] = json_of(tree.operands);
  return json;
}

Json json_of(const CountCondition& condition) {
  return {{"text", condition.text}, {"tree", json_of(condition.tree)}, {"reason", json_of(condition.reason)}};
}

Json json_of(const TripReport& trips) {
  return {{"formula", trips.formula},
          {"constant", json_of(trips.constant)},
          {"is_exact", trips.is_exact},
          {"tree", json_of(trips.tree)},
          {"conditions", json_of(trips.conditions)},
          {"maximum", json_of(trips.maximum)},
          {"legend", trips.legend}};
}

Json json_of(const DependenceReport& dependence) {
  return {{"kind", dependence.kind},
          {"source", json_of(dependence.source)},
          {"sink", json_of(dependence.sink)},
          {"variable", text_or_null(dependence.variable)},
          {"distance", json_of(dependence.distance)},
          {"explanation", dependence.explanation}};
}

Json json_of(const DependencesReport& dependences) {
  constexpr std::array<std::string_view, 3> kVerdicts = {"independent", "dependent", "unknown"};
  return {{"verdict", kVerdicts[static_cast<size_t>(dependences.verdict)]},
          {"explanation", dependences.explanation},
          {"dependences", json_of(dependences.listed)},
          {"more_dependences", dependences.left_out}};
}

Json json_of(const VectorReport& verdict) {
  return {{"is_vectorized", verdict.is_vectorized},
          {"explanation", verdict.explanation},
          {"culprit", json_of(verdict.culprit)},
          {"remedy", text_or_null(verdict.remedy)},
          {"lanes", verdict.is_vectorized ? Json(verdict.lanes) : Json()},
          {"interleaved", verdict.is_vectorized ? Json(verdict.interleaved) : Json()}};
}

Json json_of(const LoopReport& loop) {
  return {{"header", loop.header},
          {"body", loop.body},
          {"other_body", text_or_null(loop.other_body)},
          {"depth", loop.depth},
          {"parent", text_or_null(loop.parent)},
          {"shape", shape_name(loop.shape)},
          {"source", json_of(loop.place)},
          {"preheader", text_or_null(loop.preheader)},
          {"guard", text_or_null(loop.guard)},
          {"blocks", loop.blocks},
          {"test_blocks", loop.test_blocks},
          {"body_blocks", loop.body_blocks},
          {"latches", loop.latches},
          {"exits", json_of(loop.exits)},
          {"counters", json_of(loop.counters)},
          {"trip_count", json_of(loop.trips)},
          {"why_not_exact", json_of(loop.why_not_exact)},
          {"iterations", json_of(loop.dependences)},
          {"vectorizer", json_of(loop.vectorizer)},
          {"control", loop.control},
          {"work", loop.work}};
}

Json json_of(const AccessReport& access) {
  Json json = json_of(access.subject);
  json["kind"] = access.is_def ? "def" : "use";
  json["defining"] = json_of(access.defining);
  json["clobber"] = json_of(access.clobber);
  json["reaching"] = json_of(access.reaching);
  json["skipped"] = json_of(access.skipped);
  json["more_reaching"] = access.more_reaching;
  json["more_skipped"] = access.more_skipped;
  json["is_complete"] = access.is_complete;
  json["hoisting"] = json_of(access.hoisting);
  json["iterations"] = json_of(access.dependences);
  return json;
}

// The library writes only whole values, so the lists that are streamed are laid out here in the same way.
class JsonWriter : public ReportWriter {
 public:
  explicit JsonWriter(Sink sink) : ReportWriter(std::move(sink)) {
    open('{');
    open_list("functions");
  }

  void add(const FunctionLoops& function) override {
    open_function(function.name, function.demangled, "loops");
    for (const LoopReport& loop : function.loops) add_item(json_of(loop));
    close();
    open_list("irreducible_cycles");
    for (const CycleReport& cycle : function.irreducible_cycles) add_item(json_of(cycle));
  }

  void start_function(const std::string& name, const std::string& demangled) override {
    open_function(name, demangled, "accesses");
  }

  void add(const AccessReport& access) override { add_item(json_of(access)); }

  void finish() override {
    while (!closers_.empty()) close();
    out_ += '\n';
    flush(true);
  }

 private:
  void open_function(const std::string& name, const std::string& demangled, std::string_view list) {
    while (closers_.size() > 2) close();
    start_item();
    open('{');
    add_item(name, "name");
    add_item(demangled, "demangled");
    open_list(list);
  }

  void start_line() { out_.append("\n").append(2 * closers_.size(), ' '); }

  void start_item(std::string_view key = "") {
    if (!std::exchange(is_first_, false)) out_ += ',';
    start_line();
    if (!key.empty()) out_.append("\"").append(key).append("\": ");
  }

  // Names in IR are bytes, which need not be UTF-8.
  void add_item(const Json& item, std::string_view key = "") {
    start_item(key);
    for (const char letter : item.dump(2, ' ', false, Json::error_handler_t::replace))
      letter == '\n' ? start_line() : out_.push_back(letter);
    flush();
  }

  void open(char bracket) {
    out_ += bracket;
    closers_ += bracket == '{' ? '}' : ']';
    is_first_ = true;
  }

  void open_list(std::string_view key) {
    start_item(key);
    open('[');
  }

  void close() {
    const char closer = closers_.back();
    closers_.pop_back();
    if (!std::exchange(is_first_, false)) start_line();
    out_ += closer;
  }

  std::string closers_;  // of the objects and lists that are open
  bool is_first_ = true;
};

}  // namespace

Json json_of(const FunctionLoops& function) {
  return {{"name", function.name},
          {"demangled", function.demangled},
          {"loops", json_of(function.loops)},
          {"irreducible_cycles", json_of(function.irreducible_cycles)}};
}

Json json_of(const FunctionMemory& function) {
  return {
      {"name", function.name}, {"demangled", function.demangled}, {"accesses", json_of(function.accesses)}};
}

std::unique_ptr<ReportWriter> make_json_writer(ReportWriter::Sink sink) {
  return std::make_unique<JsonWriter>(std::move(sink));
}

}  // namespace theriac
