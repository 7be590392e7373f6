#include "text/print/text_buffer.h"

#include "text/characters.h"

namespace theriac {

void TextBuffer::grow(size_t extra) {
  constexpr size_t kLeastCapacity = 1024;
  const size_t used = size();
  const size_t capacity = 2 * (used + extra) + kLeastCapacity;
  auto larger = std::make_unique_for_overwrite<char[]>(capacity);
  if (used > 0) std::memcpy(larger.get(), storage_.get(), used);
  storage_ = std::move(larger);
  end_ = storage_.get() + used;
  limit_ = storage_.get() + capacity;
}

void TextBuffer::append_quoted(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  make_room(3 * bytes.size() + 2);
  char* out = end_;
  *out++ = '"';
  for (const char c : bytes) {
    if (is_in(c, kPlainInString)) {
      *out++ = c;
    } else {
      *out++ = '\\';
      *out++ = kDigits[static_cast<uint8_t>(c) >> 4];
      *out++ = kDigits[c & 15];
    }
  }
  *out++ = '"';
  end_ = out;
}

void TextBuffer::append_name(std::string_view name) {
  if (is_plain_name(name)) {
    *this << name;
  } else {
    append_quoted(name);
  }
}

}  // namespace theriac
