#include "refine/simulation/invariant.h"

#include <fmt/format.h>

#include "refine/simulation/contents.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kLapsWidth = 64;

}  // namespace

Invariant::Invariant(Session& session, Joint entry, Company company)
    : session_(session),
      entry_(std::move(entry)),
      is_alone_(company == Company::kAlone),
      label_(entry_.label + 1),
      name_(is_alone_ ? fmt::format("lone loop {}", ++session.lone_invariants)
                      : fmt::format("loop {}", label_)) {
  for (const Side side : sides()) {
    const Layout& layout = session.layout(side);
    for (const InstId id : layout.live(block(side))) {
      // The target is back at the same block, so its other values are still those of the entry.
      if (side == Side::kTarget && layout.fn[id].block != block(side)) continue;
      uint32_t index = 0;
      for (const Lane& lane : session.value(side, entry_[side].state, id))
        slots_.push_back({.side = side, .inst = id, .lane = index++, .first = lane});
    }
    if (side == Side::kSource) add_cells();
  }
  const Observation start = observe(entry_, session.world.terms.number(kLapsWidth, 0));
  for (size_t i = 0; i < slots_.size(); ++i) slots_[i].first = start.lanes[i];
  group_count_ = 1;
  regroup(start);
}

std::span<const Side> Invariant::sides() const {
  static constexpr std::array kSides = {Side::kSource, Side::kTarget};
  return std::span(kSides).first(is_alone_ ? 1 : 2);
}

Invariant::Observation Invariant::observe(const Joint& joint, Term laps) {
  Observation seen{&joint, {}, laps};
  for (const Slot& slot : slots_) {
    seen.lanes.push_back(slot.cell ? read_cell(joint, *slot.cell, place_of(slot, laps))
                                   : session_.value(slot.side, joint[slot.side].state, slot.inst)[slot.lane]);
  }
  return seen;
}

// If a narrow counter that starts at zero cannot wrap, it plainly equals a wide one.
uint32_t Invariant::laps_width() const {
  uint32_t width = kLapsWidth;
  for (const Slot& slot : slots_) {
    const uint32_t own = slot.first.bits.width();
    if (!has_many_laps_ && slot.kind == Slot::Kind::kCounter && own < kLapsWidth &&
        slot.first.bits.is_zero() && !slot.step.is_zero() && slot.step.active_bits() + 1 < own)
      width = std::min(width, own - slot.step.active_bits());
  }
  return width;
}

bool Invariant::has_few_laps(std::span<const Joint> arrivals) {
  return laps_width() < kLapsWidth ||
         std::ranges::all_of(
             arrivals,
             [&](const Joint& arrival) {
               return !head_laps_.is_constant() &&
                      session_.judge.rules_out(arrival.knowledge, is_zero(next_lap()));
             });
}

void Invariant::weaken_laps(const Observation& seen) {
  if (laps_width() == kLapsWidth) return;
  if (!session_.judge.rules_out(seen.joint->knowledge,
                                !is_zero(extract(seen.laps, laps_width(), kLapsWidth - laps_width()))))
    change(has_many_laps_, true);
}

Invariant::Valuation Invariant::variables() {
  World& world = session_.world;
  const auto counts = [](const Slot& slot) {
    return (slot.kind == Slot::Kind::kCounter && !slot.step.is_zero()) || slot.stride != 0;
  };
  Valuation valuation{.laps = std::ranges::any_of(slots_, counts)
                                  ? zext(world.terms.symbol("laps of " + name_, laps_width()), kLapsWidth)
                                  : world.terms.number(kLapsWidth, 0)};
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    if ((!slot.varies() && slot.kind != Slot::Kind::kFold) || valuation.groups.contains(slot.group)) continue;
    const std::string name = fmt::format("value {} of {}", i, name_);
    const uint32_t width = slot.first.bits.width();
    // The function may make undef itself, even if no input is.
    Lane lane{slot.may_be_undef ? world.undef(slot.side, {Role::kValue, "reading of " + name}, width)
                                : world.input({Role::kValue, name}, width)};
    if (slot.first.has_provenance()) {
      Leaks leaks{.bases = world.terms.number(kBasisWidth, slot.bases)};
      for (const uint32_t local : slot.locals)
        leaks.locals.push_back({world.object_number(local), !session_.never()});
      lane = world.unknown_pointer(name, lane.bits, {}, leaks);
    }
    lane.poison = world.input({Role::kPoison, name}, 0);
    valuation.groups[slot.group] = lane;
  }
  return valuation;
}

// The bits are the target's, since the source's may be poison. The poison is the source's, which excuses
// most.
Invariant::Valuation Invariant::valuation_for(const Observation& seen) {
  Valuation valuation{.laps = seen.laps};
  std::set<size_t> has_target;
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].is_dropped) continue;
    const auto [entry, is_new] = valuation.groups.try_emplace(slots_[i].group, seen.lanes[i]);
    if (slots_[i].side != Side::kTarget || !has_target.insert(slots_[i].group).second || is_new) continue;
    const Term poison = entry->second.poison;
    entry->second = seen.lanes[i];
    entry->second.poison = poison;
  }
  return valuation;
}

std::vector<Lane> Invariant::model(const Valuation& valuation) {
  std::vector<Lane> lanes;
  for (const Slot& slot : slots_) {
    Lane& lane = lanes.emplace_back(slot.first);
    if (!slot.varies()) continue;
    const Lane& own = valuation.groups.at(slot.group);
    lane.bits = slot.kind == Slot::Kind::kCounter ? lane.bits + zext(valuation.laps, lane.bits.width()) *
                                                                    session_.world.terms.constant(slot.step)
                                                  : own.bits;
    lane.poison = slot.may_be_poison ? own.poison : session_.never();
    if (slot.changes_object) lane.object = own.object;
    if (slot.changes_basis) lane.basis = own.basis;
  }
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].kind != Slot::Kind::kFold) continue;
    lanes[i] = fold(slots_[i], lanes);
    // The source may overflow where the parts do not, and its bounds hold only until then.
    if (slots_[i].may_be_poison) lanes[i].poison_if(valuation.groups.at(slots_[i].group).poison);
  }
  return lanes;
}

void Invariant::model_memory(Joint& head) {
  World& world = session_.world;
  const Term label = is_alone_ ? world.terms.symbol(name_, kLabelWidth) : world.label(label_);
  head.held_cells = held_cells();
  for (const Side side : sides()) {
    Memory& memory = session_.memory(side);
    State& state = head[side].state;
    if (has_events_) state.last_event = label;
    if (frees_[index_of(side)]) state.memory.last_freeing_call = label;
    for (const uint32_t number : escaping_locals_[index_of(side)])
      memory.escape(state.memory, world.object_number(number), !session_.never());
    const Leaks leaks{memory.escaped(state.memory), session_.leaked_bases()};
    for (auto& [number, local] : state.memory.locals) {
      const Term own =
          unrelated_locals_.contains(number)
              ? world.terms.symbol(fmt::format("side {} of {}", index_of(side), name_), kLabelWidth)
              : label;
      if (written_locals_.contains(number)) local.log = memory.unknown_log(own, leaks);
    }
    const Write*& log = state.memory.shared;
    if (writes_shared_) log = memory.unknown_log(label, leaks);
    // The cells are read in the source's log, so they say nothing of one with another name.
    if (log->name == head[Side::kSource].state.memory.shared->name) log = with_cells(side, log);
  }
}

Joint Invariant::at_head() {
  const Valuation valuation = variables();
  head_laps_ = valuation.laps;
  head_lanes_ = model(valuation);
  Joint head = entry_;
  head.label = label_;
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    if (slot.cell || slot.kind == Slot::Kind::kFixed) continue;
    Lanes lanes = session_.value(slot.side, head[slot.side].state, slot.inst);
    lanes[slot.lane] = head_lanes_[i];
    session_.set_value(slot.side, head[slot.side].state, slot.inst, std::move(lanes));
  }
  model_memory(head);
  head.knowledge.add(ranges());
  head_states_ = {head[Side::kSource].state, head[Side::kTarget].state};
  return head;
}

Term Invariant::ranges() const {
  Term all = !session_.never();
  for (const Bound& bound : bounds_) all = all && holds(bound, head_lanes_, head_laps_);
  return all;
}

Term Invariant::next_lap() { return head_laps_ + head_laps_.number(1); }

bool Invariant::weaken(std::span<Joint> arrivals) {
  has_changed_ = false;
  if (std::exchange(is_first_round_, false) && is_thorough_ && !arrivals.empty()) find_strides(arrivals[0]);
  const Observation start = observe(entry_, head_laps_.number(0));
  std::vector<Observation> all;
  for (const Joint& arrival : arrivals) {
    regroup(all.emplace_back(observe(arrival, next_lap())));
    weaken_kinds(all.back());
    weaken_memory(all.back());
  }
  if (all.empty()) return false;
  weaken_locals(entry_, true);
  if (is_thorough_) find_folds(start, all[0]);
  drop_useless_cells();
  weaken_flags(start);
  for (const Observation& seen : all) weaken_flags(seen);
  if (!is_thorough_) return has_changed_;
  const size_t old_bounds = bounds_.size();
  propose_bounds();
  if (bounds_.size() != old_bounds || has_changed_) filter_bounds(start);
  for (const Observation& seen : all) {
    filter_bounds(seen);
    weaken_laps(seen);
  }
  return has_changed_;
}

// A stale cell may hold anything in the target, so it is left out by giving both sides the same word there.
Term Invariant::shared_memory_differs(const Observation& seen) {
  std::array logs{(*seen.joint)[Side::kSource].state.memory.shared,
                  (*seen.joint)[Side::kTarget].state.memory.shared};
  for (const Slot& slot : slots_) {
    if (!slot.is_stale || slot.is_dropped) continue;
    for (const Write*& log : logs)
      log = session_.memory(Side::kSource)
                .with_word(log, Write::Kind::kStore, slot.cell->place, slot.first, slot.cell->site);
  }
  return log_differs(session_, seen.joint->knowledge, logs[0], logs[1]);
}

// The bounds and the number of laps have been proved by the last `weaken`, which changed nothing.
void Invariant::require(const Observation& seen) {
  const auto knowledge = std::make_shared<const Knowledge>(seen.joint->knowledge);
  const auto forbid = [&](Term violation, const char* what) {
    session_.require(knowledge, violation, what, site());
  };
  // Provenance matters even at address zero, since an offset can lead back into the object.
  const auto differs = [&](const Lane& wider, const Lane& narrower) {
    const Term in_value = !session_.judge.refines(*knowledge, wider, narrower);
    return wider.has_provenance() ? in_value || (!wider.poison && !keeps_provenance(wider, narrower))
                                  : in_value;
  };
  const Valuation valuation = valuation_for(seen);
  const std::vector<Lane> lanes = model(valuation);
  for (size_t i = 0; i < slots_.size(); ++i) {
    const Slot& slot = slots_[i];
    const Lane& real = seen.lanes[i];
    if (slot.cell && !is_in_log(slot)) continue;
    const char* what = "a value is not as the invariant of the loop says";
    if (slot.side == Side::kSource) forbid(differs(real, lanes[i]), what);
    // The target's memory has the word of a cell too, unless that is stale.
    if (slot.side == Side::kTarget || (slot.cell && !slot.is_stale)) forbid(differs(lanes[i], real), what);
    if (real.has_provenance())
      forbid(!real.poison && !is_zero(real.bits) && !equal(real.basis, lanes[i].basis), what);
    if (slot.kind == Slot::Kind::kFree && !slot.may_be_undef)
      forbid(!session_.readings.stability(valuation.groups.at(slot.group).bits),
             "a value of the loop may be undef");
    std::vector<Lane> parts;
    parts.reserve(slot.parts.size());
    for (const size_t part : slot.parts) parts.push_back(lanes[part]);
    if (slot.folds_first) parts.push_back(slot.first);
    // The least or greatest of several members of one set is a member too.
    if (slot.reduction >= Reduction::kSMin) parts.erase(std::ranges::unique(parts).begin(), parts.end());
    forbid(session_.world.terms.truth(!session_.readings.are_independent(*knowledge, parts)),
           "the parts of a reduction share an undef value");
  }
  if (writes_shared_ && !is_alone_)
    forbid(shared_memory_differs(seen), "memory differs at the head of a loop");
}

void Invariant::require(std::span<const Joint> arrivals) {
  require(observe(entry_, head_laps_.number(0)));
  for (const Joint& arrival : arrivals) require(observe(arrival, next_lap()));
}

}  // namespace theriac::refine
