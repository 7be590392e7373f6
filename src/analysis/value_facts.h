// What holds of a value wherever it is used: its known bits, its range, and whether it can be poison.
//
// A fact about numbers holds of every lane and of every choice of undef, unless the lane is poison. Facts
// are computed on demand from the operands, to a bounded depth, and kept. Known bits and ranges refine
// each other, so they are computed together.
#pragma once

#include <cstdint>
#include <optional>

#include "analysis/int_range.h"
#include "analysis/known_bits.h"
#include "ir/function.h"

namespace theriac {

class ValueFacts {
 public:
  // Forgets everything, in constant time.
  void reset(const Function& fn) {
    fn_ = &fn;
    forget_all();
  }
  // Call this when an instruction loses a flag, an attribute or metadata, or changes its value. It also
  // drops what was derived from the instruction.
  void forget(InstId id) {
    if (numbers_.contains(id) || traits_.contains(id)) forget_all();
  }

  // These queries are for integers and vectors of them.
  KnownBits known_bits(Value value) {
    return is_cached(value) ? numbers_[value.inst()].bits : numbers(value, 0).bits;
  }
  IntRange range(Value value) {
    return is_cached(value) ? numbers_[value.inst()].range : numbers(value, 0).range;
  }
  uint32_t sign_bits(Value value) { return range(value).sign_bits(); }
  bool is_non_negative(Value value) { return known_bits(value).is_non_negative(); }
  bool is_power_of_two(Value value) { return is_power_of_two_or_zero(value) && is_non_zero(value); }
  bool is_power_of_two_or_zero(Value value) { return has_at_most_one_bit(value, 0); }
  bool have_no_common_bits(Value a, Value b);
  // Whether an add, sub, mul or shl of the two could carry the flag, which is `nuw` or `nsw`.
  bool never_wraps(Opcode op, Flags flag, Value a, Value b);

  // These queries are for integers and pointers.
  bool is_non_zero(Value value) { return holds(kNonZero, value, 0); }
  std::optional<bool> compare(Predicate predicate, Value a, Value b);

  // These queries are for any value.
  bool is_never_poison(Value value) { return holds(kNeverPoison, value, 0); }
  bool is_never_undef_or_poison(Value value) { return holds(kWellDefined, value, 0); }

 private:
  struct Numbers {
    static Numbers unknown(uint32_t width) { return {KnownBits::unknown(width), IntRange::full(width)}; }
    static Numbers of(const IntRange& range) { return {KnownBits::of(range), range}; }
    Numbers unite(const Numbers& other) const { return {bits.unite(other.bits), range.unite(other.range)}; }

    KnownBits bits;
    IntRange range;
  };
  enum Trait : uint8_t { kNonZero = 1, kNeverPoison = 2, kWellDefined = 4 };
  struct Traits {
    uint8_t asked = 0;
    uint8_t held = 0;
  };

  static constexpr unsigned kMaxDepth = 6;
  static constexpr size_t kMaxPhiOperands = 8;
  static constexpr size_t kMaxCycleSize = 8;

  // Then a query copies only the half that it asks for.
  bool is_cached(Value value) const { return value.is_local() && numbers_.contains(value.inst()); }
  void forget_all() {
    numbers_.clear();
    traits_.clear();
  }
  uint32_t width_of(Value value) const {
    return fn_->types().integer_width(fn_->types().scalar(fn_->type_of(value)));
  }

  // value_facts.cpp
  Numbers numbers(Value value, unsigned depth);
  Numbers constant_numbers(Value constant);
  Numbers computed_numbers(InstId id, uint32_t width, unsigned depth);
  Numbers cast_numbers(InstId id, uint32_t width, unsigned depth);
  Numbers intrinsic_numbers(InstId id, uint32_t width, unsigned depth);
  Numbers select_numbers(InstId id, unsigned depth);
  Numbers phi_numbers(InstId id, uint32_t width, unsigned depth);
  std::optional<Numbers> recurrence_numbers(InstId phi, unsigned depth);
  bool stays_non_negative(Value value, SmallVector<InstId, kMaxCycleSize>& assumed, unsigned depth);
  IntRange promised_range(InstId id, uint32_t width) const;
  bool has_at_most_one_bit(Value value, unsigned depth);

  // value_facts_traits.cpp
  bool holds(Trait trait, Value value, unsigned depth);
  bool holds_of_all(Trait trait, std::span<const Value> values, unsigned depth);
  bool holds_of_constant(Trait trait, Value constant);
  bool computes_non_zero(InstId id, unsigned depth);
  bool computes_non_null(InstId id, unsigned depth);
  bool computes_defined(Trait trait, InstId id, unsigned depth);

  const Function* fn_ = nullptr;
  SparseTable<InstId, Numbers> numbers_;
  SparseTable<InstId, Traits> traits_;
};

}  // namespace theriac
