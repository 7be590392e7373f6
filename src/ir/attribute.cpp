#include "ir/attribute.h"

#include <array>
#include <vector>

#include "base/small_vector.h"

namespace theriac {
namespace {

// clang-format off
constexpr std::array<std::string_view, kAttributeCount> kNames = {
    "allocalign", "allocptr", "alwaysinline", "builtin", "cold", "convergent", "dead_on_return", "dead_on_unwind",
    "flatten", "hot", "immarg", "inreg", "inlinehint", "minsize", "mustprogress", "naked", "nest", "noalias", "nobuiltin",
    "nocallback", "noduplicate", "nofree", "noipa", "noimplicitfloat", "noinline", "nomerge", "norecurse", "noreturn",
    "nosync", "noundef", "nounwind", "nonnull", "null_pointer_is_valid", "optsize", "optnone",
    "presplitcoroutine", "readnone", "readonly", "returned", "returns_twice", "signext", "speculatable",
    "ssp", "sspreq", "sspstrong", "strictfp", "swiftasync", "swifterror", "swiftself", "willreturn", "writable",
    "writeonly", "zeroext",
    "byref", "byval", "elementtype", "inalloca", "preallocated", "sret"};
// clang-format on
static_assert(kNames.back() == "sret");

}  // namespace

std::string_view attribute_name(Attribute attribute) { return kNames[static_cast<unsigned>(attribute)]; }

std::optional<Attribute> attribute_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return Attribute(found - kNames.begin());
}

AttributeListId AttributePool::intern(std::span<const AttributeSetId> slots) {
  while (!slots.empty() && !slots.back()) slots = slots.first(slots.size() - 1);
  return lists_.intern(slots);
}

AttributeListId AttributePool::with(AttributeListId list, uint32_t slot, const AttributeSet& set) {
  if (at(list, slot) == set) return list;
  SmallVector<AttributeSetId> slots(lists_[list]);
  if (slot >= slots.size()) slots.resize(slot + 1);
  slots[slot] = intern(set);
  return intern(slots);
}

std::optional<std::string_view> AttributePool::find(const AttributeSet& set, std::string_view key) const {
  for (const TextAttribute& attribute : texts_[set.text]) {
    if (strings_[attribute.key] == key) return strings_[attribute.value];
  }
  return std::nullopt;
}

void AttributePool::set_string(AttributeSet& set, std::string_view key, std::string_view value) {
  remove_text(set, key);
  std::vector<TextAttribute> text(texts_[set.text].begin(), texts_[set.text].end());
  const auto later = std::ranges::find_if(text, [&](const TextAttribute& other) {
    return other.form == TextAttribute::Form::kString && strings_[other.key] > key;
  });
  text.insert(later, {TextAttribute::Form::kString, strings_.intern(key), strings_.intern(value)});
  set.text = intern(text);
}

void AttributePool::remove_text(AttributeSet& set, std::string_view key) {
  if (!find(set, key)) return;
  std::vector<TextAttribute> text(texts_[set.text].begin(), texts_[set.text].end());
  std::erase_if(text, [&](const TextAttribute& attribute) { return strings_[attribute.key] == key; });
  set.text = intern(text);
}

}  // namespace theriac
