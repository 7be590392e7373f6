// How an invariant gives way to the states that it must describe.
#include "refine/simulation/contents.h"
#include "refine/simulation/invariant.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxFoldedPhis = 8;

}  // namespace

Lane Invariant::fold(const Slot& slot, std::span<const Lane> lanes) const {
  Lane all = slot.folds_first ? slot.first : lanes[slot.parts[0]];
  for (const size_t part : std::span(slot.parts).subspan(slot.folds_first ? 0 : 1)) {
    all.bits = combine(slot.reduction, all.bits, lanes[part].bits);
    all.poison_if(lanes[part].poison);
  }
  all.bits = (slot.extends_sign ? smt::sext : smt::zext)(all.bits, slot.first.bits.width());
  return all;
}

bool Invariant::has_member(size_t group, Side side) const {
  return std::ranges::any_of(
      slots_, [&](const Slot& slot) { return slot.group == group && slot.side == side && !slot.is_dropped; });
}

bool Invariant::is_sure(const Knowledge& knowledge, Term condition) {
  return is_thorough_ ? session_.judge.rules_out(knowledge, !condition) : knowledge.refutes(!condition);
}

// Two slots of one side stay together only if they are the same. One of the target joins any that it refines.
void Invariant::regroup(const Observation& seen) {
  Judge& judge = session_.judge;
  const Knowledge& knowledge = seen.joint->knowledge;
  const std::vector<Slot> old = slots_;
  std::vector<size_t> leaders;
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Lane& lane = seen.lanes[i];
    std::vector<size_t> peers;
    std::ranges::copy_if(leaders, std::back_inserter(peers), [&](size_t other) {
      return old[other].group == old[i].group && seen.lanes[other].bits.width() == lane.bits.width() &&
             seen.lanes[other].has_provenance() == lane.has_provenance();
    });
    const auto is_partner = [&](size_t other) {
      return old[other].side == Side::kSource && old[i].side == Side::kTarget;
    };
    const auto has_same_bits = [&](size_t other) {
      return judge.sums.agree(knowledge.resolved(seen.lanes[other].bits), knowledge.resolved(lane.bits));
    };
    auto peer = std::ranges::find_if(peers, [&](size_t other) { return seen.lanes[other] == lane; });
    if (peer == peers.end()) {
      peer = std::ranges::find_if(peers, [&](size_t other) {
        return has_same_bits(other) &&
               (is_partner(other) || (knowledge.refutes(!equal(seen.lanes[other].poison, lane.poison)) &&
                                      seen.lanes[other].object == lane.object));
      });
    }
    if (peer == peers.end()) {
      const bool is_scalar =
          !old[i].cell && session_.value(old[i].side, entry_[old[i].side].state, old[i].inst).size() == 1;
      peer = std::ranges::find_if(peers, [&](size_t other) {
        const Lane& source = seen.lanes[other];
        const bool is_likely = judge.look_alike(source.bits, lane.bits);
        return is_partner(other) && (is_likely || (is_thorough_ && is_scalar)) &&
               judge.rules_out(knowledge, !source.poison && !equal(source.bits, lane.bits),
                               is_likely ? Stake::kHunch : Stake::kGlance);
      });
    }
    if (peer != peers.end()) {
      slots_[i].group = slots_[*peer].group;
      continue;
    }
    if (std::ranges::any_of(leaders, [&](size_t other) { return old[other].group == old[i].group; }))
      slots_[i].group = group_count_++;
    leaders.push_back(i);
  }
  for (size_t i = 0; i < slots_.size(); ++i)
    has_changed_ |= slots_[i].group != old[i].group && old[i].kind != Slot::Kind::kFixed;
}

void Invariant::weaken_kinds(const Observation& seen) {
  using enum Slot::Kind;
  std::set<size_t> free_groups;
  for (size_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    if (slot.kind == kFold || slot.is_dropped || (slot.kind == kFixed && seen.lanes[i] == head_lanes_[i]))
      continue;
    const Knowledge& knowledge = seen.joint->knowledge;
    const Term before = knowledge.resolved(head_lanes_[i].bits);
    const Term after = knowledge.resolved(seen.lanes[i].bits);
    const std::optional<WideInt> step =
        is_thorough_ && slot.kind != kFree && !slot.cell
            ? session_.judge.difference(knowledge, !seen.lanes[i].poison, after, before)
            : session_.judge.sums.difference(after, before);
    if (slot.kind == kFixed && step && (is_thorough_ || step->is_zero())) {
      change(slot.kind, kCounter);
      slot.step = *step;
    } else if (slot.kind != kCounter || step != slot.step) {
      free_groups.insert(slot.group);
    }
  }
  for (Slot& slot : slots_) {
    if (free_groups.contains(slot.group) && slot.kind != kFold && !slot.is_dropped) change(slot.kind, kFree);
  }
}

void Invariant::weaken_flags(const Observation& seen) {
  const Knowledge& knowledge = seen.joint->knowledge;
  const Valuation valuation = valuation_for(seen);
  std::set<size_t> sound_groups;
  for (size_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    const Lane& lane = seen.lanes[i];
    if (slot.kind == Slot::Kind::kFold && !slot.may_be_poison)
      change(slot.may_be_poison, !is_sure(knowledge, !lane.poison));
    if (!slot.varies()) continue;
    const Lane& common = valuation.groups.at(slot.group);
    // Where the source is never poison, the target must not be either.
    if (!slot.may_be_poison && !sound_groups.contains(slot.group))
      change(slot.may_be_poison, !is_sure(knowledge, !lane.poison));
    if (slot.side == Side::kSource && !slot.may_be_poison) sound_groups.insert(slot.group);
    if (slot.kind == Slot::Kind::kFree && !slot.may_be_undef)
      change(slot.may_be_undef, !is_sure(knowledge, session_.readings.stability(common.bits)));
    if (!lane.has_provenance()) continue;
    const auto is_used = [&](bool Slot::* part) {
      return std::ranges::any_of(
          slots_, [&](const Slot& member) { return member.group == slot.group && member.*part; });
    };
    if (!slot.changes_object)
      change(slot.changes_object, knowledge.resolved(lane.object) != knowledge.resolved(slot.first.object));
    if (!slot.changes_basis)
      change(slot.changes_basis, knowledge.resolved(lane.basis) != knowledge.resolved(slot.first.basis));
    const uint64_t bases = slot.bases | possible_bases(common.basis);
    has_changed_ |= std::exchange(slot.bases, bases) != bases && is_used(&Slot::changes_basis);
    for (const Reachable& local : session_.memory(slot.side).locals_among(common.object)) {
      const auto number = static_cast<uint32_t>(local.object->value.low_word());
      for (const Slot& member : slots_) {
        if (member.group == slot.group && !(*seen.joint)[member.side].state.memory.locals.contains(number))
          throw Mismatch("a pointer of the loop is to a local of only one side", site());
      }
      has_changed_ |= slot.locals.insert(number).second && is_used(&Slot::changes_object);
    }
  }
}

void Invariant::weaken_locals(const Joint& joint, bool is_entry) {
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const auto& [number, local] :
         is_entry ? std::map<uint32_t, MemoryState::Local>() : joint[side].state.memory.locals) {
      const MemoryState::Local& before = head_states_[index_of(side)].memory.locals.at(number);
      if (!joint.knowledge.refutes(!equal(local.is_alive, before.is_alive)))
        throw Mismatch("a loop begins or ends a lifetime", site());
      if (local.has_escaped != before.has_escaped || local.is_writable_outside != before.is_writable_outside)
        has_changed_ |= escaping_locals_[index_of(side)].insert(number).second;
      if (local.log->name != before.log->name && !before.is_alive.is_false())
        has_changed_ |= written_locals_.insert(number).second;
    }
  }
  const auto& source = joint[Side::kSource].state.memory.locals;
  const auto& target = joint[Side::kTarget].state.memory.locals;
  for (const uint32_t number : is_alone_ ? std::set<uint32_t>() : written_locals_) {
    if (unrelated_locals_.contains(number) || !source.contains(number) || !target.contains(number)) continue;
    const Term differs = log_differs(session_, joint.knowledge, source.at(number).log, target.at(number).log);
    if (differs.is_true() || !session_.judge.rules_out(joint.knowledge, differs))
      has_changed_ |= unrelated_locals_.insert(number).second;
  }
}

void Invariant::weaken_memory(const Observation& seen) {
  for (const Side side : {Side::kSource, Side::kTarget}) {
    const State& before = head_states_[index_of(side)];
    const State& after = (*seen.joint)[side].state;
    if (after.memory.shared->name != before.memory.shared->name) change(writes_shared_, true);
    if (after.last_event != before.last_event) change(has_events_, true);
    if (after.memory.last_freeing_call != before.memory.last_freeing_call)
      change(frees_[index_of(side)], true);
  }
  weaken_locals(*seen.joint, false);
  const Write* source = (*seen.joint)[Side::kSource].state.memory.shared;
  const Write* target = (*seen.joint)[Side::kTarget].state.memory.shared;
  for (Slot& slot : slots_) {
    if (!is_alone_ && slot.cell && slot.cell->writes && slot.stride == 0 && !slot.is_dropped &&
        is_written_only_by_source(source, target, slot.cell->place))
      change(slot.is_stale, true);
  }
}

// A cell that changes is of use only if a register of the target follows it.
void Invariant::drop_useless_cells() {
  for (Slot& slot : slots_) {
    const bool changes =
        slot.kind != Slot::Kind::kFixed && !(slot.kind == Slot::Kind::kCounter && slot.step.is_zero());
    if (slot.cell && changes && slot.kind != Slot::Kind::kFold && !has_member(slot.group, Side::kTarget))
      change(slot.is_dropped, true);
  }
}

bool Invariant::try_fold(size_t index, std::vector<size_t> parts, const Observation& start,
                         const Observation& seen) {
  Judge& judge = session_.judge;
  Slot slot = slots_[index];
  slot.kind = Slot::Kind::kFold;
  slot.parts = std::move(parts);
  const auto fits = [&](const Observation& state) {
    const Lane folded{fold(slot, state.lanes).bits, session_.never()};
    const Knowledge& knowledge = state.joint->knowledge;
    return judge.look_alike(folded.bits, state.lanes[index].bits) &&
           judge.rules_out(knowledge, !judge.refines(knowledge, state.lanes[index], folded));
  };
  const bool has_same_width = slots_[slot.parts[0]].first.bits.width() == slot.first.bits.width();
  for (const bool is_variant : {false, true}) {
    (has_same_width ? slot.folds_first : slot.extends_sign) = is_variant;
    for (const Reduction reduction :
         std::span(kReductions).first(slot.parts.size() > 1 ? kReductions.size() : 1)) {
      slot.reduction = reduction;
      if (!fits(start) || !fits(seen)) continue;
      slots_[index] = std::move(slot);
      return has_changed_ = true;
    }
  }
  return false;
}

bool Invariant::lacks_partner(const Slot& slot) const {
  return slot.kind == Slot::Kind::kFree && (!slot.cell || slot.is_stale) && !slot.is_dropped &&
         !slot.first.has_provenance() && !has_member(slot.group, opposite(slot.side));
}

// A vectorized reduction keeps its parts in phis that have no partner in the source.
bool Invariant::find_reduction(size_t index, const Observation& start, const Observation& seen) {
  std::map<uint32_t, std::vector<std::vector<size_t>>> by_width;
  for (size_t k = 0; k < slots_.size(); ++k) {
    if (slots_[k].side != Side::kTarget || !lacks_partner(slots_[k])) continue;
    std::vector<std::vector<size_t>>& phis = by_width[slots_[k].first.bits.width()];
    if (phis.empty() || slots_[phis.back()[0]].inst != slots_[k].inst) phis.emplace_back();
    phis.back().push_back(k);
  }
  for (const auto& [width, phis] : by_width) {
    const size_t count = std::min(phis.size(), kMaxFoldedPhis);
    for (size_t chosen = (size_t{1} << count) - 1; chosen != 0; --chosen) {
      std::vector<size_t> parts;
      for (size_t k = 0; k < count; ++k) {
        if ((chosen >> k & 1) != 0) parts.insert(parts.end(), phis[k].begin(), phis[k].end());
      }
      if (parts.size() > 1 && try_fold(index, std::move(parts), start, seen)) return true;
    }
  }
  return false;
}

// The target may also hold a value of the source in another width.
void Invariant::find_folds(const Observation& start, const Observation& seen) {
  for (size_t i = 0; i < slots_.size() && slots_[i].side == Side::kSource; ++i) {
    if (!lacks_partner(slots_[i]) || find_reduction(i, start, seen)) continue;
    for (size_t k = i + 1; k < slots_.size(); ++k) {
      const Slot& other = slots_[k];
      if (other.side == Side::kTarget && other.kind == Slot::Kind::kFree && !other.first.has_provenance() &&
          other.first.bits.width() != slots_[i].first.bits.width() && try_fold(i, {k}, start, seen))
        break;
    }
  }
}

}  // namespace theriac::refine
