// Holds `run` to its promise. A correct program gains one attribute, flag or tag that may well be false. If
// `run` then has nothing to say, neither LLVM's -O2 nor ours may change what the program does.
//
// THERIAC_DAMAGE_SECONDS=N goes on through further seeds for that long.
#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>
#include <regex>
#include <sstream>

#include "base/error.h"
#include "interp/interpreter.h"
#include "support/mutation.h"
#include "support/parsed.h"
#include "support/scratch_folder.h"

namespace theriac::testing {
namespace {

constexpr uint32_t kQuickDamageSeeds = 12;
constexpr unsigned kDamagesOfEach = 8;

// Every access first gets a tag and a list of scopes that are true, so that a single false one has something
// to contradict.
constexpr std::string_view kTrueTags = ", !tbaa !903, !noalias !912";
constexpr std::string_view kTagDefinitions = R"(
!900 = !{!"root"}
!901 = !{!"byte", !900, i64 0}
!902 = !{!"other", !900, i64 0}
!903 = !{!901, !901, i64 0}
!904 = !{!902, !902, i64 0}
!910 = distinct !{!910}
!911 = distinct !{!911, !910}
!912 = !{!911}
)";

struct Damage {
  std::regex pattern;
  std::string replacement;
};

std::vector<Damage> all_damages() {
  std::vector<Damage> all;
  const auto add = [&](const char* pattern, const std::string& replacement) {
    all.push_back({std::regex(pattern), replacement});
  };
  const char* const first_pointer = R"((@(f|env\.\w+)\(ptr) )";
  for (const std::string attribute : {"noalias", "readonly", "readnone", "writeonly", "captures(none)",
                                      "captures(address, read_provenance)", "initializes((0, 2))",
                                      "dead_on_return", "dead_on_unwind", "align 4", "dereferenceable(9)"}) {
    add(first_pointer, "$1 " + attribute + " ");
    add(R"((@f\(ptr %\w+, ptr) )", "$1 " + attribute + " ");
  }
  for (const std::string attribute :
       {"memory(none)", "memory(read)", "memory(write)", "memory(argmem: readwrite)",
        "memory(readwrite, argmem: read)", "nounwind", "noreturn", "willreturn nounwind", "nofree nosync"})
    add(R"((@(f|env\.\w+)\(.*\)))", "$1 " + attribute);
  for (const std::string attribute : {"range(i8 0, 9)", "noundef", "returned"})
    add(R"((@(f|env\.\w+)\(.*?i8) )", "$1 " + attribute + " ");
  for (const std::string flag : {"nsw", "nuw"}) add("= (add|sub|mul|shl|trunc) i", "= $1 " + flag + " i");
  for (const std::string metadata : {"!range !{i8 0, i8 2, i8 60, i8 99}", "!invariant.load !{}"})
    add("load i8, .*", "$&, " + metadata);
  add("= (lshr|udiv) ", "= $1 exact ");
  add("= or ", "= or disjoint ");
  add("= icmp ", "= icmp samesign ");
  add("getelementptr i8", "getelementptr inbounds nuw i8");
  add(R"(call (\w+ @(env\.|llvm\.mem)))", "tail call $1");
  add(R"(call (\w+ @env\.))", "call fastcc $1");
  for (int weight = 0; weight < 3; ++weight) {
    add("!tbaa !903", "!tbaa !904");
    add("!noalias !912", "!alias.scope !912");
  }
  return all;
}

std::vector<std::string> tagged_lines(const std::string& module, Random& random) {
  static const std::regex access(R"(^ +(%\S+ = load|store) .*)");
  static const std::regex definition(R"(^(define \S+ @(f|env\.\w+)\(.*\)))");
  std::vector<std::string> lines;
  std::istringstream stream(module);
  for (std::string line; std::getline(stream, line);) {
    if (std::regex_match(line, access)) line += kTrueTags;
    // What is inlined needs no promise.
    lines.push_back(random.below(3) != 0 ? std::regex_replace(line, definition, "$1 noinline") : line);
  }
  return lines;
}

std::string damaged(std::vector<std::string> lines, Random& random) {
  static const std::vector<Damage> damages = all_damages();
  for (bool is_done = false; !is_done;) {
    const Damage& damage = damages[random.below(damages.size())];
    std::vector<std::string*> places;
    for (std::string& line : lines) {
      if (std::regex_search(line, damage.pattern)) places.push_back(&line);
    }
    if (places.empty()) continue;
    std::string& line = *random.among(places);
    line =
        std::regex_replace(line, damage.pattern, damage.replacement, std::regex_constants::format_first_only);
    is_done = true;
  }
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text + std::string(kTagDefinitions);
}

using Trials = std::vector<std::vector<std::string>>;

std::vector<interp::Ending> endings_of(const std::string& module, const Trials& trials) {
  Parsed program(module);
  std::vector<interp::Ending> endings;
  for (const std::vector<std::string>& arguments : trials)
    endings.push_back(interp::interpret(program.module, program.source,
                                        {.function = "trial", .arguments = arguments, .max_steps = 100'000}));
  return endings;
}

// The harness returns a vector of bytes. One that is undef or poison may become anything.
bool is_changed(const interp::Ending& before, const interp::Ending& after) {
  const auto bytes = [](const interp::Ending& ending) {
    std::vector<std::string> all;
    std::istringstream stream(ending.result.substr(ending.result.rfind('<') + 1));
    for (std::string text; std::getline(stream, text, ',');) all.push_back(text);
    return all;
  };
  const auto refines = [](const std::string& a, const std::string& b) {
    return a == b || a.find_first_of("pu") != std::string::npos;
  };
  return after.kind != interp::Ending::Kind::kExit ||
         !std::ranges::equal(bytes(before), bytes(after), refines);
}

TEST(Damage, IsReportedIfOptimizingChangesTheRun) {
  const std::optional<std::string> opt = find_llvm_tool("opt", kDefaultLlvm);
  if (!opt) GTEST_SKIP() << "opt-22 is not installed";
  const char* seconds = std::getenv("THERIAC_DAMAGE_SECONDS");
  const auto end =
      std::chrono::steady_clock::now() + std::chrono::seconds(seconds != nullptr ? std::stoi(seconds) : 0);
  unsigned programs = 0;
  unsigned silent = 0;
  unsigned caught = 0;
  unsigned noted = 0;
  for (uint32_t seed = 1; seed <= kQuickDamageSeeds || std::chrono::steady_clock::now() < end; ++seed) {
    Random random(seed);
    // The landing pad of a subject ignores its selector, which is right after inlining only if it catches
    // what is thrown.
    const std::string correct = std::regex_replace(with_harness(random_subject(random)),
                                                   std::regex("catch ptr @_ZTIl"), "catch ptr @_ZTIi");
    Trials trials;
    for (const char* layout : {"0", "0", "1", "4", "8"})
      trials.push_back({random.number(8).to_signed_string(), random.number(8).to_signed_string(),
                        std::to_string(random.below(4)), layout});
    const std::vector<interp::Ending> expected = endings_of(correct, trials);
    const std::vector<std::string> lines = tagged_lines(correct, random);
    for (unsigned i = 0; i < kDamagesOfEach; ++i) {
      const std::string module = damaged(lines, random);
      std::vector<interp::Ending> before;
      try {
        before = endings_of(module, trials);
      } catch (const InputError&) {
        continue;
      }
      ++programs;
      for (const ProcessResult& optimized :
           {run_process({*opt, "-O2", "-S"}, module), run_theriac({"opt", "-O2"}, module)}) {
        ASSERT_EQ(optimized.status, 0) << optimized.errors << module;
        const std::vector<interp::Ending> after = endings_of(optimized.output, trials);
        for (size_t trial = 0; trial < trials.size(); ++trial) {
          if (!expected[trial].report.empty()) continue;
          if (!before[trial].report.empty()) {
            const bool is_stopped = before[trial].kind == interp::Ending::Kind::kUndefinedBehavior;
            const bool has_other_result =
                after[trial].kind == interp::Ending::Kind::kExit && is_changed(expected[trial], after[trial]);
            (is_stopped ? caught : noted) += has_other_result ? 1 : 0;
            continue;
          }
          ++silent;
          EXPECT_FALSE(is_changed(before[trial], after[trial]))
              << "seed " << seed << ", " << ::testing::PrintToString(trials[trial]) << ": "
              << before[trial].result << " became " << after[trial].result << after[trial].report << "\n"
              << module << optimized.output;
        }
      }
    }
  }
  if (seconds != nullptr)
    std::cout << programs << " damaged programs: " << silent
              << " silent runs stayed the same; of those that changed, " << caught
              << " were undefined behavior and " << noted << " had a note\n";
  // The test says nothing unless some damage is harmless, and some does harm.
  EXPECT_GT(silent, programs);
  EXPECT_GT(caught, 0U);
}

}  // namespace
}  // namespace theriac::testing
