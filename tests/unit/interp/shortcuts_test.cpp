// The interpreter's fast path against its general path, which follows the shared semantics.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <set>

#include "interp/machine.h"
#include "interp/promises/access_terms.h"
#include "support/parsed.h"
#include "support/random.h"

namespace theriac::interp {
namespace {

using Texts = std::vector<std::string>;

constexpr std::array kWidths = {1U, 3U, 8U, 32U, 63U, 64U};

// Runs @f on both paths, and compares the results, the reports of undefined behavior, and the origins of
// poison.
class BothPaths {
 public:
  // The body must use the shortcut, or the comparison would say nothing about it.
  BothPaths(const std::string& text, Shortcut shortcut)
      : parsed_(text),
        fast_(parsed_.module, parsed_.source, with_),
        general_(parsed_.module, parsed_.source, without_) {
    EXPECT_TRUE(shortcuts(true).contains(shortcut)) << text;
    EXPECT_FALSE(shortcuts(false).contains(shortcut)) << text;
  }

  void compare(const Texts& arguments) {
    with_.arguments = without_.arguments = arguments;
    const std::string fast = outcome(fast_.run());
    const std::string general = outcome(general_.run());
    ASSERT_EQ(fast, general) << parsed_.source.text() << "\non " << ::testing::PrintToString(arguments);
  }
  void compare_pairs(const Texts& firsts, const Texts& seconds) {
    for (const std::string& first : firsts) {
      for (const std::string& second : seconds) ASSERT_NO_FATAL_FAILURE(compare({first, second}));
    }
  }

 private:
  static std::string outcome(const Ending& ending) {
    EXPECT_NE(ending.kind, Ending::Kind::kFailure) << ending.report;
    // The sign of a computed NaN is free.
    return ending.result.ends_with("nan") ? "nan" : ending.result + ending.report;
  }

  std::set<Shortcut> shortcuts(bool allowed) {
    Contracts contracts(parsed_.module, fast_.layouts(), fast_.memory(), fast_.history());
    AccessTermsReader accesses(parsed_.function(), fast_.monitor().types, false);
    std::set<Shortcut> found;
    for (const Op& op :
         decode(parsed_.function(), fast_.layouts(), fast_.constants(), contracts, accesses, allowed).ops)
      found.insert(op.shortcut);
    return found;
  }

  Parsed parsed_;
  Settings with_{.function = "f"};
  Settings without_{.function = "f", .use_shortcuts = false};
  Machine fast_;
  Machine general_;
};

// Every number of a narrow type. Of a wide one, the edges and a few others.
Texts integers(uint32_t width) {
  constexpr uint32_t kEnumeratedWidth = 3;
  std::set<std::string> values = {"poison", "undef"};
  const auto add = [&](const WideInt& number) { values.insert(number.to_unsigned_string()); };
  for (uint32_t i = 0; i < 1U << std::min(width, kEnumeratedWidth); ++i) {
    if (width <= kEnumeratedWidth || i < 3) add(WideInt(width, i));
  }
  if (width > kEnumeratedWidth) {
    testing::Random random(width);
    for (const WideInt& number :
         {WideInt::all_ones(width), WideInt::signed_min(width), WideInt::signed_max(width),
          WideInt(width, width - 1), WideInt(width, width), WideInt::one_bit(width, width / 2),
          random.number(width), random.number(width)})
      add(number);
  }
  return {values.begin(), values.end()};
}

std::string binary_function(const std::string& head, const std::string& type, const std::string& result) {
  return fmt::format("define {2} @f({1} %a, {1} %b) {{\n  %r = {0} {1} %a, %b\n  ret {2} %r\n}}", head, type,
                     result);
}

TEST(Shortcuts, AgreeOnIntegerOperations) {
  using enum Shortcut;
  const Texts wrapping = {"", "nsw", "nuw"};
  const Texts exact = {"", "exact"};
  const std::vector<std::tuple<std::string, Shortcut, Texts>> operations = {
      {"add", kAdd, wrapping},      {"sub", kSub, wrapping}, {"mul", kMul, wrapping}, {"shl", kShl, wrapping},
      {"udiv", kUDiv, exact},       {"sdiv", kSDiv, exact},  {"lshr", kLShr, exact},  {"ashr", kAShr, exact},
      {"urem", kURem, {""}},        {"srem", kSRem, {""}},   {"and", kAnd, {""}},     {"xor", kXor, {""}},
      {"or", kOr, {"", "disjoint"}}};
  for (const uint32_t width : kWidths) {
    const std::string type = fmt::format("i{}", width);
    for (const auto& [name, shortcut, flags] : operations) {
      for (const std::string& flag : flags)
        BothPaths(binary_function(name + " " + flag, type, type), shortcut)
            .compare_pairs(integers(width), integers(width));
    }
  }
}

TEST(Shortcuts, AgreeOnIntegerComparisons) {
  using enum Shortcut;
  const std::vector<std::pair<std::string, Shortcut>> predicates = {
      {"eq", kEq},   {"ne", kNe},   {"ult", kUlt}, {"ugt", kUlt}, {"ule", kUle},
      {"uge", kUle}, {"slt", kSlt}, {"sgt", kSlt}, {"sle", kSle}, {"sge", kSle}};
  for (const uint32_t width : {1U, 3U, 64U}) {
    for (const auto& [name, shortcut] : predicates) {
      for (const std::string head : {"icmp ", "icmp samesign "}) {
        BothPaths(binary_function(head + name, fmt::format("i{}", width), "i1"), shortcut)
            .compare_pairs(integers(width), integers(width));
      }
    }
  }
}

TEST(Shortcuts, AgreeOnCasts) {
  const auto check = [](const char* head, Shortcut shortcut, uint32_t from, uint32_t to) {
    BothPaths paths(fmt::format("define i{2} @f(i{1} %a) {{\n  %r = {0} i{1} %a to i{2}\n  ret i{2} %r\n}}",
                                head, from, to),
                    shortcut);
    for (const std::string& value : integers(from)) paths.compare({value});
  };
  for (const uint32_t narrow : kWidths) {
    for (const uint32_t wide : kWidths) {
      if (narrow >= wide) continue;
      for (const char* head : {"zext", "zext nneg"}) check(head, Shortcut::kZExt, narrow, wide);
      for (const char* head : {"trunc", "trunc nsw", "trunc nuw"})
        check(head, Shortcut::kTrunc, wide, narrow);
      check("sext", Shortcut::kSExt, narrow, wide);
    }
  }
}

TEST(Shortcuts, AgreeOnFloats) {
  const Texts reals = {"0",    "-0",    "1",   "-3",   "0.1", "1e-45", "5e-324",
                       "3e38", "1e308", "inf", "-inf", "nan", "poison"};
  for (const auto& [type, shortcut] : {std::pair("float", Shortcut::kFloat), {"double", Shortcut::kDouble}}) {
    for (const char* head : {"fadd", "fsub", "fmul", "fdiv"})
      BothPaths(binary_function(head, type, type), shortcut).compare_pairs(reals, reals);
    for (unsigned i = 0; is_float_predicate(Predicate(i)); ++i) {
      BothPaths(binary_function(fmt::format("fcmp {}", predicate_name(Predicate(i))), type, "i1"), shortcut)
          .compare_pairs({"0", "1", "nan"}, {"-0", "1", "nan", "poison"});
    }
    BothPaths(fmt::format(R"(define {0} @f({0} %a, {0} %b) {{
                               %r = call {0} @llvm.fmuladd.f{1}({0} %a, {0} 10.0, {0} %b)
                               ret {0} %r
                             }})",
                          type, shortcut == Shortcut::kFloat ? 32 : 64),
              shortcut)
        .compare_pairs(reals, {"-1", "0", "inf", "poison"});
  }
}

TEST(Shortcuts, AgreeOnSelectAndSwitch) {
  BothPaths("define i3 @f(i1 %c, i3 %a) {\n %r = select i1 %c, i3 %a, i3 2\n ret i3 %r\n}", Shortcut::kSelect)
      .compare_pairs(integers(1), integers(3));
  BothPaths(R"(define i3 @f(i3 %a, i3 %b) {
                 switch i3 %a, label %other [i3 -1, label %first  i3 2, label %second]
               first:  ret i3 %b
               second: ret i3 5
               other:  ret i3 6
               })",
            Shortcut::kSwitch)
      .compare_pairs(integers(3), {"1"});
}

// %a moves a pointer from the middle of a slot of 16 bytes, and the result tells how far it went.
TEST(Shortcuts, AgreeOnAddresses) {
  const auto function = [](const char* flags, const std::string& move) {
    return fmt::format(R"(define i64 @f(i64 %a) {{
                            %slot = alloca [16 x i8], align 8
                            %p = getelementptr i8, ptr %slot, i64 8
                            %narrow = trunc i64 %a to i8
                            %q = getelementptr {} {}
                            %from = ptrtoint ptr %p to i64
                            %to = ptrtoint ptr %q to i64
                            %r = sub i64 %to, %from
                            ret i64 %r
                          }})",
                       flags, move);
  };
  for (const char* flags : {"", "inbounds", "nusw", "nuw", "inbounds nuw"}) {
    for (const char* move : {"i32, ptr %p, i64 %a", "[2 x i16], ptr %p, i64 0, i8 %narrow"}) {
      BothPaths paths(function(flags, move), Shortcut::kIndex);
      for (const char* index :
           {"0", "1", "2", "3", "5", "-1", "-2", "-3", "-5", "4611686018427387904", "poison"})
        paths.compare({index});
    }
    for (const int bytes : {0, 8, 9})
      BothPaths(function(flags, fmt::format("i8, ptr %p, i64 {}", bytes)), Shortcut::kOffset).compare({"0"});
  }
}

// A store and a load at every pair of offsets, which may overlap, be misaligned or leave the slot.
TEST(Shortcuts, AgreeOnLoadsAndStores) {
  using enum Shortcut;
  Texts offsets;
  for (const int offset : {-1, 0, 1, 2, 4, 7, 8, 9, 12, 15, 16}) offsets.push_back(std::to_string(offset));
  const std::vector<std::tuple<int, Shortcut, Shortcut>> sizes = {
      {1, kLoad1, kStore1}, {2, kLoad2, kStore2}, {4, kLoad4, kStore4}, {8, kLoad8, kStore8}};
  for (const auto& [bytes, load, store] : sizes) {
    for (const auto& [alignment, shortcut] : {std::pair(1, load), {bytes, store}}) {
      BothPaths(fmt::format(R"(define i{0} @f(i64 %a, i64 %b) {{
                                 %slot = alloca [16 x i8], align 8
                                 store i64 72623859790382856, ptr %slot
                                 %to = getelementptr i8, ptr %slot, i64 %a
                                 %from = getelementptr i8, ptr %slot, i64 %b
                                 store i{0} -86, ptr %to, align {1}
                                 %r = load i{0}, ptr %from, align {1}
                                 ret i{0} %r
                               }})",
                            8 * bytes, alignment),
                shortcut)
          .compare_pairs(offsets, offsets);
    }
  }
}

// A stored pointer keeps its provenance only if it is aligned and no store touches it. The report tells
// which.
TEST(Shortcuts, AgreeOnProvenanceAndLifetimes) {
  BothPaths(R"(define i8 @f(i64 %a, i64 %b) {
                 %target = alloca i8
                 %slot = alloca [24 x i8], align 8
                 call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 24, i1 false)
                 %place = getelementptr i8, ptr %slot, i64 %a
                 store ptr %target, ptr %place, align 1
                 %other = getelementptr i8, ptr %slot, i64 %b
                 %same = load i16, ptr %other, align 1
                 store i16 %same, ptr %other, align 1
                 %p = load ptr, ptr %place, align 1
                 %far = getelementptr i8, ptr %p, i64 5
                 %r = load i8, ptr %far
                 ret i8 %r
               })",
            Shortcut::kLoadPointer)
      .compare_pairs({"0", "4", "8"}, {"0", "6", "7", "8", "15", "16"});
  for (const char* last : {"start", "end"}) {
    BothPaths(fmt::format(R"(define i8 @f() {{
                               %slot = alloca i8
                               call void @llvm.lifetime.start.p0(ptr %slot)
                               store i8 1, ptr %slot
                               call void @llvm.lifetime.{}.p0(ptr %slot)
                               %r = load i8, ptr %slot
                               ret i8 %r
                             }})",
                          last),
              Shortcut::kLifetimeStart)
        .compare({});
  }
}

}  // namespace
}  // namespace theriac::interp
