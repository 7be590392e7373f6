// Remarks as diagnostics, and in the YAML that LLVM's opt-viewer reads.
#pragma once

#include <string>
#include <vector>

#include "base/source.h"
#include "passes/report.h"

namespace theriac {

// A place is shown in the source program if it has a debug location, and otherwise in the IR.
class RemarkWriter {
 public:
  RemarkWriter(const SourceFile& source, const Module& module);

  // Passes run repeatedly, and on each inlined copy of a function. This keeps the first of the remarks that
  // say the same of the same place, and no miss that a later attempt made good.
  static std::vector<Remark> without_repeats(std::span<const Remark> remarks);

  // The option comes before the name of the pass.
  std::string as_text(const Remark& remark, std::string_view option) const;
  std::string as_yaml(const Remark& remark) const;

 private:
  struct Position {
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
  };

  Position position_of(const Place& place) const;
  std::string full_message(const Remark& remark) const;

  const SourceFile& source_;
  const Module& module_;
  std::vector<uint32_t> line_starts_;
};

}  // namespace theriac
