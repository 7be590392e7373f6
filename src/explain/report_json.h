// One function's part of `loops --json` and `memory --json`.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "explain/loop_report.h"
#include "explain/memory_report.h"

namespace theriac {

using Json = nlohmann::ordered_json;

Json json_of(const FunctionLoops& function);
Json json_of(const FunctionMemory& function);

}  // namespace theriac
