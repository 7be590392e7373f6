#pragma once

#include <cstddef>

namespace theriac {

// Lets the heap grow in huge pages, as far as a module of this many bytes is likely to need. A short run
// touches most of its pages only a few times, so the fault for each small page is a large part of their cost.
// Only the first call counts.
void prepare_heap(size_t input_size);

// Asks the same of the C library in the programs that this one starts, unless the user has tuned it already.
void prepare_heap_of_children();

}  // namespace theriac
