// Values as terms. A vector or aggregate is the list of its scalars.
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
using smt::Term;

enum class Side : uint8_t { kSource, kTarget };

struct Lane {
  bool operator==(const Lane&) const = default;
  bool is_pointer() const { return object.exists(); }
  bool has(unsigned traits) const {
    return bits.has(traits) || poison.has(traits) || (is_pointer() && object.has(traits)) ||
           (mask.exists() && mask.has(traits));
  }
  Term poison_bits() const { return mask.exists() ? mask : ite(poison, bits.number(-1), bits.number(0)); }
  // Wholly poison if any bit is.
  Lane whole() const { return {bits, poison, object, basis}; }

  void set_poison_bits(Term poison_bits);
  // Makes every bit poison.
  void poison_if(Term condition);
  void clear_poison();

  Term bits;    // of a pointer, its address
  Term poison;  // whether any bit is
  // Only pointers have these two.
  Term object;  // the number of the allocation that it may access; zero for none
  Term basis;   // a bit for each parameter that it is based on
  // The bits that are poison, where those can be some and not others: under a bit-wise semantics, and in the
  // memory of a function that loads or stores single bits.
  Term mask;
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
};

// The scalars of a type, in order. Throws Unsupported.
SmallVector<Slot, 1> slots_of(const TypeTable& types, TypeId type);

Lane choose(Term condition, const Lane& a, const Lane& b);
Lanes choose(Term condition, const Lanes& a, const Lanes& b);
// Whether the target's lane may stand where the source's did.
Term refines(const Lane& source, const Lane& target);

}  // namespace theriac::refine
