#include "bitcode/attribute_codes.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "bitcode/codes.h"
#include "text/read/attribute_keywords.h"

namespace theriac::bitcode {
namespace {

// The position of a keyword is its code. There are ten in each paragraph.
// clang-format off
constexpr auto kKeywords = std::to_array<std::string_view>({
    "", "align", "alwaysinline", "byval", "inlinehint", "inreg", "minsize", "naked", "nest", "noalias",

    "nobuiltin", "nocapture", "noduplicate", "noimplicitfloat", "noinline", "nonlazybind", "noredzone", "noreturn",
    "nounwind", "optsize",

    "readnone", "readonly", "returned", "returns_twice", "signext", "alignstack", "ssp", "sspreq", "sspstrong", "sret",

    "sanitize_address", "sanitize_thread", "sanitize_memory", "uwtable", "zeroext", "builtin", "cold", "optnone",
    "inalloca", "nonnull",

    "jumptable", "dereferenceable", "dereferenceable_or_null", "convergent", "safestack", "argmemonly", "swiftself",
    "swifterror", "norecurse", "inaccessiblememonly",

    "inaccessiblemem_or_argmemonly", "allocsize", "writeonly", "speculatable", "strictfp", "sanitize_hwaddress",
    "nocf_check", "optforfuzzing", "shadowcallstack", "speculative_load_hardening",

    "immarg", "willreturn", "nofree", "nosync", "sanitize_memtag", "preallocated", "nomerge", "null_pointer_is_valid",
    "noundef", "byref",

    "mustprogress", "nocallback", "hot", "noprofile", "vscale_range", "swiftasync", "nosanitize_coverage",
    "elementtype", "disable_sanitizer_instrumentation", "nosanitize_bounds",

    "allocalign", "allocptr", "allockind", "presplitcoroutine", "fn_ret_thunk_extern", "skipprofile", "memory",
    "nofpclass", "optdebug", "writable",

    "coro_only_destroy_when_complete", "dead_on_unwind", "range", "sanitize_numerical_stability", "initializes",
    "hybrid_patchable", "sanitize_realtime", "sanitize_realtime_blocking", "coro_elide_safe", "noext",

    "nodivergencesource", "sanitize_type", "captures", "dead_on_return", "sanitize_alloc_token",
    "nocreateundeforpoison", "denormal_fpenv", "nooutline", "flatten", "noipa"});

// The position of a word is its bit.
constexpr auto kAllocationKinds = std::to_array<std::string_view>({
    "alloc", "realloc", "free", "uninitialized", "zeroed", "aligned"});
// clang-format on

constexpr uint64_t kSynchronousTable = 1, kAsynchronousTable = 2;

// `memory` has two bits for each region, and in its highest byte the revision of that list.
constexpr unsigned kRevisionShift = 56;
// Revision 2 has the regions of revision 1. It only says that those of the target are all there.
constexpr LlvmVersion kSecondRevisionSince = 23;

std::span<const MemoryRegion> regions_of(uint64_t revision, bool knows_target_memory) {
  using enum MemoryRegion;
  static constexpr std::array kFirst = {kArgument, kInaccessible, kOther};
  static constexpr std::array kSecond = {kArgument, kInaccessible, kErrno, kOther, kTarget0, kTarget1};
  if (revision == 0) return kFirst;
  return std::span(kSecond).first(revision > 1 || knows_target_memory ? kSecond.size()
                                                                      : code_in(kSecond, kTarget0));
}

std::optional<std::string> allocation_kinds(uint64_t bits) {
  if (bits >> kAllocationKinds.size() != 0) return std::nullopt;
  std::string words;
  for (size_t i = 0; i < kAllocationKinds.size(); ++i) {
    if ((bits >> i & 1) != 0) words.append(words.empty() ? "" : ",").append(kAllocationKinds[i]);
  }
  return "(\"" + words + "\")";
}

std::optional<uint64_t> allocation_bits(std::string_view arguments) {
  constexpr std::string_view kPunctuation = "(\", )";
  uint64_t bits = 0;
  for (size_t at = arguments.find_first_not_of(kPunctuation); at != std::string_view::npos;) {
    const size_t end = arguments.find_first_of(kPunctuation, at);
    const uint64_t bit = code_in(kAllocationKinds, arguments.substr(at, end - at));
    if (bit == kAllocationKinds.size()) return std::nullopt;
    bits |= uint64_t{1} << bit;
    at = arguments.find_first_not_of(kPunctuation, end);
  }
  return bits;
}

}  // namespace

std::string_view attribute_for_code(uint64_t code) { return code < kKeywords.size() ? kKeywords[code] : ""; }

std::optional<uint64_t> code_of_attribute(std::string_view keyword) {
  const uint64_t code = code_in(kKeywords, keyword);
  return code < kKeywords.size() ? std::optional(code) : std::nullopt;
}

bool is_bare_keyword(std::string_view keyword) {
  return code_in(kTextKeywords, keyword) < kTextKeywords.size() && keyword != "initializes" &&
         !arguments_for_number(keyword, 0);
}

uint64_t code_of_memory(MemoryEffects effects, LlvmVersion version) {
  const uint64_t revision = version >= kSecondRevisionSince ? 2 : version >= kErrnoMemorySince ? 1 : 0;
  const std::span<const MemoryRegion> regions = regions_of(revision, version >= kTargetMemorySince);
  uint64_t code = revision << kRevisionShift;
  for (size_t i = 0; i < regions.size(); ++i) code |= static_cast<uint64_t>(effects.in(regions[i])) << 2 * i;
  return code;
}

std::optional<MemoryEffects> memory_for_code(uint64_t code, std::optional<LlvmVersion> version) {
  const uint64_t revision = code >> kRevisionShift;
  const auto has_bits_beyond = [&](std::span<const MemoryRegion> regions) {
    return (code ^ revision << kRevisionShift) >> 2 * regions.size() != 0;
  };
  // A producer that does not know a region leaves its bits zero, which must not be read as "no access".
  const bool knows_target_memory =
      version ? *version >= kTargetMemorySince : has_bits_beyond(regions_of(revision, false));
  const std::span<const MemoryRegion> regions = regions_of(revision, knows_target_memory);
  if (revision > 2 || has_bits_beyond(regions)) return std::nullopt;
  const auto access = [&](size_t position) { return ModRef(code >> 2 * position & 3); };
  // As in text, a region that is not named counts as other memory.
  MemoryEffects effects = MemoryEffects::everywhere(access(code_in(regions, MemoryRegion::kOther)));
  for (size_t i = 0; i < regions.size(); ++i) effects = effects.with(regions[i], access(i));
  return effects;
}

// Two bits for each mode.
uint64_t code_of_denormals(DenormalEnvironment environment) {
  const auto bits = [](DenormalModes modes) {
    return static_cast<uint64_t>(modes.results) | static_cast<uint64_t>(modes.inputs) << 2;
  };
  return bits(environment.usual) | bits(environment.of_float) << 4;
}

DenormalEnvironment denormals_for_code(uint8_t code) {
  const auto modes = [](unsigned bits) {
    return DenormalModes{DenormalMode(bits & 3), DenormalMode(bits >> 2 & 3)};
  };
  return {modes(code), modes(code >> 4)};
}

std::optional<std::string> arguments_for_number(std::string_view keyword, uint64_t number) {
  const uint64_t high = number >> 32;
  const uint64_t low = number & UINT32_MAX;
  if (keyword == "alignstack" && high == 0) return fmt::format("({})", low);
  if (keyword == "dead_on_return" && number != 0) return fmt::format("({})", number);
  if (keyword == "allockind") return allocation_kinds(number);
  if (keyword == "allocsize" && high != SizeArguments::kAbsent)
    return low == SizeArguments::kAbsent ? fmt::format("({})", high) : fmt::format("({},{})", high, low);
  if (keyword == "vscale_range") return fmt::format("({},{})", high, low);
  if (keyword == "uwtable" && number == kSynchronousTable) return "(sync)";
  if (keyword == "uwtable" && number == kAsynchronousTable) return "";
  return std::nullopt;
}

std::optional<uint64_t> number_for_arguments(std::string_view keyword, std::string_view arguments) {
  if (keyword == "allockind") return allocation_bits(arguments);
  if (keyword == "uwtable") {
    if (arguments.empty() || arguments.find("async") != std::string_view::npos) return kAsynchronousTable;
    return arguments.find("sync") != std::string_view::npos ? std::optional(kSynchronousTable) : std::nullopt;
  }
  const SmallVector<int64_t> integers = integers_in(arguments);
  if (keyword == "dead_on_return" && integers.size() == 1) return integers[0];
  const auto fits = [](int64_t integer) { return integer >= 0 && integer <= UINT32_MAX; };
  if (integers.empty() || integers.size() > 2 || !std::ranges::all_of(integers, fits)) return std::nullopt;
  const auto first = static_cast<uint64_t>(integers.front());
  const auto last = static_cast<uint64_t>(integers.back());
  if (keyword == "alignstack" && integers.size() == 1) return first;
  if (keyword == "allocsize") return first << 32 | (integers.size() == 2 ? last : SizeArguments::kAbsent);
  if (keyword == "vscale_range") return first << 32 | last;
  return std::nullopt;
}

SmallVector<int64_t> integers_in(std::string_view arguments) {
  constexpr std::string_view kStart = "-0123456789";
  SmallVector<int64_t> integers;
  for (size_t at = arguments.find_first_of(kStart); at != std::string_view::npos;) {
    const auto [end, error] =
        std::from_chars(arguments.data() + at, arguments.data() + arguments.size(), integers.emplace_back());
    if (error != std::errc()) return {};
    at = arguments.find_first_of(kStart, static_cast<size_t>(end - arguments.data()));
  }
  return integers;
}

}  // namespace theriac::bitcode
