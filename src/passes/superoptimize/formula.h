// A small integer expression, apart from the IR that it was cut from. It describes one lane of a vector.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

#include "base/small_vector.h"
#include "semantics/evaluate.h"

namespace theriac::superoptimize {

inline constexpr uint32_t kMaxWidth = 64;
inline constexpr size_t kMaxTerms = 20;

// Bit i stands for the term with index i.
using TermSet = uint32_t;

// An earlier term, or a number.
struct Operand {
  static constexpr uint8_t kNumber = UINT8_MAX;
  static Operand constant(uint32_t width, uint64_t number) {
    return {kNumber, static_cast<uint8_t>(width), number & low_mask(width)};
  }
  static Operand of_term(size_t index, uint32_t width) {
    return {static_cast<uint8_t>(index), static_cast<uint8_t>(width), 0};
  }
  bool is_constant() const { return term == kNumber; }
  friend bool operator==(const Operand&, const Operand&) = default;

  uint8_t term = kNumber;
  uint8_t width = 0;
  uint64_t number = 0;
};

// What an instruction computes. An input of the formula has no operands.
struct Step {
  std::span<const Operand> operands() const { return std::span(slots).first(arity); }
  bool is_input() const { return arity == 0; }

  Opcode op = Opcode::kNone;
  Intrinsic intrinsic = Intrinsic::kNone;
  Predicate predicate = Predicate::kEq;
  uint8_t field = 0;  // of a `with.overflow` intrinsic
  uint8_t width = 0;
  uint8_t arity = 0;
  Flags flags = Flags::kNone;
  std::array<Operand, 3> slots;
};

// What holds of an input unless it is poison.
struct InputFacts {
  uint64_t zeros = 0;
  uint64_t ones = 0;
  uint64_t low = 0;   // the start of its range, which may wrap
  uint64_t span = 0;  // one less than the size of that range
  bool may_be_poison = true;
  bool may_be_undef = true;
};

struct Term {
  Step step;
  Value value;
  InputFacts facts;
  TermSet below = 0;  // the term itself, and all that it is computed from
  // Whether it reads each input that may be undef at most once, and has no cause of poison but those that
  // the formula shows.
  bool is_reusable = true;
};

struct Formula {
  size_t root() const { return terms.size() - 1; }
  Operand operand(size_t index) const { return Operand::of_term(index, terms[index].step.width); }
  // How many instructions die with the root if these terms stay.
  unsigned freed(TermSet kept) const { return std::popcount(dying & ~kept); }

  // Operands come before their users, and the root is last.
  SmallVector<Term, kMaxTerms> terms;
  TermSet inputs = 0;
  TermSet undef_inputs = 0;
  TermSet dying = 0;     // the instructions that only the root needs
  TermSet premises = 0;  // conditions that are true, and not poison, where the root stands
};

// A replacement of the root. The terms of its steps are numbered after those of the formula.
struct Candidate {
  SmallVector<Step, 2> steps;
  Operand result;
};

template <semantics::Domain D>
semantics::Lane<D> value_of(D& d, Operand operand, std::span<const semantics::Lane<D>> terms) {
  if (!operand.is_constant()) return terms[operand.term];
  return {d.constant(WideInt(operand.width, operand.number)), d.truth(false)};
}

// A division that traps counts as poison, which claims less than undefined behavior would allow.
template <semantics::Domain D>
semantics::Lane<D> value_of(D& d, const Step& step, std::span<const semantics::Lane<D>> terms) {
  using Lane = semantics::Lane<D>;
  const semantics::Operation operation = {.op = step.op,
                                          .intrinsic = step.intrinsic,
                                          .flags = step.flags,
                                          .predicate = step.predicate,
                                          .field = step.field,
                                          .result = semantics::LaneType::integer(step.width)};
  std::array<Lane, 3> in;
  auto poison = d.truth(false);
  for (size_t i = 0; i < step.arity; ++i) {
    in[i] = value_of(d, step.slots[i], terms);
    poison = d.either(poison, in[i].poison);
  }
  if (step.op == Opcode::kSelect) return semantics::select(d, in[0], in[1], in[2]);
  if (is_integer_division(step.op))
    poison = d.either(poison, semantics::division_traps(d, step.op, in[0], in[1]));
  const auto& a = in[0].bits;
  const auto& b = in[1].bits;
  Lane result = step.op == Opcode::kCall
                    ? semantics::integer_intrinsic(d, operation, std::span<const Lane>(in.data(), step.arity))
                : step.op == Opcode::kICmp ? semantics::icmp(d, operation, a, b)
                : is_cast(step.op)         ? semantics::integer_cast(d, operation, a)
                                           : Lane{semantics::wrapping(d, step.op, a, b),
                                                  semantics::violates(d, step.op, step.flags, a, b)};
  result.poison = d.either(result.poison, poison);
  return result;
}

// Whether the terms have values that can occur where the root stands, and the root is not poison.
template <semantics::Domain D>
typename D::Bool matters(D& d, const Formula& formula, std::span<const semantics::Lane<D>> terms) {
  auto result = d.negate(terms[formula.root()].poison);
  for (size_t i = 0; i < formula.terms.size(); ++i) {
    const Term& term = formula.terms[i];
    const auto& [bits, poison] = terms[i];
    if ((formula.premises >> i & 1) != 0)
      result = d.both(result, d.negate(d.either(poison, semantics::is_zero(d, bits))));
    if (!term.step.is_input()) continue;
    const InputFacts& facts = term.facts;
    const auto number = [&](uint64_t word) { return d.constant(WideInt(term.step.width, word)); };
    if (const uint64_t known = facts.zeros | facts.ones; known != 0)
      result = d.both(result, d.either(poison, d.equal(d.bit_and(bits, number(known)), number(facts.ones))));
    if (facts.span != low_mask(term.step.width)) {
      const auto is_outside = d.ult(number(facts.span), d.sub(bits, number(facts.low)));
      result = d.both(result, d.either(poison, d.negate(is_outside)));
    }
  }
  return result;
}

}  // namespace theriac::superoptimize
