// The ways of writing a floating-point constant.
//
// Every version of LLVM reads decimal numbers that are exact, and bits after `0x`, `0xH`, `0xK` and the like,
// where a `float` is written as the `double` of the same value. LLVM 23 rounds a number to its type, and adds
// `0x1.8p3`, `+inf`, `-qnan`, `+nan(0x1)`, `+snan(0x1)`, and the type's own bits after `f0x`.
#pragma once

#include <string>
#include <string_view>

#include "base/float.h"
#include "compat/version.h"

namespace theriac {

struct ParsedFloat {
  enum class Fault : uint8_t { kNone, kMalformed, kNoPoint, kInexact, kOutOfRange, kWrongDigitCount };

  WideInt bits;
  LlvmVersion since = kOldestLlvm;  // the first version that reads this literal
  Fault fault = Fault::kNone;
};

ParsedFloat parse_float_literal(FloatFormat format, std::string_view text);

// A short decimal number if that reads back as the same bits.
std::string float_literal(const Float& number, LlvmVersion version);

}  // namespace theriac
