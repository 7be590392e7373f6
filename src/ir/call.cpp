#include "ir/call.h"

namespace theriac {

CallRef::CallRef(const Function& fn, InstId id)
    : fn_(fn), id_(id), site_(fn.module().call_sites[fn[id].call().site]) {
  const Value target = fn.operand(id, 0);
  if (!target.is_global()) return;
  const Global& global = fn.module()[target.global()];
  if (!global.is_function() || global.value_type != site_.function_type) return;
  callee_ = target.global();
  const CalleeView* view = global.is_definition ? fn.module().callee_view : nullptr;
  const Function* finished = view != nullptr ? view->finished_body(callee_, fn.id()) : nullptr;
  callee_attributes_ = finished != nullptr ? finished->attribute_list() : global.attributes;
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
  const AttributeFlags given = flags(parameter_slot(index));
  // The caller makes the copy, whatever the callee then does to it.
  if (given.has(Attribute::kByVal)) return ModRef::kRead;
  ModRef access = memory().in(MemoryRegion::kArgument);
  if (has_opaque_bundle()) return access;
  if (given.has_any({Attribute::kReadNone, Attribute::kReadOnly})) access &= ModRef::kRead;
  if (given.has_any({Attribute::kReadNone, Attribute::kWriteOnly})) access &= ModRef::kWrite;
  return access;
}

Captures CallRef::captures(uint32_t index) const {
  if (parameter_has(index, Attribute::kByVal)) return Captures::none();
  // A volatile access captures its address, whatever the declaration of `llvm.memcpy` says.
  if (is_volatile()) return {};
  return site_attributes(parameter_slot(index)).captures & callee_attributes(parameter_slot(index)).captures;
}

Value CallRef::returned_argument() const {
  for (uint32_t i = 0, count = argument_count(); i < count; ++i) {
    if (parameter_has(i, Attribute::kReturned)) return argument(i);
  }
  return {};
}

}  // namespace theriac
