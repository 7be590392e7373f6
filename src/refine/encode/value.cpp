#include "refine/encode/value.h"

#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxSlots = 512;
constexpr uint32_t kMaxWidth = 4096;

void add_slots(const TypeTable& types, TypeId id, SmallVector<Slot, 1>& slots) {
  const Type& type = types[id];
  if (id == kVoid || id == kMetadataType) return;
  if (type.scalable) throw Unsupported("scalable vectors");
  if (type.is_aggregate() || type.is_vector()) {
    if (type.element_count() > kMaxSlots) throw Unsupported("a value with this many elements");
    for (uint64_t i = 0; i < type.element_count(); ++i) add_slots(types, type.element_at(i), slots);
    return;
  }
  if (type.is_byte()) {
    if (type.bits > 8 && type.bits % 8 != 0) throw Unsupported("this type");
    if (slots.size() + type.store_size() > kMaxSlots) throw Unsupported("a value with this many elements");
    const LaneType byte = LaneType::integer(static_cast<uint32_t>(std::min<uint64_t>(type.bits, 8)));
    for (uint64_t i = 0; i < type.store_size(); ++i) slots.push_back({byte, id, true});
    return;
  }
  const std::optional<LaneType> lane = semantics::lane_type(types, id);
  if (!lane || lane->width > kMaxWidth || (type.is_float() && type.format == FloatFormat::kPpcDoubleDouble))
    throw Unsupported("this type");
  if (type.is_pointer() && (id != kPtr || type.bits != types.index_width(id)))
    throw Unsupported("this address space");
  if (slots.size() == kMaxSlots) throw Unsupported("a value with this many elements");
  slots.push_back({*lane, id});
}

}  // namespace

SmallVector<Slot, 1> slots_of(const TypeTable& types, TypeId type) {
  SmallVector<Slot, 1> slots;
  add_slots(types, type, slots);
  return slots;
}

std::string signature_of(const TypeTable& types, TypeId type) {
  const SmallVector<Slot, 1> slots = slots_of(types, type);
  const Type& info = types[type];
  if (info.is_aggregate()) {
    std::string text = !info.is_struct() ? "[" : info.packed ? "<{" : "{";
    for (uint64_t i = 0; i < info.element_count(); ++i) text += signature_of(types, info.element_at(i));
    return text + ")";
  }
  std::string text = info.is_vector() ? "<" : "(";
  for (const Slot& slot : slots) {
    text += slot.type.is_float() ? "f" + std::to_string(static_cast<int>(slot.type.format)) + " "
            : slot.id == kPtr    ? "p"
            : slot.is_byte       ? "b" + std::to_string(types[slot.id].bits) + " "
                                 : "i";
    text += std::to_string(slot.type.width);
  }
  return text + ")";
}

void Lane::set_poison_bits(Term poison_bits) {
  poison = !is_zero(poison_bits);
  mask =
      poison_bits.is_zero() || poison_bits.is_all_ones() || poison_bits.width() == 1 ? Term() : poison_bits;
}

void Lane::poison_if(Term condition) {
  poison = poison || condition;
  if (mask.exists()) mask = ite(condition, mask.number(-1), mask);
}

void Lane::clear_poison() {
  poison = bits->table->truth(false);
  mask = {};
}

Lane choose(Term condition, const Lane& a, const Lane& b) {
  const bool has_mask = a.mask.exists() || b.mask.exists();
  // The bits of poison mean nothing, so they need not be chosen.
  if (!has_mask && (a.poison.is_true() || b.poison.is_true())) {
    Lane other = a.poison.is_true() ? b : a;
    other.poison = ite(condition, a.poison, b.poison);
    return other;
  }
  Lane result{ite(condition, a.bits, b.bits), ite(condition, a.poison, b.poison)};
  if (has_mask) result.mask = ite(condition, a.poison_bits(), b.poison_bits());
  result.is_byte = a.is_byte;
  if (a.has_provenance()) {
    result.object = ite(condition, a.object, b.object);
    result.basis = ite(condition, a.basis, b.basis);
  }
  result.position = !a.position.exists()   ? b.position
                    : !b.position.exists() ? a.position
                                           : ite(condition, a.position, b.position);
  return result;
}

Lanes choose(Term condition, const Lanes& a, const Lanes& b) {
  Lanes result;
  for (size_t i = 0; i < a.size(); ++i) result.push_back(choose(condition, a[i], b[i]));
  return result;
}

Lane offset_by(Lane pointer, uint64_t bytes) {
  pointer.bits = pointer.bits + pointer.bits.number(static_cast<int64_t>(bytes));
  return pointer;
}

Term is_aligned(Term address, Align align) {
  return align.log2 == 0 ? address->table->truth(true)
                         : is_zero(extract(address, 0, std::min<uint32_t>(align.log2, address.width())));
}

Term keeps_provenance(const Lane& source, const Lane& target) {
  Term same = equal(source.object, target.object);
  if (source.position.exists() && target.position.exists())
    same = same && equal(source.position, target.position);
  return is_zero(source.object) || same;
}

// A pointer may gain provenance that it lacked. At address zero provenance is of no use.
Term refines(const Lane& source, const Lane& target) {
  Term same = !target.poison && equal(source.bits, target.bits);
  if (source.is_pointer())
    same = same && (equal(source.object, target.object) || is_zero(source.object) || is_zero(source.bits));
  if (source.is_byte) same = same && keeps_provenance(source, target);
  if (!source.mask.exists()) return source.poison || same;
  const Term keeps_bits = is_zero((target.poison_bits() | (source.bits ^ target.bits)) & ~source.mask);
  return source.has_provenance() ? keeps_bits && (source.poison || same) : keeps_bits;
}

}  // namespace theriac::refine
