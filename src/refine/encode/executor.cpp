// Control flow.
#include "refine/encode/executor.h"

#include <algorithm>

namespace theriac::refine {
namespace {

// A loop that goes round again without a choice in the matter may exceed the bound, up to this.
constexpr unsigned kMaxCertainIterations = 64;

Term conjunction(std::span<const Term> conditions, Term result) {
  for (const Term condition : conditions) result = result && condition;
  return result;
}

}  // namespace

Executor::Executor(World& world, Side side, const Strategy& strategy, const Execution* source)
    : world_(world),
      side_(side),
      strategy_(strategy),
      source_(source),
      terms_(world.terms),
      operations_(world, side),
      memory_(world, side, operations_) {
  execution_.is_cut = terms_.truth(false);
  execution_.captured_bases = terms_.number(kBasisWidth, 0);
}

const Execution& Executor::run(const std::vector<Lanes>& arguments) {
  const Term always = terms_.truth(true);
  const CallResult result = run_function(world_.function(side_), arguments,
                                         {{}, always, always, world_.label(0), memory_.initial()});
  const auto exit = [&](const std::optional<Departure>& way) {
    return way ? std::optional(Exit{when(way->state), way->value, way->state.memory}) : std::nullopt;
  };
  execution_.returned = exit(result.returned);
  execution_.unwound = exit(result.unwound);
  return execution_;
}

Executor::CallResult Executor::run_function(const Function& fn, std::vector<Lanes> arguments, State state) {
  Frame frame{fn, std::exchange(frame_, &frame), frame_count_++, DominatorTree(fn),
              IdVector<BlockId, std::vector<State>>(fn.block_id_limit())};
  const InstId call = std::exchange(current_, {});
  const State entry = state;
  state.values.assign(fn.inst_id_limit());
  const size_t first_restriction = execution_.restrictions.size();
  size_t end_restriction = 0;
  try {
    enter_parameters(state, arguments);
    end_restriction = execution_.restrictions.size();
    frame.pending[fn.entry()].push_back(std::move(state));
    run_regions(schedule(fn, frame.dominators));
  } catch (Unsupported& unsupported) {
    if (unsupported.site.fn == nullptr) unsupported.site = site();
    unsupported.side = side_;
    throw;
  }
  for (size_t i = first_restriction; i < end_restriction; ++i)
    execution_.restrictions[i].end_access = execution_.accesses.size();
  CallResult result{leave(std::move(frame.returns), entry, true),
                    leave(std::move(frame.unwinds), entry, false)};
  frame_ = frame.caller;
  current_ = call;
  return result;
}

// Merges the ways out of a function, and ends the lives of its stack slots.
std::optional<Executor::Departure> Executor::leave(std::vector<Departure> ways, const State& entry,
                                                   bool by_path) {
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
    if (!entry.memory.locals.contains(number) && !world_.find(side_, world_.object_number(number))->is_heap)
      local.is_alive = terms_.truth(false);
  }
  return result;
}

void Executor::run_regions(std::span<const Region> regions) {
  for (const Region& region : regions) {
    if (region.is_cycle) {
      strategy_.by_induction ? run_cycle_once(region) : run_cycle(region);
    } else if (std::optional<State> state = take_pending(region.head)) {
      run_block(region.head, std::move(*state));
    }
  }
}

void Executor::run_cycle(const Region& cycle) {
  std::optional<State> state = take_pending(cycle.head);
  for (unsigned iteration = 0;; ++iteration) {
    const uint32_t choices = world_.choice_count();
    if (state) run_block(cycle.head, *state);
    run_regions(cycle.body);
    std::optional<State> again = take_pending(cycle.head);
    if (!again) return;
    const bool is_quiet = state && again->last_event == state->last_event;
    if (is_quiet && choices == world_.choice_count() && repeats(*state, *again, cycle.head)) {
      current_ = frame_->fn.terminator(cycle.head);
      if (must_progress(cycle.head))
        forbid(*again, terms_.truth(true), "the loop never ends, though it must make progress");
      return;
    }
    const bool is_certain = is_quiet && again->reached == state->reached && iteration < kMaxCertainIterations;
    if (iteration >= strategy_.unroll && !is_certain) {
      execution_.is_cut = execution_.is_cut || when(*again);
      return;
    }
    state = std::move(again);
  }
}

// Whether a run that gets from one state to the other goes on like that forever.
bool Executor::repeats(const State& before, const State& after, BlockId head) const {
  for (const InstId phi : frame_->fn.phis(head)) {
    const Lanes& value = values_[after.values[phi]];
    if (!std::ranges::equal(value, values_[before.values[phi]])) return false;
  }
  // A cycle with a second entry may be joined there by runs that have not come from `before`.
  const auto is_inside = [&](Edge edge) { return frame_->dominators.dominates(head, edge.block); };
  const bool is_continuation =
      after.path.size() >= before.path.size() &&
      std::ranges::equal(before.path, std::span(after.path).first(before.path.size()));
  return before.memory == after.memory && is_continuation &&
         std::ranges::any_of(frame_->fn.predecessors(head), is_inside);
}

bool Executor::must_progress(BlockId head) const {
  const Function& fn = frame_->fn;
  const MetadataTable& metadata = fn.module().metadata;
  for (const Edge edge : fn.predecessors(head)) {
    for (const MetadataId hint :
         metadata.tuple_operands(fn.attachment(fn.terminator(edge.block), AttachmentKind::kLoop))) {
      const std::span<const MetadataId> parts = metadata.tuple_operands(hint);
      if (!parts.empty() && metadata.text(parts[0]) == "llvm.loop.mustprogress") return true;
    }
  }
  return fn.attributes().has_any({Attribute::kMustProgress, Attribute::kWillReturn}) ||
         own_attributes(kFunctionSlot).has(Attribute::kWillReturn);
}

void Executor::run_block(BlockId block, State state) {
  const Function& fn = frame_->fn;
  for (const InstId id : fn.insts(block)) {
    current_ = id;
    if (fn[id].op == Opcode::kCall || fn[id].op == Opcode::kInvoke) {
      if (!run_call(id, state)) return;
    } else if (is_terminator(fn[id].op)) {
      return run_terminator(id, std::move(state));
    } else {
      run_instruction(id, state);
    }
  }
}

void Executor::run_terminator(InstId id, State state) {
  const Function& fn = frame_->fn;
  const bool has_operand = fn.operand_count(id) != 0;
  const bool is_outermost = frame_->caller == nullptr;
  switch (fn[id].op) {
    case Opcode::kRet: {
      Lanes value = has_operand ? use(state, fn.operand(id, 0)).lanes : Lanes{};
      apply_attributes(state, fn.attributes(kResultSlot), fn.result_type(), value, "the result");
      if (fn.attributes().has(Attribute::kNoReturn))
        forbid(state, terms_.truth(true), "a noreturn function returns");
      if (is_outermost) check_result(state, value);
      define(state, id, value);
      frame_->returns.push_back({std::move(state), std::move(value)});
      return;
    }
    case Opcode::kResume: {
      Lanes exception = use(state, fn.operand(id, 0)).lanes;
      if (fn.type_of(fn.operand(id, 0)) != exception_type()) throw Unsupported("this type of exception");
      return unwind({std::move(state), std::move(exception)});
    }
    case Opcode::kUnreachable: return forbid(state, terms_.truth(true), "it reaches `unreachable`");
    case Opcode::kSwitch: return run_switch(id, std::move(state));
    case Opcode::kBr: {
      if (!has_operand) return follow(std::move(state), fn[id].block, 0);
      const Term condition =
          bit(use_settled(state, fn.operand(id, 0), "it branches on poison or undef").bits, 0);
      follow(branch(state, condition), fn[id].block, 0);
      return follow(branch(std::move(state), !condition), fn[id].block, 1);
    }
    default: throw Unsupported(std::string(opcode_name(fn[id].op)));
  }
}

void Executor::unwind(Departure way) {
  if (frame_->fn.attributes().has(Attribute::kNoUnwind))
    return forbid(way.state, terms_.truth(true), "a nounwind function unwinds");
  frame_->unwinds.push_back(std::move(way));
}

// As a chain of two-way branches, one for each target, whose paths cancel when they merge.
void Executor::run_switch(InstId id, State state) {
  const Function& fn = frame_->fn;
  const BlockId block = fn[id].block;
  const Term value = use_settled(state, fn.operand(id, 0), "it switches on poison or undef").bits;
  IdSet<BlockId> done;
  done.insert(fn.successor(block, 0));
  for (uint32_t i = 1; i < fn.operand_count(id); ++i) {
    if (!done.insert(fn.successor(block, i))) continue;
    Term is_taken = terms_.truth(false);
    for (uint32_t k = i; k < fn.operand_count(id); ++k) {
      if (fn.successor(block, k) == fn.successor(block, i))
        is_taken = is_taken || equal(value, peek(state, fn.operand(id, k))[0].bits);
    }
    follow(branch(state, is_taken), block, i);
    state = branch(std::move(state), !is_taken);
  }
  follow(std::move(state), block, 0);
}

Executor::State Executor::branch(State state, Term condition) {
  const bool is_known = condition.is_true() || std::ranges::find(state.path, condition) != state.path.end();
  if (is_known) return state;
  const bool is_excluded = std::ranges::find(state.path, !condition) != state.path.end();
  state.reached = state.reached && (is_excluded ? condition.number(0) : condition);
  state.path.push_back(condition);
  return state;
}

void Executor::follow(State state, BlockId from, uint32_t successor) {
  if (when(state).is_false()) return;
  const Function& fn = frame_->fn;
  const Edge edge = fn.successors(from)[successor];
  SmallVector<std::pair<InstId, Lanes>> incoming;
  for (const InstId phi : fn.phis(edge.block))
    incoming.push_back({phi, peek(state, fn.operand(phi, edge.index))});
  for (auto& [phi, value] : incoming) state.values[phi] = remember(std::move(value));
  frame_->pending[edge.block].push_back(std::move(state));
}

std::optional<Executor::State> Executor::take_pending(BlockId block) {
  std::vector<Departure> arrivals;
  for (State& state : std::exchange(frame_->pending[block], {})) arrivals.push_back({std::move(state)});
  return arrivals.empty() ? std::nullopt : std::optional(merge(arrivals, 0, block).state);
}

// The paths agree on their first `depth` branches. Merging the closest first makes each value depend only on
// the branches that decide it.
Executor::Departure Executor::merge(std::span<Departure> arrivals, size_t depth, BlockId block) {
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

  const Term always = terms_.truth(true);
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
Executor::Departure Executor::merge_two(Term is_first, Departure first, const Departure& second,
                                        BlockId block) {
  State& state = first.state;
  const Function& fn = frame_->fn;
  state.is_running = ite(is_first, state.is_running, second.state.is_running);
  state.last_event = ite(is_first, state.last_event, second.state.last_event);
  state.memory = memory_.merge(is_first, state.memory, second.state.memory);
  first.value = choose(is_first, first.value, second.value);
  for (uint32_t index = 1; block && index < state.values.size(); ++index) {
    const InstId id(index);
    ValueIndex& own = state.values[id];
    const ValueIndex other = second.state.values[id];
    if (own == other) continue;
    const bool is_live =
        own != 0 && other != 0 && (!fn[id].block || frame_->dominators.dominates(fn[id].block, block));
    own = is_live ? remember(choose(is_first, values_[own], values_[other])) : 0;
  }
  return first;
}

}  // namespace theriac::refine
