// Only the operands that may be slices are looked at. Use counts reveal whether there are others.
#include "passes/sroa/stack_slots.h"

#include "cfg/dominators.h"
#include "ir/address.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/util/byte_retyper.h"

namespace theriac::sroa {
namespace {

constexpr uint64_t kMaxSlotSize = 1 << 28;

}  // namespace

void StackSlots::collect(bool may_split) {
  may_split_ = may_split;
  uses_byte_types_ = fn_.module().may_gain_byte_types;
  count_ = 0;
  addresses_.clear();
  changed.clear();
  byte_stores.clear();
  reads_single_bits_ = false;
  for (const InstId id : fn_.insts(fn_.entry())) {
    if (!is_static_alloca(fn_, id) || fn_[id].allocation().swift_error) continue;
    const std::optional<uint64_t> size = allocated_size(fn_, id);
    if (size && *size <= kMaxSlotSize) add_slot(id, static_cast<uint32_t>(*size));
  }
  if (count_ == 0) return;

  is_scanning_ = true;
  for (const BlockId block : context_.analyses.dominators().preorder()) {
    if (fn_.has_records()) note_declarations(fn_.leading_records(block));
    for (InstId id = fn_.first(block); id; id = fn_.next(id)) {
      visit(id);
      if (fn_.has_records()) note_declarations(fn_.records_after(id));
    }
  }
  is_scanning_ = false;
}

Slot& StackSlots::add_slot(InstId alloca, uint32_t size) {
  if (count_ == slots_.size()) slots_.emplace_back();
  Slot& slot = slots_[count_++];
  slot.slices.clear();
  slot.declarations.clear();
  slot = {.alloca = alloca,
          .size = size,
          .other_uses = fn_[alloca].use_count,
          .slices = std::move(slot.slices),
          .declarations = std::move(slot.declarations)};
  addresses_[alloca] = {&slot, 0};
  return slot;
}

void StackSlots::add_user(InstId id) { visit(id); }

void StackSlots::note_declarations(Function::RecordRange records) {
  for (const RecordId id : records) {
    if (fn_[id].kind != DebugRecord::Kind::kDeclare || fn_.operands(id).size() != 1) continue;
    const SlotAddress address = address_of(fn_.operands(id)[0]);
    if (address.slot != nullptr && address.offset == 0) address.slot->declarations.push_back(fn_[id]);
  }
}

void StackSlots::visit(InstId id) {
  const Inst& inst = fn_[id];
  switch (inst.op) {
    case Opcode::kLoad:
      if (const Type& type = fn_.types()[inst.type]; type.is_vector())
        reads_single_bits_ |= fn_.types()[type.element].bits % 8 != 0;
      if (fn_.types().has_byte_lanes(inst.type)) {
        uses_byte_types_ = true;
        if (starts_copy(id)) return;
      }
      return visit_access(id, Slice::Kind::kLoad, LoadRef(fn_, id).address(), inst.type);
    case Opcode::kStore: {
      const StoreRef store(fn_, id);
      if (fn_.types().has_byte_lanes(store.type())) {
        uses_byte_types_ = true;
        if (const InstId load = fn_.previous(id); load && starts_copy(load)) return visit_copy(id);
      }
      if (is_moved_bytes(fn_.types(), store.type()) && store.is_simple()) byte_stores.push_back(id);
      return visit_access(id, Slice::Kind::kStore, store.address(), store.type());
    }
    case Opcode::kCall: return visit_call(id);
    case Opcode::kGetElementPtr: {
      SlotAddress address = address_of(GepRef(fn_, id).base());
      if (address.slot == nullptr) return;
      const std::optional<int64_t> offset = constant_offset(fn_, id);
      if (!offset || __builtin_add_overflow(address.offset, *offset, &address.offset)) return;
      if (is_scanning_) address.slot->other_uses += inst.use_count - 1;
      addresses_[id] = address;
      return;
    }
    default: return;
  }
}

// Cutting a copy in pieces is exact, and far simpler than putting its value together from them.
bool StackSlots::starts_copy(InstId load) const {
  if (!is_scanning_ || !may_split_ || fn_[load].op != Opcode::kLoad || !fn_[load].is_simple() ||
      !fn_.has_one_use(load))
    return false;
  const Type& type = fn_.types()[fn_[load].type];
  const std::optional<StoreRef> store = as<StoreRef>(fn_, fn_.next(load));
  return type.is_byte() && type.bits % 8 == 0 && type.store_size() <= kMaxMovedBytes && store &&
         store->is_simple() && store->value() == Value(load) &&
         address_of(store->address()).slot != address_of(LoadRef(fn_, load).address()).slot;
}

void StackSlots::visit_copy(InstId store) {
  const LoadRef load(fn_, StoreRef(fn_, store).value());
  const uint64_t size = fn_.types()[load.type()].store_size();
  if (const SlotAddress to = address_of(StoreRef(fn_, store).address()); to.slot != nullptr)
    add_slice({store, Slice::Kind::kCopyIn}, to, size);
  if (const SlotAddress from = address_of(load.address()); from.slot != nullptr)
    add_slice({store, Slice::Kind::kCopyOut}, from, size);
}

void StackSlots::visit_access(InstId id, Slice::Kind kind, Value address, TypeId type) {
  const SlotAddress place = address_of(address);
  if (place.slot == nullptr || !fn_[id].is_simple() || !fn_.types()[type].has_fixed_size()) return;
  add_slice({id, kind, type}, place, fn_.types()[type].store_size());
}

void StackSlots::visit_call(InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn_, id);
  if (is_lifetime_marker(intrinsic)) {
    const SlotAddress address = address_of(LifetimeRef(fn_, id).object());
    const auto kind =
        intrinsic == Intrinsic::kLifetimeStart ? Slice::Kind::kLifetimeStart : Slice::Kind::kLifetimeEnd;
    if (address.slot != nullptr) add_slice({id, kind}, address, address.slot->size);
  } else if (intrinsic == Intrinsic::kAssume) {
    // What a bundle says of the address is of no use once the address is gone.
    for (const Value operand : AssumeRef(fn_, id).bundle_operands()) {
      if (Slot* slot = address_of(operand).slot) add_slice({id, Slice::Kind::kAssume}, {slot, 0}, slot->size);
    }
  } else if (is_memory_intrinsic(intrinsic)) {
    const MemIntrinsicRef call(fn_, id);
    const SlotAddress to = address_of(call.destination());
    const SlotAddress from = is_memset(intrinsic) ? SlotAddress{} : address_of(MemCpyRef(fn_, id).source());
    const std::optional<uint64_t> length = call.constant_length();
    if (to.slot == from.slot || !length || call.is_volatile()) return;
    if (to.slot != nullptr)
      add_slice({id, is_memset(intrinsic) ? Slice::Kind::kFill : Slice::Kind::kCopyIn}, to, *length);
    if (from.slot != nullptr) add_slice({id, Slice::Kind::kCopyOut}, from, *length);
  }
}

void StackSlots::add_slice(Slice slice, SlotAddress address, uint64_t size) {
  Slot& slot = *address.slot;
  const auto begin = static_cast<uint64_t>(address.offset);
  const bool is_in_bounds = begin <= slot.size && size <= slot.size - begin;
  if (is_scanning_) {
    if (is_in_bounds) --slot.other_uses;
  } else {
    if (!is_in_bounds) ++slot.other_uses;
    slot.is_in_program_order = false;
    changed.push_back(&slot);
  }
  if (!is_in_bounds) return;
  slice.begin = static_cast<uint32_t>(begin);
  slice.end = static_cast<uint32_t>(begin + size);
  slot.slices.push_back(slice);
}

}  // namespace theriac::sroa
