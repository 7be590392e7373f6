#pragma once

#include <memory>

#include "ir/function.h"

namespace theriac {

class AliasAnalysis;
class ClobberWalker;
class ControlDependence;
class DominanceFrontiers;
class DominatorTree;
class Inductions;
class LoopInfo;
class MemorySsa;
class PostDominatorTree;
class UseIndex;
class ValueFacts;

// The analyses of one Function object, whichever body it holds. Each is built when it is asked for,
// unless what it read is unchanged, and keeps its storage for the next body. A reference stays valid,
// but asking again after an edit refreshes what it refers to.
class Analyses {
 public:
  explicit Analyses(const Function& fn);
  ~Analyses();

  const Function& function() const { return fn_; }

  const DominatorTree& dominators();
  const DominanceFrontiers& frontiers();
  const PostDominatorTree& post_dominators();
  const ControlDependence& control_dependence();
  const LoopInfo& loops();
  const UseIndex& uses();
  // Empty after any edit. Whoever holds on to it must make it forget what an edit falsifies.
  ValueFacts& value_facts();
  Inductions inductions();

  // These three survive many edits, as their headers say, but asking again after an edit makes them start
  // over. So a pass asks once and keeps the reference.
  AliasAnalysis& alias();
  MemorySsa& memory_ssa();
  ClobberWalker& clobbers();

 private:
  struct Cache;

  const Function& fn_;
  std::unique_ptr<Cache> cache_;
};

}  // namespace theriac
