// Finds the clobber of an access: the nearest def or phi above it, dominating it, beyond which its
// memory may have held something else.
//
// The walk passes a def that cannot write the location, and passes a phi if no path from the phi's
// immediate dominator does. Along each edge it rewrites the address through the block's phis, and along a
// back edge it marks what the loop computes as foreign, since the same name meant another number then.
// A walk that runs out of steps stops where it is, which is always a right answer.
#pragma once

#include <vector>

#include "analysis/alias.h"
#include "analysis/memory_ssa.h"
#include "base/function_ref.h"

namespace theriac {

class ClobberWalker {
 public:
  static constexpr unsigned kMaxSteps = 100;

  // What `explore` learned about a def, or about kLiveOnEntry.
  struct Finding {
    AccessId access;
    AliasResult result;
    AliasReason reason;
  };

  void reset(const MemorySsa& memory, AliasAnalysis& alias);

  // The clobber of a use or def. It is remembered, and found anew if it has been erased.
  AccessId clobber(AccessId access);
  // None if the instruction has no access.
  AccessId clobber(InstId id) {
    return memory_->access_of(id) ? clobber(memory_->access_of(id)) : AccessId{};
  }
  // The clobber of a location, from a state of memory on. `state` itself may be the answer. The address must
  // be available where that state is current.
  AccessId clobber(AccessId state, const MemoryLocation& location);

  // Follows every path up from the access until something may write its memory, and reports each def met.
  // Returns false if that took more than `max_steps`.
  bool explore(AccessId access, unsigned max_steps, std::vector<Finding>& findings);

 private:
  struct Path {
    AccessId access;
    uint32_t place;  // in `places_`
  };
  // The first place with which the walk came to an access, and whether it also came with the general one.
  struct Visit {
    uint32_t place = 0;
    bool generally = false;
  };
  enum class Verdict : uint8_t { kGoOn, kEndPath, kGiveUp };

  // Sets up the query. Returns false if nothing can clobber the instruction.
  bool ask_about(InstId id);
  void ask_about(const MemoryLocation& location);
  AccessId walk(AccessId state);
  bool is_clobber(AccessId def, uint32_t place);
  bool follow_paths(FunctionRef<Verdict(Path)> visit);
  bool enter_predecessors(Path path);
  uint32_t translate(uint32_t place, BlockId block, uint32_t predecessor);
  uint32_t general_place();
  bool is_same_place(uint32_t a, uint32_t b) const;

  const Function* fn_ = nullptr;
  const MemorySsa* memory_ = nullptr;
  AliasAnalysis* alias_ = nullptr;
  SparseTable<AccessId, AccessId> clobbers_;

  // The current query. Its first place is the location as asked; the others are translations.
  InstId asking_;
  std::vector<Footprint> places_;
  uint32_t general_place_ = 0;
  unsigned steps_left_ = 0;
  std::vector<Path> pending_;
  SparseTable<AccessId, Visit> visits_;
};

}  // namespace theriac
