// What an instruction may do besides computing its result. Every pass asks here.
#pragma once

#include "ir/function.h"

namespace theriac {

struct Effects {
  // Whether execution surely goes on to the next instruction, or a successor.
  bool falls_through() const { return !may_unwind && !may_not_return; }
  bool touches_memory() const { return reads || writes; }
  bool has_side_effects() const { return writes || !falls_through(); }

  bool reads = false;
  bool writes = false;  // also set for whatever must keep its order: volatile accesses and ordered atomics
  bool may_unwind = false;  // for an invoke: along its unwind edge
  bool may_not_return = false;
};

Effects impure_effects(const Function& fn, InstId id);

inline Effects effects(const Function& fn, InstId id) {
  return is_pure(fn[id].op) ? Effects{} : impure_effects(fn, id);
}

// Whether the instruction may be erased if its result is unused.
bool is_removable(const Function& fn, InstId id);

// Whether it may run where it did not before, once attributes and metadata that make poison undefined
// behavior are dropped. Never true of a load, which depends on what is known of its address.
bool is_speculatable(const Function& fn, InstId id);

// Whether a copy of it may be made on another path.
bool is_duplicable(const Function& fn, InstId id);

}  // namespace theriac
