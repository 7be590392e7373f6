#include "refine/smt/polynomial.h"

#include <algorithm>
#include <map>

namespace theriac::smt {
namespace {

// A term at this depth counts as a variable, which keeps the polynomials small.
constexpr unsigned kMaxDepth = 3;

// The coefficient of each product of variables, which is a sorted list of ids.
using Polynomial = std::map<std::vector<uint32_t>, WideInt>;

void add_to(Polynomial& sum, const std::vector<uint32_t>& product, const WideInt& coefficient) {
  WideInt& total = sum.try_emplace(product, coefficient.width(), 0).first->second;
  total = total + coefficient;
  if (total.is_zero()) sum.erase(product);
}

Polynomial sum_of(Polynomial a, const Polynomial& b, bool subtracts) {
  for (const auto& [product, coefficient] : b) add_to(a, product, subtracts ? -coefficient : coefficient);
  return a;
}

Polynomial product_of(const Polynomial& a, const Polynomial& b) {
  Polynomial result;
  for (const auto& [left, x] : a) {
    for (const auto& [right, y] : b) {
      std::vector<uint32_t> product;
      std::ranges::merge(left, right, std::back_inserter(product));
      add_to(result, product, x * y);
    }
  }
  return result;
}

Polynomial expand(Term term, unsigned depth) {
  if (term.is_constant()) return sum_of({}, {{{}, term->value}}, false);
  const bool is_sum = term.is(Op::kAdd) || term.is(Op::kSub);
  const bool is_shift = term.is(Op::kShl) && term[0] != term.number(1);
  if (depth == kMaxDepth || !(is_sum || is_shift || term.is(Op::kMul)))
    return {{{term->id}, WideInt(term.width(), 1)}};
  const Polynomial a = expand(term[0], depth + 1);
  const Polynomial b = expand(is_shift ? binary(Op::kShl, term.number(1), term[1]) : term[1], depth + 1);
  return is_sum ? sum_of(a, b, term.is(Op::kSub)) : product_of(a, b);
}

}  // namespace

std::optional<WideInt> constant_difference(Term a, Term b) {
  const auto is_arithmetic = [](Term term) {
    return term.is(Op::kAdd) || term.is(Op::kSub) || term.is(Op::kMul) || term.is(Op::kShl);
  };
  if (!is_arithmetic(a) || !is_arithmetic(b)) return std::nullopt;
  const Polynomial difference = sum_of(expand(a, 0), expand(b, 0), true);
  if (difference.empty()) return WideInt(a.width(), 0);
  return difference.size() == 1 && difference.contains({}) ? std::optional(difference.begin()->second)
                                                           : std::nullopt;
}

}  // namespace theriac::smt
