#include "refine/smt/smtlib.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/float.h"

namespace theriac::smt {
namespace {

using fmt::format;

std::string sort_of(Term term) { return term.width() == 0 ? "Bool" : format("(_ BitVec {})", term.width()); }
std::string literal(const WideInt& value) {
  return format("(_ bv{} {})", value.to_unsigned_string(), value.width());
}

std::string to_float(FloatFormat f) {
  return format("(_ to_fp {} {})", float_width(f) - float_precision(f), float_precision(f));
}

std::string float_expression(Term term) {
  using enum FloatOp::Kind;
  constexpr std::array kNames = {
      "fp.add", "fp.sub", "fp.mul", "fp.div", "fp.fma", "fp.sqrt", "fp.roundToIntegral"};
  constexpr std::array kModes = {"RNE", "RNA", "RTZ", "RTN", "RTP"};
  const auto op = std::bit_cast<FloatOp>(term->index);
  std::string operands;
  for (const Term operand : term->operands)
    operands += format(" ({} {})", to_float(op.format), name_in_script(operand));
  if (op.kind == kToInteger)
    return format("((_ fp.to_{}bv {}) RTZ{})", op.detail != 0 ? 's' : 'u', term.width(), operands);
  if (op.kind == kFromInteger) {
    return format("(fp.to_ieee_bv ({} {} ((_ {}_extend 2) {})))", to_float(op.format), kModes[op.rounding],
                  op.detail != 0 ? "sign" : "zero", name_in_script(term[0]));
  }
  const FloatFormat result = op.kind == kConvert ? FloatFormat(op.detail) : op.format;
  const std::string name = op.kind == kConvert ? to_float(result) : kNames[static_cast<size_t>(op.kind)];
  return format("(let ((r ({} {}{}))) (ite (fp.isNaN r) {} (fp.to_ieee_bv r)))", name,
                kModes[op.kind == kRound ? op.detail : op.rounding], operands,
                literal(Float::preferred_nan(result).bits()));
}

std::string expression(Term term) {
  constexpr std::array kNames = {"",       "",       "not",   "and",    "ite",    "=",      "bvult",  "bvslt",
                                 "bvadd",  "bvsub",  "bvmul", "bvudiv", "bvsdiv", "bvurem", "bvsrem", "bvshl",
                                 "bvlshr", "bvashr", "bvand", "bvor",   "bvxor",  "",       "concat"};
  std::string text = "(";
  switch (term->op) {
    case Op::kFloat: return float_expression(term);
    case Op::kSymbol: text += format("f{}", term->index); break;
    case Op::kExtract:
      text += format("(_ extract {} {})", term->index + term.width() - 1, term->index);
      break;
    case Op::kSExt: text += format("(_ sign_extend {})", term.width() - term[0].width()); break;
    default: text += kNames[static_cast<size_t>(term->op)];
  }
  for (const Term operand : term->operands) text.append(" ").append(name_in_script(operand));
  return text + ")";
}

}  // namespace

std::string name_in_script(Term term) {
  if (!term.is_constant()) return format("t{}", term->id);
  if (term.width() == 0) return term.is_true() ? "true" : "false";
  return literal(term->value);
}

Script to_smtlib(Term formula, std::span<const Term> universal) {
  Script script;
  std::string bindings;
  std::string applications;
  size_t depth = 0;
  std::unordered_set<uint32_t> declared;
  for (const Term term : subterms({&formula, 1})) {
    if (term.is_constant() || std::ranges::find(universal, term) != universal.end()) continue;
    if (!term.is(Op::kSymbol)) {
      bindings += format("(let (({} {}))\n", name_in_script(term), expression(term));
      ++depth;
      continue;
    }
    script.symbols.push_back(term);
    script.text += format("(declare-const {} {})\n", name_in_script(term), sort_of(term));
    if (term->operands.empty()) continue;
    applications += format("(= {} {})\n", name_in_script(term), expression(term));
    if (!declared.insert(term->index).second) continue;
    script.text += format("(declare-fun f{} (", term->index);
    for (const Term operand : term->operands) script.text += " " + sort_of(operand);
    script.text += format(") {})\n", sort_of(term));
  }
  std::string body =
      format("{}(and true {}{}){}", bindings, applications, name_in_script(formula), std::string(depth, ')'));
  if (!universal.empty()) {
    std::string variables;
    for (const Term variable : universal)
      variables += format("({} {})", name_in_script(variable), sort_of(variable));
    body = format("(forall ({})\n{})", variables, body);
  }
  script.text += format("(assert {})\n", body);
  return script;
}

}  // namespace theriac::smt
