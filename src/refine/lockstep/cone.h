// Cuts a lemma out of the graph: the two expressions down to where they agree, and the facts that bear on it.
// Any cut is sound, since what lies below it becomes a variable.
#pragma once

#include "refine/lockstep/facts.h"
#include "refine/lockstep/lemma.h"

namespace theriac::refine::lockstep {

struct Reach {
  unsigned depth;          // in operations
  unsigned common_depth;   // the same below a node that both expressions have
  unsigned fact_count;     // how many conditions are taken
  bool uses_point = true;  // otherwise the lemma holds everywhere
};

Lemma cut_lemma(const Expressions& expressions, const Facts& facts, Ref source, Ref target, const Point* at,
                const Reach& reach);

// The nodes under an expression, the nearest first, without numbers.
std::vector<Ref> nodes_under(Ref root, size_t limit);

}  // namespace theriac::refine::lockstep
