// Constants and pure operations as terms.
//
// What an operation computes comes from src/semantics, through `lane` and `select`. This class adds what that
// leaves to its callers: vectors and aggregates, provenance, and the nondeterminism of `freeze` and of
// floats, which is in floats.cpp. The operations on pointers are in pointers.cpp.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "refine/encode/poison.h"
#include "refine/encode/world.h"
#include "refine/smt/domain.h"

namespace theriac::refine {

// The bit of `llvm.is.fpclass` that asks for a signaling NaN.
constexpr unsigned kSignalingNanClass = 1;

struct Operand {
  // A scalar stands for each lane of the vectors beside it.
  const Lane& lane(size_t index) const { return lanes[lanes.size() == 1 ? 0 : index]; }

  TypeId type;
  Lanes lanes;
};

// What an operation needs to know of the place where it stands.
struct Surroundings {
  bool null_is_valid = false;
  // The values of "denormal-fp-math" and "denormal-fp-math-f32".
  std::string_view denormal_mode = "ieee";
  std::string_view single_denormal_mode = "ieee";
  std::string accuracy;  // the spelling of `!fpmath`, if there is one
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
  // A `bitcast` from or to a byte type.
  Lanes cast_bytes(const Lanes& from, std::span<const Slot> to);
  Lanes bit_cast(Lanes from, std::span<const Slot> to);
  // The lanes as one integer, which keeps the poison of each bit if asked to.
  Lane joined(std::span<const Lane> lanes, bool keeps_bits);
  Lane freeze(const Lane& lane);
  Term is_in_float_class(FloatFormat format, Term bits, unsigned mask);
  // The result of a float operation, which may be any of its NaNs where it is one, and the way back.
  Term with_any_nan(const semantics::Operation& op, Term plain, std::span<const Lane> in);
  Term without_nan_choice(Term bits) const;
  Consequences take_consequences();
  // Gives the operands of one operation readings of their own: see guide.h.
  void untangle(std::span<Lane> operands) {
    if (world_.guide() != nullptr) world_.guide()->untangle(side_, operands);
  }
  // See TermDomain::rounding.
  void set_rounding(Term mode) { domain_.rounding = mode; }

  Surroundings surroundings;
  // Set while an instruction runs. A constant cannot point to an object that dies.
  std::function<Term(Term object)> is_alive;

 private:
  Lanes lanewise(semantics::Operation op, TypeId type, std::span<const Operand> in);
  Lane lane(const semantics::Operation& op, SmallVector<Lane, 3> in);
  Lane evaluate(const semantics::Operation& op, std::span<const Lane> in);
  Lane float_lane(const semantics::Operation& op, SmallVector<Lane, 3> in);
  Term any_nan(const semantics::Operation& op, Term plain, std::span<const Lane> in);
  Term any_zero_sign(Term bits);
  Flags flags_of_exact(Flags flags, std::span<const Lane> operands);
  Term with_rewrites(Flags flags, Term exact, Term bits);
  Term flushed(FloatFormat format, Term bits, bool is_input);
  // pointers.cpp
  Lane global(GlobalId id);
  Lanes pointer_cast(const Operation& operation, const Operand& from);
  Term unstable(Term bits, const std::string& direction);
  Lane masked_pointer(const Lane& pointer, const Lane& mask);
  Lane pointer_lane(const semantics::Operation& op, std::span<const Lane> in);
  Term are_apart(const Lane& a, const Lane& b);
  Lane element_pointer(const Operation& operation, std::span<const Operand> in, size_t index);

  Lanes on_vector_of_wide_bytes(const Operation& operation, std::span<const Operand> in, size_t size);
  Lanes vector_instruction(const Operation& operation, std::span<const Operand> in);
  Lanes aggregate_instruction(const Operation& operation, std::span<const Operand> in);
  Lanes reduce(Intrinsic id, Flags flags, TypeId type, std::span<const Operand> in);
  Lane select(const Lane& condition, const Lane& a, const Lane& b);
  Lanes filled(TypeId type, ConstantKind kind);
  Lane apart_from(std::span<const Lane> alternatives, Lane selector);
  SmallVector<Slot, 1> slots_of(TypeId type) const { return world_.slots(module_.types, type); }
  void approximate(Direction direction, Term applies, const char* what) {
    consequences_.approximations.push_back({direction, applies, what});
  }

  World& world_;
  Side side_;
  smt::Terms& terms_;
  Module& module_;
  smt::TermDomain domain_;
  PoisonDefinition definition_;
  Consequences consequences_;
  // The result of a float operation, and the same without the choice of a NaN.
  smt::TermMap<Term> plain_floats_;
  smt::TermSet open_floats_;  // the results that a rewrite may change
};

}  // namespace theriac::refine
