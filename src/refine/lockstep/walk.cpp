#include "refine/lockstep/walk.h"

#include <map>

#include "refine/lockstep/branches.h"
#include "refine/lockstep/effects.h"
#include "refine/lockstep/foresight.h"
#include "refine/lockstep/junction.h"
#include "refine/lockstep/termination.h"

namespace theriac::refine::lockstep {
namespace {

// A walk that has lost the correspondence pairs ever more places.
constexpr size_t kMaxPlacesPerBlock = 4;
constexpr size_t kSparePlaces = 100;
constexpr unsigned kStepsPerClockReading = 64;

class Walk {
 public:
  explicit Walk(Session& session) : session_(session) {}

  bool run() {
    State start = session_.start();
    if (!start.is_over()) arrive(std::move(start));
    while (!waiting_.empty()) visit(waiting_.begin()->first);
    for (const Position& position : visited_) {
      if (Junction* junction = places_[position].junction) junction->ways().is_open = false;
    }
    check_termination(stretches_, session_.source.fn);
    session_.claims.discharge();
    return !late_arrivals_.empty();
  }

 private:
  // The ranks of the target's and the source's next instructions.
  using Position = std::pair<uint32_t, uint32_t>;

  struct Station {
    uint32_t number = 0;
    Lessons lessons;
    std::optional<size_t> turn;    // in `visited_`
    Junction* junction = nullptr;  // null if only one state has come
  };

  // All that must be undone to visit a place again.
  struct Checkpoint {
    std::map<Position, Arrivals> waiting;
    size_t visited;
    size_t stretches;
    size_t late_arrivals;
    size_t obligations;
    size_t facts;
  };

  Position position_of(const State& state) const {
    return {session_.target.rank(state.next(Side::kTarget)), session_.source.rank(state.next(Side::kSource))};
  }

  // The rank at which the target's loop that begins here ends, or zero.
  uint32_t loop_end(Position position) const {
    const Function& fn = session_.target.fn;
    const InstId id = session_.target.ranked()[position.first];
    return id == fn.first_non_phi(fn[id].block) ? session_.target.cycle_end(fn[id].block) : 0;
  }

  void close_loops_before(Position position) {
    std::erase_if(open_heads_, [&](Position head) {
      const Station& place = places_[head];
      if (place.turn && loop_end(head) > position.first) return false;
      if (place.turn) place.junction->ways().is_open = false;
      return true;
    });
  }

  void visit(Position position) {
    close_loops_before(position);
    Station& place = places_[position];
    place.lessons.is_head |= loop_end(position) != 0;
    if (place.lessons.is_head || visited_.empty()) {
      checkpoints_.push_back({waiting_, visited_.size(), stretches_.size(), late_arrivals_.size(),
                              session_.claims.mark(), session_.facts.mark()});
    }
    const Arrivals arrivals = std::move(waiting_.extract(position).mapped());
    place.turn = visited_.size();
    visited_.push_back(position);
    const bool merges = arrivals.size() > 1 || place.lessons.is_head;
    place.junction = merges ? &junctions_.emplace_back(session_, place.lessons) : nullptr;
    State state = merges ? place.junction->merge(arrivals) : *arrivals[0];
    if (loop_end(position) != 0 && !place.lessons.stays_open) open_heads_.push_back(position);
    state.target_is_at_station = state.source_is_at_station = false;
    state.stretch = {.from = place.number};
    for (const Side side : {Side::kSource, Side::kTarget}) {
      const Program& program = session_.program(side);
      for (const LatchRule rule : {LatchRule::kAll, LatchRule::kAny}) {
        state.stretch.loops[index_of(side)][static_cast<size_t>(rule)] =
            program.progress_loop(program.fn[state.next(side)].block, rule);
      }
    }
    running_.push_back(std::move(state));
    while (!running_.empty()) {
      State next = std::move(running_.back());
      running_.pop_back();
      if (++steps_ % kStepsPerClockReading == 0) session_.claims.check_time();
      if (!next.is_over() && !session_.source.is_doomed(next.next(Side::kSource))) step(std::move(next));
    }
  }

  void go_back_to(size_t turn) {
    while (checkpoints_.back().visited > turn) checkpoints_.pop_back();
    Checkpoint& checkpoint = checkpoints_.back();
    for (; late_arrivals_.size() > checkpoint.late_arrivals; late_arrivals_.pop_back())
      late_arrivals_.back()->ways().ways.pop_back();
    for (; visited_.size() > checkpoint.visited; visited_.pop_back()) places_[visited_.back()].turn.reset();
    waiting_ = std::move(checkpoint.waiting);
    stretches_.resize(checkpoint.stretches);
    session_.claims.forget_since(checkpoint.obligations);
    session_.facts.forget_since(checkpoint.facts);
    checkpoints_.pop_back();
    running_.clear();
  }

  void arrive(State state) {
    settle_debts(session_, state);
    const Position position = position_of(state);
    Station& place = places_[position];
    if (place.number == 0) place.number = static_cast<uint32_t>(places_.size());
    if (places_.size() > kSparePlaces + kMaxPlacesPerBlock * (session_.source.fn.block_count() +
                                                              session_.target.fn.block_count()))
      throw Failure("the two sides do not go the same ways");
    state.stretch.to = place.number;
    stretches_.push_back(state.stretch);
    if (!place.turn) return waiting_[position].push_back(std::make_shared<const State>(std::move(state)));
    if (place.junction != nullptr && place.junction->admit(state))
      return late_arrivals_.push_back(place.junction);
    place.lessons.is_head = true;
    go_back_to(*place.turn);
  }

  // Whether the source, at a join on the way to a station, seems to be where the target is. The target may
  // have copied what follows into that join, as when it rotates a loop.
  bool is_same_join(const State& state) const {
    const Program& source = session_.source;
    const Program& target = session_.target;
    const BlockId own = source.fn[state.next(Side::kSource)].block;
    const BlockId other = target.fn[state.next(Side::kTarget)].block;
    if (state.is_over() || state.source_is_at_station || target.cycle_end(other) != 0) return false;
    if (source.cycle_end(source.next_station(state.next(Side::kSource))) != 0) return true;
    for (const InstId id : source.fn.insts(own)) {
      if (source.part(id) == Part::kValue) return session_.have_one_origin(id, state.next(Side::kTarget));
    }
    return false;
  }

  // Returns whether the state has gone to a merge, or on towards one.
  bool meet(State& state) {
    const Program& source = session_.source;
    const Program& target = session_.target;
    if (!state.target_is_at_station && target.next_station(state.next(Side::kTarget)))
      lockstep::run(session_, state, Side::kTarget, Until::kStation);
    const bool source_comes = static_cast<bool>(source.next_station(state.next(Side::kSource)));
    if (!state.target_is_at_station) {
      // The source's own stations matter only where it has gone ahead alone.
      if (state.lone_steps == 0 || !(source_comes || state.source_is_at_station)) return false;
      const bool target_waits = target.part(state.next(Side::kTarget)) == Part::kBranch;
      if (state.lone_steps < kMaxLoneSteps && state.lone_forks < (target_waits ? kMaxLoneForks : 1))
        return false;
    }
    while (source_comes && !state.is_over() && !state.source_is_at_station) {
      lockstep::run(session_, state, Side::kSource, Until::kJoin);
      if (state.target_is_at_station && is_same_join(state)) break;
    }
    if (state.is_over()) return true;
    if (!state.target_is_at_station || !catch_up(session_, state, running_)) arrive(std::move(state));
    return true;
  }

  void step(State state) {
    const Program& target = session_.target;
    const auto target_branches = [&] { return target.part(state.next(Side::kTarget)) == Part::kBranch; };
    if (!state.target_is_at_station && state.lone_forks != 0 && target_branches())
      take_decided_branch(session_, state, /*tries_hard=*/!may_have_merged_tests(session_, state));
    if (meet(state)) return;
    lockstep::run(session_, state, Side::kTarget, Until::kStop);
    // A branch that only the target has is passed before the source goes on.
    const InstId stop = session_.source.next_stop(state.next(Side::kSource));
    if (target_branches() && !(stop && session_.have_one_origin(stop, state.next(Side::kTarget))) &&
        take_decided_branch(session_, state, /*tries_hard=*/false))
      return running_.push_back(std::move(state));
    lockstep::run(session_, state, Side::kSource, Until::kStop);
    if (state.is_over()) return;
    if (target_branches() || session_.source.part(state.next(Side::kSource)) == Part::kBranch) {
      pass_branches(session_, std::move(state), running_);
    } else {
      match_effects(session_, std::move(state), running_);
    }
  }

  Session& session_;
  std::map<Position, Station> places_;
  std::map<Position, Arrivals> waiting_;
  std::vector<State> running_;
  std::vector<Position> visited_;
  std::vector<Position> open_heads_;
  std::deque<Junction> junctions_;
  std::vector<Junction*> late_arrivals_;
  std::vector<Stretch> stretches_;
  std::vector<Checkpoint> checkpoints_;
  unsigned steps_ = 0;
};

}  // namespace

bool walk_and_prove(Session& session) { return Walk(session).run(); }

}  // namespace theriac::refine::lockstep
