// Where poison can begin, and where it becomes undefined behavior, one instruction at a time.
#pragma once

#include <string>
#include <vector>

#include "analysis/value_facts.h"

namespace theriac {

// How the instruction or argument may be poison although no operand is. Empty if it cannot.
std::vector<std::string> poison_sources(const Function& fn, ValueFacts& facts, InstId id);

// What the instruction does with the operand, such as "branches on it", if poison there is undefined
// behavior. Empty otherwise.
std::string_view fatal_use(const Function& fn, InstId id, uint32_t position);

}  // namespace theriac
