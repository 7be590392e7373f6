// Completes the control flow of a fragment. Blocks that are named but not shown become stubs, and the
// fragment's own hints decide where those lead: the entries of phis, and the `; preds =` comments.
#pragma once

#include <optional>

#include "text/fragment/draft.h"
#include "text/fragment/statements.h"

namespace theriac::fragment {

struct Block {
  bool is_shown() const { return !statements.empty(); }

  std::string name;                    // empty until an unlabelled block gets one
  std::vector<Statement*> statements;  // with the label; none in a stub
  bool is_open = false;                // its terminator is not shown
  bool is_before_gap = false;          // omitted blocks, or the end of the text, come next
  bool is_pad = false;
  bool has_phis = false;
  std::vector<std::string_view> targets;  // of the terminator, as far as it is shown
  std::vector<Incoming> sources;          // by its first phi, or else by its comment

  // What `complete_flow` finds.
  std::vector<size_t> successors;
  size_t predecessor_count = 0;
  bool is_reached = false;
  bool is_needed = true;  // false for a stub that only a comment names, and nothing leads to
};

// Appends the stubs, and returns the position of the entry block. `has_entry` says that the first block is
// known to be that.
size_t complete_flow(std::vector<Block>& blocks, bool has_entry, Draft& draft);

}  // namespace theriac::fragment
