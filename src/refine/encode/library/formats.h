// Constant strings, and the formats of `printf` that only put strings and characters together.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "refine/encode/callee.h"

namespace theriac::refine {

// Both give nothing unless all the bytes are those of a constant. The string has no final zero.
std::optional<std::string> known_bytes(Context& context, const State& state, const Lane& place,
                                       uint64_t count);
std::optional<std::string> known_string(Context& context, const State& state, const Lane& place);

struct Piece {
  enum class Kind : uint8_t { kText, kString, kCharacter };

  Kind kind;
  Lane value;        // a pointer, or for a character an integer of any width
  std::string text;  // the bytes at the pointer, if they are known
};

// What a call prints, given the position of its format. Nothing if the format is not known, or has a
// conversion other than `%s`, `%c` and `%%`.
std::optional<std::vector<Piece>> formatted_pieces(Context& context, const State& state, const Callee& callee,
                                                   size_t format);
// As text if it is known.
Piece string_piece(Context& context, const State& state, const Lane& string);

}  // namespace theriac::refine
