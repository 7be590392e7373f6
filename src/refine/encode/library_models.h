// The intrinsics and C functions whose effect is encoded.
#pragma once

#include "refine/encode/accesses.h"
#include "refine/encode/callee.h"

namespace theriac::refine {

// The number that a landing pad gives for a clause of this type.
Term type_id(World& world, const Lane& type_info);

class LibraryModels {
 public:
  LibraryModels(Context& context, PromiseChecker& promises, AccessEncoder& accesses)
      : context_(context), promises_(promises), accesses_(accesses) {}

  // Both are about the current call.
  bool has_model(const Callee& callee) const;
  Lanes run(const Callee& callee, State& state);

  // A text for each declaration of an alias scope that has run, which says where it stands and when it runs.
  std::vector<std::string> scope_declarations;

 private:
  Lanes run_intrinsic(const CallRef& call, const Callee& callee, State& state);
  std::optional<Intrinsic> reduction_of(const Callee& callee) const;
  Lanes reduce(const Callee& callee);
  Lanes run_library(const Callee& callee, State& state);
  Lanes canonicalize(const Operand& operand);
  void mark_lifetime(Intrinsic marker, const Lane& slot, State& state);
  void note_separation(const State& state, Term slot);
  void cut_scan(const State& state, Term goes_on);
  void assume_bundles(const CallRef& call, const State& state);
  void transfer(const CallRef& call, const Callee& callee, State& state);
  Lane checked_pointer(const State& state, const Lane& pointer, Term length, bool writes);
  Lane allocate(State& state, Term size, Term fails, bool is_zeroed);
  void free(State& state, const Lane& pointer);
  Lane string_length(State& state, const Lane& string, uint32_t width);
  Lane compare_bytes(const State& state, const Callee& callee, uint32_t width);

  Context& context_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
};

}  // namespace theriac::refine
