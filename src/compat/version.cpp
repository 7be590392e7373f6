#include "compat/version.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "ir/module.h"

namespace theriac {
namespace {

struct NewKeyword {
  std::string_view word;
  LlvmVersion since;
};

// clang-format off
constexpr auto kNewKeywords = std::to_array<NewKeyword>({
    {"memory", kMemoryAttributeSince}, {"kcfi", 16}, {"skipprofile", 16}, {"uinc_wrap", 16}, {"udec_wrap", 16},
    {"aarch64_sme_preservemost_from_x0", 16}, {"aarch64_sme_preservemost_from_x2", 16},
    {"nofpclass", 17}, {"convergencectrl", 17}, {"amdgpu_cs_chain", 17}, {"amdgpu_cs_chain_preserve", 17},
    {"writable", 18}, {"dead_on_unwind", 18}, {"optdebug", 18}, {"coro_only_destroy_when_complete", 18},
    {"code_model", 18}, {"graalcc", 18}, {"m68k_rtdcc", 18},
    {"range", 19}, {"initializes", 19}, {"hybrid_patchable", 19}, {"sanitize_numerical_stability", 19},
    {"preserve_nonecc", 19}, {"riscv_vector_cc", 19}, {"aarch64_sme_preservemost_from_x1", 19},
    {"noext", 20}, {"nodivergencesource", 20}, {"coro_elide_safe", 20}, {"sanitize_realtime", 20},
    {"sanitize_realtime_blocking", 20}, {"sanitize_type", 20}, {"usub_cond", 20}, {"usub_sat", 20},
    {"captures", kCapturesSince}, {"dead_on_return", 21}, {"fmaximum", 21}, {"fminimum", 21}, {"riscv_vls_cc", 21},
    {"nocreateundeforpoison", 22}, {"nooutline", 23}, {"sanitize_alloc_token", 22}, {"amdgpu_gfx_whole_wave", 22},
    {"cheriot_compartmentcallcc", 22}, {"cheriot_compartmentcalleecc", 22}, {"cheriot_librarycallcc", 22},
    {"deactivation-symbol", 22},
    {"denormal_fpenv", kDenormalAttributeSince}, {"flatten", 23}, {"noipa", 23}, {"prefalign", 23},
    {"elementwise", 23}, {"fmaximumnum", 23}, {"fminimumnum", 23}, {"target_mem", 23}});

using enum OlderForm;

// The intrinsics that have an older form, and those whose names could be mistaken for one of these.
constexpr auto kNewIntrinsics = std::to_array<NewIntrinsic>({
    {"threadlocal.address", 16, kFirstArgument},
    {"ldexp", 17, kLibraryCall}, {"frexp", 17, kLibraryCallWithPointer},
    {"stacksave", 18, kUnmangled}, {"stackrestore", 18, kUnmangled}, {"exp10", 18, kLibraryCall},
    {"va_start", 19, kUnmangled}, {"va_end", 19, kUnmangled}, {"va_copy", 19, kUnmangled},
    {"eh.typeid.for", 19, kUnmangled}, {"scmp", 19, kComparisons}, {"ucmp", 19, kComparisons},
    {"tan", 19, kLibraryCall}, {"asin", 19, kLibraryCall}, {"acos", 19, kLibraryCall}, {"atan", 19, kLibraryCall},
    {"sinh", 19, kLibraryCall}, {"cosh", 19, kLibraryCall}, {"tanh", 19, kLibraryCall},
    {"vector.splice.left", 22, kNone}, {"vector.splice.right", 22, kNone}, {"vector.splice", 19, kExperimental},
    {"vector.reverse", 19, kExperimental}, {"vector.interleave2", 19, kExperimental},
    {"vector.deinterleave2", 19, kExperimental},
    {"atan2", 20, kLibraryCall}, {"stepvector", 20, kExperimental}, {"fake.use", 20, kNothing},
    {"thread.pointer", 21, kUnmangled}, {"modf", 21, kLibraryCallWithPointer},
    {"vector.partial.reduce.add", 22, kExperimental},
    {"lifetime.start", 22, kSized}, {"lifetime.end", 22, kSized}, {"masked.load", 22, kAligned},
    {"masked.store", 22, kAligned}, {"masked.gather", 22, kAligned}, {"masked.scatter", 22, kAligned},
    {"returnaddress", 23, kUnmangled}, {"clear_cache", 23, kUnmangled}, {"pdep", 23, kX86Bmi}, {"pext", 23, kX86Bmi},
    {"coro.dead", 23, kNothing}});

// Sorted, and without "llvm.". A name that no row begins is older than all versions that can be written.
constexpr auto kIntrinsicVersions = std::to_array<NewKeyword>({
#include "compat/intrinsic_versions.inc"
});

// Sorted. A key is a name without "llvm.", a colon, and the shapes of the result and the parameters.
constexpr auto kSignatureVersions = std::to_array<NewKeyword>({
#include "compat/intrinsic_signatures.inc"
});

// The minor version of the first rustc with each LLVM, from the oldest on.
constexpr std::array kFirstRustc = {65U, 70U, 73U, 78U, 82U, 87U, 91U, 95U, 99U};
// clang-format on
static_assert(kFirstRustc.size() == kNewestLlvm - kOldestLlvm + 1);

// Enough of a type to tell an intrinsic's signatures apart, such as "16i8" for `<16 x i8>`.
std::string shape_of(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.is_vector()) return std::to_string(type.count) + shape_of(types, type.element);
  if (type.is_integer()) return "i" + std::to_string(type.bits);
  if (type.is_pointer()) return "p" + std::to_string(type.address_space);
  return type.is_float() ? "f" : "-";
}

struct NewFlags {
  Flags flags = Flags::kNone;
  LlvmVersion since = kOldestLlvm;
};

// Of the kinds of flag that are set, the one that came last.
NewFlags new_flags(Opcode op, Flags flags) {
  switch (op) {
    case Opcode::kOr: return {Flags::kDisjoint, 18};
    case Opcode::kZExt: return {Flags::kNonNeg, 18};
    case Opcode::kSIToFP:
    case Opcode::kUIToFP:
      return has_any(flags, Flags::kFastMath) ? NewFlags{Flags::kFastMath, 23} : NewFlags{Flags::kNonNeg, 19};
    case Opcode::kTrunc: return {Flags::kNuw | Flags::kNsw, 19};
    case Opcode::kGetElementPtr:
      return {has(flags, Flags::kInBounds) ? Flags::kNuw : Flags::kNuw | Flags::kNusw, 19};
    case Opcode::kICmp: return {Flags::kSameSign, 20};
    case Opcode::kFPTrunc:
    case Opcode::kFPExt: return {Flags::kFastMath, 20};
    default: return {};
  }
}

std::optional<unsigned> number_after(std::string_view text, std::string_view marker) {
  const size_t at = text.find(marker);
  unsigned number = 0;
  if (at == std::string_view::npos ||
      std::from_chars(text.data() + at + marker.size(), text.data() + text.size(), number).ec != std::errc())
    return std::nullopt;
  return number;
}

}  // namespace

LlvmVersion first_version_with(Opcode op, Flags flags) {
  const NewFlags added = new_flags(op, flags);
  return has_any(flags, added.flags) ? added.since : kOldestLlvm;
}

Flags flags_known_to(LlvmVersion version, Opcode op, Flags flags) {
  while (version < first_version_with(op, flags)) flags &= ~new_flags(op, flags).flags;
  return flags;
}

LlvmVersion own_version(const Module& module) {
  return module.origin.bitcode_version.value_or(module.origin.notes.version.value_or(kDefaultLlvm));
}

LlvmVersion first_version_with_keyword(std::string_view word) {
  const auto* found = std::ranges::find(kNewKeywords, word, &NewKeyword::word);
  return found != kNewKeywords.end() ? found->since : kOldestLlvm;
}

LlvmVersion first_version_with_layout(std::string_view layout) {
  // How the newer specifications begin, the newest first.
  constexpr auto kStarts =
      std::to_array<NewKeyword>({{"-pz", 23}, {"-po", 23}, {"-ve", 23}, {"-pu", 22}, {"-pe", 22}});
  const std::string text = "-" + std::string(layout);
  const auto* found =
      std::ranges::find_if(kStarts, [&](NewKeyword start) { return text.find(start.word) != text.npos; });
  return found != kStarts.end() ? found->since : kOldestLlvm;
}

LlvmVersion first_version_with_intrinsic(std::string_view function_name) {
  constexpr std::string_view kPrefix = "llvm.";
  if (!function_name.starts_with(kPrefix)) return kOldestLlvm;
  const std::string_view name = function_name.substr(kPrefix.size());
  for (size_t size = name.size(); size != 0 && size != std::string_view::npos;
       size = name.rfind('.', size - 1)) {
    const std::string_view words = name.substr(0, size);
    const auto* row = std::ranges::lower_bound(kIntrinsicVersions, words, {}, &NewKeyword::word);
    if (row != kIntrinsicVersions.end() && row->word == words) return row->since;
  }
  return kOldestLlvm;
}

LlvmVersion first_version_with_signature(std::string_view function_name, const TypeTable& types,
                                         TypeId signature) {
  std::string key(function_name.substr(function_name.find('.') + 1));
  key += ":" + shape_of(types, types[signature].element);
  for (const TypeId parameter : types[signature].members) key += "," + shape_of(types, parameter);
  const auto* row = std::ranges::lower_bound(kSignatureVersions, key, {}, &NewKeyword::word);
  return row != kSignatureVersions.end() && row->word == key ? row->since : kOldestLlvm;
}

const NewIntrinsic* find_new_intrinsic(std::string_view function_name, size_t parameter_count) {
  constexpr std::string_view kPrefix = "llvm.";
  if (!function_name.starts_with(kPrefix)) return nullptr;
  function_name.remove_prefix(kPrefix.size());
  for (const NewIntrinsic& entry : kNewIntrinsics) {
    if (!function_name.starts_with(entry.name)) continue;
    const std::string_view suffix = function_name.substr(entry.name.size());
    if (!suffix.empty() && suffix[0] != '.') continue;
    const bool is_old_already = (entry.older_form == kUnmangled && suffix.empty()) ||
                                (entry.older_form == kSized && parameter_count != 1) ||
                                (entry.older_form == kAligned && parameter_count != 3);
    return is_old_already ? nullptr : &entry;
  }
  return nullptr;
}

std::optional<LlvmVersion> version_of_producer(std::string_view producer) {
  if (const std::optional<unsigned> minor = number_after(producer, "rustc version 1.")) {
    return kOldestLlvm - 1 +
           static_cast<LlvmVersion>(std::ranges::upper_bound(kFirstRustc, *minor) - kFirstRustc.begin());
  }
  // Apple counts differently, but never ahead of LLVM.
  for (const std::string_view marker :
       {"based on LLVM ", "clang version ", "flang version ", "LLVM version "}) {
    if (const std::optional<unsigned> major = number_after(producer, marker)) return major;
  }
  return std::nullopt;
}

}  // namespace theriac
