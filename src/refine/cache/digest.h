#pragma once

#include <string>
#include <string_view>

#include "refine/encode/world.h"
#include "refine/verdict.h"

namespace theriac::refine {

// A cryptographic hash, in hexadecimal.
std::string digest_of(std::string_view bytes);

// The same of all that a verdict may depend on, but for the prover itself: the options, both functions, and
// every global, body, type and node that they lead to. Names of values, debug information and the numbering
// of the modules do not count, so an edit elsewhere in a module changes nothing.
std::string digest_of(const Pair& pair, const Options& options);

}  // namespace theriac::refine
