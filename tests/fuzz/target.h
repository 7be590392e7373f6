#pragma once

#include <random>
#include <string>
#include <string_view>

namespace theriac {

// Takes the bytes through a reader and all that follows it. Returns whether they were accepted.
bool try_input(std::string_view bytes);

// The module of a text as bitcode, or nothing if it is not valid.
std::string as_bitcode(std::string_view text);

// Flips up to three bits after the magic number. Most numbers keep their length, so the rest stays readable.
std::string mutate_bits(std::string_view bitcode, std::mt19937& random);
// One random change that has a fair chance of leaving IR or rules well formed.
std::string mutate_words(std::string_view text, std::mt19937& random);

}  // namespace theriac
