// Loops: their blocks, counts and dependences, and what can leave them.
#include <algorithm>
#include <array>

#include "capi/entry.h"
#include "capi/parcel.h"
#include "explain/loop_report.h"

namespace theriac::capi {
namespace {

Iterations& iterations_around(const AtLoop& at) {
  return at.body().iterations(at.session().shapes(), at.session().edits);
}

theriac_formula formula_of(const CountTree& tree, Parcel& parcel) {
  const auto convert = [&](const CountTree& operand) { return formula_of(operand, parcel); };
  return {.op = parcel.text(tree.op),
          .name = parcel.text(tree.name),
          .label = parcel.text(tree.value),
          .bits = tree.bits,
          .is_signed = tree.is_signed,
          .operands = parcel.list(tree.operands, convert),
          .operand_count = tree.operands.size()};
}

theriac_dependences_info describe_dependences(const AtLoop& at, Parcel& parcel) {
  constexpr std::array kVerdicts = {"independent", "dependent", "unknown"};
  const DependencesReport report = iterations_around(at).dependences(at.loop);
  const auto mentioned = [&](const std::optional<Mention>& mention) {
    return at.body().handle(mention ? mention->id : InstId{});
  };
  const auto convert = [&](const DependenceReport& found) {
    return theriac_dependence{.kind = parcel.text(found.kind),
                              .source = mentioned(found.source),
                              .sink = mentioned(found.sink),
                              .variable = parcel.text(found.variable),
                              .has_distance = found.distance.has_value(),
                              .distance = found.distance.value_or(0),
                              .explanation = parcel.text(found.explanation)};
  };
  return {kVerdicts[static_cast<size_t>(report.verdict)], parcel.text(report.explanation),
          parcel.list(report.listed, convert), report.listed.size()};
}

theriac_loop_info describe_loop(const AtLoop& at, Parcel& parcel) {
  Body& body = at.body();
  const LoopInfo& loops = at.loops();
  const DominatorTree& dominators = body.analyses().dominators();
  const LoopShape shape = at.session().shapes().shape_of(body.fn, dominators, loops, at.loop);
  std::vector<BlockId> body_blocks;
  std::ranges::copy_if(loops.blocks(at.loop), std::back_inserter(body_blocks),
                       [&](BlockId block) { return dominators.dominates(shape.body, block); });
  const SmallVector<Edge> exits = loops.exit_edges(at.loop);
  return {.body = body.handle(shape.body),
          .guard = body.handle(loops.guard(at.loop)),
          .depth = loops.depth(at.loop),
          .shape = parcel.text(shape_name(shape.kind)),
          .place = parcel.place(source_of_loop(body.fn, loops, at.loop)),
          .blocks = parcel.list(loops.blocks(at.loop), body.to_handle()),
          .body_blocks = parcel.list(body_blocks, body.to_handle()),
          .latches = parcel.list(loops.latches(at.loop), body.to_handle()),
          .exits = parcel.list(exits, body.to_handle()),
          .exit_count = exits.size()};
}

const char* obstacle_word(Obstacle obstacle) {
  switch (obstacle) {
    case Obstacle::kNone: return "";
    case Obstacle::kPinned: return "pinned";
    case Obstacle::kVolatile: return "volatile";
    case Obstacle::kChangingOperand: return "changing-operand";
    case Obstacle::kClobbered: return "clobbered";
    case Obstacle::kTooManyWriters: return "too-many-writers";
    case Obstacle::kMayTrap: return "may-trap";
  }
  return "";
}

// A verdict names only the first of these.
std::vector<InstId> clobbering_writers(Body& body, const Hoisting& hoisting, InstId id) {
  AliasAnalysis& alias = body.analyses().alias();
  const bool is_load = body.fn[id].op == Opcode::kLoad;
  const Footprint place = is_load ? hoisting.footprint(location_of(body.fn, id)) : Footprint{};
  std::vector<InstId> writers;
  std::ranges::copy_if(hoisting.writers(), std::back_inserter(writers), [&](InstId writer) {
    return is_load ? may_write(alias.mod_ref(writer, place)) : alias.may_clobber_call(writer, id);
  });
  return writers;
}

}  // namespace

extern "C" {

theriac_status theriac_loops(theriac_value function, theriac_loop** loops) {
  return guarded([&] {
    clear(loops);
    const AtFunction at(function);
    *loops = released_list(at.body_if_any() != nullptr ? at.body().analyses().loops().outermost_first()
                                                       : std::span<const LoopId>(),
                           [&](LoopId loop) { return at.body().handle(loop); });
  });
}

theriac_status theriac_loop_of(theriac_block block, theriac_loop* loop) {
  return guarded([&] {
    clear(loop);
    const AtBlock at(block);
    *loop = at.body().handle(at.body().analyses().loops().loop_of(at.block));
  });
}

theriac_status theriac_loop_contains(theriac_loop loop, theriac_block block, bool* contains) {
  return guarded([&] {
    clear(contains);
    const AtLoop at(loop);
    *contains = at.loops().contains(at.loop, at.block_of(block));
  });
}

theriac_status theriac_loop_header(theriac_loop loop, theriac_block* header) {
  return guarded([&] {
    clear(header);
    const AtLoop at(loop);
    *header = at.body().handle(at.loops().header(at.loop));
  });
}

theriac_status theriac_loop_preheader(theriac_loop loop, theriac_block* preheader) {
  return guarded([&] {
    clear(preheader);
    const AtLoop at(loop);
    *preheader = at.body().handle(at.loops().preheader(at.loop));
  });
}

theriac_status theriac_loop_parent(theriac_loop loop, theriac_loop* parent) {
  return guarded([&] {
    clear(parent);
    const AtLoop at(loop);
    *parent = at.body().handle(at.loops().parent(at.loop));
  });
}

theriac_status theriac_describe_loop(theriac_loop loop, theriac_loop_info** info) {
  return guarded([&] {
    clear(info);
    Parcel parcel;
    *info = parcel.release_with(describe_loop(AtLoop(loop), parcel));
  });
}

theriac_status theriac_trip_count(theriac_loop loop, theriac_trip_count_info** info) {
  return guarded([&] {
    clear(info);
    const AtLoop at(loop);
    const std::optional<TripReport>& trips = iterations_around(at).counts(at.loop).trips;
    if (!trips) return;
    Parcel parcel;
    *info = parcel.release_with(theriac_trip_count_info{
        .formula = parcel.text(trips->formula),
        .is_constant = trips->constant.has_value(),
        .constant = trips->constant.value_or(0),
        .is_exact = trips->is_exact,
        .tree = formula_of(trips->tree, parcel),
        .conditions = parcel.list(trips->conditions,
                                  [&](const CountCondition& one) { return parcel.text(one.text); })});
  });
}

theriac_status theriac_induction_variables(theriac_loop loop, theriac_induction_variable** variables,
                                           size_t* count) {
  return guarded([&] {
    clear(variables, count);
    const AtLoop at(loop);
    const std::vector<CounterReport>& counters = iterations_around(at).counts(at.loop).counters;
    Parcel parcel;
    *variables = parcel.release(parcel.list(counters, [&](const CounterReport& counter) {
      return theriac_induction_variable{
          at.body().handle(iterations_around(at).counter_labelled(counter.value)),
          parcel.text(counter.variable), parcel.text(counter.start), parcel.text(counter.step)};
    }));
    *count = counters.size();
  });
}

theriac_status theriac_dependences(theriac_loop loop, theriac_dependences_info** info) {
  return guarded([&] {
    clear(info);
    const AtLoop at(loop);
    at.require_layout();
    Parcel parcel;
    *info = parcel.release_with(describe_dependences(at, parcel));
  });
}

theriac_status theriac_hoisting(theriac_value instruction, theriac_loop loop, theriac_hoisting_info** info) {
  return guarded([&] {
    clear(info);
    const AtInstruction at(instruction);
    Body& body = at.body();
    at.require_layout();
    const LoopInfo& loops = body.analyses().loops();
    const BlockId block = body.fn[at.id].block;
    const LoopId chosen = loop != nullptr ? at.loop_of(loop) : loops.loop_of(block);
    if (!chosen) return;
    if (!loops.contains(chosen, block)) misuse("the loop does not contain the instruction");
    const HoistingVerdicts& known = body.hoisting(chosen);
    const HoistVerdict verdict = known.verdicts.get(at.id);
    std::vector<InstId> writers;
    if (verdict.obstacle == Obstacle::kClobbered) writers = clobbering_writers(body, known.hoisting, at.id);
    Parcel parcel;
    *info = parcel.release_with(
        theriac_hoisting_info{body.handle(chosen), verdict.can_hoist(), obstacle_word(verdict.obstacle),
                              body.handle(verdict.culprit), parcel.list(writers, body.to_handle())});
  });
}
}

}  // namespace theriac::capi
