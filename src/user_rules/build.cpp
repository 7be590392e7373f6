#include "user_rules/build.h"

#include <fmt/format.h>

#include <charconv>
#include <cstdlib>
#include <sstream>

#include "base/hash.h"

namespace theriac::user_rules {
namespace {

constexpr double kMaxTimeout = 1e6;

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

double parse_timeout(const std::string& text) {
  double seconds = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, seconds).ptr != end || !(seconds > 0 && seconds <= kMaxTimeout))
    throw SystemError(fmt::format("{} takes a positive number of seconds, not '{}'", kTimeoutVariable, text));
  return seconds;
}

}  // namespace

std::vector<std::string> paths_in_environment() {
  std::vector<std::string> paths;
  const std::string lines = setting(kRulesVariable);
  if (lines.empty()) return paths;
  std::istringstream stream(lines);
  for (std::string path; std::getline(stream, path);) paths.push_back(path);
  return paths;
}

std::vector<SourceFile> open_rule_files(const std::vector<std::string>& paths) {
  std::vector<SourceFile> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) {
    // A copy, since the user may edit the file while a build runs.
    const SourceFile mapped = SourceFile::open(path);
    files.emplace_back(mapped.name(), mapped.text());
  }
  return files;
}

std::string digest_of_rules() {
  const std::vector<SourceFile> files = open_rule_files(paths_in_environment());
  if (files.empty()) return "";
  // More time may prove more.
  uint64_t digest = hash_bytes(setting(kTimeoutVariable));
  for (const SourceFile& file : files) digest = hash_mix(digest, hash_bytes(file.text()));
  return fmt::format("{:016x}", digest);
}

std::shared_ptr<const RuleSet> rules_in_environment() {
  const std::vector<std::string> paths = paths_in_environment();
  if (paths.empty()) return nullptr;
  ProofOptions options;
  if (const std::string program = setting(kProverVariable); !program.empty())
    options.prover = prover_in(program);
  if (const std::string timeout = setting(kTimeoutVariable); !timeout.empty())
    options.timeout = parse_timeout(timeout);
  return std::make_shared<RuleSet>(open_rule_files(paths), std::move(options));
}

}  // namespace theriac::user_rules
