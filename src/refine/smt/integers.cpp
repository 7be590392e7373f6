#include "refine/smt/integers.h"

#include <fmt/format.h>

#include <set>

#include "refine/smt/linear.h"

namespace theriac::smt {
namespace {

// Holds any linear form before it is reduced.
constexpr uint32_t kExactSumWidth = 144;

std::string power_text(uint32_t exponent) {
  return WideInt::one_bit(exponent + 1, exponent).to_unsigned_string();
}

std::string signed_text(const WideInt& number) {
  return number.is_negative() ? "(- " + (-number).to_unsigned_string() + ")" : number.to_unsigned_string();
}

class IntegerWriter {
 public:
  Script write(Term formula) {
    const std::string root = name(formula);
    // A model must give a value to a symbol that has cancelled out of a sum, too.
    script_.symbols = symbols_in({&formula, 1});
    for (const Term symbol : script_.symbols) name(symbol);
    script_.text +=
        fmt::format("(assert {}(and {} {}){})\n", bindings_, conditions_, root, std::string(depth_, ')'));
    return std::move(script_);
  }

 private:
  static const char* sort(Term term) { return term.width() == 0 ? "Bool" : "Int"; }

  std::string name(Term term) {
    if (term.is_constant())
      return term.width() == 0 ? name_in_script(term) : term->value.to_unsigned_string();
    if (done_.insert(term).second) {
      const std::string text = expression(term);
      if (!text.empty()) bind(name_in_script(term), text);
    }
    return name_in_script(term);
  }

  void bind(const std::string& own, const std::string& text) {
    bindings_ += fmt::format("(let (({} {}))\n", own, text);
    ++depth_;
  }

  void confine(const std::string& number, const std::string& limit) {
    conditions_ += fmt::format("(<= 0 {0}) (< {0} {1})\n", number, limit);
  }

  std::string signed_name(Term term) {
    if (term.is_constant()) return signed_text(term->value.sext(term.width() + 1));
    if (term.is(Op::kSExt)) return signed_name(term[0]);
    return fmt::format("(ite (< {0} {1}) {0} (- {0} {2}))", name(term), power_text(term.width() - 1),
                       power_text(term.width()));
  }

  // Rounds down. Equal divisions share their variable.
  std::string quotient(const std::string& dividend, const std::string& divisor) {
    if (divisor == "1") return dividend;
    const auto [entry, is_new] =
        quotients_.try_emplace({dividend, divisor}, fmt::format("q{}", quotients_.size()));
    if (is_new) {
      script_.text += fmt::format("(declare-const {} Int)\n", entry->second);
      confine(fmt::format("(- {} (* {} {}))", dividend, divisor, entry->second), divisor);
    }
    return entry->second;
  }

  std::string remainder(const std::string& dividend, const std::string& divisor) {
    return fmt::format("(- {} (* {} {}))", dividend, divisor, quotient(dividend, divisor));
  }

  // Declares the term, as a variable or as a function of its operands.
  std::string unknown(Term term) {
    const std::string own = name_in_script(term);
    script_.text += fmt::format("(declare-const {} {})\n", own, sort(term));
    if (term.width() != 0) confine(own, power_text(term.width()));
    if (term->operands.empty()) return {};
    const std::string function =
        fmt::format("f{}_{}_{}_{}", static_cast<int>(term->op), term->index, term.width(), term[0].width());
    std::string operands;
    std::string sorts;
    for (const Term operand : term->operands) {
      operands += " " + name(operand);
      sorts += fmt::format("{} ", sort(operand));
    }
    if (functions_.insert(function).second)
      script_.text += fmt::format("(declare-fun {} ({}) {})\n", function, sorts, sort(term));
    conditions_ += fmt::format("(= {} ({}{}))\n", own, function, operands);
    return {};
  }

  // Cases suit the solver better than a quotient. A sum that wraps more than once is left unknown.
  std::string wrapped(const LinearForm& form, uint32_t width) {
    const auto exact = [&](uint64_t number) { return WideInt(width, number).sext(kExactSumWidth); };
    WideInt least = exact(form.constant);
    WideInt most = least;
    std::string sum;
    for (const auto& [atom, is_signed, factor] : form.summands) {
      const WideInt scale = exact(factor);
      const uint32_t bits = atom.width() - (is_signed ? 1 : 0);
      const WideInt top = WideInt::low_ones(kExactSumWidth, bits);
      const WideInt bottom = is_signed ? ~top : WideInt(kExactSumWidth, 0);
      least = least + scale * (scale.is_negative() ? top : bottom);
      most = most + scale * (scale.is_negative() ? bottom : top);
      const std::string number = is_signed ? signed_name(atom) : name(atom);
      sum += scale.is_one() ? " " + number : fmt::format(" (* {} {})", signed_text(scale), number);
    }
    const bool is_bare = form.constant == 0 && form.summands.size() == 1;
    sum = is_bare ? sum.substr(1)
                  : fmt::format("(+ {}{})", signed_text(exact(form.constant)), sum.empty() ? " 0" : sum);
    const WideInt modulus = WideInt::one_bit(kExactSumWidth, width);
    const std::string size = power_text(width);
    if (least.slt(-modulus) || modulus.shl(1).sle(most)) {
      const std::string far = fmt::format("w{}", far_count_++);
      script_.text += fmt::format("(declare-const {} Int)\n", far);
      confine(far, size);
      return fmt::format(
          "(let ((s {0})) (ite (< s 0) (ite (< s (- {1})) {2} (+ s {1})) (ite (< s {1}) s {2})))", sum, size,
          far);
    }
    const std::string low = least.is_negative() ? fmt::format("(ite (< s 0) (+ s {}) s)", size) : "s";
    return fmt::format("(let ((s {})) {})", sum,
                       most.slt(modulus) ? low : fmt::format("(ite (< s {0}) {1} (- s {0}))", size, low));
  }

  std::string slice(Term term) {
    const std::string whole = name(term[0]);
    const uint32_t end = term->index + term.width();
    if (term.width() == 1 && end == term[0].width())
      return fmt::format("(ite (< {} {}) 0 1)", whole, power_text(term->index));
    std::string above = quotient(whole, power_text(term->index));
    if (end == term[0].width()) return above;
    return fmt::format("(- {} (* {} {}))", above, power_text(term.width()), quotient(whole, power_text(end)));
  }

  std::string division(Term term) {
    const bool is_signed = term.is(Op::kSDiv) || term.is(Op::kSRem);
    if (!term[1].is_constant() || term[1].is_zero() || (is_signed && term[1]->value.is_negative()))
      return unknown(term);
    const auto divided = [&](const std::string& size) {
      return term.is(Op::kUDiv) || term.is(Op::kSDiv) ? quotient(size, name(term[1]))
                                                      : remainder(size, name(term[1]));
    };
    const std::string dividend = name(term[0]);
    if (!is_signed) return divided(dividend);
    const std::string size = power_text(term.width());
    return fmt::format("(ite (< {0} {1}) {2} (let ((s {3})) (ite (= s 0) 0 (- {4} s))))", dividend,
                       power_text(term.width() - 1), divided(dividend),
                       divided(fmt::format("(- {} {})", size, dividend)), size);
  }

  std::string expression(Term term) {
    if (term.width() != 0 && term.width() <= LinearForms::kMaxWidth && !term.is(Op::kExtract)) {
      const LinearForm& form = forms_.of(term);
      if (form.summands.size() != 1 || form.summands[0].atom != term) return wrapped(form, term.width());
    }
    switch (term->op) {
      case Op::kNot: return fmt::format("(not {})", name(term[0]));
      case Op::kAnd: return fmt::format("(and {} {})", name(term[0]), name(term[1]));
      case Op::kIte: return fmt::format("(ite {} {} {})", name(term[0]), name(term[1]), name(term[2]));
      case Op::kEqual: return fmt::format("(= {} {})", name(term[0]), name(term[1]));
      case Op::kUlt: return fmt::format("(< {} {})", name(term[0]), name(term[1]));
      case Op::kSlt: return fmt::format("(< {} {})", signed_name(term[0]), signed_name(term[1]));
      case Op::kExtract: return slice(term);
      case Op::kConcat:
        return fmt::format("(+ (* {} {}) {})", power_text(term[1].width()), name(term[0]), name(term[1]));
      case Op::kUDiv:
      case Op::kSDiv:
      case Op::kURem:
      case Op::kSRem: return division(term);
      default: return unknown(term);
    }
  }

  Script script_;
  LinearForms forms_;
  TermSet done_;
  std::map<std::pair<std::string, std::string>, std::string> quotients_;
  std::set<std::string> functions_;
  std::string bindings_;
  std::string conditions_;
  size_t depth_ = 0;
  size_t far_count_ = 0;
};

}  // namespace

Script to_integer_smtlib(Term formula) { return IntegerWriter().write(formula); }

}  // namespace theriac::smt
