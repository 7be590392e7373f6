// Makes exact the float operations that the solver sees as unknown functions: `frem`, and the arithmetic of
// `x86_fp80`. A model gets their true values. If it then no longer fits, those become facts for the next try.
#pragma once

#include <optional>
#include <vector>

#include "refine/smt/model.h"

namespace theriac::refine {

// Nothing if an operand is an invalid `x86_fp80`.
std::optional<WideInt> true_value_in(const smt::Model& model, smt::Term operation);

class OpaqueFloats {
 public:
  explicit OpaqueFloats(smt::Term violation);

  // True of the real operations.
  smt::Term facts() const { return facts_; }
  bool are_right(const smt::Model& model) const;
  // Returns whether the formula must be solved again, with more facts. Otherwise the model still satisfies
  // it.
  bool correct(smt::Model& model, smt::Term formula);

 private:
  smt::Term violation_;
  std::vector<smt::Term> operations_;
  smt::Term facts_;
  unsigned rounds_ = 0;
};

}  // namespace theriac::refine
