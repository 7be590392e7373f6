// Decides where the values come from that a fragment uses but does not define.
//
// Such a value is an argument, unless the omitted code seems to compute it: its number lies in a gap, or a
// phi or a branch takes it from there. To call that value an argument would make it invariant in its loop.
#pragma once

#include <compare>
#include <optional>

#include "text/fragment/blocks.h"

namespace theriac::fragment {

// Code that is not shown: a gap in a block, or a whole stub.
struct Hole {
  friend auto operator<=>(const Hole&, const Hole&) = default;

  size_t block = 0;
  const Statement* gap = nullptr;
};

struct OutsideValue {
  std::string_view name;
  std::string type;
  std::optional<Hole> home;  // which comes before all its uses; none for an argument
};

// In the order of their first uses. The flow must be complete.
std::vector<OutsideValue> find_outside_values(const ShownCode& code, size_t entry);

}  // namespace theriac::fragment
