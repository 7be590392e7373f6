// The functions that allocate and free.
//
// Those of C are modelled on both sides. A call of `operator new`, or of a function with `allockind`, is an
// unknown one, since the program may replace it. But the language lets a compiler leave out such a call
// together with the one that frees its block. So where the target lacks the call, the source takes that
// choice, and gets a block that no block of the target may stand for.
#pragma once

#include <map>

#include "refine/encode/callee.h"
#include "refine/encode/promises.h"

namespace theriac::refine {

// Whether the `allockind` of the callee has this word.
bool has_allocation_kind(const Callee& callee, std::string_view kind);
// The position of the pointer that the call frees, if it is `operator delete` or of the kind "free".
std::optional<size_t> freed_argument(const Callee& callee);
// The alignment that the attributes promise for a new block.
Align promised_alignment(const Callee& callee);

// Whether a view can ask for a model of this function.
bool has_optional_heap_model(std::string_view name);

class HeapModels {
 public:
  HeapModels(Context& context, PromiseChecker& promises) : context_(context), promises_(promises) {}

  // Both are about the current call.
  bool has_model(const Callee& callee) const;
  Lanes run(const Callee& callee, State& state);

 private:
  bool is_left_out(const Callee& callee) const;
  bool frees_left_out_block(const Callee& callee) const;
  Lane allocate_without_call(const Callee& callee, State& state);
  Lane new_block(State& state, Term size, Align align, bool is_zeroed);
  Lane allocate(const Callee& callee, State& state, Term size, Term fails, Align align, bool is_zeroed);
  Lane reallocate(const Callee& callee, State& state, const Lane& old, Term size);
  void require_block(const State& state, const Lane& pointer);
  void free(State& state, const Lane& pointer, Term happens);

  Context& context_;
  PromiseChecker& promises_;
  smt::TermMap<std::string> left_out_;  // the family of each block whose allocation was left out
};

}  // namespace theriac::refine
