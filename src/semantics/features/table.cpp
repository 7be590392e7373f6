#include "semantics/features/table.h"

#include <map>
#include <vector>

namespace theriac::features {
namespace {

using enum Category;
using enum Treatment;

// A name that ends in `*` stands for all that begin so, unless they have a row of their own.
struct Rows {
  Category category;
  Treatment treatment;
  std::vector<std::string_view> names;
};

// clang-format off
std::vector<Rows> table() {
  return {
    {kOpcode, kModelled, {
      "ret", "br", "switch", "resume", "unreachable", "invoke", "call", "add", "sub", "mul", "udiv", "sdiv", "urem",
      "srem", "shl", "lshr", "ashr", "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "frem", "trunc", "zext",
      "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp", "ptrtoint", "ptrtoaddr", "inttoptr",
      "bitcast", "fneg", "icmp", "fcmp", "select", "getelementptr", "extractelement", "insertelement",
      "shufflevector", "extractvalue", "insertvalue", "freeze", "phi", "alloca", "load", "store", "cmpxchg",
      "atomicrmw", "fence", "landingpad", "addrspacecast", "va_arg"}},
    {kOpcode, kUnsupported, {
      "indirectbr", "callbr", "cleanupret", "catchret", "catchswitch", "catchpad", "cleanuppad"}},

    {kFlag, kModelled, {
      "nuw", "nsw", "exact", "disjoint", "nneg", "samesign", "inbounds", "nusw", "nnan", "ninf", "nsz", "arcp",
      "contract", "afn", "reassoc", "volatile"}},

    {kAttribute, kModelled, {
      "align", "builtin", "captures", "convergent", "dead_on_return", "dead_on_unwind", "denormal-fp-math",
      "denormal-fp-math-f32", "dereferenceable", "dereferenceable_or_null", "initializes", "memory", "mustprogress",
      "noalias", "nobuiltin", "no-builtins", "no-builtin-*", "nocallback", "nocreateundeforpoison", "nofpclass",
      "noduplicate", "nofree", "nonnull", "norecurse", "noreturn", "nosync", "noundef", "nounwind",
      "null_pointer_is_valid", "range", "readnone", "readonly", "returned", "vscale_range", "willreturn", "writable",
      "writeonly"}},
    {kAttribute, kClaim, {
      "alloc-family", "alloc-variant-zeroed", "allocalign", "allockind", "allocptr", "allocsize", "dead_on_return(N)",
      "approx-func-fp-math", "coro_elide_safe", "coro_only_destroy_when_complete", "less-precise-fpmad",
      "modular-format", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "nodivergencesource",
      "speculatable", "uniform-work-group-size", "unsafe-fp-math"}},
    {kAttribute, kAbi, {
      "byref", "byval", "elementtype", "inreg", "nest", "signext", "sret", "swiftasync", "swiftself", "zeroext"}},
    {kAttribute, kKept, {
      "alignstack", "hybrid_patchable", "instrument-function-*", "interrupt", "no_caller_saved_registers",
      "noimplicitfloat", "noredzone", "returns_twice", "stackrealign", "strictfp", "target-abi", "target-cpu",
      "target-features", "thunk", "use-soft-float"}},
    // Hints to the optimizer, and requests for instrumentation or hardening, which a defined run cannot notice.
    {kAttribute, kHarmless, {
      "alwaysinline", "branch-target-enforcement", "cold", "correctly-rounded-divide-sqrt-fp-math",
      "disable-tail-calls", "disable_sanitizer_instrumentation", "dontcall-*", "flatten", "fn_ret_thunk_extern",
      "frame-pointer", "function-inline-*",
      "guarded-control-stack", "hot", "immarg", "indirect-tls-seg-refs", "inlinehint", "jumptable",
      "min-legal-vector-width", "minsize", "no-frame-pointer-elim*", "no-inline-line-tables", "no-jump-tables",
      "no-stack-arg-probe", "no-trapping-math", "nocf_check", "noext", "noinline", "noipa", "nomerge", "nonlazybind",
      "nooutline", "noprofile", "nosanitize_*", "optdebug", "optforfuzzing", "optnone", "optsize",
      "patchable-function*", "prefer-vector-width", "probe-stack", "safestack", "sanitize_*", "shadowcallstack",
      "sign-return-address*", "skipprofile", "speculative_load_hardening", "ssp", "sspreq", "sspstrong",
      "stack-probe-size", "stack-protector-buffer-size", "tune-cpu", "uwtable", "warn-stack-size",
      "zero-call-used-regs"}},
    {kAttribute, kUnsupported, {"inalloca", "naked", "preallocated", "presplitcoroutine", "swifterror"}},

    {kMetadata, kModelled, {
      "alias.scope", "align", "callees", "dereferenceable", "dereferenceable_or_null", "fpmath", "invariant.load",
      "llvm.access.group", "llvm.loop", "noalias", "nonnull", "noundef", "range", "tbaa"}},
    {kMetadata, kClaim, {
      "callee_type", "captures", "invariant.group", "llvm.mem.parallel_loop_access", "mmra", "noalias.addrspace",
      "nofpclass", "nofree", "tbaa.struct"}},
    {kMetadata, kKept, {
      "associated", "callback", "callgraph", "elf_section_properties", "exclude", "func_sanitize",
      "implicit.ref", "kcfi_type", "type", "vcall_visibility"}},
    {kMetadata, kHarmless, {
      "DIAssignID", "alloc_token", "annotation", "callsite", "dbg", "heapallocsite", "inline_history", "irr_loop",
      "make.implicit", "mem.cache_hint",
      "memprof", "nontemporal", "nosanitize", "pcsections", "prof", "section_prefix", "srcloc", "stack-protector",
      "unpredictable"}},
    {kMetadata, kUnsupported, {"absolute_symbol"}},

    {kLoopProperty, kModelled, {"llvm.loop.mustprogress", "llvm.loop.parallel_accesses"}},
    {kLoopProperty, kHarmless, {
      "llvm.licm.disable", "llvm.loop.align", "llvm.loop.disable_nonforced", "llvm.loop.distribute.*",
      "llvm.loop.estimated_trip_count", "llvm.loop.interleave.*", "llvm.loop.isdistributed", "llvm.loop.isvectorized",
      "llvm.loop.licm_versioning.*", "llvm.loop.peeled.count", "llvm.loop.pipeline.*", "llvm.loop.unroll.*",
      "llvm.loop.unroll_and_jam.*", "llvm.loop.unswitch.*", "llvm.loop.vectorize.*"}},

    {kBundle, kModelled, {"align", "dereferenceable", "nonnull", "noundef", "separate_storage"}},
    {kBundle, kHarmless, {"cold", "ignore"}},

    // All that matters about a convention is that a call and its callee have the same.
    {kConvention, kAbi, {"*"}},

    {kGlobalProperty, kModelled, {"align", "constant", "definition"}},
    {kGlobalProperty, kAbi, {"address space", "calling convention", "kind", "thread_local"}},
    {kGlobalProperty, kKept, {
      "comdat", "dll storage", "dso_local", "externally_initialized", "gc", "linkage", "other properties", "partition",
      "section", "thread-local model", "unnamed_addr", "visibility"}},
    // The optimizer finds this out for itself, and it says nothing to other modules.
    {kGlobalProperty, kHarmless, {"local_unnamed_addr"}},
    {kGlobalProperty, kHarmless, {"prefalign"}},
  };
}
// clang-format on

}  // namespace

std::optional<Treatment> find_treatment(Category category, std::string_view name) {
  static const auto rows = [] {
    std::map<std::pair<Category, std::string_view>, Treatment> all;
    for (const Rows& group : table()) {
      for (const std::string_view entry : group.names) all[{group.category, entry}] = group.treatment;
    }
    return all;
  }();
  if (const auto found = rows.find({category, name}); found != rows.end()) return found->second;
  for (const auto& [key, treatment] : rows) {
    const auto [own_category, pattern] = key;
    if (own_category == category && pattern.ends_with('*') &&
        name.starts_with(pattern.substr(0, pattern.size() - 1)))
      return treatment;
  }
  return std::nullopt;
}

}  // namespace theriac::features
