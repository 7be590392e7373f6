// The loads and stores of a vector loop.
#include "ir/views.h"
#include "passes/vectorize/body_widener.h"

namespace theriac::vectorize {
namespace {

Align alignment_of(const Function& fn, const LoopAccess& access) {
  const auto offsets = static_cast<uint64_t>(access.size | access.step);
  return std::min(fn[access.id].access().align, Align::of(offsets & (0 - offsets)));
}

}  // namespace

Value BodyWidener::reversed(Value vector) const {
  const auto elements = static_cast<uint32_t>(fn_.types()[fn_.type_of(vector)].count);
  SmallVector<uint32_t, 16> order;
  // Both counts are powers of two, so this complements the number of the lane and keeps the place within it.
  for (uint32_t i = 0; i < elements; ++i) order.push_back(i ^ (elements - elements / plan_.lanes));
  return shuffle(fn_, body_, order, vector);
}

// The address is that of the part's first iteration.
Value BodyWidener::consecutive_part(const LoopAccess& access, Value address, uint32_t part) {
  const bool is_load = fn_[access.id].op == Opcode::kLoad;
  const Align align = alignment_of(fn_, access);
  const auto in_memory_order = [&](Value vector) { return access.step < 0 ? reversed(vector) : vector; };
  if (access.step < 0) address = body_.pointer_add(address, (plan_.lanes - 1) * access.step, Flags::kNone);
  const Value stored = is_load ? Value{} : in_memory_order(stored_part(access, part));
  const TypeId type = is_load ? vector_of(fn_[access.id].type) : fn_.type_of(stored);
  InstId result;
  if (access.is_masked) {
    const Value mask = masks_[fn_[access.id].block][part];
    const AttributeListId aligned = fn_.module().attributes.with({}, parameter_slot(is_load ? 0 : 1),
                                                                 {.has_align = true, .align = align});
    result =
        is_load ? body_.intrinsic(Intrinsic::kMaskedLoad, type,
                                  std::array{address, mask, fn_.constants().poison(type)}, aligned)
                : body_.intrinsic(Intrinsic::kMaskedStore, kVoid, std::array{stored, address, mask}, aligned);
  } else {
    result = is_load ? body_.load(type, address, align) : body_.store(stored, address, align);
  }
  if (dominators_.dominates(fn_[access.id].block, loops_.latch(plan_.loop)) && !plan_.is_search())
    edit_.set_attachment(result, AttachmentKind::kTbaa, fn_.attachment(access.id, AttachmentKind::kTbaa));
  return is_load ? in_memory_order(result) : result;
}

// A conditional store that overwrites an earlier one takes the lanes that are masked off from that.
Value BodyWidener::stored_part(const LoopAccess& store, uint32_t part) {
  const Value own = parts_of(StoreRef(fn_, store.id).value())[part];
  if (!store.overwrites) return own;
  const Value earlier =
      stored_part(*std::ranges::find(plan_.accesses, store.overwrites, &LoopAccess::id), part);
  return body_.select(masks_[fn_[store.id].block][part], own, earlier);
}

// A lane that is masked off goes to a spare stack slot, which saves a branch that may be hard to predict.
Value BodyWidener::lane_by_lane(const LoopAccess& access, uint32_t part,
                                FunctionRef<Value(uint32_t)> address_of) {
  const Align align = alignment_of(fn_, access);
  const Value stored = fn_[access.id].op == Opcode::kStore ? stored_part(access, part) : Value{};
  if (access.is_masked && !spare_slot_)
    spare_slot_ = Builder(edit_, fn_.first(fn_.entry())).allocate(kI64, Align::of(8));
  SmallVector<Value, 16> loaded;
  for (uint32_t lane = 0; lane < plan_.lanes; ++lane) {
    Value address = address_of(lane);
    if (access.is_masked) {
      const Value is_active = extract_lane(fn_, body_, masks_[fn_[access.id].block][part], lane);
      address = body_.select(is_active, address, spare_slot_);
    }
    if (stored) body_.store(extract_lane(fn_, body_, stored, lane), address, align);
    if (!stored) loaded.push_back(body_.load(fn_[access.id].type, address, align));
  }
  return stored ? Value{} : pack_lanes(fn_, body_, loaded);
}

// The address is that of the group. Each load reads all of it, and those with no store between them become
// one later.
Value BodyWidener::interleaved_part(const LoopAccess& access, Value address, uint32_t part) {
  const auto factor = static_cast<uint32_t>(access.step / access.size);
  const Align align = alignment_of(fn_, access);
  if (fn_[access.id].op == Opcode::kLoad) {
    const TypeId group = fn_.types().vector(fn_[access.id].type, uint64_t{factor} * plan_.lanes);
    return every(access.member, factor, body_.load(group, address, align));
  }
  SmallVector<Value, 8> members(factor, Value{});
  for (const LoopAccess& store : plan_.accesses) {
    if (store.shape == LoopAccess::Shape::kInterleaved &&
        (store.id == access.id || store.written_by == access.id))
      members[static_cast<size_t>(store.member)] = stored_part(store, part);
  }
  SmallVector<uint32_t, 16> order;
  for (uint32_t i = 0; i < factor * plan_.lanes; ++i) order.push_back(i % factor * plan_.lanes + i / factor);
  return body_.store(shuffle(fn_, body_, order, concatenate(fn_, body_, members)), address, align);
}

Value BodyWidener::indexed_part(const LoopAccess& access, uint32_t part) {
  const Value address = AccessRef(fn_, access.id).address();
  const Value subscript = subscript_of(fn_, loops_, plan_.loop, access.id);
  return lane_by_lane(access, part, [&](uint32_t lane) -> Value {
    Value own = extract_lane(fn_, body_, parts_of(subscript)[part], lane);
    if (subscript == address) return own;
    const GepRef gep(fn_, address);
    const Value index = gep.only_index();
    if (subscript != index) own = body_.cast(fn_.op_of(index), own, fn_.type_of(index));
    return body_.insert(fn_[gep.id()].operation(), {gep.base(), own});
  });
}

BodyWidener::Parts BodyWidener::widen_access(const LoopAccess& access) {
  using enum LoopAccess::Shape;
  Parts parts;
  if (access.written_by) return parts;
  if (access.shape == kIndexed) {
    for (uint32_t part = 0; part < plan_.parts; ++part) parts.push_back(indexed_part(access, part));
    return parts;
  }
  // The members of a group all compute its address, so that their loads are seen to be equal.
  const int64_t inset = access.member * access.size;
  const Value first = setup_.pointer_add(
      access.addresses.base, access.addresses.start.plus(-inset).expand(fn_, setup_), Flags::kNone);
  // The vector loop runs only if it stores nothing there.
  if (access.shape == kUniform)
    return Parts(plan_.parts, broadcast(setup_, setup_.load(fn_[access.id].type, first, {})));
  const auto stride = static_cast<uint64_t>(std::abs(access.step));
  const Value position =
      access.step > 0 ? index_ : body_.binary(Opcode::kSub, fn_.constants().zero(fn_[index_].type), index_);
  const TypeId element = stride == 1 ? kI8 : fn_.types().array(kI8, stride);
  const Value current =
      body_.insert({Opcode::kGetElementPtr, kPtr, Flags::kNone, element.index()}, {first, position});
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    const Value address = body_.pointer_add(current, int64_t{part} * plan_.lanes * access.step, Flags::kNone);
    const auto address_of = [&](uint32_t lane) {
      return body_.pointer_add(address, lane * access.step, Flags::kNone);
    };
    parts.push_back(access.shape == kConsecutive ? consecutive_part(access, address, part)
                    : access.shape == kStrided   ? lane_by_lane(access, part, address_of)
                                                 : interleaved_part(access, address, part));
  }
  return parts;
}

}  // namespace theriac::vectorize
