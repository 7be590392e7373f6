// The examples of the two proposals, and some that tell the definitions apart, through the commands.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "base/source.h"
#include "support/run_theriac.h"

namespace theriac {
namespace {

constexpr std::array kColumns = {"value", "flip", "anyop", "rfc2015"};
constexpr int kUndefinedBehavior = 99;

std::string eval(const std::string& expression, const std::string& semantics) {
  const std::string output = run_theriac({"eval", expression, "--semantics=" + semantics}).output;
  return output.substr(0, output.find('\n'));
}

TEST(PoisonExamples, SingleResults) {
  const std::vector<std::array<const char*, 5>> rows = {
      {"mul i3 poison, 0", "ppp", "000", "ppp", "000"},
      {"add i3 00p, 00p", "n/a", "0pp", "ppp", "n/a"},
      {"shl i3 poison, 2", "ppp", "p00", "ppp", "one of 000, 100"},
      {"icmp ugt i3 poison, 111", "p", "p", "p", "0"},
      {"add i3 1, poison", "ppp", "ppp", "ppp", "ppp"},
      {"sub i3 1, poison", "ppp", "ppp", "ppp", "ppp"},
      {"xor i3 1, poison", "ppp", "ppp", "ppp", "ppp"},
      {"mul i3 poison, 1", "ppp", "ppp", "ppp", "ppp"},
      {"or i3 poison, 2", "ppp", "p1p", "ppp", "one of 010, 011, 110, 111"},
      {"and i3 poison, 2", "ppp", "0p0", "ppp", "one of 000, 010"},
      {"select i1 true, i3 2, i3 poison", "010", "010", "010", "010"},
      {"select i1 false, i3 2, i3 poison", "ppp", "ppp", "ppp", "ppp"},
      {"icmp ule i3 poison, -1", "p", "p", "p", "1"},
      {"icmp ne i3 poison, 7", "p", "p", "p", "p"},
      {"select i1 poison, i1 true, i1 false", "p", "p", "p", "p"},
      {"zext i3 poison to i6", "pppppp", "000ppp", "000ppp", "any of 0..7"},
      {"sext i3 poison to i6", "pppppp", "pppppp", "pppppp", "pppppp"},
      {"%w = zext i3 poison to i6; lshr i6 %w, 3", "pppppp", "000000", "000ppp", "000000"},
      {"icmp ugt i3 0pp, 111", "n/a", "0", "0", "n/a"},
      {"select i1 poison, i3 2, i3 2", "ppp", "ppp", "ppp", "010"},
      {"udiv i3 1, poison", "UB", "UB", "UB", "UB"},
      {"udiv i3 1, (or i3 poison, 1)", "UB", "00p", "UB", "one of 000, 001"},
      {"freeze i3 1p0", "n/a", "one of 100, 110", "one of 100, 110", "n/a"},
      {"br i1 poison", "UB", "UB", "UB", "UB"},
      {"select i1 true, b3 0p1, b3 poison", "0p1", "0p1", "0p1", "0p1"},
      {"bitcast b3 0p1 to i3", "ppp", "0p1", "0p1", "ppp"},
      {"bitcast b2 (freeze b2 1p) to i2", "one of 10, 11", "one of 10, 11", "one of 10, 11", "one of 10, 11"},
  };
  for (const auto& row : rows) {
    const std::string output = run_theriac({"eval", row[0]}).output;
    for (size_t i = 0; i < kColumns.size(); ++i)
      EXPECT_TRUE(mentions(output, fmt::format("{:10}  {}\n", kColumns[i], row[i + 1]))) << row[0] << "\n"
                                                                                         << output;
  }
}

TEST(Eval, ChoosesUndefAtEachUseAndFreezeOnce) {
  EXPECT_EQ(eval("%x = i3 undef; add i3 %x, %x", "value"), "uuu");
  EXPECT_EQ(eval("%x = i3 undef; mul i3 %x, 2", "value"), "uu0");
  EXPECT_EQ(eval("%x = freeze i3 undef; sub i3 %x, %x", "value"), "000");
  EXPECT_EQ(eval("%x = and i3 poison, 2; sub i3 %x, %x", "rfc2015"), "000");
  EXPECT_EQ(eval("urem i3 undef, 3", "value"), "{000, 001, 010}");
  EXPECT_EQ(eval("udiv i3 1, (freeze i3 00p)", "flip"), "one of 001, UB");
  EXPECT_EQ(eval("mul i3 0p1, -1", "anyop-pair"), "one of 101, 111, 1p1, p01, p11");
}

TEST(Eval, IsExactOrUndecidedAtAnyWidth) {
  EXPECT_EQ(eval("mul i32 poison, 12", "flip"), std::string(30, 'p') + "00");
  EXPECT_EQ(eval("urem i32 poison, 10", "flip"), std::string(28, '0') + "pppp");
  const ProcessResult holes =
      run_theriac({"eval", "--semantics=flip", "mul i64 (zext i24 poison to i64), 4294967297"});
  EXPECT_EQ(holes.status, 3);
  EXPECT_TRUE(holes.output.starts_with("undecided: ")) << holes.output;
  EXPECT_TRUE(eval("freeze i64 poison", "value").starts_with("for example 0000"));
  EXPECT_TRUE(eval("and i64 undef, 1", "value").starts_with("undecided: "));
}

TEST(Eval, LocatesMistakes) {
  for (const auto& [text, message] : {std::pair("add i3 0p, 1", "1:8: error: an i3 has 3 bits, not 2"),
                                      {"add i3 8, 1", "1:8: error: 8 does not fit in an i3"},
                                      {"and nsw i3 1, 1", "1:5: error: and cannot be nsw"},
                                      {"%a = i2 1; add i3 %a, 1", "1:19: error: this is an i2, not an i3"},
                                      {"add i3 1,", "1:10: error: expected a value"}}) {
    const ProcessResult result = run_theriac({"eval", text});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.errors, message)) << result.errors;
  }
}

ProcessResult run(const std::string& option, const std::string& body) {
  return run_theriac({"run", option, "--function=f", "-"},
                     "@g = global [1 x i8] zeroinitializer\ndefine i8 @f() {\n" + body + "\n}\n");
}

TEST(PoisonExamples, Addresses) {
  for (const std::string semantics : kColumns) {
    const std::string option = "--semantics=" + semantics;
    const ProcessResult indexed = run(option,
                                      "%w = zext i3 poison to i6\n%i = lshr i6 %w, 3\n"
                                      "%p = getelementptr i8, ptr @g, i6 %i\nstore i8 1, ptr %p\nret i8 0");
    EXPECT_EQ(indexed.status, semantics == "flip" || semantics == "rfc2015" ? 0 : kUndefinedBehavior)
        << semantics;
    EXPECT_EQ(run(option, "%v = load i8, ptr poison\nret i8 0").status, kUndefinedBehavior);
    EXPECT_EQ(run(option, "store i8 0, ptr poison\nret i8 0").status, kUndefinedBehavior);
    EXPECT_EQ(run(option, "store i8 poison, ptr @g\n%v = load i8, ptr @g\nret i8 %v").output, "i8 poison\n");
  }
}

TEST(PoisonExamples, MemoryKeepsEachBit) {
  const std::string set_field = " i8, ptr %p\n%c = and i8 %v, -16\n%s = or i8 %c, 5\nret i8 %s";
  EXPECT_EQ(run("--uninit=poison", "%p = alloca i8\n%v = load" + set_field).output, "i8 poison\n");
  EXPECT_EQ(run("--uninit=poison", "%p = alloca i8\n%v = load freeze" + set_field).output, "i8 5\n");
  const std::string one_bit =
      "store <8 x i1> <i1 1, i1 poison, i1 1, i1 0, i1 0, i1 0, i1 0, i1 0>, ptr @g\n";
  EXPECT_EQ(run("--semantics=value", one_bit + "%v = load i8, ptr @g\nret i8 %v").output, "i8 poison\n");
  EXPECT_EQ(run("--semantics=value", one_bit + "%v = load freeze i8, ptr @g\nret i8 %v").output, "i8 5\n");
  EXPECT_EQ(run("--semantics=flip", one_bit + "%v = load i8, ptr @g\nret i8 %v").output, "i8 000001p1\n");
  const std::string beside_undef =
      "%p = alloca i16\nstore i8 poison, ptr %p\n%v = load i16, ptr %p\n%w = lshr i16 %v, 4\n"
      "%r = trunc i16 %w to i8\nret i8 %r";
  EXPECT_EQ(run("--semantics=flip", beside_undef).output, "i8 uuuupppp\n");
}

// Each pair in the file follows a line like "; EXPECT: proved, more poison, ..." with a verdict for each of
// value, flip, anyop, anyop-pair and rfc2015.
void expect_verdicts(std::string_view name, std::vector<std::string> arguments) {
  const std::string path = repository_path("tests/cases/semantics/" + std::string(name));
  arguments.insert(arguments.begin(), {"prove", "--semantics=all", "--json", "--timeout=120", path});
  std::istringstream verdicts(run_theriac(arguments).output);
  std::istringstream file{std::string(SourceFile::open(path).text())};
  std::string json;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with("; EXPECT:")) continue;
    std::istringstream cells(line.substr(line.find(':') + 1));
    for (std::string cell; std::getline(cells, cell, ',');) {
      ASSERT_TRUE(std::getline(verdicts, json));
      const nlohmann::json verdict = nlohmann::json::parse(json);
      const std::string wanted = cell.substr(1);
      EXPECT_TRUE(verdict["verdict"] == wanted || verdict["harm"] == wanted) << wanted << "\n" << json;
    }
  }
  EXPECT_FALSE(json.empty());
  EXPECT_FALSE(std::getline(verdicts, json));
}

TEST(PoisonExamples, Rewrites) { expect_verdicts("rewrites.ll", {"--no-undef-input"}); }
TEST(PoisonExamples, MemoryAndCalls) { expect_verdicts("memory.ll", {"--no-undef-input"}); }

TEST(ProveSemantics, TabulatesAllSemantics) {
  const ProcessResult table =
      run_theriac({"prove", "--semantics=all", "--no-undef-input", "--function=src_r21",
                   repository_path("tests/cases/semantics/rewrites.ll")});
  EXPECT_EQ(table.status, 1);
  std::string squeezed = table.output;
  squeezed.erase(std::ranges::unique(squeezed, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
                 squeezed.end());
  EXPECT_TRUE(squeezed.starts_with(
      "rewrite value flip anyop anyop-pair rfc2015\n@src_r21 proved more poison proved "))
      << squeezed;
  EXPECT_TRUE(mentions(squeezed, "\nwrong, but holds today 0 1 0 ")) << squeezed;
}

TEST(ProveSemantics, ReplaysPartlyPoisonInputsAndHandlesWideProducts) {
  const auto prove = [](std::string_view source, std::string_view target) {
    return run_theriac({"prove", "--semantics=flip", "--no-undef-input", "-"},
                       fmt::format("define i8 @src(i8 %x, i8 %y) {{\n{}\nret i8 %r\n}}\n"
                                   "define i8 @tgt(i8 %x, i8 %y) {{\n{}\nret i8 %r\n}}\n",
                                   source, target));
  };
  EXPECT_TRUE(mentions(prove("%r = add i8 0, 0", "%r = xor i8 %x, %x").output,
                       "replayed by the interpreter: the source returns i8 0, and the target i8 "));
  EXPECT_EQ(prove("%r = mul i8 %x, %y", "%r = mul i8 %y, %x").status, 0);
  EXPECT_EQ(prove("%r = mul i8 %x, %y", "%r = mul nsw i8 %x, %y").status, 1);
}

}  // namespace
}  // namespace theriac
