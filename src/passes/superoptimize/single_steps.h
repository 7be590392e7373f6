// Finds the single instructions that meet a goal on the samples. A constant operand is not guessed, but
// solved for from a sample that reveals it.
#pragma once

#include "base/function_ref.h"
#include "passes/superoptimize/goal.h"
#include "passes/superoptimize/samples.h"

namespace theriac::superoptimize {

// What the parts of a candidate that are chosen so far take.
struct Footprint {
  TermSet kept = 0;
  unsigned steps = 0;  // of the whole candidate
};

Step make_step(Opcode op, uint32_t width, std::initializer_list<Operand> operands);
Step make_step(Intrinsic intrinsic, uint32_t width, std::initializer_list<Operand> operands);

// Returns true to end the search. So do the functions that it is given to.
using StepConsumer = FunctionRef<bool(const Step&)>;

class SingleSteps {
 public:
  SingleSteps(const Formula& formula, const Samples& samples);

  // The terms that a candidate may still use, so that it is shorter and reads no undef twice.
  TermSet usable(Footprint used) const;
  TermSet of_width(uint32_t width) const;
  Footprint with(Footprint used, Operand operand) const {
    return {used.kept | (operand.is_constant() ? 0 : formula_.terms[operand.term].below), used.steps};
  }
  bool reads_all_it_needs(Footprint used) const { return (samples_.essential_inputs() & ~used.kept) == 0; }
  bool has_variable_shift() const { return has_variable_shift_; }

  // A constant or a term that meets the goal.
  bool find_operand(const Goal& goal, Footprint used, FunctionRef<bool(Operand)> consume) const;
  bool find_step(const Goal& goal, Footprint used, StepConsumer consume) const;
  // A comparison of the operand, which has these values, with a constant or with a term.
  bool find_comparison(const Goal& goal, Footprint used, Operand left, const Column& values,
                       StepConsumer consume) const;

 private:
  bool find_unary(const Goal& goal, Operand a, StepConsumer consume) const;
  bool find_with_constant(const Goal& goal, Operand a, StepConsumer consume) const;
  bool find_shift_with_constant(const Goal& goal, Operand a, StepConsumer consume) const;
  bool find_limit(const Goal& goal, Operand a, StepConsumer consume) const;
  bool find_binary(const Goal& goal, Operand a, Operand b, StepConsumer consume) const;
  bool find_three_way(const Goal& goal, Footprint used, Operand a, StepConsumer consume) const;
  bool find_select(const Goal& goal, Footprint used, Operand condition, StepConsumer consume) const;

  const Formula& formula_;
  const Samples& samples_;
  TermSet sound_terms_ = 0;
  // A slow instruction is proposed only if the formula has one of its kind.
  bool has_variable_shift_ = false;
  bool has_product_ = false;
  bool has_bit_count_ = false;
};

// Visits the members of a set, until the function returns true.
template <typename Visit>
bool any_term(const Formula& formula, TermSet set, Visit visit) {
  for (; set != 0; set &= set - 1) {
    if (visit(formula.operand(static_cast<size_t>(std::countr_zero(set))))) return true;
  }
  return false;
}

// The cases of the goal in which the condition has this truth.
Goal restricted(const Goal& goal, const Column& condition, bool truth);

}  // namespace theriac::superoptimize
