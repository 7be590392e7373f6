// Runs functions of one block and scalar operations, by the definitions in semantics/ and without the folder.
#pragma once

#include <optional>
#include <span>

#include "ir/function.h"
#include "semantics/evaluate.h"
#include "support/random.h"

namespace theriac {

// Whether the source can give what the target gives for these arguments, with a random choice for each of the
// target's undefs. Nothing if the source has too many choices to try them all. Pointers are plain addresses.
std::optional<bool> refines_on(const Function& source, const Function& target,
                               std::span<const semantics::ConcreteLane> arguments, testing::Random& random);

}  // namespace theriac
