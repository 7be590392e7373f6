// Rewrites the arithmetic of the source into that of the target, as far as the source's fast-math flags
// allow.
//
// Each step replaces a tree of the source by another over the same values of the source, and is checked on
// those two trees alone. The target only suggests the new tree, so a wrong guess about which of its values
// stands for which of the source costs the proof and nothing more.
#pragma once

#include "ir/editor.h"

namespace theriac::refine {

struct Following {
  bool has_changed = false;
  // A new operation has `nnan` or `ninf`, as the old ones had, though its result is not one of theirs.
  bool keeps_value_flags = false;
};

Following follow_target(Editor& source, const Function& target);

}  // namespace theriac::refine
