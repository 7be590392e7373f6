// The words for the IR's enumerations, each list indexed by the enumerator. An empty word is never written.
#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "ir/opcode.h"

namespace theriac {

template <size_t N>
using Spellings = std::array<std::string_view, N>;

// clang-format off
inline constexpr Spellings<11> kLinkageWords = {
    "external", "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
    "common", "appending", "extern_weak"};
inline constexpr Spellings<3> kVisibilityWords = {"default", "hidden", "protected"};
inline constexpr Spellings<3> kDllStorageWords = {"", "dllimport", "dllexport"};
inline constexpr Spellings<3> kUnnamedAddrWords = {"", "local_unnamed_addr", "unnamed_addr"};
inline constexpr Spellings<5> kThreadLocalWords = {"", "", "localdynamic", "initialexec", "localexec"};
inline constexpr Spellings<5> kComdatWords = {"any", "exactmatch", "largest", "nodeduplicate", "samesize"};
inline constexpr Spellings<7> kFloatTypeWords = {"half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128"};
inline constexpr Spellings<7> kOrderingWords = {"", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"};
inline constexpr Spellings<23> kRmwWords = {
    "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin", "fadd", "fsub", "fmax", "fmin",
    "fmaximum", "fminimum", "fmaximumnum", "fminimumnum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"};
inline constexpr Spellings<4> kTailWords = {"", "tail", "musttail", "notail"};
inline constexpr Spellings<5> kRecordWords = {"value", "declare", "declare_value", "assign", "label"};
inline constexpr Spellings<4> kModRefWords = {"none", "read", "write", "readwrite"};
inline constexpr Spellings<6> kRegionWords = {"argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"};
// clang-format on

// The letter after `0x` in a float of each format. Floats and doubles have none.
inline constexpr std::string_view kFloatPrefixes = "HR  KLM";

// A word that stands for a set of bits. In each list, a set comes before its subsets.
struct MaskSpelling {
  std::string_view word;
  unsigned bits;
};

consteval MaskSpelling flag_spelling(std::string_view word, Flags flags) {
  if (static_cast<unsigned>(flags) >> kFlagBits != 0)
    throw std::length_error("an instruction has no room for this flag");
  return {word, static_cast<unsigned>(flags)};
}

inline constexpr std::array kFlagWords = {
    flag_spelling("inbounds", Flags::kInBounds | Flags::kNusw),
    flag_spelling("nusw", Flags::kNusw),
    flag_spelling("nuw", Flags::kNuw),
    flag_spelling("nsw", Flags::kNsw),
    flag_spelling("exact", Flags::kExact),
    flag_spelling("disjoint", Flags::kDisjoint),
    flag_spelling("samesign", Flags::kSameSign),
    flag_spelling("fast", Flags::kFastMath),
    flag_spelling("reassoc", Flags::kReassoc),
    flag_spelling("nnan", Flags::kNoNans),
    flag_spelling("ninf", Flags::kNoInfs),
    flag_spelling("nsz", Flags::kNoSignedZeros),
    flag_spelling("arcp", Flags::kAllowReciprocal),
    flag_spelling("contract", Flags::kContract),
    flag_spelling("afn", Flags::kApproxFunc),
    flag_spelling("nneg", Flags::kNonNeg),
    flag_spelling("volatile", Flags::kVolatile),
};

// clang-format off
inline constexpr auto kFloatClassWords = std::to_array<MaskSpelling>({
    {"all", 0x3ff}, {"nan", 0x3}, {"snan", 0x1}, {"qnan", 0x2}, {"inf", 0x204}, {"ninf", 0x4}, {"pinf", 0x200},
    {"zero", 0x60}, {"nzero", 0x20}, {"pzero", 0x40}, {"sub", 0x90}, {"nsub", 0x10}, {"psub", 0x80},
    {"norm", 0x108}, {"nnorm", 0x8}, {"pnorm", 0x100}});
inline constexpr auto kCaptureWords = std::to_array<MaskSpelling>({
    {"address", 3}, {"address_is_null", 1}, {"provenance", 12}, {"read_provenance", 4}});
// clang-format on

template <size_t N, typename Enum>
constexpr std::string_view spelling(const Spellings<N>& words, Enum value) {
  return words[static_cast<size_t>(value)];
}

}  // namespace theriac
