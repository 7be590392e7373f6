#pragma once

#include <random>
#include <string>
#include <string_view>

namespace theriac {

// Takes the bytes through a reader and all that follows it. Returns whether they were accepted.
bool try_input(std::string_view bytes);

// One random change that has a fair chance of leaving IR or rules well formed.
std::string mutate_words(std::string_view text, std::mt19937& random);

}  // namespace theriac
