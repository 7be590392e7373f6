// A reduction combines many operands by one operation, in an order that does not matter. A vectorizer changes
// that order, and a solver would have to try every case to see that the result is the same.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "refine/encode/value.h"
#include "refine/smt/linear.h"

namespace theriac::refine {

enum class Reduction : uint8_t { kAdd, kXor, kOr, kAnd, kMul, kSMin, kSMax, kUMin, kUMax };
inline constexpr std::array kReductions = {Reduction::kAdd,  Reduction::kXor,  Reduction::kOr,
                                           Reduction::kAnd,  Reduction::kMul,  Reduction::kSMin,
                                           Reduction::kSMax, Reduction::kUMin, Reduction::kUMax};

Term combine(Reduction reduction, Term a, Term b);

class Reductions {
 public:
  using Equations = std::vector<std::array<Term, 2>>;

  explicit Reductions(smt::LinearForms& sums) : sums_(sums) {}

  // Equations between parts of the two terms, which together imply that those are equal. Operands that both
  // have need none. Nothing if the terms do not come apart.
  std::optional<Equations> split(Term a, Term b);

 private:
  struct Bag {
    Term constant;
    std::map<uint32_t, uint64_t> counts;  // how often each operand occurs, by its id
  };

  const Bag& operands(Reduction reduction, Term term);
  Bag operands_of_sum(Term term);
  Bag operands_of_choice(Reduction reduction, Term term);
  static void add(Reduction reduction, Bag& bag, const Bag& more, uint64_t times);
  static Bag take_common(Reduction reduction, Bag& a, Bag& b);
  static Term fold(Reduction reduction, const Bag& bag);

  smt::LinearForms& sums_;
  std::map<std::pair<Reduction, uint32_t>, Bag> bags_;
};

}  // namespace theriac::refine
