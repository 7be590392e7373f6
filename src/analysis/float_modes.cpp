#include "analysis/float_modes.h"

#include <string>

namespace theriac {
namespace {

// The mode for results comes first and that for inputs last. A single mode is for both.
std::string_view subnormal_modes(const Function& fn, TypeId type) {
  const AttributePool& pool = fn.module().attributes;
  const std::optional<std::string_view> own =
      fn.types().scalar(type) == kFloat ? pool.find(fn.attributes(), "denormal-fp-math-f32") : std::nullopt;
  return own ? *own : pool.find(fn.attributes(), "denormal-fp-math").value_or("ieee");
}

}  // namespace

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
  const std::string_view modes = subnormal_modes(fn, scalar);
  if (modes.ends_with("preserve-sign")) return SubnormalInput::kSignedZero;
  return modes.ends_with("positive-zero") ? SubnormalInput::kPositiveZero : SubnormalInput::kItself;
}

bool reads_subnormals(const Function& fn, TypeId type) { return subnormal_modes(fn, type).ends_with("ieee"); }

bool keeps_subnormals(const Function& fn, TypeId type) {
  const std::string_view modes = subnormal_modes(fn, type);
  return modes.starts_with("ieee") && modes.ends_with("ieee");
}

}  // namespace theriac
