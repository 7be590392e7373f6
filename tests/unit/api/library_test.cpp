#include <gtest/gtest.h>

#include <csignal>
#include <thread>

#include "analysis/references.h"
#include "api/theriac.h"
#include "base/check.h"
#include "ir/builder.h"
#include "ir/debug_node.h"
#include "support/random_program.h"
#include "support/scratch_folder.h"

namespace theriac {
namespace {

class Library : public ScratchFolder {
 protected:
  static std::unique_ptr<Module> loaded(std::string_view text) { return load({SourceFile("test.ll", text)}); }

  RunResult run(Module& module, std::string_view passes) {
    return optimize(module, parse_pipeline(passes_, passes), pool_, {.verify_each = true});
  }

  std::string written(Module& module, const WriteOptions& options = {}) {
    std::string text;
    theriac::write(module, [&](std::string_view piece) { text += piece; }, pool_, options);
    return text;
  }

  // With debug information, lifetime markers and all else that older versions need rewritten.
  std::string compiled(const std::string& file) const {
    return output_of(find_llvm_tool("clang").value_or("clang") +
                     " -w -g -O2 -Xclang -disable-llvm-passes -S -emit-llvm -o - " + file);
  }
  std::string compiled_program() const { return compiled("$root/tests/programs/library.c"); }

  PassRegistry passes_ = standard_passes();
  TaskPool pool_{2};
};

TEST_F(Library, OptimizesAModuleTwice) {
  const std::string program = random_program(3);
  const std::unique_ptr<Module> module = loaded(program);
  run(*module, "default<O2>");
  EXPECT_EQ(written(*module), run_theriac({"opt", "-O2"}, program).output);
  run(*module, "default<O2>");
  EXPECT_EQ(written(*module), run_theriac({"opt", "-passes=default<O2>,default<O2>"}, program).output);
  EXPECT_EQ(run_theriac({"run", "-"}, written(*module)).output, run_theriac({"run", "-"}, program).output);
}

TEST_F(Library, GivesTheSameWhetherOrNotTheBodiesWereReadFirst) {
  const std::string program = compiled_program();
  const std::unique_ptr<Module> lazy = loaded(program);
  const std::unique_ptr<Module> eager = loaded(program);
  read_bodies(*eager, pool_);
  run(*lazy, "default<O2>");
  run(*eager, "default<O2>");
  EXPECT_EQ(written(*lazy), written(*eager));
}

TEST_F(Library, WritesForAnOlderVersionWithoutChangingTheModule) {
  const std::unique_ptr<Module> module = loaded(compiled_program());
  const std::string before = written(*module);
  const std::string older = written(*module, {.version = kOldestLlvm});
  EXPECT_NE(older, before);
  EXPECT_EQ(written(*module), before);
  EXPECT_EQ(written(*module, {.version = kOldestLlvm, .may_spoil_module = true}), older);
}

TEST_F(Library, ACopyOutlivesItsOriginalAndChangesAlone) {
  std::unique_ptr<Module> original = loaded(compiled_program());
  const std::string before = written(*original);
  Module copy(*original);
  run(*original, "default<O2>");
  const std::string optimized = written(*original);
  original.reset();
  EXPECT_EQ(written(copy), before);
  run(copy, "default<O2>");
  EXPECT_EQ(written(copy), optimized);
}

TEST_F(Library, ReportsFailuresByExceptionsAndHandlesNoSignal) {
  EXPECT_THROW(loaded("define"), InputError);
  const std::unique_ptr<Module> invalid = loaded("define i32 @f() {\n  ret i32 %missing\n}");
  EXPECT_THROW(run(*invalid, "sroa"), InputError);
  EXPECT_THROW(written(*invalid), InputError);

  passes_.add({.name = "break", .on_function = [](PassContext& context) {
                 context.edit.erase(context.fn.terminator(context.fn.entry()));
               }});
  const std::string valid = "define void @f() {\n  ret void\n}";
  EXPECT_THROW(run(*loaded(valid), "break"), InternalError);

  theriac::write(*loaded(valid), path("out.ll"), pool_);
  struct sigaction action{};
  sigaction(SIGTERM, nullptr, &action);
  EXPECT_TRUE(action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN);
}

TEST_F(Library, APassThatThrowsInTheMiddleOfAnEditLeavesAUsableModule) {
  const auto give_up = [](PassContext& context) {
    if (context.fn.global().name != "large") return;
    context.edit.erase(context.fn.terminator(context.fn.entry()));
    throw std::domain_error("gave up");
  };
  passes_.add({.name = "give-up", .on_function = give_up});
  // The small functions wait for the large one, and so run after the failure.
  std::string program = "define i32 @large(i32 %v0) noinline {\n";
  for (int i = 0; i < 50; ++i)
    program += "%v" + std::to_string(i + 1) + " = mul i32 %v" + std::to_string(i) + ", %v0\n";
  program += "ret i32 %v50\n}\n";
  for (int i = 0; i < 8; ++i)
    program += "define void @f" + std::to_string(i) + "() {\ncall i32 @large(i32 1)\nret void\n}\n";
  for (const std::string_view passes : {"give-up", "inline,give-up"}) {
    const std::unique_ptr<Module> module = loaded(program);
    EXPECT_THROW(run(*module, passes), std::domain_error) << passes;
    EXPECT_EQ(written(*module), written(*loaded(program))) << passes;
  }
}

TEST_F(Library, TwoThreadsOptimizeTwoModulesWithOneRegistry) {
  const std::string program = random_program(5);
  const Pipeline pipeline = parse_pipeline(passes_, "default<O2>");
  const auto optimized = [&] {
    TaskPool pool(2);
    const std::unique_ptr<Module> module = loaded(program);
    optimize(*module, pipeline, pool);
    std::string text;
    theriac::write(*module, [&](std::string_view piece) { text += piece; }, pool);
    return text;
  };
  std::string theirs;
  std::thread other([&] { theirs = optimized(); });
  const std::string ours = optimized();
  other.join();
  EXPECT_EQ(ours, theirs);
}

// The phi refers ahead, and the second record overwrites the first.
constexpr std::string_view kLoopWithRecords = R"(
define void @f(i32 %x) !dbg !3 {
  br label %loop
loop:
  %i = phi i32 [0, %0], [%next, %loop]
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %next = add i32 %i, 1, !dbg !5
  br label %loop
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
)";

TEST_F(Library, KeepsEveryDebugRecordOfABodyThatNoPassEdits) {
  EXPECT_TRUE(mentions(written(*loaded(kLoopWithRecords)), "#dbg_value(i32 %i,"));
}

TEST_F(Library, WritesADebugNodeThatWasChangedBeforeTheBodiesWereRead) {
  const std::unique_ptr<Module> module = loaded(kLoopWithRecords);
  MetadataTable& metadata = module->metadata;
  const MetadataId id = metadata.find((*module)[module->find_global("f")].attachments, AttachmentKind::kDbg);
  DebugNode node = DebugNode::of(metadata, id).value_or(DebugNode(DebugKind::kSubprogram));
  node.set(DebugKey::kName, std::string_view("a\"b"));
  node.store(metadata, id, /*distinct=*/true);
  EXPECT_TRUE(mentions(written(*module), R"(!DISubprogram(name: "a\22b", file: !1,)"));
}

TEST_F(Library, InfersNoPurityForMathematicsThatStrictCodeMayCall) {
  const std::unique_ptr<Module> module = loaded(R"(
declare double @rint(double)
define void @raises_inexact(double %x) strictfp {
  call double @rint(double %x) strictfp
  ret void
})");
  run(*module, "default<O2>");
  EXPECT_TRUE(mentions(written(*module), "call double @rint"));
}

TEST_F(Library, GivesAPassItsOptions) {
  std::vector<std::string> seen;
  passes_.add({.name = "note",
               .on_function = [&](PassContext& context) { seen.emplace_back(context.options["word"]); },
               .options = {"word", "other"}});
  const std::unique_ptr<Module> module = loaded("define void @f() {\n  ret void\n}");
  run(*module, "note<other=1;word=a,b>,function(note),note<word=c>");
  EXPECT_EQ(seen, (std::vector<std::string>{"a,b", "", "c"}));
  EXPECT_THROW(run(*module, "note<ward=a>"), PipelineError);
  EXPECT_THROW(run(*module, "note<word=a>b"), PipelineError);
  EXPECT_THROW(passes_.add({.name = "note", .on_function = [](PassContext&) {}}), std::invalid_argument);
  EXPECT_THROW(passes_.add({.name = "idle"}), std::invalid_argument);
}

TEST_F(Library, KeepsTheAttributesThatAnyFunctionPassSets) {
  passes_.add({.name = "mark", .on_function = [](PassContext& context) {
                 context.edit.set_attributes(kFunctionSlot, {.flags = {Attribute::kCold}});
               }});
  for (const std::string_view passes : {"mark", "globaldce,mark"}) {
    const std::unique_ptr<Module> module = loaded("define void @f() {\n  ret void\n}");
    run(*module, passes);
    EXPECT_TRUE(mentions(written(*module), "{ cold }")) << passes;
  }
}

TEST_F(Library, PassesThatClaimToBeIdempotentAre) {
  for (const Pass& pass : passes_.passes()) {
    if (!pass.is_idempotent) continue;
    for (uint32_t seed = 1; seed <= 4; ++seed) {
      const std::unique_ptr<Module> module = loaded(seed == 1 ? compiled_program() : random_program(seed));
      run(*module, "sroa," + pass.name);
      const std::string once = written(*module);
      run(*module, pass.name);
      EXPECT_EQ(written(*module), once) << pass.name << ", seed " << seed;
    }
  }
}

// Adds a function `start`, which calls a clone of `main`.
void wrap_main(ModuleContext& context) {
  Module& module = context.module;
  const GlobalId original = module.find_global("main");
  const Function* clone = context.edit.clone_function(original, "main");
  ASSERT_NE(clone, nullptr);
  Function& wrapper = context.edit.add_function({.name = "start", .value_type = module[original].value_type});
  Editor edit(wrapper);
  Builder builder(edit, wrapper.entry());
  builder.insert({Opcode::kRet, kVoid}, {builder.call(clone->id(), {})});
  EXPECT_EQ(context.bodies[wrapper.id()].references.size(), 1U);
}

TEST_F(Library, AModulePassAddsAndClonesFunctions) {
  passes_.add({.name = "wrap-main", .on_module = wrap_main});
  write("sum.c", R"(static int twice(int x) { int y = x + x; return y; }
int main(void) { int sum = 0; for (int i = 0; i < 7; ++i) { struct { int n; } s = {twice(i)}; sum += s.n; } return sum; })");
  const std::unique_ptr<Module> module = loaded(compiled("sum.c"));
  run(*module, "sroa,inline,wrap-main");
  // LLVM checks that each subprogram, variable and location belongs to one function.
  write("cloned.ll", written(*module));
  EXPECT_EQ(shell(find_llvm_tool("opt").value_or("opt") + " -passes=verify -disable-output cloned.ll").errors,
            "");
  run(*module, "default<O2>");
  EXPECT_TRUE(mentions(run_theriac({"run", "--function=start", "-"}, written(*module)).output, "42"));
}

}  // namespace
}  // namespace theriac
