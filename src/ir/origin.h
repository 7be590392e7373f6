// What a module remembers of its input.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "ir/value.h"

namespace theriac {

class Function;

struct InputWarning {
  uint32_t offset;
  std::string_view message;
};

// What reading has shown, beyond the module itself.
struct InputNotes {
  // The major version of LLVM that the input names as its producer, or a later one if its syntax needs that.
  std::optional<unsigned> version;
  std::vector<InputWarning> warnings;
};

// Supplies the bodies of a module's functions on demand, in any order and to several threads at once. So a
// body that nothing needs is never read, and the others go through their first passes while they are in the
// cache.
class BodySource {
 public:
  // One thread's access to the source.
  class Reader {
   public:
    virtual ~Reader() = default;
    // Replaces what the function held, and reuses its storage. The body is not verified. Throws InputError.
    virtual void read(GlobalId id, Function& function) = 0;
  };

  virtual ~BodySource() = default;

  virtual std::unique_ptr<Reader> new_reader() const = 0;
  // In any unit that grows with the work of reading. Zero if the source has no body for the global.
  virtual uint32_t body_size(GlobalId id) const = 0;
  // Covers all that has been read so far.
  virtual InputNotes notes() const = 0;
};

struct Origin {
  // Names are views of this input, and each `source_offset` and InputError points into it.
  SourceFile source{"", ""};
  // The number under which a text defined each metadata node. Like the name of a value, it means nothing, and
  // only the printer uses it. While the numbers are kept, it also copies encoded debug nodes from the text as
  // they are.
  IdVector<MetadataId, std::optional<uint32_t>> node_numbers;
  uint32_t node_number_limit = 0;  // one more than the highest
  // Complete once the bodies are read.
  InputNotes notes;
  // The version of LLVM that wrote the input, if that was bitcode that `llvm-dis` had to turn into text.
  std::optional<unsigned> bitcode_version;
};

}  // namespace theriac
