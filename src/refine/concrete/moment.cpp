#include "refine/concrete/moment.h"

#include "analysis/library.h"
#include "ir/views.h"

namespace theriac::refine::concrete {

Library modelled_function(const Function& fn, InstId id) {
  using enum Library;
  static constexpr std::array kModelled = {kMalloc, kCalloc, kRealloc, kFree,   kMemcpy, kMemmove, kMemset,
                                           kMemcmp, kBcmp,   kStrlen,  kStrcmp, kStrcpy, kStrchr};
  if (!is_call_like(fn[id].op)) return kNone;
  const Library function = library_function(fn, id);
  return std::ranges::count(kModelled, function) != 0 ? function : kNone;
}

SmallVector<Reach, 2> Moment::reaches() const {
  const auto typed = [&](uint32_t position, TypeId type, bool writes, Align align) {
    return Reach{operand(position).cell(), fn().types()[type].store_size(), writes, type, align};
  };
  if (const std::optional<AccessRef> access = as<AccessRef>(fn(), id))
    return {typed(access->address_position(), access->type(), !access->is_load(), access->align())};
  if (const std::optional<AtomicUpdateRef> update = as<AtomicUpdateRef>(fn(), id)) {
    return {typed(AtomicUpdateRef::kAddress, update->type(), false, inst().access().align),
            typed(AtomicUpdateRef::kAddress, update->type(), true, inst().access().align)};
  }
  if (!is_call_like(inst().op)) return {};
  if (const std::optional<MaskedAccessRef> masked = as<MaskedAccessRef>(fn(), id))
    return {typed(argument_position(masked->is_load() ? 0 : 1), fn().type_of(masked->vector()),
                  !masked->is_load(), {})};
  const auto bytes = [&](uint32_t index, bool writes) {
    const AttributeSet& set = CallRef(fn(), id).site_attributes(parameter_slot(index));
    return Reach{argument(index), argument(2).unknown == 0 ? argument(2).bits : 0, writes, {}, set.align};
  };
  const Intrinsic intrinsic = intrinsic_of(fn(), id);
  const Library function = intrinsic == Intrinsic::kNone ? modelled_function(fn(), id) : Library::kNone;
  if (is_memset(intrinsic) || function == Library::kMemset) return {bytes(0, true)};
  if (is_memory_transfer(intrinsic) || function == Library::kMemcpy || function == Library::kMemmove)
    return {bytes(1, false), bytes(0, true)};
  if (function == Library::kMemcmp || function == Library::kBcmp) return {bytes(0, false), bytes(1, false)};
  return {};
}

}  // namespace theriac::refine::concrete
