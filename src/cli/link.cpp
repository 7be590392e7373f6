#include "base/overwrite_guard.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/linker_input.h"
#include "link/archive.h"

namespace theriac {
namespace {

constexpr std::string_view kLinkIntroduction =
    "usage: theriac link [OPTIONS] FILE...\n\n"
    "Joins modules into one. Each FILE is IR, a C, C++ or Rust file, or an archive of bitcode, from which\n"
    "only what the other files reach is taken.\n";
constexpr std::string_view kLinkEpilogue =
    R"(Example:
  theriac link main.c util.ll libparse.a -o program.bc

Exit status: 0, or 1 for bad input or for modules that conflict.
)";

// A module that is linked only as far as it is reached.
class LazyModule : public link::Library {
 public:
  explicit LazyModule(std::unique_ptr<Module> module) : module_(std::move(module)) {}

  std::unique_ptr<Module> next_member(std::string_view /*symbol*/) override { return std::move(module_); }

 private:
  std::unique_ptr<Module> module_;
};

link::Linked link_files(const std::vector<std::string>& paths, const FrontEndOptions& front_end,
                        bool only_needed) {
  front_end.check_against(paths);
  std::vector<std::unique_ptr<Module>> inputs;
  std::vector<std::unique_ptr<link::Library>> owned;
  std::vector<link::Library*> libraries;
  for (const std::string& path : paths) {
    const SourceFile file = open_for_linking(path, front_end);
    if (link::is_archive(file)) {
      libraries.push_back(owned.emplace_back(std::make_unique<link::Archive>(file)).get());
    } else if (only_needed && !inputs.empty()) {
      libraries.push_back(
          owned.emplace_back(std::make_unique<LazyModule>(link::load_for_linking({file}))).get());
    } else {
      inputs.push_back(link::load_for_linking({file}));
    }
  }
  if (inputs.empty()) throw UsageError("nothing is taken from an archive unless another file needs it");
  return link::link_modules(std::move(inputs), libraries);
}

}  // namespace

int run_link(Arguments arguments) {
  std::string output = "-";
  bool wants_text = false;
  bool only_needed = false;
  FrontEndOptions front_end;
  OptionParser parser(kLinkIntroduction, kLinkEpilogue);
  parser.add("-o FILE", "write to FILE instead of standard output; bitcode if it ends in .bc", output);
  parser.add("-S", "write text, whatever the file is called", wants_text);
  parser.add("--only-needed", "take from the later files only what the first one reaches", only_needed);
  front_end.add_to(parser);
  const std::optional<std::vector<std::string>> paths = parser.parse(arguments);
  if (!paths) return 0;
  if (paths->empty()) throw UsageError("name the files to link");
  OverwriteGuard guard;
  for (const std::string& path : *paths) guard.add_input(path);
  guard.add_output(output);

  link::Linked linked;
  try {
    linked = link_files(*paths, front_end, only_needed);
    print_err(linked.warnings);
    TaskPool pool(TaskPool::available_cores());
    write(*linked.module, output, pool,
          {.as_bitcode = !wants_text && output.ends_with(".bc"), .may_spoil_module = true});
  } catch (const link::LinkError& error) {
    print_err(error.what());
    return 1;
  } catch (const InputError& error) {
    print_err(linked.sources.render(error));
    return 1;
  }
  return 0;
}

}  // namespace theriac
