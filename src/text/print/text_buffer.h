#pragma once

#include <charconv>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

namespace theriac {

// A string that can only grow, and whose appends compile to a few instructions.
class TextBuffer {
 public:
  TextBuffer() { grow(0); }

  std::string_view text() const { return {storage_.get(), end_}; }
  size_t size() const { return static_cast<size_t>(end_ - storage_.get()); }
  void clear() { end_ = storage_.get(); }

  TextBuffer& operator<<(char c) {
    make_room(1);
    *end_++ = c;
    return *this;
  }
  TextBuffer& operator<<(std::string_view text) {
    make_room(text.size());
    if (!text.empty()) std::memcpy(end_, text.data(), text.size());
    end_ += text.size();
    return *this;
  }
  template <std::integral Number>
    requires(sizeof(Number) > 1)
  TextBuffer& operator<<(Number number) {
    constexpr size_t kMaxDigits = 20;
    make_room(kMaxDigits);
    end_ = std::to_chars(end_, limit_, number).ptr;
    return *this;
  }

  // Between quotes, with escapes.
  void append_quoted(std::string_view bytes);
  // In quotes only if it needs them.
  void append_name(std::string_view name);

 private:
  void make_room(size_t size) {
    if (static_cast<size_t>(limit_ - end_) < size) [[unlikely]]
      grow(size);
  }
  void grow(size_t extra);

  std::unique_ptr<char[]> storage_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

// A place in a TextBuffer, which survives its growth.
struct TextRange {
  std::string_view in(const TextBuffer& buffer) const { return {buffer.text().data() + start, size}; }

  uint32_t start = 0;
  uint32_t size = 0;
};

}  // namespace theriac
