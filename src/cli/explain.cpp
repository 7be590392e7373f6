// The commands `loops` and `memory`.
#include "analysis/library.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/pipeline_options.h"
#include "explain/forecast.h"
#include "explain/function_choice.h"
#include "explain/report_writer.h"
#include "ir/targets.h"

namespace theriac {
namespace {

constexpr std::string_view kLoopsIntroduction = R"(usage: theriac loops [OPTIONS] [FILE|-]

Shows each loop: its header, test, body and exits, its counters and its trip count,
whether its iterations depend on each other, and whether -O2 would vectorize it.
FILE is LLVM IR, or a .c, .cpp or .rs file for clang or rustc to compile.
)";
constexpr std::string_view kMemoryIntroduction = R"(usage: theriac memory [OPTIONS] [FILE|-]

Shows which stores and calls reach each memory access, and why a load or call cannot leave its loop.
FILE is LLVM IR, or a .c, .cpp or .rs file, which is compiled and then goes through `sroa`.
)";
constexpr std::string_view kLoopsEpilogue = R"(Example:
  theriac loops --function main main.c

Exit status: 0, or 1 for bad input.
)";
constexpr std::string_view kMemoryEpilogue = R"(Example:
  theriac memory -passes=sroa,loop-rotate main.c

Exit status: 0, or 1 for bad input.
)";

struct ExplainRequest {
  std::string input;
  std::string function;
  std::optional<std::string> passes;
  std::vector<std::string> plugins;
  FrontEndOptions front_end;
  bool json = false;
  bool lists_all = false;
};

std::optional<ExplainRequest> parse_explain_request(Arguments arguments, std::string_view introduction,
                                                    std::string_view epilogue) {
  ExplainRequest request;
  OptionParser parser(introduction, epilogue);
  parser.add("--function NAME", "show only this function, given by its symbol or its source name",
             request.function);
  parser.add("--json", "write JSON", request.json);
  parser.add("--all", "do not cut long lists", request.lists_all);
  add_pipeline_options(parser, request.passes);
  add_plugin_option(parser, request.plugins);
  request.front_end.add_to(parser);
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  return request;
}

// Gives a better error if the wanted function was in the input, and the passes have removed it.
void check_survival(const ExplainRequest& request, const Module& optimized, TaskPool& pool) {
  if (request.function.empty() || defines_function(optimized, request.function)) return;
  const std::unique_ptr<Module> original = load({optimized.origin.source});
  read_bodies(*original, pool);
  if (defines_function(*original, request.function)) {
    throw UsageError("the passes removed '" + request.function +
                     "', because it was inlined or unused; choose a caller, or fewer passes");
  }
}

using Describe =
    FunctionRef<void(Module&, std::span<const Function* const>, const ReportOptions&, ReportWriter&)>;

void write_report(const ExplainRequest& request, Module& module, std::string_view if_empty,
                  Describe describe) {
  const std::vector<const Function*> functions = select_functions(module, request.input, request.function);
  infer_library_attributes(module);
  const Forecast forecast(module, functions);
  // Nobody has seen the IR of a source program, so its numbers may as well be consecutive.
  ReportOptions options{.forecast = has_known_layout(module) ? &forecast : nullptr,
                        .numbers = driver::is_source_program(request.input) ? LocalNumbers::kRenumbered
                                                                            : LocalNumbers::kAsWritten};
  if (request.lists_all) options.max_listed = SIZE_MAX;
  const std::unique_ptr<ReportWriter> writer = request.json ? make_json_writer(print_out)
                                               : request.lists_all
                                                   ? make_text_writer(print_out, if_empty, SIZE_MAX)
                                                   : make_text_writer(print_out, if_empty);
  describe(module, functions, options, *writer);
  writer->finish();
}

int explain(const ExplainRequest& request, driver::Hints hints, std::string_view if_empty,
            Describe describe) {
  OverwriteGuard guard;
  guard.add_input(request.input);
  guard.add_output("-");
  const PassRegistry passes = all_passes(guard, request.plugins);
  const bool needs_sroa = driver::is_source_program(request.input) && hints == driver::Hints::kKept;
  const Pipeline pipeline = parse_pipeline(passes, request.passes.value_or(needs_sroa ? "sroa" : ""));
  const SourceFile source = open_to_explain(request.input, hints, request.front_end).source;
  TaskPool pool(1);
  try {
    const std::unique_ptr<Module> module = load({source});
    optimize(*module, pipeline, pool, {.log = print_err});
    print_warnings(source, module->origin.notes);
    check_survival(request, *module, pool);
    write_report(request, *module, if_empty, describe);
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  return 0;
}

}  // namespace

int run_loops(Arguments arguments) {
  const std::optional<ExplainRequest> request =
      parse_explain_request(arguments, kLoopsIntroduction, kLoopsEpilogue);
  if (!request) return 0;
  const auto describe = [](Module& module, std::span<const Function* const> functions,
                           const ReportOptions& options, ReportWriter& writer) {
    const ShapeFinder shapes(module);
    for (const Function* fn : functions)
      writer.add(describe_loops(*fn, shapes, module.origin.source, options));
  };
  return explain(*request, request->passes ? driver::Hints::kKept : driver::Hints::kPlainLoops, kNoLoops,
                 describe);
}

int run_memory(Arguments arguments) {
  const std::optional<ExplainRequest> request =
      parse_explain_request(arguments, kMemoryIntroduction, kMemoryEpilogue);
  if (!request) return 0;
  const auto describe = [](Module& module, std::span<const Function* const> functions,
                           const ReportOptions& options, ReportWriter& writer) {
    require_known_layout(module);
    for (const Function* fn : functions) {
      writer.start_function(std::string(fn->global().name), demangled_name(*fn, module.origin.source));
      describe_accesses(*fn, options, [&](const AccessReport& access) { writer.add(access); });
    }
  };
  return explain(*request, driver::Hints::kKept, kNoAccesses, describe);
}

}  // namespace theriac
