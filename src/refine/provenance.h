// Which counterexamples stand, although pointers are made from integers.
//
// Such a pointer may reach each exposed object, but is encoded with only one. That can make an access
// invalid, an offset poison, or one pointer unlike another, where none of it is so. In a run in which neither
// side is undefined, each access goes to the one object that lies at its address, so all plain values are the
// real ones. That does not hold of a call or a volatile access, which is defined whatever object its pointer
// has, and yet answers or writes by that object.
#pragma once

#include "refine/query.h"

namespace theriac::refine {

// Keeps the approximations of the topic `kProvenance` from applying to a run that shows such a difference.
void narrow_provenance(std::span<Approximation> approximations, std::span<const Fault> faults,
                       const Execution& source, const Execution& target);

}  // namespace theriac::refine
