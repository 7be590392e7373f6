#include "cli/remark_options.h"

#include <regex.h>

#include "base/output_file.h"
#include "cli/console.h"
#include "pipeline/remarks.h"

namespace theriac {
namespace {

// A POSIX extended regular expression, as in LLVM. An empty one matches nothing.
class Pattern {
 public:
  explicit Pattern(const std::string& text) : is_empty_(text.empty()) {
    if (regcomp(&compiled_, text.c_str(), REG_EXTENDED | REG_NOSUB) != 0)
      throw UsageError("'" + text + "' is not a regular expression");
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

}  // namespace

RemarkOptions RemarkOptions::of_clang(std::string_view passed, std::string_view missed) {
  RemarkOptions options;
  options.passed_ = passed;
  options.missed_ = missed;
  options.names_option_ = true;
  return options;
}

void RemarkOptions::add_to(OptionParser& parser) {
  const auto checked_into = [](std::string& pattern) {
    return [&pattern](std::string_view text) {
      pattern = text;
      const Pattern check(pattern);
    };
  };
  parser.add("-pass-remarks=REGEX", "say what the passes with matching names did", checked_into(passed_));
  parser.add("-pass-remarks-missed=REGEX", "say what they could not do, and why", checked_into(missed_));
  parser.add("-pass-remarks-output=FILE", "write all remarks to FILE, in LLVM's YAML", output_);
}

std::string RemarkOptions::as_text(const SourceFile& source, const Module& module,
                                   std::span<const Remark> remarks) const {
  if (passed_.empty() && missed_.empty()) return "";
  const RemarkWriter writer(source, module);
  const Pattern passed(passed_);
  const Pattern missed(missed_);
  std::string text;
  for (const Remark& remark : RemarkWriter::without_repeats(remarks)) {
    const bool is_passed = remark.kind == Remark::Kind::kPassed;
    const char* option = is_passed ? "-Rpass=" : "-Rpass-missed=";
    if ((is_passed ? passed : missed).matches(remark.pass))
      text += writer.as_text(remark, names_option_ ? option : "");
  }
  return text;
}

void RemarkOptions::write(const SourceFile& source, const Module& module,
                          std::span<const Remark> remarks) const {
  print_err(as_text(source, module, remarks));
  if (output_.empty()) return;
  const RemarkWriter writer(source, module);
  std::string yaml;
  for (const Remark& remark : RemarkWriter::without_repeats(remarks)) yaml += writer.as_yaml(remark);
  OutputFile file(output_);
  file.write(yaml);
  file.commit();
}

}  // namespace theriac
