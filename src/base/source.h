// An input, and messages that point into it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"

namespace theriac {

struct LineAndColumn {
  uint32_t line;    // from 1
  uint32_t column;  // from 1, in bytes
};

// What stands at an offset of a file that has no lines. Each part is empty if there is none.
struct BinaryPlace {
  std::string global;  // "@main"
  std::string instruction;
};

// The bytes of one input. Copies of the object share them, so a view lasts as long as any copy.
class SourceFile {
 public:
  // Offsets are 32 bits wide.
  static constexpr size_t kMaxSize = 0xffff0000;
  // This many zero bytes follow the text, so that a scanner may look ahead without testing for the end.
  static constexpr size_t kPadding = 64;

  // Maps or reads a file, or standard input for "-". Throws SystemError.
  static SourceFile open(const std::string& path);
  // Copies the text.
  SourceFile(std::string name, std::string_view text);
  // The same bytes as a file without lines. Any thread may call the function.
  SourceFile as_binary(std::function<BinaryPlace(uint32_t offset)> describe) const;
  bool is_binary() const { return describe_ != nullptr; }
  // Nothing for a text.
  BinaryPlace describe(uint32_t offset) const { return is_binary() ? describe_(offset) : BinaryPlace{}; }

  const std::string& name() const { return name_; }
  // Without the byte-order mark, if there was one.
  std::string_view text() const { return text_; }

  // The offset at which the word first stands, or zero. For a message about a thing that has no place of its
  // own.
  uint32_t first_mention(std::string_view word) const;
  // Takes time in proportion to the offset. Both numbers are zero in a binary file.
  LineAndColumn locate(uint32_t offset) const;
  // `file:line:col`, or for a binary file `file: byte 120, in @main`.
  std::string position(uint32_t offset) const;
  // `position: severity: message`, then the line and a caret, or else the instruction. Each line ends in a
  // newline.
  std::string render(uint32_t offset, std::string_view severity, std::string_view message) const;
  std::string render(const InputError& error) const { return render(error.offset(), "error", error.what()); }

 private:
  SourceFile(std::string name, std::shared_ptr<const char> storage, size_t size);

  std::string name_;
  std::shared_ptr<const char> storage_;
  std::string_view text_;
  std::function<BinaryPlace(uint32_t)> describe_;
};

}  // namespace theriac
