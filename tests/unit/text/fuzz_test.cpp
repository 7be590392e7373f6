// A few seeded steps of what `./dev fuzz-readers` does for long.
#include <gtest/gtest.h>

#include "base/source.h"
#include "fuzz/target.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

TEST(Fuzz, MutantsAreRefusedOrOptimized) {
  std::mt19937 random(8);
  for (const char* path :
       {"examples/loop-2014.ll", "tests/files/text/old_expressions.ll", "rules/poison.opt"}) {
    const SourceFile seed = SourceFile::open(repository_path(path));
    ASSERT_TRUE(try_input(seed.text())) << path;
    constexpr int kRounds = 60;
    int accepted = 0;
    for (int round = 0; round < kRounds; ++round)
      accepted += try_input(mutate_words(seed.text(), random)) ? 1 : 0;
    EXPECT_GT(accepted, 0) << path;
    EXPECT_LT(accepted, kRounds) << path;
  }
}

}  // namespace
}  // namespace theriac
