// Undoes what editors, shells, mail and web pages do to text. Lines keep their numbers.
#pragma once

#include "base/source.h"

namespace theriac {

// Converts UTF-16 and old Mac line ends, and takes away Markdown fences and mail quoting with the prose
// around them, unusual spaces and terminal colors.
SourceFile as_plain_text(const SourceFile& file);

// How `fragment::complete` ends its text. There the numbers of values need not rise, since those that a
// fragment does not define keep the user's numbers too.
inline constexpr std::string_view kCompletedFragmentMark = "\n; completed by theriac\n";

}  // namespace theriac
