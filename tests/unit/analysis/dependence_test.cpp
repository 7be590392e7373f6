// Dependences against a list of the bytes that each iteration of a random loop touches.
#include "analysis/dependence.h"

#include <gtest/gtest.h>

#include <array>
#include <random>

#include "support/parsed.h"

namespace theriac {
namespace {

struct Walk {
  int address(int iteration) const { return start + step * iteration; }

  int start = 0;
  int step = 0;
  int size = 0;
};

// The first walk is that of a store, and the second that of a load.
std::string loop_of_walks(const std::array<Walk, 2>& walks, int iterations) {
  std::string text = "define void @f(ptr %p) {\nentry:\n  br label %loop\nloop:\n";
  text += "  %i = phi i64 [ 0, %entry ], [ %next, %loop ]\n";
  for (size_t i = 0; i < walks.size(); ++i) {
    const std::string name = "%w" + std::to_string(i);
    const std::string type = "i" + std::to_string(8 * walks[i].size);
    text += name + ".way = mul i64 %i, " + std::to_string(walks[i].step) + "\n";
    text += name + ".offset = add i64 " + name + ".way, " + std::to_string(walks[i].start) + "\n";
    text += name + " = getelementptr i8, ptr %p, i64 " + name + ".offset\n";
    text += (i == 0 ? "store " + type + " 0" : "%loaded = load " + type) + ", ptr " + name + "\n";
  }
  return text + "  %next = add i64 %i, 1\n  %done = icmp eq i64 %next, " + std::to_string(iterations) +
         "\n  br i1 %done, label %end, label %loop\nend:\n  ret void\n}\n";
}

std::optional<uint64_t> least_distance(const Walk& source, const Walk& sink, int from, int iterations) {
  for (int distance = from; distance < iterations; ++distance) {
    for (int i = 0; i + distance < iterations; ++i) {
      const int gap = sink.address(i + distance) - source.address(i);
      if (gap > -sink.size && gap < source.size) return distance;
    }
  }
  return std::nullopt;
}

TEST(Dependences, AreExactForEqualStepsAndNeverMissed) {
  std::mt19937 random(1);
  const auto between = [&](int low, int high) {
    return low + static_cast<int>(random() % static_cast<unsigned>(high - low + 1));
  };
  int ruled_out_despite_other_steps = 0;
  for (int round = 0; round < 2000; ++round) {
    std::array<Walk, 2> walks;
    for (Walk& walk : walks) walk = {between(-24, 24), between(-9, 9), 1 << between(0, 3)};
    if (round % 2 == 0) walks[1].step = walks[0].step;
    const int iterations = between(1, 9);
    const std::string text = loop_of_walks(walks, iterations);
    Parsed parsed(text);
    Analyses analyses(parsed.function());
    const LoopId loop = analyses.loops().outermost_first().front();
    const std::vector<Dependence> found =
        find_dependences(analyses, loop, accesses_of_loop(analyses, loop).patterns);

    for (const auto& [source, sink] : {std::pair(0U, 0U), {0U, 1U}, {1U, 0U}}) {
      const std::optional<uint64_t> real =
          least_distance(walks[source], walks[sink], source < sink ? 0 : 1, iterations);
      const auto claim = std::ranges::find_if(
          found, [&](const Dependence& other) { return other.source == source && other.sink == sink; });
      const bool has_equal_steps = walks[source].step == walks[sink].step;
      if (claim == found.end()) {
        ASSERT_EQ(real, std::nullopt) << text;
        ruled_out_despite_other_steps += has_equal_steps ? 0 : 1;
        continue;
      }
      using enum Dependence::Kind;
      ASSERT_EQ(claim->kind, source == sink ? kOutput : source == 0 ? kFlow : kAnti) << text;
      ASSERT_EQ(claim->distance.has_value(), has_equal_steps) << text;
      ASSERT_TRUE(!has_equal_steps || claim->distance == real) << text;
    }
  }
  EXPECT_GT(ruled_out_despite_other_steps, 200);
}

}  // namespace
}  // namespace theriac
