#pragma once

#include <string>

#include "support/random.h"

namespace theriac::testing {

struct CountedLoop {
  // The module's `@f` has one loop, with its variables in stack slots as a front end leaves them. Its three
  // parameters `%a`, `%b` and `%c` have the same type.
  std::string text;
  uint32_t parameter_width = 0;
};

// Without wrapping, the counter's arithmetic has flags or is checked.
CountedLoop random_counted_loop(Random& random, bool may_wrap);

}  // namespace theriac::testing
