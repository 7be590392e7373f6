// Writes what makes a whole function of the statements that a fragment shows: its first line, the labels and
// terminators that are missing, the stubs, and the calls that stand for omitted code.
#pragma once

#include "text/fragment/blocks.h"
#include "text/fragment/draft.h"

namespace theriac::fragment {

// The elisions must be settled.
void complete_body(const Body& body, Draft& draft);

}  // namespace theriac::fragment
