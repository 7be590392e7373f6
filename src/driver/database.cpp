#include "driver/database.h"

#include "base/output_file.h"
#include "base/source.h"
#include "base/subprocess.h"

namespace theriac::driver {

void write_database(const CommandLine& command, const Workspace& workspace) {
  std::optional<std::string> path;
  CommandLine dry_run;
  for (const Option option : command.options()) {
    if (option[0].starts_with("-MJ")) {
      path = option.size() > 1 ? option[1] : option[0].substr(3);
    } else {
      dry_run.append(option);
    }
  }
  if (!path) return;
  const std::string draft = workspace.file("database.json");
  dry_run.words.insert(dry_run.words.begin() + 1, {"-fdriver-only", "-MJ", draft});
  run_process(dry_run.words);

  // Each entry quotes the command, and so the option that made it a dry run.
  constexpr std::string_view kQuoted = R"(, "-fdriver-only")";
  std::string entries(SourceFile::open(draft).text());
  for (size_t at = 0; (at = entries.find(kQuoted, at)) != std::string::npos;)
    entries.erase(at, kQuoted.size());
  write_file(*path, entries);
}

}  // namespace theriac::driver
