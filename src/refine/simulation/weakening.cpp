// How an invariant gives way to the states that it must describe.
#include "refine/simulation/contents.h"
#include "refine/simulation/invariant.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxFoldedPhis = 8;
constexpr size_t kReductionCount = 9;

}  // namespace

Term Invariant::fold(size_t reduction, std::span<const size_t> parts, std::span<const Lane> lanes) const {
  Term all = lanes[parts[0]].bits;
  for (const size_t part : parts.subspan(1)) {
    const Term a = all;
    const Term b = lanes[part].bits;
    all = std::array<Term, kReductionCount>{a + b,
                                            a ^ b,
                                            a | b,
                                            a & b,
                                            a * b,
                                            ite(slt(a, b), a, b),
                                            ite(slt(a, b), b, a),
                                            ite(ult(a, b), a, b),
                                            ite(ult(a, b), b, a)}[reduction];
  }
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
        const bool is_likely =
            judge.look_alike(source.bits, lane.bits) ||
            (is_thorough_ && is_scalar && !source.bits.is_constant() && !lane.bits.is_constant() &&
             old[other].kind != Slot::Kind::kCounter && !judge.likely_difference(source.bits, lane.bits));
        return is_partner(other) && is_likely &&
               judge.rules_out(knowledge, !source.poison && !equal(source.bits, lane.bits));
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
    const std::optional<WideInt> step =
        session_.judge.sums.difference(seen.joint->knowledge.resolved(seen.lanes[i].bits),
                                       seen.joint->knowledge.resolved(head_lanes_[i].bits));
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
    if (!slot.varies()) continue;
    const Lane& lane = seen.lanes[i];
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
  for (const uint32_t number : written_locals_) {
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
    if (slot.cell && slot.cell->writes && !slot.is_dropped &&
        is_written_only_by_source(source, target, slot.cell->place))
      change(slot.is_stale, true);
  }
}

// A cell that changes is of use only if a register of the target follows it.
void Invariant::drop_useless_cells() {
  for (Slot& slot : slots_) {
    const bool changes =
        slot.kind != Slot::Kind::kFixed && !(slot.kind == Slot::Kind::kCounter && slot.step.is_zero());
    if (slot.cell && changes && !has_member(slot.group, Side::kTarget)) change(slot.is_dropped, true);
  }
}

// A vectorized reduction keeps its parts in phis that have no partner in the source.
void Invariant::find_folds(const Observation& start, const Observation& seen) {
  const auto is_alone = [&](const Slot& slot) {
    return slot.kind == Slot::Kind::kFree && !slot.cell && !slot.first.has_provenance() &&
           !has_member(slot.group, opposite(slot.side));
  };
  for (size_t i = 0; i < slots_.size() && slots_[i].side == Side::kSource; ++i) {
    if (!is_alone(slots_[i])) continue;
    std::vector<std::vector<size_t>> phis;
    for (size_t k = 0; k < slots_.size(); ++k) {
      if (slots_[k].side != Side::kTarget || !is_alone(slots_[k]) ||
          slots_[k].first.bits.width() != slots_[i].first.bits.width())
        continue;
      if (phis.empty() || slots_[phis.back()[0]].inst != slots_[k].inst) phis.emplace_back();
      phis.back().push_back(k);
    }
    phis.resize(std::min(phis.size(), kMaxFoldedPhis));
    for (size_t chosen = (size_t{1} << phis.size()) - 1; chosen != 0 && slots_[i].kind != Slot::Kind::kFold;
         --chosen) {
      std::vector<size_t> parts;
      for (size_t k = 0; k < phis.size(); ++k) {
        if ((chosen >> k & 1) != 0) parts.insert(parts.end(), phis[k].begin(), phis[k].end());
      }
      for (size_t reduction = 0; reduction < kReductionCount && parts.size() > 1; ++reduction) {
        const auto fits = [&](const Observation& state) {
          const Lane folded{fold(reduction, parts, state.lanes), session_.never()};
          return session_.judge.look_alike(folded.bits, state.lanes[i].bits) &&
                 session_.judge.rules_out(
                     state.joint->knowledge,
                     !session_.judge.refines(state.joint->knowledge, state.lanes[i], folded));
        };
        if (!fits(seen) || !fits(start)) continue;
        change(slots_[i].kind, Slot::Kind::kFold);
        slots_[i].parts = parts;
        slots_[i].reduction = reduction;
        break;
      }
    }
  }
}

}  // namespace theriac::refine
