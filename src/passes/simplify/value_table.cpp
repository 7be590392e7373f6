#include "passes/simplify/value_table.h"

#include <bit>

#include "base/hash.h"
#include "ir/call.h"

namespace theriac::simplify {
namespace {

// The part of `Inst::extra` that tells computations apart. A comparison and its mirror image get the same
// number. A phi gets that of its block, because only phis of one block can be equal.
uint32_t essence_of_extra(const Inst& inst) {
  if (inst.op == Opcode::kPhi) return inst.block.index();
  if (inst.op == Opcode::kCall) return inst.call().site.index();
  return is_compare(inst.op) ? std::min(inst.extra, static_cast<uint32_t>(swapped(inst.predicate())))
                             : inst.extra;
}

// The attributes of a call belong to the positions of its arguments, so it must have none there.
bool is_commutative_call(const Function& fn, InstId id) {
  if (fn.operand_count(id) != argument_position(2)) return false;
  return is_commutative(intrinsic_of(fn, id)) &&
         fn.module().attributes[CallRef(fn, id).site().attributes].size() <= parameter_slot(0);
}

}  // namespace

void ValueTable::start(const Function& fn, const DominatorTree& dominators) {
  fn_ = &fn;
  dominators_ = &dominators;
  entries_.assign(std::bit_ceil(fn.inst_count() + 8), {});
  memory_states_.clear();
  used_ = 0;
}

uint32_t ValueTable::hash(InstId id) const {
  const Inst& inst = (*fn_)[id];
  const std::span<const Value> operands = fn_->operands(id);
  uint64_t state =
      hash_words(uint64_t{inst.type.index()} << 8 | static_cast<uint8_t>(inst.op), essence_of_extra(inst));
  if (is_commutative(inst.op) || is_compare(inst.op) ||
      (inst.op == Opcode::kCall && is_commutative_call(*fn_, id))) {
    const auto [low, high] = std::minmax({operands.last(2)[0].bits(), operands.back().bits()});
    return static_cast<uint32_t>(hash_mix(state, uint64_t{high} << 32 | low));
  }
  for (const Value operand : operands) state = hash_mix(state, operand.bits());
  return static_cast<uint32_t>(state);
}

bool ValueTable::computes_same(InstId a, InstId b) const {
  const Inst& first = (*fn_)[a];
  const Inst& second = (*fn_)[b];
  if (first.op != second.op || first.type != second.type ||
      essence_of_extra(first) != essence_of_extra(second))
    return false;
  const std::span<const Value> left = fn_->operands(a);
  const std::span<const Value> right = fn_->operands(b);
  if (std::ranges::equal(left, right) && (!is_compare(first.op) || first.extra == second.extra)) return true;
  if (first.op == Opcode::kCall && is_commutative_call(*fn_, a))
    return right.size() == left.size() && left[0] == right[0] && left[1] == right[2] && left[2] == right[1];
  const bool may_swap =
      is_compare(first.op) ? first.predicate() == swapped(second.predicate()) : is_commutative(first.op);
  return may_swap && left[0] == right[1] && left[1] == right[0];
}

void ValueTable::grow() {
  const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(2 * entries_.size()));
  const size_t mask = entries_.size() - 1;
  for (const Entry entry : old) {
    size_t slot = entry.hash & mask;
    if (!entry.id) continue;
    while (entries_[slot].id) slot = (slot + 1) & mask;
    entries_[slot] = entry;
  }
}

InstId ValueTable::find_or_insert(InstId id, uint32_t memory_state) {
  if (4 * used_ > 3 * entries_.size()) grow();
  const auto key = hash(id) + memory_state * 0x9e3779b1;
  if (memory_state != 0) memory_states_[id] = memory_state;
  const size_t mask = entries_.size() - 1;
  // An expression that is made and erased again and again would otherwise fill an ever longer run of slots.
  Entry* erased = nullptr;
  for (size_t slot = key & mask;; slot = (slot + 1) & mask) {
    Entry& entry = entries_[slot];
    if (!entry.id) {
      if (erased == nullptr) ++used_;
      (erased != nullptr ? *erased : entry) = {key, id};
      return {};
    }
    if (entry.hash != key || entry.id == id) continue;
    if (fn_->is_erased(entry.id)) {
      erased = &entry;
    } else if (computes_same(entry.id, id) && memory_states_.get(entry.id) == memory_state) {
      if (dominators_->dominates((*fn_)[entry.id].block, (*fn_)[id].block)) return entry.id;
      entry.id = id;
      return {};
    }
  }
}

}  // namespace theriac::simplify
