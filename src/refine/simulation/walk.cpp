#include "refine/simulation/walk.h"

#include <fmt/format.h>

#include "refine/simulation/contents.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxTriedStations = 3;
// In place of a join, for the legs that leave the function or are undefined.
constexpr uint32_t kEnds = UINT32_MAX;

// The source does not come back to the station that was chosen for this head.
class NoWayBack : public Mismatch {
 public:
  NoWayBack(const Mismatch& cause, BlockId block) : Mismatch(cause), head(block) {}

  BlockId head;
};

// Whether the source has made as many of the leg's accesses there as it does anywhere.
bool does_all_work(const Follower& arrival, const Station& station) {
  const Station::Fit& best = arrival.best_station()->fit;
  return station.fit[Station::kBalance] == best[Station::kBalance] &&
         station.fit[Station::kLoads] == best[Station::kLoads];
}

bool is_rotated(const Layout& layout, BlockId loop) {
  return std::ranges::any_of(layout.fn.predecessors(loop), [&](Edge edge) {
    return layout.contains(loop, edge.block) &&
           std::ranges::any_of(layout.fn.successors(edge.block),
                               [&](Edge out) { return !layout.contains(loop, out.block); });
  });
}

}  // namespace

void Walk::run(const Joint& start) {
  // The facts of a loop's entry hold in all its laps only if no run comes in by another way.
  for (const BlockId block : target_.dominators.preorder()) {
    const BlockId loop = target_.is_head(block) ? target_.parent(block) : target_.loop_of(block);
    if (loop && !target_.dominators.dominates(loop, block))
      throw Mismatch("a loop has several entries", {&target_.fn, target_.fn.first(block)});
  }
  follow(start, true);
  run_regions(target_.regions);
}

void Walk::follow(const Joint& start, bool is_past_join) {
  // A long chain of calls would be too deep for a recursion.
  std::vector<std::pair<Joint, bool>> open = {{start, is_past_join}};
  while (!open.empty()) {
    const auto [joint, is_past] = std::move(open.back());
    open.pop_back();
    for (Leg& leg : legs_from(session_, joint, is_past)) {
      auto follower = std::make_unique<Follower>(session_, joint, std::move(leg));
      if (session_.judge.is_thorough && follower->is_impossible()) continue;
      if (follower->leg().end == Leg::End::kJoin) {
        pending_[follower->leg().block(target_.fn).index()].push_back(std::move(follower));
        continue;
      }
      // Most rounds of a loop are taken back, so the ways out of the function wait for the last.
      if (session_.judge.is_thorough && !source_loops_.empty() && follower->leg().end != Leg::End::kEvent) {
        pending_[kEnds].push_back(std::move(follower));
        continue;
      }
      for (Joint& next : follower->follow_to_end()) open.emplace_back(std::move(next), false);
    }
  }
}

// The blocks at which the most arrivals can stop, the best first. At least the first arrival can.
std::vector<BlockId> Walk::common_stations(Followers& arrivals, bool is_head) {
  const Function& target = target_.fn;
  const BlockId join = arrivals[0]->leg().block(target);
  // A rotated loop has made its first test already.
  const auto is_past_test = [&](BlockId block) {
    const BlockId loop = source_.loop_of(block);
    return is_head && loop && is_rotated(target_, join) && !is_rotated(source_, loop) && block != loop;
  };
  struct Rank {
    auto operator<=>(const Rank&) const = default;

    std::array<int, 3> needs;  // a station that falls short in these is not worth a try
    bool is_in_place;
    Station::Fit fit;
  };
  std::vector<std::pair<Rank, BlockId>> ranked;
  for (const Station& own : arrivals[0]->stations()) {
    if (std::ranges::count(ranked, own.block, &std::pair<Rank, BlockId>::second) != 0) continue;
    Rank rank{{!is_head || source_.loop_of(own.block) ? 1 : 0, 0, 0}, own.is_in_place, {}};
    for (const std::unique_ptr<Follower>& arrival : arrivals) {
      const Station* station = arrival->best_station(own.block);
      if (station == nullptr || (arrival != arrivals[0] && !does_all_work(*arrival, *station))) continue;
      ++rank.needs[2];
      if (arrival == arrivals[0]) rank.needs[1] = station->fit[Station::kBalance];
      for (size_t i = 0; i < station->fit.size(); ++i) rank.fit[i] += station->fit[i];
    }
    if (is_head) rank.fit[Station::kDecisions] = is_past_test(own.block) ? 1 : 0;
    ranked.emplace_back(rank, own.block);
  }
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<Rank, BlockId>::first);
  std::vector<BlockId> blocks;
  for (const auto& [rank, block] : ranked) {
    if (rank.needs == ranked[0].first.needs) blocks.push_back(block);
  }
  return blocks;
}

// Where a value of the source equals a phi of the target, it takes the phi's term.
void Walk::align_values(Joint& joint, bool is_entry) {
  Judge& judge = session_.judge;
  std::vector<Term> phis;
  for (const InstId phi : target_.fn.phis(target_.fn[joint[Side::kTarget].next].block)) {
    for (const Lane& lane : session_.value(Side::kTarget, joint[Side::kTarget].state, phi))
      phis.push_back(lane.bits);
  }
  State& state = joint[Side::kSource].state;
  for (const InstId id : source_.live(source_.fn[joint[Side::kSource].next].block)) {
    Lanes lanes = session_.value(Side::kSource, state, id);
    for (Lane& lane : lanes) {
      const uint32_t width = lane.bits.width();
      const auto is_same = [&](Term phi) {
        return phi.width() >= width && extract(phi, 0, width) == lane.bits;
      };
      if (lane.bits.is_constant() || std::ranges::any_of(phis, is_same)) continue;
      const auto equals = [&](Term phi) {
        if (phi.width() < width || (phi.width() > width && !is_entry)) return false;
        const Term narrow = extract(phi, 0, width);
        if (judge.agree(joint.knowledge, lane.poison, joint.knowledge.resolved(lane.bits),
                        joint.knowledge.resolved(narrow)))
          return true;
        const bool is_guess = is_entry && session_.judge.is_thorough && source_.fn[id].op == Opcode::kPhi &&
                              !phi.is_constant() && !judge.likely_difference(narrow, lane.bits);
        const bool is_likely = judge.look_alike(narrow, lane.bits);
        return (is_guess || is_likely) &&
               judge.rules_out(joint.knowledge, !lane.poison && !equal(narrow, lane.bits),
                               is_likely ? Stake::kHunch : Stake::kGlance);
      };
      const auto phi = std::ranges::find_if(phis, equals);
      if (phi == phis.end()) continue;
      const Term old = std::exchange(lane.bits, extract(*phi, 0, width));
      // What is known of the old term stays known of the new.
      if (judge.is_thorough && !judge.sums.agree(old, lane.bits))
        joint.knowledge.add(lane.poison || equal(old, lane.bits));
    }
    if (lanes != session_.value(Side::kSource, state, id))
      session_.set_value(Side::kSource, state, id, std::move(lanes));
  }
}

// Each arrival must be able to stop at the station.
Joint Walk::meet(Followers& arrivals, BlockId station) {
  const BlockId join = arrivals[0]->leg().block(target_.fn);
  const std::array blocks{station, join};
  std::optional<Joint> all;
  for (const std::unique_ptr<Follower>& arrival : arrivals) {
    Joint joint = arrival->stop_at(*arrival->best_station(station));
    adopt_logs(session_, joint.knowledge, joint[Side::kSource].state.memory,
               joint[Side::kTarget].state.memory);
    align_values(joint, false);
    if (!all) {
      all = std::move(joint);
      continue;
    }
    const Term is_new = session_.world.terms.symbol(
        fmt::format("arrival {} at {}", &arrival - arrivals.data(), join.index()), 0);
    Joint both{joint.cursors, Knowledge::joined(is_new, joint.knowledge, all->knowledge),
               std::max(joint.label, all->label), joint.laps};
    for (const Side side : {Side::kSource, Side::kTarget}) {
      const BlockId block = blocks[index_of(side)];
      both[side].state = session_.executor(side).joined(is_new, joint[side].state, (*all)[side].state, block);
      for (const InstId id : session_.layout(side).live(block)) {
        const auto is_stable = [&](const Joint& one, size_t lane) {
          return session_.readings.is_stable(one.knowledge,
                                             session_.value(side, one[side].state, id)[lane].bits);
        };
        for (size_t lane = 0; lane < session_.value(side, both[side].state, id).size(); ++lane) {
          const Term bits = session_.value(side, both[side].state, id)[lane].bits;
          if (!is_stable(both, lane) && is_stable(joint, lane) && is_stable(*all, lane) &&
              bits.is(smt::Op::kIte) && bits[0] == is_new)
            both.knowledge.add(session_.readings.mark(bits));
        }
      }
    }
    for (size_t i = 0; i < both.laps.size(); ++i) {
      const auto [loop, has_moved] = all->laps[i];
      both.laps[i] = {loop ? source_.enclosing(both.laps[i].source_loop, loop) : loop,
                      has_moved && both.laps[i].has_moved};
    }
    const auto is_same = [](const Access& a, const Access& b) {
      return a.place == b.place && a.length == b.length && a.when == b.when && a.kind == b.kind;
    };
    both.initializers.assign(joint.initializers.begin(),
                             std::ranges::mismatch(joint.initializers, all->initializers, is_same).in1);
    all = std::move(both);
  }
  return std::move(*all);
}

void Walk::run_regions(std::span<const Region> regions) {
  for (const Region& region : regions) {
    Followers arrivals = std::exchange(pending_[region.head.index()], {});
    for (size_t i = 1; i < arrivals.size() && paths_ == Paths::kApart; ++i) {
      Followers one;
      one.push_back(std::move(arrivals[i]));
      run_region(region, std::move(one));
    }
    std::erase(arrivals, nullptr);
    run_region(region, std::move(arrivals));
  }
}

void Walk::run_region(const Region& region, Followers arrivals) {
  for (const std::unique_ptr<Follower>& arrival : arrivals) {
    arrival->leave_loops(source_loops_.size());
    arrival->seek_stations();
    if (region.is_cycle && !arrival->has_perfect_namesake()) arrival->seek_further();
  }
  for (bool has_sought = false; !arrivals.empty();) {
    if (arrivals[0]->stations().empty()) {
      arrivals[0]->give_up("the source does not come to a block here");
      arrivals.erase(arrivals.begin());
      continue;
    }
    const std::vector<BlockId> stations = common_stations(arrivals, region.is_cycle);
    const auto can_stop = [&](const std::unique_ptr<Follower>& arrival) {
      const Station* station = arrival->best_station(stations[0]);
      return station != nullptr && (arrival == arrivals[0] || does_all_work(*arrival, *station));
    };
    if (!std::ranges::all_of(arrivals, can_stop) && !std::exchange(has_sought, true)) {
      for (const std::unique_ptr<Follower>& arrival : arrivals) arrival->seek_further();
      continue;
    }
    std::vector<bool> is_met;
    std::ranges::transform(arrivals, std::back_inserter(is_met), can_stop);
    Followers met;
    for (size_t i = 0; i < arrivals.size(); ++i) {
      if (is_met[i]) met.push_back(std::move(arrivals[i]));
    }
    std::erase(arrivals, nullptr);
    region.is_cycle ? enter_loop(region, met, stations) : follow(meet(met, stations[0]), true);
  }
}

// Whether a glance finds runs that break one of the obligations since the checkpoint. Those that are met go.
bool Walk::seems_wrong(const Checkpoint& since) {
  std::vector<Obligation>& all = session_.obligations;
  for (size_t i = all.size(); i-- > since.obligations;) {
    const smt::Answer answer = session_.judge.ask(*all[i].knowledge, all[i].violation, Stake::kGlance);
    if (answer.is_sat() && session_.judge.holds_in_example(all[i].violation)) return true;
    if (answer.is_unsat()) all.erase(all.begin() + static_cast<ptrdiff_t>(i));
  }
  return false;
}

void Walk::enter_loop(const Region& loop, Followers& arrivals, std::span<const BlockId> stations) {
  const bool is_thorough = session_.judge.is_thorough;
  std::vector<BlockId> usable;
  std::ranges::copy_if(stations, std::back_inserter(usable), [&](BlockId station) {
    return std::ranges::all_of(arrivals, [&](const std::unique_ptr<Follower>& arrival) {
      return arrival->best_station(station) != nullptr;
    });
  });
  usable.resize(std::min(usable.size(), kMaxTriedStations));
  // Only the outermost loop is sure to be past all guessing when its rounds end.
  const bool may_check = is_thorough && source_loops_.empty() && usable.size() > 1;
  const Checkpoint before = checkpoint();
  std::optional<Mismatch> first_failure;
  for (const BlockId station : usable) {
    try {
      enter_by(loop, arrivals, station);
      if (!may_check || !seems_wrong(before)) return;
    } catch (const Mismatch& failure) {
      const auto* lost = dynamic_cast<const NoWayBack*>(&failure);
      if (session_.judge.is_out_of_time() || !(is_thorough || (lost != nullptr && lost->head == loop.head)))
        throw;
      if (station == usable[0]) first_failure = failure;
    }
    roll_back(before);
  }
  if (first_failure) throw Mismatch(*first_failure);
  // A glance may have been misled by facts that are not linear.
  enter_by(loop, arrivals, usable[0]);
}

void Walk::enter_by(const Region& loop, Followers& arrivals, BlockId station) {
  Joint entry = meet(arrivals, station);
  align_values(entry, true);
  run_loop(loop, entry);
  if (!source_loops_.empty()) return;
  for (const std::unique_ptr<Follower>& way_out : std::exchange(pending_[kEnds], {}))
    way_out->follow_to_end();
}

Walk::Checkpoint Walk::checkpoint() const {
  Checkpoint now{session_.obligations.size(), source_loops_};
  for (const auto& [block, arrivals] : pending_) now.pending[block] = arrivals.size();
  return now;
}

void Walk::roll_back(const Checkpoint& checkpoint) {
  session_.obligations.resize(checkpoint.obligations);
  source_loops_ = checkpoint.source_loops;
  for (auto& [block, arrivals] : pending_)
    arrivals.resize(checkpoint.pending.contains(block) ? checkpoint.pending.at(block) : 0);
}

std::vector<Joint> Walk::come_back(BlockId head, BlockId station) {
  std::vector<Joint> joints;
  for (const std::unique_ptr<Follower>& arrival : std::exchange(pending_[head.index()], {})) {
    arrival->leave_loops(source_loops_.size());
    arrival->seek_stations(station);
    if (arrival->stations().empty()) {
      try {
        arrival->give_up("the source does not come back to the same block");
      } catch (const Mismatch& mismatch) {
        throw NoWayBack(mismatch, head);
      }
      continue;
    }
    Joint& joint = joints.emplace_back(arrival->stop_at(*arrival->best_station()));
    adopt_logs(session_, joint.knowledge, joint[Side::kSource].state.memory,
               joint[Side::kTarget].state.memory);
    for (size_t i = 0; i < source_loops_.size(); ++i) {
      const BlockId loop = joint.laps[i].source_loop;
      source_loops_[i] = loop ? source_.enclosing(source_loops_[i], loop) : loop;
    }
  }
  return joints;
}

void Walk::run_loop(const Region& loop, const Joint& entry) {
  const BlockId station = source_.fn[entry[Side::kSource].next].block;
  Invariant invariant(session_, entry, Company::kTogether);
  const Checkpoint before = checkpoint();
  for (unsigned round = 0; round < Invariant::kMaxRounds; ++round) {
    roll_back(before);
    source_loops_.push_back(source_.loop_of(station));
    Joint head = invariant.at_head();
    head.laps.push_back({source_.loop_of(station)});
    follow(head, true);
    run_regions(loop.body);
    std::vector<Joint> arrivals = come_back(loop.head, station);
    if (invariant.weaken(arrivals)) continue;
    invariant.require(arrivals);
    if (!arrivals.empty()) require_progress(loop.head, source_loops_.back(), invariant.has_events());
    source_loops_.pop_back();
    if (const BlockId partner = source_.loop_of(station))
      session_.partner_loops[partner.index()].push_back(loop.head);
    return;
  }
  throw Mismatch("no invariant was found for this loop", {&target_.fn, target_.fn.first(loop.head)});
}

// A run that stays in the target's loop forever stays in this one of the source.
void Walk::require_progress(BlockId head, BlockId source_loop, bool has_events) {
  const auto demand = [&](Side side, BlockId loop) {
    const Progress strongest = session_.demand(side, loop);
    // Without events, a loop that must end or interact must end.
    return strongest != Progress::kNothing && !has_events ? Progress::kEnd : strongest;
  };
  if (std::ranges::count(finite_loops_, head) == 0 &&
      demand(Side::kTarget, head) > demand(Side::kSource, source_loop))
    throw Mismatch("only the target promises that this loop ends", {&target_.fn, target_.fn.first(head)});
}

}  // namespace theriac::refine
