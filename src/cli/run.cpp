#include "cli/commands.h"
#include "cli/console.h"
#include "cli/dialect_options.h"
#include "cli/input.h"
#include "interp/interpreter.h"
#include "text/reader.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

constexpr int kUndefinedBehaviorStatus = 99;
constexpr int kFailureStatus = 125;
constexpr uint64_t kMaxMebibytes = uint64_t{1} << 24;

constexpr std::string_view kRunIntroduction =
    "usage: theriac run [OPTIONS] FILE [ARGUMENTS]\n\n"
    "Runs @main of a .ll, .c or .cpp file, stops at the first undefined behavior, and shows where the\n"
    "poison that caused it began.\n";
constexpr std::string_view kRunEpilogue =
    R"(Example:
  theriac run --function=gcd numbers.c 12 18

Exit status: the program's, 99 at undefined behavior, or 125 if theriac cannot go on.
)";

}  // namespace

int run_interpreter(Arguments arguments) {
  interp::Settings settings;
  uint64_t mebibytes = settings.max_memory >> 20;
  FrontEndOptions front_end;
  OptionParser parser(kRunIntroduction, kRunEpilogue);
  parser.add("--function=NAME", "run this function on the arguments, and print its result",
             settings.function);
  parser.add("--max-steps=N", "give up after N steps", settings.max_steps);
  parser.add("--max-memory=MIB", "give up if the program needs more memory (default: 1024)", mebibytes);
  parser.add("--seed=N", "choose other values where freeze or the semantics leaves a choice", settings.seed);
  add_semantics_option(parser, settings.dialect.semantics);
  add_uninit_option(parser, settings.dialect);
  parser.add("--trace", "print each instruction and its operands to standard error", settings.trace);
  front_end.add_to(parser);
  parser.stop_at_first_operand();
  const std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return 0;
  const std::string path = operands->empty() ? "-" : operands->front();
  settings.max_memory = std::min(mebibytes, kMaxMebibytes) << 20;
  if (settings.function.empty()) settings.arguments.push_back(path);
  if (!operands->empty())
    settings.arguments.insert(settings.arguments.end(), operands->begin() + 1, operands->end());

  const SourceFile source = open_program(path, driver::Hints::kKept, front_end);
  Module module;
  try {
    print_warnings(source, load_unverified({source}, module));
    verify_module(module);
  } catch (const InputError& error) {
    print_err(source.render(error));
    return kFailureStatus;
  }
  const interp::Ending ending = interp::interpret(module, source, settings);
  if (!ending.result.empty()) print_out(ending.result + "\n");
  print_err(ending.report);
  if (ending.kind == interp::Ending::Kind::kExit) return ending.status;
  return ending.kind == interp::Ending::Kind::kUndefinedBehavior ? kUndefinedBehaviorStatus : kFailureStatus;
}

}  // namespace theriac
