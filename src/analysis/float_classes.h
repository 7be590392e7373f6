// Which of the classes of `llvm.is.fpclass` a floating-point value may be in.
#pragma once

#include <optional>

#include "base/float.h"
#include "ir/function.h"

namespace theriac {

// Two bits for the NaNs, and then one for each class of numbers, from negative infinity up.
using FloatClasses = uint32_t;
inline constexpr FloatClasses kSignalingNan = 1 << 0, kQuietNan = 1 << 1, kNegativeZero = 1 << 5,
                              kPositiveZero = 1 << 6, kPositiveSubnormal = 1 << 7, kPositiveNormal = 1 << 8,
                              kPositiveInfinity = 1 << 9;
inline constexpr FloatClasses kNans = kSignalingNan | kQuietNan;
inline constexpr FloatClasses kPositives =
    kPositiveZero | kPositiveSubnormal | kPositiveNormal | kPositiveInfinity;
inline constexpr FloatClasses kAllClasses = 2 * kPositiveInfinity - 1;

// The classes of the negations.
FloatClasses mirrored(FloatClasses classes);
inline bool has_ieee_classes(FloatFormat format) {
  return format != FloatFormat::kX87 && format != FloatFormat::kPpcDoubleDouble;
}

inline FloatFormat lane_format(const Function& fn, Value value) {
  return fn.types()[fn.types().scalar(fn.type_of(value))].format;
}
inline bool is_true_for(Predicate predicate, FloatOrder order) {
  return (static_cast<unsigned>(predicate) & static_cast<unsigned>(order)) != 0;
}

// The classes of the lanes that are not poison. Looks through a bounded number of instructions.
FloatClasses possible_classes(const Function& fn, Value value);
// The classes that `nofpclass` leaves an argument or the result of a call.
FloatClasses promised_classes(const Function& fn, Value value);

// The number of a constant or of a splat, if it can be computed with.
std::optional<Float> float_constant(const Function& fn, Value value);
// A small integer as a constant of the type. None for ppc_fp128.
Value whole_float(const Function& fn, TypeId type, int64_t number);

}  // namespace theriac
