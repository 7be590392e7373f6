// An edit may make a function do what it has promised not to do. A call that is inserted into a
// `memory(none)` function would be undefined behavior, and the optimizer would delete the calls of that
// function. So the promises are dropped, from the function and from all that may call it.
#pragma once

#include <vector>

#include "base/enum_set.h"
#include "base/function_ref.h"
#include "base/hash_map.h"
#include "ir/editor.h"

namespace theriac::capi {

// What a group of attributes is about.
enum class Promise : uint8_t {
  kMemory,   // which memory the function accesses, and which pointers it keeps
  kConduct,  // that it does not free, synchronize, unwind or recurse
  kEnding,   // that it returns, or that it never does
  kWriting,  // that it initializes the memory of an argument
  kResult,   // which values it returns
};
// The promises that an edit may have made false.
using Breach = EnumSet<Promise, static_cast<unsigned>(Promise::kResult) + 1>;
inline constexpr Breach kAllPromises = {Promise::kMemory, Promise::kConduct, Promise::kEnding,
                                        Promise::kWriting, Promise::kResult};

// By a new instruction.
Breach breach_by(const Function& fn, InstId id);
// By an operand that has taken the place of another. Whether the two are equal is not known.
Breach breach_by_operand(const Function& fn, Value old, Value now);
AttributeListId without_promises(AttributePool& pool, AttributeListId list, Breach breach);
// The same for the attributes on a call.
void drop_promises_of_call(Editor& edit, InstId call, Breach breach);
// Drops what a call has said about the value of one argument.
void drop_promises_of_argument(Editor& edit, InstId call, uint32_t index);

// Whether an operand of the instruction may point into the frame of its function.
bool uses_frame(const Function& fn, InstId id);
// The mark `tail` promises that the callee leaves that frame alone.
void drop_tail_marks(Editor& edit);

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
  HashMap<GlobalId, Breach> dropped_above_;
};

}  // namespace theriac::capi
