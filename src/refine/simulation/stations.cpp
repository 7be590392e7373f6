// Where the source stops when the target comes to a join. Any station is sound; a bad one costs the proof.
#include <bitset>

#include "refine/simulation/contents.h"
#include "refine/simulation/leg.h"

namespace theriac::refine {
namespace {

// How many blocks the source may run without a better station, and how many laps if nothing fits yet.
constexpr unsigned kPatience = 8;
constexpr unsigned kMaxBlindLaps = 64;
constexpr unsigned kFurtherBlocks = 4;
constexpr uint32_t kMaxCountedBytes = 256;

using enum Station::Part;

// How many bytes of the target's access the source has not accessed.
int missed_bytes_of(const Access& access, std::span<const Access> made) {
  if (!access.length.is_constant()) return 0;
  const Position start(access.place.bits);
  const int64_t length = access.length->value.clamped(kMaxCountedBytes);
  std::bitset<kMaxCountedBytes> covered;
  for (const Access& other : made) {
    const Position own(other.place.bits);
    if (own.base != start.base || !other.length.is_constant()) continue;
    const int64_t begin = own.offset - start.offset;
    const int64_t end = std::min<int64_t>(begin + other.length->value.clamped(kMaxCountedBytes), length);
    for (int64_t byte = std::max<int64_t>(begin, 0); byte < end; ++byte) covered.set(byte);
  }
  return static_cast<int>(length - covered.count());
}

}  // namespace

bool are_namesakes(const Function& source, BlockId original, const Function& target, BlockId block) {
  if (!source.name(original).empty()) return source.name(original) == target.name(block);
  return &source.module() == &target.module() && source.source_offset(original) != 0 &&
         source.source_offset(original) == target.source_offset(block);
}

// The loop for a head should have as many levels of loops inside. At another join the source should have left
// each loop with which the target is done.
bool Follower::is_in_place(BlockId station) const {
  const Layout& target = session_.layout(Side::kTarget);
  const BlockId join = leg_.block(target.fn);
  const BlockId loop = layout_.loop_of(station);
  if (target.is_head(join)) return loop && layout_.height(loop) == target.height(join);
  const auto partners = loop ? session_.partner_loops.find(loop.index()) : session_.partner_loops.end();
  return partners == session_.partner_loops.end() || target.has_loop_ahead(join) ||
         std::ranges::any_of(partners->second, [&](BlockId head) { return target.contains(head, join); });
}

int Follower::count_matching_phis(const Trace& trace, bool& are_all) const {
  // Each value as it is now, and as it was a lap ago if that is known.
  using Sighting = std::array<Term, 2>;
  const bool is_whole_lap = session_.judge.is_thorough && wanted_ &&
                            start_[Side::kSource].next == trace.cursor.next &&
                            start_[Side::kTarget].next == leg_.cursor.next;
  const auto sighting = [&](Side side, const State& state, InstId id, size_t lane) {
    return Sighting{facts_.resolved(session_.value(side, state, id)[lane].bits),
                    is_whole_lap ? session_.value(side, start_[side].state, id)[lane].bits : Term()};
  };
  std::vector<Sighting> spare;
  for (const InstId id : layout_.live(layout_.fn[trace.cursor.next].block)) {
    for (size_t lane = 0; lane < session_.value(Side::kSource, trace.cursor.state, id).size(); ++lane)
      spare.push_back(sighting(Side::kSource, trace.cursor.state, id, lane));
  }
  const std::vector<Sighting> all = spare;
  int count = 0;
  are_all = true;
  for (const InstId phi : leg_.site.fn->phis(leg_.block(*leg_.site.fn))) {
    const Lanes& lanes = session_.value(Side::kTarget, leg_.cursor.state, phi);
    for (size_t lane = 0; lane < lanes.size(); ++lane) {
      const auto [bits, before] = sighting(Side::kTarget, leg_.cursor.state, phi, lane);
      const auto matches = [&](const Sighting& seen) {
        const auto [other, other_before] = seen;
        const bool is_comparable =
            other.width() == bits.width() || std::min(other.width(), bits.width()) >= 8;
        // Small numbers often meet by chance.
        const bool is_chance =
            is_whole_lap && bits.is_constant() && !session_.judge.sums.agree(other_before, before);
        return is_comparable && !is_chance &&
               (session_.judge.sums.agree(other, bits) ||
                (!bits.is_constant() && session_.judge.look_alike(other, bits)));
      };
      if (const auto found = std::ranges::find_if(spare, matches); found != spare.end()) {
        spare.erase(found);
        ++count;
      } else if ((*leg_.site.fn)[phi].use_count != 0 && !lanes[lane].poison.is_true()) {
        are_all &= std::ranges::any_of(all, matches);
      }
    }
  }
  return count;
}

// A load outside a loop may have been hoisted from further on. So may one before a join inside a loop, which
// counts only if no name guides the search.
int Follower::missed_loads(const Trace& trace) const {
  const Layout& target = session_.layout(Side::kTarget);
  const BlockId join = leg_.end == Leg::End::kJoin ? leg_.block(target.fn) : target.fn.entry();
  const bool is_unguided = session_.judge.is_thorough && !has_namesake_;
  int count = 0;
  for (const Access& access : leg_.effects.accesses) {
    const BlockId loop = target.loop_of(target.fn[access.site.inst].block);
    if (loop && (is_unguided || loop == join || !target.contains(loop, join)) &&
        access.kind != Access::Kind::kByCallee)
      count += missed_bytes_of(access, trace.effects.accesses);
  }
  return count;
}

void Follower::note_station() {
  if (running_.size() != 1 || !ended_.empty() || !running_[0].cursor.next) return;
  const Trace& trace = running_[0];
  const BlockId block = layout_.fn[trace.cursor.next].block;
  if (layout_.fn.first(block) != trace.cursor.next) return;
  // The source must move in each lap of the target, or the target could loop where the source ends.
  if (wanted_ && (block != wanted_ || (trace.blocks.empty() && !start_.laps.back().has_moved))) return;

  const Layout& target = session_.layout(Side::kTarget);
  const BlockId join = leg_.block(target.fn);
  Station station{block, trace};
  const size_t unbalanced = imbalance(trace.cursor.state.memory, leg_.cursor.state.memory);
  station.fit[kBalance] = -static_cast<int>(unbalanced);
  station.fit[kLoads] = -missed_loads(trace);
  bool has_all_phis = false;
  const bool is_namesake = are_namesakes(layout_.fn, block, target.fn, join);
  station.fit[kPhis] = count_matching_phis(trace, has_all_phis) + (is_namesake ? 1 : 0);
  // The tests before a loop mostly pick one of its versions, and are none of the source's.
  if (wanted_ || !target.is_head(join))
    station.fit[kDecisions] = static_cast<int>(std::min(trace.decisions, leg_.decisions));
  station.is_in_place = wanted_ || is_namesake || is_in_place(block);
  const auto is_misplaced = [](const Station& earlier) { return !earlier.is_in_place; };
  // The target may have more tests on its way out of a loop than the source.
  const bool is_decided = trace.decisions >= leg_.decisions || is_namesake ||
                          (!target.is_head(join) && std::ranges::any_of(stations_, is_misplaced));
  station.is_perfect = unbalanced <= first_imbalance_ && station.fit[kLoads] == 0 && is_decided &&
                       station.is_in_place &&
                       (has_all_phis || (is_namesake && !session_.judge.is_thorough)) &&
                       (wanted_ || is_namesake || !has_namesake_);
  stations_.push_back(std::move(station));
}

const Station* Follower::best_station(BlockId block) const {
  const Station* best = nullptr;
  for (const Station& station : stations_) {
    if ((!block || station.block == block) && (best == nullptr || station.fit > best->fit)) best = &station;
  }
  return best;
}

void Follower::seek_stations(BlockId wanted) {
  wanted_ = wanted;

  const Function& target = *leg_.site.fn;
  for (const BlockId block : layout_.fn.blocks())
    has_namesake_ |= are_namesakes(layout_.fn, block, target, leg_.block(target));
  note_station();
  size_t best_at = 0;
  unsigned last_progress = 0;
  while (stations_.empty() || !stations_.back().is_perfect) {
    const Station* best = best_station();
    if (best != nullptr && static_cast<size_t>(best - stations_.data()) + 1 != best_at) {
      best_at = best - stations_.data() + 1;
      last_progress = blocks_run_;
    }
    const bool has_work_left = best == nullptr || best->fit[kLoads] < 0 ||
                               -best->fit[kBalance] > static_cast<int>(first_imbalance_) ||
                               (session_.judge.is_thorough && (wanted_ || best->fit[kPhis] == 0) &&
                                target.has_phis(leg_.block(target)));
    const bool may_go_on = has_work_left && !running_.empty() && running_[0].laps < kMaxBlindLaps;
    // Once a trace has ended, no further block is reached by all.
    if (!ended_.empty() || (best != nullptr && blocks_run_ > last_progress + kPatience && !may_go_on)) return;
    if (!advance(Pruning::kBySolver)) return;
    note_station();
    // Traces that have parted over the test of a loop do not meet again.
    if (running_.size() > 1 && running_.front().laps != running_.back().laps && best != nullptr) return;
  }
}

void Follower::seek_further() {
  for (unsigned count = 0; count < kFurtherBlocks && ended_.empty() && advance(Pruning::kBySolver); ++count)
    note_station();
}

}  // namespace theriac::refine
