// The walk over the target's graph, from joint state to joint state. simulate.h says why it is a proof.
#pragma once

#include "refine/simulation/invariant.h"
#include "refine/simulation/leg.h"

namespace theriac::refine {

// What becomes of paths that meet. Apart they can be very many, but their terms are plainer: a read through a
// pointer that two paths have set, for one, gives the word that each has read before.
enum class Paths : uint8_t { kMerged, kApart };

class Walk {
 public:
  // The loops with these heads are known to end.
  Walk(Session& session, std::span<const BlockId> finite_loops, Paths paths)
      : session_(session), finite_loops_(finite_loops), paths_(paths) {}

  // Leaves its obligations in the session. Throws Mismatch.
  void run(const Joint& start);

 private:
  using Followers = std::vector<std::unique_ptr<Follower>>;

  // How much there was of what a round of a loop adds to.
  struct Checkpoint {
    size_t obligations;
    std::vector<BlockId> source_loops;
    std::map<uint32_t, size_t> pending;
  };

  void follow(const Joint& start, bool is_past_join);
  void run_region(const Region& region, Followers arrivals);
  void run_regions(std::span<const Region> regions);
  std::vector<BlockId> common_stations(Followers& arrivals, bool is_head);
  Joint meet(Followers& arrivals, BlockId station);
  void align_values(Joint& joint, bool is_entry);
  void enter_loop(const Region& loop, Followers& arrivals, std::span<const BlockId> stations);
  void enter_by(const Region& loop, Followers& arrivals, BlockId station);
  bool seems_wrong(const Checkpoint& since);
  void run_loop(const Region& loop, const Joint& entry);
  std::vector<Joint> come_back(BlockId head, BlockId station);
  Checkpoint checkpoint() const;
  void roll_back(const Checkpoint& checkpoint);
  void require_progress(BlockId head, BlockId source_loop, bool has_events);

  Session& session_;
  std::span<const BlockId> finite_loops_;
  const Paths paths_;
  const Layout& source_ = session_.layout(Side::kSource);
  const Layout& target_ = session_.layout(Side::kTarget);
  std::map<uint32_t, Followers> pending_;  // by the join at which they end
  std::vector<BlockId> source_loops_;      // for each open loop, the one that the source stays in meanwhile
};

}  // namespace theriac::refine
