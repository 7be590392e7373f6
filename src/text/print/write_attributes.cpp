#include <bit>

#include "compat/denormal_modes.h"
#include "compat/old_attributes.h"
#include "text/print/writer.h"

namespace theriac {

void Writer::write_mask(std::span<const MaskSpelling> words, unsigned bits, std::string_view prefix,
                        std::string_view separator) {
  for (const MaskSpelling& spelling : words) {
    if ((bits & spelling.bits) != spelling.bits) continue;
    out_ << std::exchange(prefix, separator) << spelling.word;
    bits &= ~spelling.bits;
    if (bits == 0) return;
  }
}

void Writer::write_group_reference(AttributeListId list) {
  if (const AttributeSetId id = module_.attributes.id_at(list, kFunctionSlot))
    out_ << " #" << numbering_.group(id);
}

void Writer::write_group_definition(AttributeSetId id) {
  out_ << "attributes #" << numbering_.group(id) << " = {";
  spell_attributes(module_.attributes[id], true);
  out_ << " }\n";
}

void Writer::spell_attributes(const AttributeSet& set, bool in_group) {
  for (const Attribute attribute : set.flags) {
    out_ << ' ' << attribute_name(attribute);
    if (takes_type(attribute)) {
      out_ << '(';
      write_type(set.type);
      out_ << ')';
    }
  }
  if (set.has_align) out_ << (in_group ? " align=" : " align ") << set.align.bytes();
  if (set.captures != Captures()) write_captures(set.captures);
  if (set.dereferenceable != 0) out_ << " dereferenceable(" << set.dereferenceable << ')';
  if (set.dereferenceable_or_null != 0)
    out_ << " dereferenceable_or_null(" << set.dereferenceable_or_null << ')';
  if (set.memory != MemoryEffects()) write_memory_effects(set.memory);
  if (set.no_fp_class != 0) {
    write_mask(kFloatClassWords, set.no_fp_class, " nofpclass(", " ");
    out_ << ')';
  }
  if (set.range_low) {
    out_ << " range(";
    write_type(module_.type_of_constant(set.range_low));
    out_ << ' ' << constants_.integer_value(set.range_low)->to_signed_string() << ", "
         << constants_.integer_value(set.range_high)->to_signed_string() << ')';
  }
  const std::optional<DenormalEnvironment> denormals =
      version_ >= kDenormalAttributeSince ? denormal_environment(module_.attributes, set) : std::nullopt;
  if (denormals) out_ << " denormal_fpenv(" << to_string(*denormals) << ')';
  for (const TextAttribute& attribute : module_.attributes[set.text]) {
    const std::string_view key = module_.strings[attribute.key];
    if (denormals && (key == kDenormalKey || key == kFloatDenormalKey)) continue;
    const std::string_view value = module_.strings[attribute.value];
    if (attribute.form == TextAttribute::Form::kString) {
      (out_ << ' ').append_quoted(key);
      if (!value.empty()) (out_ << '=').append_quoted(value);
    } else if (in_group && key == "alignstack" && !value.empty()) {
      out_ << " alignstack=" << value.substr(1, value.size() - 2);
    } else {
      out_ << ' ' << key << value;
    }
  }
}

void Writer::write_memory_keywords(MemoryEffects effects) {
  for (const std::string_view keyword : old_memory_keywords(effects)) out_ << ' ' << keyword;
}

void Writer::write_memory_effects(MemoryEffects effects) {
  if (version_ < kMemoryAttributeSince) return write_memory_keywords(effects);
  const ModRef usual = effects.in(MemoryRegion::kOther);
  out_ << " memory(";
  std::string_view separator;
  if (usual != ModRef::kNone || effects == MemoryEffects::none()) {
    out_ << spelling(kModRefWords, usual);
    separator = ", ";
  }
  for (unsigned i = 0; i < kMemoryRegionCount; ++i) {
    if (const ModRef access = effects.in(MemoryRegion(i)); access != usual)
      out_ << std::exchange(separator, ", ") << kRegionWords[i] << ": " << spelling(kModRefWords, access);
  }
  out_ << ')';
}

void Writer::write_captures(Captures captures) {
  if (version_ < kCapturesSince) {
    out_ << " nocapture";
    return;
  }
  const auto write_components = [&](uint8_t components) {
    if (components == 0) out_ << "none";
    write_mask(kCaptureWords, components, "", ", ");
  };
  const bool result_differs = captures.in_result != captures.elsewhere;
  out_ << " captures(";
  if (captures.elsewhere != 0 || !result_differs) write_components(captures.elsewhere);
  if (result_differs) {
    out_ << (captures.elsewhere != 0 ? ", ret: " : "ret: ");
    write_components(captures.in_result);
  }
  out_ << ')';
}

}  // namespace theriac
