// Damaged and forged bitcode gets an error with its offset.
#include <gtest/gtest.h>

#include "api/theriac.h"
#include "bitcode/write/bit_writer.h"
#include "fuzz/target.h"
#include "support/scratch_folder.h"

namespace theriac::bitcode {
namespace {

std::string bitcode_of_case(const std::string& name) {
  return as_bitcode(SourceFile::open(repository_path("tests/cases/bitcode/" + name)).text());
}

// Empty if the bytes are a valid module.
std::string error_in(std::string_view bytes) {
  const Input input = Input::decode(SourceFile("a.bc", bytes));
  try {
    TaskPool pool(1);
    read_bodies(*load(input), pool);
    return "";
  } catch (const InputError& error) {
    return input.source.render(error);
  }
}

// A file whose module has what the function writes. Its first types are i32, void and `void ()`.
std::string forged(
    FunctionRef<void(BitWriter&)> write_contents,
    FunctionRef<void(BitWriter&)> write_types = [](BitWriter&) {}, std::string_view producer = "LLVM22.1.0") {
  BitWriter out;
  out.append(kMagic);
  out.enter(Block::kIdentification);
  out.text_record(MinorCode::kProducer, producer);
  out.leave();
  out.enter(Block::kModule);
  out.record(ModuleCode::kVersion, {kModuleVersion});
  out.write_shared_abbreviations();
  out.enter(Block::kTypes);
  out.record(TypeCode::kInteger, {32});
  out.record(TypeCode::kVoid, {});
  out.record(TypeCode::kFunction, {0, 1});
  write_types(out);
  out.leave();
  write_contents(out);
  out.leave();
  out.enter(Block::kStringTable);
  out.blob_record(static_cast<uint32_t>(MinorCode::kText), {}, std::array<std::string_view, 1>{"f"});
  out.leave();
  return std::string(out.bytes());
}
constexpr uint64_t kI32Type = 0, kFunctionType = 2, kNextType = 3;

std::string forged_body(FunctionRef<void(BitWriter&)> write_records,
                        std::string_view producer = "LLVM22.1.0") {
  const auto write_function = [&](BitWriter& out) {
    out.record(ModuleCode::kFunction, {0, 1, kFunctionType, 0, 0, 0});
    out.enter(Block::kFunction);
    write_records(out);
    out.leave();
  };
  return forged(write_function, [](BitWriter&) {}, producer);
}

std::string forged_block(
    Block block, FunctionRef<void(BitWriter&)> write_records,
    FunctionRef<void(BitWriter&)> write_types = [](BitWriter&) {}) {
  const auto write_block = [&](BitWriter& out) {
    out.enter(block);
    write_records(out);
    out.leave();
  };
  return forged(write_block, write_types);
}

#define EXPECT_REFUSED(bytes, message) EXPECT_PRED2(mentions, error_in(bytes), message)

TEST(DamagedBitcode, EveryCutIsRefusedWithAnOffset) {
  const std::string bytes = bitcode_of_case("code.ll");
  ASSERT_EQ(error_in(bytes), "");
  for (size_t size = kMagic.size(); size < bytes.size(); ++size)
    ASSERT_TRUE(error_in(bytes.substr(0, size)).starts_with("a.bc: byte ")) << size;
}

TEST(DamagedBitcode, MutantsAreRefusedOrOptimized) {
  constexpr int kRounds = 300;
  std::mt19937 random(18);
  for (const char* name : {"code.ll", "debug.ll", "recent.ll"}) {
    const std::string seed = bitcode_of_case(name);
    ASSERT_TRUE(try_input(seed)) << name;
    int accepted = 0;
    for (int round = 0; round < kRounds; ++round) accepted += try_input(mutate_bits(seed, random)) ? 1 : 0;
    EXPECT_GT(accepted, 0) << name;
    EXPECT_LT(accepted, kRounds) << name;
  }
}

TEST(DamagedBitcode, AnErrorInABodyNamesTheFunctionAndTheInstruction) {
  const auto unknown_second = [](BitWriter& out) {
    out.record(FunctionCode::kBlockCount, {1});
    out.record(FunctionCode::kFence, {3, 1});
    out.record(79, {});
  };
  EXPECT_REFUSED(
      forged_body(unknown_second),
      ", in @f: error: 79 is not a known kind of record among instructions\n  at its instruction 2\n");
  EXPECT_REFUSED(forged_body(unknown_second, "LLVM99.0.0"), "LLVM 99, is newer");
  const auto weak_fence = [](BitWriter& out) {
    out.record(FunctionCode::kBlockCount, {1});
    out.record(FunctionCode::kFence, {2, 1});
    out.record(FunctionCode::kRet, {});
  };
  EXPECT_REFUSED(forged_body(weak_fence),
                 ", in @f: error: a fence needs a stronger ordering\n  fence monotonic\n");
}

TEST(DamagedBitcode, ANewOperandIsIgnoredOnlyIfItIsZero) {
  const auto with_operand = [](uint64_t operand) {
    return forged_body(
        [&](BitWriter& out) {
          out.record(FunctionCode::kBlockCount, {1});
          out.record(FunctionCode::kUnreachable, {operand});
        },
        "LLVM99.0.0");
  };
  EXPECT_EQ(error_in(with_operand(0)), "");
  EXPECT_REFUSED(with_operand(1), "more operands than are known");
}

TEST(DamagedBitcode, AForgedNumberAllocatesNothing) {
  constexpr uint64_t kHuge = 4'000'000'000;
  EXPECT_REFUSED(forged_body([&](BitWriter& out) { out.record(FunctionCode::kBlockCount, {kHuge}); }),
                 "not a valid number of blocks");
  EXPECT_REFUSED(
      forged_block(Block::kMetadata, [&](BitWriter& out) { out.record(MetadataCode::kTuple, {kHuge}); }),
      "not a valid index of metadata");
  const auto far_parameter = [&](BitWriter& out) {
    out.enter(Block::kAttributeGroups);
    out.record(MinorCode::kAttributeGroup, {1, kHuge, 0, 68});
    out.leave();
    out.enter(Block::kAttributeLists);
    out.record(MinorCode::kAttributeList, {1});
    out.leave();
  };
  EXPECT_REFUSED(forged(far_parameter), "more memory than the size of the file justifies");
  const auto wide_integers = [](BitWriter& out) {
    out.record(ConstantCode::kSetType, {kNextType});
    for (uint64_t i = 0; i < 100; ++i) out.record(ConstantCode::kInteger, {i});
  };
  EXPECT_REFUSED(forged_block(Block::kConstants, wide_integers,
                              [](BitWriter& out) { out.record(TypeCode::kInteger, {1U << 23}); }),
                 "more memory than the size of the file justifies");
}

TEST(DamagedBitcode, SharingCannotMakeAHugeOrEndlessTree) {
  constexpr uint64_t kLevels = 40;
  const auto nest = [](TypeCode code, uint64_t levels) {
    return [=](BitWriter& out) {
      for (uint64_t i = 0, inner = kI32Type; i < levels; inner = kNextType + i++)
        code == TypeCode::kArray ? out.record(code, {2, inner}) : out.record(code, {0, inner, inner});
    };
  };
  const auto doubling = [&](BitWriter& out) {
    out.record(ConstantCode::kInteger, {2});
    for (uint64_t i = 0; i < kLevels; ++i) {
      out.record(ConstantCode::kSetType, {kNextType + i});
      out.record(ConstantCode::kAggregate, {i, i});
    }
  };
  const auto nothing = [](BitWriter&) {};
  EXPECT_REFUSED(forged_block(Block::kConstants, doubling, nest(TypeCode::kArray, kLevels)),
                 "spelled out, this has more");
  EXPECT_REFUSED(forged(nothing, nest(TypeCode::kLiteralStruct, kLevels)), "spelled out, this has more");
  EXPECT_REFUSED(forged(nothing, nest(TypeCode::kArray, 2000)), "nested more than 1024 levels");
  EXPECT_REFUSED(
      forged(nothing, [](BitWriter& out) { out.record(TypeCode::kIdentifiedStruct, {0, kNextType}); }),
      "contains itself");
  EXPECT_REFUSED(
      forged_block(Block::kConstants, [](BitWriter& out) { out.record(ConstantCode::kBinary, {0, 0, 0}); }),
      "contains itself");
}

TEST(DamagedBitcode, ASharedTreeCannotBeUsedWithoutEnd) {
  constexpr uint64_t kLevels = 20, kTreeType = kNextType + kLevels - 1;
  const auto types = [](BitWriter& out) {
    for (uint64_t i = 0, inner = kI32Type; i < kLevels; inner = kNextType + i++)
      out.record(TypeCode::kArray, {2, inner});
  };
  // The function is value 0, and the tree is the last one.
  const auto with_tree = [&](FunctionRef<void(BitWriter&)> write_uses) {
    const auto contents = [&](BitWriter& out) {
      out.record(ModuleCode::kFunction, {0, 1, kFunctionType, 0, 0, 0});
      out.enter(Block::kConstants);
      out.record(ConstantCode::kInteger, {2});
      for (uint64_t i = 0; i < kLevels; ++i) {
        out.record(ConstantCode::kSetType, {kNextType + i});
        out.record(ConstantCode::kAggregate, {i + 1, i + 1});
      }
      out.leave();
      out.enter(Block::kFunction);
      out.record(FunctionCode::kBlockCount, {1});
      write_uses(out);
      out.record(FunctionCode::kRet, {});
      out.leave();
    };
    return forged(contents, types);
  };
  const auto in_metadata = [&](size_t count) {
    return with_tree([&](BitWriter& out) {
      out.enter(Block::kMetadata);
      out.record(MetadataCode::kValue, {kTreeType, kLevels + 1});
      out.record(MetadataCode::kTuple, Operands(count, 1));
      out.leave();
    });
  };
  const auto in_instructions = [&](uint64_t count) {
    return with_tree([&](BitWriter& out) {
      for (uint64_t i = 1; i <= count; ++i) out.record(FunctionCode::kFreeze, {i});
    });
  };
  EXPECT_EQ(error_in(in_metadata(2)), "");
  EXPECT_REFUSED(in_metadata(100), "more memory than the size of the file justifies");
  EXPECT_EQ(error_in(in_instructions(2)), "");
  EXPECT_REFUSED(in_instructions(100), "more memory than the size of the file justifies");
}

TEST(DamagedBitcode, AFunctionHasOneBlockOfConstants) {
  const auto two_blocks = [](BitWriter& out) {
    for (uint64_t i = 0; i < 2; ++i) {
      out.enter(Block::kConstants);
      out.record(ConstantCode::kInteger, {i});
      out.leave();
    }
  };
  EXPECT_REFUSED(forged_body(two_blocks), "already has a block of constants");
}

TEST(DamagedBitcode, AnAbbreviationCannotMakeOperandsFromNothing) {
  // The writer makes the operands of a blob literals.
  const auto with_literals = [](size_t count) {
    return forged_block(Block::kMetadata, [&](BitWriter& out) {
      out.blob_record(static_cast<uint32_t>(MetadataCode::kTuple), Operands(count), {});
    });
  };
  EXPECT_EQ(error_in(with_literals(7)), "");
  EXPECT_REFUSED(with_literals(8), "too many operands from too few bits");
}

TEST(DamagedBitcode, AFileThatWasTreatedAsTextIsCalledSo) {
  EXPECT_REFUSED("", "the file is empty");
  std::string with_crlf;
  std::string utf8;
  std::string utf16 = "\xff\xfe";
  for (const char c : bitcode_of_case("debug.ll")) {
    with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
    utf8 += static_cast<uint8_t>(c) >= 0x80 ? "\ufffd" : std::string(1, c);
    utf16 += {c, '\0'};
  }
  EXPECT_REFUSED(with_crlf, "line ends of this bitcode were converted");
  EXPECT_REFUSED(utf8, "converted as if it were text");
  EXPECT_REFUSED(utf16, "converted as if it were text");
}

TEST(DamagedBitcode, AValueInABundleIsAnOperandEvenAsMetadata) {
  const auto definition = [](BitWriter& out) {
    out.enter(Block::kBundleTags);
    out.text_record(MinorCode::kText, "tag");
    out.leave();
    out.record(ModuleCode::kFunction, {0, 1, kNextType, 0, 0, 0});
    out.enter(Block::kFunction);
    out.record(FunctionCode::kBlockCount, {1});
    out.enter(Block::kMetadata);
    out.record(MetadataCode::kValue, {kI32Type, 1});
    out.leave();
    out.record(FunctionCode::kBundle, {0, kMetadataOperand, 2});
    out.record(FunctionCode::kCall, {0, CallBits::kHasType, kNextType, 2, 1});
    out.record(FunctionCode::kRet, {});
    out.leave();
  };
  const std::string bytes =
      forged(definition, [](BitWriter& out) { out.record(TypeCode::kFunction, {0, 1, kI32Type}); });
  TaskPool pool(1);
  std::string text;
  write(
      *load(Input::decode(SourceFile("a.bc", bytes))), [&](std::string_view piece) { text += piece; }, pool);
  EXPECT_PRED2(mentions, text, R"([ "tag"(i32 %0) ])");
}

TEST(DamagedBitcode, ALongStringCannotBeUsedWithoutEnd) {
  const auto uses = [](uint32_t code, size_t count, const Operands& operands) {
    return forged_block(Block::kMetadata, [&](BitWriter& out) {
      const std::string text(1 << 20, 'x');
      BitWriter sizes;
      sizes.variable(text.size(), 6);
      sizes.align();
      out.blob_record(static_cast<uint32_t>(MetadataCode::kStrings),
                      std::array<uint64_t, 2>{1, sizes.bytes().size()},
                      std::array<std::string_view, 2>{sizes.bytes(), text});
      for (size_t i = 0; i < count; ++i) out.record(code, operands);
    });
  };
  constexpr uint32_t kTuple = 3, kFile = 16;
  EXPECT_EQ(error_in(uses(kTuple, 10, {1})), "");
  EXPECT_REFUSED(uses(kTuple, 1000, {1}), "more memory than the size of the file justifies");
  EXPECT_REFUSED(uses(kFile, 1000, {0, 1, 1}), "more memory than the size of the file justifies");
}

TEST(DamagedBitcode, ASectionOfWebAssemblyMustLieInTheFile) {
  using namespace std::string_literals;
  const std::string header = "\0asm\1\0\0\0"s;
  EXPECT_REFUSED(header + "\0\x7f\7.llvmbc"s, "points past its end");
  EXPECT_REFUSED(header + "\0\1\7.llvmbc"s, "points past its end");
  EXPECT_REFUSED(header + "\0\xff\xff\xff\xff\xff"s, "more than 32 bits");
}

class ForeignBitcode : public ScratchFolder {
 protected:
  static constexpr std::string_view kProducer = "APPLE_1_1300.0.29.30_0";
};

TEST_F(ForeignBitcode, MemoryOfTheTargetIsNotAssumedUntouched) {
  const auto with_memory = [&](uint64_t accesses) {
    constexpr uint64_t kMemory = 86, kRevision = uint64_t{1} << 56;
    const auto declaration = [&](BitWriter& out) {
      out.enter(Block::kAttributeGroups);
      out.record(MinorCode::kAttributeGroup, {1, UINT32_MAX, 1, kMemory, kRevision | accesses});
      out.leave();
      out.enter(Block::kAttributeLists);
      out.record(MinorCode::kAttributeList, {1});
      out.leave();
      out.record(ModuleCode::kFunction, {0, 1, kFunctionType, 0, 1, 0, 1});
    };
    write("a.bc", forged(declaration, [](BitWriter&) {}, kProducer));
    return output_of("theriac opt a.bc");
  };
  EXPECT_PRED2(mentions, with_memory(0x55), "memory(read)");
  EXPECT_PRED2(mentions, with_memory(0x155), "memory(read, target_mem1: none)");
}

TEST_F(ForeignBitcode, AMemoryOperandOfAssemblyGetsItsType) {
  const auto types = [](BitWriter& out) {
    out.record(TypeCode::kTypedPointer, {kI32Type, 0});
    out.record(TypeCode::kFunction, {0, 1, kNextType});
  };
  const auto definition = [](BitWriter& out) {
    out.record(ModuleCode::kFunction, {0, 1, kNextType + 1, 0, 0, 0});
    out.enter(Block::kFunction);
    out.record(FunctionCode::kBlockCount, {1});
    out.enter(Block::kConstants);
    out.record(ConstantCode::kSetType, {kNextType});
    out.record(ConstantCode::kUntypedAssembly, {0, 0, 2, '*', 'm'});
    out.leave();
    out.record(FunctionCode::kCall, {0, CallBits::kHasType, kNextType + 1, 1, 2});
    out.record(FunctionCode::kRet, {});
    out.leave();
  };
  write("a.bc", forged(definition, types, kProducer));
  EXPECT_PRED2(mentions, output_of("theriac opt a.bc"), "(ptr elementtype(i32) %0)");
}

class OldBitcode : public ScratchFolder {};

TEST_F(OldBitcode, GoesThroughLlvmDis) {
  write("a.bc", forged([](BitWriter&) {}, [](BitWriter&) {}, "LLVM12.0.1"));
  EXPECT_TRUE(mentions(shell("PATH=. \"$0\" opt a.bc").errors, "needs llvm-dis"));
  write("llvm-dis-12", "#!/bin/sh\necho '@from_the_tool = global i8 0'\n");
  EXPECT_TRUE(mentions(output_of("chmod +x llvm-dis-12; PATH=. \"$0\" opt a.bc"), "@from_the_tool"));
}

}  // namespace
}  // namespace theriac::bitcode
