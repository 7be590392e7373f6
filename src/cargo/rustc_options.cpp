#include "cargo/rustc_options.h"

#include <algorithm>
#include <fstream>

namespace theriac::cargo {
namespace {

using Names = std::initializer_list<std::string_view>;

// All options that take a value, since a value can look like an option.
const Names kShortOptions = {"-A", "-C", "-D", "-F", "-L", "-W", "-Z", "-l", "-o"};
const Names kLongOptions = {"--allow",
                            "--cap-lints",
                            "--cfg",
                            "--check-cfg",
                            "--codegen",
                            "--color",
                            "--crate-name",
                            "--crate-type",
                            "--deny",
                            "--diagnostic-width",
                            "--edition",
                            "--emit",
                            "--env-set",
                            "--error-format",
                            "--explain",
                            "--extern",
                            "--forbid",
                            "--force-warn",
                            "--json",
                            "--out-dir",
                            "--print",
                            "--remap-path-prefix",
                            "--remap-path-scope",
                            "--sysroot",
                            "--target",
                            "--warn"};

// These add to LLVM's passes, steer them or watch them.
const Names kNeedLlvm = {
    "-Cinstrument-coverage", "-Cllvm-args", "-Cno-prepopulate-passes", "-Cpasses", "-Cprofile-generate",
    "-Cprofile-use",         "-Cremark"};
// Any other unstable option might do so too.
const Names kHarmlessUnstable = {"-Zallow-features",  "-Zbinary-dep-depinfo", "-Zcrate-attr",
                                 "-Zembed-metadata",  "-Zfmt-debug",          "-Zforce-unstable-if-unmarked",
                                 "-Zlocation-detail", "-Zmacro-backtrace",    "-Zshare-generics",
                                 "-Zthreads",         "-Ztime-passes",        "-Ztls-model",
                                 "-Zunstable-options"};
// The back ends of the others, such as BPF and the GPUs, count on passes of their own in the middle end.
const Names kProcessors = {"aarch64", "arm",   "i586",  "i686",  "loongarch", "mips",  "powerpc",
                           "riscv",   "s390x", "sparc", "thumb", "wasm",      "x86_64"};

bool is_among(std::string_view name, Names names) { return std::ranges::find(names, name) != names.end(); }

std::vector<std::string> with_files_expanded(std::span<const std::string> arguments) {
  std::vector<std::string> words;
  for (const std::string& argument : arguments) {
    if (!argument.starts_with('@')) {
      words.push_back(argument);
      continue;
    }
    std::ifstream file(argument.substr(1));
    for (std::string line; std::getline(file, line);) words.push_back(line.substr(0, line.find('\r')));
  }
  return words;
}

std::pair<std::string, std::string> split_at_equals(const std::string& word) {
  const size_t equals = word.find('=');
  return {word.substr(0, equals), equals == std::string::npos ? "" : word.substr(equals + 1)};
}

bool is_supported_target(std::string_view target) {
  // theriac does not optimize functions with the exception pads of Microsoft's ABI.
  return !target.ends_with("msvc") &&
         std::ranges::any_of(kProcessors, [&](std::string_view name) { return target.starts_with(name); });
}

}  // namespace

RustcOptions::RustcOptions(std::span<const std::string> arguments) {
  const std::vector<std::string> words = with_files_expanded(arguments);
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::string& word = words[i];
    auto [name, value] = split_at_equals(word);
    if (is_among(word, kShortOptions) || is_among(word, kLongOptions)) {
      if (++i < words.size()) value = words[i];
    } else if (is_among(word.substr(0, 2), kShortOptions)) {
      name = word.substr(0, 2);
      value = word.substr(2);
    }
    if (name == "--codegen") name = "-C";
    if (name == "-C" || name == "-Z") {
      std::tie(name, value) = split_at_equals(name + value);
      std::ranges::replace(name, '_', '-');
    }
    options_.push_back(name == "-O" ? Option{"-Copt-level", "3"} : Option{name, value});
  }
}

std::optional<std::string_view> RustcOptions::last(std::string_view name) const {
  for (auto option = options_.rbegin(); option != options_.rend(); ++option) {
    if (option->name == name) return option->value;
  }
  return std::nullopt;
}

bool RustcOptions::enables(std::string_view name) const {
  return !is_among(last(name).value_or("no"), {"n", "no", "off", "false"});
}

std::vector<std::string_view> RustcOptions::kinds(std::string_view name) const {
  std::vector<std::string_view> found;
  for (const Option& option : options_) {
    if (option.name != name) continue;
    for (std::string_view rest = option.value; !rest.empty();) {
      found.push_back(rest.substr(0, rest.find_first_of(",=")));
      rest.remove_prefix(std::min(rest.find(','), rest.size() - 1) + 1);
    }
  }
  return found;
}

bool RustcOptions::makes_only_rlib() const {
  const auto is_rlib = [](std::string_view type) { return type == "lib" || type == "rlib"; };
  return !has("--test") && has("--crate-type") && std::ranges::all_of(kinds("--crate-type"), is_rlib);
}

bool RustcOptions::optimizes() const {
  const auto needs_no_code = [](std::string_view kind) {
    return is_among(kind, {"dep-info", "metadata", "mir"});
  };
  if (has("--emit") && std::ranges::all_of(kinds("--emit"), needs_no_code)) return false;
  const auto prints_while_linking = [](std::string_view kind) {
    return is_among(kind, {"link-args", "native-static-libs"});
  };
  return is_among(level(), {"1", "2", "3", "s", "z"}) &&
         std::ranges::all_of(kinds("--print"), prints_while_linking);
}

std::optional<std::string> RustcOptions::obstacle() const {
  for (const Option& option : options_) {
    const bool is_unknown = option.name.starts_with("-Z") && !is_among(option.name, kHarmlessUnstable);
    if (is_unknown) return "theriac does not know what " + option.name + " needs";
    if (is_among(option.name, kNeedLlvm) && enables(option.name))
      return option.name + " is for LLVM's passes";
  }
  for (const std::string_view kind : kinds("--emit")) {
    if (is_among(kind, {"llvm-bc", "llvm-ir", "thin-link-bitcode"}))
      return "--emit=" + std::string(kind) + " shows the work of LLVM's passes";
  }
  // Cargo also gives this option to each library whose bitcode rustc itself will link.
  if (enables("-Clinker-plugin-lto") && !makes_only_rlib())
    return "-Clinker-plugin-lto has the linker run LLVM's passes";
  if (const std::optional<std::string_view> target = last("--target");
      target && !is_supported_target(*target))
    return "the target " + std::string(*target) + " needs LLVM's passes";
  return std::nullopt;
}

}  // namespace theriac::cargo
