// The points of the joint run, as a tree of dominators: every run to a point has passed its ancestors, and
// their facts and variables are still as they were then.
#pragma once

#include <cstdint>
#include <vector>

#include "refine/lockstep/expression.h"

namespace theriac::refine::lockstep {

// Where several ways meet, each with its own values for the variables that are at home there.
struct Merge {
  struct Way {
    const Point* point;
    std::vector<Ref> columns;
  };

  std::vector<Way> ways;
  bool is_open = false;    // the walk may yet find another way
  bool was_split = false;  // a proof has gone by its ways
};

struct Point {
  const Point* parent = nullptr;
  const Point* far_ancestor = nullptr;  // skips in the manner of Myers's random-access stack (1983)
  uint32_t depth = 0;
  Ref fact = nullptr;     // if set, it is true and defined from here on
  Ref refined = nullptr;  // if set, the fact is any value instead, and refines this one
  Merge* merge = nullptr;
};

inline const Point* ancestor_at(const Point* point, uint32_t depth) {
  while (point->depth > depth)
    point = point->far_ancestor->depth >= depth ? point->far_ancestor : point->parent;
  return point;
}

// Reflexive. Null stands for the root.
inline bool dominates(const Point* above, const Point* below) {
  return above == nullptr || (above->depth <= below->depth && ancestor_at(below, above->depth) == above);
}

inline const Point* deeper(const Point* a, const Point* b) {
  return a == nullptr || (b != nullptr && b->depth > a->depth) ? b : a;
}

inline const Point* common_ancestor(const Point* a, const Point* b) {
  a = ancestor_at(a, b->depth);
  b = ancestor_at(b, a->depth);
  while (a != b) {
    const bool may_skip = a->far_ancestor != b->far_ancestor;
    a = may_skip ? a->far_ancestor : a->parent;
    b = may_skip ? b->far_ancestor : b->parent;
  }
  return a;
}

}  // namespace theriac::refine::lockstep
