// How a function treats subnormal numbers. The IR keeps that in the two string attributes that LLVM had until
// version 22, and this converts them to and from `denormal_fpenv`, which has replaced them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/attribute.h"
#include "ir/spellings.h"

namespace theriac {

inline constexpr std::string_view kDenormalKey = "denormal-fp-math";
inline constexpr std::string_view kFloatDenormalKey = "denormal-fp-math-f32";

enum class DenormalMode : uint8_t { kIeee, kPreserveSign, kPositiveZero, kDynamic };
inline constexpr Spellings<4> kDenormalWords = {"ieee", "preservesign", "positivezero", "dynamic"};

struct DenormalModes {
  friend bool operator==(DenormalModes, DenormalModes) = default;

  DenormalMode results = DenormalMode::kIeee;
  DenormalMode inputs = DenormalMode::kIeee;
};

struct DenormalEnvironment {
  DenormalModes usual;
  DenormalModes of_float;
};

// Nothing if the set has neither string, or one that is malformed.
std::optional<DenormalEnvironment> denormal_environment(const AttributePool& pool, const AttributeSet& set);
// The keys and values, without those that state a default.
std::vector<std::pair<std::string_view, std::string>> as_string_attributes(DenormalEnvironment environment);
// What stands in the parentheses of `denormal_fpenv`.
std::string to_string(DenormalEnvironment environment);

}  // namespace theriac
