// The part of alias analysis that tells whether an instruction may read or write a location.
//
// A load or store does so if its own location may alias that one, or if it is an atomic that orders other
// accesses. A call has two ways to reach a location, and the answer is their union:
//
// - through a pointer argument that may alias it, as far as the attributes of that parameter allow;
// - by other means, if the call's `memory(...)` allows those and the location's object has escaped.
//
//   %a = alloca i32
//   call void @f(ptr %p)       ; cannot touch %a unless the address of %a escapes
//
// All that is known about a callee comes from attributes, never from its body. Those of the C library are in
// ir/library.cpp, and `function-attrs` infers the others.
#include "analysis/alias.h"
#include "analysis/alias_tags.h"
#include "analysis/nonlocal_exits.h"
#include "ir/address.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {
namespace {

// Whether the intrinsic claims to write memory only so that it stays in place.
bool is_pinned_marker(Intrinsic id) {
  return id == Intrinsic::kInvariantStart || id == Intrinsic::kInvariantEnd || id == Intrinsic::kAssume ||
         id == Intrinsic::kNoAliasScopeDecl;
}

ModRef access_to_unnamed_memory(MemoryEffects memory) {
  return memory.without(MemoryRegion::kArgument).anywhere();
}

}  // namespace

bool AliasAnalysis::is_constant_memory(const Footprint& place) {
  if (place.tags && is_immutable_type(*module_, module_->metadata.find(place.tags, AttachmentKind::kTbaa)))
    return true;
  return all_objects(place, [&](Value object) {
    if (object.is_global()) return (*module_)[object.global()].is_constant;
    if (fn_->op_of(object) != Opcode::kArgument) return false;
    const AttributeSet& set = attributes_of_argument(*fn_, object);
    return set.has(Attribute::kNoAlias) && set.has_any({Attribute::kReadOnly, Attribute::kReadNone});
  });
}

ModRef AliasAnalysis::mod_ref(InstId id, const Footprint& place) {
  const Inst& inst = (*fn_)[id];
  ModRef access = ModRef::kReadWrite;
  using enum Opcode;
  switch (inst.op) {
    case kLoad:
    case kStore:
      if (inst.access().ordering > Ordering::kUnordered) return answer(access, AliasReason::kOrdering);
      access = inst.op == kLoad ? ModRef::kRead : ModRef::kWrite;
      break;
    case kCmpXchg:
    case kAtomicRmw:
      if (std::max(inst.access().ordering, inst.access().failure_ordering) > Ordering::kMonotonic)
        return answer(access, AliasReason::kOrdering);
      break;
    case kVAArg:
      // Besides its list, `va_arg` reads the arguments themselves, wherever they are.
      return alias(place, location_of(*fn_, id)) == AliasResult::kNo ? ModRef::kRead : access;
    case kCall:
    case kInvoke:
    case kCallBr: return call_mod_ref(id, place);
    default:
      return answer(effects(*fn_, id).touches_memory() ? access : ModRef::kNone, AliasReason::kOrdering);
  }
  return alias(place, location_of(*fn_, id)) == AliasResult::kNo ? ModRef::kNone : access;
}

ModRef AliasAnalysis::call_mod_ref(InstId id, const Footprint& place) {
  if (const std::optional<LifetimeRef> marker = as<LifetimeRef>(*fn_, id);
      marker && alias(place, {marker->object()}) == AliasResult::kNo)
    return ModRef::kNone;
  const CallRef call(*fn_, id);
  if (call.intrinsic() == Intrinsic::kInvariantStart) return answer(ModRef::kRead, AliasReason::kCallEffects);
  if (is_pinned_marker(call.intrinsic())) return answer(ModRef::kNone, AliasReason::kCallEffects);
  if (const AttachmentsId tags = fn_->annotations(id).attachments;
      tags && place.tags && tags_are_disjoint(place, tags))
    return ModRef::kNone;
  const ModRef access = access_by_arguments(call, place, access_by_other_means(call, place));
  if (may_write(access) && is_constant_memory(place))
    return answer(access & ModRef::kRead, AliasReason::kConstantMemory);
  return access;
}

ModRef AliasAnalysis::access_by_other_means(const CallRef& call, const Footprint& place) {
  constexpr uint64_t kErrnoSize = 4;
  const MemoryEffects memory = call.memory();
  ModRef access = memory.in(MemoryRegion::kOther);
  const bool is_too_large = place.size > kErrnoSize && place.size < MemoryLocation::kOnwards;
  if (!is_too_large && fn_->op_of(place.address.base) != Opcode::kAlloca)
    access |= memory.in(MemoryRegion::kErrno);
  // An allocation makes its block, and freeing the stack ends the life of allocas.
  if (place.address.base == Value(call.id()) && memory.anywhere() != ModRef::kNone)
    return answer(ModRef::kReadWrite, AliasReason::kUnknownCall);
  if (access == ModRef::kNone) return answer(access, AliasReason::kCallEffects);

  const bool is_hidden = all_objects(place, [&](Value object) {
    if (object == Value(call.id())) return false;
    if (fn_->op_of(object) != Opcode::kAlloca) return !returns_twice(*fn_, call) && !escapes(object);
    if (call.intrinsic() == Intrinsic::kStackRestore) return is_static_alloca(*fn_, object.inst());
    // A tail call promises not to touch the caller's frame.
    return call.tail() == TailKind::kTail || call.tail() == TailKind::kMustTail || !escapes(object);
  });
  return is_hidden ? answer(ModRef::kNone, AliasReason::kDoesNotEscape)
                   : answer(access, AliasReason::kUnknownCall);
}

// Adds to what is known already. The reason stays that of the strongest access.
ModRef AliasAnalysis::access_by_arguments(const CallRef& call, const Footprint& place, ModRef known) {
  AliasReason reason = reason_;
  const TypeTable& types = fn_->types();
  for (uint32_t i = 0, count = call.argument_count(); i < count && known != ModRef::kReadWrite; ++i) {
    const TypeId type = fn_->type_of(call.argument(i));
    if (!types.is_pointer(types.scalar(type))) continue;
    const ModRef access = call.access_through(i);
    if ((known | access) == known) continue;
    reason_ = AliasReason::kUnknownPointers;
    const bool overlaps =
        !types.is_pointer(type) || alias(place, location_of_argument(*fn_, call, i)) != AliasResult::kNo;
    if (!may_write(known) && may_write(access) && (overlaps || reason == AliasReason::kCallEffects))
      reason = reason_;
    if (overlaps) known |= access;
  }
  return answer(known, reason);
}

bool AliasAnalysis::may_clobber_call(InstId writer, InstId call) {
  const Inst& inst = (*fn_)[writer];
  const CallRef reader(*fn_, call);
  // The two may belong to different iterations, so only objects count, not offsets or scopes.
  const auto anywhere_in = [&](Value pointer) { return footprint({.address = pointer}); };
  if (!is_call_like(inst.op)) {
    const MemoryLocation written = location_of(*fn_, writer);
    reason_ = AliasReason::kOrdering;
    if (!written.address || inst.access().ordering > Ordering::kUnordered) return true;
    return mod_ref(call, anywhere_in(written.address)) != ModRef::kNone;
  }

  const CallRef other(*fn_, writer);
  const MemoryEffects read = reader.memory();
  const MemoryEffects written = other.memory() & MemoryEffects::everywhere(ModRef::kWrite);
  reason_ = AliasReason::kCallEffects;
  if (is_pinned_marker(other.intrinsic())) return false;
  for (unsigned i = 0; i < kMemoryRegionCount; ++i) {
    const auto region = MemoryRegion(i);
    if (region != MemoryRegion::kArgument && may_write(written.in(region)) &&
        read.in(region) != ModRef::kNone) {
      reason_ = AliasReason::kUnknownCall;
      return true;
    }
  }
  const auto any_argument = [&](const CallRef& site, ModRef access, InstId partner, ModRef conflict) {
    for (uint32_t i = 0, count = site.argument_count(); i < count; ++i) {
      const TypeId type = fn_->type_of(site.argument(i));
      if (!fn_->types().is_pointer(fn_->types().scalar(type)) ||
          (site.access_through(i) & access) == ModRef::kNone)
        continue;
      if (!fn_->types().is_pointer(type) ||
          (mod_ref(partner, anywhere_in(site.argument(i))) & conflict) != ModRef::kNone)
        return true;
    }
    return false;
  };
  return any_argument(reader, ModRef::kReadWrite, writer, ModRef::kWrite) ||
         (access_to_unnamed_memory(read) != ModRef::kNone &&
          any_argument(other, ModRef::kWrite, call, ModRef::kReadWrite));
}

}  // namespace theriac
