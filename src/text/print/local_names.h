#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "ir/function.h"
#include "text/print/text_buffer.h"

namespace theriac {

// How a function's values and blocks are written, `%` included. The first holder of a name keeps it and
// later ones get a suffix; those without a name are numbered.
class LocalNames {
 public:
  void assign(const Function& fn);

  // Empty for what is not part of the function.
  std::string_view operator[](InstId id) const { return values_.get(id).in(text_); }
  std::string_view operator[](BlockId id) const { return blocks_.get(id).in(text_); }

 private:
  struct Duplicate {
    std::string_view name;
    TextRange* place;
  };

  void add(std::string_view name, TextRange& place);
  TextRange write_name(std::string_view name);

  TextBuffer text_;
  IdVector<InstId, TextRange> values_;
  IdVector<BlockId, TextRange> blocks_;
  uint32_t next_number_ = 0;
  HashMap<std::string_view, uint32_t> last_suffixes_;
  std::vector<Duplicate> duplicates_;
};

}  // namespace theriac
