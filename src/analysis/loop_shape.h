// Where a loop tests whether to go on, and where its body begins, from the edges alone.
//
// The body is the first block that runs once in each iteration of the source loop and does not run when
// the test fails. docs/loops.md gives the rules, and the cases that no rule can tell apart.
#pragma once

#include <vector>

#include "cfg/loops.h"

namespace theriac {

enum class ExitKind : uint8_t {
  kOrdinary,
  kUnwinding,
  kAborting,    // to a block that calls something that never returns, such as a panic
  kImpossible,  // to a block that is only `unreachable`
};

// The kind of an edge that leaves a loop, given by its source and successor position.
ExitKind kind_of_exit(const Function& fn, Edge edge);

struct LoopShape {
  enum class Kind : uint8_t {
    kTopTested,
    kBottomTested,
    kUntested,  // it is left only from within its body
    kEndless,
  };

  Kind kind = Kind::kEndless;
  BlockId body;
  BlockId other_body;            // the answer without the hints for unoptimized code, if that differs
  std::vector<Edge> test_exits;  // the edges that a failing test takes
};

class ShapeFinder {
 public:
  // Looks at all bodies, to learn how their front end marks loops.
  explicit ShapeFinder(const Module& module);

  LoopShape shape_of(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops,
                     LoopId loop) const;

 private:
  // Clang marks exactly the C loops whose condition is no constant.
  bool marks_tested_loops_ = false;
};

}  // namespace theriac
