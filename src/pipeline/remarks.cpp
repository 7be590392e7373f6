#include "pipeline/remarks.h"

#include <set>

namespace theriac {
namespace {

// Lexical blocks between a location and a scope that names its file.
constexpr int kMaxScopeDepth = 64;

std::string file_of(const MetadataTable& metadata, MetadataId scope) {
  for (int depth = 0; scope && depth < kMaxScopeDepth; ++depth, scope = metadata.node_field(scope, "scope")) {
    const std::string_view name = metadata.field(metadata.node_field(scope, "file"), "filename");
    if (name.size() >= 2) return std::string(name.substr(1, name.size() - 2));
  }
  return {};
}

std::string yaml_string(std::string_view text) {
  std::string result = "'";
  for (const char letter : text)
    result.append(letter == '\'' ? 2 : 1, static_cast<unsigned char>(letter) < ' ' ? '?' : letter);
  return result + "'";
}

}  // namespace

RemarkWriter::RemarkWriter(const SourceFile& source, const Module& module)
    : source_(source), module_(module), line_starts_{0} {
  const std::string_view text = source.text();
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
    line_starts_.push_back(static_cast<uint32_t>(end + 1));
}

std::vector<Remark> RemarkWriter::without_repeats(std::span<const Remark> remarks) {
  using Subject = std::tuple<std::string_view, uint32_t, uint32_t>;
  const auto subject_of = [](const Remark& remark) {
    return Subject(remark.pass, remark.place.source_offset, remark.function.index());
  };
  std::set<Subject> achieved;
  for (const Remark& remark : remarks) {
    if (remark.kind == Remark::Kind::kPassed) achieved.insert(subject_of(remark));
  }
  std::set<std::tuple<std::string_view, uint32_t, std::string_view>> said;
  std::vector<Remark> kept;
  for (const Remark& remark : remarks) {
    const bool is_missed = remark.kind == Remark::Kind::kMissed;
    if (is_missed && achieved.contains(subject_of(remark))) continue;
    if (said.emplace(remark.pass, remark.place.source_offset, is_missed ? std::string_view() : remark.message)
            .second)
      kept.push_back(remark);
  }
  return kept;
}

RemarkWriter::Position RemarkWriter::position_of(const Place& place) const {
  const Location location = module_.metadata.location(place.location);
  if (std::string file = location.line != 0 ? file_of(module_.metadata, location.scope) : ""; !file.empty())
    return {std::move(file), location.line, location.column};
  const auto next_line = std::ranges::upper_bound(line_starts_, place.source_offset);
  return {source_.name(), static_cast<uint32_t>(next_line - line_starts_.begin()),
          place.source_offset - next_line[-1] + 1};
}

std::string RemarkWriter::full_message(const Remark& remark) const {
  if (!remark.culprit) return remark.message;
  const auto [file, line, column] = position_of(*remark.culprit);
  return remark.message + " at " + file + ":" + std::to_string(line) + ":" + std::to_string(column);
}

std::string RemarkWriter::as_text(const Remark& remark, std::string_view option) const {
  const auto [file, line, column] = position_of(remark.place);
  return file + ":" + std::to_string(line) + ":" + std::to_string(column) +
         ": remark: " + full_message(remark) + " [" + std::string(option).append(remark.pass) + "]\n";
}

std::string RemarkWriter::as_yaml(const Remark& remark) const {
  const auto debug_location = [&](const Place& place) {
    const auto [file, line, column] = position_of(place);
    return "DebugLoc:        { File: " + yaml_string(file) + ", Line: " + std::to_string(line) +
           ", Column: " + std::to_string(column) + " }\n";
  };
  std::string text = remark.kind == Remark::Kind::kPassed ? "--- !Passed\n" : "--- !Missed\n";
  text.append("Pass:            ").append(remark.pass).append("\nName:            ").append(remark.name) +=
      "\n" + debug_location(remark.place);
  text += "Function:        " + yaml_string(module_[remark.function].name) +
          "\nArgs:\n  - String:          " + yaml_string(full_message(remark)) + "\n";
  if (remark.culprit) text += "  - Culprit:         ''\n    " + debug_location(*remark.culprit);
  return text + "...\n";
}

}  // namespace theriac
