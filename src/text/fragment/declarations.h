// Supplies or removes what a fragment lacks outside of its functions.
#pragma once

#include "text/fragment/draft.h"
#include "text/fragment/statements.h"

namespace theriac::fragment {

// Blanks the nodes that are not defined in full, and all that refers to them. If that includes a source
// location, or `drops_locations` is set, all debug information goes. Statements that go are erased from the
// list.
void drop_missing_metadata(std::vector<Statement>& statements, bool drops_locations, Draft& draft);

// Declares the functions and variables that are only used, and blanks the comdats that are not defined.
void declare_missing_globals(std::span<const Statement> statements, Draft& draft);

}  // namespace theriac::fragment
