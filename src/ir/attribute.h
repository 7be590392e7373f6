// Attributes. Those that the middle end interprets are bits and numbers; the rest are kept as text.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/enum_set.h"
#include "base/interner.h"
#include "ir/align.h"
#include "ir/memory_effects.h"
#include "ir/value.h"

namespace theriac {

// In the order in which LLVM prints them.
enum class Attribute : uint8_t {
  kAllocAlign,
  kAllocPtr,
  kAlwaysInline,
  kBuiltin,
  kCold,
  kConvergent,
  kDeadOnReturn,  // of all the memory; with a size it says less, and is kept as text
  kDeadOnUnwind,
  kFlatten,
  kHot,
  kImmArg,
  kInReg,
  kInlineHint,
  kMinSize,
  kMustProgress,
  kNaked,
  kNest,
  kNoAlias,
  kNoBuiltin,
  kNoCallback,
  kNoDuplicate,
  kNoFree,
  kNoIpa,
  kNoImplicitFloat,
  kNoInline,
  kNoMerge,
  kNoRecurse,
  kNoReturn,
  kNoSync,
  kNoUndef,
  kNoUnwind,
  kNonNull,
  kNullPointerIsValid,
  kOptSize,
  kOptNone,
  kPresplitCoroutine,
  kReadNone,  // of a parameter, like kReadOnly and kWriteOnly; a function has `memory`
  kReadOnly,
  kReturned,
  kReturnsTwice,
  kSignExt,
  kSpeculatable,
  kSsp,
  kSspReq,
  kSspStrong,
  kStrictFp,
  kSwiftAsync,
  kSwiftError,
  kSwiftSelf,
  kWillReturn,
  kWritable,
  kWriteOnly,
  kZeroExt,

  // These take a type. A set has at most one of them.
  kByRef,
  kByVal,
  kElementType,
  kInAlloca,
  kPreallocated,
  kStructRet,
};
inline constexpr unsigned kAttributeCount = static_cast<unsigned>(Attribute::kStructRet) + 1;

constexpr bool takes_type(Attribute attribute) { return attribute >= Attribute::kByRef; }
using AttributeFlags = EnumSet<Attribute, kAttributeCount>;

std::string_view attribute_name(Attribute attribute);
std::optional<Attribute> attribute_named(std::string_view name);

// `"key"="value"`, or a keyword with its arguments as written: `uwtable` and `(sync)`.
struct TextAttribute {
  enum class Form : uint32_t { kKeyword, kString };

  friend bool operator==(const TextAttribute&, const TextAttribute&) = default;

  Form form = Form::kKeyword;
  StringId key;
  StringId value;
};

// What `allocsize` says: the result points to as many bytes as the product of one or two arguments.
struct SizeArguments {
  static constexpr uint32_t kAbsent = UINT32_MAX;

  constexpr explicit operator bool() const { return element_size != kAbsent; }
  friend bool operator==(SizeArguments, SizeArguments) = default;

  // The indices of those arguments.
  uint32_t element_size = kAbsent;
  uint32_t element_count = kAbsent;
};

using TextAttributesId = Id<struct TextAttributesTag>;
using AttributeSetId = Id<struct AttributeSetTag>;
using AttributeListId = Id<struct AttributeListTag>;

// The attributes of one function, result or parameter. Hashed as bytes, so it has no padding.
struct AttributeSet {
  bool has(Attribute attribute) const { return flags.has(attribute); }
  bool has_any(AttributeFlags attributes) const { return flags.has_any(attributes); }
  void add(Attribute attribute) { flags.add(attribute); }
  void remove(Attribute attribute) { flags.remove(attribute); }
  void set_align(Align alignment) {
    has_align = true;
    align = alignment;
  }
  // Whether the callee gets a copy of the pointee, and not the pointer.
  bool passes_copy() const {
    return has_any({Attribute::kByVal, Attribute::kInAlloca, Attribute::kPreallocated});
  }
  friend bool operator==(const AttributeSet&, const AttributeSet&) = default;

  AttributeFlags flags;
  uint64_t dereferenceable = 0;
  uint64_t dereferenceable_or_null = 0;
  SizeArguments size_arguments;
  TypeId type;
  Value range_low;   // inclusive
  Value range_high;  // exclusive; the range may wrap
  TextAttributesId text;
  MemoryEffects memory;
  Captures captures;
  uint16_t no_fp_class = 0;  // the mask of llvm.is.fpclass
  bool has_align = false;
  Align align;
};

static_assert(std::has_unique_object_representations_v<AttributeSet>);

// Positions in an attribute list.
inline constexpr uint32_t kFunctionSlot = 0;
inline constexpr uint32_t kResultSlot = 1;
constexpr uint32_t parameter_slot(uint32_t index) { return 2 + index; }

// Any thread may use it.
class AttributePool {
 public:
  explicit AttributePool(StringPool& strings) : strings_(strings) {}
  // For the copy of a module.
  AttributePool(const AttributePool& other, StringPool& strings)
      : strings_(strings), sets_(other.sets_), texts_(other.texts_), lists_(other.lists_) {}

  AttributeSetId intern(const AttributeSet& set) { return sets_.intern(set); }
  TextAttributesId intern(std::span<const TextAttribute> text) { return texts_.intern(text); }
  AttributeListId intern(std::span<const AttributeSetId> slots);

  const AttributeSet& operator[](AttributeSetId id) const { return sets_[id]; }
  std::span<const TextAttribute> operator[](TextAttributesId id) const { return texts_[id]; }
  // Empty sets at the end are left out.
  std::span<const AttributeSetId> operator[](AttributeListId id) const { return lists_[id]; }

  AttributeSetId id_at(AttributeListId list, uint32_t slot) const {
    const std::span<const AttributeSetId> slots = lists_[list];
    return slot < slots.size() ? slots[slot] : AttributeSetId{};
  }
  const AttributeSet& at(AttributeListId list, uint32_t slot) const { return sets_[id_at(list, slot)]; }
  const AttributeSet& function(AttributeListId list) const { return at(list, kFunctionSlot); }
  const AttributeSet& result(AttributeListId list) const { return at(list, kResultSlot); }
  const AttributeSet& parameter(AttributeListId list, uint32_t index) const {
    return at(list, parameter_slot(index));
  }
  AttributeListId with(AttributeListId list, uint32_t slot, const AttributeSet& set);

  // The value of an attribute that is kept as text.
  std::optional<std::string_view> find(const AttributeSet& set, std::string_view key) const;
  // Adds or replaces a string attribute.
  void set_string(AttributeSet& set, std::string_view key, std::string_view value);
  void remove_text(AttributeSet& set, std::string_view key);

 private:
  StringPool& strings_;
  Interner<AttributeSetId, AttributeSet> sets_;
  ListInterner<TextAttributesId, TextAttribute> texts_;
  ListInterner<AttributeListId, AttributeSetId> lists_;
};

}  // namespace theriac
