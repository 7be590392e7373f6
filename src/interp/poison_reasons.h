#pragma once

#include <span>
#include <string>

#include "semantics/evaluate.h"

namespace theriac::interp {

// Why an operation gave poison for operands that have none: "127 + 1 overflows i8, and the add is nsw".
std::string why_poison(const semantics::Operation& op, std::span<const semantics::ConcreteLane> in);

}  // namespace theriac::interp
