// Fragments in the forms in which they are pasted, and at random cuts of a real function.
#include "text/fragment/fragment.h"

#include <gtest/gtest.h>

#include "support/parsed.h"
#include "support/run_theriac.h"
#include "text/pasted.h"

namespace theriac {
namespace {

const std::string kLoop =
    "head:\n"
    "  %i = phi i32 [ 0, %entry ], [ %next, %head ]\n"
    "  call void @tick(i32 %i)\n"
    "  %next = add nsw i32 %i, 1\n"
    "  %go = icmp slt i32 %next, 7\n"
    "  br i1 %go, label %head, label %out\n";

std::string each_line(std::string_view text, std::string_view before, std::string_view end) {
  std::string result;
  for (; !text.empty(); text.remove_prefix(text.find('\n') + 1))
    result.append(before).append(text.substr(0, text.find('\n'))).append(end);
  return result;
}

TEST(Fragment, EveryPastedFormGivesTheSameAnswer) {
  const ProcessResult plain = run_theriac({"loops"}, kLoop);
  ASSERT_TRUE(mentions(plain.output, "loop %head")) << plain.errors;
  for (const std::string& form :
       {each_line(kLoop, "", "\r\n"), each_line(kLoop, "    ", "\n\n"), each_line(kLoop, "\u00a0", "\n"),
        "You wrote:\n" + each_line(kLoop, "> ", "\n") + "Thanks.\n",
        "I get\n```llvm\n" + kLoop + "```\nbut why?", "julia> @code_llvm f(1)\n" + kLoop,
        kLoop.substr(0, kLoop.size() - 1), kLoop + "}"})
    EXPECT_EQ(run_theriac({"loops"}, form).output, plain.output) << form;
}

TEST(Fragment, CommandsThatChangeProveOrRunDoNotGuess) {
  for (const char* command : {"opt", "prove", "run"}) {
    const ProcessResult result = run_theriac({command, "-"}, kLoop);
    EXPECT_NE(result.status, 0) << command;
    EXPECT_TRUE(mentions(result.errors, "must stand inside a function")) << result.errors;
  }
}

TEST(Fragment, ALargeTextIsTakenForAModule) {
  EXPECT_TRUE(fragment::complete({"small", kLoop}));
  EXPECT_FALSE(fragment::complete({"large", kLoop + std::string(fragment::kMaxFragmentSize, ' ')}));
}

TEST(Fragment, AnyRunOfLinesFromAFunctionIsCompleted) {
  const ProcessResult whole = run_theriac({"opt", "-O1", repository_path("examples/loop-2014.ll")});
  const std::string slots(SourceFile::open(repository_path("examples/loop-2014.ll")).text());
  const std::string cycle(SourceFile::open(repository_path("examples/irreducible.ll")).text());
  size_t tried = 0;
  for (const std::string& module : {whole.output, slots, cycle}) {
    std::vector<size_t> starts;
    const size_t end = module.find("\n}", module.find("define")) + 1;
    for (size_t at = module.find("define"); at < end; at = module.find('\n', at) + 1) starts.push_back(at);
    for (size_t first = 0; first < starts.size(); ++first) {
      for (size_t last = first + 3; last < starts.size(); ++last, ++tried) {
        const std::string text = module.substr(starts[first], starts[last] - starts[first]);
        const std::optional<fragment::Completion> completion = fragment::complete({"cut", text});
        ASSERT_TRUE(completion) << text;
        EXPECT_NO_THROW(Parsed{completion->source.text()}) << completion->source.text();
      }
    }
  }
  EXPECT_GT(tried, 100U);
}

}  // namespace
}  // namespace theriac
