#include "explain/function_choice.h"

#include <filesystem>

#include "explain/naming.h"

namespace theriac {
namespace {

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

bool is_named(const Function& fn, const std::string& name) {
  return fn.global().name == name || answers_to(demangled_name(fn, fn.module().origin.source), name);
}

}  // namespace

bool defines_function(const Module& module, const std::string& name) {
  return !chosen_functions(module, {.name = name}).empty();
}

std::vector<const Function*> chosen_functions(const Module& module, const FunctionChoice& choice) {
  namespace fs = std::filesystem;
  const auto is_wanted = [&](const Function& fn) {
    if (!choice.name.empty()) return is_named(fn, choice.name);
    return choice.file.empty() || fs::path(file_of(fn)).filename() == fs::path(choice.file).filename();
  };
  std::vector<const Function*> chosen;
  for (const GlobalId id : module.globals()) {
    if (module[id].body && is_wanted(*module[id].body)) chosen.push_back(module[id].body.get());
  }
  return chosen;
}

}  // namespace theriac
