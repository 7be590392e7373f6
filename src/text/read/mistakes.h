// Guesses at the cause of a syntax error, for messages that also say how to mend it.
#pragma once

#include <string>
#include <string_view>

namespace theriac {

inline constexpr std::string_view kOutsideOfFunction =
    "an instruction must stand inside a function; put 'define void @f(...) {' before it, with the values "
    "that it uses as parameters, and 'ret void }' after it";

// How `-print-after` and its kin begin the line before each dump. Newer versions make it a comment.
inline constexpr std::string_view kDumpBanner = "*** IR ";

// Fails at the first `&lt;` or the like outside of strings and comments. Its semicolon hides the rest of the
// line, so that the first error may be far away.
void refuse_html_entities(std::string_view whole);

// Each takes the text from the offending token to the end of the file, and is empty if it has no guess.

// For text that begins no global, function or other entity.
std::string_view explain_top_level(std::string_view rest, std::string_view whole);
// For a token that is not the `expected` one.
std::string_view explain_token(std::string_view rest, std::string_view expected);

}  // namespace theriac
