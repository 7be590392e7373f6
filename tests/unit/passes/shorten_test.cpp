// Random expressions of the kinds that the searches of instcombine and superoptimize look at, compared with
// their results on small numbers and poison.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <string>

#include "support/random.h"
#include "support/run_theriac.h"
#include "support/straight_line.h"
#include "text/printer.h"
#include "text/reader.h"

namespace theriac {
namespace {

enum class Family : uint8_t { kLogic, kOrder, kBits, kFloats };

class ExpressionWriter {
 public:
  ExpressionWriter(testing::Random& random, Family family) : random_(random), family_(family) {}

  std::string function(unsigned index) {
    const bool is_bit = family_ == Family::kFloats || random_.below(2) == 0;
    const std::string result = is_bit ? bit(3) : number(3);
    return fmt::format(
        "define {0} @f{1}(i4 %x, i4 %y, i4 %z, i1 %p, i1 %q, i1 %r, half %u, half %v) {{\n{2}ret {0} "
        "{3}\n}}\n",
        is_bit ? "i1" : "i4", index, body_, result);
  }

 private:
  std::string one_of(std::initializer_list<const char*> words) { return random_.among(words); }
  std::string constant() { return std::to_string(random_.below(16)); }

  // The braces of the callers fix the order in which the words are drawn.
  std::string emit(std::initializer_list<std::string> words) {
    const std::string name = fmt::format("%t{}", count_++);
    body_ += name + " =";
    for (const std::string& word : words) body_ += " " + word;
    body_ += "\n";
    return name;
  }

  std::string number(unsigned depth) {
    if (depth == 0 || random_.below(4) == 0)
      return family_ == Family::kLogic ? one_of({"%x", "%y", "%z", "-1"}) : one_of({"%x", "%x", "%x", "%y"});
    const auto operand = [&] {
      return family_ != Family::kLogic && random_.below(2) == 0 ? constant() : number(depth - 1);
    };
    if (family_ == Family::kLogic)
      return emit({one_of({"and", "or", "xor", "or disjoint"}), "i4", operand(), ",", operand()});
    if (random_.below(3) == 0)
      return emit({"select i1", bit(depth - 1), ", i4", operand(), ", i4", operand()});
    if (family_ == Family::kBits) {
      return emit({one_of({"and", "and", "and", "or", "xor", "lshr", "lshr exact", "ashr", "shl", "shl nuw",
                           "add nsw", "sub", "mul"}),
                   "i4", random_.below(6) == 0 ? constant() : number(depth - 1), ",", operand()});
    }
    if (random_.below(3) == 0)
      return emit({one_of({"add", "add nsw", "add nuw"}), "i4", number(depth - 1), ",", constant()});
    return emit({"call i4", one_of({"@llvm.smax.i4", "@llvm.smin.i4", "@llvm.umax.i4", "@llvm.umin.i4"}),
                 "(i4", number(depth - 1), ", i4", operand(), ")"});
  }

  std::string real() {
    const std::string size = random_.below(4) == 0 ? emit({"call half @llvm.fabs.f16(half %u)"}) : "%u";
    return random_.below(6) == 0 ? emit({"fneg half", size}) : size;
  }

  std::string test(unsigned depth) {
    if (family_ == Family::kLogic) return one_of({"%p", "%q", "%r", "%p", "%q", "%r", "true", "false"});
    if (family_ != Family::kFloats) {
      return emit({"icmp",
                   one_of({"eq", "ne", "eq", "ne", "ult", "ugt", "slt", "sgt", "ule", "sge", "samesign ult"}),
                   "i4", number(depth), ",",
                   random_.below(3) == 0   ? number(0)
                   : random_.below(3) == 0 ? "0"
                                           : constant()});
    }
    if (random_.below(6) == 0)
      return emit(
          {"call i1 @llvm.is.fpclass.f16(half", real(), ", i32", std::to_string(random_.below(1024)), ")"});
    return emit({"fcmp", one_of({"", "", "", "nnan", "ninf"}),
                 one_of({"oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult",
                         "ule", "une"}),
                 "half", real(), ",",
                 one_of({"%v", "%v", "%v", "0.0", "0.0", "0xH7C00", "0xHFC00", "0xH0400"})});
  }

  std::string bit(unsigned depth) {
    if (depth == 0 || random_.below(family_ == Family::kLogic ? 5 : 2) == 0) return test(std::min(depth, 2U));
    switch (random_.below(5)) {
      case 0:
        return emit({"select i1", bit(depth - 1), ", i1", bit(depth - 1), ", i1",
                     one_of({"false", "false", "true"})});
      case 1:
        return emit(
            {"select i1", bit(depth - 1), ", i1", one_of({"true", "true", "false"}), ", i1", bit(depth - 1)});
      case 2: return emit({"select i1", bit(depth - 1), ", i1", bit(depth - 1), ", i1", bit(depth - 1)});
      default: return emit({one_of({"and", "or", "xor"}), "i1", bit(depth - 1), ",", bit(depth - 1)});
    }
  }

  testing::Random& random_;
  Family family_;
  std::string body_;
  unsigned count_ = 0;
};

std::vector<semantics::ConcreteLane> expression_arguments(testing::Random& random) {
  constexpr std::array<uint64_t, 9> kHalves = {0, 1, 0x3FF, 0x400, 0x401, 0x7BFF, 0x7C00, 0x7C01, 0x7E00};
  std::vector<semantics::ConcreteLane> arguments;
  for (const uint32_t width : {4, 4, 4, 1, 1, 1, 16, 16}) {
    const uint64_t size = width == 16 ? random.among(kHalves) : random.below(16);
    arguments.push_back({WideInt(width, size | random.below(2) << 15), random.below(10) == 0});
  }
  return arguments;
}

void expect_same_results(const std::string& pass, const std::string& statistic,
                         std::initializer_list<Family> families) {
  constexpr unsigned kFunctions = 1000;
  constexpr unsigned kInputs = 60;
  testing::Random random(1);
  for (const Family family : families) {
    std::string text = "declare half @llvm.fabs.f16(half)\ndeclare i1 @llvm.is.fpclass.f16(half, i32)\n";
    for (const char* name : {"smax", "smin", "umax", "umin"})
      text += fmt::format("declare i4 @llvm.{}.i4(i4, i4)\n", name);
    for (unsigned i = 0; i < kFunctions; ++i) text += ExpressionWriter(random, family).function(i);
    const ProcessResult run = run_theriac({"opt", "-passes=" + pass, "-stats", "-S", "-"}, text);
    ASSERT_TRUE(mentions(run.errors, statistic)) << run.errors;
    EXPECT_FALSE(mentions(run.errors, "ran out of fuel"));

    const SourceFile before_text("before.ll", text);
    const SourceFile after_text("after.ll", run.output);
    Module before;
    Module after;
    read_module(before_text, before);
    read_module(after_text, after);
    unsigned compared = 0;
    for (unsigned i = 0; i < kFunctions; ++i) {
      const Function& source = *before[before.find_global(fmt::format("f{}", i))].body;
      const Function& target = *after[after.find_global(fmt::format("f{}", i))].body;
      for (unsigned round = 0; round < kInputs; ++round) {
        const std::optional<bool> is_right = refines_on(source, target, expression_arguments(random), random);
        ASSERT_NE(is_right, false) << print_function(source) << print_function(target);
        compared += is_right ? 1 : 0;
      }
    }
    EXPECT_GT(compared, kFunctions * kInputs / 2);
  }
}

TEST(Shorten, RandomExpressionsKeepTheirResults) {
  expect_same_results("instcombine", "expressions shortened by a search",
                      {Family::kLogic, Family::kOrder, Family::kBits, Family::kFloats});
}

TEST(Superoptimize, RandomExpressionsKeepTheirResults) {
  expect_same_results("superoptimize", "expressions shortened",
                      {Family::kLogic, Family::kOrder, Family::kBits});
}

}  // namespace
}  // namespace theriac
