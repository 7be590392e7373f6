// Writes the blocks and records of a bitstream, whatever they mean. It chooses the abbreviation for each
// record by itself, among a fixed few for each kind of block.
#pragma once

#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/wide_int.h"
#include "bitcode/codes.h"

namespace theriac::bitcode {

// The operands of a record that is being put together.
using Operands = std::vector<uint64_t>;

inline void append_text(Operands& operands, std::string_view text) {
  for (const char c : text) operands.push_back(static_cast<uint8_t>(c));
}
// As signed words, without the high ones that are zero. Returns how many.
uint64_t append_wide_integer(Operands& operands, const WideInt& number);
void append_range(Operands& operands, const WideInt& low, const WideInt& high);

struct BitSink;
struct BlockShapes;

class BitWriter {
 public:
  // A writer for the top level of a file, or else for blocks that will be appended inside `parent`.
  explicit BitWriter(std::optional<Block> parent = std::nullopt);

  void reserve(size_t bytes);

  void enter(Block block);
  void leave();
  // The block that defines all the abbreviations. It must come before any block that has some.
  void write_shared_abbreviations();

  template <typename Code>
  void record(Code code, std::span<const uint64_t> operands) {
    write_record(static_cast<uint32_t>(code), operands);
  }
  template <typename Code>
  void record(Code code, std::initializer_list<uint64_t> operands) {
    write_record(static_cast<uint32_t>(code), operands);
  }
  template <typename Code>
  void text_record(Code code, std::string_view text, Operands first = {}) {
    append_text(first, text);
    write_record(static_cast<uint32_t>(code), first);
  }
  // A block can have one such record.
  void blob_record(uint32_t code, std::span<const uint64_t> operands,
                   std::span<const std::string_view> parts);

  // A number in chunks, whose highest bit says that another follows.
  void variable(uint64_t number, unsigned width);
  // Pads to a multiple of 32 bits. Entering or leaving a block does that too.
  void align();
  // The rest need such a boundary.
  void append(std::string_view bytes);
  std::string_view bytes() const { return {buffer_.get(), size_}; }
  void clear() { size_ = 0; }

  // A block's records can be written first and elsewhere, by a writer that has the block as its parent. That
  // one ends with `end_parent`, and its bytes then end the block here.
  void end_parent();
  void leave_with(std::string_view rest);

 private:
  struct OpenBlock {
    const BlockShapes* shapes;
    size_t start;  // of the contents, in bytes
  };

  static const BlockShapes* shapes_of(std::optional<Block> block);
  void make_room(size_t bytes);
  // Makes room for so many operands and a header.
  BitSink sink_for(size_t operands = 0);
  void take_back(const BitSink& sink);
  unsigned id_width() const;
  void write_record(uint32_t code, std::span<const uint64_t> operands);
  void close_block();

  std::unique_ptr<char[]> buffer_;
  size_t capacity_ = 0;
  size_t size_ = 0;
  uint64_t pending_ = 0;  // the bits of the byte that is not full yet
  unsigned pending_count_ = 0;
  std::vector<OpenBlock> open_;
};

}  // namespace theriac::bitcode
