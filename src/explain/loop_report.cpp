#include "explain/loop_report.h"

#include <fmt/format.h>

#include "analysis/address.h"
#include "cfg/cycles.h"
#include "explain/forecast.h"
#include "explain/irreducible.h"
#include "explain/iterations/iterations.h"

namespace theriac {
namespace {

constexpr size_t kMaxInlineDepth = 64;

class LoopDescriber {
 public:
  LoopDescriber(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops,
                ReportPrinter& printer, const ReportOptions& options)
      : fn_(fn),
        dominators_(dominators),
        loops_(loops),
        printer_(printer),
        options_(options),
        iterations_(fn, dominators, loops, printer) {}

  LoopReport describe(LoopId loop, const LoopShape& shape) {
    const BlockId header = loops_.header(loop);
    LoopReport report{iterations_.describe(loop, shape, options_.max_listed)};
    report.depth = loops_.depth(loop);
    report.parent = name(loops_.header(loops_.parent(loop)));
    report.place = source_of_loop(fn_, loops_, loop);
    report.shape = shape.kind;
    report.header = name(header);
    report.preheader = name(loops_.preheader(loop));
    report.guard = name(loops_.guard(loop));
    report.body = name(shape.body);
    report.other_body = name(shape.other_body);
    if (options_.forecast != nullptr) report.vectorizer = describe_fate(loop);
    if (report.vectorizer && fn_.module().triple.empty())
      report.vectorizer->explanation.insert(0, "for x86-64, ");
    for (const BlockId latch : loops_.latches(loop)) report.latches.push_back(name(latch));
    testing_.clear();
    for (const Edge exit : shape.test_exits) testing_.insert(exit.block);
    for (const Edge exit : loops_.exit_edges(loop)) {
      const auto is_this = [&](Edge test) { return test.block == exit.block && test.index == exit.index; };
      report.exits.push_back(
          {name(exit.block), name(fn_.successor(exit.block, exit.index)), kind_of_exit(fn_, exit),
           testing_.contains(exit.block) && std::ranges::any_of(shape.test_exits, is_this)});
    }
    for (const BlockId block : loops_.blocks(loop)) {
      report.blocks.push_back(name(block));
      const bool is_in_body = dominators_.dominates(shape.body, block);
      if (is_in_body) report.body_blocks.push_back(name(block));
      if (!is_in_body) testing_.insert(block);
      if (testing_.contains(block)) report.test_blocks.push_back(name(block));
    }
    find_control(loop, shape.body);
    split_instructions(loop, report);
    return report;
  }

 private:
  std::string name(BlockId block) const { return printer_.block(block); }

  std::optional<VectorReport> describe_fate(LoopId loop) {
    const LoopFate fate = options_.forecast->fate_of(fn_, loops_.header(loop));
    if (fate.kind == LoopFate::Kind::kUnknown) return std::nullopt;
    if (fate.kind == LoopFate::Kind::kRemoved)
      return VectorReport{.explanation = "-O2 leaves no loop: " + fate.reason};
    if (fate.kind == LoopFate::Kind::kVectorized) {
      return VectorReport{
          .is_vectorized = true,
          .explanation = fmt::format("-O2 vectorizes it, {} iterations at a time{}", fate.lanes * fate.parts,
                                     fate.checks_overlap ? ", if its arrays turn out not to overlap" : ""),
          .lanes = fate.lanes,
          .interleaved = fate.parts};
    }
    VectorReport report{.explanation = "-O2 does not vectorize it: " + fate.reason, .remedy = fate.remedy};
    if (fate.culprit_offset == 0) return report;
    for (const BlockId block : loops_.blocks(loop)) {
      for (const InstId id : fn_.insts(block)) {
        if (fn_.annotations(id).source_offset == fate.culprit_offset) report.culprit = printer_.mention(id);
      }
    }
    if (!report.culprit && fate.culprit_place.line != 0)
      report.explanation += " at " + fate.culprit_place.text();
    return report;
  }

  // The stack slot that the instruction loads from or stores to, if any.
  InstId slot_of(InstId id) const {
    const Value address = location_of(fn_, id).address;
    return address ? fn_.as(Opcode::kAlloca, underlying_object(fn_, address)) : InstId{};
  }

  // Control is what the tests depend on, through values and through stack slots.
  void find_control(LoopId loop, BlockId body) {
    control_.clear();
    HashMap<InstId, std::vector<InstId>> writers;
    std::vector<InstId> pending;
    const auto add = [&](InstId id) {
      if (loops_.contains(loop, fn_[id].block) && control_.insert(id)) pending.push_back(id);
    };
    for (const BlockId block : loops_.blocks(loop)) {
      if (testing_.contains(block)) add(fn_.terminator(block));
      for (const InstId id : fn_.insts(block)) {
        if (fn_[id].op != Opcode::kLoad && slot_of(id)) writers[slot_of(id)].push_back(id);
        // A call before the body, such as `next(&iterator)`, may hand its result to the test through memory.
        if (is_call_like(fn_[id].op) && !dominators_.dominates(body, block)) add(id);
      }
    }
    while (!pending.empty()) {
      const InstId id = pending.back();
      pending.pop_back();
      for (const Value operand : fn_.operands(id)) {
        if (operand.is_local()) add(operand.inst());
      }
      if (fn_[id].op != Opcode::kLoad) continue;
      for (const InstId writer : std::exchange(writers[slot_of(id)], {})) add(writer);
    }
  }

  void split_instructions(LoopId loop, LoopReport& report) {
    for (const BlockId block : loops_.blocks(loop)) {
      if (loops_.loop_of(block) != loop) continue;
      for (const InstId id : fn_.insts(block)) {
        if ((fn_[id].op == Opcode::kBr && fn_.operand_count(id) == 0) ||
            is_lifetime_marker(intrinsic_of(fn_, id)))
          continue;
        (control_.contains(id) ? report.control : report.work).push_back(printer_.instruction(id));
      }
    }
  }

  const Function& fn_;
  const DominatorTree& dominators_;
  const LoopInfo& loops_;
  ReportPrinter& printer_;
  const ReportOptions& options_;
  IterationFinder iterations_;
  IdSet<BlockId> testing_;
  IdSet<InstId> control_;
};

}  // namespace

SourcePlace source_of_loop(const Function& fn, const LoopInfo& loops, LoopId loop) {
  const Module& module = fn.module();
  for (const MetadataId hint : module.metadata.tuple_operands(loops.hints(loop))) {
    if (module.metadata.location(hint).line != 0) return place_of(module, hint);
  }
  // The loop belongs to the function whose code in it has been inlined the fewest times.
  MetadataId best;
  size_t best_depth = kMaxInlineDepth;
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      Location location = module.metadata.location(fn.location(id));
      if (location.line == 0) continue;
      size_t depth = 0;
      for (; location.inlined_at && depth < best_depth; ++depth)
        location = module.metadata.location(location.inlined_at);
      if (depth == 0) return place_of(module, fn.location(id));
      if (depth != best_depth) best = fn.location(id);
      best_depth = depth;
    }
  }
  return place_of(module, best);
}

FunctionLoops describe_loops(const Function& fn, const ShapeFinder& shapes, const SourceFile& source,
                             const ReportOptions& options) {
  FunctionLoops report{.name = std::string(fn.global().name), .demangled = demangled_name(fn, source)};
  if (!may_have_cycles(fn)) return report;
  const DominatorTree dominators(fn);
  LoopInfo loops;
  loops.build(fn, dominators);
  const std::vector<IrreducibleRegion> regions = irreducible_regions(fn, dominators, loops);
  if (loops.empty() && regions.empty()) return report;
  ReportPrinter printer(fn, options.numbers);
  const auto names = [&](std::span<const BlockId> blocks) {
    Names found;
    for (const BlockId block : blocks) found.push_back(printer.block(block));
    return found;
  };
  for (const auto& [entries, blocks] : regions)
    report.irreducible_cycles.push_back({names(entries), names(blocks)});
  if (loops.empty()) return report;
  LoopDescriber describer(fn, dominators, loops, printer, options);
  for (const LoopId loop : loops.outermost_first())
    report.loops.push_back(describer.describe(loop, shapes.shape_of(fn, dominators, loops, loop)));
  return report;
}

std::string_view shape_name(LoopShape::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"top-tested", "bottom-tested", "untested", "endless"};
  return kNames[static_cast<size_t>(kind)];
}

std::string_view exit_kind_name(ExitKind kind) {
  constexpr std::array<std::string_view, 4> kNames = {"ordinary", "unwinding", "aborting", "impossible"};
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace theriac
