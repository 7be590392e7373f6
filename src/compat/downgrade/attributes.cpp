#include <bit>
#include <vector>

#include "base/small_vector.h"
#include "compat/downgrade/steps.h"

namespace theriac {
namespace {

// Adds the effects on each region that the version lacks to the region that included it then.
MemoryEffects merge_new_regions(MemoryEffects effects, LlvmVersion version) {
  using enum MemoryRegion;
  const ModRef usual = effects.in(kOther);
  if (version < kErrnoMemorySince) {
    const ModRef both = usual | effects.in(kErrno);
    effects = effects.with(kOther, both).with(kErrno, both);
  }
  if (version >= kTargetMemorySince) return effects;
  for (const MemoryRegion region : {kTarget0, kTarget1}) {
    if (effects.in(region) != usual)
      effects = effects.with(kInaccessible, effects.in(kInaccessible) | effects.in(region));
    effects = effects.with(region, effects.in(kOther));
  }
  return effects;
}

// Before `memory`, a function had one kind of access, and could limit it to two regions.
MemoryEffects with_one_access(MemoryEffects effects) {
  const ModRef access = effects.anywhere();
  if (effects.in(MemoryRegion::kOther) != ModRef::kNone) return MemoryEffects::everywhere(access);
  for (const MemoryRegion region : {MemoryRegion::kArgument, MemoryRegion::kInaccessible}) {
    if (effects.in(region) != ModRef::kNone) effects = effects.with(region, access);
  }
  return effects;
}

void downgrade_text(Module& module, AttributeSet& set, LlvmVersion version) {
  const std::span<const TextAttribute> old = module.attributes[set.text];
  std::vector<TextAttribute> text(old.begin(), old.end());
  std::erase_if(text, [&](const TextAttribute& attribute) {
    const std::string_view key = module.strings[attribute.key];
    const LlvmVersion since =
        key == "dead_on_return" ? kSizedDeadOnReturnSince : first_version_with_keyword(key);
    return attribute.form == TextAttribute::Form::kKeyword && version < since;
  });
  set.text = module.attributes.intern(std::span<const TextAttribute>(text));

  // Keeping a frame pointer in more functions is always allowed.
  const std::optional<std::string_view> frames = module.attributes.find(set, "frame-pointer");
  if (frames == "non-leaf-no-reserve" && version < 22)
    module.attributes.set_string(set, "frame-pointer", "non-leaf");
  if (frames == "reserved" && version < 19) module.attributes.set_string(set, "frame-pointer", "all");
}

AttributeSet downgrade_set(Module& module, AttributeSet set, LlvmVersion version) {
  const auto lacks = [&](std::string_view word) { return version < first_version_with_keyword(word); };
  for (const Attribute attribute : set.flags) {
    if (lacks(attribute_name(attribute))) set.remove(attribute);
  }
  if (lacks("range")) set.range_low = set.range_high = {};
  if (lacks("nofpclass")) set.no_fp_class = 0;
  if (version < kCapturesSince && set.captures != Captures::none()) set.captures = {};
  set.memory = merge_new_regions(set.memory, version);
  if (version < kMemoryAttributeSince) set.memory = with_one_access(set.memory);
  if (set.text) downgrade_text(module, set, version);
  return set;
}

}  // namespace

AttributeListId downgrade_attributes(Module& module, AttributeListId list, LlvmVersion version) {
  SmallVector<AttributeSetId> slots(module.attributes[list]);
  for (AttributeSetId& slot : slots) {
    if (slot) slot = module.attributes.intern(downgrade_set(module, module.attributes[slot], version));
  }
  return module.attributes.intern(std::span<const AttributeSetId>(slots));
}

}  // namespace theriac
