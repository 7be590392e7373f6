#include "support/scratch_folder.h"

namespace theriac {
namespace {

class Link : public ScratchFolder {
 protected:
  ProcessResult link(std::string_view first, std::string_view second, const std::string& options = "") {
    write("a.ll", first);
    write("b.ll", second);
    return shell("theriac link a.ll b.ll " + options);
  }

  // The result must also be IR that can be read back.
  void expect_lines(std::string_view first, std::string_view second,
                    std::initializer_list<std::string_view> lines) {
    const ProcessResult result = link(first, second);
    EXPECT_EQ(run_theriac({"opt", "-disable-output"}, result.output).errors, "") << result.output;
    for (const std::string_view line : lines) EXPECT_PRED2(mentions, result.output, line) << result.errors;
  }

  void expect_refusal(std::string_view first, std::string_view second, std::string_view message) {
    const ProcessResult result = link(first, second, "-o out.ll || ls");
    EXPECT_PRED2(mentions, result.errors, message);
    EXPECT_EQ(result.output, "a.ll\nb.ll\n");
  }
};

TEST_F(Link, ChoosesTheStrongestDefinition) {
  expect_lines(
      "@a = external global i32\n@b = weak global i32 1\n@c = linkonce global i32 1\n"
      "@d = common global i8 0, align 8\n@e = available_externally global i32 1\n@f = weak global i32 1\n"
      "@g = extern_weak global i32\n@h = extern_weak global i32\n",
      "@a = hidden global i32 2\n@b = global i32 2\n@c = weak global i32 2\n"
      "@d = common global i32 0, align 4\n@e = linkonce_odr global i32 2\n@f = weak global i32 2\n"
      "@g = external global i32\n",
      {"@a = hidden global i32 2", "@b = global i32 2", "@c = weak global i32 2",
       "@d = common global i32 0, align 8", "@e = linkonce_odr global i32 2", "@f = weak global i32 1",
       "@g = external global i32", "@h = extern_weak global i32"});
}

TEST_F(Link, KeepsLocalNamesApart) {
  write("a.ll",
        "@x = internal global i32 1\ndefine internal i32 @get() { %v = load i32, ptr @x  ret i32 %v }\n"
        "declare i32 @other()\ndefine i32 @main() { %a = call i32 @get()  %b = call i32 @other()\n"
        "%s = add i32 %a, %b  ret i32 %s }");
  write(
      "b.ll",
      "@x = global i32 20\n@0 = private global i32 100\n"
      "define i32 @get() { %v = load i32, ptr @x  %w = load i32, ptr @0  %s = add i32 %v, %w  ret i32 %s }\n"
      "define i32 @other() { %v = call i32 @get()  ret i32 %v }");
  EXPECT_EQ(shell("theriac run a.ll b.ll").status, 121);
  EXPECT_EQ(shell("theriac link b.ll a.ll -o all.bc && theriac run all.bc").status, 121);
}

TEST_F(Link, DropsAComdatWithItsConstructor) {
  const auto module = [](const std::string& number) {
    return "$v = comdat any\n@v = linkonce_odr global i32 " + number + ", comdat\n" +
           "define internal void @init" + number + "() comdat($v) { ret void }\n" +
           "define internal void @always() { ret void }\n" +
           "@llvm.global_ctors = appending global [2 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @init" +
           number + ", ptr @v}, {i32, ptr, ptr} {i32 2, ptr @always, ptr null}]";
  };
  expect_lines(module("1"), module("2"),
               {"@v = linkonce_odr global i32 1", "[3 x { i32, ptr, ptr }]", "@init1"});
  EXPECT_FALSE(mentions(link(module("1"), module("2")).output, "@init2"));
  expect_lines("$v = comdat largest\n@v = global i8 1, comdat",
               "$v = comdat largest\n@v = global i32 2, comdat", {"@v = global i32 2"});
}

TEST_F(Link, LeavesAnAliasWithItsOwnTarget) {
  write("a.ll",
        "define weak i32 @f() { ret i32 1 }\n@own = alias i32 (), ptr @f\n"
        "define i32 @main() { %a = call i32 @own()  %b = call i32 @f()  %s = add i32 %a, %b  ret i32 %s }");
  write("b.ll", "define i32 @f() { ret i32 20 }");
  EXPECT_EQ(shell("theriac link a.ll b.ll | theriac run").status, 21);
}

TEST_F(Link, MergesTypesAndMetadata) {
  const std::string tags = "\n!1 = !{!2, !2, i64 0}\n!2 = !{!\"int\", !3, i64 0}\n!3 = !{!\"root\"}\n";
  const ProcessResult result = link(
      "%same = type { i32 }\n%other = type { i8 }\n@a = global %other zeroinitializer\n"
      "define void @f(ptr %p) { store %same zeroinitializer, ptr %p, !tbaa !1  ret void }" +
          tags,
      "%same.7 = type { i32 }\n%other = type { i16 }\n@b = global %other zeroinitializer\n"
      "define void @g(ptr %p) { store %same.7 zeroinitializer, ptr %p, !tbaa !1  ret void }" +
          tags);
  EXPECT_PRED2(mentions, result.output, "= type { i16 }");
  EXPECT_FALSE(mentions(result.output, "%same.")) << result.output;
  EXPECT_EQ(result.output.find("!\"root\""), result.output.rfind("!\"root\"")) << result.output;
}

TEST_F(Link, MergesModuleFlags) {
  const auto flags = [](const std::string& number) {
    return "!llvm.module.flags = !{!0, !1, !2, !3}\n!0 = !{i32 7, !\"max\", i32 " + number + "}\n" +
           "!1 = !{i32 8, !\"min\", i32 " + number + "}\n!2 = !{i32 8, !\"only" + number + "\", i32 1}\n" +
           "!3 = !{i32 2, !\"warn\", i32 " + number + "}";
  };
  expect_lines(flags("1"), flags("2"),
               {"\"max\", i32 2", "\"min\", i32 1", "\"only1\", i32 0", "\"warn\", i32 1"});
  EXPECT_PRED2(mentions, link(flags("1"), flags("2")).errors, "b.ll: warning: the module flag \"warn\"");
}

TEST_F(Link, RefusesConflicts) {
  expect_refusal("@x = global i32 1", "\n@x = global i32 1", "b.ll:2:1: error: @x is defined twice");
  expect_refusal("@x = global i32 1", "@x = external thread_local global i32", "thread-local");
  expect_refusal("target triple = \"x86_64-pc-linux-gnu\"", "target triple = \"aarch64-linux-gnu\"",
                 "is for aarch64");
  expect_refusal("target datalayout = \"i64:64\"",
                 "target datalayout = \"i64:32\"\n@x = global {i32, i64} undef",
                 "would change the type { i32, i64 }");
  expect_refusal("!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"f\", i32 1}",
                 "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"f\", i32 2}", "the module flag \"f\"");
  expect_refusal("", "define i32 @f() {\nret i32 %none }", "b.ll:2:9: error");
  EXPECT_PRED2(mentions, link("", "", "-o b.ll").errors, "b.ll");
  EXPECT_EQ(
      link("target datalayout = \"i64:64\"", "target datalayout = \"i64:32\"\n@x = global i32 0").status, 0);
}

TEST_F(Link, ReadsOnlyWhatIsReachedInALibrary) {
  const ProcessResult result =
      link("declare void @used()",
           "define void @used() { call void @helper()  ret void }\n"
           "define internal void @helper() { ret void }\ndefine void @unused() { nonsense }",
           "--only-needed");
  EXPECT_PRED2(mentions, result.output, "define internal void @helper") << result.errors;
  EXPECT_FALSE(mentions(result.output, "@unused"));
}

TEST_F(Link, TakesMembersFromArchives) {
  write("main.ll",
        "declare i32 @f()\ndeclare extern_weak void @spare()\ndefine i32 @main() { %r = call i32 @f()  ret "
        "i32 %r }");
  write("f.ll", "declare i32 @g()\ndefine i32 @f() { %r = call i32 @g()  ret i32 %r }");
  write("g.ll", "define i32 @g() { ret i32 7 }");
  write("spare.ll", "define void @spare() { ret void }");
  output_of("for m in g f spare; do theriac opt $m.ll -o a-long-name-for-$m.bc; done\n" +
            *find_llvm_tool("llvm-ar") +
            " rcs indexed.a *.bc; ar rcS plain.a *.bc; head -c 300 plain.a > cut.a");
  for (const std::string archive : {"indexed.a", "plain.a"}) {
    EXPECT_EQ(shell("theriac run main.ll " + archive).status, 7);
    EXPECT_PRED2(mentions, output_of("theriac link main.ll " + archive), "declare extern_weak void @spare");
  }
  EXPECT_PRED2(mentions, shell("theriac link main.ll cut.a").errors, "'cut.a' is damaged");
}

TEST_F(Link, SeeksTheRealDefinitionOfAnInlineFunction) {
  const ProcessResult result = link(
      "define available_externally i32 @f() { ret i32 1 }\ndefine i32 @main() { %r = call i32 @f()  ret i32 "
      "%r }",
      "define i32 @f() { ret i32 1 }", "--only-needed");
  EXPECT_PRED2(mentions, result.output, "define i32 @f()");
}

TEST_F(Link, KeepsDebugInformationThatLlvmAccepts) {
  write(
      "main.c",
      "int twice(int);\nint main(void) { int s = 0; for (int i = 0; i < 4; i++) s += twice(i); return s; }");
  write("twice.cpp",
        "template <class T> T sum(T a, T b) { return a + b; }\nextern \"C\" int twice(int x) { return sum(x, "
        "x); }");
  const ProcessResult result = shell(
      "theriac link main.c twice.cpp -o all.bc && theriac opt -O1 all.bc | theriac link - -o again.ll && " +
      *find_llvm_tool("lli") + " again.ll");
  EXPECT_EQ(result.errors, "");
  EXPECT_EQ(result.status, 12);
  EXPECT_PRED2(mentions, contents("again.ll"), "filename: \"twice.cpp\"");
}

}  // namespace
}  // namespace theriac
