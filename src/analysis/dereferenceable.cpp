#include "analysis/dereferenceable.h"

#include <algorithm>

#include "analysis/address.h"
#include "base/small_vector.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {
namespace {

// Limits of the backward search for a call that may free.
constexpr unsigned kMaxSearchedInsts = 1000;
constexpr size_t kMaxSearchedBlocks = 64;

constexpr AttributeFlags kCannotFree = {Attribute::kNoFree, Attribute::kNoSync};

uint64_t attached_number(const Function& fn, InstId load, AttachmentKind kind) {
  const MetadataTable& metadata = fn.module().metadata;
  const std::span<const MetadataId> operands = metadata.tuple_operands(fn.attachment(load, kind));
  return operands.empty() ? 0 : fn.constants().unsigned_value(metadata.value(operands[0])).value_or(0);
}

uint64_t promised_bytes(const Function& fn, const AttributeSet& set) {
  const Type& pointee = fn.types()[set.type];
  const bool is_surely_non_null = set.has(Attribute::kNonNull) && set.has(Attribute::kNoUndef);
  return std::max({set.dereferenceable, is_surely_non_null ? set.dereferenceable_or_null : 0,
                   pointee.has_fixed_size() && !set.has(Attribute::kElementType) ? pointee.store_size() : 0});
}

uint64_t dereferenceable_bytes(const Function& fn, Value base) {
  if (base.is_global()) {
    const Global& global = fn.module()[base.global()];
    const Type& type = fn.types()[global.value_type];
    return global.is_variable() && global.linkage != Linkage::kExternWeak && type.has_fixed_size()
               ? type.store_size()
               : 0;
  }
  switch (fn.op_of(base)) {
    case Opcode::kAlloca: return object_size(fn, base).value_or(0);
    case Opcode::kArgument: return promised_bytes(fn, attributes_of_argument(fn, base));
    case Opcode::kLoad: return attached_number(fn, base.inst(), AttachmentKind::kDereferenceable);
    case Opcode::kCall:
    case Opcode::kInvoke: {
      const CallRef call(fn, base.inst());
      if (call.intrinsic() == Intrinsic::kThreadLocalAddress && call.argument(0).is_global())
        return dereferenceable_bytes(fn, call.argument(0));
      const bool is_surely_non_null =
          call.result_has(Attribute::kNonNull) && call.result_has(Attribute::kNoUndef);
      return std::max({promised_bytes(fn, call.site_attributes(kResultSlot)),
                       promised_bytes(fn, call.callee_attributes(kResultSlot)),
                       is_surely_non_null ? object_size(fn, base).value_or(0) : 0});
    }
    default: return 0;
  }
}

// A detour outside of the object, or a variable index that cancels out, may make the pointer poison.
bool only_steps_forward(const Function& fn, Value base, Value pointer) {
  while (pointer.is_local() && pointer != base) {
    const std::optional<GepRef> gep = as<GepRef>(fn, pointer);
    const auto is_forward = [&](Value index) { return fn.constants().signed_value(index).value_or(-1) >= 0; };
    if (gep && !std::ranges::all_of(gep->indices(), is_forward)) return false;
    pointer = gep ? gep->base() : UnaryRef(fn, pointer).source();
  }
  return true;
}

// Globals and the stack frame stay mapped while the function runs. A load from a stack slot outside of its
// lifetime gives poison, and does not trap.
bool is_never_freed(const Function& fn, Value object) {
  if (object.is_global() || fn.op_of(object) == Opcode::kAlloca) return true;
  if (fn.op_of(object) != Opcode::kArgument) return false;
  const AttributeSet& parameter = attributes_of_argument(fn, object);
  return parameter.passes_copy() || parameter.has(Attribute::kStructRet) ||
         fn.attributes().flags.has_all(kCannotFree);
}

}  // namespace

Align alignment_of_object(const Function& fn, Value base) {
  if (base.is_global()) {
    const Global& global = fn.module()[base.global()];
    if (!global.is_variable()) return {};
    return global.align.value_or(fn.types()[global.value_type].abi_align);
  }
  switch (fn.op_of(base)) {
    case Opcode::kAlloca: return fn[base.inst()].allocation().align;
    case Opcode::kArgument: return attributes_of_argument(fn, base).align;
    case Opcode::kLoad: {
      const uint64_t bytes = attached_number(fn, base.inst(), AttachmentKind::kAlign);
      return bytes == 0 ? Align{} : std::min(Align::of(bytes), Align{Align::kMaxLog2});
    }
    case Opcode::kCall:
    case Opcode::kInvoke: {
      const CallRef call(fn, base.inst());
      return std::max(call.site_attributes(kResultSlot).align, call.callee_attributes(kResultSlot).align);
    }
    default: return {};
  }
}

bool may_free(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  if (!is_call_like(inst.op)) {
    // Dropping a reference count is how one thread lets another free the object.
    const bool is_atomic_write = inst.op == Opcode::kStore || inst.op == Opcode::kFence ||
                                 inst.op == Opcode::kCmpXchg || inst.op == Opcode::kAtomicRmw;
    return is_atomic_write && inst.access().ordering >= Ordering::kRelease;
  }
  if (intrinsic_of(fn, id) != Intrinsic::kNone || !effects(fn, id).writes) return false;
  return !CallRef(fn, id).flags(kFunctionSlot).has_all(kCannotFree);
}

bool stays_allocated(const Function& fn, Value pointer, InstId since, InstId place) {
  const Value object = underlying_object(fn, pointer);
  if (is_never_freed(fn, object)) return true;
  // An access to a freed object is undefined, so any access vouches for the object as well as `since` does.
  const auto vouches = [&](InstId id) {
    return id == since ||
           (is_simple_access(fn, id) && underlying_object(fn, AccessRef(fn, id).address()) == object);
  };
  unsigned steps = 0;
  // The place's own block is searched twice if it lies on a cycle: up from the place, and then whole.
  SmallVector<BlockId> blocks = {fn[place].block};
  for (size_t i = 0; i < blocks.size(); ++i) {
    InstId id = i == 0 ? fn.previous(place) : fn.terminator(blocks[i]);
    for (; id && !vouches(id); id = fn.previous(id)) {
      if (++steps > kMaxSearchedInsts || may_free(fn, id)) return false;
    }
    if (id) continue;
    for (const Edge edge : fn.predecessors(blocks[i])) {
      if (std::find(blocks.begin() + 1, blocks.end(), edge.block) == blocks.end())
        blocks.push_back(edge.block);
      if (blocks.size() > kMaxSearchedBlocks) return false;
    }
  }
  return true;
}

bool is_dereferenceable(const Function& fn, Value pointer, uint64_t size, Align align, InstId place) {
  const Address address = decompose(fn, pointer);
  if (!address.has_constant_offset() || address.offset < 0) return false;
  const auto offset = static_cast<uint64_t>(address.offset);
  const uint64_t available = dereferenceable_bytes(fn, address.base);
  if (offset > available || size > available - offset ||
      alignment_of_object(fn, address.base).at_offset(offset) < align)
    return false;
  const InstId definition = fn.block_of(address.base) ? address.base.inst() : InstId{};
  return only_steps_forward(fn, address.base, fn.resolve(pointer)) &&
         stays_allocated(fn, address.base, definition, place);
}

bool is_safe_to_load_at(const Function& fn, InstId load, InstId place) {
  const MemoryLocation location = location_of(fn, load);
  return location.has_size() &&
         is_dereferenceable(fn, location.address, location.size, LoadRef(fn, load).align(), place);
}

}  // namespace theriac
