#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

#include "base/output_file.h"
#include "base/subprocess.h"
#include "blame/search.h"
#include "cargo/installation.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/linker_input.h"
#include "cli/pipeline_options.h"
#include "cli/proof_options.h"
#include "compat/llvm_tools.h"
#include "driver/temporary_folder.h"
#include "link/linker.h"
#include "text/printer.h"

namespace theriac {
namespace {

constexpr std::string_view kBlameIntroduction =
    R"(usage: theriac blame [OPTIONS] FILE... [-- ARGUMENTS]

Tells whose fault it is if a program changes when it is optimized. It runs the program and shows its
undefined behavior, if it has any. Otherwise it finds the first pass that alters what the program does or
that the prover refutes, and writes a reduced @src/@tgt pair. The default is theriac's -O2. If the runs
agree, each change gets one second of the prover's time, or as much as --timeout says.
)";

constexpr std::string_view kBlameEpilogue = R"(Examples:
  theriac blame -O3 main.c parse.c -- input.txt
  theriac blame --llvm -O2 main.c -o bug.ll

Exit status: 0 if nothing is to blame, 1 if a pass is, 99 if the program is, or 2 if theriac cannot tell.
)";

constexpr int kPassIsToBlame = 1;
constexpr int kCannotTell = 2;
constexpr int kProgramIsToBlame = 99;
constexpr int kInterpreterHasFailed = 125;
constexpr uint64_t kDefaultMaxSteps = 1'000'000'000;
// For each of the hundreds of changes that the runs do not point to.
constexpr double kDefaultTimeoutOfStep = 1;
constexpr unsigned kOtherSeeds = 2;
// The interpreter lays out objects in order, so this one moves all that come after it.
constexpr std::string_view kPadding = "\n@theriac.padding = global [4112 x i8] zeroinitializer\n";
// How `theriac run` ends if the program has fast-math flags, say, or a promise that it cannot check.
constexpr std::string_view kNote = "note: ";
constexpr auto kWordsOfUncheckedPromise = std::to_array<std::string_view>(
    {"so optimizing may change what it does", "sees both accesses may reorder them"});

struct BlameRequest {
  std::vector<std::string> files;
  std::vector<std::string> arguments;
  FrontEndOptions front_end;
  std::optional<std::string> passes;
  std::vector<std::string> plugins;
  bool uses_llvm = false;
  std::string llvm_program;
  std::vector<std::string> optimizer_flags;
  std::string input;
  std::string output = "blame.ll";
  uint64_t max_steps = kDefaultMaxSteps;
  bool only_runs = false;
  // LLVM knowingly makes rewrites that fail for undef, which would hide the one that matters.
  refine::Options proof{.undef_inputs = false, .warns = false};
  double timeout_of_step = kDefaultTimeoutOfStep;
};

std::optional<BlameRequest> parse_blame_request(Arguments arguments) {
  BlameRequest request;
  OptionParser parser(kBlameIntroduction, kBlameEpilogue);
  add_pipeline_options(parser, request.passes);
  add_plugin_option(parser, request.plugins);
  parser.add("--llvm", "follow LLVM's opt instead of theriac's", request.uses_llvm);
  parser.add("--opt=PROGRAM", "the same with this opt", request.llvm_program);
  parser.add("--opt-flag=FLAG", "pass a flag on to the optimizer; may be repeated",
             [&](std::string_view flag) { request.optimizer_flags.emplace_back(flag); });
  parser.add("-o FILE", "write the pair to FILE (default: blame.ll)", request.output);
  parser.add("--stdin=FILE", "give each run this standard input (default: none)", request.input);
  parser.add("--max-steps=N", "give up on a run after N steps (default: a billion)", request.max_steps);
  parser.add("--only-run", "prove nothing if the optimized program does the same", request.only_runs);
  add_proof_options(parser, request.proof);
  request.front_end.add_to(parser);
  const auto marker = std::ranges::find(arguments, "--");
  const double usual_timeout = std::exchange(request.proof.timeout, 0);
  std::optional<std::vector<std::string>> files = parser.parse({arguments.begin(), marker});
  if (!files) return std::nullopt;
  if (request.proof.timeout != 0) request.timeout_of_step = request.proof.timeout;
  if (request.proof.timeout == 0) request.proof.timeout = usual_timeout;
  if (files->empty()) throw UsageError("name the files of the program");
  if (marker != arguments.end()) request.arguments.assign(marker + 1, arguments.end());
  request.files = std::move(*files);
  request.front_end.check_against(request.files);
  request.uses_llvm |= !request.llvm_program.empty();
  return request;
}

blame::Optimizer optimizer_of(const BlameRequest& request) {
  std::vector<std::string> command = {cargo::own_program(), "opt"};
  if (request.uses_llvm) {
    const std::optional<std::string> found =
        request.llvm_program.empty() ? find_llvm_tool("opt") : request.llvm_program;
    if (!found) throw SystemError("cannot find LLVM's opt on the PATH; name it with --opt");
    command = {*found};
  }
  for (const std::string& plugin : request.plugins)
    command.push_back((request.uses_llvm ? "-load-pass-plugin=" : "--plugin=") + plugin);
  command.insert(command.end(), request.optimizer_flags.begin(), request.optimizer_flags.end());
  return {command, request.passes.value_or("default<O2>"), request.uses_llvm};
}

// Each run is a `theriac run` of its own, so that it starts afresh and its output can be kept.
class Runner {
 public:
  explicit Runner(const BlameRequest& request)
      : request_(request), input_(request.input.empty() ? "" : SourceFile::open(request.input).text()) {}

  ProcessResult run(const std::string& module, std::vector<std::string> flags = {}) const {
    write_file(flags.emplace_back(folder_.file("program.ll")), module);
    return run_files(flags);
  }

  // With other addresses, other values for undef, and another schedule of threads.
  ProcessResult run_with_other_choices(std::string module, unsigned seed) const {
    module.insert(std::min(module.find("\n@"), module.size()), kPadding);
    return run(module, {fmt::format("--seed={}", seed)});
  }

  // The report of this run names the user's own files.
  ProcessResult run_original() const {
    std::vector<std::string> words = request_.front_end.words_for(request_.files[0]);
    words.insert(words.end(), request_.files.begin(), request_.files.end());
    return run_files(words);
  }

 private:
  ProcessResult run_files(const std::vector<std::string>& words) const {
    std::vector<std::string> command = {cargo::own_program(), "run",
                                        fmt::format("--max-steps={}", request_.max_steps)};
    command.insert(command.end(), words.begin(), words.end());
    command.emplace_back("--");
    command.insert(command.end(), request_.arguments.begin(), request_.arguments.end());
    return run_process(command, input_);
  }

  const BlameRequest& request_;
  std::string input_;
  driver::TemporaryFolder folder_;
};

// A program may exit with one of the interpreter's statuses too.
bool has_stopped_with(const ProcessResult& run, int status) {
  const char* severity = status == kProgramIsToBlame ? "undefined behavior: " : "error: ";
  return run.status == status && run.errors.find(severity) != std::string::npos;
}

bool are_alike(const ProcessResult& a, const ProcessResult& b) {
  return a.status == b.status && a.output == b.output;
}

size_t count_occurrences(std::string_view text, std::string_view word) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(word, at)) != std::string_view::npos; at += word.size()) ++count;
  return count;
}

// Why a right change may alter what this program does. Empty if no reason is known.
std::string open_choice(const Runner& runner, const std::string& module, const ProcessResult& expected,
                        const blame::Change& change) {
  for (unsigned seed = 1; seed <= kOtherSeeds; ++seed) {
    if (!are_alike(expected, runner.run_with_other_choices(module, seed)))
      return "even unoptimized, the run depends on an address, on undef or on the schedule of threads";
  }
  // The interpreter gives these their weakest answer.
  for (const char* query : {"@llvm.is.constant", "@llvm.objectsize"}) {
    if (count_occurrences(change.before, query) != count_occurrences(change.after, query))
      return fmt::format("that step changes the calls of {}, whose result the optimizer may choose", query);
  }
  std::istringstream notes(expected.errors);
  for (std::string line; std::getline(notes, line);) {
    const size_t note = line.find(kNote);
    const auto is_in_line = [&](std::string_view words) { return line.find(words) != std::string::npos; };
    if (note != std::string::npos && std::ranges::any_of(kWordsOfUncheckedPromise, is_in_line))
      return "even unoptimized, " + line.substr(note + kNote.size());
  }
  return "";
}

std::string difference_between(const ProcessResult& before, const ProcessResult& after) {
  if (has_stopped_with(after, kProgramIsToBlame))
    return "the optimized program has undefined behavior\n" + after.errors;
  if (has_stopped_with(after, kInterpreterHasFailed))
    return "the optimized program does not get to its end\n" + after.errors;
  if (before.output == after.output)
    return fmt::format("the exit status was {}, and is now {}\n", before.status, after.status);
  std::array streams{std::istringstream(before.output), std::istringstream(after.output)};
  for (size_t number = 1;; ++number) {
    std::array<std::string, 2> lines;
    for (size_t i = 0; i < 2; ++i)
      lines[i] = std::getline(streams[i], lines[i])
                     ? '"' + lines[i] + (streams[i].eof() ? "\" without its end" : "\"")
                     : "missing";
    if (lines[0] != lines[1])
      return fmt::format("line {} of the output was {}, and is now {}\n", number, lines[0], lines[1]);
  }
}

int accuse(const BlameRequest& request, const blame::Optimizer& optimizer, std::span<const blame::Step> steps,
           const blame::Culprit& culprit, const std::string& why) {
  const blame::Step step =
      culprit.number == 0 ? blame::Step{"a pass that always runs", "[module]"} : steps[culprit.number - 1];
  print_out(fmt::format("to blame: {} on {} (step {} of {})\n  {}", step.pass, step.subject, culprit.number,
                        steps.size(), why));
  const std::optional<blame::Exhibit> exhibit =
      blame::exhibit(optimizer, culprit.change, step, request.proof);
  if (!exhibit) {
    print_out(fmt::format(
        "no single function shows the change; compare -opt-bisect-limit={} with the limit before it\n",
        culprit.number));
    return kPassIsToBlame;
  }
  write_file(request.output, exhibit->pair);
  if (request.output == "-") return kPassIsToBlame;
  print_out(fmt::format("wrote {}: @{} before and after {}, {}\n", request.output, exhibit->function,
                        step.pass, exhibit->is_reduced ? "reduced" : "not reduced"));
  std::vector<std::string> command = blame::flags_for(request.proof);
  command.insert(command.begin(), {cargo::own_program(), "prove"});
  command.push_back(request.output.starts_with('-') ? "./" + request.output : request.output);
  print_out(run_process(command).output);
  return kPassIsToBlame;
}

int investigate(const BlameRequest& request, const std::string& module, bool has_main) {
  const blame::Optimizer optimizer = optimizer_of(request);
  const Runner runner(request);
  const ProcessResult expected = has_main ? runner.run(module) : ProcessResult{};
  if (has_stopped_with(expected, kProgramIsToBlame) || has_stopped_with(expected, kInterpreterHasFailed)) {
    const ProcessResult original = runner.run_original();
    const bool is_undefined = expected.status == kProgramIsToBlame;
    print_out(is_undefined ? "to blame: the program, which has undefined behavior before it is optimized\n"
                           : "cannot tell: the program does not run to its end in the interpreter\n");
    print_out(original.status == expected.status ? original.errors : expected.errors);
    return is_undefined ? kProgramIsToBlame : kCannotTell;
  }
  const std::vector<blame::Step> steps = optimizer.steps(module);
  const auto behaves = [&](const std::string& text) { return are_alike(expected, runner.run(text)); };
  const ProcessResult optimized = has_main ? runner.run(optimizer.after(module, steps.size())) : expected;
  if (!are_alike(expected, optimized)) {
    if (!behaves(module)) {
      print_out("cannot tell: two runs of the program differ before it is optimized\n");
      return kCannotTell;
    }
    const blame::Culprit culprit = blame::first_to_alter(optimizer, module, steps.size(), behaves);
    const ProcessResult altered = runner.run(culprit.change.after);
    // The interpreter may lack what the pass has brought in, and a right pass may take another of the choices
    // that the program leaves open.
    const std::optional<blame::Judgement> verdict =
        blame::judge(culprit.change, request.proof,
                     culprit.number == 0 || !optimizer.is_llvm() ? "" : steps[culprit.number - 1].function());
    const bool is_refuted = verdict && verdict->kind == refine::Verdict::Kind::kWrong;
    const bool is_proved = verdict && verdict->kind == refine::Verdict::Kind::kProved;
    const std::string excuse = is_refuted ? "" : open_choice(runner, module, expected, culprit.change);
    if (is_refuted || (!is_proved && excuse.empty() && !has_stopped_with(altered, kInterpreterHasFailed)))
      return accuse(request, optimizer, steps, culprit, difference_between(expected, altered));
    const std::string step =
        culprit.number == 0 ? "the passes that always run"
                            : steps[culprit.number - 1].pass + " on " + steps[culprit.number - 1].subject;
    print_out(fmt::format("cannot tell: after {}, {}", step, difference_between(expected, altered)));
    if (!excuse.empty()) {
      print_out(fmt::format("  {}\n", excuse));
    } else if (is_proved) {
      print_out(
          "  that change is proved, so an earlier step may be wrong, or the program may depend on a choice "
          "that is left open\n");
    }
    return kCannotTell;
  }
  print_out(
      has_main ? "the program has no undefined behavior in this run, and does the same when it is optimized\n"
               : "there is no main, so nothing is run\n");
  if (request.only_runs) return 0;
  refine::Options each = request.proof;
  each.timeout = request.timeout_of_step;
  const blame::Review review = blame::review(optimizer, module, steps, each, [](std::string_view work) {
    if (isatty(STDERR_FILENO) != 0) print_err(fmt::format("{} ...\n", work));
  });
  if (review.culprit)
    return accuse(request, optimizer, steps, *review.culprit, "the prover refutes this change\n");
  print_out(fmt::format("nothing to blame: the prover refutes none of the {} steps\n", steps.size()));
  if (review.undecided != 0 && !each.runs_only_trials)
    print_out(fmt::format("  {} of their changes are undecided after {} s each; --timeout gives them more\n",
                          review.undecided, each.timeout));
  return 0;
}

}  // namespace

int run_blame(Arguments arguments) {
  const std::optional<BlameRequest> request = parse_blame_request(arguments);
  if (!request) return 0;
  OverwriteGuard guard;
  for (const std::string& path : request->files) guard.add_input(path);
  for (const std::string& path : request->plugins) guard.add_input(path);
  if (!request->input.empty()) guard.add_input(request->input);
  guard.add_output(request->output);
  link::Linked linked;
  try {
    std::vector<std::unique_ptr<Module>> modules;
    for (const std::string& path : request->files)
      modules.push_back(link::load_for_linking({open_for_linking(path, request->front_end)}));
    linked = link::link_modules(std::move(modules), {});
    print_err(linked.warnings);
    const Module& module = *linked.module;
    return investigate(*request, print_module(module), module[module.find_global("main")].is_definition);
  } catch (const link::LinkError& error) {
    print_err(error.what());
  } catch (const InputError& error) {
    print_err(
        fmt::format("theriac blame: error: cannot read what the optimizer has written: {}\n", error.what()));
  }
  return kCannotTell;
}

}  // namespace theriac
