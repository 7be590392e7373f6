// What the walk knows of one side beforehand: what each instruction is to it, where ways meet, and which
// values are still needed there.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "refine/encode/schedule.h"
#include "refine/lockstep/slots.h"

namespace theriac::refine::lockstep {

// How an instruction takes part in the walk.
enum class Part : uint8_t {
  kNone,   // a phi, a stack slot, or a value that nothing needs
  kValue,  // each side runs it by itself
  kJump,
  // At these two, a side stops and waits for the other.
  kBranch,
  kEffect,
};

// What the target has that binds instructions of both sides to their places.
struct Ties {
  explicit Ties(const Function& target);

  bool has_scopes = false;         // they begin anew at each declaration
  bool makes_up_pointers = false;  // their provenance depends on what has been exposed so far
};

// Whether a loop must make progress if only some of its latches say so.
enum class LatchRule : uint8_t { kAll, kAny };

class Program {
 public:
  // Throws Unsupported.
  Program(const Function& function, const Ties& ties);

  Part part(InstId id) const { return parts_[id]; }
  bool is_needed(InstId id) const { return is_needed_[id]; }
  // In an order that keeps each cycle in one piece.
  uint32_t rank(InstId id) const { return ranks_[id]; }
  std::span<const InstId> ranked() const { return ranked_; }
  // The rank after the last of the cycle that begins with this block. Zero if none does.
  uint32_t cycle_end(BlockId block) const { return cycle_ends_[block]; }
  bool is_in_cycle(BlockId block) const { return is_in_cycle_[block]; }

  // A *station* is a block where ways meet for the last time before a stop, or the head of a cycle.
  bool is_station(BlockId block) const { return is_station_[block]; }
  // The one that comes before the next stop, if any does.
  BlockId next_station(InstId from) const;
  // None if it only jumps around.
  InstId next_stop(InstId from) const;
  // Whether every run from here comes to `unreachable`, without a chance to go elsewhere.
  bool is_doomed(InstId from) const;
  // The values that are needed from this instruction on, but for arguments and slots.
  const std::vector<InstId>& live_at(InstId id) const;
  // The header of the outermost loop around the block that must make progress, if there is one.
  BlockId progress_loop(BlockId block, LatchRule rule) const {
    return progress_loops_[static_cast<size_t>(rule)][block];
  }

  const Function& fn;
  const Slots slots;

 private:
  Part classify(InstId id, const Ties& ties) const;
  bool is_plain_load(InstId id, const Ties& ties) const;
  bool is_plain_intrinsic(InstId id) const;
  void rank_regions(std::span<const Region> regions, bool are_in_cycle);
  void find_needed();
  void find_stations();
  void find_live_values();
  void find_progress_loops(const DominatorTree& dominators);
  bool is_tracked(Value value) const;

  IdVector<InstId, Part> parts_;
  IdVector<InstId, bool> is_needed_;
  IdVector<InstId, uint32_t> ranks_;
  IdVector<InstId, InstId> stops_;  // the first from there on in the block, or else its jump
  std::vector<InstId> ranked_;
  IdVector<BlockId, uint32_t> cycle_ends_;
  IdVector<BlockId, bool> is_in_cycle_;
  IdVector<BlockId, bool> is_station_;
  IdVector<BlockId, std::vector<InstId>> live_out_;
  std::array<IdVector<BlockId, BlockId>, 2> progress_loops_;
  mutable std::map<uint32_t, std::vector<InstId>> live_at_;
};

// Whether no run can notice if an instruction gains or loses this.
bool is_harmless(const Module& module, AttachmentKind kind);

}  // namespace theriac::refine::lockstep
