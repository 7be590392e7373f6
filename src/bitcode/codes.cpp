#include "bitcode/codes.h"

#include <charconv>

namespace theriac::bitcode {
namespace {

constexpr uint64_t kFirstIntegerPredicate = 32;

// The flag that each bit stands for, from the lowest on.
std::span<const Flags> flag_bits(Opcode op) {
  using enum Flags;
  static constexpr std::array kWrapping = {kNuw, kNsw};
  static constexpr std::array kOfDivision = {kExact};
  static constexpr std::array kOfOr = {kDisjoint};
  static constexpr std::array kOfExtension = {kNonNeg};
  static constexpr std::array kOfComparison = {kSameSign};
  static constexpr std::array kOfAddress = {kInBounds | kNusw, kNusw, kNuw};
  // Until LLVM 6 the lowest bit stood for all of them.
  static constexpr std::array kOfFloats = {kNone,     kNoNans,     kNoInfs, kNoSignedZeros, kAllowReciprocal,
                                           kContract, kApproxFunc, kReassoc};
  static constexpr std::array kOfUnsignedConversion = {
      kNonNeg, kNone, kNoNans, kNoInfs, kNoSignedZeros, kAllowReciprocal, kContract, kApproxFunc, kReassoc};
  switch (op) {
    case Opcode::kAdd:
    case Opcode::kSub:
    case Opcode::kMul:
    case Opcode::kShl:
    case Opcode::kTrunc: return kWrapping;
    case Opcode::kUDiv:
    case Opcode::kSDiv:
    case Opcode::kLShr:
    case Opcode::kAShr: return kOfDivision;
    case Opcode::kOr: return kOfOr;
    case Opcode::kZExt: return kOfExtension;
    case Opcode::kUIToFP: return kOfUnsignedConversion;
    case Opcode::kICmp: return kOfComparison;
    case Opcode::kGetElementPtr: return kOfAddress;
    default: return has(allowed_flags(op), kFastMath) ? kOfFloats : std::span<const Flags>();
  }
}

struct Convention {
  uint64_t code;
  std::string_view name;
};

// Any other one is written "cc" and its code.
// clang-format off
constexpr auto kConventions = std::to_array<Convention>({
    {0, ""}, {8, "fastcc"}, {9, "coldcc"}, {10, "ghccc"}, {12, "webkit_jscc"}, {13, "anyregcc"}, {14, "preserve_mostcc"},
    {15, "preserve_allcc"}, {16, "swiftcc"}, {17, "cxx_fast_tlscc"}, {18, "tailcc"}, {19, "cfguard_checkcc"},
    {20, "swifttailcc"}, {21, "preserve_nonecc"}, {64, "x86_stdcallcc"}, {65, "x86_fastcallcc"}, {66, "arm_apcscc"},
    {67, "arm_aapcscc"}, {68, "arm_aapcs_vfpcc"}, {69, "msp430_intrcc"}, {70, "x86_thiscallcc"}, {71, "ptx_kernel"},
    {72, "ptx_device"}, {75, "spir_func"}, {76, "spir_kernel"}, {77, "intel_ocl_bicc"}, {78, "x86_64_sysvcc"},
    {79, "win64cc"}, {80, "x86_vectorcallcc"}, {81, "hhvmcc"}, {82, "hhvm_ccc"}, {83, "x86_intrcc"}, {84, "avr_intrcc"},
    {85, "avr_signalcc"}, {87, "amdgpu_vs"}, {88, "amdgpu_gs"}, {89, "amdgpu_ps"}, {90, "amdgpu_cs"},
    {91, "amdgpu_kernel"}, {92, "x86_regcallcc"}, {93, "amdgpu_hs"}, {95, "amdgpu_ls"}, {96, "amdgpu_es"},
    {97, "aarch64_vector_pcs"}, {98, "aarch64_sve_vector_pcs"}, {100, "amdgpu_gfx"},
    {102, "aarch64_sme_preservemost_from_x0"}, {103, "aarch64_sme_preservemost_from_x2"}, {104, "amdgpu_cs_chain"},
    {105, "amdgpu_cs_chain_preserve"}, {106, "m68k_rtdcc"}, {107, "graalcc"}, {110, "riscv_vector_cc"},
    {111, "aarch64_sme_preservemost_from_x1"}, {112, "riscv_vls_cc(32)"}, {113, "riscv_vls_cc(64)"},
    {114, "riscv_vls_cc(128)"}, {114, "riscv_vls_cc"}, {115, "riscv_vls_cc(256)"}, {116, "riscv_vls_cc(512)"},
    {117, "riscv_vls_cc(1024)"}, {118, "riscv_vls_cc(2048)"}, {119, "riscv_vls_cc(4096)"}, {120, "riscv_vls_cc(8192)"},
    {121, "riscv_vls_cc(16384)"}, {122, "riscv_vls_cc(32768)"}, {123, "riscv_vls_cc(65536)"},
    {124, "amdgpu_gfx_whole_wave"}, {125, "cheriot_compartmentcallcc"}, {126, "cheriot_compartmentcalleecc"},
    {127, "cheriot_librarycallcc"}});

using enum GlobalField;
constexpr std::array kOfVariable = {
    kNameOffset, kNameSize, kType, kVariableBits, kInitializer, kLinkage, kAlignment, kSection, kVisibility,
    kThreadLocal, kUnnamedAddr, kExternallyInitialized, kDllStorage, kComdat, kAttributes, kDsoLocal,
    kPartitionOffset, kPartitionSize, kSanitizers, kCodeModel};
constexpr std::array kOfAlias = {
    kNameOffset, kNameSize, kType, kAddressSpace, kTarget, kLinkage, kVisibility, kDllStorage, kThreadLocal,
    kUnnamedAddr, kDsoLocal, kPartitionOffset, kPartitionSize};
constexpr std::array kOfIFunc = {
    kNameOffset, kNameSize, kType, kAddressSpace, kTarget, kLinkage, kVisibility, kDsoLocal, kPartitionOffset,
    kPartitionSize};
constexpr std::array kOfFunction = {
    kNameOffset, kNameSize, kType, kConvention, kIsDeclaration, kLinkage, kAttributes, kAlignment, kSection,
    kVisibility, kCollector, kUnnamedAddr, kPrologue, kDllStorage, kComdat, kPrefix, kPersonality, kDsoLocal,
    kAddressSpace, kPartitionOffset, kPartitionSize, kPreferredAlignment};
// clang-format on

}  // namespace

const std::array<GlobalLayout, 4> kGlobalLayouts = {{{ModuleCode::kVariable, kOfVariable},
                                                     {ModuleCode::kAlias, kOfAlias},
                                                     {ModuleCode::kIFunc, kOfIFunc},
                                                     {ModuleCode::kFunction, kOfFunction}}};

uint64_t code_of_predicate(Predicate predicate) {
  const auto number = static_cast<uint64_t>(predicate);
  return is_float_predicate(predicate)
             ? number
             : number - static_cast<uint64_t>(Predicate::kEq) + kFirstIntegerPredicate;
}

std::optional<Predicate> predicate_for_code(uint64_t code) {
  if (code <= code_of_predicate(Predicate::kFTrue)) return Predicate(code);
  if (code < kFirstIntegerPredicate || code > code_of_predicate(Predicate::kSle)) return std::nullopt;
  return Predicate(code - kFirstIntegerPredicate + static_cast<uint64_t>(Predicate::kEq));
}

uint64_t code_of_flags(Opcode op, Flags flags) {
  if (flags == Flags::kNone) return 0;
  const std::span<const Flags> bits = flag_bits(op);
  uint64_t code = 0;
  for (size_t i = 0; i < bits.size(); ++i) {
    if (bits[i] != Flags::kNone && has(flags, bits[i])) code |= uint64_t{1} << i;
  }
  return code;
}

std::optional<Flags> flags_for_code(Opcode op, uint64_t code) {
  Flags flags = Flags::kNone;
  for (const Flags flag : flag_bits(op)) {
    if ((code & 1) != 0 && flag == Flags::kNone) return std::nullopt;
    if ((code & 1) != 0) flags |= flag;
    code >>= 1;
  }
  return code == 0 ? std::optional(flags) : std::nullopt;
}

std::optional<uint64_t> code_of_convention(std::string_view name) {
  const auto* known = std::ranges::find(kConventions, name, &Convention::name);
  if (known != kConventions.end()) return known->code;
  if (!name.starts_with("cc")) return std::nullopt;
  uint64_t code = 0;
  const auto [end, error] = std::from_chars(name.data() + 2, name.data() + name.size(), code);
  if (error != std::errc() || end != name.data() + name.size() || code > CallBits::kMaxConvention)
    return std::nullopt;
  return code;
}

std::string convention_for_code(uint64_t code) {
  const auto* known = std::ranges::find(kConventions, code, &Convention::code);
  return known != kConventions.end() ? std::string(known->name) : "cc" + std::to_string(code);
}

}  // namespace theriac::bitcode
