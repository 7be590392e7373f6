#include "ir/debug_node.h"

#include <gtest/gtest.h>

#include "support/parsed.h"
#include "support/scratch_folder.h"
#include "text/printer.h"

namespace theriac {
namespace {

using DebugNodes = ScratchFolder;

MetadataId first_listed(const Parsed& parsed) { return parsed.module.named_metadata.at(0).operands.at(0); }

TEST_F(DebugNodes, HaveTypedFields) {
  const Parsed parsed(R"(!all = !{!7}
!7 = !DICompositeType(tag: DW_TAG_array_type, name: "a\22!3", ; a comment with !3
                      flags: DIFlagPublic | DIFlagVector, elements: !{!DISubrange(count: -1), !3}, baseType: !5, size: 64)
!3 = !DIEnumerator(name: "big", value: 18446744073709551616)
!5 = !DIBasicType(name: "int"))");
  const MetadataTable& metadata = parsed.module.metadata;
  const MetadataId array = first_listed(parsed);
  EXPECT_EQ(metadata[array].debug_kind, DebugKind::kCompositeType);
  EXPECT_EQ(number_field(metadata, array, DebugKey::kTag), 1U);
  EXPECT_EQ(number_field(metadata, array, DebugKey::kFlags), 0x803U);
  EXPECT_EQ(number_field(metadata, array, DebugKey::kLine), std::nullopt);
  EXPECT_EQ(string_field(metadata, array, DebugKey::kName), "a\"!3");
  EXPECT_EQ(string_field(metadata, node_field(metadata, array, DebugKey::kBaseType), DebugKey::kName), "int");
  const std::span<const MetadataId> elements =
      metadata.tuple_operands(node_field(metadata, array, DebugKey::kElements));
  ASSERT_EQ(elements.size(), 2U);
  EXPECT_EQ(DebugNode::of(metadata, elements[0]).value().get<int64_t>(DebugKey::kCount), -1);
  EXPECT_EQ(DebugNode::of(metadata, elements[1]).value().get<DebugLiteral>(DebugKey::kValue),
            DebugLiteral{"18446744073709551616"});
}

TEST_F(DebugNodes, ThatAreMalformedHaveNoFieldsAndArePassedOn) {
  const Parsed parsed("!all = !{!0}\n!0 = !DIFile(filename: \"a.c\", colour: red)");
  EXPECT_EQ(string_field(parsed.module.metadata, first_listed(parsed), DebugKey::kFilename), "");
  EXPECT_TRUE(mentions(print_module(parsed.module), "colour: red"));
}

TEST_F(DebugNodes, ExpressionsAreIntegersHoweverTheyAreSpelled) {
  const Parsed parsed(
      "!all = !{!DIExpression(DW_OP_plus_uconst,4096, DW_OP_stack_value), !DIExpression(35, 4096, 159)}");
  const std::span<const uint64_t> elements = parsed.module.metadata.elements(first_listed(parsed));
  EXPECT_TRUE(
      std::ranges::equal(elements, std::array<uint64_t, 3>{dwarf::kPlusUConst, 4096, dwarf::kStackValue}));
  EXPECT_FALSE(dwarf::has_operation(elements, dwarf::kFragment));
  EXPECT_EQ(parsed.module.named_metadata[0].operands[1], first_listed(parsed));
}

// Without the source's numbers, each node is printed from its fields. LLVM must then read the same module.
TEST_F(DebugNodes, MeanTheSameWithoutTheNumbersOfTheSource) {
  const std::string clang = find_llvm_tool("clang").value_or("clang");
  const std::string normalize = find_llvm_tool("opt").value_or("opt") + " -S < ";
  for (const std::string program : {"library.c", "exceptions.cc"}) {
    Parsed parsed(
        output_of(clang + " -w -g -fdebug-macro -O1 -S -emit-llvm -o - $root/tests/programs/" + program));
    write("copied.ll", print_module(parsed.module));
    parsed.module.origin.node_numbers.clear();
    parsed.module.origin.node_number_limit = 0;
    write("decoded.ll", print_module(parsed.module));
    EXPECT_FALSE(contents("decoded.ll") == contents("copied.ll"));
    EXPECT_TRUE(output_of(normalize + "decoded.ll") == output_of(normalize + "copied.ll")) << program;
  }
}

}  // namespace
}  // namespace theriac
