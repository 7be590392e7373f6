// Values as terms. A vector or aggregate is the list of its scalars, and a byte type that of its bytes.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/small_vector.h"
#include "ir/function.h"
#include "refine/smt/term.h"
#include "semantics/operation.h"

namespace theriac::refine {

using semantics::LaneType;
using smt::Origin;
using smt::Role;
using smt::Term;

enum class Side : uint8_t { kSource, kTarget };

constexpr Side opposite(Side side) { return side == Side::kSource ? Side::kTarget : Side::kSource; }
constexpr size_t index_of(Side side) { return static_cast<size_t>(side); }

inline constexpr uint32_t kPositionWidth = 4;

struct Lane {
  bool operator==(const Lane&) const = default;
  bool has_provenance() const { return object.exists(); }
  bool is_pointer() const { return has_provenance() && !is_byte; }
  bool has(unsigned traits) const {
    return bits.has(traits) || poison.has(traits) || (has_provenance() && object.has(traits)) ||
           (mask.exists() && mask.has(traits)) || (position.exists() && position.has(traits));
  }
  Term poison_bits() const { return mask.exists() ? mask : ite(poison, bits.number(-1), bits.number(0)); }
  // Wholly poison if any bit is.
  Lane whole() const { return {bits, poison, object, basis, {}, is_byte, position, space}; }

  void set_poison_bits(Term poison_bits);
  // Makes every bit poison.
  void poison_if(Term condition);
  void clear_poison();

  Term bits;    // of a pointer, its address
  Term poison;  // whether any bit is
  // Only pointers and bytes have these two.
  Term object;  // the number of the allocation that it may access; zero for none
  Term basis;   // a bit for each parameter that it is based on, in the sense of the LangRef
  // The bits that are poison, where those can be some and not others: under a bit-wise semantics, in bytes,
  // and in the memory of a function that loads or stores single bits.
  Term mask;
  bool is_byte = false;  // of a byte type
  // Which byte of its pointer this is, in the order of memory. It means nothing without an object. Memory
  // keeps it only if World::has_byte_types.
  Term position;
  uint32_t space = 0;  // of a pointer: see address_spaces.cpp
};
using Lanes = SmallVector<Lane, 1>;

struct Site {
  const Function* fn = nullptr;
  InstId inst;
};

// Something that the prover has no encoding for. The executor adds the place.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  Site site;
  Side side = Side::kSource;
};

struct Slot {
  LaneType type;
  TypeId id;
  bool is_byte = false;  // one of the bytes of a byte type, in the order of memory
  uint32_t space = 0;    // of a pointer
};

// The scalars of a type, in order. Throws Unsupported, as it does for a scalable type if `vscale` is zero.
SmallVector<Slot, 1> slots_of(const TypeTable& types, TypeId type, uint32_t vscale = 0);
// Whether the test holds for the type or for one inside it.
bool contains_type(const TypeTable& types, TypeId type, FunctionRef<bool(const Type&)> test);
// Whether it holds for a type that an instruction computes, takes, allocates or steps over.
bool mentions_type(const Function& fn, FunctionRef<bool(const Type&)> test);

// A text that is equal for types of the same structure, even in different modules.
std::string signature_of(const TypeTable& types, TypeId type);

Lane choose(Term condition, const Lane& a, const Lane& b);
Lanes choose(Term condition, const Lanes& a, const Lanes& b);
Lane offset_by(Lane pointer, uint64_t bytes);
Term is_aligned(Term address, Align align);
// Whether the target's byte is the same byte of a pointer as the source's, if that is one at all.
Term keeps_provenance(const Lane& source, const Lane& target);
// Whether the target's lane may stand where the source's did.
Term refines(const Lane& source, const Lane& target);

}  // namespace theriac::refine
