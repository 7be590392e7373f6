// New code may do what its function has promised not to do. A call that is inserted into a `memory(none)`
// function would be undefined behavior, and the optimizer would delete the calls of that function. So the
// promises are dropped, from the function and from all that may call it.
#pragma once

#include <vector>

#include "base/function_ref.h"
#include "base/hash_map.h"
#include "ir/editor.h"

namespace theriac::capi {

enum class Breach : uint8_t {
  kNone,
  kMemory,  // it may access memory that others can see, or keep a pointer
  kAnything,
};

Breach breach_by(const Function& fn, InstId id);
AttributeListId without_promises(AttributePool& pool, AttributeListId list, Breach breach);
// The same for the attributes on a call.
void drop_promises_of_call(Editor& edit, InstId call, Breach breach);

// The direct calls of each function. It is built when it is first needed, and edits add to it.
class CallerIndex {
 public:
  explicit CallerIndex(Module& module) : module_(module) {}

  void note_call(const Function& caller, InstId call);
  // Drops the promises of the function's calls and callers, transitively, and names each caller.
  void drop_promises_above(GlobalId function, Breach breach, FunctionRef<void(GlobalId)> on_change);

 private:
  struct Call {
    GlobalId caller;
    InstId id;
  };

  void build();

  Module& module_;
  bool is_built_ = false;
  HashMap<GlobalId, std::vector<Call>> calls_;
};

}  // namespace theriac::capi
