// Where the source stops when the target comes to a join. Any station is sound; a bad one costs the proof.
#include "refine/simulation/contents.h"
#include "refine/simulation/leg.h"

namespace theriac::refine {
namespace {

// How many blocks the source may run without a better station, and how many laps if nothing fits yet.
constexpr unsigned kPatience = 8;
constexpr unsigned kMaxBlindLaps = 32;
constexpr unsigned kFurtherBlocks = 4;

enum FitPart : uint8_t { kBalance, kLoads, kPhis, kDecisions };

// Whether the source has accessed the last byte of the target's access.
bool reaches_end_of(const Access& access, std::span<const Access> made) {
  if (!access.length.is_constant()) return true;
  const Position start(access.place.bits);
  const int64_t last = start.offset + access.length->value.signed_value() - 1;
  return std::ranges::any_of(made, [&](const Access& other) {
    const Position own(other.place.bits);
    return own.base == start.base && other.length.is_constant() &&
           static_cast<uint64_t>(last - own.offset) < other.length->value.low_word();
  });
}

}  // namespace

bool are_namesakes(const Function& source, BlockId original, const Function& target, BlockId block) {
  if (!source.name(original).empty()) return source.name(original) == target.name(block);
  return &source.module() == &target.module() && source.source_offset(original) != 0 &&
         source.source_offset(original) == target.source_offset(block);
}

int Follower::count_matching_phis(const Trace& trace, bool& are_all) const {
  std::vector<Term> spare;
  for (const InstId id : layout_.live(layout_.fn[trace.cursor.next].block)) {
    for (const Lane& lane : session_.value(Side::kSource, trace.cursor.state, id))
      spare.push_back(facts_.resolved(lane.bits));
  }
  const std::vector<Term> all = spare;
  int count = 0;
  are_all = true;
  for (const InstId phi : leg_.site.fn->phis(leg_.block(*leg_.site.fn))) {
    for (const Lane& lane : session_.value(Side::kTarget, leg_.cursor.state, phi)) {
      const Term bits = facts_.resolved(lane.bits);
      const auto matches = [&](Term other) {
        const bool is_comparable =
            other.width() == bits.width() || std::min(other.width(), bits.width()) >= 8;
        return is_comparable && (session_.judge.sums.agree(other, bits) ||
                                 (!bits.is_constant() && session_.judge.look_alike(other, bits)));
      };
      if (const auto found = std::ranges::find_if(spare, matches); found != spare.end()) {
        spare.erase(found);
        ++count;
      } else if ((*leg_.site.fn)[phi].use_count != 0 && !lane.poison.is_true()) {
        are_all &= std::ranges::any_of(all, matches);
      }
    }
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
  // A load outside the loop that the leg ends or leaves may have been hoisted from further on.
  for (const Access& access : leg_.effects.accesses) {
    const BlockId loop = target.loop_of(target.fn[access.site.inst].block);
    if (loop && (loop == join || !target.contains(loop, join)) && access.kind != Access::Kind::kByCallee &&
        !reaches_end_of(access, trace.effects.accesses))
      --station.fit[kLoads];
  }
  bool has_all_phis = false;
  const bool is_namesake = are_namesakes(layout_.fn, block, target.fn, join);
  station.fit[kPhis] = count_matching_phis(trace, has_all_phis) + (is_namesake ? 1 : 0);
  station.fit[kDecisions] = static_cast<int>(std::min<size_t>(trace.decisions, leg_.conditions.size()));
  const bool is_decided = trace.decisions >= leg_.conditions.size() || is_namesake;
  station.is_perfect = unbalanced <= first_imbalance_ && station.fit[kLoads] == 0 && is_decided &&
                       (has_all_phis || (is_namesake && !session_.is_thorough)) &&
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
    const bool has_work_left =
        best == nullptr || best->fit[kLoads] < 0 ||
        -best->fit[kBalance] > static_cast<int>(first_imbalance_) ||
        (session_.is_thorough && best->fit[kPhis] == 0 && target.has_phis(leg_.block(target)));
    const bool may_go_on = has_work_left && running_.size() == 1 && running_[0].laps < kMaxBlindLaps;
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
