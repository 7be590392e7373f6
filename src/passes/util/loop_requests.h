// What pragmas ask of a loop, and the warning for a request that cannot be met.
//
// An unmet request stays in the loop's hints, and a met one is marked as LLVM marks it. So LLVM's own
// `transform-warning` pass tells the two apart too.
#pragma once

#include "cfg/loops.h"
#include "passes/pass.h"

namespace theriac {

// The `pass` of a remark that is a warning. Such a remark is made even if nobody wants remarks.
inline constexpr std::string_view kTransformWarning = "transform-warning";

struct VectorRequest {
  static VectorRequest of(const Function& fn, const LoopInfo& loops, LoopId loop);

  bool asks_for_vectors() const { return is_forced || (parts > 1 && !is_forbidden); }

  bool is_forbidden = false;
  bool is_forced = false;  // whatever it costs, and though a reduction of floats then rounds differently
  uint64_t lanes = 0;      // this and the next are zero if the choice is free
  uint64_t parts = 0;
};

// Whether a pragma asks to distribute the loop, or to unroll and jam it or its parent. No pass here does
// that, and LLVM's passes, which come later inside clang, must still find one plain loop.
bool awaits_restructuring(const Function& fn, const LoopInfo& loops, LoopId loop);
// Likewise for a request to the vectorizer that is still open, and that unrolling would not meet.
bool awaits_vectorizer(const Function& fn, const LoopInfo& loops, LoopId loop);

// Replaces the hints about vectors on a latch's branch by the mark that this is done. Hints that were meant
// for the resulting loop take effect.
void mark_vectorized(Editor& edit, InstId branch, bool is_remainder);

// Reports a missed remark as a warning too.
void warn_of_unmet_request(PassContext& context, Remark missed, std::string_view name);

}  // namespace theriac
