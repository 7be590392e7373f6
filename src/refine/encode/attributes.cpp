#include "refine/encode/attributes.h"

#include <algorithm>

namespace theriac::refine {
namespace {

constexpr AttributeFlags kEffectFlags = {Attribute::kNoFree, Attribute::kReadNone, Attribute::kReadOnly,
                                         Attribute::kReturned, Attribute::kNoAlias};

Attributes shared_effects(const AttributeSet& a, const AttributeSet& b, AttributeFlags flags) {
  Attributes shared;
  shared.set = {.flags = a.flags & b.flags & flags,
                .memory = a.memory | b.memory,
                .captures = {static_cast<uint8_t>(a.captures.elsewhere | b.captures.elsewhere),
                             static_cast<uint8_t>(a.captures.in_result | b.captures.in_result)}};
  return shared;
}

}  // namespace

Attributes::Attributes(const Module& module, const AttributeSet& original) {
  if (original == AttributeSet()) return;
  features = attributes_in(module, original);
  for (const Feature& feature : features) require_support(Category::kAttribute, feature.name);
  if (original.range_low) {
    ranges.emplace_back(*module.constants.integer_value(original.range_low),
                        *module.constants.integer_value(original.range_high));
  }
  if (original.has(Attribute::kByVal) && !module.types[original.type].has_fixed_size())
    throw Unsupported("a `byval` of a scalable type");
  if (original.has_any({Attribute::kByVal, Attribute::kByRef, Attribute::kStructRet}) &&
      module.types[original.type].has_fixed_size()) {
    pointee_size = module.types[original.type].alloc_size();
    pointee_align = module.types[original.type].abi_align;
  }
  set = original;
  set.type = {};
  set.range_low = set.range_high = {};
  set.text = {};
}

std::optional<std::string_view> Attributes::find(std::string_view name) const {
  const auto found = std::ranges::find(features, name, &Feature::name);
  return found == features.end() ? std::nullopt : std::optional<std::string_view>(found->value);
}

std::vector<Feature> Attributes::treated_as(Treatment treatment) const {
  std::vector<Feature> chosen = features;
  std::erase_if(chosen, [&](const Feature& one) {
    return find_treatment(Category::kAttribute, one.name) != treatment;
  });
  return chosen;
}

void Attributes::add(const Attributes& other) {
  const AttributeSet& more = other.set;
  set.flags |= more.flags;
  set.dereferenceable = std::max(set.dereferenceable, more.dereferenceable);
  set.dereferenceable_or_null = std::max(set.dereferenceable_or_null, more.dereferenceable_or_null);
  if (!set.size_arguments) set.size_arguments = more.size_arguments;
  set.memory = set.memory & more.memory;
  set.captures = set.captures & more.captures;
  set.no_fp_class |= more.no_fp_class;
  if (more.has_align) set.set_align(set.has_align ? std::max(set.align, more.align) : more.align);
  ranges.insert(ranges.end(), other.ranges.begin(), other.ranges.end());
  pointee_size = std::max(pointee_size, other.pointee_size);
  pointee_align = std::max(pointee_align, other.pointee_align);
  features.insert(features.end(), other.features.begin(), other.features.end());
  std::ranges::sort(features);
  features.erase(std::ranges::unique(features).begin(), features.end());
}

CallAttributes::CallAttributes(const Module& module, AttributeListId list, uint32_t parameter_count)
    : function(module, module.attributes.function(list)), result(module, module.attributes.result(list)) {
  for (uint32_t i = 0; i < parameter_count; ++i)
    parameters.emplace_back(module, module.attributes.parameter(list, i));
}

void CallAttributes::add(const CallAttributes& other) {
  function.add(other.function);
  result.add(other.result);
  parameters.resize(std::max(parameters.size(), other.parameters.size()));
  for (size_t i = 0; i < other.parameters.size(); ++i) parameters[i].add(other.parameters[i]);
}

CallAttributes CallAttributes::effects_shared_with(const CallAttributes& other) const {
  CallAttributes shared;
  shared.function = shared_effects(function.set, other.function.set, kEffectFlags);
  shared.result = shared_effects(result.set, other.result.set, kEffectFlags);
  for (size_t i = 0; i < std::min(parameters.size(), other.parameters.size()); ++i) {
    shared.parameters.push_back(shared_effects(parameters[i].set, other.parameters[i].set,
                                               kEffectFlags - AttributeFlags{Attribute::kNoAlias}));
  }
  return shared;
}

bool CallAttributes::has_effects_of(const CallAttributes& other) const {
  const CallAttributes all = other.effects_shared_with(other);
  const CallAttributes shared = effects_shared_with(other);
  return shared.function.set == all.function.set && shared.result.set == all.result.set &&
         std::ranges::equal(shared.parameters, std::span(all.parameters).first(shared.parameters.size()), {},
                            &Attributes::set, &Attributes::set);
}

ModRef CallAttributes::access_through(size_t parameter) const {
  const Attributes& own = parameters[parameter];
  ModRef access = function.set.memory.in(MemoryRegion::kArgument);
  if (own.set.has_any({Attribute::kReadNone, Attribute::kReadOnly})) access &= ModRef::kRead;
  if (own.set.has_any({Attribute::kReadNone, Attribute::kWriteOnly})) access &= ModRef::kWrite;
  return access;
}

}  // namespace theriac::refine
