#include <algorithm>
#include <cstdlib>

#include "base/subprocess.h"
#include "cargo/launch.h"
#include "cargo/unit.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/heap.h"
#include "cli/rule_options.h"

namespace theriac {
namespace {

constexpr std::string_view kCargoHelp = R"(usage: theriac cargo [CARGO-ARGUMENTS]
       RUSTC_WRAPPER=theriac cargo [CARGO-ARGUMENTS]
       theriac rustc [RUSTC-ARGUMENTS]

Runs cargo, or rustc, with theriac as the optimizer. All arguments are theirs: see `cargo help`.
The first form keeps its artifacts in target/theriac, apart from those of plain cargo.

It needs Rust 1.82 or later. Sanitizers, profiles and coverage are left to plain rustc, with a note.

  --rules=FILE            also apply the peephole rules in FILE, once they are proved; may be repeated
  THERIAC_RUSTC_WRAPPER   a second wrapper of rustc (default: what RUSTC_WRAPPER was)

Example:
  theriac cargo build --release

Exit status: cargo's.
)";

[[noreturn]] void become(const cargo::Launch& launch) {
  if (launch.note) print_err("theriac: note: " + *launch.note + "\n");
  for (const auto& [name, value] : launch.variables) setenv(name.c_str(), value.c_str(), 1);
  replace_process(launch.command);
}

// The hook inside rustc runs this, and quotes its message in a note.
int run_unit(Arguments arguments) {
  cargo::UnitOptions options;
  uint64_t version = options.version;
  OptionParser parser("usage: theriac cargo --unit [OPTIONS] <BITCODE >BITCODE", "");
  parser.add("--level=N", "optimize as -ON does", options.level);
  parser.add("--without=PASS", "leave out a pass",
             [&](std::string_view name) { options.omitted_passes.emplace_back(name); });
  parser.add("--llvm=N", "write what LLVM N reads", version);
  parser.add("--before-lto", "leave some of the work for after the link", options.is_before_lto);
  if (!parser.parse(arguments)) return 0;
  options.version = static_cast<LlvmVersion>(version);
  try {
    const SourceFile bitcode = SourceFile::open("-");
    prepare_heap(bitcode.text().size());
    const cargo::OptimizedUnit unit = cargo::optimize_unit(bitcode, options);
    print_out(unit.bitcode);
    print_err(unit.warnings);
    return 0;
  } catch (const InputError& error) {
    print_err("theriac cannot handle this IR (" + std::string(error.what()) + ")\n");
    return 1;
  }
}

}  // namespace

int run_cargo(Arguments arguments) {
  if (!arguments.empty() && arguments[0] == "--unit") return run_unit(arguments.subspan(1));
  if (arguments.size() == 1 &&
      (arguments[0] == "--help" || arguments[0] == "-help" || arguments[0] == "-h")) {
    print_out(kCargoHelp);
    return 0;
  }
  cargo::Words words(arguments.begin(), arguments.end());
  export_rules(cargo::take_rule_files(words));
  become(cargo::launch_cargo(words));
}

bool starts_rustc(Arguments arguments) {
  const auto is_compiler = [](std::string_view path) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.starts_with("rustc") || name.ends_with("-rustc");
  };
  // RUSTC may give the compiler any name, but each call that Cargo makes has one of these options.
  const auto is_from_cargo = [](std::string_view word) { return word == "-vV" || word == "--crate-name"; };
  if (std::ranges::any_of(arguments.subspan(1), is_from_cargo)) return true;
  // A wrapper of the workspace, such as clippy's, may come first.
  return is_compiler(arguments[0]) || (arguments.size() > 1 && is_compiler(arguments[1]));
}

int run_rustc(Arguments command) {
  cargo::Words words(command.begin(), command.end());
  // `theriac cargo` has seen to the rules of its own build.
  if (const cargo::Words paths = cargo::take_rule_files(words); !paths.empty()) export_rules(paths);
  const cargo::Launch launch = cargo::launch_rustc(words);
  if (command.back() != "-vV") become(launch);
  // Cargo rebuilds everything when this answer changes.
  const int status = run_attached(launch.command);
  if (status == 0) print_out("optimizer: theriac " + cargo::fingerprint() + "\n");
  return status;
}

}  // namespace theriac
