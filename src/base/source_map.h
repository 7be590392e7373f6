// The inputs of a linked module, laid end to end so that one offset names a place in any of them.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <string>
#include <vector>

#include "base/source.h"

namespace theriac {

class SourceMap {
 public:
  SourceMap() = default;
  // A module that was read from one file needs no more.
  SourceMap(const SourceFile& only) { add(only); }

  // Returns the offset at which the file begins. Throws SystemError if the offsets run out.
  uint32_t add(const SourceFile& file) {
    if (file.text().size() >= SourceFile::kMaxSize - end_)
      throw SystemError("cannot add '" + file.name() + "': together the inputs are larger than 4 GB");
    parts_.push_back({end_, file});
    end_ += static_cast<uint32_t>(file.text().size()) + 1;
    return parts_.back().start;
  }

  // That of the first file.
  const std::string& name() const { return file_at(0).name(); }
  const SourceFile& file_at(uint32_t offset) const { return part_at(offset).file; }
  std::string position(uint32_t offset) const {
    const Part& part = part_at(offset);
    return part.file.position(offset - part.start);
  }
  std::string render(const InputError& error) const {
    const Part& part = part_at(error.offset());
    return part.file.render(error.offset() - part.start, "error", error.what());
  }

 private:
  struct Part {
    uint32_t start = 0;
    SourceFile file;
  };

  const Part& part_at(uint32_t offset) const {
    assert(!parts_.empty());
    return std::ranges::upper_bound(parts_, offset, {}, &Part::start)[-1];
  }

  std::vector<Part> parts_;
  uint32_t end_ = 0;
};

}  // namespace theriac
