// The commands `loops` and `memory`.
#include "analysis/library.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/pipeline_options.h"
#include "explain/function_choice.h"
#include "explain/loop_report.h"
#include "explain/memory_report.h"

namespace theriac {
namespace {

constexpr std::string_view kLoopsIntroduction = R"(usage: theriac loops [OPTIONS] [FILE|-]

Shows each loop: its header, test, body and exits, its counters and its trip count.
FILE is LLVM IR, or a .c, .cpp or .rs file for clang or rustc to compile.
)";
constexpr std::string_view kMemoryIntroduction = R"(usage: theriac memory [OPTIONS] [FILE|-]

Shows which stores and calls reach each memory access, and why a load cannot leave its loop.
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
};

std::optional<ExplainRequest> parse_explain_request(Arguments arguments, std::string_view introduction,
                                                    std::string_view epilogue) {
  ExplainRequest request;
  OptionParser parser(introduction, epilogue);
  parser.add("--function NAME", "show only this function, given by its symbol or its source name",
             request.function);
  parser.add("--json", "write JSON", request.json);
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

using Describe = FunctionRef<std::string(Module&, const SourceFile&, std::span<const Function* const>)>;

int explain(const ExplainRequest& request, driver::Hints hints, Describe describe) {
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
    print_out(describe(*module, source, select_functions(*module, request.input, request.function)));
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
  return explain(*request, request->passes ? driver::Hints::kKept : driver::Hints::kOmitted,
                 [&](Module& module, const SourceFile& source, std::span<const Function* const> functions) {
                   const ShapeFinder shapes(module);
                   std::vector<FunctionLoops> reports;
                   for (const Function* fn : functions)
                     reports.push_back(describe_loops(*fn, shapes, source));
                   return request->json ? loops_as_json(reports) : loops_as_text(reports);
                 });
}

int run_memory(Arguments arguments) {
  const std::optional<ExplainRequest> request =
      parse_explain_request(arguments, kMemoryIntroduction, kMemoryEpilogue);
  if (!request) return 0;
  return explain(*request, driver::Hints::kKept,
                 [&](Module& module, const SourceFile& source, std::span<const Function* const> functions) {
                   require_known_layout(module);
                   infer_library_attributes(module);
                   std::vector<FunctionMemory> reports;
                   for (const Function* fn : functions) reports.push_back(describe_memory(*fn, source));
                   return request->json ? memory_as_json(reports) : memory_as_text(reports);
                 });
}

}  // namespace theriac
