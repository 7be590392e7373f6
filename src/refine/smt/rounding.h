// Float arithmetic under the rounding modes other than the default.
#pragma once

#include <span>

#include "refine/smt/term.h"

namespace theriac::smt {

// The widest integer that `compute_rounded` converts. Its floats may be no wider than `double`.
inline constexpr uint32_t kMaxRoundedInteger = 64;

WideInt compute_rounded(FloatOp op, std::span<const WideInt> operands);

}  // namespace theriac::smt
