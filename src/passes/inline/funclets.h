// Inlining under Windows exception handling, where each handler is a funclet: a region that begins at a pad,
// and is nested in another such region or in none. Each call in a funclet names it in a bundle.
//
// All unwind edges that leave a funclet must have one destination. So where a funclet already has an edge to
// a pad of the function, a call in it that "unwinds to the caller" can in truth not unwind, and gets no edge.
#pragma once

#include "passes/inline/body_copier.h"

namespace theriac::inlining {

// Whether the call, or the body that was copied for it, has anything to do with funclets.
bool involves_funclets(const Function& fn, InstId call, const CopiedBody& body);

// Nests the body in the call's funclet, and sends whatever unwinds out of the body where the call would have.
void connect_funclets(Editor& edit, InstId call, const CopiedBody& body);

}  // namespace theriac::inlining
