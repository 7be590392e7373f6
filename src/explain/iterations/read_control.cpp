// The conditions under which control takes an edge or comes to a block.
//
// Without its back edges, the graph between a block and its dominator has no cycle, so the condition is made
// of those of the branches in between. In an irreducible cycle, a branch is taken for unknown.
#include <ranges>

#include "cfg/edit.h"
#include "explain/iterations/loop_model.h"

namespace theriac::iterations {
namespace {

constexpr size_t kMaxChoices = 8;
constexpr size_t kMaxJoinedEdges = 32;
constexpr unsigned kMaxPathLength = 200;
constexpr uint32_t kMaxConditionSize = 300;
constexpr unsigned kMaxGuards = 12;
constexpr unsigned kMaxGuardingBlocks = 100;
constexpr unsigned kMaxAssumeDistance = 16;  // in instructions, from the end of a block
constexpr size_t kMaxPassages = 32;

}  // namespace

void LoopModel::find_passages() {
  // The blocks that each iteration passes.
  std::vector<BlockId> spine;
  for (BlockId block = loops_.latch(loop_); loops_.contains(loop_, block); block = dominators_.parent(block))
    spine.push_back(block);
  std::ranges::reverse(spine);
  std::vector<BlockId> exiting(spine.size());
  for (const Edge exit : subject_.exits) {
    is_ordinary_exit_[{exit.block, exit.index}] = true;
    const auto below = std::ranges::partition_point(
        spine, [&](BlockId block) { return dominators_.dominates(block, exit.block); });
    if (BlockId& first = exiting[below - spine.begin() - 1]; !first) first = exit.block;
  }
  for (size_t i = 0; i < spine.size(); ++i) {
    if (!exiting[i]) continue;
    // One passage that is not looked into stands for all that are too many.
    const bool is_last = passages_.size() == kMaxPassages;
    passages_.push_back({spine[i],
                         is_last                ? BlockId{}
                         : i + 1 < spine.size() ? spine[i + 1]
                                                : header_,
                         exiting[i]});
    if (is_last) break;
  }
}

Formula LoopModel::unknown_at(BlockId block, symbolic::Interval range) {
  const Formula symbol = pool_.symbol(range, loops_.contains(loop_, block));
  leaves_.set(symbol, {.instruction = copy_.original_of(fn_.terminator(block))});
  return symbol;
}

Formula LoopModel::condition_of(const Passage& passage) {
  Formula condition;
  if (passage.to == header_) {
    const Edge back_edge =
        fn_.predecessors(header_)[fn_.predecessors(header_)[0].block == passage.from ? 0 : 1];
    condition = within_budget([&] { return takes_edge(passage.from, back_edge.index); });
  } else if (passage.to) {
    condition = arrives_at(passage.to);
  }
  return condition ? condition : is_positive(unknown_at(passage.exiting, {0, 1}));
}

// Whether it is an exit of the loop that unwinds, aborts or cannot happen.
bool LoopModel::is_ignored(BlockId from, uint32_t successor) const {
  return loops_.contains(loop_, from) && !loops_.contains(loop_, fn_.successor(from, successor)) &&
         !is_ordinary_exit_.contains({from, successor});
}

// Given that the block runs, and takes no ignored exit.
Formula LoopModel::takes_edge(BlockId from, uint32_t successor) {
  for (uint32_t other = 0; other < fn_.successors(from).size(); ++other) {
    if (other != successor && !is_ignored(from, other)) return branches_to(from, successor);
  }
  return pool_.truth(true);
}

Formula LoopModel::branches_to(BlockId from, uint32_t successor) {
  const std::optional<BranchRef> branch = as<BranchRef>(fn_, fn_.terminator(from));
  const size_t count = fn_.successors(from).size();
  if (!branch || copy_.is_tangled(from) || width_of(branch->condition()) == 0 ||
      (successor == 0 && count > kMaxJoinedEdges)) {
    if (!successors_.contains(from)) successors_[from] = unknown_at(from, {0, count - 1});
    return is_zero(successors_[from] - successor);
  }
  if (!branch->is_switch()) {
    const Formula is_true = truth(branch->condition());
    return successor == 0 ? is_true : negation(is_true);
  }
  const Reading tested = read(branch->condition());
  const auto has_label = [&](Value label) { return equal(tested.formula, number(label, tested.is_signed)); };
  if (successor != 0) return has_label(branch->label_of(successor));
  Formula has_none = pool_.truth(true);
  for (const Value label : branch->labels()) has_none = both(has_none, negation(has_label(label)));
  return has_none;
}

// Given that `top`, which dominates the block, runs.
Formula LoopModel::leads_to(BlockId block, BlockId top) {
  SmallVector<BlockId> path;
  for (; block != top; block = dominators_.parent(block)) {
    if (path.size() == kMaxPathLength) throw symbolic::TooComplex();
    path.push_back(block);
  }
  Formula condition = pool_.truth(true);
  for (const BlockId step : std::views::reverse(path)) condition = both(condition, arrives_at(step));
  return condition;
}

// Given that the block's dominator runs.
Formula LoopModel::arrives_by(BlockId block, uint32_t predecessor) {
  const Edge edge = fn_.predecessors(block)[predecessor];
  const Formula comes_near = leads_to(edge.block, dominators_.parent(block));
  return both(comes_near, takes_edge(edge.block, edge.index));
}

// Given that the block's dominator runs.
Formula LoopModel::arrives_at(BlockId block) {
  if (const Formula known = arrivals_.get(block)) return known;
  const std::span<const Edge> edges = fn_.predecessors(block);
  Formula condition = within_budget([&]() -> Formula {
    if (copy_.is_tangled(block) || edges.size() > kMaxJoinedEdges) return {};
    Formula some = pool_.truth(false);
    for (uint32_t i = 0; i < edges.size(); ++i) {
      if (!dominators_.dominates(block, edges[i].block)) some = either(some, arrives_by(block, i));
    }
    return some->size <= kMaxConditionSize ? some : Formula();
  });
  if (!condition) condition = is_positive(unknown_at(dominators_.parent(block), {0, 1}));
  return arrivals_[block] = condition;
}

// The one of the formulas that belongs to the edge by which control comes to the block. A null one is
// undefined, and may as well be any other.
Formula LoopModel::merged(BlockId block, std::span<const Formula> incoming) {
  SmallVector<Formula> distinct;
  for (const Formula formula : incoming) {
    if (formula && std::ranges::count(distinct, formula) == 0) distinct.push_back(formula);
  }
  if (distinct.empty() || distinct.size() > kMaxChoices) return {};
  // The last needs no condition, so it should be the one with the most edges.
  std::ranges::stable_sort(distinct, {},
                           [&](Formula formula) { return std::ranges::count(incoming, formula); });
  Formula result = distinct.back();
  for (size_t i = distinct.size() - 1; i-- > 0;) {
    Formula is_chosen = pool_.truth(false);
    for (uint32_t edge = 0; edge < incoming.size(); ++edge) {
      if (incoming[edge] == distinct[i]) is_chosen = either(is_chosen, arrives_by(block, edge));
    }
    result = choice(is_chosen, distinct[i], result);
  }
  return result;
}

Formula LoopModel::guards_of(BlockId block, BlockId top) {
  Formula known = pool_.truth(true);
  unsigned found = 0;
  const auto add = [&](const auto& find) {
    const Formula more = within_budget([&] { return both(find(), known); });
    if (more && std::exchange(known, more) != more) ++found;
  };
  for (unsigned i = 0; i < kMaxGuardingBlocks && found < kMaxGuards && block != top; ++i) {
    const BlockId above = dominators_.parent(block);
    if (!above) break;
    if (fn_.single_predecessor(block) && fn_.successors(above).size() > 1)
      add([&] { return branches_to(above, fn_.predecessors(block)[0].index); });
    InstId id = fn_.terminator(above);
    for (unsigned distance = 0; id && distance < kMaxAssumeDistance; ++distance, id = fn_.previous(id)) {
      if (AssumeRef::matches(fn_, id)) add([&] { return truth(AssumeRef(fn_, id).condition()); });
    }
    block = above;
  }
  return known;
}

// What the block's branch shows in an iteration that runs it. Null if it shows nothing.
Formula LoopModel::check_in(BlockId block) {
  const Value tested = branch_condition(fn_, block);
  if (!tested) return {};
  const auto if_it_runs = [&](const auto& find) {
    return within_budget([&] {
      const Formula shown = find();
      return implies(leads_to(block, header_), shown);
    });
  };
  for (uint32_t successor = 0; successor < 2; ++successor) {
    if (is_ignored(block, successor)) return if_it_runs([&] { return branches_to(block, 1 - successor); });
  }
  // The end of a slice is poison if the slice starts at null and is not empty. So a loop that has compared
  // with the end will not take an element's address for Rust's `None`.
  const std::optional<CompareRef> test = as_icmp(fn_, look_through(tested));
  const std::optional<GepRef> end = test ? as<GepRef>(fn_, look_through(test->right())) : std::nullopt;
  if (!end || !end->has(Flags::kInBounds) || fn_[end->id()].type != kPtr || is_inside(end->id()) ||
      width_of(kPtr) == 0 || fn_.attributes().has(Attribute::kNullPointerIsValid))
    return {};
  return if_it_runs([&] {
    const Formula start = number(end->base(), false);
    return either(is_positive(start), equal(number(end->id(), false), start));
  });
}

}  // namespace theriac::iterations
