// What every reader refuses, so that the code after it can rely on these bounds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace theriac {

// Of types, constants and inline metadata, which are walked by recursion.
inline constexpr unsigned kMaxNesting = 1024;
inline constexpr uint32_t kMaxIntegerWidth = 1U << 23;
inline constexpr uint32_t kMaxVectorLength = 1U << 20;
inline constexpr uint32_t kMaxAddressSpace = (1U << 24) - 1;
// Of attributes or attachments in one place, where each is compared with the others.
inline constexpr size_t kMaxAnnotations = 1024;

}  // namespace theriac
