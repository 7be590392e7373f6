// What a symbol stands for. The solver does not care, but the search for the source's choices and the
// guessing of inputs do, and they look only at the role, never at the spelling of the name.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace theriac::smt {

enum class Role : uint8_t {
  kPlain,

  // Inputs, which both sides share.
  kArgument,       // the bits of an argument that is no pointer
  kValue,          // the bits of any other number that the environment supplies
  kPointerValue,   // the address in a pointer that the environment supplies
  kPointee,        // the object into which such a pointer points
  kStoredPointee,  // the same for a word of memory, which may also hold a number
  kPoison,         // whether an input is poison, or which of its bits are
  kUndefBits,      // zero unless an input is undef
  kMemory,         // a byte that the environment wrote, below a bit that says whether it is poison
  kHalts,          // whether an event is the last of its run
  kAddress,        // where a global or a local lies
  kBegin,          // these four are functions of an object's number
  kEnd,
  kWritable,
  kDeath,

  // The place at which two memories are compared.
  kProbedAddress,
  kProbedObject,

  // Float operations that the solver lacks: see `opaque_value`.
  kOpaqueFloat,
  kOpaqueRemainder,

  // Nondeterministic values.
  kUndefConstant,  // the value of `undef`, or of uninitialized memory
  kUndefInput,     // the value of the undef bits of a load or of a call's result
  kMember,         // which member of an undef argument's set a use sees
  kFilling,        // what a definition of poison puts in place of poison bits
  kNan,            // the sign and payload of a NaN
  kFloatLiberty,   // whether an operation flushes, changes the sign of a zero, or uses a fast-math flag
  kCallVariant,    // which of its possible answers a call without side effects gives
};

struct Origin {
  auto operator<=>(const Origin&) const = default;

  Role role = Role::kPlain;
  std::string name;
  // Not zero for the second reading of an undef value that is read twice to see whether it can change.
  uint32_t second_reading = 0;
};

}  // namespace theriac::smt
