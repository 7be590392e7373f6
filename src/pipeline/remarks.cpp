#include "pipeline/remarks.h"

#include <fmt/format.h>
#include <regex.h>

#include <set>

#include "ir/debug_info.h"
#include "passes/util/loop_requests.h"

namespace theriac {
namespace {

std::string yaml_string(std::string_view text) {
  std::string result = "'";
  for (const char letter : text)
    result.append(letter == '\'' ? 2 : 1, static_cast<unsigned char>(letter) < ' ' ? '?' : letter);
  return result + "'";
}

bool is_warning(const Remark& remark) { return remark.pass == kTransformWarning; }

class Pattern {
 public:
  explicit Pattern(const std::string& text) : is_empty_(text.empty()) {
    if (regcomp(&compiled_, text.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
      throw std::runtime_error("'" + text + "' is not a regular expression");
  }
  ~Pattern() { regfree(&compiled_); }
  Pattern(const Pattern&) = delete;
  Pattern& operator=(const Pattern&) = delete;

  bool matches(std::string_view name) const {
    return !is_empty_ && regexec(&compiled_, std::string(name).c_str(), 0, nullptr, 0) == 0;
  }

 private:
  bool is_empty_;
  regex_t compiled_{};
};

class RemarkWriter {
 public:
  explicit RemarkWriter(const Module& module);

  // The option comes before the name of the pass.
  std::string as_text(const Remark& remark, std::string_view option) const;
  std::string as_yaml(const Remark& remark) const;
  SourceRemark in_source(const Remark& remark) const;

 private:
  struct Position {
    std::string text() const {
      return binary_place.empty() ? fmt::format("{}:{}:{}", file, line, column) : binary_place;
    }

    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
    std::string binary_place;  // in an input without lines
  };

  std::string_view source_file_of(const Place& place) const;
  Position position_of(const Place& place) const;
  const Place& culprit_of(const Remark& remark) const;
  std::string full_message(const Remark& remark) const;

  const Module& module_;
  std::vector<uint32_t> line_starts_;
};

RemarkWriter::RemarkWriter(const Module& module) : module_(module), line_starts_{0} {
  const std::string_view text = module.origin.source.is_binary() ? "" : module.origin.source.text();
  for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
    line_starts_.push_back(static_cast<uint32_t>(end + 1));
}

// Passes run repeatedly, and on each inlined copy of a function. This keeps the first of the remarks that
// say the same of the same place, and no miss that a later attempt made good.
std::vector<Remark> without_repeats(std::span<const Remark> remarks) {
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

// Empty unless the place has a line in the source program.
std::string_view RemarkWriter::source_file_of(const Place& place) const {
  const Location location = module_.metadata.location(place.location);
  return location.line != 0 ? file_name_of(module_.metadata, location.scope) : "";
}

// A phi has no line in the source program. One who reads that program is better served by the remark's own
// line than by a position in the IR.
const Place& RemarkWriter::culprit_of(const Remark& remark) const {
  const bool lacks_line = source_file_of(*remark.culprit).empty() && !source_file_of(remark.place).empty();
  return lacks_line ? remark.place : *remark.culprit;
}

RemarkWriter::Position RemarkWriter::position_of(const Place& place) const {
  const Location location = module_.metadata.location(place.location);
  const std::string_view file = source_file_of(place);
  if (!file.empty()) return {std::string(file), location.line, location.column};
  if (const SourceFile& source = module_.origin.source; source.is_binary()) {
    const std::string instruction = source.describe(place.source_offset).instruction;
    return {.file = source.name(),
            .binary_place = source.position(place.source_offset) +
                            (instruction.empty() ? "" : " at '" + instruction + "'")};
  }
  const auto next_line = std::ranges::upper_bound(line_starts_, place.source_offset);
  return {module_.origin.source.name(), static_cast<uint32_t>(next_line - line_starts_.begin()),
          place.source_offset - next_line[-1] + 1};
}

// What follows a semicolon is a remedy, so the culprit's place goes before that.
std::string RemarkWriter::full_message(const Remark& remark) const {
  std::string message = remark.message;
  if (!remark.culprit) return message;
  return message.insert(std::min(message.rfind("; "), message.size()),
                        " at " + position_of(culprit_of(remark)).text());
}

std::string RemarkWriter::as_text(const Remark& remark, std::string_view option) const {
  return fmt::format("{}: {}: {} [{}{}]\n", position_of(remark.place).text(),
                     is_warning(remark) ? "warning" : "remark", full_message(remark), option, remark.pass);
}

std::string RemarkWriter::as_yaml(const Remark& remark) const {
  const auto debug_location = [&](const Place& place) {
    const auto [file, line, column, binary_place] = position_of(place);
    return "DebugLoc:        { File: " + yaml_string(file) + ", Line: " + std::to_string(line) +
           ", Column: " + std::to_string(column) + " }\n";
  };
  std::string text = is_warning(remark)                     ? "--- !Failure\n"
                     : remark.kind == Remark::Kind::kPassed ? "--- !Passed\n"
                                                            : "--- !Missed\n";
  text.append("Pass:            ").append(remark.pass).append("\nName:            ").append(remark.name) +=
      "\n" + debug_location(remark.place);
  text += "Function:        " + yaml_string(module_[remark.function].name) +
          "\nArgs:\n  - String:          " + yaml_string(full_message(remark)) + "\n";
  if (remark.culprit) text += "  - Culprit:         ''\n    " + debug_location(culprit_of(remark));
  return text + "...\n";
}

SourceRemark RemarkWriter::in_source(const Remark& remark) const {
  const Location location = module_.metadata.location(remark.place.location);
  return {.kind = remark.kind,
          .pass = std::string(remark.pass),
          .name = std::string(remark.name),
          .function = std::string(module_[remark.function].name),
          .message = full_message(remark),
          .file = std::string(source_file_of(remark.place)),
          .line = location.line,
          .column = location.column};
}

}  // namespace

std::vector<SourceRemark> remarks_in_source(const Module& module, std::span<const Remark> remarks) {
  std::vector<SourceRemark> result;
  const RemarkWriter writer(module);
  for (const Remark& remark : without_repeats(remarks)) {
    if (!is_warning(remark)) result.push_back(writer.in_source(remark));
  }
  return result;
}

void check_remark_pattern(const std::string& pattern) { const Pattern compiled(pattern); }

std::string remarks_as_text(const Module& module, std::span<const Remark> remarks,
                            const RemarkFilter& filter) {
  if (!filter.selects_any()) return "";
  const RemarkWriter writer(module);
  const Pattern passed(filter.passed);
  const Pattern missed(filter.missed);
  std::string text;
  for (const Remark& remark : without_repeats(remarks)) {
    const bool is_passed = remark.kind == Remark::Kind::kPassed;
    const char* option = is_passed ? "-Rpass=" : "-Rpass-missed=";
    if (!is_warning(remark) && (is_passed ? passed : missed).matches(remark.pass))
      text += writer.as_text(remark, filter.names_clang_option ? option : "");
  }
  return text;
}

std::string warnings_as_text(const Module& module, std::span<const Remark> remarks) {
  if (std::ranges::none_of(remarks, is_warning)) return "";
  const RemarkWriter writer(module);
  std::string text;
  for (const Remark& remark : without_repeats(remarks)) {
    if (is_warning(remark)) text += writer.as_text(remark, "");
  }
  return text;
}

std::string remarks_as_yaml(const Module& module, std::span<const Remark> remarks) {
  const RemarkWriter writer(module);
  std::string yaml;
  for (const Remark& remark : without_repeats(remarks)) yaml += writer.as_yaml(remark);
  return yaml;
}

}  // namespace theriac
