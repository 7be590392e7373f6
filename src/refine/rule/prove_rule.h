// Proves a rule at each of its types. See refine/prove.h.
#pragma once

#include <span>
#include <string>

#include "refine/verdict.h"
#include "rules/typing.h"

namespace theriac::refine {

enum class WideInstances : uint8_t { kProve, kTest };

// The members of one family. Every instance of up to 8 bits must be proved. Of the wider ones, at 16, 32, 64
// and 128 bits, those that are too hard are tested on edge and random values, and the verdict is bounded.
Verdict prove_rule(std::span<const rules::Rule> members, const Options& options,
                   WideInstances wide = WideInstances::kProve);

// At just these types, with all the time there is.
Verdict prove_instance(const rules::Rule& rule, const rules::Instance& instance, const Options& options);

// Changes whenever the verdict could: with the rule, the widths, or any source file of the prover.
std::string fingerprint(std::span<const rules::Rule> members, const Options& options);

}  // namespace theriac::refine
