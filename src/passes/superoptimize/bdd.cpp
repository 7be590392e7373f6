#include "passes/superoptimize/bdd.h"

#include <algorithm>

#include "base/hash.h"

namespace theriac::superoptimize {
namespace {

// The limit on the work keeps each of the three below 2^21.
uint64_t hash_of(uint64_t a, uint64_t b, uint64_t c) { return hash_mix(a << 42 | b << 21, c) >> 20; }

}  // namespace

void BddDomain::reset() {
  constexpr size_t kFirstSize = 2048;
  nodes_.assign(2, {});
  slots_.assign(kFirstSize, kNever);
  memos_.assign(kFirstSize / 2, {});
  steps_ = 0;
}

BddDomain::Bool& BddDomain::slot_of(const Node& wanted) {
  const size_t mask = slots_.size() - 1;
  size_t slot = hash_of(wanted.level, wanted.if_clear, wanted.if_set) & mask;
  while (slots_[slot] != kNever && nodes_[slots_[slot]] != wanted) slot = (slot + 1) & mask;
  return slots_[slot];
}

BddDomain::Bool BddDomain::node(uint32_t level, Bool if_clear, Bool if_set) {
  if (if_clear == if_set) return if_set;
  if (2 * nodes_.size() > slots_.size()) {
    slots_.assign(4 * slots_.size(), kNever);
    memos_.assign(slots_.size() / 2, {});
    for (Bool id = kAlways + 1; id < nodes_.size(); ++id) slot_of(nodes_[id]) = id;
  }
  Bool& slot = slot_of({level, if_clear, if_set});
  if (slot == kNever) {
    slot = static_cast<Bool>(nodes_.size());
    nodes_.push_back({level, if_clear, if_set});
  }
  return slot;
}

BddDomain::Bool BddDomain::expand(Bool condition, Bool if_true, Bool if_false) {
  const uint64_t hash = hash_of(condition, if_true, if_false);
  if (const Memo& memo = memos_[hash & (memos_.size() - 1)];
      memo.condition == condition && memo.if_true == if_true && memo.if_false == if_false)
    return memo.result;
  if (++steps_ > kMaxSteps) return kNever;

  const uint32_t level = std::max({nodes_[condition].level, nodes_[if_true].level, nodes_[if_false].level});
  const auto split = [&](Bool f) { return nodes_[f].level == level ? nodes_[f] : Node{level, f, f}; };
  const Node c = split(condition);
  const Node t = split(if_true);
  const Node f = split(if_false);
  const Bool if_clear = branch(c.if_clear, t.if_clear, f.if_clear);
  const Bool result = node(level, if_clear, branch(c.if_set, t.if_set, f.if_set));
  memos_[hash & (memos_.size() - 1)] = {condition, if_true, if_false, result};
  return result;
}

void BddDomain::satisfy(Bool f, std::vector<bool>& levels) const {
  while (f > kAlways) {
    const Node& top = nodes_[f];
    if ((levels[top.level] ? top.if_set : top.if_clear) == kNever) levels[top.level].flip();
    f = levels[top.level] ? top.if_set : top.if_clear;
  }
}

BddDomain::Bits BddDomain::constant(const WideInt& number) {
  Bits bits(number.width());
  for (uint32_t i = 0; i < number.width(); ++i) bits[i] = truth(number.bit(i));
  return bits;
}

BddDomain::Bits BddDomain::choose(Bool condition, const Bits& a, const Bits& b) {
  Bits result(a.size());
  for (size_t i = 0; i < a.size(); ++i) result[i] = branch(condition, a[i], b[i]);
  return result;
}

BddDomain::Bool BddDomain::equal(const Bits& a, const Bits& b) {
  Bool result = kAlways;
  for (size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) result = branch(differs(a[i], b[i]), kNever, result);
  }
  return result;
}

// The highest bit that differs decides.
BddDomain::Bool BddDomain::less(const Bits& a, const Bits& b, bool is_signed) {
  if (is_signed && std::ranges::count(b, kNever) == std::ssize(b)) return a.back();
  Bool result = kNever;
  for (size_t i = 0; i < a.size(); ++i)
    result = branch(differs(a[i], b[i]), is_signed && i + 1 == a.size() ? a[i] : b[i], result);
  return result;
}

BddDomain::Bits BddDomain::bit_not(Bits a) {
  for (Bool& bit : a) bit = negate(bit);
  return a;
}

BddDomain::Bits BddDomain::bit_and(Bits a, const Bits& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = both(a[i], b[i]);
  return a;
}

BddDomain::Bits BddDomain::bit_or(Bits a, const Bits& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = either(a[i], b[i]);
  return a;
}

BddDomain::Bits BddDomain::bit_xor(Bits a, const Bits& b) {
  for (size_t i = 0; i < a.size(); ++i) a[i] = differs(a[i], b[i]);
  return a;
}

BddDomain::Bits BddDomain::sum(Bits a, const Bits& b, Bool carry) {
  for (size_t i = 0; i < a.size(); ++i) {
    const Bool passes_carry = differs(a[i], b[i]);
    a[i] = differs(passes_carry, carry);
    carry = branch(passes_carry, carry, b[i]);
  }
  return a;
}

BddDomain::Bits BddDomain::negated_if(Bool condition, const Bits& a) {
  return condition == kNever ? a : choose(condition, sub(Bits(a.size(), kNever), a), a);
}

BddDomain::Bits BddDomain::mul(const Bits& a, const Bits& b) {
  // A small negative factor has many bits set, and its negation few.
  const bool is_negative = b.back() == kAlways;
  const Bits factor = negated_if(truth(is_negative), b);
  Bits product(a.size(), kNever);
  for (size_t i = 0; i < a.size(); ++i) {
    if (factor[i] == kNever) continue;
    Bits row(a.size(), kNever);
    for (size_t k = i; k < a.size(); ++k) row[k] = both(factor[i], a[k - i]);
    product = add(product, row);
  }
  return negated_if(truth(is_negative), product);
}

BddDomain::Bool BddDomain::product_overflows(const Bits& a, const Bits& b, bool is_signed) {
  const auto widen = [&](const Bits& x) { return is_signed ? sext(x, 2 * width(x)) : zext(x, 2 * width(x)); };
  const Bits product = mul(widen(a), widen(b));
  return negate(equal(product, widen(trunc(product, width(a)))));
}

// Long division. The remainder needs one bit more than the divisor uses. A divisor of zero gives a quotient
// and a remainder that mean nothing.
BddDomain::Division BddDomain::divide(const Bits& a, const Bits& b) {
  uint32_t used = width(b);
  while (used > 0 && b[used - 1] == kNever) --used;
  const Bits divisor = zext(trunc(b, used), used + 1);
  Division result = {Bits(a.size()), Bits(divisor.size(), kNever)};
  for (size_t i = a.size(); i-- > 0;) {
    Bits& rest = result.remainder;
    std::shift_right(rest.begin(), rest.end(), 1);
    rest[0] = a[i];
    result.quotient[i] = negate(ult(rest, divisor));
    rest = choose(result.quotient[i], sub(rest, divisor), rest);
  }
  result.remainder.resize(a.size(), kNever);
  return result;
}

BddDomain::Bits BddDomain::sdiv(const Bits& a, const Bits& b) {
  return negated_if(differs(a.back(), b.back()), udiv(negated_if(a.back(), a), negated_if(b.back(), b)));
}

BddDomain::Bits BddDomain::srem(const Bits& a, const Bits& b) {
  return negated_if(a.back(), urem(negated_if(a.back(), a), negated_if(b.back(), b)));
}

// One stage for each bit of the amount. Those that shift everything out share the last.
BddDomain::Bits BddDomain::shift_right(Bits a, const Bits& amount, Bool fill) {
  const size_t stages = std::bit_width(a.size() - 1);
  for (size_t stage = 0; stage < stages; ++stage) {
    const size_t distance = size_t{1} << stage;
    for (size_t i = 0; i < a.size(); ++i)
      a[i] = branch(amount[stage], i + distance < a.size() ? a[i + distance] : fill, a[i]);
  }
  Bool is_far = kNever;
  for (size_t i = stages; i < amount.size(); ++i) is_far = either(amount[i], is_far);
  return choose(is_far, Bits(a.size(), fill), a);
}

BddDomain::Bits BddDomain::zext(Bits a, uint32_t width) {
  a.resize(width, kNever);
  return a;
}

BddDomain::Bits BddDomain::sext(Bits a, uint32_t width) {
  const Bool sign = a.back();
  a.resize(width, sign);
  return a;
}

BddDomain::Bits BddDomain::reverse(const Bits& a, uint32_t group) {
  Bits result(a.size());
  for (size_t i = 0; i < a.size(); ++i) result[a.size() - group - i / group * group + i % group] = a[i];
  return result;
}

BddDomain::Bits BddDomain::leading_zeros(const Bits& a) {
  const auto count_width = static_cast<uint32_t>(std::bit_width(a.size()));
  Bits count = constant(WideInt(count_width, a.size()));
  for (size_t i = 0; i < a.size(); ++i)
    count = choose(a[i], constant(WideInt(count_width, a.size() - 1 - i)), count);
  return zext(count, width(a));
}

BddDomain::Bits BddDomain::popcount(const Bits& a) {
  const Bits zero(std::bit_width(a.size()), kNever);
  Bits count = zero;
  for (const Bool bit : a) count = sum(count, zero, bit);
  return zext(count, width(a));
}

}  // namespace theriac::superoptimize
