// The prover against the interpreter. A right pair is a random function with itself or with what -O2 makes of
// it. Its target is damaged in one way, and `prove` must not accept a mutant that a run tells from the
// source. The trials refute most mutants before any proof is tried, so each also goes to the validator of
// `opt --validate` with the trials turned off.
//
// THERIAC_MUTATION_SECONDS=N goes on through further seeds for that long, as `./dev fuzz` does.
#include "support/mutation.h"

#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>
#include <regex>

#include "base/error.h"
#include "blame/change.h"
#include "interp/interpreter.h"
#include "support/parsed.h"
#include "support/scratch_folder.h"
#include "validate/validator.h"

namespace theriac::testing {
namespace {

using Mutants = ScratchFolder;
using Arguments = std::vector<std::string>;

constexpr uint32_t kQuickSeeds = 12;
constexpr uint32_t kQuickLoopSeeds = 4;
constexpr uint32_t kQuickLongSeeds = 3;
constexpr unsigned kMutantsOfEach = 8;
constexpr unsigned kTrials = 24;
constexpr uint64_t kMaxSteps = 100'000;
constexpr int kWrongStatus = 1;
constexpr int kUndecidedStatus = 3;

interp::Ending run(Parsed& program, const Arguments& arguments) {
  return interp::interpret(program.module, program.source,
                           {.function = "trial", .arguments = arguments, .max_steps = kMaxSteps});
}

std::vector<std::string> bytes_of(const interp::Ending& ending) {
  static const std::regex byte("i8 ([^,>]+)[,>]");
  return {std::sregex_token_iterator(ending.result.begin(), ending.result.end(), byte, 1),
          std::sregex_token_iterator()};
}

// A kind of subject, and the runs that suit it.
struct Family {
  std::string (*harness)(const std::string&);
  uint32_t trip_counts;
  Arguments layouts;
};

struct Trial {
  Arguments arguments;
  std::vector<std::string> bytes;
};

// The runs of the source that are defined and make no choice.
std::vector<Trial> defined_trials(const Family& family, const std::string& source, Random& random) {
  Parsed program(family.harness(source));
  std::vector<Trial> trials;
  for (unsigned i = 0; i < kTrials; ++i) {
    const auto byte = [&] { return random.below(16) == 0 ? "poison" : random.number(8).to_signed_string(); };
    const Arguments arguments = {byte(), byte(), std::to_string(random.below(family.trip_counts)),
                                 random.among(family.layouts)};
    const interp::Ending ending = run(program, arguments);
    if (ending.kind == interp::Ending::Kind::kExit && ending.report.empty())
      trials.push_back({arguments, bytes_of(ending)});
  }
  return trials;
}

// Empty if no trial shows a difference, or if the mutant is not valid IR.
std::string difference(const Family& family, const std::string& mutant, const std::vector<Trial>& trials) {
  try {
    Parsed program(family.harness(mutant));
    for (const auto& [arguments, bytes] : trials) {
      const interp::Ending ending = run(program, arguments);
      const auto refines = [](const std::string& before, const std::string& after) {
        return before == after || before.find_first_of("pu") != std::string::npos;
      };
      const bool differs =
          ending.kind == interp::Ending::Kind::kExit && !std::ranges::equal(bytes, bytes_of(ending), refines);
      if (differs || ending.kind == interp::Ending::Kind::kUndefinedBehavior)
        return ::testing::PrintToString(arguments) + ": " + ::testing::PrintToString(bytes) + " became " +
               ending.result + ending.report;
    }
  } catch (const InputError&) {
    return "";
  }
  return "";
}

// What `opt --validate` says if a pass makes this change, when only the solver decides.
Validator::Finding validated(const std::string& before, const std::string& after, refine::Options options) {
  Parsed pair(blame::as_pair({before, after}, "f").value());
  options.undef_inputs = options.runs_trials = false;
  return Validator(pair.source, options, [](const refine::Tally&, std::string_view) {})
      .judge("mutation", pair.function("src"), pair.function("tgt"));
}

int requested_seconds() {
  const char* seconds = std::getenv("THERIAC_MUTATION_SECONDS");
  return seconds != nullptr ? std::stoi(seconds) : 0;
}

// The three tests share the time.
std::chrono::steady_clock::time_point end_of_search() {
  return std::chrono::steady_clock::now() + std::chrono::seconds(requested_seconds() / 3);
}

// A verdict up to a bound may miss what a long run shows, but a proof may not.
TEST_F(Mutants, OfReshapedLoopsAreNeverProved) {
  const Family family{with_array_harness, 48, {"0", "1", "5", "48"}};
  const auto end = end_of_search();
  unsigned pairs = 0;
  unsigned proofs = 0;
  unsigned mutants = 0;
  for (uint32_t seed = 1; seed <= kQuickLoopSeeds || std::chrono::steady_clock::now() < end; ++seed) {
    Random random(seed);
    const std::string source = random_array_subject(random);
    const char* passes = random.among(std::array{"-O1", "-O2", "-passes=loop-rotate,licm,indvars"});
    // LLVM's vectorizer brings checks for overlap, and alias scopes.
    const std::optional<std::string> llvm =
        seed % 3 == 0 ? find_llvm_tool("opt", kDefaultLlvm) : std::nullopt;
    const std::string target =
        (llvm ? run_process({*llvm, "-O2", "-S"}, source) : run_theriac({"opt", passes}, source)).output;
    const auto prove = [&](const std::string& after) {
      return run_theriac(
          {"prove", "--timeout=3", "--no-undef-input", write("before.ll", source), write("after.ll", after)});
    };
    const ProcessResult right = prove(target);
    EXPECT_NE(right.status, kWrongStatus) << "seed " << seed << "\n" << right.output << source << target;
    ++pairs;
    // The mutants of a pair that is beyond the prover would test nothing.
    if (!mentions(right.output, ": proved")) continue;
    ++proofs;
    const std::vector<Trial> trials = defined_trials(family, source, random);
    for (unsigned i = 0; i < kMutantsOfEach; ++i) {
      const std::string mutant = mutated(target, random);
      const std::string seen = difference(family, mutant, trials);
      if (seen.empty()) continue;
      ++mutants;
      const std::string output = prove(mutant).output + validated(source, mutant, {.timeout = 1.5}).text;
      EXPECT_FALSE(mentions(output, ": proved") || mentions(output, "crashed"))
          << "seed " << seed << ", " << seen << "\n"
          << output << source << mutant;
    }
  }
  if (requested_seconds() != 0)
    std::cout << proofs << " of " << pairs << " right pairs proved; " << mutants << " wrong mutants\n";
  EXPECT_GT(mutants, 0U);
}

TEST_F(Mutants, AreNeverAcceptedIfARunTellsThemFromTheSource) {
  // The loop stays within the prover's bound.
  const Family family{with_harness, 4, {"0", "1", "4", "8"}};
  const auto end = end_of_search();
  std::map<int, unsigned> right_pairs;
  std::map<int, unsigned> mutants;
  for (uint32_t seed = 1; seed <= kQuickSeeds || std::chrono::steady_clock::now() < end; ++seed) {
    Random random(seed);
    const std::string source = random_subject(random);
    const std::string target = seed % 2 == 0 ? source : run_theriac({"opt", "-O2"}, source).output;
    const auto prove = [&](const std::string& after) {
      // Without undef, a mutant that slips through is not rescued by a timeout.
      return run_theriac({"prove", "--timeout=2", "--unroll=3", "--no-undef-input",
                          write("before.ll", source), write("after.ll", after)});
    };
    const ProcessResult right = prove(target);
    ++right_pairs[right.status];
    EXPECT_TRUE(right.status == 0 || right.status == kUndecidedStatus)
        << "seed " << seed << "\n"
        << right.output << right.errors << source << target;

    const std::vector<Trial> trials = defined_trials(family, source, random);
    for (unsigned i = 0; i < kMutantsOfEach; ++i) {
      const std::string mutant = mutated(target, random);
      const std::string seen = difference(family, mutant, trials);
      if (seen.empty()) continue;
      const ProcessResult result = prove(mutant);
      ++mutants[result.status];
      EXPECT_TRUE((result.status == kWrongStatus || result.status == kUndecidedStatus) &&
                  !mentions(result.output, "crashed"))
          << "seed " << seed << ", " << seen << "\n"
          << result.output << result.errors << source << mutant;
      const Validator::Finding finding = validated(source, mutant, {.timeout = 0.5, .unroll = 3});
      EXPECT_GE(finding.kind, refine::Verdict::Kind::kUndecided) << "seed " << seed << ", " << seen << "\n"
                                                                 << finding.text << source << mutant;
    }
  }
  if (requested_seconds() != 0) {
    std::cout << "right pairs: " << right_pairs[0] << " accepted, " << right_pairs[kUndecidedStatus]
              << " undecided\nwrong mutants: " << mutants[kWrongStatus] << " refuted, "
              << mutants[kUndecidedStatus] << " undecided\n";
  }
  // A prover that decides nothing would pass the checks above.
  EXPECT_GT(right_pairs[0], 0U);
  EXPECT_GT(mutants[kWrongStatus], mutants[kUndecidedStatus] / 2);
}

// One pass changes little of a long function, and the validator proves only what differs.
TEST_F(Mutants, OfSmallChangesToLongFunctionsAreNeverProved) {
  constexpr auto kPasses = std::to_array<const char*>(
      {"instcombine", "gvn", "dse", "sroa", "licm", "simplifycfg", "memcpyopt", "dce"});
  const Family family{with_harness, 4, {"0", "1", "4", "8"}};
  const auto end = end_of_search();
  unsigned pairs = 0;
  unsigned proofs = 0;
  unsigned mutants = 0;
  for (uint32_t seed = 1; pairs < kQuickLongSeeds || std::chrono::steady_clock::now() < end; ++seed) {
    Random random(seed);
    const std::string source = random_long_subject(random);
    const std::vector<Trial> trials = defined_trials(family, source, random);
    if (trials.empty()) continue;
    const std::string target =
        run_theriac({"opt", std::string("-passes=") + random.among(kPasses)}, source).output;
    const Validator::Finding right = validated(source, target, {.timeout = 1});
    EXPECT_NE(right.kind, refine::Verdict::Kind::kWrong) << "seed " << seed << "\n"
                                                         << right.text << source << target;
    ++pairs;
    proofs += right.kind == refine::Verdict::Kind::kProved ? 1 : 0;
    for (unsigned i = 0; i < 2 * kMutantsOfEach; ++i) {
      const std::string mutant = mutated(target, random);
      const std::string seen = difference(family, mutant, trials);
      if (seen.empty()) continue;
      ++mutants;
      const Validator::Finding finding = validated(source, mutant, {.timeout = 0.5});
      EXPECT_FALSE(finding.kind == refine::Verdict::Kind::kProved || mentions(finding.text, "crashed"))
          << "seed " << seed << ", " << seen << "\n"
          << finding.text << source << mutant;
    }
  }
  if (requested_seconds() != 0)
    std::cout << proofs << " of " << pairs << " small changes proved; " << mutants << " wrong mutants\n";
  EXPECT_GT(mutants, 0U);
}

}  // namespace
}  // namespace theriac::testing
