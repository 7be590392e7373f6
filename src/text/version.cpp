#include "text/version.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace theriac {
namespace {

struct NewKeyword {
  std::string_view word;
  LlvmVersion since;
};

// clang-format off
constexpr auto kNewKeywords = std::to_array<NewKeyword>({
    {"memory", kMemoryAttributeSince}, {"skipprofile", 16}, {"uinc_wrap", 16}, {"udec_wrap", 16},
    {"aarch64_sme_preservemost_from_x0", 16}, {"aarch64_sme_preservemost_from_x2", 16},
    {"nofpclass", 17}, {"amdgpu_cs_chain", 17}, {"amdgpu_cs_chain_preserve", 17},
    {"writable", 18}, {"dead_on_unwind", 18}, {"optdebug", 18}, {"coro_only_destroy_when_complete", 18},
    {"code_model", 18}, {"graalcc", 18}, {"m68k_rtdcc", 18},
    {"range", 19}, {"initializes", 19}, {"hybrid_patchable", 19}, {"sanitize_numerical_stability", 19},
    {"preserve_nonecc", 19}, {"riscv_vector_cc", 19}, {"aarch64_sme_preservemost_from_x1", 19},
    {"noext", 20}, {"nodivergencesource", 20}, {"coro_elide_safe", 20}, {"sanitize_realtime", 20},
    {"sanitize_realtime_blocking", 20}, {"sanitize_type", 20}, {"usub_cond", 20}, {"usub_sat", 20},
    {"captures", kCapturesSince}, {"dead_on_return", 21}, {"fmaximum", 21}, {"fminimum", 21}, {"riscv_vls_cc", 21},
    {"nocreateundeforpoison", 22}, {"nooutline", 22}, {"sanitize_alloc_token", 22}, {"amdgpu_gfx_whole_wave", 22},
    {"cheriot_compartmentcallcc", 22}, {"cheriot_compartmentcalleecc", 22}, {"cheriot_librarycallcc", 22}});

using enum OlderForm;

// Those of single targets are left out: they reach us from a front end, which knows its own version.
constexpr auto kNewIntrinsics = std::to_array<NewIntrinsic>({
    {"threadlocal.address", 16, kFirstArgument}, {"get.rounding", 16, kNone},
    {"ldexp", 17, kLibraryCall}, {"frexp", 17, kLibraryCallWithPointer},
    {"get.fpenv", 17, kNone}, {"set.fpenv", 17, kNone},
    {"reset.fpenv", 17, kNone}, {"vector.reduce.fmaximum", 17, kNone}, {"vector.reduce.fminimum", 17, kNone},
    {"type.checked.load.relative", 17, kNone},
    {"stacksave", 18, kUnmangled}, {"stackrestore", 18, kUnmangled}, {"exp10", 18, kLibraryCall},
    {"get.fpmode", 18, kNone}, {"set.fpmode", 18, kNone}, {"reset.fpmode", 18, kNone},
    {"va_start", 19, kUnmangled}, {"va_end", 19, kUnmangled}, {"va_copy", 19, kUnmangled},
    {"eh.typeid.for", 19, kUnmangled}, {"scmp", 19, kComparisons}, {"ucmp", 19, kComparisons},
    {"tan", 19, kLibraryCall}, {"asin", 19, kLibraryCall}, {"acos", 19, kLibraryCall}, {"atan", 19, kLibraryCall},
    {"sinh", 19, kLibraryCall}, {"cosh", 19, kLibraryCall}, {"tanh", 19, kLibraryCall},
    {"vector.reverse", 19, kExperimental}, {"vector.interleave2", 19, kExperimental},
    {"vector.deinterleave2", 19, kExperimental}, {"allow.ubsan.check", 19, kNone}, {"allow.runtime.check", 19, kNone},
    {"experimental.vector.compress", 19, kNone},
    {"atan2", 20, kLibraryCall}, {"stepvector", 20, kExperimental}, {"fake.use", 20, kNothing},
    {"minimumnum", 20, kNone}, {"maximumnum", 20, kNone}, {"sincos", 20, kNone},
    {"experimental.memset.pattern", 20, kNone},
    {"thread.pointer", 21, kUnmangled}, {"modf", 21, kLibraryCallWithPointer}, {"sincospi", 21, kNone},
    {"lifetime.start", 22, kSized}, {"lifetime.end", 22, kSized}, {"masked.load", 22, kAligned},
    {"masked.store", 22, kAligned}, {"masked.gather", 22, kAligned}, {"masked.scatter", 22, kAligned},
    {"clmul", 22, kNone}, {"stackaddress", 22, kNone}, {"reloc.none", 22, kNone},
    {"vector.splice.left", 22, kNone}, {"vector.splice.right", 22, kNone}});

// The minor version of the first rustc with each LLVM, from the oldest on.
constexpr std::array kFirstRustc = {65U, 70U, 73U, 78U, 82U, 87U, 91U, 95U};
// clang-format on
static_assert(kFirstRustc.size() == kNewestLlvm - kOldestLlvm + 1);

struct NewFlags {
  Flags flags = Flags::kNone;
  LlvmVersion since = kOldestLlvm;
};

NewFlags new_flags(Opcode op, Flags flags) {
  switch (op) {
    case Opcode::kOr: return {Flags::kDisjoint, 18};
    case Opcode::kZExt: return {Flags::kNonNeg, 18};
    case Opcode::kUIToFP: return {Flags::kNonNeg, 19};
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
  const NewFlags added = new_flags(op, flags);
  return version < added.since ? flags & ~added.flags : flags;
}

LlvmVersion first_version_with_keyword(std::string_view word) {
  const auto* found = std::ranges::find(kNewKeywords, word, &NewKeyword::word);
  return found != kNewKeywords.end() ? found->since : kOldestLlvm;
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
