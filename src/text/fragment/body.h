// Makes a whole function of the statements that a fragment shows.
#pragma once

#include "text/fragment/draft.h"
#include "text/fragment/statements.h"

namespace theriac::fragment {

struct Body {
  Statement* define = nullptr;  // null if the text has none
  std::vector<Statement*> statements;
  Statement* close = nullptr;
};

// Removes the elisions within an instruction. One that cannot do without what is omitted becomes a gap, which
// keeps its result and the labels that it shows.
void settle_elisions(Statement& instruction, Draft& draft);

// The elisions must be settled.
void complete_body(const Body& body, Draft& draft);

}  // namespace theriac::fragment
