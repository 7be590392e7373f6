#include "analysis/call_graph.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <bitset>

#include "analysis/references.h"
#include "support/parsed.h"
#include "support/random.h"

namespace theriac {
namespace {

constexpr unsigned kSize = 7;

// Functions `@f0`, `@f1` and so on that call and mention each other, and what a naive count says of them.
struct RandomCalls {
  explicit RandomCalls(testing::Random& random) {
    for (unsigned from = 0; from < kSize; ++from) {
      text += fmt::format("define internal void @f{}(ptr %p) {{\n", from);
      for (unsigned count = random.below(4); count > 0; --count) {
        const unsigned to = random.below(kSize);
        const bool is_call = random.below(4) != 0;
        text += is_call ? fmt::format("call void @f{}(ptr null)\n", to)
                        : fmt::format("store ptr @f{}, ptr %p\n", to);
        calls[to] += is_call ? 1 : 0;
        is_address_taken[to] = is_address_taken[to] || !is_call;
        edges[from].set(to);
      }
      text += "ret void\n}\n";
    }
    reaches = edges;
    for (unsigned via = 0; via < kSize; ++via) {
      for (std::bitset<kSize>& reached : reaches) {
        if (reached[via]) reached |= reaches[via];
      }
    }
  }

  std::string text;
  std::array<uint32_t, kSize> calls{};
  std::bitset<kSize> is_address_taken;
  std::array<std::bitset<kSize>, kSize> edges;
  std::array<std::bitset<kSize>, kSize> reaches;
};

struct Graph : Parsed {
  using Parsed::Parsed;

  GlobalId id(unsigned number) const { return module.find_global(fmt::format("f{}", number)); }
  ptrdiff_t rank(unsigned number) const {
    return std::ranges::find(graph.bottom_up_order(), id(number)) - graph.bottom_up_order().begin();
  }

  BodyReferences bodies{module};
  CallGraph graph{module, bodies};
};

void expect_same(const RandomCalls& naive, const Graph& built, unsigned from) {
  const GlobalId id = built.id(from);
  EXPECT_EQ(built.graph.call_count(id), naive.calls[from]);
  EXPECT_EQ(built.graph.is_address_taken(id), naive.is_address_taken[from]);
  EXPECT_EQ(built.graph.has_only_one_caller(id), naive.calls[from] == 1 && !naive.is_address_taken[from]);
  EXPECT_EQ(built.graph.is_in_cycle(id), naive.reaches[from][from]);
  EXPECT_EQ(std::ranges::count(built.graph.bottom_up_order(), id), 1);
  for (unsigned to = 0; to < kSize; ++to) {
    EXPECT_EQ(std::ranges::count(built.graph.successors(id), built.id(to)), naive.edges[from][to] ? 1 : 0);
    const bool must_come_first = naive.reaches[from][to] && !naive.reaches[to][from];
    EXPECT_TRUE(!must_come_first || built.rank(to) < built.rank(from));
  }
}

TEST(CallGraph, AgreesWithTheTransitiveClosure) {
  testing::Random random(1);
  for (int round = 0; round < 200 && !HasFailure(); ++round) {
    const RandomCalls naive(random);
    SCOPED_TRACE(naive.text);
    const Graph built(naive.text);
    for (unsigned from = 0; from < kSize; ++from) expect_same(naive, built, from);
  }
}

TEST(CallGraph, PutsWhatMustBeInlinedFirstInItsCycle) {
  const Graph built(R"(
    define void @f0() alwaysinline { call void @f1()  call void @f2()  ret void }
    define void @f1() alwaysinline { call void @f2()  ret void }
    define void @f2() { call void @f0()  ret void })");
  EXPECT_LT(built.rank(1), built.rank(0));
  EXPECT_LT(built.rank(0), built.rank(2));
}

TEST(CallGraph, LooksThroughAPrivateConstantTable) {
  const Graph built(R"(
    @constant = private constant ptr @f1
    @variable = private global ptr @f2
    define void @f0(ptr %p) { store ptr @constant, ptr %p  store ptr @variable, ptr %p  ret void }
    define void @f1() { ret void }
    define void @f2() { ret void })");
  EXPECT_TRUE(std::ranges::equal(built.graph.successors(built.id(0)), std::array{built.id(1)}));
  EXPECT_TRUE(built.graph.is_address_taken(built.id(2)));
}

}  // namespace
}  // namespace theriac
