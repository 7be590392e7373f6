#pragma once

#include <span>
#include <string_view>

#include "ir/builder.h"

namespace theriac {

// A table's name derives from its function's, so that no other thread can be asking for it.
inline bool can_name_tables(const Function& fn) {
  return !fn.global().name.empty() && fn.global().name.find('#') == std::string_view::npos;
}

// Loads `entries[index]` from a new constant array, whose name begins with the prefix. The
// index is read without sign, and must be in range.
Value load_from_table(const Function& fn, Builder& builder, std::string_view prefix,
                      std::span<const Value> entries, Value index);

}  // namespace theriac
