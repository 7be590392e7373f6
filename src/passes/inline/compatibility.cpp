#include "passes/inline/compatibility.h"

#include <charconv>

#include "ir/targets.h"

namespace theriac::inlining {
namespace {

// Attributes that change what code means or how it is compiled, by the start of their keys.
constexpr std::array<std::string_view, 14> kMustBeEqual = {"sanitize_",
                                                           "denormal",
                                                           "use-soft-float",
                                                           "use-sample-profile",
                                                           "safestack",
                                                           "shadowcallstack",
                                                           "noprofile",
                                                           "aarch64_",
                                                           "sign-return-address",
                                                           "branch-protection",
                                                           "no-nans-fp-math",
                                                           "no-infs-fp-math",
                                                           "no-signed-zeros-fp-math",
                                                           "unsafe-fp-math"};
// The caller must have those of these that the callee has.
constexpr std::array<std::string_view, 4> kMustBeInherited = {"no-builtin", "no-jump-tables",
                                                              "speculative_load_hardening", "target-cpu"};

constexpr std::array<std::string_view, 4> kRestrictions = {"probe-stack", "stack-probe-size", "no-builtin",
                                                           "no-jump-tables"};
constexpr std::array<std::string_view, 4> kFloatLicenses = {"no-nans-fp-math", "no-infs-fp-math",
                                                            "no-signed-zeros-fp-math", "unsafe-fp-math"};

bool starts_with_any(std::string_view key, std::span<const std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return key.starts_with(prefix); });
}

bool has_all(const Module& module, const AttributeSet& holder, const AttributeSet& wanted,
             std::span<const std::string_view> prefixes) {
  return std::ranges::all_of(module.attributes[wanted.text], [&](const TextAttribute& attribute) {
    return std::ranges::count(module.attributes[holder.text], attribute) != 0 ||
           !starts_with_any(module.strings[attribute.key], prefixes);
  });
}

// What every processor of the architecture has, and front ends therefore need not list.
std::string_view baseline_features(std::string_view triple) {
  if (triple.starts_with("x86_64")) return ",+sse,+sse2,+fxsr,+cmov,";
  return triple.starts_with("aarch64") || triple.starts_with("arm64") ? ",+neon,+fp-armv8," : "";
}

bool has_all_features(std::string_view triple, std::string_view available, std::string_view needed) {
  if (available == needed) return true;
  std::string list = "," + std::string(available) + ",";
  // Switching one feature off may switch off others.
  if (list.find(",-") == std::string::npos) list += baseline_features(triple);
  while (!needed.empty()) {
    const std::string_view feature = needed.substr(0, needed.find(','));
    if (list.find("," + std::string(feature) + ",") == std::string::npos) return false;
    needed.remove_prefix(std::min(needed.size(), feature.size() + 1));
  }
  return true;
}

// Other features may change how a vector is passed.
bool passes_vectors(const Function& fn) {
  const auto is_vector_like = [&](Value value) { return fn.types()[fn.type_of(value)].is_vector(); };
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_call_like(fn[id].op) && !fn.module()[CallRef(fn, id).callee()].is_intrinsic() &&
          (is_vector_like(id) || std::ranges::any_of(fn.operands(id), is_vector_like)))
        return true;
    }
  }
  return false;
}

bool have_compatible_text(const Function& caller, const Function& callee) {
  const Module& module = caller.module();
  const AttributeSet& outer = caller.attributes();
  const AttributeSet& inner = callee.attributes();
  if (outer.text == inner.text) return true;
  const std::string_view available = module.attributes.find(outer, "target-features").value_or("");
  const std::string_view needed = module.attributes.find(inner, "target-features").value_or("");
  return has_all(module, outer, inner, kMustBeEqual) && has_all(module, inner, outer, kMustBeEqual) &&
         has_all(module, outer, inner, kMustBeInherited) &&
         has_all_features(module.triple, available, needed) &&
         (has_all_features(module.triple, needed, available) || !passes_vectors(callee));
}

bool have_compatible_attributes(const Function& caller, const Function& callee) {
  const AttributeFlags only_inner = callee.attributes().flags - caller.attributes().flags;
  const AttributeFlags only_outer = caller.attributes().flags - callee.attributes().flags;
  // The callee has been optimized already, perhaps into vectors that a `noimplicitfloat` caller may not use.
  return !only_inner.has_any({Attribute::kStrictFp, Attribute::kNullPointerIsValid}) &&
         !only_outer.has_any({Attribute::kStrictFp, Attribute::kNoImplicitFloat}) &&
         have_compatible_text(caller, callee);
}

// Whether the call's only bundle names the Windows exception handler that it stands in.
bool is_only_in_funclet(const Function& caller, const CallRef& call) {
  const std::span<const Bundle> bundles = caller.module().bundles[call.site().bundles];
  return bundles.size() == 1 && caller.module().strings[bundles[0].tag] == "funclet";
}

uint64_t number_in(std::string_view text) {
  uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

void merge_text(Module& module, AttributeSet& outer, const AttributeSet& inner) {
  AttributePool& pool = module.attributes;
  constexpr std::string_view kVectorWidth = "min-legal-vector-width";
  if (const std::optional<std::string_view> width = pool.find(outer, kVectorWidth)) {
    const std::optional<std::string_view> needed = pool.find(inner, kVectorWidth);
    if (!needed) pool.remove_text(outer, kVectorWidth);
    if (needed && number_in(*needed) > number_in(*width)) pool.set_string(outer, kVectorWidth, *needed);
  }
  // The callee's code keeps its restrictions, and the caller loses the licenses that the callee lacks.
  for (const std::string_view key : kFloatLicenses) {
    if (pool.find(outer, key) == "true" && pool.find(inner, key) != "true") pool.remove_text(outer, key);
  }
  for (const TextAttribute& attribute : pool[inner.text]) {
    const std::string_view key = module.strings[attribute.key];
    if (starts_with_any(key, kRestrictions) && !pool.find(outer, key))
      pool.set_string(outer, key, pool.find(inner, key).value_or(""));
  }
}

}  // namespace

std::string_view find_mismatch(const Function& caller, const CallRef& call, const Function& callee) {
  const Global& outer = caller.global();
  const Global& inner = callee.global();
  const bool is_required = callee.attributes().has(Attribute::kAlwaysInline);
  if (caller[call.id()].op == Opcode::kCallBr || (call.has_bundles() && !is_only_in_funclet(caller, call)) ||
      (call.tail() == TailKind::kMustTail && !call.has(Attribute::kAlwaysInline)))
    return "the call has a form that must be kept";
  if (call.site().calling_convention != inner.calling_convention) return "the calling conventions differ";
  if (callee.attributes().has_any(
          {Attribute::kNaked, Attribute::kPresplitCoroutine, Attribute::kReturnsTwice}) ||
      inner.prologue)
    return "it needs a frame of its own";
  if (inner.garbage_collector && inner.garbage_collector != outer.garbage_collector)
    return "the garbage collectors differ";
  if (inner.personality && outer.personality && inner.personality != outer.personality)
    return "the personalities differ";
  for (uint32_t i = 0; i < callee.argument_count(); ++i) {
    const bool is_copied = callee.attributes(parameter_slot(i)).has(Attribute::kByVal);
    if (is_copied && !has_known_layout(caller.module())) return "the size of an argument is unknown";
    if ((call.parameter_has(i, Attribute::kInAlloca) && !is_required) ||
        call.parameter_has(i, Attribute::kPreallocated) ||
        is_copied != call.parameter_has(i, Attribute::kByVal) ||
        (is_copied && caller.types()[caller.type_of(call.argument(i))].address_space !=
                          caller.module().layout().alloca_address_space()))
      return "an argument is passed in a way that must be kept";
  }
  return is_required || have_compatible_attributes(caller, callee) ? "" : "their attributes conflict";
}

void merge_attributes(Editor& caller, const Function& callee) {
  AttributeSet outer = caller.function().attributes();
  const AttributeSet& inner = callee.attributes();
  if (!inner.has_any({Attribute::kMustProgress, Attribute::kWillReturn}))
    outer.remove(Attribute::kMustProgress);
  outer.flags |= inner.flags & AttributeFlags{Attribute::kNoImplicitFloat, Attribute::kNullPointerIsValid,
                                              Attribute::kStrictFp};
  // The strongest stack protector wins, unless the caller has none.
  constexpr AttributeFlags kProtectors = {Attribute::kSsp, Attribute::kSspStrong, Attribute::kSspReq};
  const AttributeFlags either = outer.has_any(kProtectors) ? outer.flags | inner.flags : AttributeFlags();
  for (const Attribute level : {Attribute::kSsp, Attribute::kSspStrong, Attribute::kSspReq}) {
    if (either.has(level)) outer.flags = (outer.flags - kProtectors) | AttributeFlags{level};
  }
  if (outer.text != inner.text) merge_text(caller.module(), outer, inner);
  caller.set_attributes(kFunctionSlot, outer);
}

}  // namespace theriac::inlining
