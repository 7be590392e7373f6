// The build runs this as `theriac_rule_compiler OUTPUT_DIRECTORY RULES.opt...`.
#include <cstdio>
#include <exception>
#include <filesystem>
#include <span>
#include <string>

#include "base/output_file.h"
#include "base/source.h"
#include "rules/generator/generator.h"

namespace theriac::rules {
namespace {

// Leaving an unchanged file alone spares the build from compiling it again.
void write_if_changed(const std::string& path, const std::string& text) {
  if (std::filesystem::exists(path) && SourceFile::open(path).text() == text) return;
  OutputFile file(path);
  file.write(text);
  file.commit();
}

int run(const std::filesystem::path& directory, std::span<char*> rule_files) {
  Generator generator;
  for (const char* path : rule_files) {
    const SourceFile source = SourceFile::open(path);
    try {
      generator.add(source.text());
    } catch (const InputError& error) {
      std::fputs(source.render(error).c_str(), stderr);
      return 1;
    }
  }
  std::filesystem::create_directories(directory);
  for (const auto& [name, text] : generator.files()) write_if_changed(directory / name, text);
  return 0;
}

}  // namespace
}  // namespace theriac::rules

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("usage: theriac_rule_compiler OUTPUT_DIRECTORY RULES.opt...\n", stderr);
    return 2;
  }
  try {
    return theriac::rules::run(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
  }
}
