#include <filesystem>

#include "analysis/library.h"
#include "base/output_file.h"
#include "base/subprocess.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/function_choice.h"
#include "cli/input.h"
#include "cli/pipeline_options.h"
#include "cli/validate.h"
#include "pipeline/run.h"
#include "view/page.h"
#include "view/recorder.h"

namespace theriac {
namespace {

constexpr std::string_view kIntroduction = R"(usage: theriac view [OPTIONS] [FILE|-] -o PAGE.html

Writes one web page that shows each function's loops, memory and poison, and what each pass does to it.
FILE is LLVM IR, or a .c, .cpp or .rs file, which is compiled and by default goes through `sroa`.
)";
constexpr std::string_view kEpilogue = R"(Example:
  theriac view -O2 --function scale scale.c -o report.html

Exit status: 0, or 1 for bad input or a change that --validate finds wrong.
)";

struct Request {
  std::string input;
  std::string output;
  std::optional<std::string> passes;
  PreprocessorOptions preprocessor;
  std::string function;
  bool validate = false;
  refine::Options proof;
};

std::optional<Request> parse_request(Arguments arguments) {
  Request request;
  OptionParser parser(kIntroduction, kEpilogue);
  parser.add("-o FILE", "write the page to FILE, or to standard output for -", request.output);
  add_pipeline_options(parser, request.passes);
  parser.add("--function NAME", "show only this function, given by its symbol or its source name",
             request.function);
  parser.add("--validate", "prove each change to a function, and show the verdicts", request.validate);
  add_proof_options(parser, request.proof);
  request.preprocessor.add_to(parser);
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  if (request.output.empty()) throw UsageError("say where the page goes, as in `-o report.html`");
  std::error_code ignored;
  if (request.output != "-" &&
      std::filesystem::equivalent(request.input == "-" ? "/dev/stdin" : request.input, request.output,
                                  ignored))
    throw UsageError("the page would overwrite the input '" + request.output + "'; give it another name");
  return request;
}

// The module is read twice, since a pipeline never holds all of it as it was written.
std::vector<view::History> record(const Request& request, const Pipeline& pipeline, const SourceFile& source,
                                  Validator& validator) {
  TaskPool pool(1);
  Module input;
  print_warnings(source, read_and_run(source, input, {}, {}, pool).input);
  infer_library_attributes(input);
  const view::Recorder::Judge judge = [&](std::string_view pass, const Function& before,
                                          const Function& after) {
    const Validator::Finding finding = validator.judge(pass, before, after);
    return view::Judgement{std::string(refine::kind_name(finding.kind)), finding.text};
  };
  view::Recorder recorder(input, source, chosen_functions(input, source, request.input, request.function),
                          request.validate ? judge : nullptr);
  if (pipeline.steps.empty()) return recorder.finish(input);
  Module optimized;
  read_and_run(source, optimized, pipeline, {.observer = &recorder, .log = print_err}, pool);
  infer_library_attributes(optimized);
  return recorder.finish(optimized);
}

}  // namespace

int run_view(Arguments arguments) {
  const std::optional<Request> request = parse_request(arguments);
  if (!request) return 0;
  const std::string passes = request->passes.value_or(is_source_program(request->input) ? "sroa" : "");
  const Pipeline pipeline = parse_pipeline(passes);
  const SourceFile source = open_program(request->input, Promises::kKept, request->preprocessor);
  Validator validator(source, request->proof);
  std::vector<view::History> functions;
  try {
    functions = record(*request, pipeline, source, validator);
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  const std::optional<std::string> dot = find_on_path("dot");
  OutputFile output(request->output);
  output.write(
      view::write_page(functions, {request->input == "-" ? source.name() : request->input, passes, dot}));
  output.commit();
  if (!dot) {
    print_err(
        "theriac view: warning: the page has no graphs, because Graphviz's `dot` is not on the PATH; "
        "get it with `apt install graphviz`, or from graphviz.org\n");
  }
  if (request->validate) print_err("validated: " + validator.tally().text() + "\n");
  return validator.tally()[refine::Verdict::Kind::kWrong] != 0 ? 1 : 0;
}

}  // namespace theriac
