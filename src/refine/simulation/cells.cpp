// The words of memory in an invariant. The target may hold one in a register that the source reads or writes
// in each lap. Such a *cell* stays in one place, or moves on by a stride when the target carries the value
// that it has loaded or stored into the next lap.
#include <fmt/format.h>

#include "ir/views.h"
#include "refine/simulation/invariant.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxCells = 16;
constexpr size_t kMaxTriedCells = 128;

}  // namespace

void Invariant::add_cells() {
  std::vector<Ledger::Entry> entries = session_.ledger.made(entry_.knowledge);
  // Writes come first, since only their promises let the target's copy in memory go stale.
  std::ranges::sort(entries, std::greater(),
                    [](const Ledger::Entry& one) { return std::pair(one.access.writes, one.is_made->id); });
  std::vector<Access> cells;
  for (const auto& [access, is_made] : entries) {
    const std::optional<AccessRef> inst = as<AccessRef>(*access.site.fn, access.site.inst);
    if (!inst || !inst->is_simple() || cells.size() == (is_thorough_ ? kMaxTriedCells : kMaxCells) ||
        access.site.fn->module().layout().big_endian())
      continue;
    const Type& type = access.site.fn->types()[inst->type()];
    const Term object = access.place.object;
    const Object* known = session_.world.find(Side::kSource, object);
    // A cell keeps the provenance only of a pointer of address space 0.
    const bool is_word = !type.is_vector() && !type.is_aggregate() && type.bits == 8 * type.store_size() &&
                         (!type.is_pointer() || inst->type() == kPtr);
    const bool is_shared = !object.is(smt::Op::kIte) && !is_local(object) &&
                           (known == nullptr || (known->is_writable && !known->initializer));
    const auto is_same = [&](const Access& other) { return other.place.bits == access.place.bits; };
    if (is_word && is_shared && std::ranges::none_of(cells, is_same)) cells.push_back(access);
  }
  if (cells.size() > kMaxCells && !is_alone_) {
    smt::TermSet held;
    for (const InstId phi : session_.layout(Side::kTarget).fn.phis(block(Side::kTarget))) {
      for (const Lane& lane : session_.value(Side::kTarget, entry_[Side::kTarget].state, phi))
        held.insert(lane.bits);
    }
    std::ranges::stable_partition(
        cells, [&](const Access& cell) { return held.contains(read_cell(entry_, cell, cell.place).bits); });
  }
  cells.resize(std::min(cells.size(), kMaxCells));
  for (const Access& access : cells) slots_.push_back({.side = Side::kSource, .cell = access});
}

Lane Invariant::place_of(const Slot& slot, Term laps) {
  Lane place = slot.cell->place;
  if (slot.stride == 0) return place;
  place.bits = session_.judge.sums.representative(place.bits + zext(laps, place.bits.width()) *
                                                                   place.bits.number(slot.stride));
  return place;
}

Lane Invariant::read_cell(const Joint& joint, const Access& cell, const Lane& place) {
  const Focus focus(session_, joint.knowledge, cell.site, place, cell.length);
  const Chunk word = session_.memory(Side::kSource)
                         .read(joint[Side::kSource].state.memory, place, cell.length->value.low_word(), {});
  Lane lane = AccessRef(*cell.site.fn, cell.site.inst).type() == kPtr
                  ? word.lane
                  : Lane{word.lane.bits, word.lane.poison};
  // No value stands for bytes that are not initialized, so they must match nothing.
  if (!word.uninitialized.is_zero())
    lane.bits = session_.world.terms.fresh({}, lane.bits.width(), smt::kUndef);
  return lane;
}

// After the first lap, a register that has started as a cell's word may hold a word nearby instead.
void Invariant::find_strides(const Joint& arrival) {
  const std::vector<Ledger::Entry> made = session_.ledger.made(arrival.knowledge);
  for (Slot& slot : slots_) {
    if (!slot.cell || slot.first.bits.is_constant()) continue;
    const auto is_carried = [&](const Lane& place) {
      return std::ranges::any_of(slots_, [&](const Slot& held) {
        return held.side == Side::kTarget && held.group == slot.group && !held.first.poison.is_true() &&
               session_.value(held.side, arrival[held.side].state, held.inst)[held.lane].bits ==
                   read_cell(arrival, *slot.cell, place).bits;
      });
    };
    if (is_carried(slot.cell->place)) continue;
    for (const auto& [access, is_made] : made) {
      const std::optional<WideInt> gap =
          session_.judge.sums.difference(access.place.bits, slot.cell->place.bits);
      if (!gap || access.length != slot.cell->length || !is_carried(access.place)) continue;
      change(slot.stride, gap->signed_value());
      break;
    }
  }
}

// Without writes, a cell that stays in its place needs no entry.
bool Invariant::is_in_log(const Slot& slot) const {
  return slot.cell && !slot.is_dropped && (writes_shared_ || slot.stride != 0);
}

std::vector<Access> Invariant::held_cells() {
  std::vector<Access> held;
  for (const Slot& slot : slots_) {
    if (slot.cell && !slot.is_dropped && has_member(slot.group, Side::kTarget))
      held.push_back({.place = place_of(slot, head_laps_), .length = slot.cell->length});
  }
  return held;
}

const Write* Invariant::with_cells(Side side, const Write* log) {
  for (const bool is_stale : {false, true}) {
    for (size_t i = 0; i < slots_.size(); ++i) {
      const Slot& slot = slots_[i];
      if (!is_in_log(slot) || slot.is_stale != is_stale) continue;
      const Site site = slot.cell->site;
      Lane word = head_lanes_[i];
      const bool is_lost = is_stale && side == Side::kTarget;
      if (is_lost) {
        word = session_.world.unknown(fmt::format("stale word {} of {}", i, name_),
                                      slots_of(site.fn->types(), AccessRef(*site.fn, site.inst).type()))[0];
        word.poison = !session_.never();
      }
      log = session_.memory(side).with_word(log, is_lost ? Write::Kind::kStore : Write::Kind::kKnown,
                                            place_of(slot, head_laps_), word, site);
    }
  }
  return log;
}

}  // namespace theriac::refine
