// One path of the target from a joint state to its next event, join or exit, and the source's way of
// following it.
#pragma once

#include "refine/simulation/session.h"

namespace theriac::refine {

struct Leg {
  enum class End : uint8_t { kJoin, kEvent, kExit, kUndefined };

  BlockId block(const Function& fn) const { return fn[cursor.next].block; }

  End end = End::kUndefined;
  Cursor cursor;                 // of an event: as it was before
  std::vector<Cursor> outcomes;  // of an event
  Site site;                     // the last instruction
  std::vector<Term> conditions;  // of the branches on the way
  unsigned decisions = 0;        // how many of those branches have a way to go other than `unreachable`
  Effects effects;
};

// All legs from there. If the target stands at a join, that is a leg of no length unless it is past it.
std::vector<Leg> legs_from(Session& session, const Joint& joint, bool is_past_join);

// For a state whose path has become a fact.
void forget_path(State& state);
// Whether the source makes this claim at some time in the run.
Term is_claimed(const Claim& claim);

// Some runs of the source since the start of a leg.
struct Trace {
  // See last_laps.cpp.
  struct LastLaps {
    BlockId head;
    Term is_first;  // no lap has been skipped
    unsigned number;
    bool has_come_back = false;
  };

  Cursor cursor;
  std::vector<Cursor> outcomes;  // of an event
  std::optional<Event> event;
  Effects effects;
  std::vector<BlockId> blocks;  // that it has left, or had its event in
  unsigned laps = 0;            // how many back edges it has taken
  unsigned decisions = 0;       // how many of its branches the leg has decided
  std::optional<LastLaps> last_laps;
};

// A start of a block that all runs of the source reach, and how well it fits the end of a leg.
struct Station {
  // Compared in this order.
  enum Part : uint8_t { kBalance, kLoads, kPhis, kDecisions };
  using Fit = std::array<int, 4>;

  BlockId block;
  Trace trace;
  Fit fit{};
  bool is_in_place = true;  // as far as the loops around it tell
  bool is_perfect = false;
};

class Follower {
 public:
  Follower(Session& session, const Joint& start, Leg leg, Company company = Company::kTogether);

  const Leg& leg() const { return leg_; }

  // Whether a glance shows that no run takes the leg.
  bool is_impossible() { return session_.judge.rules_out(facts_, way_, Stake::kGlance); }

  // For a leg that ends in no join. Returns the joint states after its event.
  std::vector<Joint> follow_to_end();

  // For a leg that does. On a back edge, only the `wanted` block will do.
  void seek_stations(BlockId wanted = {});
  // The leg ends in only so many of the loops that it has started in.
  void leave_loops(size_t depth) { start_.laps.resize(depth); }
  bool has_perfect_namesake() const {
    return has_namesake_ && !stations_.empty() && stations_.back().is_perfect;
  }
  // Goes on for a few blocks, though the stations so far may seem good enough.
  void seek_further();
  // The best one at that block, or at any. Null if there is none.
  const Station* best_station(BlockId block = {}) const;
  const std::vector<Station>& stations() const { return stations_; }
  Joint stop_at(const Station& station);
  // Throws Mismatch unless no run takes the leg.
  void give_up(const std::string& why);

 private:
  enum class Pruning : uint8_t { kBySolver, kByTerms };

  bool advance(Pruning pruning);
  void run_block(Trace trace, Pruning pruning);
  bool prune_by_solver(const Trace& trace, std::vector<Cursor>& ways);
  void branch(Trace trace, std::vector<Cursor> ways, Pruning pruning);
  void learn(const Effects& effects);
  void learn(Term fact);
  void absorb_path(State& state);
  void merge_next();
  static std::vector<Joint> lap_alone(Session& session, const Joint& head);
  void skip_to_last_laps(Trace& trace);
  bool stays_in_last_laps(Trace& trace);
  void foresee_stability();
  bool may_be_event(InstId id) const;
  int missed_loads(const Trace& trace) const;
  bool is_in_place(BlockId station) const;
  void note_station();
  int count_matching_phis(const Trace& trace, bool& are_all) const;
  void look_ahead();
  void review_target();
  bool ends_alike(const Trace& trace) const;
  void compare_exits(const Joint& joint, const Trace& trace);
  std::vector<Obligation> duties(bool of_stability);
  Joint settle_leg(const Trace& trace);
  void compare_safeguards(const std::shared_ptr<const Knowledge>& knowledge, const Trace& trace);
  void compare_events(const Joint& joint, const Trace& trace);
  void continue_after_event(const Joint& joint, const Trace& trace, std::vector<Joint>& joints);

  Session& session_;
  const Layout& layout_;  // of the source
  Joint start_;
  Leg leg_;
  const Company company_;
  // The facts hold for all readings. What the target's branches tell holds for one, until they are known to
  // be stable, so it serves only to find the source's way.
  Knowledge facts_;
  Term assumed_;
  Term way_;                   // that, and the readings that the target has frozen
  std::vector<Term> guarded_;  // the facts that wait for their path to be known
  std::vector<Trace> running_;
  std::vector<Trace> ended_;
  std::vector<Station> stations_;
  BlockId wanted_;

  bool has_namesake_ = false;
  unsigned laps_at_stop_ = 0;
  size_t first_imbalance_;
  unsigned blocks_run_ = 0;
  unsigned splits_ = 0;
  unsigned idle_laps_ = 0;
  bool skips_laps_ = false;
  unsigned skipped_loops_ = 0;
  std::map<uint32_t, unsigned> open_tests_;  // by block
};

// Whether a block of the source seems to be the one from which that of the target was made. It is never
// trusted.
bool are_namesakes(const Function& source, BlockId original, const Function& target, BlockId block);

}  // namespace theriac::refine
