// The definitions of poison at 3 bits, in the words of docs/semantics.md: by running every filling, on plain
// integers, with none of the product's arithmetic.
#pragma once

#include <compare>
#include <set>
#include <string_view>

#include "semantics/operation.h"

namespace theriac::enumeration {

inline constexpr unsigned kWidth = 3;

struct Bits {
  auto operator<=>(const Bits&) const = default;

  unsigned value = 0;  // zero under the mask
  unsigned mask = 0;
};

// Empty for undefined behavior.
std::set<Bits> results(std::string_view semantics, const semantics::Operation& op, Bits a, Bits b);
std::set<Bits> select_results(std::string_view semantics, Bits condition, Bits a, Bits b);

}  // namespace theriac::enumeration
