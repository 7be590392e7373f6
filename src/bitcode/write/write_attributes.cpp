#include <fmt/format.h>

#include "base/error.h"
#include "bitcode/attribute_codes.h"
#include "bitcode/write/blocks.h"
#include "compat/old_attributes.h"

namespace theriac::bitcode {
namespace {

class GroupEncoder {
 public:
  GroupEncoder(Operands& operands, const Enumeration& numbers)
      : operands_(operands), numbers_(numbers), module_(numbers.module) {}

  void append(const AttributeSet& set) {
    for (const Attribute attribute : set.flags) {
      if (attribute == Attribute::kDeadOnReturn && numbers_.version >= kSizedDeadOnReturnSince) {
        number(attribute_name(attribute), kAllMemory);
        continue;
      }
      start(takes_type(attribute) ? AttributeForm::kType : AttributeForm::kFlag, attribute_name(attribute));
      if (takes_type(attribute)) operands_.push_back(numbers_.types[set.type]);
    }
    if (set.has_align) number("align", set.align.bytes());
    if (set.dereferenceable != 0) number("dereferenceable", set.dereferenceable);
    if (set.dereferenceable_or_null != 0) number("dereferenceable_or_null", set.dereferenceable_or_null);
    if (set.no_fp_class != 0) number("nofpclass", set.no_fp_class);
    if (set.captures != Captures())
      numbers_.version >= kCapturesSince ? number("captures", code_of_captures(set.captures))
                                         : flag("nocapture");
    if (set.memory != MemoryEffects()) append_memory(set.memory);
    if (set.range_low) {
      const WideInt low = *module_.constants.integer_value(set.range_low);
      start(AttributeForm::kRange, "range");
      operands_.push_back(low.width());
      append_range(operands_, low, *module_.constants.integer_value(set.range_high));
    }
    const std::optional<DenormalEnvironment> denormals = numbers_.version >= kDenormalAttributeSince
                                                             ? denormal_environment(module_.attributes, set)
                                                             : std::nullopt;
    if (denormals) number("denormal_fpenv", code_of_denormals(*denormals));
    for (const TextAttribute& attribute : module_.attributes[set.text]) {
      const std::string_view key = module_.strings[attribute.key];
      const std::string_view value = module_.strings[attribute.value];
      if (denormals && (key == kDenormalKey || key == kFloatDenormalKey)) continue;
      attribute.form == TextAttribute::Form::kString ? append_strings(key, value)
                                                     : append_keyword(key, value);
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view key, std::string_view arguments) const {
    throw InputError(
        module_.origin.source.first_mention(key),
        fmt::format("the attribute '{}{}' is malformed or not known, so it cannot be written as bitcode", key,
                    arguments));
  }

  void start(AttributeForm form, std::string_view keyword) {
    const std::optional<uint64_t> code = code_of_attribute(keyword);
    if (!code) refuse(keyword, "");
    operands_.insert(operands_.end(), {static_cast<uint64_t>(form), *code});
  }
  void flag(std::string_view keyword) { start(AttributeForm::kFlag, keyword); }
  void number(std::string_view keyword, uint64_t value) {
    start(AttributeForm::kNumber, keyword);
    operands_.push_back(value);
  }

  void append_memory(MemoryEffects effects) {
    if (numbers_.version >= kMemoryAttributeSince)
      return number("memory", code_of_memory(effects, numbers_.version));
    for (const std::string_view keyword : old_memory_keywords(effects)) flag(keyword);
  }

  void append_strings(std::string_view key, std::string_view value) {
    // Each string ends at its first zero.
    if (key.find('\0') != std::string_view::npos || value.find('\0') != std::string_view::npos)
      refuse(key, "");
    operands_.push_back(
        static_cast<uint64_t>(value.empty() ? AttributeForm::kKey : AttributeForm::kKeyAndValue));
    append_text(operands_, key);
    operands_.push_back(0);
    if (value.empty()) return;
    append_text(operands_, value);
    operands_.push_back(0);
  }

  void append_keyword(std::string_view keyword, std::string_view arguments) {
    // This is kept as text only if it says what is the default.
    if (keyword == "captures") return number(keyword, code_of_captures(Captures()));
    if (const std::optional<uint64_t> value = number_for_arguments(keyword, arguments))
      return number(keyword, *value);
    if (arguments.empty() && is_bare_keyword(keyword)) return flag(keyword);
    const SmallVector<int64_t> ends = integers_in(arguments);
    if (keyword != "initializes" || ends.empty() || ends.size() % 2 != 0) refuse(keyword, arguments);
    start(AttributeForm::kRanges, keyword);
    operands_.insert(operands_.end(), {ends.size() / 2, 64});
    for (const int64_t end : ends) operands_.push_back(encode_signed(end));
  }

  Operands& operands_;
  const Enumeration& numbers_;
  const Module& module_;
};

}  // namespace

void write_attributes(BitWriter& out, const Enumeration& numbers) {
  const AttributePool& pool = numbers.module.attributes;
  if (numbers.attribute_lists.items().empty()) return;
  HashMap<std::pair<uint32_t, AttributeSetId>, uint64_t> groups;
  std::vector<Operands> lists;
  Operands operands;
  out.enter(Block::kAttributeGroups);
  for (const AttributeListId list : numbers.attribute_lists.items()) {
    lists.emplace_back();
    for (uint32_t slot = 0; slot < pool[list].size(); ++slot) {
      const AttributeSetId set = pool[list][slot];
      if (!set) continue;
      const auto [group, is_new] = groups.insert({slot, set}, groups.size() + 1);
      lists.back().push_back(*group);
      if (!is_new) continue;
      operands = {*group, position_of_slot(slot)};
      GroupEncoder(operands, numbers).append(pool[set]);
      out.record(MinorCode::kAttributeGroup, operands);
    }
  }
  out.leave();
  out.enter(Block::kAttributeLists);
  for (const Operands& list : lists) out.record(MinorCode::kAttributeList, list);
  out.leave();
}

}  // namespace theriac::bitcode
