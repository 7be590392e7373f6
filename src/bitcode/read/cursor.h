// Reads the blocks and records of a bitstream, whatever they mean. Everything here throws InputError.
//
// No length in the input is believed before it has been compared with the bits that are left.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "bitcode/codes.h"

namespace theriac::bitcode {

// How the operands of some records are encoded. The first one is the code.
struct Abbreviation {
  struct Operand {
    Encoding encoding;
    uint64_t number;  // the width, or a literal's value
  };
  std::vector<Operand> scalars;
  Encoding tail = Encoding::kLiteral;  // kArray or kBlob, if one follows the scalars
  Operand element{};
};

// The bits of a file, and the abbreviations that all blocks of one kind have.
struct Stream {
  // The bytes must be followed by at least 16 more that can be read, as in a SourceFile.
  std::string_view bytes;
  uint32_t file_offset = 0;
  HashMap<Block, std::vector<Abbreviation>> shared_abbreviations;
};

// Positions are in bits.
struct BlockPlace {
  explicit operator bool() const { return id_width != 0; }

  Block id{};
  uint32_t id_width = 0;
  uint64_t start = 0;
  uint64_t end = 0;
};

// The operands of a record, which are taken from the front.
class Record {
 public:
  Record() = default;
  Record(uint32_t code, uint32_t offset, std::span<const uint64_t> operands)
      : next_(operands.data()), end_(next_ + operands.size()), code_(code), offset_(offset) {}

  template <typename Code = uint32_t>
  Code code() const {
    return static_cast<Code>(code_);
  }
  // Of the record's first byte in the file.
  uint32_t offset() const { return offset_; }

  bool empty() const { return next_ == end_; }
  size_t size() const { return static_cast<size_t>(end_ - next_); }
  std::span<const uint64_t> rest() const { return {next_, end_}; }
  uint64_t next() {
    if (empty()) [[unlikely]]
      fail_short();
    return *next_++;
  }
  uint64_t next_or_zero() { return empty() ? 0 : *next_++; }
  uint64_t next_up_to(uint64_t limit, std::string_view what) { return checked(next(), limit, what); }
  bool next_flag() { return next_up_to(1, "truth value") != 0; }
  std::span<const uint64_t> take(uint64_t count);
  // That many operands, or else all the rest, as characters.
  std::string take_text(uint64_t count);
  std::string take_text() { return take_text(size()); }

  std::string take_name() {
    std::string name = take_text();
    check_name(name);
    return name;
  }
  void check_name(std::string_view name) const {
    require(name.find('\0') == name.npos, "a name cannot hold a zero byte");
  }

  uint64_t checked(uint64_t number, uint64_t limit, std::string_view what) const {
    if (number > limit) [[unlikely]]
      fail_number(what, number);
    return number;
  }
  // The item of a list that a number stands for.
  template <typename List>
  const auto& pick(const List& list, uint64_t index, std::string_view what) const {
    if (index >= list.size()) [[unlikely]]
      fail_number(what, index);
    return list[index];
  }
  template <typename List>
  const auto& next_of(const List& list, std::string_view what) {
    return pick(list, next(), what);
  }
  // A newer LLVM may add operands. Zeros are what its own reader assumes in older files, so they can be
  // ignored.
  void finish() const {
    if (!empty()) [[unlikely]]
      check_surplus();
  }

  void require(bool condition, std::string_view message) const {
    if (!condition) [[unlikely]]
      fail(message);
  }
  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_number(std::string_view what, uint64_t number) const;
  [[noreturn]] void fail_code(std::string_view block) const;

 private:
  [[noreturn]] void fail_short() const;
  void check_surplus() const;

  const uint64_t* next_ = nullptr;
  const uint64_t* end_ = nullptr;
  uint32_t code_ = 0;
  uint32_t offset_ = 0;
};

// Walks the entries of one block. A block inside it is stepped over, and needs a cursor of its own.
class Cursor {
 public:
  enum class Entry : uint8_t { kEnd, kBlock, kRecord };

  explicit Cursor(const Stream& stream) : stream_(stream), bytes_(stream.bytes.data()) {}
  Cursor(const Stream& stream, const BlockPlace& place) : Cursor(stream) { enter(place); }
  // Keeps the storage.
  void enter(const BlockPlace& place);

  Entry advance();
  // The same for a block that holds only records. Returns false at its end.
  bool next_record();
  // For what lies outside of all blocks. Returns false once only padding is left.
  bool next_top_level_block();
  // Takes the place of `advance` in the block that defines the shared abbreviations.
  void read_shared_abbreviations(Stream& stream);

  // Each lasts until the cursor advances.
  const BlockPlace& block() const { return block_; }
  Record& record() { return record_; }
  std::string_view blob() const { return blob_; }

  uint64_t bits_left() const { return end_ - position_; }
  // Where the last entry began, as an offset in the file.
  uint32_t offset() const { return offset_; }
  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void fail_block() const;

  // A number in chunks, whose highest bit says that another follows.
  uint64_t variable(unsigned width) {
    const uint64_t chunk = fixed(width);
    return (chunk >> (width - 1)) == 0 ? chunk : rest_of_variable(chunk, width);
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  // At least the next 57 bits.
  uint64_t peek(uint64_t position) const {
    uint64_t word = 0;
    std::memcpy(&word, bytes_ + position / 8, sizeof word);
    return word >> position % 8;
  }
  void skip(uint64_t bits) {
    position_ += bits;
    if (position_ > end_) [[unlikely]]
      fail_overrun();
  }
  uint64_t fixed(unsigned width) {
    const uint64_t number = peek(position_) & ((uint64_t{1} << width) - 1);
    skip(width);
    return number;
  }
  uint64_t rest_of_variable(uint64_t chunk, unsigned width);
  void variable6(std::span<uint64_t> numbers);
  uint64_t scalar(Abbreviation::Operand operand);
  void align() { skip((0 - position_) % 32); }
  // Checks that so many items of so many bits can follow.
  uint64_t read_count(uint64_t least_bits);
  uint64_t* room_for(size_t count);

  uint32_t read_entry_id();
  void read_block_header();
  Abbreviation read_abbreviation();
  void read_plain_record();
  void read_abbreviated_record(uint32_t id);
  void set_record(size_t size);
  [[noreturn]] void fail_overrun() const;

  const Stream& stream_;
  const char* bytes_;
  uint64_t position_ = 0;
  uint64_t end_ = 0;
  uint32_t id_width_ = 0;
  uint32_t offset_ = 0;
  std::span<const Abbreviation> shared_;
  std::vector<Abbreviation> own_;

  BlockPlace block_;
  Record record_;
  std::string_view blob_;
  std::vector<uint64_t> operands_;  // the code comes first
};

}  // namespace theriac::bitcode
