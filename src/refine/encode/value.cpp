#include "refine/encode/value.h"

#include <algorithm>

#include "semantics/evaluate.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxSlots = 512;
constexpr uint32_t kMaxWidth = 4096;

// Whether the layout has a pointer with the flag `o`, whose null is all ones.
bool has_unusual_null(std::string_view layout) {
  for (size_t at = layout.find('p'); at != std::string_view::npos; at = layout.find('p', at + 1)) {
    if (layout.substr(layout.find_first_not_of("ue", at + 1), 1) == "o") return true;
  }
  return false;
}

void add_slots(const TypeTable& types, TypeId id, uint32_t vscale, SmallVector<Slot, 1>& slots) {
  const Type& type = types[id];
  if (id == kVoid || id == kMetadataType) return;
  if (type.scalable && vscale == 0) throw Unsupported("scalable vectors");
  if (type.is_aggregate() || type.is_vector()) {
    const uint64_t count = type.element_count() * (type.is_vector() && type.scalable ? vscale : 1);
    if (count > kMaxSlots) throw Unsupported("a value with this many elements");
    for (uint64_t i = 0; i < count; ++i) add_slots(types, type.element_at(i), vscale, slots);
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
  if (id == kPtr && type.bits != types.index_width(id))
    throw Unsupported("a `ptr` that is wider than its address");
  if (types.is_non_integral(id) && has_unusual_null(types.layout().text() + ':'))
    throw Unsupported("a null pointer that is not zero");
  if (slots.size() == kMaxSlots) throw Unsupported("a value with this many elements");
  slots.push_back({*lane, id, false, type.address_space});
}

}  // namespace

SmallVector<Slot, 1> slots_of(const TypeTable& types, TypeId type, uint32_t vscale) {
  SmallVector<Slot, 1> slots;
  add_slots(types, type, vscale, slots);
  return slots;
}

bool contains_type(const TypeTable& types, TypeId type, FunctionRef<bool(const Type&)> test) {
  const Type& info = types[type];
  if (test(info)) return true;
  if (info.is_array() || info.is_vector()) return contains_type(types, info.element, test);
  return info.is_struct() &&
         std::ranges::any_of(info.members, [&](TypeId member) { return contains_type(types, member, test); });
}

bool mentions_type(const Function& fn, FunctionRef<bool(const Type&)> test) {
  IdSet<TypeId> seen;
  const auto passes = [&](TypeId type) { return seen.insert(type) && contains_type(fn.types(), type, test); };
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (passes(fn[Function::argument(i)].type)) return true;
  }
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Inst& inst = fn[id];
      if (passes(inst.type) || (inst.op == Opcode::kAlloca && passes(inst.allocation().type)) ||
          (inst.op == Opcode::kGetElementPtr && passes(inst.source_element_type())) ||
          std::ranges::any_of(fn.operands(id), [&](Value operand) { return passes(fn.type_of(operand)); }))
        return true;
    }
  }
  return false;
}

std::string signature_of(const TypeTable& types, TypeId type) {
  const SmallVector<Slot, 1> slots = slots_of(types, type, 1);
  const Type& info = types[type];
  if (info.is_aggregate()) {
    std::string text = !info.is_struct() ? "[" : info.packed ? "<{" : "{";
    for (uint64_t i = 0; i < info.element_count(); ++i) text += signature_of(types, info.element_at(i));
    return text + ")";
  }
  std::string text = !info.is_vector() ? "(" : info.scalable ? "<vscale " : "<";
  for (const Slot& slot : slots) {
    text += slot.type.is_float() ? "f" + std::to_string(static_cast<int>(slot.type.format)) + " "
            : slot.id == kPtr    ? "p"
            : slot.space != 0    ? "p" + std::to_string(slot.space) + " "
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
  result.space = a.space;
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

// A pointer may gain provenance that it lacked. At address zero of space 0, provenance is of no use. In other
// spaces an object may lie there, and a pointer to zero without provenance stands for null.
Term refines(const Lane& source, const Lane& target) {
  Term same = !target.poison && equal(source.bits, target.bits);
  if (source.is_pointer()) {
    const Term is_null =
        source.space == 0 ? is_zero(source.bits) : is_zero(source.bits) && is_zero(target.object);
    same = same && (equal(source.object, target.object) || is_zero(source.object) || is_null);
  }
  if (source.is_byte) same = same && keeps_provenance(source, target);
  if (!source.mask.exists()) return source.poison || same;
  const Term keeps_bits = is_zero((target.poison_bits() | (source.bits ^ target.bits)) & ~source.mask);
  return source.has_provenance() ? keeps_bits && (source.poison || same) : keeps_bits;
}

}  // namespace theriac::refine
