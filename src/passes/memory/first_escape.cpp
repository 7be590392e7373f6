#include "passes/memory/first_escape.h"

#include "analysis/address.h"
#include "analysis/nonlocal_exits.h"
#include "cfg/dominators.h"
#include "ir/views.h"

namespace theriac {
namespace {

// Whether the user keeps no trace of the pointer. Anything that is not understood counts as an escape.
bool only_accesses(const Function& fn, InstId user, uint32_t position) {
  if (const std::optional<AccessRef> access = as<AccessRef>(fn, user))
    return position == access->address_position() && !access->has(Flags::kVolatile);
  const Intrinsic intrinsic = intrinsic_of(fn, user);
  return is_lifetime_marker(intrinsic) ||
         (is_memory_intrinsic(intrinsic) && !CallRef(fn, user).is_volatile());
}

}  // namespace

// A path can lead to an earlier block only along retreating edges, so it stays within the span that they
// cover.
void FirstEscapes::prepare() {
  is_ready_ = true;
  times_.clear();
  slots_.clear();
  escape_times_.clear();
  const DominatorTree& order = context_.analyses.dominators();
  uint32_t time = 0;
  uint32_t cycle_end = 0;  // one more than the position of the last block of the current span
  bool may_come_back = false;
  for (const BlockId block : order.reverse_postorder()) {
    const uint32_t position = order.reverse_postorder_position(block);
    if (position >= cycle_end && !may_come_back) ++time;
    for (const Edge edge : fn_.predecessors(block)) {
      if (order.goes_back(edge.block, block))
        cycle_end = std::max(cycle_end, order.reverse_postorder_position(edge.block) + 1);
    }
    const auto escape = [&](Value pointer) {
      if (const InstId slot = slot_of(pointer); slot && !escape_times_.contains(slot))
        escape_times_[slot] = time;
    };
    for (const InstId id : fn_.insts(block)) {
      if (position >= cycle_end && !may_come_back) ++time;
      times_[id] = time;
      const Opcode op = fn_[id].op;
      // After a `setjmp`, any call may lead back to it.
      may_come_back |= is_call_like(op) && returns_twice(fn_, CallRef(fn_, id));
      if (op == Opcode::kAlloca) slots_[id] = id;
      const std::span<const Value> operands = fn_.operands(id);
      if (op == Opcode::kGetElementPtr && fn_.types().is_pointer(fn_[id].type)) {
        if (const InstId slot = slot_of(operands[GepRef::kBase])) slots_[id] = slot;
        continue;
      }
      for (uint32_t i = 0; i < operands.size(); ++i) {
        if (slot_of(operands[i]) && !only_accesses(fn_, id, i)) escape(operands[i]);
      }
    }
    // The phi of a loop's header came up before the pointer that it gets along the back edge.
    for (const Edge edge : fn_.successors(block)) {
      for (const InstId phi : fn_.phis(edge.block)) escape(fn_.operand(phi, edge.index));
    }
  }
}

bool FirstEscapes::is_hidden_from(InstId slot, InstId id) {
  if (!is_ready_) prepare();
  if (std::ranges::any_of(fn_.operands(id), [&](Value operand) { return slot_of(operand) == slot; }))
    return false;
  // A load through a pointer from before the escape cannot read the slot, even if it runs later.
  if (const std::optional<LoadRef> load = as<LoadRef>(fn_, id); load && load->is_simple()) {
    const Value origin = underlying_object(fn_, load->address());
    if (fn_.op_of(origin) == Opcode::kLoad) id = origin.inst();
  }
  return !escape_times_.contains(slot) || times_.get(id) < escape_times_.get(slot);
}

}  // namespace theriac
