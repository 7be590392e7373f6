// Running a function one instruction at a time, for a caller that decides itself where paths go and meet.
#include "refine/encode/executor.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {

Cursor Executor::begin(std::vector<Lanes> arguments) {
  const Function& fn = context_.world.function(context_.side);
  frame_ = &stepped_frame_.emplace(Frame{
      {fn, CallAttributes(fn.module(), fn.attribute_list(), fn.argument_count()), nullptr, frame_count_++},
      DominatorTree(fn),
      IdVector<BlockId, std::vector<State>>(fn.block_id_limit())});
  context_.activation = &frame_->activation;
  State state{{}, context_.always(), context_.always(), context_.world.label(0), context_.memory.initial()};
  state.values.assign(fn.inst_id_limit());
  enter_parameters(state, "", arguments);
  return {std::move(state), fn.first(fn.entry())};
}

bool Executor::step(Cursor& cursor, std::vector<Cursor>& others) {
  const Function& fn = context_.fn();
  const InstId id = context_.current = cursor.next;
  context_.leaked_bases = context_.world.guide()->leaked_bases();
  admit_instruction(context_, cursor.state);
  bool goes_on = !is_terminator(fn[id].op);
  if (is_call_like(fn[id].op)) {
    goes_on = run_call(cursor.state);
  } else if (goes_on) {
    run_instruction(cursor.state);
  } else {
    run_terminator(cursor.state);
  }
  for (const Edge edge : is_terminator(fn[id].op) ? fn.successors(fn[id].block) : std::span<const Edge>()) {
    for (State& state : std::exchange(frame_->pending[edge.block], {}))
      others.push_back({std::move(state), fn.first(edge.block)});
  }
  for (Departure& way : std::exchange(frame_->returns, {}))
    others.push_back({std::move(way.state), {}, std::move(way.value)});
  for (Departure& way : std::exchange(frame_->unwinds, {}))
    others.push_back({std::move(way.state), {}, std::move(way.value), /*has_unwound=*/true});
  // Whether the function unwinds with the exception later is not known here.
  std::ranges::move(std::exchange(handlers_, {}), std::back_inserter(context_.execution.claims));
  if (goes_on) cursor.next = fn.next(id);
  return goes_on;
}

void Executor::review(Cursor& cursor, std::span<const Access> accesses) {
  context_.current = {};
  context_.execution.accesses.assign(accesses.begin(), accesses.end());
  CallResult result;
  if (!cursor.next) {
    std::optional<Departure>& way = cursor.has_unwound ? result.unwound : result.returned;
    way = {cursor.state, cursor.value};
    promises_.review(result);
    hand_over(*way, cursor.has_unwound ? AttributeSet() : frame_->activation.attributes.result.set);
  } else {
    promises_.review(result);
  }
  context_.execution.accesses.clear();
  context_.execution.lifetime_starts.clear();
}

State Executor::joined(Term is_first, State first, State second, BlockId block) {
  return merge_two(is_first, {std::move(first)}, {std::move(second)}, block).state;
}

State Executor::joined(std::vector<State> states, BlockId block) {
  frame_->pending[block] = std::move(states);
  return take_pending(block).value();
}

}  // namespace theriac::refine
