#include "cli/input.h"

#include <algorithm>

#include "cli/bitcode.h"
#include "cli/console.h"
#include "text/pasted.h"

namespace theriac {

Input open_ir(const std::string& path) {
  const SourceFile file = SourceFile::open(path);
  if (!is_bitcode(file.text())) return {as_plain_text(file)};
  const std::optional<LlvmVersion> version = version_of_bitcode(file.text());
  Input input{{file.name() + " (as text)", disassemble(file, version)}};
  if (version) input.version = std::clamp(*version, kOldestLlvm, kNewestLlvm);
  return input;
}

SourceFile open_program(const std::string& path, Promises promises, const PreprocessorOptions& preprocessor) {
  if (!preprocessor.words.empty() && (!is_source_program(path) || path.ends_with(".rs")))
    throw UsageError(preprocessor.words[0] + " applies only to a C or C++ file");
  return is_source_program(path) ? compile_to_ir(path, promises, preprocessor) : open_ir(path).source;
}

void print_warnings(const SourceFile& source, const InputNotes& notes) {
  for (const InputWarning& warning : notes.warnings)
    print_err(source.render(warning.offset, "warning", warning.message));
}

}  // namespace theriac
