// The contents of constant arrays of bytes.
#pragma once

#include <optional>
#include <string_view>

#include "ir/module.h"

namespace theriac {

// The bytes from a constant address to the end of its array.
std::optional<std::string_view> constant_bytes(const Module& module, Value pointer);
// The bytes from a constant address up to the next zero byte, if the array has one.
std::optional<std::string_view> constant_string(const Module& module, Value pointer);

}  // namespace theriac
