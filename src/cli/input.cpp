#include "cli/input.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "explain/function_choice.h"
#include "text/fragment/fragment.h"

namespace theriac {
namespace {

std::optional<InputError> first_mistake(const SourceFile& source) {
  try {
    TaskPool pool(1);
    read_bodies(*load({source}), pool);
    return std::nullopt;
  } catch (const InputError& error) {
    return error;
  }
}

std::optional<fragment::Completion> verified_completion(const SourceFile& source) {
  try {
    std::optional<fragment::Completion> completion = fragment::complete(source);
    if (const std::optional<InputError> mistake =
            completion ? first_mistake(completion->source) : std::nullopt)
      throw InputError(completion->original_offset(mistake->offset()), mistake->what());
    return completion;
  } catch (const InputError& error) {
    throw LocatedError(source.render(error));
  }
}

}  // namespace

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

ExplainedInput open_to_explain(const std::string& path, driver::Hints hints,
                               const FrontEndOptions& front_end) {
  const SourceFile source = open_program(path, hints, front_end);
  const bool may_be_fragment = !driver::is_source_program(path) && !source.is_binary() &&
                               source.text().size() <= fragment::kMaxFragmentSize;
  // A valid module is never touched.
  const std::optional<fragment::Completion> completion =
      may_be_fragment && first_mistake(source) ? verified_completion(source) : std::nullopt;
  if (!completion) return {source};
  if (!completion->assumptions.empty())
    print_err(source.name() + ": note: this is a fragment, so the answer assumes that\n");
  for (const std::string& assumption : completion->assumptions) print_err("  - " + assumption + "\n");
  return {completion->source, completion->assumptions};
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
