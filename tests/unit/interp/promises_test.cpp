// Each promise is broken once, and kept in a program that differs in one place.
#include <gtest/gtest.h>

#include "interp/interpreter.h"
#include "interp/promises/unchecked.h"
#include "support/parsed.h"
#include "support/run_theriac.h"

namespace theriac::interp {
namespace {

constexpr std::string_view kSharedPart = R"(
@g = global i64 0
@h = global i64 0
@kept = global ptr null
@text = constant [1 x i8] zeroinitializer
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @exit(i32)
declare i32 @rand()
declare i64 @strlen(ptr)
declare void @qsort(ptr, i64, i64, ptr)
define void @set(ptr %p) { store i32 1, ptr %p  ret void }
define i32 @get(ptr %p) { %v = load i32, ptr %p  ret i32 %v }
define void @keep(ptr %p) { store ptr %p, ptr @kept  ret void }
define ptr @same(ptr %p) { ret ptr %p }
define void @use(i32 noundef %x) { ret void }
define void @set_both(ptr %p, ptr %q) { call void @set(ptr %p)  call void @set(ptr %q)  ret void }
define void @get_both(ptr %p, ptr %q) { call i32 @get(ptr %p)  call i32 @get(ptr %q)  ret void }
define void @get_then_set(ptr %p, ptr %q) { call i32 @get(ptr %p)  call void @set(ptr %q)  ret void }
!0 = !{}
!1 = !{!"root"}
!2 = !{!"char", !1, i64 0}
!3 = !{!"int", !2, i64 0}
!4 = !{!"float", !2, i64 0}
!5 = !{!"A", !3, i64 0}
!6 = !{!"B", !3, i64 0}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
!13 = !{!5, !3, i64 0}
!14 = !{!6, !3, i64 0}
!20 = distinct !{!20}
!21 = distinct !{!21, !20}
!22 = !{!21}
)";

// The text is the body of `main`, and then other definitions after a `---`. Each `$(a|b)$` in it stands for
// one of the two.
Ending run_variant(std::string text, bool is_first, bool use_shortcuts = true) {
  for (size_t at = 0; (at = text.find("$(")) != std::string::npos;) {
    const size_t bar = text.find('|', at);
    const size_t end = text.find(")$", bar);
    text.replace(at, end + 2 - at,
                 is_first ? text.substr(at + 2, bar - at - 2) : text.substr(bar + 1, end - bar - 1));
  }
  const size_t split = std::min(text.find("---"), text.size());
  Parsed program(std::string(kSharedPart) + "define i32 @main() {\nentry:\n" + text.substr(0, split) +
                 "\nret i32 0\n}\n" + text.substr(std::min(split + 3, text.size())));
  return interpret(program.module, program.source,
                   {.arguments = {"test"}, .max_steps = 2'000'000, .use_shortcuts = use_shortcuts});
}

void expect_pair(const std::string& text, const std::string& message, const std::string& note = "") {
  for (const bool use_shortcuts : {true, false}) {
    const Ending broken = run_variant(text, true, use_shortcuts);
    EXPECT_EQ(broken.kind, Ending::Kind::kUndefinedBehavior) << text << "\n" << broken.report;
    EXPECT_TRUE(mentions(broken.report, message)) << text << "\n" << broken.report;
    const Ending kept = run_variant(text, false, use_shortcuts);
    EXPECT_EQ(kept.kind, Ending::Kind::kExit) << text;
    EXPECT_TRUE(note.empty() ? kept.report.empty() : mentions(kept.report, note)) << text << "\n"
                                                                                  << kept.report;
  }
}

TEST(Promises, OfNoAlias) {
  expect_pair("call void @set_both(ptr noalias @g, ptr $(@g|@h)$)",
              "argument 1 of @set_both, which is noalias");
  expect_pair("call void @$(get_then_set|get_both)$(ptr @g, ptr noalias @g)", "the bytes were read here");
  expect_pair(
      "%q = getelementptr i8, ptr @g, i64 $(0|4)$  call void @set_both(ptr noalias @g, ptr noalias %q)",
      "noalias");
  // A pointer stays based on the argument through memory, through a call, and through an integer.
  const std::string outer =
      "call void @f(ptr @g) --- define void @f(ptr noalias %p) { call void @set(ptr %p)\n";
  const std::string end = "\ncall void @set(ptr %q)  ret void }";
  expect_pair(outer + "call void @keep(ptr $(@g|%p)$)  %q = load ptr, ptr @kept" + end, "noalias");
  expect_pair(outer + "%q = call ptr @same(ptr noalias $(@g|%p)$)" + end, "noalias");
  expect_pair(outer + "%n = ptrtoint ptr $(@g|%p)$ to i64  %q = inttoptr i64 %n to ptr" + end, "noalias");
  expect_pair("%p = call $(noalias|)$ ptr @same(ptr @g)  store i32 1, ptr %p  load i32, ptr @g",
              "the result of @same");
}

// The loop makes so many borrows that they are collected several times.
TEST(Promises, OutliveTheCollectionOfBorrows) {
  expect_pair(R"(call void @keep(ptr captures($(none|provenance)$) @h)  call void @f(ptr @g)
                 %kept = load ptr, ptr @kept  call void @set(ptr %kept)
                 --- define void @f(ptr noalias %first) {
                 entry: br label %loop
                 loop:
                   %i = phi i32 [0, %entry], [%next, %loop]
                   %p = phi ptr [%first, %entry], [%q, %loop]
                   %q = call ptr @same(ptr noalias %p)
                   call void @set_both(ptr %q, ptr %first)
                   %next = add i32 %i, 1  %more = icmp ult i32 %next, 20000
                   br i1 %more, label %loop, label %done
                 done: ret void })",
              "captures");
}

TEST(Promises, OfArguments) {
  expect_pair("call void @set(ptr $(readonly|writeonly)$ @g)", "readonly");
  expect_pair("call i32 @get(ptr $(readnone|readonly)$ @g)", "readnone");
  expect_pair(
      "call void @f(ptr $(readonly|noalias)$ @g) --- define void @f(ptr %p) { %n = ptrtoint ptr %p to i64  "
      "%q = inttoptr i64 %n to ptr  store i8 0, ptr %q  ret void }",
      "readonly");
  expect_pair("%v = call i32 @get(ptr $(writeonly|readonly)$ @g)  call void @use(i32 %v)",
              "may only be written");
  expect_pair(
      "call void @f(ptr $(readnone|writeonly)$ @g) --- define void @f(ptr %p) { call void @set(ptr %p)  %v = "
      "load i32, ptr %p  call void @use(i32 %v)  ret void }",
      "readnone");
  expect_pair("call void @set(ptr initializes((0, $(8|4)$)) @g)  load i64, ptr @g, !noundef !0", "undef");
  expect_pair("call void @set(ptr $(dead_on_return|dead_on_unwind)$ @g)  load i32, ptr @g, !noundef !0",
              "dead_on_return");
  expect_pair("call ptr @same(ptr writable dereferenceable(1) $(@text|@g)$)", "writable");
  expect_pair("%p = call ptr @malloc(i64 1)  call void @free(ptr $(nofree|)$ %p)", "nofree");
  expect_pair("call ptr @f(ptr $(@h|@g)$) --- define ptr @f(ptr returned %p) { ret ptr @g }", "returned");
  expect_pair("call i64 @strlen(ptr $(readnone|readonly)$ @g)", "readnone");
}

TEST(Promises, OfCaptures) {
  const std::string reload = " @g)  %p = load ptr, ptr @kept\n";
  expect_pair(
      "call void @keep(ptr captures($(address|address, read_provenance)$)" + reload + "load i32, ptr %p",
      "captures");
  expect_pair("call void @keep(ptr captures($(read_|)$provenance)" + reload + "store i32 0, ptr %p",
              "captures");
  expect_pair("call void @keep(ptr captures($(none|address)$)" + reload + "icmp eq ptr %p, @g",
              "use of the address");
  expect_pair("%p = call ptr @same(ptr captures($(none|ret: address, provenance)$) @g)  store i32 0, ptr %p",
              "captures");
  expect_pair(
      R"(store ptr @g, ptr @kept, !captures !{!"$(read_|)$provenance"}  %p = load ptr, ptr @kept  store i32 0, ptr %p)",
      "!captures");
}

TEST(Promises, OfMemory) {
  const std::string wrapper =
      " --- define void @f(ptr %p) { call void @set(ptr $(@g|%p)$) memory(argmem: write)  ret void }";
  expect_pair("call void @f(ptr @g) memory(argmem: readwrite)" + wrapper, "memory attribute of @f");
  expect_pair("call void @set(ptr @g) memory(readwrite, argmem: $(read|write)$)", "memory attribute of @set");
  expect_pair(
      "%v = call i32 @f() memory(write)  call void @use(i32 %v) --- define i32 @f() { store i32 1, ptr "
      "$(@h|@g)$  %v = load i32, ptr @g  ret i32 %v }",
      "only what it has written");
  expect_pair("call i32 @rand() memory($(read|inaccessiblemem: readwrite)$)", "call of @rand");
}

TEST(Promises, OfCalls) {
  expect_pair(
      "call void @f(i1 $(true|false)$) --- define void @f(i1 %again) norecurse { br i1 %again, label %yes, "
      "label %no\nyes: call void @f(i1 false)  ret void\nno: ret void }",
      "norecurse");
  expect_pair(
      "call void @f() nosync --- define void @f() { load atomic i64, ptr @g $(acquire|monotonic)$, align 8  "
      "ret void }",
      "nosync");
  expect_pair("call void @qsort(ptr @g, i64 $(2|1)$, i64 4, ptr @get) nocallback", "nocallback");
  expect_pair("call void @exit(i32 0) $(willreturn|)$", "willreturn");
  expect_pair("%x = alloca i32  tail call void @set(ptr $(%x|@g)$)  store i32 0, ptr %x", "tail call");
  expect_pair("call $(coldcc|)$ void @set(ptr @g)", "coldcc");
  expect_pair("call void @f(i8 $(signext|zeroext)$ 1) --- define void @f(i8 zeroext %x) { ret void }",
              "extension");
  expect_pair("call void @set(ptr @g), !callees !{ptr $(@keep|@set)$}", "!callees");
  expect_pair("call ptr @f(i64 $(9|8)$) --- define ptr @f(i64 %n) allocsize(0) { ret ptr @g }", "allocsize");
  expect_pair(
      "call i8 @f(i8 $(9|1)$) --- define i8 @f(i8 %n) nocreateundeforpoison { %r = shl i8 1, %n  ret i8 %r }",
      "nocreateundeforpoison");
}

TEST(Promises, OfProgress) {
  const auto spin = [](const std::string& attribute, const std::string& hint, const std::string& load) {
    return "call void @f() --- define void @f() " + attribute + " { br label %loop\nloop: %v = load " + load +
           " i64, ptr @g  %c = icmp eq i64 %v, 0  br i1 %c, label %loop, label %done" + hint +
           "\ndone: ret void }\n!30 = distinct !{!30, !{!\"llvm.loop.mustprogress\"}}";
  };
  for (const std::string& text :
       {spin("mustprogress", "", ""), spin("willreturn", "", ""), spin("", ", !llvm.loop !30", "")})
    EXPECT_TRUE(mentions(run_variant(text, true).report, "undefined behavior: a loop that never ends"))
        << text;
  for (const std::string& text : {spin("", "", ""), spin("mustprogress", "", "volatile")})
    EXPECT_TRUE(mentions(run_variant(text, true).report, "--max-steps")) << text;
}

TEST(Promises, OfTypes) {
  const std::string store = "store i32 1, ptr @g, !tbaa !11\n";
  expect_pair(store + "load i32, ptr @g, !tbaa $(!12|!10)$",
              R"(as "float", but the bytes were written as "int")");
  expect_pair(store + "$(|call void @set(ptr @g))$  load i32, ptr @g, !tbaa !12", "!tbaa");
  expect_pair("store i32 1, ptr @g, !tbaa !13  load i32, ptr @g, !tbaa $(!14|!11)$", R"(of "B")");
  expect_pair(store +
                  "call void @llvm.memcpy.p0.p0.i64(ptr @h, ptr @g, i64 8, i1 false), !tbaa.struct !{i64 0, "
                  "i64 4, $(!12|!11)$}\nload i32, ptr @h, !noundef !0",
              "a member is copied");
  // A new lifetime has no type.
  expect_pair(
      "%x = alloca i32  call void @llvm.lifetime.start.p0(ptr %x)  store i32 1, ptr %x, !tbaa !11\n$(|call "
      "void @llvm.lifetime.start.p0(ptr %x))$  load i32, ptr %x, !tbaa !12",
      "!tbaa");
}

TEST(Promises, OfScopes) {
  const std::string store = "store i32 1, ptr @g, !alias.scope !22\n";
  expect_pair(store +
                  "$(|call void @llvm.experimental.noalias.scope.decl(metadata !22))$  load i32, ptr @g, "
                  "!noalias !22",
              "!alias.scope");
  expect_pair(store + "call i32 @get(ptr $(@g|@h)$), !noalias !22", "!alias.scope");
  expect_pair("$(store i32 1|load i32)$, ptr @g, !alias.scope !22  load i32, ptr @g, !noalias !22",
              "!alias.scope");
}

TEST(Promises, OfInvariance) {
  expect_pair("load i64, ptr @g, !invariant.load !0  store i64 $(1|0)$, ptr @g", "invariant",
              "before an invariant load");
  expect_pair("store i64 1, ptr $(@g|@h)$  load i64, ptr @g, !invariant.load !0",
              "the same function has written", "before an invariant load");
  expect_pair(
      "%t = call ptr @llvm.invariant.start.p0(i64 8, ptr @g)\n$(|call void @llvm.invariant.end.p0(ptr %t, "
      "i64 8, ptr @g))$  call void @set(ptr @g)",
      "invariant");
}

TEST(Promises, OfValues) {
  expect_pair(
      "call void @f(i128 $(18446744073709551616|5)$) --- define void @f(i128 noundef range(i128 0, 9) %x) { "
      "ret void }",
      "outside its range");
  expect_pair("call noundef range(i32 $(1|0)$, 9) i32 @get(ptr @g)", "outside its range");
  expect_pair("call noundef range(i32 0, $(1|9)$) i32 @llvm.ctpop.i32(i32 7)", "outside its range");
  expect_pair("%v = call i32 @get(ptr @g), !range !{i32 $(1|0)$, i32 9}  call void @use(i32 %v)",
              "outside its range");
  const std::string use = "\n%n = bitcast float %x to i32  call void @use(i32 %n)";
  expect_pair("%x = select $(ninf|nnan)$ i1 true, float 0x7FF0000000000000, float 0.0" + use, "fast-math");
  expect_pair("br label %next\nnext: %x = phi $(ninf|nnan)$ float [0x7FF0000000000000, %entry]" + use,
              "fast-math");
  const std::string assume = "call void @llvm.assume(i1 true) ";
  expect_pair(assume + R"(["dereferenceable"(ptr @g, i64 $(9|8)$)])", "dereferenceable(9)");
  expect_pair(assume + R"(["separate_storage"(ptr @g, ptr $(@g|@h)$)])", "separate_storage");
  expect_pair(assume + R"(["align"(ptr @g, i64 8, i64 $(4|8)$)])", "align");
}

TEST(Promises, OfAddresses) {
  const std::string use = "\n%n = ptrtoint ptr %p to i32  call void @use(i32 %n)";
  expect_pair("%p = getelementptr $(nusw|)$ i8, ptr @g, i128 18446744073709551616" + use, "wraps");
  expect_pair(
      "%p = getelementptr $(nusw|nuw)$ [1 x i8], ptr @g, i64 4611686018427387904, i64 4611686018427387904" +
          use,
      "wraps");
  expect_pair(
      "%x = alloca i32  %n = $(ptrtoaddr|ptrtoint)$ ptr %x to i64  %p = inttoptr i64 %n to ptr  store i32 0, "
      "ptr %p",
      "exposed");
  expect_pair(
      "store ptr @g, ptr @kept  %n = $(ptrtoaddr ptr @g to i64|load i64, ptr @kept)$  %p = inttoptr i64 %n "
      "to ptr  store i32 0, ptr %p",
      "exposed");
  expect_pair(
      "%n = ptrtoint ptr @g to i64  %p = $(getelementptr i8, ptr null, i64 %n|inttoptr i64 %n to ptr)$  "
      "store i32 0, ptr %p",
      "based on null");
  expect_pair("load i8, ptr getelementptr inrange($(1|0)$, 2) (i8, ptr @g, i64 2)", "inrange");
  expect_pair(
      "%x = alloca i32  store i32 0, ptr %x  call void @llvm.lifetime.end.p0(ptr %x)  load i32, ptr %x $(, "
      "!noundef !0|)$",
      "outside its lifetime");
}

TEST(Promises, ForgiveALoadThatMayHaveBeenSpeculated) {
  expect_pair(
      "store i32 1, ptr @g, !tbaa !11  %v = load i32, ptr @g, !tbaa !12\n%w = select i1 $(true|false)$, i32 "
      "%v, i32 0  call void @use(i32 %w) --- @optimized = local_unnamed_addr global i8 0",
      "!tbaa");
}

TEST(Promises, AreNamedIfTheyAreNotChecked) {
  const auto notes = [](const std::string& text) { return run_variant(text, true).report; };
  EXPECT_TRUE(mentions(notes("fadd reassoc float 1.0, 2.0"), "did not check `reassoc`"));
  EXPECT_TRUE(mentions(notes("load i8, ptr @g, !invariant.group !0"), "did not check `!invariant.group`"));
  EXPECT_TRUE(mentions(notes(R"(call i32 @rand() "of-tomorrow")"), "did not check `of-tomorrow`"));
  EXPECT_TRUE(mentions(
      notes("store i32 1, ptr @g, !tbaa !11  store i32 1, ptr @g, !tbaa !12  load i32, ptr @g, !tbaa !12"),
      R"(note: this writes as "float")"));
  EXPECT_TRUE(
      mentions(notes("call void @f() call void @r() --- define void @f() { store i32 1, ptr @g, !tbaa !13  "
                     "ret void }\ndefine void @r() { load i32, ptr @g, !tbaa !14  ret void }"),
               "the structs begin alike"));
  EXPECT_EQ(notes("call i32 @rand() cold, !annotation !{!\"text\"}"), "");
  for (unsigned i = 0; i < kAttributeCount; ++i) {
    const std::string_view name = attribute_name(Attribute(i));
    const bool is_refused =
        features::find_treatment(features::Category::kAttribute, name) == features::Treatment::kUnsupported;
    EXPECT_EQ(is_accounted_for(features::Category::kAttribute, name), !is_refused && name != "speculatable")
        << name;
  }
}

TEST(Promises, AreReportedWithTheirHistory) {
  const std::string report = run_variant(
                                 "%p = call ptr @_Z4makev()  call void @free(ptr %p)  load i8, ptr %p --- "
                                 "define ptr @_Z4makev() { %p = call ptr @malloc(i64 1)  ret ptr %p }",
                                 true)
                                 .report;
  const size_t allocation =
      report.find("the block was allocated here\n  %p = call ptr @malloc(i64 1)\n  in make() at");
  EXPECT_LT(allocation, report.find("the block was freed here\n  call void @free")) << report;
  EXPECT_TRUE(mentions(report, "the block was freed here")) << report;
}

}  // namespace
}  // namespace theriac::interp
