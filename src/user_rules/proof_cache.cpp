#include "user_rules/proof_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <charconv>
#include <cstdlib>
#include <filesystem>

#include "base/file_descriptor.h"
#include "base/hash.h"
#include "base/output_file.h"

namespace theriac::user_rules {
namespace {

using rules::Answer;

// An entry is the heading, the timeout, and the answer.
std::optional<Answer> read_entry(const std::string& path, const std::string& heading, double timeout) try {
  const SourceFile file = SourceFile::open(path);
  if (!file.text().starts_with(heading)) return std::nullopt;
  const std::string_view rest = file.text().substr(heading.size());
  double spent = 0;
  const char* after = std::from_chars(rest.data(), rest.data() + rest.size(), spent).ptr;
  std::optional<Answer> answer = rules::decode_answer(std::string(rest.substr(after - rest.data())));
  return answer && (answer->kind == Answer::Kind::kHolds || spent >= timeout) ? answer : std::nullopt;
} catch (const SystemError&) {
  return std::nullopt;
}

bool try_to_write(const std::string& path, const std::string& text) try {
  write_file(path, text);
  return true;
} catch (const SystemError&) {
  return false;
}

}  // namespace

std::string default_cache_folder() {
  for (const auto& [variable, rest] :
       {std::pair("XDG_CACHE_HOME", "theriac"), std::pair("HOME", ".cache/theriac")}) {
    const char* base = std::getenv(variable);
    if (base != nullptr && *base == '/') return std::filesystem::path(base) / rest;
  }
  return {};
}

Answer cached_answer(const std::string& folder, const std::string& subject, double timeout,
                     FunctionRef<Answer()> ask) {
  if (folder.empty()) return ask();
  const std::string heading = fmt::format("{} {}\n{}\n", rules::prover_version(), subject.size(), subject);
  const std::string path = fmt::format("{}/proofs/{:016x}", folder, hash_bytes(heading));
  if (std::optional<Answer> known = read_entry(path, heading, timeout)) return *known;

  std::error_code ignored;
  std::filesystem::create_directories(folder + "/proofs", ignored);
  // The lock only saves work. It ends with its process, so one that is killed blocks no other.
  const std::string lock_path = path + ".lock";
  const FileDescriptor lock(open(lock_path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  if (lock) flock(lock.number(), LOCK_EX);
  std::optional<Answer> answer = read_entry(path, heading, timeout);
  if (!answer) {
    answer = ask();
    // A counterexample is quick to find again, and quotes the lines of a file.
    if (answer->kind == Answer::Kind::kHolds || answer->kind == Answer::Kind::kUndecided)
      try_to_write(path, fmt::format("{}{} {}", heading, timeout, rules::encode(*answer)));
  }
  std::filesystem::remove(lock_path, ignored);
  return *answer;
}

}  // namespace theriac::user_rules
