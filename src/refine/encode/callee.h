// What is known of the function that a call goes to.
#pragma once

#include "analysis/library.h"
#include "refine/encode/context.h"

namespace theriac::refine {

struct Callee {
  bool is_intrinsic() const { return name.starts_with(kIntrinsicPrefix); }

  const Global* global = nullptr;  // null if the call is indirect
  GlobalId id;
  std::string name;
  std::string identity;  // see World::identity
  Library library = Library::kNone;
  std::string_view standard_name;  // see StandardFunction; empty for any other callee
  // What the function's declaration says, which is taken as a fact on both sides.
  CallAttributes declared;
  // Those together with the attributes that only this call, or only the target's module, has. What breaks one
  // of the latter is undefined behavior.
  CallAttributes all;
  std::vector<Operand> arguments;
  const Function* body = nullptr;  // if it is run, under the attributes of its own side alone
  // If there is one, this stands for the function and its type: see library/output.h.
  std::string form;
  // The tag of each operand bundle, and its number of operands. Those come last among the arguments.
  std::string bundles;
  // It is one of C's allocators, and the pair can see the `errno` that it sets when it fails.
  bool reports_shortage = false;
};

// Describes the callee of the current call. The arguments have had their attributes applied. `chosen` is the
// function that an indirect call goes to in this state, if that is known.
Callee describe_callee(Context& context, State& state, GlobalId chosen);

struct PossibleCallee {
  GlobalId id;
  Term condition;
};
// The functions between which the current call chooses. Empty unless they are several, few, and all known.
std::vector<PossibleCallee> possible_callees(Context& context, const State& state);

// Whether an optimizer may know what the function does, even if the prover does not.
bool is_library_function(const Context& context, const Callee& callee);

}  // namespace theriac::refine
