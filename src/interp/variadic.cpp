#include "interp/variadic.h"

#include <algorithm>

namespace theriac::interp {
namespace {

constexpr uint64_t kVaListBytes = 24;
// A `va_list` begins with two 32-bit offsets, into the saved integer and vector registers. These are past
// their ends.
constexpr uint64_t kIntegerRegistersEnd = 48;
constexpr uint64_t kVectorRegistersEnd = 304;
// Enough for the widest vector.
constexpr uint64_t kAreaAlignment = 64;

uint64_t round_up_to_slot(uint64_t offset, Align own = {}) {
  return std::max(Align::of(Variadics::kSlotBytes), own).round_up(offset);
}

// The attributes of an argument, if it is `byval`.
const AttributeSet* passed_by_value(const Site& site, size_t index) {
  const auto promise = std::ranges::find(site.contract->parameters, index, &Promise::index);
  return promise != site.contract->parameters.end() && promise->set->has(Attribute::kByVal) ? promise->set
                                                                                            : nullptr;
}

}  // namespace

SmallVector<Variadics::Slot> Variadics::slots(const Module& module, const Site& site, size_t first) {
  SmallVector<Slot> slots;
  uint64_t size = 0;
  for (size_t i = first; i < site.arguments.size(); ++i) {
    const AttributeSet* by_value = passed_by_value(site, i);
    const TypeId id = by_value != nullptr ? by_value->type : site.arguments[i].type;
    const Type& type = module.types[id];
    slots.push_back({round_up_to_slot(size, by_value != nullptr ? by_value->align : type.abi_align), id});
    size = slots.back().offset + round_up_to_slot(type.alloc_size());
  }
  return slots;
}

Cell Variadics::pack(const Site& site, size_t first, const Cell* registers) {
  const SmallVector<Slot> places = slots(module_, site, first);
  const uint64_t size = places.empty() ? 0
                                       : places.back().offset +
                                             round_up_to_slot(module_.types[places.back().type].alloc_size());
  const Cell area = memory_.allocate(Storage::kStack, size, kAreaAlignment, "variadic.arguments");
  for (size_t i = first; i < site.arguments.size(); ++i) {
    const Operand argument{registers + site.arguments[i].to, site.arguments[i].type};
    const Cell slot = area.plus(places[i - first].offset);
    if (const AttributeSet* by_value = passed_by_value(site, i)) {
      access_.copy(slot, argument.cell(), module_.types[by_value->type].alloc_size(), Overlap::kOnlyExact);
    } else {
      access_.store(slot, argument, kUnaligned);
    }
  }
  return area;
}

void Variadics::start(const Cell& list, const Cell& packed) {
  const std::string& triple = module_.triple;
  if (!triple.empty() && (!triple.starts_with("x86_64") || triple.find("windows") != std::string::npos))
    throw Failure{"cannot model the va_list of " + triple};
  const Cell offsets{kIntegerRegistersEnd | kVectorRegistersEnd << 32};
  access_.fill(list, {}, kVaListBytes);
  access_.store(list, {&offsets, kI64}, kUnaligned);
  access_.store(list.plus(kNextArgumentField), {&packed, kPtr}, kUnaligned);
}

void Variadics::copy(const Cell& to_list, const Cell& from_list) {
  access_.copy(to_list, from_list, kVaListBytes, Overlap::kAllowed);
}

void Variadics::next(const Cell& list, TypeId type, Cell* out) {
  Cell address;
  access_.load(list.plus(kNextArgumentField), kPtr, kUnaligned, &address);
  address.bits = round_up_to_slot(address.bits, module_.types[type].abi_align);
  access_.load(address, type, kUnaligned, out);
  address.bits += round_up_to_slot(module_.types[type].alloc_size());
  access_.store(list.plus(kNextArgumentField), {&address, kPtr}, kUnaligned);
}

}  // namespace theriac::interp
