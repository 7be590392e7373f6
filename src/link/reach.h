// The first phase of linking: finds all that the inputs need, and reads and verifies its bodies.
#pragma once

#include <deque>
#include <span>

#include "link/linker.h"
#include "link/symbols.h"

namespace theriac::link {

// Appends the members of libraries that it needs to the units, and marks the symbols that are reached. Throws
// LinkError.
void reach(std::deque<Unit>& units, SymbolTable& symbols, std::span<Library* const> libraries,
           const Options& options);

// The target of an alias, if another unit has replaced that by something else. The alias still means the code
// or data of its own unit, which must therefore be kept without its name.
GlobalId replaced_aliasee(SymbolTable& symbols, Mention alias);

}  // namespace theriac::link
