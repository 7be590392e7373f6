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
  const Value stored = is_load ? Value{} : in_memory_order(parts_of(StoreRef(fn_, access.id).value())[part]);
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
  if (dominators_.dominates(fn_[access.id].block, loops_.latch(plan_.loop)))
    edit_.set_attachment(result, AttachmentKind::kTbaa, fn_.attachment(access.id, AttachmentKind::kTbaa));
  return is_load ? in_memory_order(result) : result;
}

Value BodyWidener::strided_part(const LoopAccess& access, Value address, uint32_t part) {
  const Align align = alignment_of(fn_, access);
  SmallVector<Value, 16> loaded;
  for (uint32_t lane = 0; lane < plan_.lanes; ++lane) {
    const Value element = body_.pointer_add(address, lane * access.step, Flags::kNone);
    if (fn_[access.id].op == Opcode::kLoad) {
      loaded.push_back(body_.load(fn_[access.id].type, element, align));
    } else {
      body_.store(extract_lane(fn_, body_, parts_of(StoreRef(fn_, access.id).value())[part], lane), element,
                  align);
    }
  }
  return loaded.empty() ? Value{} : pack_lanes(fn_, body_, loaded);
}

// Each member loads the whole group. Those with no store between them become one later.
Value BodyWidener::interleaved_part(const LoopAccess& access, Value address) {
  const int64_t factor = access.step / access.size;
  const TypeId group = fn_.types().vector(fn_[access.id].type, static_cast<uint64_t>(factor) * plan_.lanes);
  return every(access.member, factor, body_.load(group, address, alignment_of(fn_, access)));
}

BodyWidener::Parts BodyWidener::widen_indexed(InstId load) {
  const GepRef gep(fn_, LoadRef(fn_, load).address());
  const Value index = gep.only_index();
  const Value subscript = subscript_of(fn_, load);
  Parts parts;
  for (const Value subscripts : Parts(parts_of(subscript))) {
    SmallVector<Value, 16> loaded;
    for (uint32_t lane = 0; lane < plan_.lanes; ++lane) {
      Value own = extract_lane(fn_, body_, subscripts, lane);
      if (subscript != index) own = body_.cast(fn_.op_of(index), own, fn_.type_of(index));
      const Value address = body_.insert(fn_[gep.id()].operation(), {gep.base(), own});
      loaded.push_back(body_.load(fn_[load].type, address, fn_[load].access().align));
    }
    parts.push_back(pack_lanes(fn_, body_, loaded));
  }
  return parts;
}

BodyWidener::Parts BodyWidener::widen_access(const LoopAccess& access) {
  using enum LoopAccess::Shape;
  if (access.shape == kIndexed) return widen_indexed(access.id);
  // Interleaved loads share the address of their group, so that they are seen to be equal.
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
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    const Value address = body_.pointer_add(current, int64_t{part} * plan_.lanes * access.step, Flags::kNone);
    parts.push_back(access.shape == kConsecutive ? consecutive_part(access, address, part)
                    : access.shape == kStrided   ? strided_part(access, address, part)
                                                 : interleaved_part(access, address));
  }
  return parts;
}

}  // namespace theriac::vectorize
