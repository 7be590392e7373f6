// A trip count, or one of its conditions, as an expression. docs/loops.md says what each operation means.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace theriac {

// Its arithmetic is that of mathematics: nothing wraps unless a node says so.
struct CountTree {
  std::string text() const;

  std::string_view op;  // "number", "value", "load", "add", "max" and so on
  std::vector<CountTree> operands;
  std::string name;   // of a value or load, as the user knows it; of a number, its decimal digits
  std::string value;  // of a value: how the IR spells it
  // How a value or load is read, and what "wrap" wraps into.
  uint32_t bits = 0;
  bool is_signed = false;
};

}  // namespace theriac
