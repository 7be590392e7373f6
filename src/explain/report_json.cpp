// The reports, for programs. docs/loops.md and docs/memory.md list the fields.
#include "explain/report_json.h"

#include <nlohmann/json.hpp>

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

Json json_of(const TripReport& trips) {
  return {{"formula", trips.formula},
          {"constant", trips.constant ? Json(*trips.constant) : Json()},
          {"is_exact", trips.is_exact}};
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
          {"remedy", text_or_null(verdict.remedy)}};
}

Json json_of(const LoopReport& loop);
Json json_of(const AccessReport& access);

template <typename Item>
Json json_of(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(json_of(item));
  return list;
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
          {"trip_count", loop.trips ? json_of(*loop.trips) : Json()},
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
  json["is_complete"] = access.is_complete;
  json["hoisting"] = access.hoisting ? json_of(*access.hoisting) : Json();
  return json;
}

// Names in IR are bytes, which need not be UTF-8.
template <typename Report>
std::string document(std::span<const Report> functions) {
  Json list = Json::array();
  for (const Report& function : functions) list.push_back(theriac::json_of(function));
  return Json{{"functions", std::move(list)}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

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

std::string loops_as_json(std::span<const FunctionLoops> functions) { return document(functions); }

std::string memory_as_json(std::span<const FunctionMemory> functions) { return document(functions); }

}  // namespace theriac
