// The notes on poison, against what the interpreter does with it.
#include "explain/poison_notes.h"

#include <gtest/gtest.h>

#include "support/parsed.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

constexpr int kUndefinedBehavior = 99;

struct Subject {
  std::string type;         // of %x
  std::string instruction;  // which uses %x once
};

// A program in which the instruction comes first in @f, and gets poison from main.
std::string program_for(const Subject& subject) {
  return "@a = global [8 x i64] zeroinitializer\n@b = global [8 x i64] zeroinitializer\n"
         "define void @takes(i64 %v) { ret void }\n"
         "define void @points(ptr %p) { ret void }\n"
         "define void @f(" +
         subject.type + " %x) {\n" + subject.instruction +
         "\nbr label %end\nend: ret void }\n"
         "define i32 @main() { call void @f(" +
         subject.type + " poison)\nret i32 0 }";
}

const Function& function_f(const Parsed& parsed) {
  return *parsed.module[parsed.module.find_global("f")].body;
}

TEST(PoisonNotes, AUseIsFatalExactlyIfTheInterpreterStopsThere) {
  const std::vector<Subject> subjects = {
      {"i64", "call void @llvm.memset.p0.i64(ptr @a, i8 0, i64 %x, i1 false)"},
      {"i8", "call void @llvm.memset.p0.i64(ptr @a, i8 %x, i64 8, i1 false)"},
      {"ptr", "call void @llvm.memset.p0.i64(ptr %x, i8 0, i64 8, i1 false)"},
      {"ptr", "call void @llvm.memset.p0.i64(ptr %x, i8 0, i64 0, i1 false)"},
      {"ptr", "call void @llvm.memcpy.p0.p0.i64(ptr %x, ptr @b, i64 8, i1 false)"},
      {"ptr", "call void @llvm.memmove.p0.p0.i64(ptr @a, ptr %x, i64 8, i1 false)"},
      {"i64", "call void @llvm.memcpy.p0.p0.i64(ptr @a, ptr @b, i64 %x, i1 false)"},
      {"<1 x i1>", "call void @llvm.masked.store.v1i8.p0(<1 x i8> zeroinitializer, ptr @a, <1 x i1> %x)"},
      {"ptr", "call <1 x i8> @llvm.masked.load.v1i8.p0(ptr %x, <1 x i1> splat (i1 1), <1 x i8> poison)"},
      {"i1", "call void @llvm.assume(i1 %x)"},
      {"i8", "call i8 @llvm.ctpop.i8(i8 %x)"},
      {"i8", "call noundef i8 @llvm.ctpop.i8(i8 %x)"},
      {"i64", "call void @takes(i64 %x)"},
      {"i64", "call void @takes(i64 noundef %x)"},
      {"ptr", "call void @points(ptr nonnull %x)"},
      {"ptr", "call void @points(ptr dereferenceable(1) %x)"},
      {"ptr", "call void @points(ptr dereferenceable_or_null(1) %x)"},
      {"ptr", "call void %x()"},
      {"i8", "udiv i8 1, %x"},
      {"i8", "udiv i8 %x, -1"},
      {"i8", "sdiv i8 %x, -1"},
      {"i8", "srem i8 %x, 3"},
      {"i8", "shl i8 1, %x"},
      {"i1", "select i1 %x, i8 1, i8 2"},
      {"i8", "freeze i8 %x"},
      {"i64", "getelementptr inbounds i8, ptr @a, i64 %x"},
      {"i32", "alloca i8, i32 %x"},
      {"ptr", "load i8, ptr %x"},
      {"ptr", "store i8 0, ptr %x"},
      {"ptr", "store ptr %x, ptr @a"},
      {"ptr", "atomicrmw add ptr %x, i8 1 seq_cst"},
      {"i8", "atomicrmw add ptr @a, i8 %x seq_cst"},
      {"i8", "cmpxchg ptr @a, i8 %x, i8 1 seq_cst seq_cst"},
      {"i8", "cmpxchg ptr @a, i8 0, i8 %x seq_cst seq_cst"},
      {"i1", "br i1 %x, label %end, label %next\nnext:"},
      {"i8", "switch i8 %x, label %next []\nnext:"},
  };
  for (const Subject& subject : subjects) {
    const std::string program = program_for(subject);
    const Parsed parsed(program);
    const Function& fn = function_f(parsed);
    const InstId id = fn.first(fn.entry());
    const auto position =
        std::ranges::find(fn.operands(id), Value(Function::argument(0))) - fn.operands(id).begin();
    ValueFacts facts;
    facts.reset(fn);
    const bool is_fatal =
        PoisonNotes(fn, facts).use(id, static_cast<uint32_t>(position)).kind == PoisonUse::Kind::kFatal;
    EXPECT_EQ(run_theriac({"run", "-"}, program).status, is_fatal ? kUndefinedBehavior : 0)
        << subject.instruction;
  }
}

TEST(PoisonNotes, NeverIsSaidOnlyWhereItIsShown) {
  const auto may_be_poison = [](const std::string& instructions) {
    const Parsed parsed("define void @f(i8 noundef %x, ptr noundef %p) {\n" + instructions + "\nret void }");
    const Function& fn = function_f(parsed);
    ValueFacts facts;
    facts.reset(fn);
    return PoisonNotes(fn, facts).may_be_poison(fn.previous(fn.terminator(fn.last_block())));
  };
  EXPECT_FALSE(may_be_poison("call i8 @llvm.ctpop.i8(i8 %x)"));
  EXPECT_TRUE(may_be_poison("call range(i8 0, 3) i8 @llvm.ctpop.i8(i8 %x)"));
  EXPECT_TRUE(may_be_poison("call i8 @llvm.ctpop.i8(i8 range(i8 0, 3) %x)"));
  EXPECT_TRUE(may_be_poison("add <2 x i8> <i8 1, i8 poison>, zeroinitializer"));
  EXPECT_TRUE(may_be_poison("addrspacecast ptr %p to ptr addrspace(1)"));
  const auto counter = [](const std::string& flag) {
    return "br label %loop\nloop: %i = phi i8 [0, %0], [%next, %loop]\n%next = add " + flag +
           " i8 %i, 1\nbr i1 true, label %loop, label %end\nend: %last = xor i8 %i, 1";
  };
  EXPECT_FALSE(may_be_poison(counter("")));
  EXPECT_TRUE(may_be_poison(counter("nsw")));
}

}  // namespace
}  // namespace theriac
