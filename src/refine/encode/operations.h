// Constants and pure operations as terms.
//
// `lane` and `select` say how poison passes through an operation, by way of src/semantics.
#pragma once

#include <span>

#include "refine/encode/poison.h"
#include "refine/encode/world.h"
#include "refine/smt/domain.h"

namespace theriac::refine {

struct Operand {
  TypeId type;
  Lanes lanes;
};

// Everything here throws Unsupported.
class Operations {
 public:
  Operations(World& world, Side side);

  Lanes constant(Value value);
  Lanes instruction(const Operation& operation, std::span<const Operand> in);
  static bool knows(Intrinsic id);
  Lanes intrinsic(Intrinsic id, Flags flags, TypeId type, std::span<const Operand> in);
  // Fast-math flags on a value that is only passed on.
  Lane with_float_flags(Flags flags, const LaneType& type, Lane lane);
  Lanes bit_cast(const Lanes& from, std::span<const Slot> to);
  // The lanes as one integer, which keeps the poison of each bit if asked to.
  Lane joined(std::span<const Lane> lanes, bool keeps_bits);
  Lane freeze(const Lane& lane);
  Term is_in_float_class(FloatFormat format, Term bits, unsigned mask);
  Consequences take_consequences();

 private:
  Lanes lanewise(semantics::Operation op, TypeId type, std::span<const Operand> in);
  Lane lane(const semantics::Operation& op, SmallVector<Lane, 3> in);
  Lane evaluate(const semantics::Operation& op, std::span<const Lane> in);
  Lane float_lane(const semantics::Operation& op, SmallVector<Lane, 3> in);
  Term any_nan(const semantics::Operation& op, Term plain, std::span<const Lane> in);
  Term any_zero_sign(Term bits);
  Lane pointer_lane(const semantics::Operation& op, std::span<const Lane> in);
  bool are_apart(const Lane& a, const Lane& b);
  Lane element_pointer(const Operation& operation, std::span<const Operand> in, size_t index);
  Lanes vector_instruction(const Operation& operation, std::span<const Operand> in);
  Lanes aggregate_instruction(const Operation& operation, std::span<const Operand> in);
  Lanes reduce(Intrinsic id, Flags flags, TypeId type, std::span<const Operand> in);
  Lane select(const Lane& condition, const Lane& a, const Lane& b);
  Lanes filled(TypeId type, ConstantKind kind);
  void approximate(Term applies, const char* what) {
    consequences_.approximations.push_back({applies, what});
  }

  World& world_;
  Side side_;
  smt::Terms& terms_;
  Module& module_;
  smt::TermDomain domain_;
  Consequences consequences_;
};

}  // namespace theriac::refine
