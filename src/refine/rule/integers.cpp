// Each bit-vector becomes its unsigned value. What is hard to say is left open: the bits of a product that
// wraps, most of a bitwise operation, a division by zero, and the value of a function. That only adds
// solutions, so a refutation stands.
//
// The solver's own search for facts about products seldom ends on numbers this large. So each product comes
// with the linear facts that relate it to the others with an equal factor.
#include "refine/rule/integers.h"

#include <fmt/format.h>

#include <map>

namespace theriac::refine {
namespace {

using fmt::format;
using smt::Op;
using smt::Term;

// The facts about pairs of products grow as the square of this.
constexpr size_t kMaxProducts = 24;
constexpr size_t kMaxRegroupedProducts = 10;

std::string two_to(uint32_t exponent) {
  return WideInt::one_bit(exponent + 1, exponent).to_unsigned_string();
}
std::string minus(const std::string& number) { return format("(- {})", number); }
bool has_zero_top(Term term) { return term.is(Op::kConcat) && term[0].is_zero(); }

class IntegerScript {
 public:
  explicit IntegerScript(Term formula) {
    const std::vector<Term> terms = smt::subterms({&formula, 1});
    for (const Term term : terms) note_signedness(term);
    for (const Term term : terms) {
      if (!term.is_constant()) term.width() == 0 ? define_condition(term) : define_number(term);
    }
    require(name(formula));
  }

  // Nothing if there are too many products.
  std::optional<std::string> script() && {
    if (products_.size() > kMaxProducts) return std::nullopt;
    for (size_t i = 0; i < products_.size(); ++i) {
      relate_to_small_factors(products_[i]);
      for (size_t j = 0; j < i; ++j) relate(products_[i], products_[j]);
    }
    if (products_.size() <= kMaxRegroupedProducts) regroup_products();
    return std::move(text_);
  }

 private:
  struct Product {
    Product swapped() const { return {right, left, value}; }

    std::string left;
    std::string right;
    std::string value;
  };
  struct Division {
    std::string quotient;
    std::string remainder;
  };

  // A product of the formula is spelled out only for the readings that something else has.
  void note_signedness(Term term) {
    const auto is_product_of = [&](bool (*test)(Term)) {
      return term.is(Op::kMul) && (test(term[0]) || test(term[1]));
    };
    has_signed_ |= term.is(Op::kSDiv) || term.is(Op::kSRem) || term.is(Op::kAShr) ||
                   is_product_of([](Term factor) { return factor.is(Op::kSExt); });
    has_unsigned_ |=
        term.is(Op::kUDiv) || term.is(Op::kURem) || term.is(Op::kLShr) || is_product_of(has_zero_top);
  }

  void require(const std::string& fact) { text_ += format("(assert {})\n", fact); }
  std::string fresh() {
    std::string variable = format("v{}", variables_++);
    text_ += format("(declare-const {} Int)\n", variable);
    return variable;
  }

  // The unsigned value, or the truth of a condition.
  static std::string name(Term term) {
    if (has_zero_top(term)) return name(term[1]);
    if (!term.is_constant()) return format("t{}", term->id);
    if (term.width() == 0) return term.is_true() ? "true" : "false";
    return term->value.to_unsigned_string();
  }

  std::string signed_value(Term term) {
    if (term.is(Op::kSExt)) return signed_value(term[0]);
    if (has_zero_top(term)) return name(term);
    if (term.is_constant())
      return term->value.is_negative() ? minus((-term->value).to_unsigned_string()) : name(term);
    const auto [entry, is_new] = signed_values_.try_emplace(term);
    if (is_new) {
      entry->second = fresh();
      require(format("(= {0} (ite {1} (- {2} {3}) {2}))", entry->second, is_negative(term), name(term),
                     two_to(term.width())));
    }
    return entry->second;
  }

  static std::string is_negative(Term term) {
    return format("(>= {} {})", name(term), two_to(term.width() - 1));
  }
  // For a number that is at most one modulus below zero.
  static std::string wrapped(const std::string& number, uint32_t width) {
    return format("(ite (< {0} 0) (+ {0} {1}) {0})", number, two_to(width));
  }

  void define_condition(Term term) {
    text_ += format("(declare-const {} Bool)\n", name(term));
    const auto define = [&](const std::string& meaning) {
      require(format("(= {} {})", name(term), meaning));
    };
    switch (term->op) {
      case Op::kNot: return define(format("(not {})", name(term[0])));
      case Op::kAnd: return define(format("(and {} {})", name(term[0]), name(term[1])));
      case Op::kIte: return define(format("(ite {} {} {})", name(term[0]), name(term[1]), name(term[2])));
      case Op::kEqual: return define(format("(= {} {})", name(term[0]), name(term[1])));
      case Op::kUlt: return define(format("(< {} {})", name(term[0]), name(term[1])));
      case Op::kSlt: return define(format("(< {} {})", signed_value(term[0]), signed_value(term[1])));
      default: return;
    }
  }

  void define_number(Term term) {
    if (has_zero_top(term)) return;
    const uint32_t width = term.width();
    text_ += format("(declare-const {} Int)\n", name(term));
    require(format("(and (<= 0 {0}) (< {0} {1}))", name(term), two_to(width)));
    const auto define = [&](const std::string& meaning) {
      require(format("(= {} {})", name(term), meaning));
    };
    switch (term->op) {
      case Op::kIte: return define(format("(ite {} {} {})", name(term[0]), name(term[1]), name(term[2])));
      case Op::kAdd:
        return define(
            wrapped(format("(- (+ {} {}) {})", name(term[0]), name(term[1]), two_to(width)), width));
      case Op::kSub: return define(wrapped(format("(- {} {})", name(term[0]), name(term[1])), width));
      case Op::kConcat:
        return define(format("(+ (* {} {}) {})", two_to(term[1].width()), name(term[0]), name(term[1])));
      case Op::kSExt: return define(wrapped(signed_value(term[0]), width));
      case Op::kExtract: return define(slice(term));
      case Op::kMul: return define_product(term);
      case Op::kUDiv:
      case Op::kURem:
      case Op::kSDiv:
      case Op::kSRem: return define_division(term);
      case Op::kShl:
      case Op::kLShr:
      case Op::kAShr: return define_shift(term);
      case Op::kBitAnd:
      case Op::kBitOr:
      case Op::kBitXor: return define(bitwise(term));
      default: return;
    }
  }

  static std::string slice(Term term) {
    const bool is_top = term->index + term.width() == term[0].width();
    if (is_top && term.width() == 1) return format("(ite {} 1 0)", is_negative(term[0]));
    const std::string shifted =
        term->index == 0 ? name(term[0]) : format("(div {} {})", name(term[0]), two_to(term->index));
    return is_top ? shifted : format("(mod {} {})", shifted, two_to(term.width()));
  }

  std::string bitwise(Term term) {
    const std::string a = name(term[0]);
    const std::string b = name(term[1]);
    const std::string modulus = two_to(term.width());
    if (term.is(Op::kBitXor) && term[1].is_all_ones()) return format("(- {} 1 {})", modulus, a);
    const auto [entry, is_new] = common_bits_.try_emplace({a, b, term.width()});
    std::string& both = entry->second;
    if (is_new) {
      both = fresh();
      require(format("(and (<= 0 {0}) (<= {0} {1}) (<= {0} {2}) (< (- (+ {1} {2}) {0}) {3}))", both, a, b,
                     modulus));
      require(format("(= (>= {} {}) (and {} {}))", both, two_to(term.width() - 1), is_negative(term[0]),
                     is_negative(term[1])));
    }
    if (term.is(Op::kBitAnd)) return both;
    return format("(- (+ {} {}) (* {} {}))", a, b, term.is(Op::kBitOr) ? 1 : 2, both);
  }

  std::string product(const std::string& a, const std::string& b) {
    for (const Product& known : products_) {
      if ((known.left == a && known.right == b) || (known.left == b && known.right == a)) return known.value;
    }
    const Product& made = products_.emplace_back(Product{a, b, fresh()});
    require(format("(= {} (* {} {}))", made.value, a, b));
    return made.value;
  }

  void define_unless_wrapped(Term term, const std::string& exact, bool is_signed) {
    const std::string limit = two_to(term.width() - (is_signed ? 1 : 0));
    require(format("(=> (and (<= {0} {1}) (< {1} {2})) (= {3} {1}))", is_signed ? minus(limit) : "0", exact,
                   limit, is_signed ? signed_value(term) : name(term)));
  }

  void define_product(Term term) {
    const bool is_widened_signed = term[0].is(Op::kSExt) && term[1].is(Op::kSExt);
    const bool is_widened_unsigned = has_zero_top(term[0]) && has_zero_top(term[1]);
    if (has_signed_ && !is_widened_unsigned)
      define_unless_wrapped(term, product(signed_value(term[0]), signed_value(term[1])), true);
    if ((has_unsigned_ || !has_signed_) && !is_widened_signed)
      define_unless_wrapped(term, product(name(term[0]), name(term[1])), false);
    if (term[1].is_constant())
      require(format("(= {} (mod (* {} {}) {}))", name(term), name(term[0]), name(term[1]),
                     two_to(term.width())));
  }

  // The remainder has the sign of the dividend if the division truncates, and is never negative otherwise.
  Division divide(const std::string& a, const std::string& b, bool truncates) {
    const auto [entry, is_new] = divisions_.try_emplace({a, b, truncates});
    if (!is_new) return entry->second;
    const auto& [quotient, remainder] = entry->second = {fresh(), fresh()};
    const std::string size = truncates ? format("(ite (< {0} 0) (- {1}) {1})", a, remainder) : remainder;
    require(format("(=> (distinct {1} 0) (and (= {0} (+ {2} {3})) (<= 0 {4}) (< {4} {5})))", a, b,
                   product(quotient, b), remainder, size, truncates ? format("(abs {})", b) : b));
    return entry->second;
  }

  void define_division(Term term) {
    const bool is_signed = term.is(Op::kSDiv) || term.is(Op::kSRem);
    const Division parts = is_signed ? divide(signed_value(term[0]), signed_value(term[1]), true)
                                     : divide(name(term[0]), name(term[1]), false);
    const std::string& part = term.is(Op::kUDiv) || term.is(Op::kSDiv) ? parts.quotient : parts.remainder;
    require(format("(=> (distinct {} 0) (= {} {}))", name(term[1]), name(term),
                   is_signed ? wrapped(part, term.width()) : part));
  }

  // Two to the power of an amount, or of the width if that is less.
  std::string scale_of(Term amount) {
    if (const auto known = scales_.find(amount); known != scales_.end()) return known->second;
    const std::string scale = fresh();
    const uint32_t width = amount.width();
    require(format("(and (>= {0} 1) (= (= {1} 0) (= {0} 1)) (ite (< {1} {2}) (<= {0} {3}) (= {0} {4})))",
                   scale, name(amount), width, two_to(width - 1), two_to(width)));
    return scales_[amount] = scale;
  }

  void define_shift(Term term) {
    const std::string scale = scale_of(term[1]);
    if (term.is(Op::kShl)) {
      if (has_signed_) define_unless_wrapped(term, product(signed_value(term[0]), scale), true);
      if (has_unsigned_ || !has_signed_) define_unless_wrapped(term, product(name(term[0]), scale), false);
    } else if (term.is(Op::kLShr)) {
      require(format("(= {} {})", name(term), divide(name(term[0]), scale, false).quotient));
    } else {
      require(format("(= {} {})", signed_value(term), divide(signed_value(term[0]), scale, false).quotient));
    }
  }

  // For two products with the same right factor: each step of the left one adds the right one once more.
  static std::string order_of(const Product& a, const Product& b) {
    const auto if_greater = [&](const Product& high, const Product& low) {
      return format(
          "(=> (> {0} {1}) (and (=> (>= {4} 0) (>= {2} (+ {3} {4}))) (=> (<= {4} 0) (<= {2} (+ {3} {4})))))",
          high.left, low.left, high.value, low.value, a.right);
    };
    return format("(and (=> (= {} {}) (= {} {})) {} {})", a.left, b.left, a.value, b.value, if_greater(a, b),
                  if_greater(b, a));
  }

  void relate_to_small_factors(const Product& product) {
    for (const Product& a : {product, product.swapped()}) {
      require(order_of(a, {"0", a.right, "0"}));
      require(order_of(a, {"1", a.right, a.right}));
      if (has_signed_) require(order_of(a, {minus("1"), a.right, minus(a.right)}));
    }
  }

  void relate(const Product& first, const Product& second) {
    for (const Product& a : {first, first.swapped()}) {
      for (const Product& b : {second, second.swapped()}) {
        require(format("(=> (= {} {}) {})", a.right, b.right, order_of(a, b)));
        if (has_signed_)
          require(format("(=> (= {} {}) {})", a.right, minus(b.right),
                         order_of(a, {minus(b.left), a.right, b.value})));
      }
    }
  }

  // If `whole` is x * (y * z) and `first` is x * y, then `whole` is also a product with the factor z.
  void regroup(const Product& whole, const Product& first, const Product& second,
               std::span<const Product> all) {
    for (const Product& other : all) {
      if (other.right != second.right || other.value == second.value) continue;
      require(format("(=> (and (= {} {}) (= {} {})) {})", whole.right, second.value, first.right, second.left,
                     order_of({first.value, second.right, whole.value}, other)));
    }
  }

  void regroup_products() {
    std::vector<Product> all = products_;
    for (const Product& product : products_) all.push_back(product.swapped());
    for (const Product& whole : all) {
      for (const Product& first : all) {
        if (first.left != whole.left || first.value == whole.value) continue;
        for (const Product& second : all) {
          if (second.value != whole.value && second.value != first.value) regroup(whole, first, second, all);
        }
      }
    }
  }

  std::string text_;
  unsigned variables_ = 0;
  bool has_signed_ = false;
  bool has_unsigned_ = false;
  std::vector<Product> products_;
  smt::TermMap<std::string> signed_values_;
  smt::TermMap<std::string> scales_;
  std::map<std::tuple<std::string, std::string, uint32_t>, std::string> common_bits_;
  std::map<std::tuple<std::string, std::string, bool>, Division> divisions_;
};

}  // namespace

bool is_refuted_in_integers(Term formula, smt::Solver& solver, double share) {
  if (formula.is_constant()) return formula.is_false();
  const std::optional<std::string> script = IntegerScript(formula).script();
  return script && solver.refutes(*script, "(then simplify propagate-values solve-eqs smt)", share);
}

}  // namespace theriac::refine
