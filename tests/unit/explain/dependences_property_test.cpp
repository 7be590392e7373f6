// The dependences of random subscripts, against all pairs of iterations of small loops.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "explain/loop_report.h"
#include "support/parsed.h"
#include "support/random.h"

namespace theriac {
namespace {

// The offset in bytes is `step * i + per_size * n + start`.
struct Subscript {
  int64_t at(int64_t i, int64_t n) const { return step * i + per_size * n + start; }

  std::string address(std::string_view name) const {
    return fmt::format(R"(
      %{0}.i = mul nsw i64 %i, {1}
      %{0}.n = mul nsw i64 %n, {2}
      %{0}.sum = add nsw i64 %{0}.i, %{0}.n
      %{0}.offset = add nsw i64 %{0}.sum, {3}
      %{0} = getelementptr inbounds i8, ptr %a, i64 %{0}.offset
    )",
                       name, step, per_size, start);
  }

  int64_t step;
  int64_t per_size;
  int64_t start;
  int64_t size;
};

std::optional<int64_t> least_distance(const Subscript& source, const Subscript& sink) {
  constexpr int64_t kLargestLoop = 12;
  for (int64_t distance = 1; distance < kLargestLoop; ++distance) {
    for (int64_t n = 0; n <= kLargestLoop; ++n) {
      for (int64_t i = 0; i + distance < n; ++i) {
        const int64_t gap = sink.at(i + distance, n) - source.at(i, n);
        if (gap > -sink.size && gap < source.size) return distance;
      }
    }
  }
  return std::nullopt;
}

TEST(Dependences, CoverAllOverlapsOfRandomSubscripts) {
  constexpr unsigned kLoops = 400;
  testing::Random random(1);
  const auto between = [&](int64_t low, int64_t high) { return low + random.below(high - low + 1); };
  unsigned independent = 0;
  unsigned measured = 0;
  for (unsigned i = 0; i < kLoops; ++i) {
    const auto subscript = [&] {
      return Subscript{4 * between(-2, 3), random.below(3) == 0 ? 4 * between(-3, 3) : 0, between(-12, 12),
                       1 << between(0, 2)};
    };
    const Subscript load = subscript();
    Subscript store = subscript();
    if (random.below(2) == 0) store.step = load.step;
    const std::string text =
        fmt::format(R"(
      define void @f(ptr %a, i64 %n) {{
      entry:
        br label %test
      test:
        %i = phi i64 [ 0, %entry ], [ %next, %body ]
        %more = icmp slt i64 %i, %n
        br i1 %more, label %body, label %exit
      body:
        {}{}
        %x = load i{}, ptr %from, align 1
        store i{} 0, ptr %to, align 1
        %next = add nsw i64 %i, 1
        br label %test
      exit:
        ret void
      }})",
                    load.address("from"), store.address("to"), 8 * load.size, 8 * store.size);
    SCOPED_TRACE(text);
    Parsed parsed(text);
    const DependencesReport report =
        describe_loops(parsed.function(), ShapeFinder(parsed.module), parsed.source).loops.at(0).dependences;
    independent += report.verdict == Independence::kIndependent ? 1 : 0;
    for (const auto& [kind, real] :
         {std::pair("flow", least_distance(store, load)), std::pair("anti", least_distance(load, store)),
          std::pair("output", least_distance(store, store))}) {
      const auto found = std::ranges::find(report.listed, kind, &DependenceReport::kind);
      ASSERT_TRUE(!real || found != report.listed.end()) << kind;
      if (!real || !found->distance) continue;
      ASSERT_EQ(*found->distance, *real) << kind;
      ++measured;
    }
  }
  EXPECT_GT(independent, kLoops / 10);
  EXPECT_GT(measured, kLoops / 10);
}

}  // namespace
}  // namespace theriac
