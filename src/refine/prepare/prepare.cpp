#include "refine/prepare/prepare.h"

#include "ir/compact.h"

namespace theriac::refine {

PreparedPair::PreparedPair(const Pair& pair) {
  Compactor compactor;
  compactor.copy(pair.source, source);
  compactor.copy(pair.target, target);
  Editor before(source);
  Editor after(target);
  inline_dropped_calls(before, pair);
  promote_slots(before, Side::kSource);
  promote_slots(after, Side::kTarget);
  finite_loops = expand_idioms(after, source);
}

}  // namespace theriac::refine
