// The values of a formula's terms on some chosen inputs. They reject nearly every wrong candidate at once.
// Nothing is concluded from them but which candidate to check.
#pragma once

#include "passes/superoptimize/checker.h"
#include "passes/superoptimize/columns.h"

namespace theriac::superoptimize {

class Samples {
 public:
  explicit Samples(const Formula& formula);

  const Column& operator[](size_t term) const { return values_[term].bits; }
  uint64_t at(Operand operand, size_t sample) const {
    return operand.is_constant() ? operand.number : values_[operand.term].bits[sample];
  }
  Column result_of(const Step& step) const;
  // The samples on which a candidate must agree with the root.
  SampleSet relevant() const { return relevant_; }
  // The inputs that are seen to affect the root.
  TermSet essential_inputs() const { return essential_; }

  // They take the places of other samples.
  void add(std::initializer_list<Assignment> assignments);

 private:
  void draw_input(size_t term, unsigned rank);
  void evaluate();
  void avoid_poison();
  void aim_at_bounds();
  void aim_at_truths();
  void steer_comparison(const Step& step, size_t sample, bool truth);
  void steer(Operand operand, size_t sample, uint64_t wanted, uint64_t bits);
  void steer_step(const Step& step, size_t sample, uint64_t wanted, uint64_t bits);
  void find_essential_inputs();

  const Formula& formula_;
  std::array<semantics::Lane<ColumnDomain>, kMaxTerms> values_;
  SampleSet relevant_ = 0;
  TermSet essential_ = 0;
  size_t added_ = 0;
};

}  // namespace theriac::superoptimize
