#pragma once

#include <string>

#include "base/source.h"
#include "cli/options.h"
#include "passes/report.h"

namespace theriac {

// `-pass-remarks` and its kin.
class RemarkOptions {
 public:
  void add_to(OptionParser& parser);
  bool wants_any() const { return !passed_.empty() || !missed_.empty() || !output_.empty(); }
  void write(const SourceFile& source, const Module& module, std::span<const Remark> remarks) const;

 private:
  std::string passed_;
  std::string missed_;
  std::string output_;
};

}  // namespace theriac
