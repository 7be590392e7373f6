#include "analysis/float_modes.h"

#include <string>

namespace theriac {

bool moving_may_change_floats(const Function& fn) {
  const std::string_view triple = fn.module().triple;
  const std::string features =
      std::string(fn.module().attributes.find(fn.attributes(), "target-features").value_or("")) + ",";
  const auto lists = [&](const char* feature) { return features.find(feature) != std::string::npos; };
  if (triple.starts_with("x86_64")) return lists("-sse,") || lists("-sse2,");
  const bool is_x86 = triple.starts_with('i') && triple.substr(0, triple.find('-')).ends_with("86");
  return (is_x86 && !lists("+sse2,")) || triple.starts_with("m68k");
}

SubnormalInput subnormal_input(const Function& fn, TypeId scalar) {
  const AttributePool& pool = fn.module().attributes;
  std::optional<std::string_view> modes =
      scalar == kFloat ? pool.find(fn.attributes(), "denormal-fp-math-f32") : std::nullopt;
  if (!modes) modes = pool.find(fn.attributes(), "denormal-fp-math");
  // The mode for results comes first and that for inputs last. A single mode is for both.
  if (modes && modes->ends_with("preserve-sign")) return SubnormalInput::kSignedZero;
  return modes && modes->ends_with("positive-zero") ? SubnormalInput::kPositiveZero : SubnormalInput::kItself;
}

}  // namespace theriac
