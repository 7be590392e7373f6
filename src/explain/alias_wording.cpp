#include "explain/alias_wording.h"

#include <algorithm>
#include <array>

namespace theriac {
namespace {

// In the order of AliasReason.
constexpr auto kReasons = std::to_array<AliasWording>({
    {"empty", "one of the two touches no bytes"},
    {"disjoint-offsets", "the offsets from their common base do not overlap"},
    {"distinct-objects", "it is in another object"},
    {"noalias-argument", "one of the pointers is a noalias (restrict) argument"},
    {"does-not-escape", "the address of the local object never escapes"},
    {"object-too-small", "one of the objects is too small for the other access"},
    {"invalid-pointer", "one of the pointers is null or undefined"},
    {"types", "the language forbids these two types to overlap (TBAA)"},
    {"scopes", "their alias scopes exclude each other"},
    {"constant-memory", "the memory never changes"},
    {"call-effects", "the callee cannot write this memory"},
    {"same-address", "it has the same address"},
    {"overlap", "it covers some of the same bytes"},
    {"unknown-offset", "it is in the same object, at an offset that may be the same"},
    {"unknown-pointers", "nothing shows that the two pointers differ"},
    {"unknown-call", "the callee may write any memory that it can reach"},
    {"ordering", "it is volatile or atomic, and keeps its order"},
});
static_assert(kReasons.size() == static_cast<size_t>(AliasReason::kOrdering) + 1);

// How the names of the functions that lock or wait begin, in C, C++ and on Windows.
constexpr auto kSynchronizingPrefixes = std::to_array<std::string_view>(
    {"pthread_", "mtx_", "cnd_", "sem_", "thrd_", "omp_set_", "omp_unset_", "__kmpc_", "__atomic_", "__sync_",
     "_ZNSt5mutex", "_ZNSt18condition_variable", "_ZNSt3__15mutex", "EnterCritical", "LeaveCritical"});

AliasWording plain_wording(AliasReason reason) { return kReasons[static_cast<size_t>(reason)]; }

// Alias analysis keeps the reason for what a call may write, and here it matters what the call may read.
AliasWording wording_for_call(const Function& fn, const CallRef& call, Value written, AliasReason reason,
                              bool reaches) {
  if (!reaches) {
    return reason == AliasReason::kCallEffects
               ? AliasWording{"call-effects", "the call cannot use this memory"}
               : plain_wording(reason);
  }
  const Value object = underlying_object(fn, written);
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    if (call.access_through(i) != ModRef::kNone && underlying_object(fn, call.argument(i)) == object)
      return {"unknown-offset", "it writes into the very object that the call is given"};
  }
  if (call.memory().without(MemoryRegion::kArgument).anywhere() == ModRef::kNone)
    return plain_wording(AliasReason::kUnknownPointers);
  return {"unknown-call", "the call may use any memory that it can reach"};
}

}  // namespace

bool synchronizes(const Function& fn, InstId id) {
  if (!is_call_like(fn[id].op)) return fn[id].op == Opcode::kFence;
  const CallRef call(fn, id);
  const std::string_view name = fn.module()[call.callee()].name;
  return call.is_inline_asm() || std::ranges::any_of(kSynchronizingPrefixes, [&](std::string_view prefix) {
           return name.starts_with(prefix);
         });
}

bool writes_only_errno(const Function& fn, InstId id) {
  if (!is_call_like(fn[id].op)) return false;
  const MemoryEffects effects = CallRef(fn, id).memory();
  return !may_write(effects.in(MemoryRegion::kOther) | effects.in(MemoryRegion::kArgument)) &&
         may_write(effects.in(MemoryRegion::kErrno));
}

AliasWording wording_for(const Function& fn, InstId access, InstId writer, AliasReason reason, bool reaches) {
  if (!reaches && fn[writer].op == Opcode::kLoad) return {"only-reads", "it only reads"};
  if (reaches && reason == AliasReason::kUnknownCall) {
    if (writes_only_errno(fn, writer)) return {"errno", "the callee may set errno, and this may be errno"};
    if (synchronizes(fn, writer))
      return {"unknown-call", "it is a lock or a barrier, after which any shared memory may have changed"};
  }
  if (is_call_like(fn[access].op) && fn[writer].op == Opcode::kStore && reason != AliasReason::kOrdering)
    return wording_for_call(fn, CallRef(fn, access), location_of(fn, writer).address, reason, reaches);
  return plain_wording(reaches && reason < AliasReason::kSameAddress ? AliasReason::kUnknownCall : reason);
}

}  // namespace theriac
