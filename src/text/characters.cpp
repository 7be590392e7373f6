#include "text/characters.h"

#include <fmt/format.h>

#include <algorithm>

namespace theriac {

std::string unescaped(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      if (text[i + 1] == '\\') {
        ++i;
      } else if (i + 2 < text.size() && hex_value(text[i + 1]) >= 0 && hex_value(text[i + 2]) >= 0) {
        c = static_cast<char>(hex_value(text[i + 1]) * 16 + hex_value(text[i + 2]));
        i += 2;
      }
    }
    bytes += c;
  }
  return bytes;
}

std::string escaped(std::string_view bytes, CharacterClass plain) {
  std::string text;
  for (const char c : bytes)
    is_in(c, plain) ? text += c : text += fmt::format("\\{:02X}", static_cast<uint8_t>(c));
  return text;
}

bool is_plain_name(std::string_view name) {
  // A dollar sign would be read back correctly, but LLVM quotes it.
  return !name.empty() && !is_digit(name[0]) &&
         std::ranges::all_of(name, [](char c) { return is_in(c, kNameCharacter) && c != '$'; });
}

}  // namespace theriac
