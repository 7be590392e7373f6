// Runs both sides in the interpreter on a solver's counterexample, as a second opinion that shares only the
// meaning of single operations with the prover.
//
// The interpreter takes from the counterexample only what is open: the results and effects of unknown calls
// and of volatile and atomic accesses, and the choices of `freeze`, of allocators and of floating point. It
// computes all else itself.
#pragma once

#include "refine/concrete/describe.h"
#include "refine/concrete/model_reader.h"

namespace theriac::refine::concrete {

// The start of a reason for which one of the two must be at fault.
inline constexpr std::string_view kDisagreement = "the interpreter disagrees: ";

// Fills in `replay`, `is_replayed` and `calls`.
void replay(Query& query, const smt::Model& model, const Fault& fault, ModelReader& reader,
            Describer& describer, Counterexample& example);

}  // namespace theriac::refine::concrete
