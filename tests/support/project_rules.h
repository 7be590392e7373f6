// The built-in rules, read from their files.
#pragma once

#include <algorithm>
#include <filesystem>

#include "base/source.h"
#include "rules/parser.h"

namespace theriac::testing {

inline std::vector<SourceFile> rule_files() {
  std::vector<SourceFile> files;
  for (const auto& entry : std::filesystem::directory_iterator(THERIAC_ROOT "/rules")) {
    if (entry.path().extension() == ".opt") files.push_back(SourceFile::open(entry.path()));
  }
  std::ranges::sort(files, {}, &SourceFile::name);
  return files;
}

inline std::vector<rules::Rule> project_rules() {
  std::vector<rules::Rule> all;
  for (const SourceFile& file : rule_files())
    std::ranges::move(rules::parse_rules(file.text()), std::back_inserter(all));
  return all;
}

}  // namespace theriac::testing
