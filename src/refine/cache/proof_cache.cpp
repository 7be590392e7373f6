#include "refine/cache/proof_cache.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <sys/stat.h>

#include <filesystem>
#include <fstream>

#include "base/error.h"
#include "base/output_file.h"
#include "refine/cache/digest.h"
#include "refine/isolation.h"
#include "refine/report.h"

namespace theriac::refine {
namespace {

// In hexadecimal digits of the digest. That makes 4,096 files.
constexpr size_t kNameLength = 3;
constexpr size_t kMaxLineLength = 2000;

// As a library, the prover is not in the file of the process, which may be Python's.
const char* file_of_prover() {
  Dl_info symbol{};
  void* object = nullptr;
  const bool is_found = dladdr1(&kNameLength, &symbol, &object, RTLD_DL_LINKMAP) != 0;
  const char* library = is_found ? static_cast<const link_map*>(object)->l_name : "";
  return *library != '\0' ? library : "/proc/self/exe";
}

// Empty if it cannot be told.
std::string identity_of_prover() {
  struct stat file{};
  if (stat(file_of_prover(), &file) != 0) return {};
  return fmt::format("{} {} {} {}.{}", file.st_dev, file.st_ino, file.st_size, file.st_ctim.tv_sec,
                     file.st_ctim.tv_nsec);
}

std::vector<std::string> lines_of(const std::string& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; lines.size() < ProofCache::kLinesPerFile && std::getline(file, line);) {
    if (line.size() <= kMaxLineLength) lines.push_back(std::move(line));
  }
  return lines;
}

std::string line_for(const std::string& question, const std::string& answer) {
  return digest_of(question + answer) + " " + answer;
}

void record(const std::string& path, const std::string& line) try {
  std::vector<std::string> lines = lines_of(path);
  lines.resize(std::min(lines.size(), ProofCache::kLinesPerFile - 1));
  std::string text = line + "\n";
  for (const std::string& old : lines) text += old + "\n";
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  write_file(path, text);
} catch (const SystemError&) {
  return;
}

}  // namespace

ProofCache::ProofCache(std::string folder) : folder_(std::move(folder)), build_(identity_of_prover()) {}

Verdict ProofCache::verdict(const Pair& pair, const Options& options, FunctionRef<Verdict()> prove) const {
  if (folder_.empty() || build_.empty() || !options.smt_prefix.empty()) return prove();
  const std::string question = digest_of(build_ + " " + digest_of(pair, options));
  const std::string path = folder_ + "/" + question.substr(0, kNameLength);
  for (const std::string& line : lines_of(path)) {
    const std::string answer = line.substr(line.find(' ') + 1);
    if (line != line_for(question, answer)) continue;
    if (std::optional<Verdict> known = deserialize(answer)) return *known;
  }
  Verdict verdict = prove();
  std::string answer = serialize(verdict);
  std::erase(answer, '\n');
  if (verdict.kind != Verdict::Kind::kWrong && !verdict.place && !verdict.counterexample &&
      !is_mishap(verdict))
    record(path, line_for(question, answer));
  return verdict;
}

}  // namespace theriac::refine
