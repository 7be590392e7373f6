// Intrinsics that the catalogue lacks, because no pass needs to know more about them than how they fold.
// Nothing has checked their types.
#pragma once

#include <string_view>

#include "ir/editor.h"

namespace theriac::simplify {

// The name of the intrinsic without "llvm." and its type suffixes. Empty for any other call, and for one that
// has bundles or must stay a tail call.
std::string_view other_intrinsic_name(const Function& fn, InstId call);

// The replacement of the call, the call itself if it was erased, or none.
Value simplify_other_intrinsic(Editor& edit, InstId call);

}  // namespace theriac::simplify
