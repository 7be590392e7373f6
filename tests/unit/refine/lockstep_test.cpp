// The walk in lockstep, asked alone: `prove` would hide a false proof of a small pair behind its
// counterexample.
#include "refine/lockstep/lockstep.h"

#include <gtest/gtest.h>

#include <filesystem>

#include "refine/interface.h"
#include "refine/isolation.h"
#include "support/scratch_folder.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

size_t expect_walks(const std::string& path, Verdict::Kind expected) {
  Module module;
  read_module(SourceFile::open(path), module);
  const GlobalMap globals(module, module);
  lockstep::LemmaStore lemmas;
  size_t count = 0;
  for (const GlobalId id : module.globals()) {
    if (!module[id].name.starts_with("src")) continue;
    const Global& target = module[module.find_global("tgt" + std::string(module[id].name.substr(3)))];
    if (!module[id].body || !target.body) continue;
    const Pair pair{*module[id].body, *target.body, globals};
    if (compare_signatures(pair)) continue;
    const auto prove = [&](size_t) {
      smt::Solver solver(smt::Seconds(5));
      return lockstep::prove(pair, {}, lemmas, solver);
    };
    const auto report = [&](size_t, const Verdict& verdict) {
      EXPECT_EQ(verdict.kind, expected) << path << ": " << module[id].name << ": " << verdict.detail;
      EXPECT_FALSE(mentions(verdict.detail, "crashed")) << path << ": " << module[id].name;
    };
    run_isolated({.seconds = [](size_t) { return 5; }, .prove = prove, .report = report});
    ++count;
  }
  return count;
}

TEST(Lockstep, ProvesWhatKeepsTheEffects) {
  EXPECT_GE(expect_walks(repository_path("tests/cases/lockstep/valid.ll"), Verdict::Kind::kProved), 24U);
}

TEST(Lockstep, ProvesNoNearMiss) {
  EXPECT_GE(expect_walks(repository_path("tests/cases/lockstep/invalid.ll"), Verdict::Kind::kUndecided), 60U);
}

TEST(Lockstep, ProvesNoWrongPair) {
  size_t count = 0;
  for (const char* name : {"tests/cases/simulation/invalid.ll", "tests/cases/simulation/hidden.ll"})
    count += expect_walks(repository_path(name), Verdict::Kind::kUndecided);
  for (const char* folder : {"tests/cases/pairs", "tests/cases/verdicts"}) {
    for (const auto& entry : std::filesystem::directory_iterator(repository_path(folder))) {
      const std::string path = entry.path();
      if (path.ends_with(".invalid.ll") || SourceFile::open(path).text().starts_with("; EXPECT: invalid"))
        count += expect_walks(path, Verdict::Kind::kUndecided);
    }
  }
  EXPECT_GT(count, 60U);
}

TEST(Lockstep, SaysWhenADeadStoreNeedsDistinctGlobals) {
  const SourceFile file("pair.ll", R"(
@a = external global i8
@b = external global i8
define i8 @src() {
  store i8 1, ptr @a
  %v = load i8, ptr @b
  store i8 2, ptr @a
  ret i8 %v
}
define i8 @tgt() {
  %v = load i8, ptr @b
  store i8 2, ptr @a
  ret i8 %v
})");
  Module module;
  read_module(file, module);
  lockstep::LemmaStore lemmas;
  smt::Solver solver(smt::Seconds(5));
  const Verdict verdict = lockstep::prove(
      {*module[module.find_global("src")].body, *module[module.find_global("tgt")].body}, {}, lemmas, solver);
  ASSERT_EQ(verdict.assumptions.size(), 1U) << verdict.detail;
  EXPECT_TRUE(mentions(verdict.assumptions[0], "not aliases"));
}

TEST(LemmaStore, KeepsWhatAJobHasLearned) {
  lockstep::LemmaStore lemmas;
  lemmas.add("question", lockstep::Proof::kNotFoundQuickly);
  const auto learn = [&](size_t) {
    lemmas.add("question", lockstep::Proof::kFound);
    return Verdict();
  };
  run_isolated(
      {.seconds = [](size_t) { return 5; }, .prove = learn, .report = [](size_t, const Verdict&) {}});
  EXPECT_EQ(lemmas.find("question"), lockstep::Proof::kFound);
  EXPECT_EQ(lemmas.find("questio"), std::nullopt);
}

}  // namespace
}  // namespace theriac::refine
