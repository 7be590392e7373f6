// What a caller and a callee must agree on for the one to hold the other's code.
#pragma once

#include "ir/call.h"
#include "ir/editor.h"

namespace theriac::inlining {

// Empty if nothing is in the way. An `alwaysinline` function often has no definition to call, so for one only
// what makes inlining impossible is in the way.
std::string_view find_mismatch(const Function& caller, const CallRef& call, const Function& callee);

// Gives the caller what the callee's code needs, and takes away promises that it may break.
void merge_attributes(Editor& caller, const Function& callee);

}  // namespace theriac::inlining
