#include "ir/call.h"

namespace theriac {

CallRef::CallRef(const Function& fn, InstId id)
    : fn_(fn), id_(id), site_(fn.module().call_sites[fn[id].call().site]) {
  const Value target = fn.operand(id, 0);
  if (!target.is_global()) return;
  const Global& global = fn.module()[target.global()];
  if (!global.is_function() || global.value_type != site_.function_type) return;
  callee_ = target.global();
  callee_attributes_ =
      fn.module().finished_before(callee_, fn.id()) ? global.round.refined_attributes : global.attributes;
}

uint32_t CallRef::argument_count() const {
  uint32_t count = fn_.operand_count(id_) - 1;
  if (has_bundles()) {
    for (const Bundle bundle : fn_.module().bundles[site_.bundles]) count -= bundle.operand_count;
  }
  return count;
}

// The runtime may inspect or change memory through a bundle, whatever the callee promises.
bool CallRef::has_opaque_bundle() const {
  if (!has_bundles() || intrinsic() == Intrinsic::kAssume) return false;
  return std::ranges::any_of(fn_.module().bundles[site_.bundles], [&](Bundle bundle) {
    const std::string_view tag = fn_.module().strings[bundle.tag];
    return tag != "funclet" && tag != "ptrauth" && tag != "kcfi" && tag != "convergencectrl";
  });
}

MemoryEffects CallRef::memory() const {
  if (is_volatile()) return {};
  const MemoryEffects at_site = site_attributes(kFunctionSlot).memory;
  return has_opaque_bundle() ? at_site : at_site & callee_attributes(kFunctionSlot).memory;
}

ModRef CallRef::access_through(uint32_t index) const {
  const uint64_t bits = flags(parameter_slot(index));
  // The caller makes the copy, whatever the callee then does to it.
  if ((bits & attribute_bit(Attribute::kByVal)) != 0) return ModRef::kRead;
  ModRef access = memory().in(MemoryRegion::kArgument);
  if (has_opaque_bundle()) return access;
  if ((bits & attribute_bits({Attribute::kReadNone, Attribute::kReadOnly})) != 0) access &= ModRef::kRead;
  if ((bits & attribute_bits({Attribute::kReadNone, Attribute::kWriteOnly})) != 0) access &= ModRef::kWrite;
  return access;
}

Captures CallRef::captures(uint32_t index) const {
  if (parameter_has(index, Attribute::kByVal)) return Captures::none();
  return site_attributes(parameter_slot(index)).captures & callee_attributes(parameter_slot(index)).captures;
}

Value CallRef::returned_argument() const {
  for (uint32_t i = 0, count = argument_count(); i < count; ++i) {
    if (parameter_has(i, Attribute::kReturned)) return argument(i);
  }
  return {};
}

}  // namespace theriac
