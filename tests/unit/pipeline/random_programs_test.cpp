// THERIAC_SEEDS=FIRST-LAST runs other seeds, as `./dev fuzz` does.
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <random>
#include <sstream>

#include "pipeline/registry.h"
#include "support/random_function.h"
#include "support/random_program.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

constexpr uint32_t kUsualSeeds = 8;

std::pair<uint32_t, uint32_t> seeds() {
  const char* text = std::getenv("THERIAC_SEEDS");
  if (text == nullptr) return {1, kUsualSeeds};
  const std::string range = text;
  return {std::stoul(range), std::stoul(range.substr(range.find('-') + 1))};
}

std::string output_of(const std::string& module) {
  const ProcessResult run = run_theriac({"run", "-"}, module);
  EXPECT_EQ(run.status, 0) << run.errors;
  return run.output;
}

std::string shuffled_pipeline(uint32_t seed) {
  const PassRegistry registry = standard_passes();
  std::mt19937 random(seed);
  std::string passes = "-passes=sroa";
  for (int i = 0; i < 32; ++i) passes += "," + registry.passes()[random() % registry.passes().size()].name;
  return passes;
}

TEST(RandomPrograms, PrintTheSameAfterAnyPipeline) {
  for (uint32_t seed = seeds().first; seed <= seeds().second; ++seed) {
    const std::string program = random_program(seed);
    const std::string expected = output_of(program);
    for (const std::string& pipeline :
         {std::string(seed % 4 == 0 ? "-O3" : "-O2"), shuffled_pipeline(seed)}) {
      const ProcessResult optimized = run_theriac({"opt", pipeline, "-verify-each"}, program);
      ASSERT_EQ(optimized.status, 0) << "seed " << seed << ", " << pipeline << ": " << optimized.errors;
      ASSERT_EQ(output_of(optimized.output), expected) << "seed " << seed << ", " << pipeline << "\n"
                                                       << program;
    }
  }
}

// Otherwise the test above would say nothing about the vectorizer.
TEST(RandomPrograms, HaveVectorizedLoopsOfEveryKind) {
  std::map<std::string, int> totals;
  for (uint32_t seed = 1; seed <= kUsualSeeds; ++seed) {
    std::istringstream lines(
        run_theriac({"opt", "-O2", "-stats", "-disable-output"}, random_program(seed)).errors);
    for (std::string line; std::getline(lines, line);) {
      const size_t name = line.find("loop-vectorize - ");
      if (name != std::string::npos) totals[line.substr(name)] += std::stoi(line);
    }
  }
  EXPECT_GE(totals["loop-vectorize - loops vectorized"], 30);
  for (const std::string kind : {"on request", "with overlap checks", "with a stride check",
                                 "with an early exit", "with a conditional assignment",
                                 "with masked accesses", "with interleaved loads", "with interleaved stores"})
    EXPECT_GE(totals["loop-vectorize - loops " + kind], 2) << kind;
}

TEST(RandomPrograms, AreNeverShownWrongAcrossAPass) {
  uint32_t with_proofs = 0;
  for (uint32_t seed = seeds().first; seed <= seeds().second; ++seed) {
    const std::string pipeline = seed % 2 == 0 ? "-O2" : shuffled_pipeline(seed);
    const ProcessResult result = run_theriac(
        {"opt", pipeline, "-verify-each", "--validate", "--no-undef-input", "--unroll=2", "--timeout=2"},
        random_function(seed));
    ASSERT_EQ(result.status, 0) << "seed " << seed << ", " << pipeline << ": " << result.errors
                                << random_function(seed);
    with_proofs += result.errors.find(" 0 proved, 0 up to a bound") == std::string::npos ? 1 : 0;
  }
  EXPECT_GT(2 * with_proofs, seeds().second - seeds().first);
}

TEST(RandomPrograms, ComeOutTheSameForAnyNumberOfThreads) {
  // The comment makes the module large enough for threads to start.
  const std::string program = random_program(9) + "; " + std::string(1 << 16, '-') + "\n";
  const auto optimize = [&](const char* threads) {
    const ProcessResult result = run_theriac({"opt", "-O2", "-stats", "-pass-remarks=.", threads}, program);
    EXPECT_EQ(result.status, 0);
    return result.output + result.errors;
  };
  const std::string expected = optimize("-j1");
  for (const char* threads : {"-j2", "-j3", "-j8"}) EXPECT_EQ(optimize(threads), expected) << threads;
}

}  // namespace
}  // namespace theriac
