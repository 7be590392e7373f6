// How bitcode encodes attributes. A group holds those of one function, result or parameter, each as a form, a
// code, and what the form calls for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/small_vector.h"
#include "compat/denormal_modes.h"
#include "compat/version.h"
#include "ir/attribute.h"

namespace theriac::bitcode {

enum class AttributeForm : uint8_t {
  kFlag = 0,
  kNumber = 1,
  kKey = 3,          // no code, but a string that ends in a zero
  kKeyAndValue = 4,  // two such strings
  kType = 6,
  kRange = 7,   // width, range
  kRanges = 8,  // count, width, ranges
};

// The position of a group is zero for the result, then that of each parameter, and this for the function.
inline constexpr uint64_t kFunctionPosition = UINT32_MAX;
constexpr uint64_t position_of_slot(uint32_t slot) {
  return slot == kFunctionSlot ? kFunctionPosition : slot - 1;
}
constexpr uint64_t slot_at_position(uint64_t position) {
  return position == kFunctionPosition ? kFunctionSlot : position + 1;
}

// Empty if the code is unknown.
std::string_view attribute_for_code(uint64_t code);
std::optional<uint64_t> code_of_attribute(std::string_view keyword);

// Whether the IR keeps the attribute as text, and it needs no arguments.
bool is_bare_keyword(std::string_view keyword);

uint64_t code_of_memory(MemoryEffects effects, LlvmVersion version);
std::optional<MemoryEffects> memory_for_code(uint64_t code, std::optional<LlvmVersion> version);

constexpr uint64_t code_of_captures(Captures captures) {
  return captures.elsewhere << 4 | captures.in_result;
}
constexpr Captures captures_for_code(uint8_t code) {
  return {static_cast<uint8_t>(code >> 4), static_cast<uint8_t>(code & Captures::kAll)};
}

uint64_t code_of_denormals(DenormalEnvironment environment);
DenormalEnvironment denormals_for_code(uint8_t code);

// Since LLVM 23 `dead_on_return` has a size, which is this for all of the memory.
inline constexpr uint64_t kAllMemory = UINT64_MAX;

// The IR keeps some attributes as text, such as `uwtable(sync)`, whose arguments bitcode packs into a number.
// Each conversion gives nothing if the attribute has no number, or cannot have these arguments.
std::optional<std::string> arguments_for_number(std::string_view keyword, uint64_t number);
std::optional<uint64_t> number_for_arguments(std::string_view keyword, std::string_view arguments);
// All the integers in a text such as "((0, 4), (8, 12))".
SmallVector<int64_t> integers_in(std::string_view arguments);

}  // namespace theriac::bitcode
