#pragma once

#include "explain/symbolic/facts.h"

namespace theriac::symbolic {

// A formula of the same value in the form that people would write: `max(n, 1)` for `max(n - 1, 0) + 1`.
Formula tidied(Formula formula, Facts& facts);

}  // namespace theriac::symbolic
