#include "passes/simplify/combiner.h"

namespace theriac::simplify {

Value Combiner::combine_load(InstId) { return {}; }

}  // namespace theriac::simplify
