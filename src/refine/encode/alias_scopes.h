// When two metadata nodes are the same alias scope.
#pragma once

#include "ir/module.h"

namespace theriac::refine {

// The same node for all spellings of one scope or domain. One that is named by a string may be written down
// twice: LLVM merges such nodes, though our reader does not.
MetadataId canonical_scope(Module& module, MetadataId scope);

}  // namespace theriac::refine
