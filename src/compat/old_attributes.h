// Until LLVM 16, keywords such as `readonly` and `argmemonly` on a function said what `memory` says today.
#pragma once

#include <optional>
#include <string_view>

#include "base/small_vector.h"
#include "ir/memory_effects.h"

namespace theriac {

// Nothing if it is no such keyword. Several keywords mean what all of them allow.
std::optional<MemoryEffects> memory_once_named(std::string_view keyword);
// The effects must have been downgraded.
SmallVector<std::string_view> old_memory_keywords(MemoryEffects effects);

}  // namespace theriac
