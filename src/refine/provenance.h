// Which counterexamples stand, although pointers are made from integers.
//
// Such a pointer may reach each exposed object, but is encoded with only one. That can make an access
// invalid, an offset poison, or one pointer unlike another, where none of it is so. In a run in which neither
// side is undefined, each access goes to the one object that lies at its address, so all plain values are the
// real ones.
#pragma once

#include "refine/query.h"

namespace theriac::refine {

// Keeps the approximations of the topic `kProvenance` from applying to a run that shows such a difference.
void narrow_provenance(std::span<Approximation> approximations, std::span<const Fault> faults);

}  // namespace theriac::refine
