#include "support/file_test.h"

#include <algorithm>
#include <regex>
#include <span>
#include <utility>

#include "support/run_theriac.h"

namespace theriac {
namespace {

using Lines = std::vector<std::string_view>;

constexpr std::string_view kRun = "; RUN:";
constexpr std::string_view kFires = "; FIRES:";
constexpr std::string_view kOut = "; OUT:";
constexpr std::string_view kErr = "; ERR:";
constexpr std::string_view kSeparator = "; ---";

Lines split(std::string_view text, std::string_view separators, bool keep_empty) {
  Lines parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    if (keep_empty || !part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return parts;
}

Lines lines_of(std::string_view text) { return split(text, "\n", true); }

Lines arguments_of(std::string_view directive, std::span<const std::string_view> lines) {
  Lines found;
  for (const std::string_view line : lines) {
    if (line.starts_with(directive)) found.push_back(line.substr(directive.size()));
  }
  return found;
}

// The name of the function that a line of IR defines, or that a line of a report is about.
std::string_view function_named_by(std::string_view line) {
  constexpr std::string_view kReportHeading = " for function";
  size_t start = line.starts_with("define ") ? line.find('@') : line.find(kReportHeading);
  if (start == std::string_view::npos) return {};
  if (line[start] != '@') start += kReportHeading.size();
  const Lines words = split(line.substr(start), "@:' (", false);
  return words.empty() ? std::string_view() : words[0];
}

// One module of a test file, and the lines to be written after each of its lines.
class Case {
 public:
  explicit Case(Lines input) : input_(std::move(input)), notes_(input_.size()) {}

  void run(const Lines& commands, bool must_fail, std::vector<std::string>& problems) {
    // The outputs of several commands go to the end, one after another.
    for (const std::string_view command : commands) {
      const ProcessResult result = run_command(command);
      if (result.status > 128 || (result.status != 0) != must_fail) {
        problems.push_back("'" + std::string(command) + "' exits with status " +
                           std::to_string(result.status) + " on\n" + text() + result.errors);
      }
      place(kOut, result.output, commands.size() == 1);
      place(kErr, result.errors, commands.size() == 1);
    }
    for (const std::string_view names : arguments_of(kFires, input_)) {
      for (const std::string_view rule : split(names, " ,", false)) {
        if (!fires(rule, commands)) problems.push_back("'" + std::string(rule) + "' did not fire");
      }
    }
  }

  // Proofs take most of a test's time, and add nothing to the counts.
  const std::string& statistics(const Lines& commands) {
    for (const std::string_view command : statistics_.empty() ? commands : Lines())
      statistics_ += run_command(command.substr(0, command.find(" --validate")), "-stats").errors;
    return statistics_;
  }

  void append_to(std::string& file) const {
    for (size_t i = 0; i < input_.size(); ++i) file.append(input_[i]).append("\n").append(notes_[i]);
  }

 private:
  std::string text() const {
    std::string joined;
    for (const std::string_view line : input_) joined.append(line).append("\n");
    return joined;
  }

  ProcessResult run_command(std::string_view command, std::string_view extra = {}) const {
    std::vector<std::string> arguments;
    for (const std::string_view word : split(command, " ", false)) {
      arguments.emplace_back(word);
      std::erase(arguments.back(), '\'');
    }
    if (!extra.empty()) arguments.emplace_back(extra);
    arguments.emplace_back("-");
    return run_theriac(arguments, text());
  }

  bool fires(std::string_view rule, const Lines& commands) {
    const Lines words = split(statistics(commands), " \n", false);
    return std::ranges::find(words, rule) != words.end();
  }

  size_t last_line() const {
    size_t line = input_.size() - 1;
    while (line > 0 && input_[line].empty()) --line;
    return line;
  }

  // The closing brace of the function, if that comes no earlier than `anchor`.
  size_t end_of_function(std::string_view name, size_t anchor) const {
    std::string_view current;
    for (size_t line = 0; line < input_.size(); ++line) {
      if (input_[line].starts_with("define ")) current = function_named_by(input_[line]);
      if (current == name && line >= anchor && input_[line].starts_with("}")) return line;
    }
    return anchor;
  }

  // Puts what is said about a function after it, and the rest with the next function or at the end.
  void place(std::string_view prefix, std::string_view output, bool spread) {
    std::string pending;
    size_t anchor = 0;
    bool in_function = false;
    for (const std::string_view line : split(output, "\n", false)) {
      pending.append(prefix).append(" ").append(line.substr(0, line.find_last_not_of(' ') + 1)).append("\n");
      if (const std::string_view name = function_named_by(line); spread && !name.empty()) {
        anchor = end_of_function(name, anchor);
        in_function = anchor != 0;
      }
      if (in_function) notes_[anchor] += std::exchange(pending, "");
      if (line == "}") in_function = false;
    }
    notes_[last_line()] += pending;
  }

  Lines input_;
  std::vector<std::string> notes_;
  std::string statistics_;
};

// The modules of a file, without their expectations.
std::vector<Lines> split_cases(std::string_view text) {
  std::vector<Lines> cases(1);
  for (const std::string_view line : lines_of(text)) {
    if (line.starts_with(kSeparator) && !cases.back().empty()) cases.emplace_back();
    if (!line.starts_with(kOut) && !line.starts_with(kErr)) cases.back().push_back(line);
  }
  return cases;
}

bool has_code(const Lines& lines) {
  return std::ranges::any_of(lines, [](std::string_view line) { return !line.empty() && line[0] != ';'; });
}

}  // namespace

FileTestResult run_file_test(std::string_view text, bool must_fail) {
  FileTestResult result;
  Lines commands;
  bool ran = false;
  for (const Lines& lines : split_cases(text)) {
    if (Lines own = arguments_of(kRun, lines); !own.empty()) commands = std::move(own);
    Case module(lines);
    if (has_code(lines) && !commands.empty()) {
      module.run(commands, must_fail, result.problems);
      ran = true;
    }
    module.append_to(result.updated_text);
  }
  if (!ran) result.problems.emplace_back("the file has no '; RUN:' line, or no code");
  return result;
}

std::vector<std::string_view> commands_of(std::string_view text) {
  return arguments_of(kRun, lines_of(text));
}

std::string statistics_of(std::string_view text) {
  std::string all;
  Lines commands;
  for (const Lines& lines : split_cases(text)) {
    if (Lines own = arguments_of(kRun, lines); !own.empty()) commands = std::move(own);
    if (has_code(lines)) all += Case(lines).statistics(commands);
  }
  return all;
}

uint64_t unproved_changes_in(std::string_view text) {
  const std::regex unproved(R"((\d+) (undecided|unchecked))");
  uint64_t total = 0;
  for (const std::string_view line : arguments_of(kErr, lines_of(text))) {
    if (!line.starts_with(" validated:")) continue;
    for (std::cregex_iterator match(line.begin(), line.end(), unproved); match != std::cregex_iterator();
         ++match)
      total += std::stoul(match->str(1));
  }
  return total;
}

std::string expectations_of(std::string_view text) {
  std::string found;
  for (const std::string_view prefix : {kOut, kErr}) {
    for (const std::string_view line : lines_of(text)) {
      if (line.starts_with(prefix) || line.starts_with(kSeparator)) found.append(line).append("\n");
    }
  }
  return found;
}

}  // namespace theriac
