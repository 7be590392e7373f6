// A pipe whose two ends may both be in the program. Its reader and its writer then have to take turns, and
// what happened before a write happens before what follows the read.
#pragma once

#include "interp/library/library.h"

namespace theriac::interp {

// Whether a write to the descriptor could wait for another thread of the program.
bool may_wait_for_reader(Library& library, int descriptor);

// Tells the detector of races about a read, or about a write or close. It does nothing unless this is a pipe.
void order_through(Library& library, int descriptor, Access access);

// As the host's `write`, but threads and handlers run while it waits.
Cell write_descriptor(Library& library, int descriptor, std::string_view bytes);

}  // namespace theriac::interp
