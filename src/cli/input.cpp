#include "cli/input.h"

#include "cli/console.h"
#include "explain/function_choice.h"

namespace theriac {

std::vector<SourceFile> open_programs(std::span<const std::string> paths, driver::Hints hints,
                                      const FrontEndOptions& front_end) {
  front_end.check_against(paths);
  std::vector<SourceFile> sources;
  for (const std::string& path : paths) {
    sources.push_back(driver::is_source_program(path)
                          ? driver::compile_to_ir(path, hints, front_end.words_for(path))
                          : open_ir(path).source);
  }
  return sources;
}

SourceFile open_program(const std::string& path, driver::Hints hints, const FrontEndOptions& front_end) {
  return open_programs({&path, 1}, hints, front_end).front();
}

void print_warnings(const SourceFile& source, const InputNotes& notes) {
  for (const InputWarning& warning : notes.warnings)
    print_err(source.render(warning.offset, "warning", warning.message));
}

std::vector<const Function*> select_functions(const Module& module, const std::string& input,
                                              const std::string& name) {
  std::vector<const Function*> chosen =
      chosen_functions(module, {.name = name, .file = driver::is_source_program(input) ? input : ""});
  if (chosen.empty() && !name.empty())
    throw UsageError("'" + input + "' defines no function named '" + name + "'");
  return chosen;
}

}  // namespace theriac
