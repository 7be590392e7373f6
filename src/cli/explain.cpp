// The commands `loops` and `memory`.
#include <filesystem>

#include "analysis/library.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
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
constexpr std::string_view kEpilogue = "Exit status: 0, or 1 for bad input.\n";

struct Request {
  std::string input;
  std::string function;
  std::optional<std::string> passes;
  bool json = false;
};

std::optional<Request> parse_request(Arguments arguments, std::string_view introduction) {
  Request request;
  OptionParser parser(introduction, kEpilogue);
  parser.add("--function NAME", "show only this function, given by its symbol or its source name",
             request.function);
  parser.add("--json", "write JSON", request.json);
  parser.add("--passes=LIST", "run these passes first, as `theriac opt` would",
             [&](std::string_view list) { request.passes = list; });
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  return request;
}

// `area` and `shape::area` both name `shape::area(int) const`.
bool answers_to(std::string_view demangled, std::string_view wanted) {
  for (size_t at = 0; (at = demangled.find(wanted, at)) != std::string_view::npos; ++at) {
    const std::string_view before = demangled.substr(0, at);
    const std::string_view after = demangled.substr(at + wanted.size());
    const bool starts_name = before.empty() || before.ends_with("::") || before.ends_with(' ');
    if (starts_name && (after.empty() || after[0] == '(' || after[0] == '<')) return true;
  }
  return false;
}

// Of a source file, only the functions written in it, and not those that its headers bring.
std::vector<const Function*> chosen_functions(const Module& module, const SourceFile& source,
                                              const Request& request) {
  namespace fs = std::filesystem;
  const auto is_wanted = [&](const Function& fn) {
    if (!request.function.empty())
      return fn.global().name == request.function || answers_to(demangled_name(fn, source), request.function);
    return !is_source_program(request.input) ||
           fs::path(file_of(fn)).filename() == fs::path(request.input).filename();
  };
  std::vector<const Function*> chosen;
  for (const GlobalId id : module.globals()) {
    if (module[id].body && is_wanted(*module[id].body)) chosen.push_back(module[id].body.get());
  }
  if (chosen.empty() && !request.function.empty())
    throw UsageError("'" + request.input + "' defines no function named '" + request.function + "'");
  return chosen;
}

using Describe = FunctionRef<std::string(Module&, const SourceFile&, std::span<const Function* const>)>;

int explain(const Request& request, Promises promises, Describe describe) {
  const bool is_compiled = is_source_program(request.input);
  const Pipeline pipeline =
      parse_pipeline(request.passes.value_or(is_compiled && promises == Promises::kKept ? "sroa" : ""));
  const SourceFile source = open_program(request.input, promises);
  Module module;
  TaskPool pool(1);
  try {
    print_warnings(source, read_and_run(source, module, pipeline, {.log = print_err}, pool).input);
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  print_out(describe(module, source, chosen_functions(module, source, request)));
  return 0;
}

}  // namespace

int run_loops(Arguments arguments) {
  const std::optional<Request> request = parse_request(arguments, kLoopsIntroduction);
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
  const std::optional<Request> request = parse_request(arguments, kMemoryIntroduction);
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
