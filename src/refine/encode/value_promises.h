// Attributes and metadata that are about one value or one instruction.
#pragma once

#include "refine/encode/context.h"

namespace theriac::refine {

// Looks up all that the current instruction says in the table of features, and makes the claims that it calls
// for. Also tells `Operations` where the instruction stands.
void admit_instruction(Context& context, const State& state);

// Makes the value poison, or the run undefined, where the value breaks a promise.
void apply_attributes(Context& context, const State& state, const Attributes& attributes, TypeId type,
                      Lanes& value, const std::string& subject);
// The same for the metadata of the current load or call.
void apply_metadata(Context& context, const State& state, Lanes& value);

// Whether a load would be defined. One from a stack slot is, even outside the slot's lifetime.
Term is_dereferenceable(Context& context, const State& state, const Lane& place, Term length);
// Whether the object is alive too.
Term is_in_live_object(Context& context, const State& state, const Lane& place, Term length);

}  // namespace theriac::refine
