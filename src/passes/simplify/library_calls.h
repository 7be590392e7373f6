#pragma once

#include "ir/editor.h"

namespace theriac::simplify {

// Replaces a call of the C library by its result, an intrinsic or a simpler call. Returns the call's
// replacement, the call itself if it was erased, or none.
Value simplify_library_call(Editor& edit, InstId call);

}  // namespace theriac::simplify
