// Cuts pasted text into tokens. Unlike the reader's scanner it refuses nothing, and it keeps what people
// write between the lines: elisions, and the comments that name a block or its predecessors.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace theriac::fragment {

struct Token {
  enum class Kind : uint8_t {
    kWord,      // also a number
    kLocal,     // %x
    kGlobal,    // @g
    kMetadata,  // !dbg, !5
    kHash,      // #0, #dbg_value
    kString,
    kSign,
    kLabel,  // `next:`, or `; <label>:5`
    kDots,   // an elision within a line, or the `...` of a variadic function
    kGap,    // an elision on a line of its own
  };

  bool is(std::string_view spelling) const { return text == spelling; }
  uint32_t end() const { return offset + static_cast<uint32_t>(text.size()); }

  Kind kind = Kind::kSign;
  bool starts_line = false;
  uint32_t offset = 0;
  std::string_view text;
  std::string_view name;          // without the sigil or the colon, and without needless quotes
  std::string_view predecessors;  // of a label: what follows `; preds =`
};

using Tokens = std::span<const Token>;

struct TokenizedText {
  std::vector<Token> tokens;
  // What is not IR and says nothing about it: `// comments`, `<-- arrows` and the prompts of shells.
  std::vector<Token> asides;
};

TokenizedText tokenize(std::string_view text);

// With a space between each two, on one line.
std::string joined(Tokens tokens);

// The number that a name such as that of `%7` is.
std::optional<uint64_t> number_in(std::string_view name);

// The position after the bracket that closes the one at `open`, or the end.
size_t skip_brackets(Tokens tokens, size_t open);

}  // namespace theriac::fragment
