#pragma once

#include <random>
#include <string>
#include <vector>

namespace theriac {

// The successors of blocks named b0, b1, ...: up to two each, and never b0. Graphs may be irreducible, and
// may have unreachable blocks and endless loops.
inline std::vector<std::vector<unsigned>> random_graph(std::mt19937& random, unsigned size) {
  std::vector<std::vector<unsigned>> successors(size);
  for (unsigned block = 0; block < size; ++block) {
    const unsigned count = block > 0 && random() % 8 == 0 ? 0 : 1 + random() % 2;
    for (unsigned i = 0; i < count; ++i)
      successors[block].push_back(block + 1 < size && random() % 2 == 0 ? block + 1
                                                                        : 1 + random() % (size - 1));
  }
  return successors;
}

inline std::string terminator_text(const std::vector<unsigned>& successors, const std::string& condition) {
  if (successors.empty()) return "  ret void\n";
  std::string text = successors.size() == 1 ? "  br" : "  br i1 " + condition + ",";
  for (const unsigned block : successors) text += " label %b" + std::to_string(block) + ",";
  text.back() = '\n';
  return text;
}

}  // namespace theriac
