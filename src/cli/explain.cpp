// The commands `loops` and `memory`.
#include "analysis/library.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/function_choice.h"
#include "cli/input.h"
#include "cli/pipeline_options.h"
#include "explain/loop_report.h"
#include "explain/memory_report.h"
#include "pipeline/run.h"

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

struct Request {
  std::string input;
  std::string function;
  std::optional<std::string> passes;
  PreprocessorOptions preprocessor;
  bool json = false;
};

std::optional<Request> parse_request(Arguments arguments, std::string_view introduction,
                                     std::string_view epilogue) {
  Request request;
  OptionParser parser(introduction, epilogue);
  parser.add("--function NAME", "show only this function, given by its symbol or its source name",
             request.function);
  parser.add("--json", "write JSON", request.json);
  add_pipeline_options(parser, request.passes);
  request.preprocessor.add_to(parser);
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  return request;
}

// Tells a function that the passes have removed from one that never was.
void check_survival(const Request& request, const SourceFile& source, const Module& optimized,
                    TaskPool& pool) {
  if (request.function.empty() || defines_function(optimized, source, request.function)) return;
  Module original;
  read_and_run(source, original, {}, {}, pool);
  if (defines_function(original, source, request.function)) {
    throw UsageError("the passes removed '" + request.function +
                     "', because it was inlined or unused; choose a caller, or fewer passes");
  }
}

using Describe = FunctionRef<std::string(Module&, const SourceFile&, std::span<const Function* const>)>;

int explain(const Request& request, Promises promises, Describe describe) {
  const bool is_compiled = is_source_program(request.input);
  const Pipeline pipeline =
      parse_pipeline(request.passes.value_or(is_compiled && promises == Promises::kKept ? "sroa" : ""));
  const SourceFile source = open_program(request.input, promises, request.preprocessor);
  Module module;
  TaskPool pool(1);
  try {
    print_warnings(source, read_and_run(source, module, pipeline, {.log = print_err}, pool).input);
    check_survival(request, source, module, pool);
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  print_out(describe(module, source, chosen_functions(module, source, request.input, request.function)));
  return 0;
}

}  // namespace

int run_loops(Arguments arguments) {
  const std::optional<Request> request = parse_request(arguments, kLoopsIntroduction, kLoopsEpilogue);
  if (!request) return 0;
  return explain(*request, request->passes ? Promises::kKept : Promises::kOmitted,
                 [&](Module& module, const SourceFile& source, std::span<const Function* const> functions) {
                   const ShapeFinder shapes(module);
                   std::vector<FunctionLoops> reports;
                   for (const Function* fn : functions)
                     reports.push_back(describe_loops(*fn, shapes, source));
                   return request->json ? loops_as_json(reports) : loops_as_text(reports);
                 });
}

int run_memory(Arguments arguments) {
  const std::optional<Request> request = parse_request(arguments, kMemoryIntroduction, kMemoryEpilogue);
  if (!request) return 0;
  return explain(*request, Promises::kKept,
                 [&](Module& module, const SourceFile& source, std::span<const Function* const> functions) {
                   infer_library_attributes(module);
                   std::vector<FunctionMemory> reports;
                   for (const Function* fn : functions) reports.push_back(describe_memory(*fn, source));
                   return request->json ? memory_as_json(reports) : memory_as_text(reports);
                 });
}

}  // namespace theriac
