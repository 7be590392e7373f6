// The interpreter's two jobs for the prover: to find faults by trials, and to replay the solver's. Each is
// also a check of the other.
#include <gtest/gtest.h>

#include <filesystem>

#include "refine/concrete/replay.h"
#include "refine/concrete/trials.h"
#include "refine/prove.h"
#include "refine/report.h"
#include "support/run_theriac.h"
#include "text/reader.h"

namespace theriac::refine {
namespace {

// Generous, so that only the count of trials matters.
const Options kPatient{.timeout = 600};

struct Case {
  const SourceFile& file;
  Pair pair;
  std::string name;

  std::optional<Verdict> tried(size_t count, double seconds = kPatient.timeout) const {
    return concrete::Trials(pair, kPatient).refute(count, smt::Seconds(seconds));
  }
  Verdict solved(double seconds = 60) const {
    return prove_pair(pair, {.timeout = seconds, .unroll = 4, .runs_trials = false});
  }
  std::string text(const Verdict& verdict) const { return to_text({name, &file, &file}, verdict); }
  // What the comment before the source asks for.
  std::string wanted() const {
    constexpr std::string_view kMark = "; SHOWS: ";
    const size_t start = file.text().rfind(kMark, pair.source.global().source_offset) + kMark.size();
    return std::string(file.text().substr(start, file.text().find('\n', start) - start));
  }
};

size_t for_each_case(const std::string& path, FunctionRef<void(const Case&)> visit) {
  const SourceFile file = SourceFile::open(path);
  Module module;
  read_module(file, module);
  const GlobalMap globals(module, module);
  size_t count = 0;
  for (const GlobalId id : module.globals()) {
    const std::string name(module[id].name);
    if (!name.starts_with("src")) continue;
    const Global& target = module[module.find_global("tgt" + name.substr(3))];
    if (!module[id].body || !target.body || module[id].value_type != target.value_type) continue;
    visit({file, {*module[id].body, *target.body, globals}, path + ": " + name});
    ++count;
  }
  return count;
}

std::vector<std::string> known_pairs(bool are_valid) {
  std::vector<std::string> paths;
  for (const char* folder : {"tests/cases/pairs", "tests/cases/verdicts"}) {
    for (const auto& entry : std::filesystem::directory_iterator(repository_path(folder))) {
      const std::string path = entry.path();
      if (path.ends_with(".before.ll") || path.ends_with(".after.ll")) continue;
      const bool is_invalid =
          path.ends_with(".invalid.ll") || SourceFile::open(path).text().starts_with("; EXPECT: invalid");
      if (is_invalid != are_valid) paths.push_back(path);
    }
  }
  return paths;
}

TEST(Trials, FindFaultsThatNeedARareInput) {
  const size_t count = for_each_case(repository_path("tests/cases/trials/faults.ll"), [](const Case& one) {
    const std::optional<Verdict> verdict = one.tried(400);
    ASSERT_TRUE(verdict) << one.name;
    EXPECT_TRUE(mentions(one.text(*verdict), one.wanted())) << one.text(*verdict);
  });
  EXPECT_GT(count, 10U);
}

TEST(Trials, RefuteNoRightRewrite) {
  std::vector<std::string> paths = known_pairs(true);
  paths.push_back(repository_path("tests/cases/trials/no-faults.ll"));
  size_t count = 0;
  for (const std::string& path : paths) {
    count += for_each_case(path, [](const Case& one) {
      const std::optional<Verdict> verdict = one.tried(60, 0.2);
      EXPECT_FALSE(verdict) << one.text(*verdict);
    });
  }
  EXPECT_GT(count, 90U);
}

TEST(Trials, RefuteNoRewriteThatRestsOnAnUncheckedPromise) {
  const size_t count = for_each_case(repository_path("tests/cases/trials/promises.ll"), [](const Case& one) {
    const std::optional<Verdict> verdict = one.tried(200, 1);
    EXPECT_FALSE(verdict) << one.text(*verdict);
  });
  EXPECT_GT(count, 25U);
}

// A harness answers the calls of functions, but the interpreter runs intrinsics itself.
TEST(Trials, ReachNoModelOfTheSystemThroughTheNameOfAnIntrinsic) {
  const ProcessResult run = run_theriac({"run", "--function=f", "-"}, R"(
declare i32 @llvm.getpid.f64(double)
define i32 @f() {
  %r = call i32 @llvm.getpid.f64(double 0.0)
  ret i32 %r
})");
  EXPECT_TRUE(mentions(run.errors, "cannot model the intrinsic @llvm.getpid.f64"))
      << run.output << run.errors;
}

TEST(Replay, ShowsEachKindOfInputAndOfDifference) {
  const size_t count = for_each_case(repository_path("tests/cases/trials/replays.ll"), [](const Case& one) {
    const std::string text = one.text(one.solved());
    EXPECT_TRUE(mentions(text, one.wanted()) && mentions(text, "replayed by the interpreter: ")) << text;
  });
  EXPECT_GT(count, 10U);
}

TEST(Replay, NeverContradictsTheSolver) {
  size_t replayed = 0;
  for (const std::string& path : known_pairs(false)) {
    if (SourceFile::open(path).text().starts_with("; EXPECT: invalid or undecided")) continue;
    for_each_case(path, [&](const Case& one) {
      // The few faults that take the solver longer are left out.
      const Verdict verdict = one.solved(1);
      EXPECT_FALSE(mentions(verdict.detail, concrete::kDisagreement)) << one.text(verdict);
      if (!verdict.counterexample) return;
      EXPECT_FALSE(verdict.counterexample->replay.empty()) << one.text(verdict);
      replayed += verdict.counterexample->is_replayed ? 1 : 0;
    });
  }
  EXPECT_GT(replayed, 50U);
}

}  // namespace
}  // namespace theriac::refine
