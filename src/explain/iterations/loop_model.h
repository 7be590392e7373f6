// One loop of a working copy, in formulas.
//
// The formula of a value gives it in terms of what the header's phis hold in the same iteration, and of
// values that the loop does not change. A phi below the header becomes a choice by the branches that lead to
// it, as in gated SSA form. Memory at a fixed address is a variable like a phi. Whatever is not understood
// becomes a symbol that may be anything, so a formula is never wrong, only vague.
//
// Formulas hold in runs without undefined behavior: `add nsw` is a plain sum, since a branch on its poison
// would be undefined. A value of an inner loop is that of its latest iteration.
#pragma once

#include <deque>

#include "analysis/alias.h"
#include "analysis/memory_ssa.h"
#include "explain/iterations/leaves.h"
#include "explain/symbolic/recurrence.h"

namespace theriac::iterations {

// A loop that has a preheader and one latch.
struct Subject {
  LoopId loop;  // of the copy
  BlockId body;
  // The edges by which it ends in an ordinary way. Its other exits are taken for granted not to be taken.
  std::vector<Edge> exits;
  bool counts_back_edges = false;  // and not the runs of the body
};

class LoopModel {
 public:
  enum class Purpose : uint8_t {
    kWording,  // a value that has a good name becomes a symbol
    kAlgebra,  // each value is taken apart, so that equal parts cancel
  };
  // Where the loop may end. The `origin` of a gate is the position of its passage.
  struct Passage {
    BlockId from;  // this and the next are blocks that each iteration passes
    BlockId to;
    BlockId exiting;
  };
  // The model takes it that the writer leaves something alone.
  struct Assumption {
    std::string unchanged;    // empty if it has no name
    InstId writer;            // of the original
    bool has_stores = false;  // which the model follows
  };

  LoopModel(WorkingCopy& copy, const Subject& subject, ReportPrinter& printer, Purpose purpose);

  symbolic::FormulaPool& pool() { return pool_; }
  Leaves& leaves() { return leaves_; }
  // While this is set, memory that the loop may write, but is not seen to, counts as unchanged.
  void set_trusting(bool is_trusting) { is_trusting_ = is_trusting; }
  bool has_doubts() const { return has_doubts_; }
  std::span<const Assumption> assumptions() const { return assumptions_; }

  // read_values.cpp
  // Null unless it is a pointer, or an integer of at most 64 bits.
  Formula value_of(Value value) { return width_of(value) != 0 ? read(value).formula : Formula(); }
  Formula number(Value value, bool is_signed);

  // read_control.cpp
  std::span<const Passage> passages() const { return passages_; }
  Formula condition_of(const Passage& passage);
  // Whether an iteration that ends there counts.
  bool follows_body(const Passage& passage) const {
    return !subject_.counts_back_edges && dominators_.dominates(subject_.body, passage.from);
  }
  // What the branches above the block show, up to `top`, or as far as is cheap.
  Formula guards_of(BlockId block, BlockId top = {});

  // loop_model.cpp
  // Nothing unless the symbol is that of a header's phi, or of memory that the loop updates.
  std::optional<symbolic::Variable> variable_of(Formula symbol);
  // Those that the formulas depend on, in this iteration or through earlier ones.
  std::vector<symbolic::Variable> variables_in(std::span<const Formula> formulas);
  // With the variables of the gates, and of these formulas.
  symbolic::Recurrence recurrence(std::span<const Formula> wanted = {});
  // The variable of a header's phi, if it has the same step in each iteration of the normalized loop.
  std::optional<symbolic::Progression> progression_of(InstId phi, const symbolic::Recurrence& loop,
                                                      symbolic::Facts& facts);

 private:
  // The formula is the value's bits, read with or without sign.
  struct Reading {
    Formula formula;
    bool is_signed = false;
  };
  // A number in memory, at an address that the loop does not change.
  struct Cell {
    Formula address;
    InstId load;
    Reading on_entry;
    bool is_examined = false;
    bool is_understood = false;
    std::vector<InstId> stores;  // those of the loop
    InstId suspect;              // of the loop; it may write the cell too
    Formula variable;            // if there are stores
    HashMap<AccessId, Formula> held;
  };
  enum class Overlap : uint8_t { kNone, kExact, kPossible, kOther };

  static constexpr unsigned kMaxSteps = 3000;
  static constexpr unsigned kMaxDepth = 48;

  bool is_inside(Value value) const { return loops_.contains(loop_, fn_.block_of(value)); }
  // Null if that would be too much work, or the formula too large.
  template <typename Compute>
  std::invoke_result_t<Compute> within_budget(const Compute& compute);

  // loop_model.cpp
  Reading add_symbol(Leaf leaf, TypeId type, bool guess_signed, bool is_varying, Value value = {});
  Reading unknown_value(Value value);
  Reading header_variable(InstId phi);
  void define_counter(InstId phi, const Reading& counter);
  Reading named_if_better(Value value, const Reading& reading);
  SourceObject spell_call(InstId call);
  bool is_invariant(Value value);
  bool is_computed_alike(InstId id);

  // read_values.cpp
  uint32_t width_of(Value value) const { return width_of(fn_.type_of(value)); }
  uint32_t width_of(TypeId type) const;
  Value look_through(Value value) const;
  Reading read(Value value);
  Formula converted(const Reading& reading, uint32_t width, bool is_signed);
  Formula truth(Value value) { return is_not_zero(number(value, false)); }
  Reading from_truth(Formula condition);
  bool common_sign(std::span<const Value> values);
  Reading compute(InstId id);
  Reading compute_arithmetic(InstId id);
  Reading compute_division(InstId id);
  Reading compute_bitwise(InstId id);
  Reading compute_cast(InstId id);
  Reading compute_address(InstId id);
  Reading compute_intrinsic(InstId id);
  Reading compute_member(Value aggregate, Value index, uint32_t width);
  Formula compare(InstId id);

  // read_memory.cpp
  std::span<const InstId> writers();
  Reading read_load(InstId load);
  Reading read_load_above(InstId load, Formula address);
  Cell& cell_of(InstId load, Formula address);
  bool can_follow(Cell& cell);
  bool accepts(InstId suspect, const std::string& unchanged, bool has_stores = false);
  Overlap overlap_of(InstId writer, InstId load);
  std::optional<int64_t> gap_between(Value from, Value to, unsigned depth);
  Value stored_before(AccessId state, InstId load);
  Reading value_on_entry(Cell& cell);
  Formula held_in(Cell& cell, AccessId state);
  bool reads_alike(InstId id);

  // read_control.cpp
  void find_passages();
  bool is_ignored(BlockId from, uint32_t successor) const;
  Formula takes_edge(BlockId from, uint32_t successor);
  Formula branches_to(BlockId from, uint32_t successor);
  Formula arrives_at(BlockId block);
  Formula arrives_by(BlockId block, uint32_t predecessor);
  Formula leads_to(BlockId block, BlockId top);
  Formula merged(BlockId block, std::span<const Formula> incoming);
  Formula unknown_at(BlockId block, symbolic::Interval range);
  Formula check_in(BlockId block);

  WorkingCopy& copy_;
  const Function& fn_;
  const DominatorTree& dominators_;
  const LoopInfo& loops_;
  const Subject& subject_;
  LoopId loop_;
  BlockId header_;
  Purpose purpose_;
  symbolic::FormulaPool pool_;
  Leaves leaves_;
  unsigned steps_left_ = kMaxSteps;
  unsigned depth_ = 0;

  HashMap<Value, Reading> readings_;
  HashMap<InstId, bool> is_alike_;
  std::vector<std::pair<Formula, InstId>> header_phis_;

  std::optional<std::vector<InstId>> writers_;
  std::deque<Cell> cells_;
  HashMap<InstId, InstId> suspects_;  // of the loads and calls that are unknown for no other reason
  bool is_trusting_ = false;
  bool has_doubts_ = false;
  bool reads_own_store_ =
      false;  // a load gives the same in each iteration, but not what memory held on entry
  std::vector<Assumption> assumptions_;

  std::vector<Passage> passages_;
  HashMap<std::pair<BlockId, uint32_t>, bool> is_ordinary_exit_;
  HashMap<BlockId, Formula> arrivals_;
  HashMap<BlockId, Formula> successors_;  // the position of the edge that an opaque terminator takes
};

template <typename Compute>
std::invoke_result_t<Compute> LoopModel::within_budget(const Compute& compute) {
  std::invoke_result_t<Compute> result{};
  if (steps_left_ == 0 || depth_ == kMaxDepth) return result;
  --steps_left_;
  ++depth_;
  try {
    result = compute();
  } catch (const symbolic::TooComplex&) {
    result = {};
  }
  --depth_;
  return result;
}

}  // namespace theriac::iterations
