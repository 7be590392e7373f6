// What a call of an allocation function asks for.
#pragma once

#include <cstdint>
#include <optional>

#include "base/small_vector.h"
#include "ir/function.h"

namespace theriac {

class ValueFacts;

// The arguments whose product is the size of the block that the call returns, by its `allocsize` attribute.
// Empty if it has none.
SmallVector<Value, 2> allocation_factors(const Function& fn, InstId call);
// The same for any pointer to the start of a heap block: such a call, or a load of what a successful
// `posix_memalign` has just stored.
SmallVector<Value, 2> factors_of_heap_block(const Function& fn, Value pointer);
// The product of a call's factors, if they are constants.
std::optional<uint64_t> allocation_size(const Function& fn, InstId call);

// Whether an allocator with memory to spare meets the request of `malloc`, `operator new` or their kin,
// whatever values the arguments take. No allocator meets one for an invalid alignment or an absurd size.
bool is_feasible_allocation(const Function& fn, ValueFacts& facts, InstId call);

}  // namespace theriac
