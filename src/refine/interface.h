// What others see of a global without running it: its ABI, its properties, its initializer, and what its
// declaration promises. Each function here gives the worst difference that it finds, or nothing.
#pragma once

#include <optional>

#include "refine/encode/world.h"
#include "refine/verdict.h"

namespace theriac::refine {

// Whether a caller of the source can call the target in the same way.
std::optional<Verdict> compare_signatures(const Pair& pair);

// For a name that is not internal to two modules. One of the globals may be missing.
std::optional<Verdict> compare_exported(Module& source, GlobalId before, Module& target, GlobalId after,
                                        const GlobalMap& globals);

// For a global that is internal to the target, and its twin if it has one. The linker, and whoever gets its
// address, see more of it than its contents.
std::optional<Verdict> compare_internal(const Module& source, GlobalId before, const Module& target,
                                        GlobalId after, const GlobalMap& globals);
// What the modules say of themselves, such as their target.
std::optional<Verdict> compare_module_headers(const Module& source, const Module& target);

}  // namespace theriac::refine
