#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace theriac {

// The candidate that takes the fewest edits to reach, and of those the first. There must be one.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);
// The same, if it is so near that the word may be a slip for it.
std::optional<std::string_view> misspelled_word(std::string_view word,
                                                std::span<const std::string_view> candidates);

}  // namespace theriac
