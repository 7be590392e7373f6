// Finds the adapter, the plugin with which theriac runs inside clang.
#pragma once

#include <optional>
#include <string>

#include "driver/command_line.h"

namespace theriac::driver {

// The adapter's path, if there is one and it was built for this clang. Starts no process.
std::optional<std::string> adapter_for(const std::string& clang);

// A command for clang, changed so that it loads the adapter.
Words with_adapter(Words words, const std::string& adapter);

}  // namespace theriac::driver
