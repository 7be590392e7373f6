#include <fmt/format.h>

#include <cstdlib>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/pipeline_options.h"
#include "cli/remark_options.h"
#include "cli/validate.h"
#include "pipeline/run.h"

namespace theriac {
namespace {

constexpr std::string_view kIntroduction = R"(usage: theriac opt [OPTIONS] [FILE|-]

Optimizes LLVM IR. With no pass, prints the module back. Options take one dash or two.
)";
constexpr std::string_view kEpilogue = R"(Example:
  clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm main.c
  theriac opt -O2 -S main.ll -o fast.ll

Exit status: 0, or 1 for bad input or a change that --validate finds wrong.
)";

// Below this many bytes of input, starting a thread costs more than it saves.
constexpr size_t kSmallModuleSize = 32 << 10;

struct OptRequest {
  std::string input;
  OutputOptions output;
  std::optional<std::string> passes;
  bool disable_output = false;
  bool list_passes = false;
  unsigned threads = 1;
  RunOptions run;
  bool validate = false;
  refine::Options proof;
  RemarkOptions remarks;
};

void add_inspection_options(OptionParser& parser, RunOptions& run) {
  parser.add("-print-after=LIST", "print the IR after these passes", [&run](std::string_view list) {
    for (const Step step : parse_pipeline(list).steps) run.print_after.push_back(step.pass);
  });
  parser.add("-print-changed", "print the IR after each pass that changed it", run.print_changed);
  parser.add("-time-passes", "show where the time went", run.time_passes);
  parser.add("-stats", "count what the passes and rules did", run.count);
  parser.add("-verify-each", "verify the IR after each pass", run.verify_each);
  parser.add("-opt-bisect-limit=N", "run only the first N optimizations, and list all (-1: no limit)",
             [&run](std::string_view text) {
               run.bisect_limit = text == "-1" ? UINT64_MAX : parse_number("-opt-bisect-limit", text);
             });
}

std::optional<OptRequest> parse_request(Arguments arguments) {
  OptRequest request;
  OptionParser parser(kIntroduction, kEpilogue);
  add_pipeline_options(parser, request.passes);
  parser.add("-loop-hook=NAME", "make count-loops call `void NAME(int, const char*)` in each body",
             request.run.loop_hook);
  parser.add("-print-passes", "list the passes", request.list_passes);
  request.output.add_to(parser);
  parser.add("-disable-output", "write no IR", request.disable_output);
  parser.add_threads(request.threads);
  add_inspection_options(parser, request.run);
  parser.add("--validate", "prove each change to a function, and stop at a wrong one", request.validate);
  add_proof_options(parser, request.proof);
  request.remarks.add_to(parser);
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  request.run.log = print_err;
  request.run.remark = request.remarks.wants_any();
  if (request.passes.value_or("").empty() && !request.output.version)
    request.run.old_intrinsics = OldIntrinsics::kKeep;
  return request;
}

void print_notes(const SourceFile& source, const Module& module, const RunResult& result) {
  if (const size_t count = result.skipped_for_optnone.size(); count != 0) {
    print_err(
        fmt::format("{}: note: {} marked optnone and not optimized; compile with `clang -O2 -Xclang "
                    "-disable-llvm-passes`, "
                    "or add `-Xclang -disable-O0-optnone`\n",
                    source.name(), count == 1 ? "1 function is" : fmt::format("{} functions are", count)));
  }
  if (!result.unsplit_coroutines.empty()) {
    print_err(source.render(module[result.unsplit_coroutines[0]].source_offset, "warning",
                            "coroutines are passed through unsplit, and llc cannot compile them; "
                            "run `opt -passes='default<O0>'` on the result"));
  }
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
  std::optional<OptRequest> request = parse_request(arguments);
  if (!request) return 0;
  if (request->list_passes) {
    for (const Pass& pass : all_passes()) print_out(std::string(pass.name) + "\n");
    return 0;
  }
  const Pipeline pipeline = parse_pipeline(request->passes.value_or(""));
  const Input input = open_ir(request->input);
  const SourceFile& source = input.source;
  const bool is_serial =
      request->validate || request->run.bisect_limit || source.text().size() < kSmallModuleSize;
  TaskPool pool(is_serial ? 1 : request->threads);
  auto module = std::make_unique<Module>();
  Validator validator(source, request->proof);
  if (request->validate) {
    request->run.on_change = [&](const Pass& pass, const Function& before, const Function& after) {
      validator.check(pass.name, before, after);
    };
  }
  try {
    const RunResult result = read_and_run(source, *module, pipeline, request->run, pool);
    print_warnings(source, result.input);
    if (!request->disable_output) {
      write_module(*module, source,
                   {input.version.value_or(result.input.version), !pipeline.steps.empty() || input.version},
                   request->output, pool);
    }
    request->remarks.write(source, *module, result.remarks);
    if (!pipeline.steps.empty()) print_notes(source, *module, result);
    print_tables(result, std::chrono::steady_clock::now() - start);
    if (request->validate) print_err("validated: " + validator.tally().text() + "\n");
  } catch (const Validator::Miscompile& error) {
    print_err(error.what() + ("validated: " + validator.tally().text() + "\n"));
    return 1;
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  abandon(std::move(module));
  return 0;
}

}  // namespace theriac
