#include "refine/lockstep/slots.h"

#include "ir/address.h"
#include "ir/views.h"
#include "refine/encode/value.h"

namespace theriac::refine::lockstep {

Slots::Slots(const Function& fn) : fn_(fn), positions_(fn.inst_id_limit()), behind_(fn.inst_id_limit()) {
  find_slots();
  find_markers();
  for (uint32_t i = 0; i < fn.argument_count(); ++i) behind_[Function::argument(i)] = kFromCaller;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const BlockId block : fn.blocks()) {
      for (const InstId id : fn.insts(block)) {
        has_other_stack_ |= fn[id].op == Opcode::kAlloca && !position_of(id);
        if (!passes_on(id) && !position_of(id)) has_grown |= std::exchange(behind_[id], kFromAnywhere) == 0;
        const std::span<const Value> operands = fn.operands(id);
        for (uint32_t i = 0; i < operands.size(); ++i) {
          const SlotSet given = behind(operands[i]);
          if (fn.type_of(operands[i]) != kPtr) continue;
          if (passes_on(id)) {
            has_grown |= (given & ~behind_[id]) != 0;
            behind_[id] |= given;
          } else if (keeps(id, i)) {
            escaping_ |= given & (kFromCaller - 1);
          }
        }
      }
    }
  }
}

void Slots::find_markers() {
  for (const BlockId block : fn_.blocks()) {
    for (const InstId id : fn_.insts(block)) {
      if (!is_lifetime_marker(intrinsic_of(fn_, id))) continue;
      const Value object = LifetimeRef(fn_, id).object();
      if (!object.is_local()) continue;
      const std::optional<uint32_t> position = position_of(object);
      if (!position) throw Unsupported("the lifetime of this object");
      Slot& slot = slots_[*position];
      if (intrinsic_of(fn_, id) == Intrinsic::kLifetimeStart) {
        slot.has_several_starts = std::exchange(slot.has_start, true);
      } else {
        slot.has_end = true;
      }
    }
  }
}

void Slots::find_slots() {
  bool has_saved_stack = false;
  for (const InstId id : fn_.insts(fn_.entry())) {
    has_saved_stack |= intrinsic_of(fn_, id) == Intrinsic::kStackSave;
    if (!is_static_alloca(fn_, id)) continue;
    const std::optional<uint64_t> size = allocated_size(fn_, id);
    if (!size || has_saved_stack || fn_[id].allocation().swift_error || fn_[id].type != kPtr)
      throw Unsupported("this `alloca`");
    behind_[id] = bit_of(slots_.size());
    has_other_stack_ |= behind_[id] == kFromAnywhere;
    slots_.push_back({id, *size, fn_[id].allocation().align});
    positions_[id] = static_cast<uint32_t>(slots_.size());
  }
  has_other_stack_ |= fn_.types()[fn_.global().value_type].variadic;
  for (uint32_t i = 0; i < fn_.argument_count(); ++i)
    has_other_stack_ |= fn_.attributes(parameter_slot(i)).passes_copy();
}

std::optional<uint32_t> Slots::position_of(Value value) const {
  if (!value.is_local() || positions_[value.inst()] == 0) return std::nullopt;
  return positions_[value.inst()] - 1;
}

bool Slots::passes_on(InstId id) const {
  const Opcode op = fn_[id].op;
  return fn_[id].type == kPtr &&
         (op == Opcode::kGetElementPtr || op == Opcode::kPhi || op == Opcode::kSelect);
}

bool Slots::keeps(InstId id, uint32_t operand) const {
  if (is_simple_access(fn_, id)) return operand != AccessRef(fn_, id).address_position();
  if (!is_call_like(fn_[id].op)) return fn_[id].op != Opcode::kICmp;
  const CallRef call(fn_, id);
  return operand == 0 || operand > call.argument_count() || call.captures(operand - 1) != Captures::none() ||
         call.parameter_has(operand - 1, Attribute::kReturned);
}

bool Slots::may_reach_stack(InstId call) const {
  return has_other_stack_ || escaping_ != 0 || std::ranges::any_of(fn_.operands(call), [&](Value operand) {
           return (behind(operand) & (kFromCaller - 1)) != 0;
         });
}

}  // namespace theriac::refine::lockstep
