// What the branches and assumptions above a point say about values, for a walk in dominator-tree preorder.
//
//   if (i < n)          // learns `i < n` of i, and `n > i` of n
//     if (i + 1 <= n)   // is known to be true
//
// A fact is learned on entering a block with one incoming edge, and holds in all that the block dominates.
// That is sound even for poison and undef, since branching on either is undefined behavior. Each value has a
// stack of facts, from which those whose block the walk has left are popped when the value is next asked
// about.
//
// Facts are not merged at joins, apart from the bounds of a loop's induction variable. A query looks only at
// the latest few facts of a value, and follows short chains of comparisons.
#pragma once

#include <optional>
#include <vector>

#include "analysis/value_facts.h"
#include "cfg/dominators.h"

namespace theriac {

class BranchFacts {
 public:
  void start(const Function& fn, const DominatorTree& dominators, ValueFacts& values);
  // Moves on to the block, and learns from its only incoming edge if it has one.
  void enter(BlockId block);
  // The condition has this truth in the rest of the current block, and those that it dominates.
  void learn(Value condition, bool truth) { learn(condition, truth, 0); }
  // Learns from each `llvm.assume` of the current block.
  void learn_assumptions();
  // Learns from an outgoing edge of the current block, until `leave_edge`.
  void enter_edge(uint32_t successor);
  void leave_edge();

  bool knows_about(Value value) const { return value.is_local() && heads_.get(value.inst()) != 0; }
  // The constant that may stand for the value here, or none.
  Value constant(Value value) { return knows_about(value) ? find_constant(value) : Value{}; }
  // The range of a scalar integer here.
  IntRange range(Value value) { return range(value, kRangeDepth); }
  // The result of comparing two scalars here, if it is known.
  std::optional<bool> compare(Predicate predicate, Value a, Value b);
  std::optional<bool> compare_floats(Predicate predicate, Value a, Value b);

 private:
  // `value predicate other`. With a constant, the integer's range is kept too; a fact may be only that.
  struct Fact {
    InstId subject;
    BlockId scope;
    uint32_t next = 0;
    Predicate predicate = Predicate::kEq;
    Value other;
    std::optional<IntRange> range;
    // Then the relation holds only if neither side is poison, so one side says nothing about the other.
    bool may_be_poison = false;
  };
  struct Order {
    bool is_signed = false;
    bool is_strict = false;
  };

  static constexpr unsigned kRangeDepth = 2;

  uint32_t head(Value value);
  void push(Value value, Fact fact);
  void learn(Value condition, bool truth, unsigned depth);
  void learn_relation(Predicate predicate, Value a, Value b, bool may_be_poison = false);
  void learn_from_edge(Edge edge);
  void learn_from_back_edge();
  void learn_from_switch(Edge edge);
  bool is_not_poison(Value value);
  Value find_constant(Value value);
  IntRange range(Value value, unsigned depth);
  std::optional<bool> compare_directly(Predicate predicate, Value a, Value b);
  bool is_below(Value a, Value b, Order order, unsigned depth);
  bool is_below_by_shape(Value a, Value b, Order order, unsigned depth);
  bool is_above_by_shape(Value b, Value a, Order order, unsigned depth);

  const Function* fn_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  ValueFacts* values_ = nullptr;
  BlockId block_;
  SparseTable<InstId, uint32_t> heads_;
  std::vector<Fact> facts_;
  size_t first_edge_fact_ = 0;
};

// Whether `a known b` decides `a asked b`, and how.
std::optional<bool> implied_by(Predicate known, Predicate asked);

}  // namespace theriac
