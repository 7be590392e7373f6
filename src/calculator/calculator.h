// Finds everything that an expression may come to, by trying every choice.
#pragma once

#include <string>

#include "calculator/expression.h"

namespace theriac::calculator {

struct Answer {
  // "0pp", "UB", "one of 000, 100", "any of 0..7", "for example ...", "n/a" if the semantics has no such
  // constants, or "undecided: " and the cause.
  std::string text;
  bool is_decided = true;
};

Answer calculate(const Expression& expression, semantics::Semantics semantics);

}  // namespace theriac::calculator
