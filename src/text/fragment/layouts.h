// Defines the named types that a fragment only uses.
//
// Whatever the true layout is, two members of a struct never overlap, and that is what the analyses get from
// the guess. A member is as wide as the accesses through its address, and one that is never used takes a
// byte, so that an access of the whole struct is never thought to miss a member.
#pragma once

#include "text/fragment/blocks.h"
#include "text/fragment/draft.h"

namespace theriac::fragment {

// Throws InputError if the answer would depend on the true offsets.
void guess_missing_types(std::span<const Statement> statements, std::span<const Body> bodies, Draft& draft);

}  // namespace theriac::fragment
