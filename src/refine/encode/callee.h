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
  // What the function's declaration says, which is taken as a fact on both sides.
  CallAttributes declared;
  // Those together with the attributes that only this call, or only the target's module, has. What breaks one
  // of the latter is undefined behavior.
  CallAttributes all;
  std::vector<Operand> arguments;
  const Function* body = nullptr;  // if it is run, under the attributes of its own side alone
};

// Describes the callee of the current call. The arguments have had their attributes applied.
Callee describe_callee(Context& context, State& state);

// Whether an optimizer may know what the function does, even if the prover does not.
bool is_library_function(const Context& context, const Callee& callee);

}  // namespace theriac::refine
