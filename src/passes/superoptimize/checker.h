// Decides whether a candidate refines the root of a formula, for all inputs and for poison.
#pragma once

#include <array>
#include <vector>

#include "passes/superoptimize/bdd.h"
#include "passes/superoptimize/formula.h"

namespace theriac::superoptimize {

// A number for each input, by the index of its term.
using Assignment = std::array<uint64_t, kMaxTerms>;

class Checker {
 public:
  enum class Verdict : uint8_t { kRefines, kDiffers, kMorePoisonous, kTooHard };

  // Whether the diagrams are sure to outgrow their limit.
  static bool is_beyond_reach(const Formula& formula);

  // The diagrams of the formula are built for its first candidate.
  void start(const Formula& formula) {
    formula_ = &formula;
    values_.clear();
  }
  Verdict check(const Candidate& candidate);
  // After `kDiffers`: the least or the greatest inputs on which the two differ. Such extremes often lie on
  // a bound that the candidate has missed.
  Assignment counterexample(bool is_greatest) const;

 private:
  void order_variables();
  void encode_formula();

  const Formula* formula_ = nullptr;
  BddDomain bdd_;
  std::vector<semantics::Lane<BddDomain>> values_;
  std::array<std::array<uint16_t, kMaxWidth>, kMaxTerms> levels_;  // of each bit of each input
  uint32_t level_count_ = 0;
  BddDomain::Bool matters_ = 0;
  BddDomain::Bool has_poison_input_ = 0;
  BddDomain::Bool difference_ = 0;
};

}  // namespace theriac::superoptimize
