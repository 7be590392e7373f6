// Walks the IR's own tables, so that a new feature cannot be added without deciding what the prover does
// about it.
#include "refine/encode/features.h"

#include <gtest/gtest.h>

#include "text/read/attribute_keywords.h"

namespace theriac::refine {
namespace {

void expect_row(Category category, std::string_view name) {
  EXPECT_TRUE(find_treatment(category, name)) << "`" << name << "` needs a row in refine/encode/features.cpp";
}

TEST(Features, EachOpcodeAndFlagHasARow) {
  Flags in_use = Flags::kNone;
  for (auto i = static_cast<unsigned>(Opcode::kRet); i < kOpcodeCount; ++i) {
    expect_row(Category::kOpcode, opcode_name(Opcode(i)));
    in_use |= allowed_flags(Opcode(i));
  }
  EXPECT_TRUE(has(in_use, Flags::kPoisonGenerating | Flags::kFastMath | Flags::kVolatile));
  for (const std::string_view flag : flag_names(in_use)) expect_row(Category::kFlag, flag);
}

TEST(Features, EachAttributeHasARow) {
  for (const char* keyword : kTextKeywords) expect_row(Category::kAttribute, keyword);
  const Module module;
  AttributeFlags all_flags;
  for (unsigned i = 0; i < kAttributeCount; ++i) all_flags.add(Attribute(i));
  const AttributeSet everything{.flags = all_flags,
                                .dereferenceable = 1,
                                .dereferenceable_or_null = 1,
                                .type = kI8,
                                .range_low = kFalse,
                                .range_high = kTrue,
                                .memory = MemoryEffects::none(),
                                .captures = Captures::none(),
                                .no_fp_class = 1,
                                .has_align = true};
  const std::vector<Feature> features = attributes_in(module, everything);
  EXPECT_GT(features.size(), kAttributeCount);
  for (const Feature& feature : features) expect_row(Category::kAttribute, feature.name);
}

TEST(Features, EachKindOfMetadataHasARow) {
  Module module;
  // The first kind that a module has never heard of comes right after those that it knows.
  const auto end = static_cast<uint32_t>(module.metadata.attachment_kind("made up"));
  EXPECT_GT(end, 1U);
  for (uint32_t kind = 1; kind < end; ++kind)
    expect_row(Category::kMetadata, module.metadata.name(AttachmentKind(kind)));
}

TEST(Features, EachPropertyOfAGlobalHasARow) {
  const GlobalHeader header;
  // A new field stops this from compiling. Add it to `properties_of`, or to the comparison in
  // refine/interface.cpp.
  [[maybe_unused]] const auto& [name, kind, linkage, visibility, dll_storage, unnamed_addr, thread_local_mode,
                                dso_local, is_definition, is_constant, externally_initialized, is_implicit,
                                is_outdated, intrinsic, align, preferred_align, address_type, value_type,
                                initializer, attributes, attachments, comdat, section, partition,
                                other_properties, calling_convention, garbage_collector, prefix, prologue,
                                personality, source_offset] = header;
  for (const Feature& property : properties_of(Module(), header))
    expect_row(Category::kGlobalProperty, property.name);
}

TEST(Features, WhatHasNoRowIsRefusedByName) {
  EXPECT_FALSE(find_treatment(Category::kMetadata, "made.up"));
  try {
    require_support(Category::kAttribute, "made-up");
    FAIL();
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), "the attribute `made-up`");
  }
}

}  // namespace
}  // namespace theriac::refine
