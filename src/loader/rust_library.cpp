#include "loader/rust_library.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/strings.h"
#include "base/subprocess.h"
#include "interp/interpreter.h"

namespace theriac::loader {
namespace {

// With `-Cpanic=abort`, rustc marks every function nounwind.
bool has_unwinding_function(const std::unique_ptr<Module>& module) {
  return std::ranges::any_of(module->globals(), [&](GlobalId id) {
    const Global& global = (*module)[id];
    return global.is_function() && is_rust_symbol(global.name) &&
           !module->attributes.function(global.attributes).has(Attribute::kNoUnwind);
  });
}

bool is_sought_in_rust(std::string_view symbol) {
  return is_rust_symbol(symbol) && !interp::has_model(symbol);
}

}  // namespace

bool is_rust_symbol(std::string_view name) {
  // The old mangling is that of C++, with a last part of "h" and 16 digits of a hash.
  constexpr size_t kHashSize = std::string_view("17h0123456789abcdefE").size();
  if (name.starts_with("_ZN"))
    return name.size() > kHashSize && name.substr(name.size() - kHashSize).starts_with("17h");
  return name.starts_with("_RN") || name.starts_with("_RI") || name.starts_with("__rust_") ||
         name.starts_with("__rg_") || name == "rust_begin_unwind" || name == "rust_oom";
}

RustLibrary::RustLibrary(std::span<const std::unique_ptr<Module>> program)
    : may_unwind_(std::ranges::any_of(program, has_unwinding_function)) {}

void RustLibrary::open() {
  const ProcessResult answer = run_process({"rustc", "--print", "target-libdir"});
  if (answer.status != 0) throw SystemError("rustc fails: " + std::string(trimmed(answer.errors)));
  folder_ = trimmed(answer.output);
  // The builtins are machine code for what the interpreter does itself, such as dividing wide integers.
  const std::array<std::string_view, 3> unwanted = {"libcompiler_builtins-", "libprofiler_builtins-",
                                                    may_unwind_ ? "libpanic_abort-" : "libpanic_unwind-"};
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder_, error)) {
    const auto begins_name = [&](std::string_view prefix) {
      return path.filename().string().starts_with(prefix);
    };
    if (path.extension() == ".rlib" && std::ranges::none_of(unwanted, begins_name)) paths.push_back(path);
  }
  if (paths.empty()) throw SystemError("there are no rlibs in '" + folder_ + "'");
  std::ranges::sort(paths);
  for (const std::filesystem::path& path : paths) {
    const std::string name = path.filename();
    crates_.emplace_back(SourceFile::open(path), "<Rust's " + name.substr(0, name.find('-')) + ">");
  }
}

std::unique_ptr<Module> RustLibrary::next_member(std::string_view symbol) {
  // The parts of one crate also share names that do not look like Rust's.
  if ((!is_open_ && !is_rust_symbol(symbol)) || interp::has_model(symbol) || !obstacle_.empty())
    return nullptr;
  try {
    if (!std::exchange(is_open_, true)) open();
    for (link::Archive& crate : crates_) {
      if (std::unique_ptr<Module> member = crate.indexed_member(symbol)) return member;
    }
  } catch (const std::runtime_error& error) {
    obstacle_ = trimmed(error.what());
  }
  return nullptr;
}

std::string RustLibrary::note(const Module& linked) const {
  if (!obstacle_.empty()) return "note: Rust's standard library cannot be used: " + obstacle_ + "\n";
  const bool lacks_any = std::ranges::any_of(linked.globals(), [&](GlobalId id) {
    return !linked[id].is_definition && is_sought_in_rust(linked[id].name);
  });
  if (!lacks_any) return "";
  return "note: the program uses Rust symbols that are not in '" + folder_ +
         "'; its IR must come from the rustc on the PATH, and each other crate must be an input too\n";
}

}  // namespace theriac::loader
