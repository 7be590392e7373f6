// The intrinsics and C functions whose effect is encoded. Those with much to them are in library/.
#pragma once

#include "refine/encode/library/heap.h"
#include "refine/encode/library/strings.h"

namespace theriac::refine {

// The number that a landing pad gives for a clause of this type.
Term type_id(World& world, const Lane& type_info);

class LibraryModels {
 public:
  LibraryModels(Context& context, PromiseChecker& promises, AccessEncoder& accesses)
      : context_(context), promises_(promises), accesses_(accesses) {}

  // Both are about the current call.
  bool has_model(const Callee& callee, const State& state) const;
  Lanes run(const Callee& callee, State& state);

  // A text for each declaration of an alias scope that has run, which says where it stands and when it runs.
  std::vector<std::string> scope_declarations;

 private:
  bool has_intrinsic_model(const Callee& callee) const;
  Lanes run_intrinsic(const CallRef& call, const Callee& callee, State& state);
  std::optional<Intrinsic> reduction_of(const Callee& callee) const;
  Lanes reduce(const Callee& callee);
  Lanes canonicalize(const Operand& operand);
  void mark_lifetime(Intrinsic marker, const Lane& slot, State& state);
  void note_separation(const State& state, Term slot);
  void assume_bundles(const CallRef& call, const State& state);
  void transfer(const CallRef& call, const Callee& callee, State& state);

  Context& context_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
  StringModels strings_{context_, promises_, accesses_};
  HeapModels heap_{context_, promises_};
};

}  // namespace theriac::refine
