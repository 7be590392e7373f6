// Guesses at the cause of a syntax error, for messages that also say how to mend it.
#pragma once

#include <string>
#include <string_view>

namespace theriac {

inline constexpr std::string_view kOutsideOfFunction =
    "an instruction must stand inside a function; put 'define void @f(...) {' before it, with the values "
    "that it uses as parameters, and 'ret void }' after it";

// Each takes the text from the offending token to the end of the file, and is empty if it has no guess.

// For text that begins no global, function or other entity.
std::string_view explain_top_level(std::string_view rest, std::string_view whole);
// For a token that is not the `expected` one.
std::string_view explain_token(std::string_view rest, std::string_view expected);

}  // namespace theriac
