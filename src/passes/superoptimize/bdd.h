// Reduced ordered binary decision diagrams (Bryant, "Graph-Based Algorithms for Boolean Function
// Manipulation", 1986), and integers made of them, as a domain for the definitions in semantics/.
//
// A function has one node, so two are equal exactly if their nodes are. Sums, comparisons and bitwise
// operations stay linear in the width if the bits of the inputs are interleaved, with the highest on top.
// Products and long shifts do not, so the work is limited. Past the limit, all results mean nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "base/small_vector.h"
#include "base/wide_int.h"

namespace theriac::superoptimize {

class BddDomain {
 public:
  using Bool = uint32_t;
  using Bits = std::vector<Bool>;  // least significant first

  // Forgets all nodes.
  void reset();
  bool is_exhausted() const { return steps_ > kMaxSteps; }
  // Variables of higher levels are nearer to the top. Levels start at one.
  Bool variable(uint32_t level) { return node(level, kNever, kAlways); }
  static bool is_satisfiable(Bool f) { return f != kNever; }
  // Overwrites the levels that the function needs, and changes as few from the top as it can.
  void satisfy(Bool f, std::vector<bool>& levels) const;

  static Bool truth(bool value) { return value ? kAlways : kNever; }
  Bool negate(Bool a) { return branch(a, kNever, kAlways); }
  Bool both(Bool a, Bool b) { return branch(a, b, kNever); }
  Bool either(Bool a, Bool b) { return branch(a, kAlways, b); }

  static Bits constant(const WideInt& number);
  static uint32_t width(const Bits& a) { return static_cast<uint32_t>(a.size()); }
  Bits choose(Bool condition, const Bits& a, const Bits& b);
  Bool equal(const Bits& a, const Bits& b);
  Bool ult(const Bits& a, const Bits& b) { return less(a, b, false); }
  Bool slt(const Bits& a, const Bits& b) { return less(a, b, true); }

  Bits bit_not(Bits a);
  Bits bit_and(Bits a, const Bits& b);
  Bits bit_or(Bits a, const Bits& b);
  Bits bit_xor(Bits a, const Bits& b);
  Bits add(const Bits& a, const Bits& b) { return sum(a, b, kNever); }
  Bits sub(const Bits& a, const Bits& b) { return sum(a, bit_not(b), kAlways); }
  Bits mul(const Bits& a, const Bits& b);
  Bool product_overflows(const Bits& a, const Bits& b, bool is_signed);
  Bits udiv(const Bits& a, const Bits& b) { return divide(a, b).quotient; }
  Bits urem(const Bits& a, const Bits& b) { return divide(a, b).remainder; }
  Bits sdiv(const Bits& a, const Bits& b);
  Bits srem(const Bits& a, const Bits& b);
  Bits shl(const Bits& a, const Bits& b) { return reverse(lshr(reverse(a, 1), b), 1); }
  Bits lshr(const Bits& a, const Bits& b) { return shift_right(a, b, kNever); }
  Bits ashr(const Bits& a, const Bits& b) { return shift_right(a, b, a.back()); }

  static Bits zext(Bits a, uint32_t width);
  static Bits sext(Bits a, uint32_t width);
  static Bits trunc(Bits a, uint32_t width) { return zext(std::move(a), width); }
  static Bits reverse(const Bits& a, uint32_t group);
  Bits leading_zeros(const Bits& a);
  Bits trailing_zeros(const Bits& a) { return leading_zeros(reverse(a, 1)); }
  Bits popcount(const Bits& a);

 private:
  static constexpr Bool kNever = 0;
  static constexpr Bool kAlways = 1;
  static constexpr uint32_t kMaxSteps = 10'000;

  struct Node {
    friend bool operator==(const Node&, const Node&) = default;
    uint32_t level;
    Bool if_clear;
    Bool if_set;
  };
  struct Memo {
    Bool condition;
    Bool if_true;
    Bool if_false;
    Bool result;
  };
  struct Division {
    Bits quotient;
    Bits remainder;
  };

  Bool node(uint32_t level, Bool if_clear, Bool if_set);
  Bool& slot_of(const Node& wanted);
  Bool branch(Bool condition, Bool if_true, Bool if_false) {
    if (condition <= kAlways) return condition == kAlways ? if_true : if_false;
    if (if_true == condition) if_true = kAlways;
    if (if_false == condition) if_false = kNever;
    if (if_true == if_false) return if_true;
    return if_true == kAlways && if_false == kNever ? condition : expand(condition, if_true, if_false);
  }
  Bool expand(Bool condition, Bool if_true, Bool if_false);
  Bool differs(Bool a, Bool b) { return branch(a, negate(b), b); }
  Bool less(const Bits& a, const Bits& b, bool is_signed);
  Bits sum(Bits a, const Bits& b, Bool carry);
  Bits negated_if(Bool condition, const Bits& a);
  Division divide(const Bits& a, const Bits& b);
  Bits shift_right(Bits a, const Bits& amount, Bool fill);

  std::vector<Node> nodes_;
  std::vector<Bool> slots_;  // a hash table of the nodes
  std::vector<Memo> memos_;  // recent results of `expand`
  uint32_t steps_ = 0;
};

}  // namespace theriac::superoptimize
