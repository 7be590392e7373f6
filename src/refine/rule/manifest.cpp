#include "refine/rule/manifest.h"

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <vector>

#include "base/output_file.h"
#include "base/source.h"

namespace theriac::refine {
namespace {

constexpr std::string_view kHeading =
    "# Written by `theriac prove --manifest`: fingerprint, rule, verdict.\n";

std::vector<std::string> fields_of(const std::string& line) {
  std::vector<std::string> fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
  return fields;
}

}  // namespace

Manifest::Manifest(std::string path) : path_(std::move(path)) {
  if (!std::filesystem::exists(path_)) return;
  old_text_ = SourceFile::open(path_).text();
  if (!old_text_.empty() && !old_text_.starts_with(kHeading))
    throw SystemError(path_ + " is not a manifest of proofs");
  std::istringstream stream(old_text_);
  for (std::string line; std::getline(stream, line);) {
    if (const std::vector<std::string> fields = fields_of(line); fields.size() == 4)
      old_lines_[fields[0]] = line;
  }
}

std::optional<Verdict> Manifest::find(const std::string& fingerprint) const {
  const auto found = old_lines_.find(fingerprint);
  if (found == old_lines_.end()) return std::nullopt;
  const std::vector<std::string> fields = fields_of(found->second);
  return Verdict{
      fields[2] == kind_name(Verdict::Kind::kProved) ? Verdict::Kind::kProved : Verdict::Kind::kBounded,
      fields[3]};
}

void Manifest::record(const std::string& fingerprint, const std::string& name, const Verdict& verdict) {
  if (!verdict.holds() || !verdict.warnings.empty()) return;
  lines_[fingerprint] =
      fingerprint + '\t' + name + '\t' + std::string(kind_name(verdict.kind)) + '\t' + verdict.detail;
}

void Manifest::save(bool is_complete) const {
  std::map<std::string, std::string> all = lines_;
  if (!is_complete) all.insert(old_lines_.begin(), old_lines_.end());
  std::vector<std::string> lines;
  lines.reserve(all.size());
  for (const auto& [fingerprint, line] : all) lines.push_back(line);
  std::ranges::sort(lines, {}, [](const std::string& line) { return std::pair(fields_of(line)[1], line); });
  std::string text(kHeading);
  for (const std::string& line : lines) text += line + '\n';
  if (text == old_text_) return;
  OutputFile file(path_);
  file.write(text);
  file.commit();
}

}  // namespace theriac::refine
