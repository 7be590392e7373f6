#include "refine/smt/model.h"

#include <algorithm>
#include <bit>

#include "refine/smt/rounding.h"
#include "semantics/concrete.h"

namespace theriac::smt {
namespace {

using Numbers = semantics::ConcreteDomain;

WideInt truth(bool value) { return {1, value ? 1U : 0U}; }

WideInt compute_float(FloatOp op, uint32_t width, std::span<const WideInt> in) {
  using enum FloatOp::Kind;
  if (Rounding(op.rounding) != Rounding::kNearestEven) return compute_rounded(op, in);
  if (op.kind == kFromInteger) return Numbers::from_integer(op.format, in[0], op.detail != 0);
  if (op.kind == kToInteger) return Numbers::to_integer(op.format, in[0], width, op.detail != 0);
  const Float a(op.format, in.front());
  const Float b(op.format, in.back());
  const Float result = [&] {
    switch (op.kind) {
      case kAdd: return a + b;
      case kSub: return a - b;
      case kMul: return a * b;
      case kDiv: return a / b;
      case kFma: return a.fused_multiply_add({op.format, in[1]}, b);
      case kSqrt: return a.sqrt();
      case kRound: return a.round_to_integral(Rounding(op.detail));
      default: return a.convert(FloatFormat(op.detail));
    }
  }();
  return result.is_nan() ? Float::preferred_nan(result.format()).bits() : result.bits();
}

}  // namespace

WideInt compute(const Node& node, std::span<const WideInt> operands) {
  if (node.op == Op::kConstant) return node.value;
  const WideInt& a = operands.front();
  const WideInt& b = operands.back();
  switch (node.op) {
    case Op::kNot: return ~a;
    case Op::kAnd:
    case Op::kBitAnd: return a & b;
    case Op::kIte: return a.is_one() ? operands[1] : b;
    case Op::kEqual: return truth(a == b);
    case Op::kUlt: return truth(a.ult(b));
    case Op::kSlt: return truth(a.slt(b));
    case Op::kAdd: return a + b;
    case Op::kSub: return a - b;
    case Op::kMul: return a * b;
    case Op::kUDiv: return a.udiv(b);
    case Op::kSDiv: return a.sdiv(b);
    case Op::kURem: return a.urem(b);
    case Op::kSRem: return a.srem(b);
    case Op::kShl: return Numbers::shl(a, b);
    case Op::kLShr: return Numbers::lshr(a, b);
    case Op::kAShr: return Numbers::ashr(a, b);
    case Op::kBitOr: return a | b;
    case Op::kBitXor: return a ^ b;
    case Op::kExtract: return a.lshr(node.index).trunc(node.width);
    case Op::kConcat: return a.zext(node.width).shl(b.width()) | b.zext(node.width);
    case Op::kSExt: return a.sext(node.width);
    default: return compute_float(std::bit_cast<FloatOp>(node.index), node.width, operands);
  }
}

void Model::assign(Term symbol, const WideInt& value) {
  std::vector<WideInt> operands;
  for (const Term operand : symbol->operands) operands.push_back(this->value(operand));
  std::vector<Row>& rows = tables_[symbol->index];
  if (operands.empty()) rows.clear();
  if (std::ranges::find(rows, operands, &Row::first) == rows.end())
    rows.emplace_back(std::move(operands), value);
}

WideInt Model::look_up(Term symbol, std::span<const WideInt> operands) const {
  if (const auto table = tables_.find(symbol->index); table != tables_.end()) {
    for (const auto& [key, result] : table->second) {
      if (std::ranges::equal(key, operands)) return result;
    }
  }
  return default_ ? default_(symbol) : WideInt(std::max(symbol.width(), 1U), 0);
}

WideInt Model::value(Term term) const {
  std::vector<Term> stack = {term};
  while (!stack.empty()) {
    const Term top = stack.back();
    const size_t size = stack.size();
    for (const Term operand : top->operands) {
      if (!values_.contains(operand)) stack.push_back(operand);
    }
    if (stack.size() != size) continue;
    stack.pop_back();
    SmallVector<WideInt, 3> operands;
    for (const Term operand : top->operands) operands.push_back(values_.at(operand));
    values_.try_emplace(top, top.is(Op::kSymbol) ? look_up(top, operands) : compute(*top, operands));
  }
  return values_.at(term);
}

Term Model::specialize(Term formula, unsigned kept_traits) const {
  Terms& terms = *formula->table;
  const auto as_term = [&](uint32_t width, const WideInt& bits) {
    return width == 0 ? terms.truth(bits.is_one()) : terms.constant(bits);
  };
  rewrite({&formula, 1}, 0, [&](Term term, std::span<const Term> operands) {
    if (!term.has(kept_traits)) return as_term(term.width(), value(term));
    if (!term.is(Op::kSymbol) || operands.empty()) return Term();
    Term result = term.number(0);
    const auto table = tables_.find(term->index);
    if (table == tables_.end()) return result;
    for (const auto& [key, entry] : table->second) {
      Term matches = terms.truth(true);
      for (size_t i = 0; i < key.size(); ++i)
        matches = matches && equal(operands[i], as_term(operands[i].width(), key[i]));
      result = ite(matches, as_term(term.width(), entry), result);
    }
    return result;
  });
  return formula;
}

Model Model::assignments() const {
  Model copy;
  copy.tables_ = tables_;
  copy.default_ = default_;
  return copy;
}

Evaluator::Evaluator(Term formula) : terms_(subterms({&formula, 1})), values_(terms_.size()) {
  TermMap<uint32_t> positions;
  for (const Term term : terms_) {
    for (const Term operand : term->operands) operand_positions_.push_back(positions.at(operand));
    positions.emplace(term, positions.size());
    if (term.is(Op::kSymbol)) variables_.push_back(term);
  }
}

bool Evaluator::holds(std::span<const WideInt> values) {
  auto position = operand_positions_.begin();
  auto variable = values.begin();
  std::array<WideInt, 3> operands;
  for (size_t i = 0; i < terms_.size(); ++i) {
    const Node& node = *terms_[i];
    for (size_t k = 0; k < node.operands.size(); ++k) operands[k] = values_[*position++];
    values_[i] =
        node.op == Op::kSymbol ? *variable++ : compute(node, {operands.data(), node.operands.size()});
  }
  return values_.back().is_one();
}

}  // namespace theriac::smt
