// What keeps an edit from leaving invalid IR. Each check costs time only for the instructions that it is
// given, and throws THERIAC_INVALID_EDIT.
#pragma once

#include "capi/entry.h"

namespace theriac::capi {

// Whether an ordinary instruction may stand just before this one.
void check_place(const Entry& at, InstId before);
// Refuses what is tied to its place or its users by rules of its own, such as a pad or a `musttail` call.
void check_is_ordinary(const Entry& at, InstId id);
// Whether an edit may use the value as an operand.
void check_usable(const Entry& at, InstId place, Value value);
// The verifier's rules for one instruction that has its place. The message names the instruction.
void check_instruction(const Entry& at, InstId id);

}  // namespace theriac::capi
