// Proofs for all trip counts, and the faults that they must not miss.
#include <gtest/gtest.h>

#include <filesystem>

#include "refine/interface.h"
#include "refine/isolation.h"
#include "refine/simulation/simulate.h"
#include "support/scratch_folder.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

// Asks the simulation alone, since `prove` would hide a false proof of a small pair behind its
// counterexample.
size_t expect_no_proofs(const std::string& path, const Options& options = {}) {
  Module module;
  read_module(SourceFile::open(path), module);
  size_t count = 0;
  for (const GlobalId id : module.globals()) {
    if (!module[id].name.starts_with("src")) continue;
    const Global& target = module[module.find_global("tgt" + std::string(module[id].name.substr(3)))];
    const GlobalMap globals(module, module);
    if (!module[id].body || !target.body) continue;
    const Pair pair{*module[id].body, *target.body, globals};
    // `prove` compares the signatures itself.
    if (compare_signatures(pair)) continue;
    const auto prove = [&](size_t job) {
      smt::Solver solver(smt::Seconds(2));
      return simulate(pair, options, job == 0 ? Effort::kQuick : Effort::kThorough, solver);
    };
    const auto report = [&](size_t, const Verdict& verdict) {
      EXPECT_EQ(verdict.kind, Verdict::Kind::kUndecided) << path << ": " << module[id].name;
      EXPECT_FALSE(mentions(verdict.detail, "crashed")) << path << ": " << module[id].name;
    };
    run_isolated({.count = 2, .seconds = [](size_t) { return 2; }, .prove = prove, .report = report});
    ++count;
  }
  return count;
}

TEST(Simulation, ProvesNoWrongPair) {
  size_t count = expect_no_proofs(repository_path("tests/cases/simulation/invalid.ll"));
  for (const char* folder : {"tests/cases/pairs", "tests/cases/verdicts"}) {
    for (const auto& entry : std::filesystem::directory_iterator(repository_path(folder))) {
      const std::string path = entry.path();
      if (path.ends_with(".invalid.ll") || SourceFile::open(path).text().starts_with("; EXPECT: invalid"))
        count += expect_no_proofs(path);
    }
  }
  EXPECT_GT(count, 60U);
}

TEST(Simulation, ProvesNoPairWithAHiddenFault) {
  EXPECT_EQ(expect_no_proofs(repository_path("tests/cases/simulation/hidden.ll")), 10U);
}

TEST(Simulation, KnowsTheUndefThatAFunctionMakesItself) {
  EXPECT_EQ(expect_no_proofs(repository_path("tests/cases/simulation/own_undef.ll"), {.undef_inputs = false}),
            3U);
}

constexpr const char* kProvedFunctions =
    "--timeout=30 $(printf -- '--function=%s ' sum scale zero length search reverse push hash)";

class ProvedLoops : public ScratchFolder {
 protected:
  void SetUp() override {
    if (!find_llvm_tool("clang") || !find_llvm_tool("opt")) GTEST_SKIP() << "this needs clang and opt";
  }

  // The verdicts on the program as clang emits it, against what the optimizer makes of it with these flags.
  std::string verdicts(const std::string& program, const std::string& flags, const std::string& optimizer,
                       const std::string& options) {
    const std::string clang = *find_llvm_tool("clang") +
                              " -O2 -Xclang -disable-llvm-passes -S -emit-llvm $root/tests/programs/" +
                              program;
    output_of(clang + " -o before.ll && " + clang + " " + flags + " -o - | " + optimizer + " -S -o after.ll");
    return "\n" + shell("$0 prove " + options + " before.ll after.ll").output;
  }

  static void expect_all(const std::string& output, const char* verdict,
                         std::initializer_list<const char*> names) {
    for (const std::string name : names)
      EXPECT_TRUE(mentions(output, "\n@" + name + ": " + verdict)) << name << output;
  }
};

TEST_F(ProvedLoops, AreProvedAgainstOurOptimizer) {
  expect_all(verdicts("small_loops.c", "", "$0 opt -O2", kProvedFunctions), "proved",
             {"sum", "scale", "zero", "length", "search", "reverse", "push", "hash"});
  expect_all(verdicts("reshaped_loops.c", "", "$0 opt -O2",
                      "--timeout=30 $(printf -- '--function=%s ' unswitched peeled unrolled cleared)"),
             "proved", {"unswitched", "peeled", "unrolled", "cleared"});
  expect_all(verdicts("reshaped_loops.c", "", "$0 opt -passes=sroa,simplify,simplifycfg,loop-rotate,licm",
                      "--timeout=30"),
             "proved", {"promoted"});
}

TEST_F(ProvedLoops, AreProvedAgainstLlvm) {
  if (!find_llvm_tool("opt", kDefaultLlvm)) GTEST_SKIP() << "other versions make other loops";
  // The solver takes too long for a test on LLVM's vectors in `scale`.
  expect_all(verdicts("small_loops.c", "", *find_llvm_tool("opt") + " -O2",
                      "--timeout=30 $(printf -- '--function=%s ' sum zero length search reverse push hash)"),
             "proved", {"sum", "zero", "length", "search", "reverse", "push", "hash"});
}

TEST_F(ProvedLoops, ShowAPlantedFault) {
  expect_all(verdicts("small_loops.c", "-DFAULT", "$0 opt -O2", "--timeout=30"), "wrong",
             {"sum", "scale", "zero", "length", "search", "reverse", "push", "sort", "saxpy", "hash"});
}

TEST_F(ProvedLoops, AreNotProvedWithALateFault) {
  const std::string output = verdicts("small_loops.c", "-DLATE_FAULT", "$0 opt -O2", "--timeout=1.5");
  EXPECT_TRUE(mentions(output, "\n0 proved, ")) << output;
}

}  // namespace
}  // namespace theriac::refine
