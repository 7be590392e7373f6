// The definitions of poison on plain numbers, compiled once.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/function_ref.h"
#include "semantics/concrete.h"
#include "semantics/poison/masked.h"
#include "semantics/poison/semantics.h"

namespace theriac::semantics {

using MaskedNumber = Masked<ConcreteDomain>;

// Gets the bits that are free, which may be none, and returns values for them. Its other bits are ignored.
using Chooser = FunctionRef<WideInt(const WideInt& free)>;

// The exact answer would take too long to find.
class Undecided : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// An operation that `is_contested`; a cast takes its operand twice. Nothing if it is undefined behavior.
// Throws Undecided.
std::optional<MaskedNumber> apply(Semantics semantics, const Operation& op, const MaskedNumber& a,
                                  const MaskedNumber& b, Chooser choose);
// Whether a `select` takes its first arm. Nothing if the result is poison.
std::optional<bool> selects_first(Semantics semantics, const MaskedNumber& condition, const MaskedNumber& a,
                                  const MaskedNumber& b, Chooser choose);

// Calls `visit` with every number that has only bits of the mask, until it returns false.
void for_each_subset(const WideInt& mask, FunctionRef<bool(const WideInt&)> visit);

// Like "1p0", with the most significant bit first.
std::string to_bit_string(const MaskedNumber& value);
// The width is the length of the text.
std::optional<MaskedNumber> parse_bit_string(std::string_view text);

}  // namespace theriac::semantics
