// The JSON of a snapshot. page/types.d.ts declares its form.
#include "view/snapshot.h"

#include <nlohmann/json.hpp>

#include "analysis/analyses.h"
#include "cfg/post_dominators.h"
#include "explain/access_names.h"
#include "explain/poison_notes.h"
#include "explain/report_json.h"
#include "view/graph.h"

namespace theriac::view {
namespace {

// The most instructions for which there is a report on memory.
constexpr uint32_t kMemoryInLowDetail = 600;
constexpr uint32_t kMemoryInHighDetail = 8000;
// Beyond these, the lists of loops and of controlling branches may grow quadratically.
constexpr uint32_t kMaxBlocks = 10'000;
constexpr uint32_t kMaxLoopDepth = 50;
constexpr size_t kMaxControllers = 32;
constexpr size_t kMaxLineLength = 2000;

class Photographer {
 public:
  Photographer(const Function& fn, InlinedSources& inlined, const ReportOptions& options)
      : fn_(fn),
        source_(fn.module().origin.source),
        inlined_(inlined),
        options_(options),
        analyses_(fn),
        printer_(fn, options.numbers),
        poison_(fn, analyses_.value_facts()) {
    for (uint32_t i = 0; i < fn.argument_count(); ++i) add_value(Function::argument(i));
    for (const BlockId block : fn.blocks()) {
      const size_t position = block_positions_.size();
      block_positions_[block] = position;
      for (const InstId id : fn.insts(block)) add_value(id);
    }
  }

  Snapshot run(const ShapeFinder& shapes, Detail detail) {
    const LoopInfo& loops = analyses_.loops();
    const bool is_tame = fn_.block_count() <= kMaxBlocks &&
                         std::ranges::all_of(loops.outermost_first(),
                                             [&](LoopId loop) { return loops.depth(loop) <= kMaxLoopDepth; });
    Json json = {{"blocks", Json::array()},
                 {"values", Json::array()},
                 {"loops", nullptr},
                 {"memory", nullptr},
                 {"regions", Json::array()}};
    for (const BlockId block : fn_.blocks()) json["blocks"].push_back(describe(block, is_tame));
    for (const InstId id : values_) json["values"].push_back(describe(id));
    if (is_tame) json["loops"] = json_of(describe_loops(fn_, shapes, source_, options_));
    if (is_tame && fn_.inst_count() <= (detail == Detail::kHigh ? kMemoryInHighDetail : kMemoryInLowDetail))
      add_memory(json);
    Snapshot snapshot;
    for (const Region& region :
         is_tame ? divide_into_regions(fn_, analyses_.dominators()) : std::vector<Region>()) {
      json["regions"].push_back(describe(region));
      snapshot.graphs.push_back(graph_in_dot(region));
    }
    snapshot.json = json.dump(-1, ' ', false, Json::error_handler_t::replace);
    return snapshot;
  }

 private:
  void add_value(InstId id) {
    value_positions_[id] = values_.size();
    values_.push_back(id);
  }

  std::string edge_label(Edge edge) {
    const InstId last = fn_.terminator(edge.block);
    if (fn_.successors(edge.block).size() < 2) return "";
    switch (fn_[last].op) {
      case Opcode::kBr: return edge.index == 0 ? "true" : "false";
      case Opcode::kInvoke: return edge.index == 0 ? "returns" : "throws";
      case Opcode::kSwitch:
        return edge.index == 0 ? "default" : printer_.value(fn_.operand(last, edge.index));
      default: return "";
    }
  }

  Json describe(BlockId block, bool with_controllers) {
    const BlockId parent =
        analyses_.dominators().is_reachable(block) ? analyses_.dominators().parent(block) : BlockId{};
    Json json = {{"name", printer_.block(block)},
                 {"dominator", parent ? Json(block_positions_[parent]) : Json()},
                 {"successors", Json::array()},
                 {"controllers", Json::array()}};
    for (uint32_t i = 0; i < fn_.successors(block).size(); ++i)
      json["successors"].push_back(
          {{"block", block_positions_[fn_.successor(block, i)]}, {"label", edge_label({block, i})}});
    if (!with_controllers) return json;
    const std::span<const Edge> controllers = analyses_.control_dependence().controllers(block);
    for (const Edge edge : controllers.first(std::min(controllers.size(), kMaxControllers)))
      json["controllers"].push_back({{"block", block_positions_[edge.block]}, {"label", edge_label(edge)}});
    if (controllers.size() > kMaxControllers) json["more_controllers"] = controllers.size() - kMaxControllers;
    return json;
  }

  Json describe(const Region& region) {
    constexpr std::array kKindNames = {"function", "loop", "cycle", "part"};
    Json json = {{"kind", kKindNames[static_cast<size_t>(region.kind)]},
                 {"parent", region.parent},
                 {"first", block_positions_[region.blocks.front()]}};
    for (const Region::Node& node : region.nodes) {
      Json& entry = json["nodes"].emplace_back();
      switch (node.kind) {
        case Region::Node::Kind::kBlock: entry["block"] = block_positions_[node.block]; break;
        case Region::Node::Kind::kRegion: entry["region"] = node.region; break;
        case Region::Node::Kind::kBefore: entry["outside"] = "before"; break;
        case Region::Node::Kind::kAfter: entry["outside"] = "after"; break;
      }
    }
    return json;
  }

  Json describe_operand(InstId id, uint32_t position) {
    const InstId operand = fn_.operand(id, position).inst();
    Json json = {{"value", value_positions_[operand]}};
    if (!poison_.may_be_poison(operand)) return json;
    const PoisonUse use = poison_.use(id, position);
    if (use.spreads()) json["spreads"] = true;
    if (!use.action.empty()) json[use.kind == PoisonUse::Kind::kFatal ? "fatal" : "escapes"] = use.action;
    return json;
  }

  Json describe(InstId id) {
    const Inst& inst = fn_[id];
    std::string text = inst.block ? printer_.instruction(id) : printer_.typed_value(id);
    if (text.size() > kMaxLineLength) text = text.substr(0, kMaxLineLength) + " ...";
    Json json = {{"text", text},
                 {"opcode", inst.block ? opcode_name(inst.op) : "argument"},
                 {"origin", fn_.annotations(id).source_offset}};
    if (inst.block) json["block"] = block_positions_[inst.block];
    if (inst.type != kVoid) json["name"] = printer_.value(id);
    if (const uint32_t line = own_line(fn_, fn_.location(id))) json["line"] = line;
    if (const std::string place = place_of(fn_.module(), fn_.location(id)).text(); !place.empty())
      json["place"] = place;
    if (const std::optional<uint32_t> frame = inlined_.frame_of(fn_.module().metadata, fn_.location(id)))
      json["frame"] = *frame;
    if (is_call_like(inst.op) && fn_.operand(id, 0).is_global())
      json["callee"] = fn_.module()[fn_.operand(id, 0).global()].name;
    for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
      if (fn_.operand(id, i).is_local()) json["operands"].push_back(describe_operand(id, i));
    }
    if (poison_.may_be_poison(id)) json["poison"] = poison_.sources(id);
    return json;
  }

  void add_memory(Json& json) {
    const FunctionMemory report = describe_memory(fn_, source_, options_);
    json["memory"] = json_of(report);

    const MemorySsa& memory = analyses_.memory_ssa();
    const AccessNames names(memory, printer_.plain());
    size_t next_report = 0;
    for (const InstId id : values_) {
      const AccessId access = memory.access_of(id);
      if (!access) continue;
      Json& link = json["values"][value_positions_[id]]["memory"];
      link = {{"defines", names.name(access)}, {"follows", names.name(memory.defining_access(access))}};
      if (is_lifetime_marker(intrinsic_of(fn_, id))) continue;
      link["left_out"] =
          report.accesses[next_report].more_reaching + report.accesses[next_report].more_skipped;
      link["report"] = next_report++;
    }
    for (const BlockId block : fn_.blocks()) {
      const AccessId phi = memory.phi_of(block);
      if (!phi) continue;
      Json& link = json["blocks"][block_positions_[block]]["memory"];
      link["defines"] = names.name(phi);
      for (uint32_t i = 0; i < fn_.predecessors(block).size(); ++i)
        link["incoming"].push_back({{"block", block_positions_[fn_.predecessors(block)[i].block]},
                                    {"access", names.name(memory.incoming(phi, i))}});
    }
  }

  const Function& fn_;
  const SourceFile& source_;
  InlinedSources& inlined_;
  ReportOptions options_;
  Analyses analyses_;
  ReportPrinter printer_;
  PoisonNotes poison_;
  std::vector<InstId> values_;
  HashMap<InstId, size_t> value_positions_;
  HashMap<BlockId, size_t> block_positions_;
};

}  // namespace

Snapshot take_snapshot(const Function& fn, const ShapeFinder& shapes, InlinedSources& inlined, Detail detail,
                       const ReportOptions& options) {
  return Photographer(fn, inlined, options).run(shapes, detail);
}

}  // namespace theriac::view
