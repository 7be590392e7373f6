#include "semantics/fold.h"

#include <gtest/gtest.h>

#include "ir/call.h"
#include "text/printer.h"
#include "text/reader.h"

namespace theriac {
namespace {

constexpr std::string_view kGlobals = R"(
  @a = global [4 x i32] zeroinitializer
  @b = global i32 0
  @weak = extern_weak global i32
  @table = constant {i16, [2 x i8], ptr} {i16 258, [2 x i8] c"\03\04", ptr @b}
)";

std::string folded(const std::string& instruction) {
  const SourceFile source(
      "fold.ll", std::string(kGlobals) + "define void @f() {\n%r = " + instruction + "\nret void\n}");
  Module module;
  read_module(source, module);
  const Function& fn = *module[module.find_global("f")].body;
  const InstId id = fn.first(fn.entry());
  const Inst& inst = fn[id];
  const Value result =
      inst.op == Opcode::kLoad ? fold_load(module, inst.type, fn.operand(id, 0))
      : inst.op == Opcode::kCall
          ? fold_intrinsic(module, intrinsic_of(fn, id), inst.flags, inst.type, fn.operands(id).subspan(1))
          : fold(module, inst.op, inst.flags, inst.type, inst.extra, fn.operands(id));
  return result ? print_constant(module, result) : "declined";
}

TEST(Fold, ComputesOrDeclines) {
  const auto cases = std::to_array<std::pair<const char*, const char*>>({
      {"add i8 127, 1", "-128"},
      {"add nsw i8 127, 1", "poison"},
      {"mul i128 4294967296, 4294967296", "18446744073709551616"},
      {"sdiv i8 -128, -1", "declined"},
      {"udiv i8 1, undef", "declined"},
      {"and i8 undef, 5", "0"},
      {"xor i8 undef, 5", "undef"},
      {"freeze i8 poison", "0"},
      {"shl <2 x i8> <i8 1, i8 1>, <i8 2, i8 8>", "<i8 4, i8 poison>"},
      {"bitcast <2 x i8> <i8 1, i8 2> to i16", "513"},
      {"fptosi float 300.0 to i8", "poison"},
      {"fadd double 1.5, 2.0", "3.500000e+00"},
      {"fadd double 0x0000000000000001, 0.0", "declined"},
      {"extractvalue {i8, i8} {i8 1, i8 2}, 1", "2"},
      {"call {i8, i1} @llvm.umul.with.overflow.i8(i8 16, i8 17)", "{ i8 16, i1 true }"},
      {"call i8 @llvm.vector.reduce.smax.v2i8(<2 x i8> <i8 -1, i8 3>)", "3"},
      {"call double @llvm.sin.f64(double 1.0)", "declined"},
      {"getelementptr inbounds [4 x i32], ptr @a, i64 0, i64 2",
       "getelementptr inbounds (i8, ptr @a, i64 8)"},
      {"icmp eq ptr @a, @b", "false"},
      {"icmp eq ptr getelementptr (i8, ptr @a, i64 16), @b", "declined"},
      {"icmp ne ptr @a, null", "true"},
      {"icmp ne ptr @weak, null", "declined"},
      {"load i32, ptr @table", "67305730"},
      {"load ptr, ptr getelementptr (i8, ptr @table, i64 8)", "@b"},
      {"load i8, ptr getelementptr (i8, ptr @table, i64 8)", "declined"},
      {"load i32, ptr @b", "declined"},
      {"load b32, ptr @table", "67305730"},
      {"load b64, ptr getelementptr (i8, ptr @table, i64 8)", "declined"},
      {"bitcast <2 x b8> <b8 1, b8 2> to i16", "513"},
      {"bitcast b64 bitcast (ptr @a to b64) to ptr", "@a"},
      {"bitcast b64 8 to ptr", "declined"},
      {"freeze b8 poison", "0"},
  });
  for (const auto& [instruction, result] : cases) EXPECT_EQ(folded(instruction), result) << instruction;
}

TEST(Fold, DepositsAndExtractsBitsAsALoopWould) {
  constexpr uint32_t kWidth = 5;
  Module module;
  const auto number = [&](uint32_t bits) { return module.constants.integer(WideInt(kWidth, bits)); };
  for (uint32_t value = 0; value < 1U << kWidth; ++value) {
    for (uint32_t mask = 0; mask < 1U << kWidth; ++mask) {
      uint32_t deposited = 0;
      uint32_t extracted = 0;
      for (uint32_t position = 0, count = 0; position < kWidth; ++position) {
        if ((mask >> position & 1) == 0) continue;
        deposited |= (value >> count & 1) << position;
        extracted |= (value >> position & 1) << count++;
      }
      const std::array arguments = {number(value), number(mask)};
      ASSERT_EQ(fold_intrinsic(module, Intrinsic::kPDep, Flags::kNone, TypeId(kWidth), arguments),
                number(deposited));
      ASSERT_EQ(fold_intrinsic(module, Intrinsic::kPExt, Flags::kNone, TypeId(kWidth), arguments),
                number(extracted));
    }
  }
}

}  // namespace
}  // namespace theriac
