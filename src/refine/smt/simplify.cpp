// The builders of terms. They aim at one form for what optimizers like to rewrite: constants on the right
// and outermost in a sum, and masks, shifts and extensions as slices joined by `concat`.
#include <algorithm>
#include <array>
#include <utility>

#include "refine/smt/model.h"
#include "refine/smt/polynomial.h"
#include "refine/smt/term.h"

namespace theriac::smt {
namespace {

// A mask of more runs than this stays a mask.
constexpr uint32_t kMaxMaskRuns = 7;

Term raw(Op op, uint32_t width, uint32_t index, std::span<const Term> operands) {
  Terms& terms = *operands[0]->table;
  Node node{.op = op, .width = width, .index = index, .operands = SmallVector<Term, 3>(operands)};
  if (op == Op::kSymbol) node.traits = kFunction;
  if (op == Op::kSymbol || !std::ranges::all_of(operands, &Term::is_constant))
    return terms.intern(std::move(node));
  SmallVector<WideInt, 3> values;
  for (const Term operand : operands) values.push_back(operand->value);
  const WideInt result = compute(node, values);
  return width == 0 ? terms.truth(result.is_one()) : terms.constant(result);
}
Term raw(Op op, uint32_t width, std::initializer_list<Term> operands) { return raw(op, width, 0, operands); }

Term constant(Term like, const WideInt& value) { return like->table->constant(value); }
Term zeros(Term like, uint32_t width) { return like->table->number(width, 0); }
bool is_constant_tree(Term a) { return a->leaves > 1; }
bool is_zero_extended(Term a) { return a.is(Op::kConcat) && a[0].is_zero(); }
bool are_opposite(Term a, Term b) { return (a.is(Op::kNot) && a[0] == b) || (b.is(Op::kNot) && b[0] == a); }

void order(Term& a, Term& b) {
  if (a.is_constant() || (!b.is_constant() && a->id > b->id)) std::swap(a, b);
}

// A term as `base + offset`, with a constant offset.
std::pair<Term, Term> split_offset(Term a) {
  return a.is(Op::kAdd) && a[1].is_constant() ? std::pair(a[0], a[1]) : std::pair(a, a.number(0));
}

Term sum(Term a, Term b) {
  if (b.is_zero()) return a;
  const auto [x, i] = split_offset(a);
  const auto [y, j] = split_offset(b);
  if (x != a && b.is_constant()) return x + (i + b);
  if (x != a || y != b) return (x + y) + (i + j);
  if (a.is(Op::kSub) && a[1] == b) return a[0];
  if (b.is(Op::kSub) && b[1] == a) return b[0];
  if (a.is(Op::kSub) && a[0].is_zero() && !b.is_constant()) return b - a[1];
  if (b.is(Op::kSub) && b[0].is_zero()) return a - b[1];
  return a == b ? binary(Op::kShl, a, a.number(1)) : raw(Op::kAdd, a.width(), {a, b});
}

Term difference(Term a, Term b) {
  if (a == b) return a.number(0);
  if (b.is_constant()) return a + constant(b, -b->value);
  if (a.is_constant() && !a.is_zero()) return (a.number(0) - b) + a;
  const auto [x, i] = split_offset(a);
  const auto [y, j] = split_offset(b);
  if (x != a || y != b) return (x - y) + (i - j);
  if (a.is(Op::kAdd) && (a[0] == b || a[1] == b)) return a[a[0] == b ? 1 : 0];
  if (b.is(Op::kSub) && (a.is_zero() || b[0].is_zero() || a == b[0])) return (a - b[0]) + b[1];
  return raw(Op::kSub, a.width(), {a, b});
}

Term shift(Op op, Term a, uint32_t amount) {
  const uint32_t width = a.width();
  if (op == Op::kAShr) amount = std::min(amount, width - 1);
  if (amount == 0) return a;
  if (amount >= width) return a.number(0);
  if (op == Op::kShl) return concat(extract(a, 0, width - amount), zeros(a, amount));
  return op == Op::kLShr ? zext(extract(a, amount, width - amount), width)
                         : sext(extract(a, amount, width - amount), width);
}

Term slicewise(Op op, Term a, Term b, uint32_t cut) {
  const uint32_t rest = a.width() - cut;
  return concat(binary(op, extract(a, cut, rest), extract(b, cut, rest)),
                binary(op, extract(a, 0, cut), extract(b, 0, cut)));
}

// The difference of two fillings, and of their shifts, is only what was filled in.
Term cancelled_xor(Term a, Term b) {
  for (const auto& [x, y] : {std::pair(a, b), std::pair(b, a)}) {
    if (x.is(Op::kBitXor) && (x[0] == y || x[1] == y)) return x[x[0] == y ? 1 : 0];
  }
  const bool is_shift = a.is(Op::kShl) || a.is(Op::kLShr) || a.is(Op::kAShr);
  return is_shift && b.is(a->op) && a[1] == b[1] ? binary(a->op, a[0] ^ b[0], a[1]) : Term();
}

Term bitwise(Op op, Term a, Term b) {
  if (b.is_zero()) return op == Op::kBitAnd ? b : a;
  if (b.is_all_ones() && op != Op::kBitXor) return op == Op::kBitAnd ? a : b;
  if (a == b) return op == Op::kBitXor ? a.number(0) : a;
  if (a.width() == 1) {
    const Term x = bit(a, 0);
    const Term y = bit(b, 0);
    return ite(op == Op::kBitAnd  ? x && y
               : op == Op::kBitOr ? x || y
                                  : !equal(x, y),
               a.number(1), a.number(0));
  }
  if (const Term rest = op == Op::kBitXor ? cancelled_xor(a, b) : Term(); rest.exists()) return rest;
  if (b.is_constant()) {
    const WideInt& mask = b->value;
    if (a.is(op) && a[1].is_constant()) return binary(op, a[0], binary(op, a[1], b));
    if (op != Op::kBitXor && (mask ^ mask.ashr(1)).popcount() < kMaxMaskRuns) {
      return slicewise(op, a, b, mask.bit(0) ? mask.trailing_ones() : mask.trailing_zeros());
    }
  }
  for (const auto& [x, y] : {std::pair(a, b), std::pair(b, a)}) {
    if (!x.is(Op::kConcat)) continue;
    if (y.is_constant() || x[0].is_constant() || x[1].is_constant()) return slicewise(op, a, b, x[1].width());
  }
  return raw(op, a.width(), {a, b});
}

Term unsigned_less(Term a, Term b) {
  if (a == b || b.is_zero() || a.is_all_ones()) return a->table->truth(false);
  if (a.is_constant()) return !ult(b, a + a.number(1));
  if (b.is_constant() && b->value.is_power_of_two()) {
    const uint32_t low = b->value.trailing_zeros();
    return is_zero(extract(a, low, a.width() - low));
  }
  if (is_zero_extended(a) && (b.is_constant() || is_zero_extended(b))) {
    const uint32_t width = std::max(a[1].width(), b.is_constant() ? 0 : b[1].width());
    if (b.is_constant() && b->value.active_bits() > width) return a->table->truth(true);
    return ult(extract(a, 0, width), extract(b, 0, width));
  }
  return raw(Op::kUlt, 0, {a, b});
}

Term signed_less(Term a, Term b) {
  const uint32_t top = a.width() - 1;
  if (a == b || (a.is_constant() && a->value.is_signed_max())) return a->table->truth(false);
  if (a.is_constant()) return !slt(b, a + a.number(1));
  if (b.is_zero()) return bit(a, top);
  if (is_zero_extended(a) && b.is_constant())
    return b->value.is_negative() ? a->table->truth(false) : ult(a, b);
  if (is_zero_extended(a) && is_zero_extended(b)) return ult(a, b);
  if (a.is(Op::kSExt) && sext(extract(b, 0, a[0].width()), a.width()) == b)
    return slt(a[0], extract(b, 0, a[0].width()));
  return raw(Op::kSlt, 0, {a, b});
}

Term equal_to_constant(Term a, Term b) {
  if (a.is(Op::kIte) && (a[1]->leaves != 0 || a[2]->leaves != 0)) {
    return map_arms(a, [&](Term arm) { return equal(arm, b); });
  }
  if (a.is(Op::kAdd) && a[1].is_constant()) return equal(a[0], b - a[1]);
  if (a.is(Op::kBitXor) && a[1].is_constant()) return equal(a[0], b ^ a[1]);
  if ((a.is(Op::kSub) || a.is(Op::kBitXor)) && b.is_zero()) return equal(a[0], a[1]);
  if (a.width() == 1 && b.is_zero()) return !raw(Op::kEqual, 0, {a, a.number(1)});
  return raw(Op::kEqual, 0, {a, b});
}

}  // namespace

Term operator!(Term a) { return a.is(Op::kNot) ? a[0] : raw(Op::kNot, 0, {a}); }

Term operator&&(Term a, Term b) {
  order(a, b);
  if (b.is_constant()) return b.is_true() ? a : b;
  if (a == b) return a;
  if (are_opposite(a, b)) return a.number(0);
  // Only the later of the two can contain the other.
  const bool is_negated = b.is(Op::kNot);
  const Term inner = is_negated ? b[0] : b;
  for (size_t i = 0; inner.is(Op::kAnd) && i < 2; ++i) {
    if (inner[i] == a) return is_negated ? a && !inner[1 - i] : b;
    if (are_opposite(inner[i], a)) return is_negated ? a : a.number(0);
  }
  return raw(Op::kAnd, 0, {a, b});
}

Term ite(Term condition, Term a, Term b) {
  if (condition.is_constant()) return condition.is_true() ? a : b;
  if (condition.is(Op::kNot)) return ite(condition[0], b, a);
  if (a.is(Op::kIte) && a[0] == condition) a = a[1];
  if (b.is(Op::kIte) && b[0] == condition) b = b[2];
  if (a == b) return a;
  if (a.width() == 0) {
    if (a.is_constant() || a == condition) return a.is_false() ? !condition && b : condition || b;
    if (b.is_constant() || b == condition) return b.is_true() ? !condition || a : condition && a;
  }
  if (a.is(Op::kIte) && a[2] == b) return ite(condition && a[0], a[1], b);
  if (a.is(Op::kIte) && a[1] == b) return ite(condition && !a[0], a[2], b);
  if (b.is(Op::kIte) && b[1] == a) return ite(condition || b[0], a, b[2]);
  if (b.is(Op::kIte) && b[2] == a) return ite(condition || !b[0], a, b[1]);
  return raw(Op::kIte, a.width(), {condition, a, b});
}

Term equal(Term a, Term b) {
  if (a == b) return a->table->truth(true);
  order(a, b);
  if (a.is_constant()) return a->table->truth(false);
  if (a.width() == 0) return ite(a, b, !b);
  for (const auto& [x, y] : {std::pair(a, b), std::pair(b, a)}) {
    if (x.is(Op::kConcat) && (y.is_constant() || (y.is(Op::kConcat) && y[0] == x[0]))) {
      return equal(x[0], extract(y, x[1].width(), x[0].width())) && equal(x[1], extract(y, 0, x[1].width()));
    }
    if (x.is(Op::kSExt) && (y.is_constant() || (y.is(Op::kSExt) && y[0].width() == x[0].width()))) {
      const Term narrow = extract(y, 0, x[0].width());
      return sext(narrow, y.width()) == y ? equal(x[0], narrow) : a->table->truth(false);
    }
  }
  if (b.is_constant()) return equal_to_constant(a, b);
  if (is_constant_tree(a) && is_constant_tree(b)) return map_arms(a, [&](Term arm) { return equal(b, arm); });
  auto [x, i] = split_offset(a);
  auto [y, j] = split_offset(b);
  if (x == y) return equal(i, j);
  if (const std::optional<WideInt> gap = constant_difference(x, y)) return equal(constant(a, *gap) + i, j);
  if (x->id > y->id) {
    std::swap(x, y);
    std::swap(i, j);
  }
  return raw(Op::kEqual, 0, {x, y + (j - i)});
}

Term binary(Op op, Term a, Term b) {
  assert(a.width() == b.width());
  const uint32_t width = op == Op::kUlt || op == Op::kSlt ? 0 : a.width();
  if (a.is_constant() && b.is_constant()) return raw(op, width, {a, b});
  if (is_constant_tree(a) && b.is_constant())
    return map_arms(a, [&](Term arm) { return binary(op, arm, b); });
  if (a.is_constant() && is_constant_tree(b))
    return map_arms(b, [&](Term arm) { return binary(op, a, arm); });
  if (op == Op::kAdd || op == Op::kMul || op >= Op::kBitAnd) order(a, b);
  const bool by_power_of_two = b.is_constant() && b->value.is_power_of_two();
  switch (op) {
    case Op::kUlt: return unsigned_less(a, b);
    case Op::kSlt: return signed_less(a, b);
    case Op::kAdd: return sum(a, b);
    case Op::kSub: return difference(a, b);
    case Op::kMul:
      if (b.is_zero()) return b;
      if (by_power_of_two) return shift(Op::kShl, a, b->value.trailing_zeros());
      if (b.is_all_ones()) return a.number(0) - a;
      break;
    case Op::kUDiv:
      if (by_power_of_two) return shift(Op::kLShr, a, b->value.trailing_zeros());
      break;
    case Op::kURem:
      if (by_power_of_two) return a & (b - b.number(1));
      break;
    case Op::kShl:
    case Op::kLShr:
    case Op::kAShr:
      if (b.is_constant()) return shift(op, a, b->value.clamped(width));
      break;
    case Op::kBitAnd:
    case Op::kBitOr:
    case Op::kBitXor: return bitwise(op, a, b);
    default: break;
  }
  return raw(op, width, {a, b});
}

Term extract(Term a, uint32_t low, uint32_t width) {
  assert(width > 0 && low + width <= a.width());
  if (width == a.width()) return a;
  const auto slice = [&](Term part) { return extract(part, low, width); };
  if (is_constant_tree(a)) return map_arms(a, slice);
  switch (a->op) {
    case Op::kExtract: return extract(a[0], a->index + low, width);
    case Op::kConcat: {
      const uint32_t cut = a[1].width();
      if (low >= cut) return extract(a[0], low - cut, width);
      if (low + width <= cut) return slice(a[1]);
      return concat(extract(a[0], 0, low + width - cut), extract(a[1], low, cut - low));
    }
    case Op::kSExt: {
      const uint32_t start = std::min(low, a[0].width() - 1);
      return sext(extract(a[0], start, std::min(width, a[0].width() - start)), width);
    }
    case Op::kAdd:
    case Op::kSub:
    case Op::kMul:
      if (low != 0) break;
      [[fallthrough]];
    case Op::kBitAnd:
    case Op::kBitOr:
    case Op::kBitXor: {
      // Remembered, or a graph with sharing would be walked as a tree.
      const Term plain = raw(Op::kExtract, width, low, {&a, 1});
      if (!plain->simplified.exists()) plain->simplified = binary(a->op, slice(a[0]), slice(a[1]));
      return plain->simplified;
    }
    default: break;
  }
  return raw(Op::kExtract, width, low, {&a, 1});
}

Term concat(Term high, Term low) {
  if (high.is(Op::kConcat)) return concat(high[0], concat(high[1], low));
  if (high.is_constant() && is_constant_tree(low))
    return map_arms(low, [&](Term arm) { return concat(high, arm); });
  if (low.is_constant() && is_constant_tree(high))
    return map_arms(high, [&](Term arm) { return concat(arm, low); });
  const Term next = low.is(Op::kConcat) ? low[0] : low;
  Term joined;
  if (high.is_constant() && next.is_constant()) {
    joined = raw(Op::kConcat, high.width() + next.width(), {high, next});
  } else if (high.is(Op::kExtract) && next.is(Op::kExtract) && high[0] == next[0] &&
             high->index == next->index + next.width()) {
    joined = extract(high[0], next->index, high.width() + next.width());
  } else {
    return raw(Op::kConcat, high.width() + low.width(), {high, low});
  }
  return low.is(Op::kConcat) ? concat(joined, low[1]) : joined;
}

Term zext(Term a, uint32_t width) {
  return width <= a.width() ? extract(a, 0, width) : concat(zeros(a, width - a.width()), a);
}

Term sext(Term a, uint32_t width) {
  if (width <= a.width() || is_zero_extended(a)) return zext(a, width);
  if (is_constant_tree(a)) return map_arms(a, [&](Term arm) { return sext(arm, width); });
  return raw(Op::kSExt, width, {a.is(Op::kSExt) ? a[0] : a});
}

Term make(Op op, uint32_t width, uint32_t index, std::span<const Term> operands) {
  const Term a = operands.front();
  const Term b = operands.back();
  switch (op) {
    case Op::kSymbol:
    case Op::kFloat: return raw(op, width, index, operands);
    case Op::kNot: return !a;
    case Op::kAnd: return a && b;
    case Op::kIte: return ite(a, operands[1], b);
    case Op::kEqual: return equal(a, b);
    case Op::kExtract: return extract(a, index, width);
    case Op::kConcat: return concat(a, b);
    case Op::kSExt: return sext(a, width);
    default: return binary(op, a, b);
  }
}

}  // namespace theriac::smt
