// Reads the words that describe a new instruction, such as "icmp samesign ult".
#pragma once

#include <span>
#include <string_view>

#include "ir/function.h"

namespace theriac::capi {

// The operation on these operands. `type` is as `theriac_insert` takes it. Throws Failure for words that make
// no sense, and InputError for operands that do not fit.
Operation read_operation(const Function& fn, std::string_view words, TypeId type,
                         std::span<const Value> operands);

// Throws Failure for a flag that the opcode cannot have.
Flags read_flags(Opcode op, std::string_view words);

}  // namespace theriac::capi
