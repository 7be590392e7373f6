#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "pipeline/registry.h"

namespace theriac {

using FileWriter = std::function<void(const std::string& name, std::string_view text)>;

// Adds the `print<...>` passes, `count-loops`, and `dot-cfg`, which hands its files to the writer.
void add_explaining_passes(PassRegistry& registry, FileWriter write);

}  // namespace theriac
