// Counts the matches of a few patterns in each line of standard input.
#include <re2/re2.h>

#include <cstdio>
#include <fstream>
#include <string>
#include <vector>

int main() {
  std::ifstream input("/dev/stdin");
  std::vector<std::string> lines;
  for (std::string line; std::getline(input, line);) lines.push_back(line);
  for (const char* text : {R"((\w+) \w*ea\w*)", "([aeiou]{3,})", "^(.*) [st].* ", R"((?i)\b(T[a-m]+|S\w+E)\b)"}) {
    const RE2 pattern(text);
    size_t matches = 0, letters = 0;
    for (const std::string& line : lines) {
      re2::StringPiece rest(line), found;
      for (; RE2::FindAndConsume(&rest, pattern, &found); ++matches) letters += found.size();
    }
    std::printf("%zu %zu\n", matches, letters);
  }
}
