#include "refine/fast_math/algebra.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/float.h"
#include "ir/views.h"

namespace theriac::refine {
namespace {

constexpr FloatFormat kCoefficientFormat = FloatFormat::kQuad;
constexpr size_t kMaxMonomials = 64;

// The factors, sorted, each as often as its power says.
using Monomial = std::vector<uint32_t>;
// No coefficient is zero.
using Polynomial = std::map<Monomial, Float>;

struct Quotient {
  Polynomial above;
  Polynomial below;
};

Float coefficient(double number) { return Float::from_double(number).convert(kCoefficientFormat); }
bool are_equal(const Float& a, const Float& b) { return a.compare(b) == FloatOrder::kEqual; }
bool are_equal(const Polynomial& a, const Polynomial& b) {
  return std::ranges::equal(
      a, b, [](const auto& x, const auto& y) { return x.first == y.first && are_equal(x.second, y.second); });
}

// Those of these factors that each monomial has.
Monomial shared_factors(Monomial shared, const Polynomial& polynomial) {
  for (const auto& [factors, number] : polynomial)
    std::ranges::set_intersection(std::exchange(shared, {}), factors, std::back_inserter(shared));
  return shared;
}

// The leaves that make the divisor zero if they are.
std::set<uint32_t> poles_of(const Quotient& quotient) {
  const Monomial shared = shared_factors(quotient.below.begin()->first, quotient.below);
  return {shared.begin(), shared.end()};
}

// Divides both parts by the factors that all their monomials share.
void cancel(Quotient& quotient) {
  const Monomial shared =
      shared_factors(shared_factors(quotient.below.begin()->first, quotient.below), quotient.above);
  for (Polynomial* part : {&quotient.above, &quotient.below}) {
    for (const auto& [factors, number] : std::exchange(*part, {})) {
      Monomial rest;
      std::ranges::set_difference(factors, shared, std::back_inserter(rest));
      part->emplace(rest, number);
    }
  }
}

// The arithmetic of one lane. Once a step is not exact, the results mean nothing.
class Algebra {
 public:
  Algebra(const Function& fn, FloatFormat format, uint64_t lane) : fn_(fn), format_(format), lane_(lane) {}

  bool are_equivalent(const Expression& before, const Expression& after) {
    Quotient a = multiplied_out(before);
    Quotient b = multiplied_out(after);
    if (!is_exact_ || (a.above.empty() && !has(before.common_flags(), Flags::kNoSignedZeros))) return false;
    const bool may_cancel = has(before.common_flags(), Flags::kNoNans);
    if (may_cancel ? !std::ranges::includes(poles_of(a), poles_of(b)) : poles_of(a) != poles_of(b))
      return false;
    cancel(a);
    cancel(b);
    if (is_rounding_of(a, b)) return true;
    return (are_proportional(a.below, b.below) || (may_cancel && b.below.size() == 1)) &&
           are_equal(product(a.above, b.below), product(b.above, a.below)) && is_exact_;
  }

 private:
  bool are_proportional(const Polynomial& a, const Polynomial& b) {
    return are_equal(product(a, {{Monomial(), b.begin()->second}}),
                     product(b, {{Monomial(), a.begin()->second}}));
  }

  void add_term(Polynomial& polynomial, const Monomial& factors, const Float& number) {
    const auto [entry, is_new] = polynomial.try_emplace(factors, number);
    if (!is_new) {
      const Float total = entry->second + number;
      is_exact_ &= are_equal(total - number, entry->second) && are_equal(total - entry->second, number);
      entry->second = total;
    }
    if (entry->second.is_zero()) polynomial.erase(entry);
    is_exact_ &= polynomial.size() <= kMaxMonomials;
  }

  Polynomial sum(Polynomial a, const Polynomial& b) {
    for (const auto& [factors, number] : b) add_term(a, factors, number);
    return a;
  }

  Polynomial product(const Polynomial& a, const Polynomial& b) {
    Polynomial result;
    for (const auto& [first, x] : a) {
      for (const auto& [second, y] : b) {
        if (!is_exact_) return {};
        Monomial factors;
        std::ranges::merge(first, second, std::back_inserter(factors));
        const Float number = x * y;
        is_exact_ = !number.is_zero() && !number.is_subnormal() && x.fused_multiply_add(y, -number).is_zero();
        add_term(result, factors, number);
      }
    }
    return result;
  }

  Quotient sum(const Quotient& a, const Quotient& b) {
    if (are_equal(a.below, b.below)) return {sum(a.above, b.above), a.below};
    return {sum(product(a.above, b.below), product(b.above, a.below)), product(a.below, b.below)};
  }
  Quotient product(const Quotient& a, const Quotient& b) {
    return {product(a.above, b.above), product(a.below, b.below)};
  }
  static Quotient negated(Quotient a) {
    for (auto& [factors, number] : a.above) number = -number;
    return a;
  }

  Quotient leaf(Value value) {
    Quotient result{{}, {{Monomial(), coefficient(1)}}};
    if (value.is_local()) {
      add_term(result.above, {value.inst().index()}, coefficient(1));
      return result;
    }
    ConstantPool& constants = fn_.constants();
    const Value scalar = constants.kind(value) == ConstantKind::kAggregate ? constants.element(value, lane_)
                                                                           : constants.unsplat(value);
    const std::optional<WideInt> bits = constants.float_bits(scalar);
    const Float number(format_, bits.value_or(Float::preferred_nan(format_).bits()));
    is_exact_ &= number.is_computable() && !number.is_nan() && !number.is_infinite();
    if (is_exact_) add_term(result.above, {}, number.convert(kCoefficientFormat));
    return result;
  }

  Quotient multiplied_out(const Expression& node) {
    std::vector<Quotient> in;
    in.reserve(node.operands.size());
    for (const Expression& operand : node.operands) in.push_back(multiplied_out(operand));
    switch (node.kind) {
      case Expression::Kind::kLeaf: return leaf(node.value);
      case Expression::Kind::kAdd: return sum(in[0], in[1]);
      case Expression::Kind::kSub: return sum(in[0], negated(in[1]));
      case Expression::Kind::kMul: return product(in[0], in[1]);
      case Expression::Kind::kDiv:
        is_exact_ &= !in[1].above.empty();
        return product(in[0], {in[1].below, in[1].above});
      case Expression::Kind::kNeg: return negated(in[0]);
      default: return sum(product(in[0], in[1]), in[2]);
    }
  }

  bool rounds_to(const Polynomial& exact, const Float& divisor, const Polynomial& rounded) const {
    return std::ranges::equal(exact, rounded, [&](const auto& x, const auto& y) {
      const Float folded = (x.second / divisor).convert(format_);
      return x.first == y.first && !folded.is_subnormal() &&
             are_equal(folded.convert(kCoefficientFormat), y.second);
    });
  }

  // The parts of a quotient may be scaled alike. The scale is told by a coefficient that has become one.
  bool is_rounding_of(const Quotient& exact, const Quotient& rounded) const {
    for (const auto part : {&Quotient::below, &Quotient::above}) {
      for (const auto& [factors, number] : rounded.*part) {
        const auto original = (exact.*part).find(factors);
        if (original == (exact.*part).end() || !are_equal(number.with_sign(false), coefficient(1))) continue;
        const Float divisor = original->second * number;
        if (rounds_to(exact.above, divisor, rounded.above) && rounds_to(exact.below, divisor, rounded.below))
          return true;
      }
    }
    return false;
  }

  const Function& fn_;
  FloatFormat format_;
  uint64_t lane_;
  bool is_exact_ = true;
};

// Whether the tree only multiplies and divides, or only adds what is not a constant. No grouping of those
// changes the sign of a zero.
bool is_plain(const Expression& tree) {
  using enum Expression::Kind;
  return !tree.any_of([](const Expression& node) {
    return !node.is_leaf() && node.kind != kMul && node.kind != kDiv && node.kind != kNeg;
  }) || !tree.any_of([](const Expression& node) {
    return node.is_leaf() ? !node.value.is_local() : node.kind != kAdd;
  });
}

bool is_never_undef(const Function& fn, InstId id) {
  if (fn[id].op == Opcode::kArgument) return attributes_of_argument(fn, id).has(Attribute::kNoUndef);
  return fn[id].op == Opcode::kFreeze ||
         (fn[id].op == Opcode::kLoad && fn.attachment(id, AttachmentKind::kNoUndef));
}

}  // namespace

bool is_reassociation(const Function& fn, TypeId type, const Expression& before, const Expression& after) {
  const Flags flags = before.common_flags();
  if (!has(flags, Flags::kReassoc) ||
      !(has(flags, Flags::kNoSignedZeros) || (is_plain(before) && is_plain(after))))
    return false;
  const bool is_lone_division =
      before.kind == Expression::Kind::kDiv && std::ranges::all_of(before.operands, &Expression::is_leaf);
  if (is_lone_division && !after.is_leaf() && !has(flags, Flags::kAllowReciprocal)) return false;
  const std::vector<Value> old_leaves = before.leaves();
  const std::vector<Value> new_leaves = after.leaves();
  uint64_t lanes = 1;
  for (const std::vector<Value>* leaves : {&old_leaves, &new_leaves}) {
    for (const Value leaf : *leaves) {
      if (fn.constants().kind(leaf) == ConstantKind::kAggregate) lanes = fn.types()[type].count;
      if (!leaf.is_local()) continue;
      const auto old_count = std::ranges::count(old_leaves, leaf);
      const auto count = std::ranges::count(new_leaves, leaf);
      if (count > old_count && (old_count == 0 || !is_never_undef(fn, leaf.inst()))) return false;
      if (count == 0 && !has(flags, Flags::kNoNans)) return false;
    }
  }
  for (uint64_t lane = 0; lane < lanes; ++lane) {
    if (!Algebra(fn, fn.types()[fn.types().scalar(type)].format, lane).are_equivalent(before, after))
      return false;
  }
  return true;
}

}  // namespace theriac::refine
