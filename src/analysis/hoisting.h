// Whether an instruction can move from a loop to its preheader, and if not, why not.
//
// The operands must be invariant, nothing in the loop may write what it reads, and running it once before
// the loop must do no harm: because the loop would have run it first thing anyway, or because it cannot trap.
#pragma once

#include <vector>

#include "analysis/alias.h"
#include "cfg/loops.h"

namespace theriac {

enum class Obstacle : uint8_t {
  kNone,
  kPinned,           // a phi, terminator, pad or alloca, a convergent call, or something with a side effect
  kVolatile,         // or an ordered atomic
  kChangingOperand,  // the culprit is the operand
  kClobbered,        // the culprit may write the memory
  kTooManyWriters,
  kMayTrap,  // and it may not run; the culprit is the first instruction that can divert the loop
};

struct HoistVerdict {
  bool can_hoist() const { return obstacle == Obstacle::kNone; }

  Obstacle obstacle = Obstacle::kNone;
  InstId culprit;
  AliasReason reason = AliasReason::kUnknownPointers;  // for kClobbered
  // The instruction would run where it did not before, so it must lose what turns poison into undefined
  // behavior.
  bool is_speculative = false;
};

class Hoisting {
 public:
  static constexpr size_t kMaxWriters = 256;

  // Scans the loop. After that, its instructions may be hoisted or erased, but no writer may be added.
  void enter(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops, AliasAnalysis& alias,
             LoopId loop);

  HoistVerdict judge(InstId id);
  // Lets later verdicts treat the instruction as if it had been hoisted.
  void assume_hoisted(InstId id) { hoisted_.insert(id); }

  // The instruction before which hoisted code would run.
  InstId destination() const;
  // Whether entering the loop makes sure that the instruction runs.
  bool runs_on_entry(InstId id) const;
  // The instructions of the loop that may write memory, in the order of its blocks.
  std::span<const InstId> writers() const { return writers_; }
  // The location, ready to be compared with accesses of any iteration. Its address must be invariant.
  Footprint footprint(const MemoryLocation& location) const;

 private:
  HoistVerdict find_clobber(InstId id);

  const Function* fn_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  const LoopInfo* loops_ = nullptr;
  AliasAnalysis* alias_ = nullptr;
  LoopId loop_;
  std::vector<InstId> writers_;
  IdSet<InstId> sure_to_run_;
  InstId first_diversion_;
  IdSet<InstId> hoisted_;
};

}  // namespace theriac
