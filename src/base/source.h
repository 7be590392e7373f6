// Input text, and messages that point into it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"

namespace theriac {

struct LineAndColumn {
  uint32_t line;    // from 1
  uint32_t column;  // from 1, in bytes
};

// The bytes of one input. They stay in place when the object moves, so views into them last.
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

  const std::string& name() const { return name_; }
  // Without the byte-order mark, if there was one.
  std::string_view text() const { return text_; }

  // Takes time in proportion to the offset.
  LineAndColumn locate(uint32_t offset) const;
  // `file:line:col: severity: message`, then the line and a caret, each ending in a newline.
  std::string render(uint32_t offset, std::string_view severity, std::string_view message) const;
  std::string render(const InputError& error) const { return render(error.offset(), "error", error.what()); }

 private:
  SourceFile(std::string name, std::shared_ptr<const char> storage, size_t size);

  std::string name_;
  std::shared_ptr<const char> storage_;
  std::string_view text_;
};

}  // namespace theriac
