// Merges the states that arrive at one block, or that leave a function.
#include <algorithm>

#include "refine/encode/executor.h"

namespace theriac::refine {
namespace {

Term conjunction(std::span<const Term> conditions, Term result) {
  for (const Term condition : conditions) result = result && condition;
  return result;
}

}  // namespace

// Merges the ways out of a function, and ends the lives of its stack slots.
std::optional<Departure> Executor::leave(std::vector<Departure> ways, const State& entry, bool by_path) {
  if (ways.empty()) return std::nullopt;
  const auto rejoin = [&](State& state) {
    state.is_running = conjunction(std::span(state.path).subspan(entry.path.size()), state.is_running);
    state.path = entry.path;
    state.reached = entry.reached;
  };
  Departure result = by_path ? merge(ways, entry.path.size(), {}) : ways[0];
  rejoin(result.state);
  for (size_t i = 1; i < ways.size() && !by_path; ++i) {
    rejoin(ways[i].state);
    const Term is_this_way = ways[i].state.is_running;
    result = merge_two(is_this_way, ways[i], result, {});
  }
  result.state.values = entry.values;
  for (auto& [number, local] : result.state.memory.locals) {
    if (!entry.memory.locals.contains(number) &&
        !context_.world.find(context_.side, context_.world.object_number(number))->is_heap())
      local.is_alive = context_.never();
  }
  return result;
}

std::optional<State> Executor::take_pending(BlockId block) {
  std::vector<Departure> arrivals;
  for (State& state : std::exchange(frame_->pending[block], {})) arrivals.push_back({std::move(state)});
  return arrivals.empty() ? std::nullopt : std::optional(merge(arrivals, 0, block).state);
}

// The paths agree on their first `depth` branches. Merging the closest first makes each value depend only on
// the branches that decide it.
Departure Executor::merge(std::span<Departure> arrivals, size_t depth, BlockId block) {
  if (arrivals.size() == 1) return std::move(arrivals[0]);
  const auto at_depth = [&](const Departure& way) {
    return depth < way.state.path.size() ? way.state.path[depth] : Term();
  };
  Term split;
  for (;; ++depth) {
    split = at_depth(arrivals[0]);
    if (!split.exists() ||
        std::ranges::any_of(arrivals, [&](const Departure& way) { return at_depth(way) != split; }))
      break;
  }
  const auto rest =
      std::ranges::partition(arrivals, [&](const Departure& way) { return at_depth(way) == split; });
  const size_t count = rest.empty() ? 1 : arrivals.size() - rest.size();
  Departure first = merge(arrivals.first(count), depth, block);
  const Departure second = merge(arrivals.subspan(count), depth, block);

  const Term always = context_.always();
  const Term is_first = conjunction(std::span(first.state.path).subspan(depth), always);
  const Term is_second = conjunction(std::span(second.state.path).subspan(depth), always);
  const bool is_two_way = split.exists() && at_depth(second) == !split;
  const Term is_either = is_two_way
                             ? ite(split, conjunction(std::span(first.state.path).subspan(depth + 1), always),
                                   conjunction(std::span(second.state.path).subspan(depth + 1), always))
                             : is_first || is_second;
  Departure merged = merge_two(is_two_way ? split : is_first, std::move(first), second, block);
  merged.state.path.resize(depth);
  if (!is_either.is_true()) merged.state.path.push_back(is_either);
  merged.state.reached = conjunction(merged.state.path, always);
  return merged;
}

// Without a block, the values of the instructions are no longer needed.
Departure Executor::merge_two(Term is_first, Departure first, const Departure& second, BlockId block) {
  State& state = first.state;
  const Function& fn = context_.fn();
  state.is_running = ite(is_first, state.is_running, second.state.is_running);
  state.last_event = ite(is_first, state.last_event, second.state.last_event);
  state.memory = context_.memory.merge(is_first, state.memory, second.state.memory);
  const Term none = context_.world.label(0);
  for (const auto& [scope, count] : second.state.scope_declarations)
    state.scope_declarations.try_emplace(scope, none);
  for (auto& [scope, count] : state.scope_declarations) {
    const auto other = second.state.scope_declarations.find(scope);
    count = ite(is_first, count, other == second.state.scope_declarations.end() ? none : other->second);
  }
  first.value = choose(is_first, first.value, second.value);
  for (uint32_t index = 1; block && index < state.values.size(); ++index) {
    const InstId id(index);
    ValueIndex& own = state.values[id];
    const ValueIndex other = second.state.values[id];
    if (own == other) continue;
    const bool is_live =
        own != 0 && other != 0 && (!fn[id].block || frame_->dominators.dominates(fn[id].block, block));
    own = is_live ? context_.remember(choose(is_first, context_.recall(own), context_.recall(other))) : 0;
  }
  return first;
}

}  // namespace theriac::refine
