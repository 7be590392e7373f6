// Proofs for all trip counts, and the faults that they must not miss.
#include <gtest/gtest.h>

#include <filesystem>

#include "refine/interface.h"
#include "refine/isolation.h"
#include "refine/library_declarations.h"
#include "refine/simulation/simulate.h"
#include "support/scratch_folder.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

// Far more than any of these proofs takes, so that no result depends on the speed of the machine.
constexpr double kAmpleSeconds = 120;

// Asks the simulation alone, since `prove` would hide a false proof of a small pair behind its
// counterexample. Returns how many pairs there are.
size_t expect_verdicts(const std::string& path, Verdict::Kind kind, const Options& options = {}) {
  // Only the thorough search is expected to succeed, and it gets all the time that it may need.
  const bool is_valid = kind == Verdict::Kind::kProved;
  const double seconds = is_valid ? kAmpleSeconds : 2;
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
      smt::Solver solver{smt::Seconds(seconds)};
      return simulate(pair, options, job == 0 ? Effort::kThorough : Effort::kQuick, solver);
    };
    const auto report = [&](size_t, const Verdict& verdict) {
      EXPECT_EQ(verdict.kind, kind) << path << ": " << module[id].name << ": " << verdict.detail;
      EXPECT_FALSE(mentions(verdict.detail, "crashed")) << path << ": " << module[id].name;
    };
    run_isolated({.count = is_valid ? 1U : 2U,
                  .seconds = [&](size_t) { return seconds; },
                  .prove = prove,
                  .report = report});
    ++count;
  }
  return count;
}

size_t expect_no_proofs(const std::string& path, const Options& options = {}) {
  return expect_verdicts(path, Verdict::Kind::kUndecided, options);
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

TEST(Simulation, ProvesLoopsOfOtherShapes) {
  EXPECT_EQ(expect_verdicts(repository_path("tests/cases/simulation/reshaped.ll"), Verdict::Kind::kProved),
            11U);
}

TEST(Simulation, ProvesNoNearMiss) {
  EXPECT_EQ(expect_no_proofs(repository_path("tests/cases/simulation/near_misses.ll")), 26U);
}

class ProvedLoops : public ScratchFolder {
 protected:
  void SetUp() override {
    if (!find_llvm_tool("clang") || !find_llvm_tool("opt")) GTEST_SKIP() << "this needs clang and opt";
  }

  // Writes the program as clang emits it, and what the optimizer makes of it with these flags.
  void compile(const std::string& program, const std::string& flags, const std::string& optimizer) {
    const std::string clang = *find_llvm_tool("clang") +
                              " -O2 -Xclang -disable-llvm-passes -S -emit-llvm $root/tests/programs/" +
                              program;
    output_of(clang + " -o before.ll && " + clang + " " + flags + " -o - | " + optimizer + " -S -o after.ll");
  }

  // Asks the simulation alone, since `prove` first spends a share of its timeout on looking for a fault.
  void expect_proofs(const std::string& program, const std::string& optimizer, size_t count) {
    SCOPED_TRACE(program + " by " + optimizer);
    compile(program, "", optimizer);
    Module source;
    Module target;
    read_module(SourceFile::open(path("before.ll")), source);
    read_module(SourceFile::open(path("after.ll")), target);
    const GlobalMap globals(source, target);
    describe_library_functions(source, target);
    std::vector<Pair> pairs;
    for (const GlobalId id : source.globals()) {
      const Global& twin = target[target.find_global(source[id].name)];
      if (source[id].body && twin.body) pairs.push_back({*source[id].body, *twin.body, globals});
    }
    EXPECT_EQ(pairs.size(), count);
    const auto prove = [&](size_t job) {
      smt::Solver solver{smt::Seconds(kAmpleSeconds)};
      const Verdict quick = simulate(pairs[job], {}, Effort::kQuick, solver);
      return quick.kind == Verdict::Kind::kProved ? quick
                                                  : simulate(pairs[job], {}, Effort::kThorough, solver);
    };
    const auto report = [&](size_t job, const Verdict& verdict) {
      EXPECT_EQ(verdict.kind, Verdict::Kind::kProved)
          << pairs[job].source.global().name << ": " << verdict.detail;
    };
    run_isolated({.count = pairs.size(),
                  .seconds = [](size_t) { return kAmpleSeconds; },
                  .prove = prove,
                  .report = report});
  }

  // What `prove` says of the small loops with the fault that this macro plants.
  std::string verdicts_with(const std::string& fault, double seconds) {
    compile("small_loops.c", "-D" + fault, "$0 opt -O2");
    return "\n" +
           shell("$0 prove --no-cache --timeout=" + std::to_string(seconds) + " before.ll after.ll").output;
  }
};

TEST_F(ProvedLoops, AreProvedAgainstOurOptimizer) {
  expect_proofs("small_loops.c", "$0 opt -O2", 10);
  expect_proofs("common_loops.c", "$0 opt -O2", 24);
  expect_proofs("reshaped_loops.c", "$0 opt -O2", 5);
  expect_proofs("reshaped_loops.c", "$0 opt -passes=sroa,simplify,simplifycfg,loop-rotate,licm", 5);
}

TEST_F(ProvedLoops, AreProvedAgainstLlvm) {
  if (!find_llvm_tool("opt", kDefaultLlvm)) GTEST_SKIP() << "other versions make other loops";
  expect_proofs("small_loops.c", *find_llvm_tool("opt") + " -O2", 10);
  expect_proofs("common_loops.c", *find_llvm_tool("opt") + " -O2", 24);
}

TEST_F(ProvedLoops, ShowAPlantedFault) {
  const std::string output = verdicts_with("FAULT", kAmpleSeconds);
  EXPECT_TRUE(mentions(output, "\n0 proved, 0 up to a bound, 10 wrong, ")) << output;
}

TEST_F(ProvedLoops, AreNotProvedWithALateFault) {
  const std::string output = verdicts_with("LATE_FAULT", 1.5);
  EXPECT_TRUE(mentions(output, "\n0 proved, ")) << output;
}

}  // namespace
}  // namespace theriac::refine
