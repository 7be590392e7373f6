#include <fmt/format.h>

#include <cstdlib>

#include "base/output_file.h"
#include "base/overwrite_guard.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/heap.h"
#include "cli/input.h"
#include "cli/pipeline_options.h"
#include "cli/proof_options.h"
#include "cli/rule_options.h"
#include "pipeline/remarks.h"
#include "validate/validator.h"

namespace theriac {
namespace {

constexpr std::string_view kOptIntroduction = R"(usage: theriac opt [OPTIONS] [FILE|-]

Optimizes LLVM IR. With no pass, prints the module back. Options take one dash or two.
)";
constexpr std::string_view kOptEpilogue = R"(Example:
  clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm main.c
  theriac opt -O2 -S main.ll -o fast.ll

Exit status: 0, or 1 for bad input or a change that --validate finds wrong.
)";

// Below this many bytes of input, starting a thread costs more than it saves.
constexpr size_t kSmallModuleSize = 32 << 10;

struct OptRequest {
  std::string input;
  std::string output = "-";
  bool wants_text = false;
  std::optional<LlvmVersion> version;
  std::optional<std::string> passes;
  std::vector<std::string> plugins;
  std::vector<std::string> print_after;  // lists of passes
  RuleOptions rules;
  std::string loop_hook;
  bool disable_output = false;
  bool list_passes = false;
  unsigned threads = 1;
  RunOptions run;
  bool validate = false;
  refine::Options proof;
  std::string proof_cache;
  RemarkFilter remarks;
  std::string remarks_output;
};

void add_output_options(OptionParser& parser, OptRequest& request) {
  parser.add("-o FILE", "write to FILE instead of standard output; bitcode if it ends in .bc",
             request.output);
  parser.add("-S", "write text, whatever the file is called", request.wants_text);
  parser.add(
      "--llvm=N", "write what LLVM N reads, from 15 to 23 (default: the input's version, or 22)",
      [&request](std::string_view text) {
        const uint64_t number = parse_number("--llvm", text);
        if (number < kOldestLlvm || number > kNewestLlvm)
          throw UsageError(fmt::format("--llvm takes a version from {} to {}", kOldestLlvm, kNewestLlvm));
        request.run.output_version = request.version = static_cast<LlvmVersion>(number);
      });
  parser.add("-disable-output", "write no IR", request.disable_output);
}

void add_remark_options(OptionParser& parser, OptRequest& request) {
  const auto checked_into = [](std::string& pattern) {
    return [&pattern](std::string_view text) {
      pattern = text;
      check_remark_pattern(pattern);
    };
  };
  parser.add("-pass-remarks=REGEX", "say what the passes with matching names did",
             checked_into(request.remarks.passed));
  parser.add("-pass-remarks-missed=REGEX", "say what they could not do, and why",
             checked_into(request.remarks.missed));
  parser.add("-pass-remarks-output=FILE", "write all remarks to FILE, in LLVM's YAML",
             request.remarks_output);
}

void add_inspection_options(OptionParser& parser, std::vector<std::string>& print_after, RunOptions& run) {
  parser.add("-print-after=LIST", "print the IR after these passes",
             [&print_after](std::string_view list) { print_after.emplace_back(list); });
  parser.add("-print-changed", "print the IR after each pass that changed it", run.print_changed);
  parser.add("-time-passes", "show where the time went", run.time_passes);
  parser.add("-stats", "count what the passes and rules did", run.count);
  parser.add("-verify-each", "verify the IR after each pass", run.verify_each);
  parser.add("-opt-bisect-limit=N", "run only the first N optimizations, and list all (-1: no limit)",
             [&run](std::string_view text) {
               run.bisect_limit = text == "-1" ? UINT64_MAX : parse_number("-opt-bisect-limit", text);
             });
}

std::optional<OptRequest> parse_opt_request(Arguments arguments) {
  OptRequest request;
  OptionParser parser(kOptIntroduction, kOptEpilogue);
  add_pipeline_options(parser, request.passes);
  add_plugin_option(parser, request.plugins);
  request.rules.add_to(parser);
  parser.add("-loop-hook=NAME", "make count-loops call `void NAME(int, const char*)` in each body",
             request.loop_hook);
  parser.add("-print-passes", "list the passes", request.list_passes);
  add_output_options(parser, request);
  parser.add_threads(request.threads);
  add_inspection_options(parser, request.print_after, request.run);
  parser.add("--validate", "prove each change, and stop at a wrong one", request.validate);
  add_proof_options(parser, request.proof);
  add_proof_cache_option(parser, request.proof_cache);
  add_remark_options(parser, request);
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  request.run.log = print_err;
  request.run.remark = request.remarks.selects_any() || !request.remarks_output.empty();
  return request;
}

Pipeline pipeline_of(const OptRequest& request, const PassRegistry& passes) {
  Pipeline pipeline = parse_pipeline(passes, request.passes.value_or(""));
  for (Step& step : pipeline.steps) {
    if (step.pass->name == "count-loops" && !request.loop_hook.empty())
      step.options.set("hook", request.loop_hook);
  }
  return pipeline;
}

// The messages about the functions that the passes had to leave alone.
std::string notes_on(const Module& module, const RunResult& result) {
  const SourceFile& source = module.origin.source;
  std::string notes;
  if (const size_t count = result.skipped_for_optnone.size(); count != 0) {
    notes += fmt::format(
        "{}: note: {} marked optnone and not optimized; compile with `clang -O2 -Xclang "
        "-disable-llvm-passes`, or add `-Xclang -disable-O0-optnone`\n",
        source.name(), count == 1 ? "1 function is" : fmt::format("{} functions are", count));
  }
  if (!result.unsplit_coroutines.empty()) {
    notes += source.render(module[result.unsplit_coroutines[0]].source_offset, "warning",
                           "coroutines are passed through unsplit, and llc cannot compile them; "
                           "run `opt -passes='default<O0>'` on the result");
  }
  return notes;
}

// Afterwards the module must not be used.
void write_results(const OptRequest& request, Module& module, const RunResult& result, bool has_passes,
                   TaskPool& pool) {
  const std::string messages = remarks_as_text(module, result.remarks, request.remarks) +
                               warnings_as_text(module, result.remarks) +
                               (has_passes ? notes_on(module, result) : "");
  const std::string yaml = request.remarks_output.empty() ? "" : remarks_as_yaml(module, result.remarks);
  if (!request.disable_output) {
    const Written written = write(module, request.output, pool,
                                  {.version = request.version,
                                   .as_bitcode = !request.wants_text && request.output.ends_with(".bc"),
                                   .is_unchanged = !has_passes,
                                   .may_spoil_module = true});
    if (written.has_lost_debug_info) {
      print_err(fmt::format("{}: warning: LLVM {} cannot express the debug information, so it is dropped\n",
                            module.origin.source.name(), written.version));
    }
  }
  print_err(messages);
  if (!request.remarks_output.empty()) write_file(request.remarks_output, yaml);
}

void print_tables(const RunResult& result, std::chrono::nanoseconds elapsed) {
  for (const auto& [statistic, total] : result.counts)
    print_err(fmt::format("{:8} {} - {}\n", total, statistic.pass, statistic.what));
  if (result.times.empty()) return;
  const auto milliseconds = [](std::chrono::nanoseconds time) {
    return std::chrono::duration<double, std::milli>(time).count();
  };
  for (const auto& [name, total] : result.times)
    print_err(fmt::format("{:10.2f} ms  {}\n", milliseconds(total), name));
  print_err(fmt::format("{:10.2f} ms  from start to end; the times above add up all threads\n",
                        milliseconds(elapsed)));
}

// The process is about to end, and taking a large module apart would only delay that.
void abandon(std::unique_ptr<Module> module) {
  [[maybe_unused]] static const Module* volatile abandoned = nullptr;
  abandoned = module.release();
}

}  // namespace

int run_opt(Arguments arguments) {
  const auto start = std::chrono::steady_clock::now();
  std::optional<OptRequest> request = parse_opt_request(arguments);
  if (!request) return 0;
  OverwriteGuard guard;
  PassRegistry passes = all_passes(guard, request->plugins);
  for (const std::string& list : request->print_after) {
    for (const Step& step : parse_pipeline(passes, list).steps) request->run.print_after.push_back(step.pass);
  }
  if (request->list_passes) {
    for (const Pass& pass : passes.passes()) print_out(pass.name + "\n");
    return 0;
  }
  const Pipeline pipeline = pipeline_of(*request, passes);
  request->rules.load(passes, request->proof.timeout, guard);
  guard.add_input(request->input);
  if (!request->disable_output) guard.add_output(request->output);
  if (!request->remarks_output.empty()) guard.add_output(request->remarks_output);
  const Input input = Input::open(request->input);
  const SourceFile& source = input.source;
  prepare_heap(source.text().size());
  // The validator forks, which is safe only while there is one thread.
  TaskPool pool(request->validate || source.text().size() < kSmallModuleSize ? 1 : request->threads);
  std::optional<Validator> validator;
  if (request->validate) {
    validator.emplace(source, request->proof, show_validation_progress, request->threads,
                      request->proof_cache);
    validator->watch(request->run);
  }
  try {
    const bool only_prints = request->passes.value_or("").empty() && !request->version;
    std::unique_ptr<Module> module =
        load(input, only_prints ? OldIntrinsics::kKeep : OldIntrinsics::kUpgrade);
    const RunResult result = optimize(*module, pipeline, pool, request->run);
    if (validator) validator->finish();
    print_warnings(source, module->origin.notes);
    print_err(request->rules.warnings());
    write_results(*request, *module, result, !pipeline.steps.empty(), pool);
    abandon(std::move(module));
    print_tables(result, std::chrono::steady_clock::now() - start);
    if (validator) print_err(validator->summary());
  } catch (const Validator::Miscompile& error) {
    print_err(error.what() + validator->summary());
    return 1;
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  return 0;
}

}  // namespace theriac
