#include "analysis/library.h"
#include "base/output_file.h"
#include "base/overwrite_guard.h"
#include "base/subprocess.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/input.h"
#include "cli/pipeline_options.h"
#include "cli/proof_options.h"
#include "cli/rule_options.h"
#include "validate/validator.h"
#include "view/page.h"
#include "view/recorder.h"

namespace theriac {
namespace {

constexpr std::string_view kViewIntroduction = R"(usage: theriac view [OPTIONS] [FILE|-] -o PAGE.html

Writes one web page that shows each function's loops, memory and poison, and what each pass does to it.
FILE is LLVM IR, or a .c, .cpp or .rs file, which is compiled and by default goes through `sroa`.
)";
constexpr std::string_view kViewEpilogue = R"(Example:
  theriac view -O2 --function scale scale.c -o report.html

Exit status: 0, or 1 for bad input or a change that --validate finds wrong.
)";

struct ViewRequest {
  std::string input;
  std::string output;
  std::optional<std::string> passes;
  std::vector<std::string> plugins;
  FrontEndOptions front_end;
  RuleOptions rules;
  std::string function;
  bool validate = false;
  refine::Options proof;
};

std::optional<ViewRequest> parse_view_request(Arguments arguments) {
  ViewRequest request;
  OptionParser parser(kViewIntroduction, kViewEpilogue);
  parser.add("-o FILE", "write the page to FILE, or to standard output for -", request.output);
  add_pipeline_options(parser, request.passes);
  add_plugin_option(parser, request.plugins);
  request.rules.add_to(parser);
  parser.add("--function NAME", "show only this function, given by its symbol or its source name",
             request.function);
  parser.add("--validate", "prove each change to a function, and show the verdicts", request.validate);
  add_proof_options(parser, request.proof);
  request.front_end.add_to(parser);
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return std::nullopt;
  request.input = only_input(*operands);
  if (request.output.empty()) throw UsageError("say where the page goes, as in `-o report.html`");
  return request;
}

view::Recording record(const ViewRequest& request, const Pipeline& pipeline, const SourceFile& source,
                       Validator& validator) {
  TaskPool pool(1);
  const std::unique_ptr<Module> input = load({source});
  require_known_layout(*input);
  read_bodies(*input, pool);
  print_warnings(source, input->origin.notes);
  Module optimized(*input);
  infer_library_attributes(*input);
  const std::vector<const Function*> functions = select_functions(*input, request.input, request.function);
  const view::Recorder::Judge judge = [&](std::string_view pass, const Function& before,
                                          const Function& after) {
    const Validator::Finding finding = validator.judge(pass, before, after);
    return view::Judgement{std::string(refine::kind_name(finding.kind)), finding.text};
  };
  const view::History::Role others =
      request.function.empty() ? view::History::Role::kFromHeader : view::History::Role::kNotChosen;
  // Nobody has seen the IR of a source program, so its numbers may as well be consecutive.
  const LocalNumbers numbers =
      driver::is_source_program(request.input) ? LocalNumbers::kRenumbered : LocalNumbers::kAsWritten;
  const auto recorder = std::make_shared<view::Recorder>(*input, functions, others, numbers,
                                                         request.validate ? judge : nullptr);
  if (pipeline.steps.empty()) return recorder->finish(*input, {});
  RunOptions options{.remark = true, .observers = {recorder}, .log = print_err};
  if (request.validate) validator.watch_unchecked(options);
  const RunResult result = optimize(optimized, pipeline, pool, options);
  infer_library_attributes(optimized);
  return recorder->finish(optimized, result.remarks);
}

// The page must not replace a source file that it quotes.
void guard_sources(const view::Recording& recording, OverwriteGuard& guard) {
  for (const view::History& function : recording.functions) guard.add_input(function.source.path);
  for (const view::Excerpt& source : recording.inlined_sources) guard.add_input(source.path);
}

}  // namespace

int run_view(Arguments arguments) {
  std::optional<ViewRequest> request = parse_view_request(arguments);
  if (!request) return 0;
  OverwriteGuard guard;
  guard.add_input(request->input);
  guard.add_output(request->output);
  PassRegistry registry = all_passes(guard, request->plugins);
  request->rules.load(registry, request->proof.timeout, guard);
  const std::string passes =
      request->passes.value_or(driver::is_source_program(request->input) ? "sroa" : "");
  const Pipeline pipeline = parse_pipeline(registry, passes);
  const auto [source, assumptions] =
      open_to_explain(request->input, driver::Hints::kKept, request->front_end);
  Validator validator(source, request->proof, show_validation_progress);
  view::Recording recording;
  try {
    recording = record(*request, pipeline, source, validator);
  } catch (const InputError& error) {
    print_err(source.render(error));
    return 1;
  }
  guard_sources(recording, guard);
  print_err(request->rules.warnings());
  const std::optional<std::string> dot = find_on_path("dot");
  write_file(request->output,
             view::write_page(recording, {.title = request->input == "-" ? source.name() : request->input,
                                          .passes = passes,
                                          .dot_program = dot,
                                          .is_validated = request->validate,
                                          .assumptions = assumptions}));
  if (!dot) {
    print_err(
        "theriac view: warning: the page has no graphs, because Graphviz's `dot` is not on the PATH; "
        "get it with `apt install graphviz`, or from graphviz.org\n");
  }
  if (request->validate) print_err(validator.summary());
  return validator.tally()[refine::Verdict::Kind::kWrong] != 0 ? 1 : 0;
}

}  // namespace theriac
