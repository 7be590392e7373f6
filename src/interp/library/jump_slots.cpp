#include "interp/library/jump_slots.h"

#include "ir/views.h"

namespace theriac::interp {
namespace {

bool is_plain_use(const Function& fn, InstId user, uint32_t position) {
  if (const std::optional<MemIntrinsicRef> call = as<MemIntrinsicRef>(fn, user)) return !call->is_volatile();
  if (const std::optional<AccessRef> access = as<AccessRef>(fn, user))
    return position == access->address_position() && !fn[user].has(Flags::kVolatile);
  return fn[user].op == Opcode::kGetElementPtr || LifetimeRef::matches(fn, user);
}

// None if the pointer is not an offset from a stack slot.
InstId slot_below(const Function& fn, Value pointer) {
  // In unreachable code, a getelementptr may be its own base.
  constexpr unsigned kMaxOffsets = 64;
  for (unsigned i = 0; i < kMaxOffsets && fn.op_of(pointer) == Opcode::kGetElementPtr && pointer.is_local();
       ++i)
    pointer = fn.operand(pointer.inst(), 0);
  return fn.op_of(pointer) == Opcode::kAlloca ? pointer.inst() : InstId{};
}

}  // namespace

const std::vector<const Op*>& JumpSlots::promotable_slots(const Code& code) {
  const auto [entry, is_new] = promotable_.try_emplace(&code);
  if (!is_new) return entry->second;
  const Function& fn = *code.fn;
  IdSet<InstId> pinned;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
        if (const InstId slot = slot_below(fn, fn.operand(id, i)); slot && !is_plain_use(fn, id, i))
          pinned.insert(slot);
      }
    }
  }
  for (const Op& op : code.ops) {
    if (op.inst && fn[op.inst].op == Opcode::kAlloca && fn[op.inst].block == fn.entry() &&
        !pinned.contains(op.inst))
      entry->second.push_back(&op);
  }
  return entry->second;
}

// The frames of a thread end in the opposite order of their serial numbers.
JumpSlots::Snapshots& JumpSlots::live_snapshots() {
  const std::span<const Frame> frames = machine_.stack().frames();
  Snapshots& snapshots = snapshots_[machine_.stack().thread()];
  while (!snapshots.empty()) {
    const auto last = std::prev(snapshots.end());
    const size_t depth = last->second.depth;
    if (depth <= frames.size() && frames[depth - 1].serial == last->first.first) break;
    snapshots.erase(last);
  }
  return snapshots;
}

void JumpSlots::remember(uint64_t buffer) {
  const Frame& frame = machine_.stack().top();
  Snapshot snapshot{machine_.stack().depth()};
  for (const Op* op : promotable_slots(*frame.code)) {
    // A slot that comes after the call does not exist yet.
    const Object* object =
        op < frame.next ? machine_.memory().live(frame.registers[op->result].object) : nullptr;
    if (object == nullptr || !object->alive) continue;
    snapshot.slots.push_back({object->id,
                              {object->bytes, object->bytes + object->size},
                              {object->unknown, object->unknown + object->size}});
  }
  live_snapshots()[{frame.serial, buffer}] = std::move(snapshot);
}

void JumpSlots::poison_changes(uint64_t buffer) {
  const Snapshots& snapshots = live_snapshots();
  const auto found = snapshots.find({machine_.stack().top().serial, buffer});
  if (found == snapshots.end()) return;
  uint32_t origin = 0;
  for (const Slot& slot : found->second.slots) {
    Object* object = machine_.memory().live(slot.object);
    for (size_t i = 0; object != nullptr && i < slot.bytes.size(); ++i) {
      if (object->bytes[i] == slot.bytes[i] && object->unknown[i] == slot.unknown[i]) continue;
      if (origin == 0)
        origin = machine_.history().create(
            "the variable is not volatile, and has changed between setjmp and longjmp");
      object->fill(i, 1, Cell::poisoned(origin, 8));
    }
  }
}

}  // namespace theriac::interp
