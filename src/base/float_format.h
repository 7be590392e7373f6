#pragma once

#include <cstdint>

namespace theriac {

enum class FloatFormat : uint8_t { kHalf, kBFloat, kSingle, kDouble, kX87, kQuad, kPpcDoubleDouble };

// The bits of a value, without padding.
constexpr uint32_t float_width(FloatFormat format) {
  switch (format) {
    case FloatFormat::kHalf:
    case FloatFormat::kBFloat: return 16;
    case FloatFormat::kSingle: return 32;
    case FloatFormat::kDouble: return 64;
    case FloatFormat::kX87: return 80;
    default: return 128;
  }
}

}  // namespace theriac
