// The catalogues of intrinsics and library functions, and the sets of attributes that they are written with.
#include <gtest/gtest.h>

#include "ir/intrinsic.h"
#include "semantics/evaluate.h"
#include "support/parsed.h"

namespace theriac {
namespace {

TEST(Catalogue, FindsEachRowByItsName) {
  for (const IntrinsicInfo& row : std::span(kIntrinsicCatalogue).subspan(1))
    EXPECT_EQ(intrinsic_named("llvm." + std::string(row.name) + ".i32"), row.id) << row.name;
  for (const LibraryFunction& function : library_catalogue())
    EXPECT_EQ(library_function_named(function.name), &function) << function.name;
}

TEST(Catalogue, MatchesIntrinsicsWithTheirNamesakes) {
  for (const IntrinsicInfo& row : kIntrinsicCatalogue) {
    if (row.library == Library::kNone) continue;
    EXPECT_EQ(info(row.library).name, row.name);
    EXPECT_EQ(info(row.library).signature.parameters().size(), row.signature.parameters().size()) << row.name;
    EXPECT_EQ(intrinsic_for(row.library), row.id) << row.name;
    const LibraryFunction* single = library_function_for(row.library, kFloat);
    ASSERT_NE(single, nullptr) << row.name;
    EXPECT_EQ(single->name, std::string(row.name) + "f");
  }
}

// Tries all operands of four bits.
TEST(Catalogue, StatesThePropertiesOfBinaryIntegerIntrinsics) {
  constexpr uint32_t kWidth = 4;
  unsigned tried = 0;
  for (const IntrinsicInfo& row : kIntrinsicCatalogue) {
    const std::span<const Parameter> parameters = row.signature.parameters();
    const bool is_on_integers =
        row.signature.result().pattern == TypePattern::kAnyIntegers || is_with_overflow(row.id);
    if (!only_computes(row.id) || !is_on_integers || parameters.size() != 2 ||
        parameters[1].pattern == TypePattern::kExact)
      continue;
    const semantics::LaneType lane = semantics::LaneType::integer(kWidth);
    const semantics::Operation op{.op = Opcode::kCall, .intrinsic = row.id, .operand = lane, .result = lane};
    const auto apply = [&](uint64_t a, uint64_t b) {
      return semantics::evaluate(
          op, std::array<semantics::ConcreteLane, 2>{{{{kWidth, a}, false}, {{kWidth, b}, false}}});
    };
    bool commutes = true;
    bool makes_poison = false;
    for (uint64_t a = 0; a < 1U << kWidth; ++a) {
      for (uint64_t b = 0; b < 1U << kWidth; ++b) {
        commutes &= apply(a, b).bits == apply(b, a).bits;
        makes_poison |= apply(a, b).poison;
      }
    }
    EXPECT_EQ(is_commutative(row.id), commutes) << row.name;
    EXPECT_EQ(row.poison != PoisonCause::kNone, makes_poison) << row.name;
    ++tried;
  }
  EXPECT_GE(tried, 18U);
}

TEST(Catalogue, AcceptsOnlyTheRightTypes) {
  Module module;
  const auto accepts = [&](std::string_view name, TypeId result, std::vector<TypeId> parameters,
                           bool is_variadic) {
    return library_function_named(name)->accepts(module.types,
                                                 module.types.function(result, parameters, is_variadic));
  };
  EXPECT_TRUE(accepts("strlen", kI64, {kPtr}, false));
  EXPECT_FALSE(accepts("strlen", kI32, {kPtr}, false));
  EXPECT_TRUE(accepts("printf", kI32, {kPtr}, true));
  EXPECT_FALSE(accepts("printf", kI32, {kPtr}, false));
  EXPECT_TRUE(accepts("logl", kDouble, {kDouble}, false));
  EXPECT_FALSE(accepts("logl", kDouble, {kFloat}, false));
}

TEST(Catalogue, KnowsStandardNamesInTheirVariants) {
  for (const char* name : {"memcpy", "qsort", "sinl", "fputs_unlocked", "_Znwj"})
    EXPECT_TRUE(is_standard_function_name(name)) << name;
  for (const char* name : {"", "f", "main", "sine"}) EXPECT_FALSE(is_standard_function_name(name)) << name;
}

TEST(Attributes, DecodeAllocSize) {
  Parsed parsed(
      "declare ptr @one(i64, i64) allocsize(1)\ndeclare ptr @two(i64, i64) #0\nattributes #0 = { "
      "allocsize(1, 0) }");
  const auto of = [&](std::string_view name) {
    return parsed.module.attributes.function(parsed.module[parsed.module.find_global(name)].attributes)
        .size_arguments;
  };
  EXPECT_EQ(of("one"), SizeArguments{1});
  EXPECT_EQ(of("two"), (SizeArguments{1, 0}));
  EXPECT_THROW(Parsed("declare ptr @f(i64) allocsize(n)"), InputError);
}

TEST(EnumSet, SpansSeveralWords) {
  enum class Wide : uint8_t { kLow = 1, kLastOfWord = 63, kFirstOfWord = 64, kHigh = 129 };
  using enum Wide;
  using Set = EnumSet<Wide, 130>;
  const Set set = {kHigh, kLastOfWord, kFirstOfWord};
  std::vector<Wide> members;
  for (const Wide member : set) members.push_back(member);
  EXPECT_EQ(members, (std::vector{kLastOfWord, kFirstOfWord, kHigh}));
  EXPECT_FALSE(set.has(kLow));
  EXPECT_TRUE(set.has_any({kLow, kHigh}));
  EXPECT_FALSE(set.has_all({kLow, kHigh}));
  EXPECT_TRUE((set - Set{kLastOfWord, kFirstOfWord}) == Set{kHigh});
  EXPECT_TRUE((set & Set{kLow}).empty());
}

}  // namespace
}  // namespace theriac
