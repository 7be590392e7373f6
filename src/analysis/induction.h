// Induction variables and trip counts, for integers of up to 64 bits and for pointers.
//
// A value is described by an add recurrence, `start + step * k`, where k counts the back edges taken since
// the loop was entered. The description holds in each iteration in which the value is not poison. That lets
// `nsw` and `nuw` carry an extension into a sum: had the sum wrapped, it would be poison. Nothing is
// remembered, so edits that keep the CFG do no harm; each query takes a bounded number of steps.
#pragma once

#include <optional>

#include "analysis/affine.h"
#include "analysis/value_facts.h"
#include "cfg/loops.h"

namespace theriac {

struct AddRecurrence {
  bool is_invariant() const { return step.is_zero(); }

  Value base;  // of a pointer, which is this plus the rest in bytes; defined outside of the loop
  Affine start;
  Affine step;
  // kNsw or kNuw: read as signed or as unsigned, the value never jumps from one end of the range to the
  // other as it moves by its constant, signed step.
  Flags no_wrap = Flags::kNone;
};

// A phi of a loop's header that grows by the same amount in each iteration.
struct InductionVariable {
  InstId phi;
  Value start;  // on entry
  Value next;   // along the back edge
  Affine step;
  Flags no_wrap = Flags::kNone;  // as in AddRecurrence, for the phi
};

// The test of an exiting branch: the loop goes on while `varying predicate bound`.
struct ExitTest {
  InstId compare;
  Predicate predicate;
  Value varying;
  Value bound;  // defined outside of the loop
};

// How often the back edge is taken before an exit is. Unsigned, and as wide as the tested value.
struct ExitCount {
  struct Condition {
    Predicate predicate;
    Affine left;
    Affine right;
  };

  std::optional<uint64_t> as_constant() const;
  // Computes it before the loop. The result is poison if a value in it is, even if the loop would have
  // left before testing that value.
  Value expand(const Function& fn, Builder& builder) const;

  // condition ? distance / divisor + addend : 0
  std::optional<Condition> condition;
  Affine distance;
  uint64_t divisor = 1;
  uint64_t addend = 0;
};

class Inductions {
 public:
  Inductions(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops, ValueFacts& facts)
      : fn_(fn), dominators_(dominators), loops_(loops), facts_(facts) {}

  std::optional<InductionVariable> induction_variable(LoopId loop, InstId phi);
  // The add recurrence of a value that is used in the loop. A value from an inner loop has none.
  std::optional<AddRecurrence> recurrence(LoopId loop, Value value);

  // The test of a block that runs in every iteration and ends in a two-way branch on an integer comparison.
  std::optional<ExitTest> exit_test(LoopId loop, BlockId exiting) const;
  // The loop leaves through this block in that iteration, unless it has left before.
  std::optional<ExitCount> exit_count(LoopId loop, BlockId exiting);
  // The count of a loop's only exiting block. The header runs once more than that.
  std::optional<ExitCount> back_edge_count(LoopId loop);
  // A limit on the back edges taken. If there is one, the loop ends, provided that its inner loops and
  // calls do.
  std::optional<uint64_t> max_back_edge_count(LoopId loop);

 private:
  // How a value is brought to the width of a query.
  struct View {
    uint32_t width;
    bool is_signed = false;
  };
  struct Bounded {
    Predicate predicate;
    Affine start;
    int64_t step;
    Affine bound;
    Flags no_wrap;
  };

  // induction.cpp
  uint32_t width_of(Value value) const;
  std::optional<AddRecurrence> evaluate(LoopId loop, Value value, View view);
  std::optional<AddRecurrence> evaluate_instruction(LoopId loop, InstId id, View view);
  std::optional<AddRecurrence> evaluate_arithmetic(LoopId loop, InstId id, View view);
  std::optional<AddRecurrence> evaluate_address(LoopId loop, InstId id, View view);
  std::optional<AddRecurrence> evaluate_phi(LoopId loop, InstId phi, View view);
  std::optional<InductionVariable> find_induction_variable(LoopId loop, InstId phi);
  std::optional<Affine> flattened(LoopId loop, Value value);
  Flags no_wrap_from_tests(LoopId loop, const InductionVariable& counter);

  // trip_count.cpp
  std::optional<ExitCount> count_until_equal(LoopId loop, const Bounded& test);
  std::optional<ExitCount> count_until_passed(LoopId loop, const ExitTest& exit, Bounded test);
  bool holds_on_entry(LoopId loop, Predicate predicate, const Affine& left, const Affine& right);
  bool condition_implies(LoopId loop, Value condition, bool truth, const ExitCount::Condition& wanted,
                         unsigned depth);
  bool has_one_way_out(LoopId loop) const;
  IntRange range_of(const Affine& sum);

  const Function& fn_;
  const DominatorTree& dominators_;
  const LoopInfo& loops_;
  ValueFacts& facts_;
  unsigned steps_left_ = 0;
  // While the step of a counter is sought: its phi, which then stands for itself.
  InstId unknown_phi_;
  bool is_proving_no_wrap_ = false;
};

}  // namespace theriac
