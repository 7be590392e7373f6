#include "base/spelling.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace theriac {
namespace {

// Levenshtein's distance, one row at a time.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)});
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  return std::ranges::min(candidates, {}, [&](std::string_view other) { return edit_distance(word, other); });
}

std::optional<std::string_view> misspelled_word(std::string_view word,
                                                std::span<const std::string_view> candidates) {
  const std::string_view nearest = nearest_word(word, candidates);
  // Two letters that have changed places take two edits.
  if (edit_distance(word, nearest) > std::max<size_t>(2, word.size() / 3)) return std::nullopt;
  return nearest;
}

}  // namespace theriac
