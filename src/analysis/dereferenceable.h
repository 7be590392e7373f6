// Whether a load may run at a place where the program does not have one.
//
// Two things must hold. The bytes must lie in an object, which its allocation or a `dereferenceable`
// promise tells. And the object must still be allocated. A promise is made where the pointer is defined, and
// says nothing of what a later call does:
//
//   long Node::drop() { if (unref(this)) return 0; return value; }
//
// Here `this` is dereferenceable on entry, but `value` may not be loaded before the test of `unref`'s result.
// Likewise, that nothing has written an object does not mean that nothing has freed it.
#pragma once

#include <cstdint>

#include "ir/function.h"

namespace theriac {

// Whether the instruction may free memory that was allocated before it, or let another thread do so.
bool may_free(const Function& fn, InstId id);

// Whether the object behind the pointer is still allocated just before `place`, given that it was after
// `since`, which dominates `place`. A null `since` means the start of the function. The search walks
// backwards from `place`, and answers no if it takes too many steps.
bool stays_allocated(const Function& fn, Value pointer, InstId since, InstId place);

// The alignment that the pointer's own definition promises.
Align alignment_of_object(const Function& fn, Value base);

// Whether `size` bytes may be loaded from the pointer just before `place`.
bool is_dereferenceable(const Function& fn, Value pointer, uint64_t size, Align align, InstId place);

// Whether the load could run just before `place` without trapping, whether or not the program reaches it.
bool is_safe_to_load_at(const Function& fn, InstId load, InstId place);

}  // namespace theriac
