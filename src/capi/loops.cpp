// Loops: their blocks, counts and dependences, and what can leave them.
#include <algorithm>
#include <array>

#include "analysis/dependence.h"
#include "base/check.h"
#include "capi/entry.h"
#include "capi/parcel.h"

namespace theriac::capi {
namespace {

// What `theriac loops` says of the loop, so that both give the same counts.
const LoopReport& report_on(const AtLoop& at) {
  const std::vector<LoopReport>& reports = at.body().loop_report(at.session().shapes()).loops;
  const std::string_view header = at.body().printer().block(at.loops().header(at.loop));
  const auto found = std::ranges::find(reports, header, &LoopReport::header);
  check(found != reports.end(), "each loop has a report");
  return *found;
}

// A counter is a phi of the header, or lives in a stack slot.
InstId counter_labelled(const AtLoop& at, std::string_view label) {
  const Function& fn = at.fn();
  FunctionPrinter& printer = at.body().printer();
  for (const InstId phi : fn.phis(at.loops().header(at.loop))) {
    if (printer.value(phi) == label) return phi;
  }
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kAlloca && printer.value(id) == label) return id;
    }
  }
  return {};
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
    const std::optional<TripReport>& trips = report_on(at).trips;
    if (!trips) return;
    Parcel parcel;
    *info =
        parcel.release_with(theriac_trip_count_info{parcel.text(trips->formula), trips->constant.has_value(),
                                                    trips->constant.value_or(0), trips->is_exact});
  });
}

theriac_status theriac_induction_variables(theriac_loop loop, theriac_induction_variable** variables,
                                           size_t* count) {
  return guarded([&] {
    clear(variables, count);
    const AtLoop at(loop);
    const std::vector<CounterReport>& counters = report_on(at).counters;
    Parcel parcel;
    *variables = parcel.release(parcel.list(counters, [&](const CounterReport& counter) {
      return theriac_induction_variable{at.body().handle(counter_labelled(at, counter.value)),
                                        parcel.text(counter.variable), parcel.text(counter.start),
                                        parcel.text(counter.step)};
    }));
    *count = counters.size();
  });
}

theriac_status theriac_dependences(theriac_loop loop, theriac_dependence** dependences, size_t* count,
                                   theriac_value* unexplained) {
  return guarded([&] {
    constexpr std::array kKinds = {"flow", "anti", "output"};
    clear(dependences, count, unexplained);
    const AtLoop at(loop);
    Body& body = at.body();
    at.require_layout();
    const LoopAccesses accesses = accesses_of_loop(body.analyses(), at.loop);
    const std::vector<Dependence> found = find_dependences(body.analyses(), at.loop, accesses.patterns);
    *dependences = released_list(found, [&](const Dependence& dependence) {
      return theriac_dependence{kKinds[static_cast<size_t>(dependence.kind)],
                                body.handle(accesses.patterns[dependence.source].id),
                                body.handle(accesses.patterns[dependence.sink].id),
                                dependence.distance.has_value(), dependence.distance.value_or(0)};
    });
    *count = found.size();
    *unexplained = body.handle(accesses.unexplained);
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
