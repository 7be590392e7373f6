#pragma once

#include <string>

#include "base/source.h"
#include "cli/options.h"
#include "passes/report.h"

namespace theriac {

// `-pass-remarks` and its kin.
class RemarkOptions {
 public:
  // Those of `-Rpass` and `-Rpass-missed`, whose remarks name that option.
  static RemarkOptions of_clang(std::string_view passed, std::string_view missed);

  void add_to(OptionParser& parser);
  bool wants_any() const { return !passed_.empty() || !missed_.empty() || !output_.empty(); }
  // Those that the patterns select.
  std::string as_text(const SourceFile& source, const Module& module, std::span<const Remark> remarks) const;
  // Prints that text, and writes the file.
  void write(const SourceFile& source, const Module& module, std::span<const Remark> remarks) const;

 private:
  std::string passed_;
  std::string missed_;
  std::string output_;
  bool names_option_ = false;
};

}  // namespace theriac
