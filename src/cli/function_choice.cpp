#include "cli/function_choice.h"

#include <algorithm>
#include <filesystem>

#include "cli/front_ends.h"
#include "cli/options.h"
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

bool is_named(const Function& fn, const SourceFile& source, const std::string& name) {
  return fn.global().name == name || answers_to(demangled_name(fn, source), name);
}

}  // namespace

bool defines_function(const Module& module, const SourceFile& source, const std::string& name) {
  return std::ranges::any_of(module.globals(), [&](GlobalId id) {
    return module[id].body && is_named(*module[id].body, source, name);
  });
}

std::vector<const Function*> chosen_functions(const Module& module, const SourceFile& source,
                                              const std::string& input, const std::string& name) {
  namespace fs = std::filesystem;
  const auto is_wanted = [&](const Function& fn) {
    if (!name.empty()) return is_named(fn, source, name);
    return !is_source_program(input) || fs::path(file_of(fn)).filename() == fs::path(input).filename();
  };
  std::vector<const Function*> chosen;
  for (const GlobalId id : module.globals()) {
    if (module[id].body && is_wanted(*module[id].body)) chosen.push_back(module[id].body.get());
  }
  if (chosen.empty() && !name.empty())
    throw UsageError("'" + input + "' defines no function named '" + name + "'");
  return chosen;
}

}  // namespace theriac
