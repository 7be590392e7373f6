// Formats numbers and strings.
#include <fmt/core.h>

int main() {
  unsigned hash = 0;
  for (int i = 0; i < 1000000; ++i) {
    for (const char c : fmt::format("{} {:#010x} {:>12} {} {:.3e}", i, i * 7u, "word", i / 7.0, i * 0.37))
      hash = hash * 31 + c;
  }
  fmt::print("{}\n", hash);
}
