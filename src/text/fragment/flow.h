// Completes the control flow of a fragment. Blocks that are named but not shown become stubs, and the
// fragment's own hints decide where those lead: the entries of phis, and the `; preds =` comments.
#pragma once

#include "text/fragment/blocks.h"
#include "text/fragment/draft.h"

namespace theriac::fragment {

// Appends the stubs, and returns the position of the entry block. `has_entry` says that the first block is
// known to be that.
size_t complete_flow(std::vector<Block>& blocks, bool has_entry, Draft& draft);

}  // namespace theriac::fragment
