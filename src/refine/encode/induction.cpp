// Loops by induction. The head of a loop is an event that shows its phis and memory to the environment, which
// hands back any others. The back edge is a second such event, at which the run ends. If the target repeats
// both, then it goes round in step with the source however often that is.
#include <algorithm>

#include "refine/encode/executor.h"

namespace theriac::refine {

Term Executor::loop_event(State& state, BlockId head, const std::string& shape) {
  Event event{.shape = shape, .callee = shape, .observed = {true}};
  for (const InstId phi : frame_->fn.phis(head)) {
    for (const Lane& lane : values_[state.values[phi]]) {
      // What the environment hands back is never undef, and never points to a local.
      if (lane.has(smt::kUndef) || (lane.is_pointer() && !memory_.locals_among(lane.object).empty()))
        throw Unsupported("this phi in a proof by induction");
      event.inputs.push_back(lane);
      if (lane.is_pointer()) event.inputs.push_back({lane.basis, lane.poison});
      event.shape += (lane.is_pointer() ? " p" : " i") + std::to_string(lane.bits.width());
    }
  }
  if (has_stored_undef_ || !memory_.escaped(state.memory).empty())
    throw Unsupported("this memory in a proof by induction");
  return emit(state, std::move(event));
}

void Executor::run_cycle_once(const Region& cycle) {
  const Function& fn = frame_->fn;
  const auto is_below_head = [&](const Region& region) {
    return frame_->dominators.dominates(cycle.head, region.head);
  };
  if (!std::ranges::all_of(cycle.body, is_below_head))
    throw Unsupported("an irreducible loop in a proof by induction");
  std::optional<State> state = take_pending(cycle.head);
  if (!state) return;
  current_ = fn.terminator(cycle.head);
  // Such a choice must suit every iteration, and the proof sees only one.
  if (side_ == Side::kSource && world_.choice_count() != 0)
    throw Unsupported("a choice before a loop in a proof by induction");
  // A loop that may be endless must not become one that has to end.
  const std::string name =
      "loop " + std::to_string(cycle_count_++) + (must_progress(cycle.head) ? " that ends" : "");
  const Term label = loop_event(*state, cycle.head, "entry of " + name);
  state->is_running = state->is_running && !terms_.symbol("halts", 0, {label});
  memory_.clobber(state->memory, label, {true}, {});
  state->memory.last_freeing_call = label;
  unsigned position = 0;
  for (const InstId phi : fn.phis(cycle.head)) {
    const std::string part = "phi " + std::to_string(position++);
    Lanes value = world_.unknown(part, slots_of(types(), fn[phi].type), {&label, 1}, {});
    for (size_t i = 0; i < value.size(); ++i) {
      if (value[i].is_pointer())
        value[i].basis = terms_.symbol("basis of " + part + "." + std::to_string(i), kBasisWidth, {label});
    }
    state->values[phi] = remember(std::move(value));
  }

  const MemoryState at_head = state->memory;
  run_block(cycle.head, std::move(*state));
  run_regions(cycle.body);
  std::optional<State> again = take_pending(cycle.head);
  if (!again) return;
  current_ = fn.terminator(cycle.head);
  if (again->memory.locals != at_head.locals || again->memory.frees != at_head.frees)
    throw Unsupported("this memory in a proof by induction");
  loop_event(*again, cycle.head, "back edge of " + name);
}

}  // namespace theriac::refine
