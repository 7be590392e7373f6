#include "cli/input.h"

#include "cli/console.h"
#include "explain/function_choice.h"

namespace theriac {

void PreprocessorOptions::add_to(OptionParser& parser) {
  parser.add_joinable(
      "-I DIR", "look for the headers of a C or C++ file in DIR too",
      [this](std::string_view folder) { words.insert(words.end(), {"-I", std::string(folder)}); });
  parser.add_joinable(
      "-D MACRO", "define a macro for it, as NAME or NAME=VALUE",
      [this](std::string_view macro) { words.insert(words.end(), {"-D", std::string(macro)}); });
}

SourceFile open_program(const std::string& path, driver::Hints hints,
                        const PreprocessorOptions& preprocessor) {
  if (!preprocessor.words.empty() && (!driver::is_source_program(path) || path.ends_with(".rs")))
    throw UsageError(preprocessor.words[0] + " applies only to a C or C++ file");
  return driver::is_source_program(path) ? driver::compile_to_ir(path, hints, preprocessor.words)
                                         : open_ir(path).source;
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
