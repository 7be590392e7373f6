// One lane of a pure instruction or intrinsic, described without reference to a module.
#pragma once

#include <cstdint>

#include "base/float_format.h"
#include "ir/intrinsic.h"
#include "ir/opcode.h"

namespace theriac::semantics {

struct LaneType {
  enum class Kind : uint8_t { kInteger, kFloat, kPointer };

  static LaneType integer(uint32_t width) { return {Kind::kInteger, {}, width}; }
  static LaneType real(FloatFormat format) { return {Kind::kFloat, format, float_width(format)}; }
  static LaneType pointer(uint32_t width) { return {Kind::kPointer, {}, width}; }

  bool is_float() const { return kind == Kind::kFloat; }
  bool operator==(const LaneType&) const = default;

  Kind kind = Kind::kInteger;
  FloatFormat format{};
  uint32_t width = 1;
};

struct Operation {
  Opcode op = Opcode::kNone;
  Intrinsic intrinsic{};  // of a call
  Flags flags{};
  Predicate predicate{};  // of a comparison
  uint8_t field = 0;      // which half of the pair that a `with.overflow` intrinsic returns
  LaneType operand;       // the type of the first operand
  LaneType result;
};

}  // namespace theriac::semantics
