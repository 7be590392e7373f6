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
  if (a.is_pointer()) {
    result.object = ite(condition, a.object, b.object);
    result.basis = ite(condition, a.basis, b.basis);
  }
  return result;
}

Lanes choose(Term condition, const Lanes& a, const Lanes& b) {
  Lanes result;
  for (size_t i = 0; i < a.size(); ++i) result.push_back(choose(condition, a[i], b[i]));
  return result;
}

// A pointer may gain provenance that it lacked. At address zero provenance is of no use.
Term refines(const Lane& source, const Lane& target) {
  Term same = !target.poison && equal(source.bits, target.bits);
  if (source.is_pointer())
    same = same && (equal(source.object, target.object) || is_zero(source.object) || is_zero(source.bits));
  if (!source.mask.exists()) return source.poison || same;
  const Term keeps_bits = is_zero((target.poison_bits() | (source.bits ^ target.bits)) & ~source.mask);
  return source.is_pointer() ? keeps_bits && (source.poison || same) : keeps_bits;
}

}  // namespace theriac::refine
