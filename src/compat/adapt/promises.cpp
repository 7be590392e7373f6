// Attributes and flags that two versions spell alike, and by which one of them promises more.
#include "base/small_vector.h"
#include "compat/adapt.h"
#include "ir/editor.h"

namespace theriac {
namespace {

AttributeListId without(AttributePool& pool, AttributeListId list, Attribute attribute) {
  SmallVector<AttributeSetId> slots(pool[list]);
  for (AttributeSetId& slot : slots) {
    AttributeSet set = pool[slot];
    set.remove(attribute);
    slot = pool.intern(set);
  }
  return pool.intern(std::span<const AttributeSetId>(slots));
}

void drop_no_signed_zeros(Function& fn) {
  Editor edit(fn);
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].has(Flags::kNoSignedZeros)) edit.set_flags(id, fn[id].flags & ~Flags::kNoSignedZeros);
    }
  }
}

}  // namespace

void weaken_promises(Module& module, LlvmVersion version) {
  const LlvmVersion own = own_version(module);
  for (const GlobalId id : module.globals()) {
    if (own >= kSignedZeroResultsSince && version < kSignedZeroResultsSince && module[id].body)
      drop_no_signed_zeros(*module[id].body);
  }
  const bool is_no_free_stricter = own < kStrictNoFreeSince && version >= kStrictNoFreeSince;
  const bool is_no_sync_stricter = own >= kPlainVolatileSince && version < kPlainVolatileSince;
  if (!is_no_free_stricter && !is_no_sync_stricter) return;
  AttributePool& pool = module.attributes;
  const auto weaken = [&](AttributeListId& list) {
    if (is_no_sync_stricter) list = without(pool, list, Attribute::kNoSync);
    // Without synchronization both meanings of `nofree` agree.
    if (is_no_free_stricter && !pool.function(list).has(Attribute::kNoSync))
      list = without(pool, list, Attribute::kNoFree);
  };
  for (const GlobalId id : module.globals()) {
    // LLVM gives an intrinsic its attributes itself.
    if (!module[id].is_intrinsic()) weaken(module[id].attributes);
  }
  for (uint32_t i = 1; i < module.call_sites.size(); ++i)
    weaken(module.call_sites.edit(CallSiteId(i)).attributes);
}

}  // namespace theriac
