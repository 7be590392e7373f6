#include "support/enumeration.h"

namespace theriac::enumeration {
namespace {

using semantics::Operation;

constexpr int kCount = 1 << kWidth;
constexpr int kTrap = -1;
constexpr int kViolation = -2;

int with_sign(int x, unsigned width = kWidth) { return x >= 1 << (width - 1) ? x - (1 << width) : x; }
unsigned all_bits(const Operation& op) { return (1U << op.result.width) - 1; }
bool is_filling(int x, Bits a) { return (x & ~a.mask) == a.value; }

bool compare(Predicate p, int x, int y) {
  using enum Predicate;
  if (is_equality(p)) return (x == y) == (p == kEq);
  if (x == y) return p == kUge || p == kUle || p == kSge || p == kSle;
  const bool is_less = is_signed(p) ? with_sign(x) < with_sign(y) : x < y;
  return is_less == (p == kUlt || p == kUle || p == kSlt || p == kSle);
}

// Without wrapping, on operands that are read with or without sign.
int exact(Opcode op, int x, int y) {
  using enum Opcode;
  switch (op) {
    case kAdd: return x + y;
    case kSub: return x - y;
    case kMul: return x * y;
    case kUDiv:
    case kSDiv: return x / y;
    case kURem:
    case kSRem: return x % y;
    case kShl: return x * (1 << y);
    case kLShr:
    case kAShr: return x >> y;
    case kAnd: return x & y;
    case kOr: return x | y;
    case kXor: return x ^ y;
    default: return x;
  }
}

int run(const Operation& op, Flags flags, int x, int y) {
  using enum Opcode;
  const int sx = with_sign(x);
  const int sy = with_sign(y);
  const bool is_signed = op.op == kSDiv || op.op == kSRem || op.op == kAShr || op.op == kSExt;
  if (is_integer_division(op.op) && (y == 0 || (is_signed && sx == -kCount / 2 && sy == -1))) return kTrap;
  if (is_shift(op.op) && y >= static_cast<int>(kWidth)) return kViolation;
  if (has(flags, Flags::kSameSign) && (sx < 0) != (sy < 0)) return kViolation;
  if (op.op == kICmp) return compare(op.predicate, x, y) ? 1 : 0;
  const int result = (is_signed ? exact(op.op, sx, sy) : exact(op.op, x, y)) & static_cast<int>(all_bits(op));
  const bool is_broken =
      (has(flags, Flags::kNuw) && result != exact(op.op, x, y)) ||
      (has(flags, Flags::kNsw) && with_sign(result, op.result.width) != exact(op.op, sx, sy)) ||
      (has(flags, Flags::kExact) && (is_shift(op.op) ? x % (1 << y)
                                     : is_signed     ? sx % sy
                                                     : x % y) != 0) ||
      (has(flags, Flags::kDisjoint) && (x & y) != 0) || (has(flags, Flags::kNonNeg) && sx < 0);
  return is_broken ? kViolation : result;
}

unsigned spread_of(const std::set<Bits>& numbers) {
  unsigned spread = 0;
  for (const Bits number : numbers) spread |= number.value ^ numbers.begin()->value;
  return spread;
}

// The differences that another filling of one operand can make against `x`, as a set with a bit for each.
unsigned differences(const Operation& op, Bits operand, int x, bool is_first) {
  unsigned found = 1;
  for (int y = 0; y < kCount; ++y) {
    for (int u = 0; u < kCount && y != x && is_filling(y, operand); ++u) {
      const int one = is_first ? run(op, Flags::kNone, x, u) : run(op, Flags::kNone, u, x);
      const int other = is_first ? run(op, Flags::kNone, y, u) : run(op, Flags::kNone, u, y);
      if (one >= 0 && other >= 0) found |= 1U << (one ^ other);
    }
  }
  return found;
}

std::set<Bits> pair_results(const Operation& op, Bits a, Bits b) {
  std::set<Bits> all;
  for (int x = 0; x < kCount; ++x) {
    if (!is_filling(x, a)) continue;
    const unsigned first = differences(op, a, x, true);
    for (int y = 0; y < kCount; ++y) {
      if (!is_filling(y, b)) continue;
      const unsigned second = differences(op, b, y, false);
      const auto number = static_cast<unsigned>(run(op, Flags::kNone, x, y));
      for (unsigned i = 0; i < kCount; ++i) {
        for (unsigned k = 0; k < kCount && (first >> i & 1) != 0; ++k) {
          if ((second >> k & 1) != 0) all.insert({number & ~(i | k), i | k});
        }
      }
    }
  }
  return all;
}

}  // namespace

std::set<Bits> results(std::string_view semantics, const Operation& op, Bits a, Bits b) {
  const Bits poison{0, all_bits(op)};
  std::set<Bits> numbers;
  bool is_violated = false;
  for (int x = 0; x < kCount; ++x) {
    for (int y = 0; y < kCount && is_filling(x, a); ++y) {
      if (!is_filling(y, b)) continue;
      const int number = run(op, op.flags, x, y);
      if (number == kTrap) return {};
      is_violated |= number == kViolation;
      numbers.insert({static_cast<unsigned>(number)});
    }
  }
  if (is_violated) return {poison};
  if (semantics == "value") return (a.mask | b.mask) != 0 ? std::set{poison} : numbers;
  const unsigned spread = spread_of(numbers);
  if (semantics == "rfc2015") return spread == poison.mask ? std::set{poison} : numbers;
  if (op.op == Opcode::kICmp && (a.mask == kCount - 1 || b.mask == kCount - 1)) return {poison};
  if (semantics == "flip" || !is_integer_binary(op.op)) return {{numbers.begin()->value & ~spread, spread}};
  const std::set<Bits> pairs = pair_results(op, a, b);
  unsigned together = 0;
  for (const Bits result : pairs) together |= result.mask;
  return semantics == "anyop-pair" ? pairs : std::set<Bits>{{numbers.begin()->value & ~together, together}};
}

std::set<Bits> select_results(std::string_view semantics, Bits condition, Bits a, Bits b) {
  const Bits poison{0, kCount - 1};
  if (condition.mask == 0) return {condition.value != 0 ? a : b};
  const bool is_pinned = (a.mask | b.mask | (a.value ^ b.value)) != poison.mask;
  return semantics == "rfc2015" && is_pinned ? std::set{a, b} : std::set{poison};
}

}  // namespace theriac::enumeration
