// Where the record of each kind of debug node keeps the fields of ir/debug_schema.h.
//
// The first operand of each record has "is distinct" in its lowest bit. LLVM adds fields at the end, so a
// record of an older version is shorter, and what it lacks has its usual value.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "compat/version.h"
#include "ir/debug_schema.h"

namespace theriac::bitcode {

enum class SlotForm : uint8_t {
  kNumber,
  kSigned,
  kPlusOne,  // zero means that the field is absent
  kString,   // one more than the index of a string, or zero for an empty one
  kNode,
  kBound,      // a node, which is an i64 constant for what the IR keeps as a signed number
  kOperation,  // a node, which is an expression for what text may give as a signed number
  kSize,       // a number, unless the record has `DebugLayout::size_flag`; then a node or an i64 constant
};

struct Slot {
  DebugKey key;
  uint8_t position;
  SlotForm form = SlotForm::kNumber;
  // Text must state the field even if it has its usual value.
  bool is_required = false;
  // What a number is if a node lacks the field.
  uint64_t usual = 0;
  // The bits of the operand that hold a number.
  uint8_t shift = 0;
  uint8_t width = 64;
};

struct DebugLayout {
  static constexpr size_t kMaxSize = 32;

  DebugKind kind;
  uint32_t code;
  std::span<const Slot> slots;
  // The bits of the first operand that tell today's record from those before LLVM 13.
  uint64_t header = 0;
  // The bit of the first operand that turns each size into a node.
  uint64_t size_flag = 0;

  // The rest follows from the slots.
  uint32_t size = 1;
  uint32_t string_positions = 0;  // as a set of bits, like the next two
  uint32_t node_positions = 0;
  uint32_t size_positions = 0;
};

const DebugLayout& layout_of(DebugKind kind);
// Null if the code is not that of a debug node.
const DebugLayout* layout_for_code(uint32_t code);
// The number of operands that the version knows.
uint32_t record_size(const DebugLayout& layout, LlvmVersion version);

// Some records have more than slots can describe.
// An enumerator has the width of its value here, and after its slots the value's words.
inline constexpr size_t kEnumeratorWidthPosition = 1;
// A fixed-point type ends in two integers, each as `words << 32 | width` and then the words.
// Since LLVM 23 these fields follow them.
inline constexpr std::array kLastFixedPointKeys = {DebugKey::kFile, DebugKey::kLine, DebugKey::kScope};
inline constexpr LlvmVersion kFixedPointPlaceSince = 23;
// A generic node ends in its operands.
// A compile unit has this bit in its language if that is a `sourceLanguageName`.
inline constexpr size_t kLanguagePosition = 1;
inline constexpr uint64_t kIsLanguageName = uint64_t{1} << 63;
// A file has this operand only if it has a source, which may be empty.
inline constexpr size_t kFileSourcePosition = 5;

}  // namespace theriac::bitcode
