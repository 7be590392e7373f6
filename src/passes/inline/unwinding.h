#pragma once

#include "passes/inline/body_copier.h"

namespace theriac::inlining {

// Whether a call in a body that was inlined at an invoke must become an invoke itself.
bool needs_unwind_edge(const Function& fn, InstId call);

// Sends whatever unwinds out of a body that was inlined at an invoke to that invoke's landing pad.
void connect_unwinding(Editor& edit, InstId invoke, const CopiedBody& body);

}  // namespace theriac::inlining
