#include <algorithm>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/dialect_options.h"
#include "cli/linker_input.h"
#include "interp/interpreter.h"
#include "loader/loader.h"

namespace theriac {
namespace {

constexpr int kUndefinedBehaviorStatus = 99;
constexpr int kFailureStatus = 125;
constexpr uint64_t kMaxMebibytes = uint64_t{1} << 24;

constexpr std::string_view kRunIntroduction =
    "usage: theriac run [OPTIONS] FILE... [--] [ARGUMENTS]\n\n"
    "Runs @main of a program in IR, C, C++ or Rust, stops at the first undefined behavior, and shows where\n"
    "the poison that caused it began.\n";
constexpr std::string_view kRunEpilogue =
    R"(Examples:
  theriac run --function=gcd numbers.c 12 18
  theriac run -Iinclude main.cpp parse.c -- input.txt

Exit status: the program's, 99 at undefined behavior, or 125 if theriac cannot go on.
)";

// Adds the program's files, and returns the operands that are its arguments.
//
// Without `--`, `theriac run count.c other.c` could mean either. The other files are arguments only if the
// first is a whole program that takes some.
std::span<const std::string> add_files(loader::Program& program, std::span<const std::string> operands,
                                       const FrontEndOptions& front_end, const std::string& function) {
  const auto end = std::ranges::find_if_not(operands.subspan(1), is_linkable);
  const std::span<const std::string> files(operands.begin(), end);
  const bool is_marked = end != operands.end() && *end == "--";
  front_end.check_against(files);
  program.add(open_for_linking(files[0], front_end));
  if (files.size() > 1 && !is_marked && function.empty() && program.is_complete() &&
      program.main_has_parameters()) {
    print_err("theriac run: note: '" + files[1] + "' is taken as an argument, since '" + files[0] +
              "' is a whole program; put '--' after the program's files to say which they are\n");
    return operands.subspan(1);
  }
  for (const std::string& path : files.subspan(1)) program.add(open_for_linking(path, front_end));
  return operands.subspan(files.size() + (is_marked ? 1 : 0));
}

int report(const interp::Ending& ending, const loader::Program& program) {
  if (!ending.result.empty()) print_out(ending.result + "\n");
  print_err(ending.report);
  if (ending.kind == interp::Ending::Kind::kExit) return ending.status;
  if (ending.kind == interp::Ending::Kind::kUndefinedBehavior) return kUndefinedBehaviorStatus;
  print_err(program.notes());
  return kFailureStatus;
}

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
  parser.add("--seed=N", "choose another schedule of threads, and other values for undef", settings.seed);
  add_semantics_option(parser, settings.dialect.semantics);
  add_uninit_option(parser, settings.dialect);
  parser.add("--trace", "print each instruction and its operands to standard error", settings.trace);
  front_end.add_to(parser);
  parser.stop_at_first_operand();
  std::optional<std::vector<std::string>> operands = parser.parse(arguments);
  if (!operands) return 0;
  if (operands->empty()) operands->emplace_back("-");
  settings.max_memory = std::min(mebibytes, kMaxMebibytes) << 20;

  loader::Program program;
  link::Linked linked;
  try {
    const std::span<const std::string> rest = add_files(program, *operands, front_end, settings.function);
    if (settings.function.empty()) settings.arguments.push_back(operands->front());
    settings.arguments.insert(settings.arguments.end(), rest.begin(), rest.end());
    linked = program.link();
  } catch (const link::LinkError& error) {
    print_err(error.what());
    return kFailureStatus;
  }
  print_err(linked.warnings);
  return report(interp::interpret(*linked.module, linked.sources, settings), program);
}

}  // namespace theriac
