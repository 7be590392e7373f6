#include "passes/vectorize/target.h"

#include "analysis/cost.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/vectorize/lanes.h"

namespace theriac::vectorize {
namespace {

// The costs of an operation that takes a handful of instructions per register, and of a float division.
constexpr uint32_t kEmulated = 5;
constexpr uint32_t kDivision = 8;

bool is_float_division(const Function& fn, InstId id) {
  return fn[id].op == Opcode::kFDiv || intrinsic_of(fn, id) == Intrinsic::kSqrt;
}

std::optional<uint32_t> intrinsic_cost(const Target& target, Intrinsic intrinsic, uint64_t bits) {
  using enum Intrinsic;
  if (is_integer_min_max(intrinsic) || intrinsic == kAbs) {
    if (bits == 64) return target.has_wide_arithmetic ? 1 : target.has_blend ? 2 : 2 * kEmulated;
    return target.has_blend || bits < 32 ? 1 : 3;
  }
  switch (intrinsic) {
    case kFAbs:
    case kFMulAdd:
    case kCopySign: return 2;
    case kSAddSat:
    case kUAddSat:
    case kSSubSat:
    case kUSubSat: return bits <= 16 ? 1 : kEmulated;
    case kMinNum:
    case kMaxNum:
    case kByteSwap:
    case kFshl:
    case kFshr: return kEmulated;
    case kCtPop: return 2 * kEmulated;
    case kFloor:
    case kCeil:
    case kTrunc:
    case kRint:
    case kNearbyInt: return target.has_blend ? std::optional(1) : std::nullopt;
    default: return std::nullopt;
  }
}

// The cost of the instruction on one register, whose lanes have that many bits.
std::optional<uint32_t> unit_cost(const Target& target, const Function& fn, InstId id, uint64_t bits) {
  using enum Opcode;
  if (is_float_division(fn, id)) return kDivision;
  const bool has_constant = BinaryRef::matches(fn, id) && BinaryRef(fn, id).right().is_constant();
  switch (fn[id].op) {
    case kMul:
      return bits == 16 || (bits == 32 && target.has_blend) || target.has_wide_arithmetic ? 1 : kEmulated;
    case kUDiv:
    case kSDiv: return has_constant && bits <= 32 ? std::optional(2 * kEmulated) : std::nullopt;
    case kURem:
    case kSRem: return has_constant && bits <= 32 ? std::optional(3 * kEmulated) : std::nullopt;
    case kAShr:
      if (bits == 64 && !target.has_wide_arithmetic) return kEmulated;
      [[fallthrough]];
    case kShl:
    case kLShr: return has_constant || (target.has_lane_shifts && bits >= 32) ? 1 : 2 * kEmulated;
    case kICmp: return bits == 64 && !target.has_blend ? kEmulated : is_unsigned(fn[id].predicate()) ? 2 : 1;
    case kPhi:
    case kSelect: return target.has_blend || fn[id].type == kI1 ? 1 : 2;
    case kFPToSI:
    case kSIToFP:
    case kFPToUI:
    case kUIToFP: {
      const bool has_wide_integer = fn[id].type == kI64 || UnaryRef(fn, id).source_type() == kI64;
      return target.has_wide_arithmetic ? 1 : has_wide_integer ? 2 * kEmulated : 2;
    }
    case kFreeze:
    case kBitCast:
    case kPtrToInt:
    case kIntToPtr: return 0;
    case kCall: return intrinsic_cost(target, intrinsic_of(fn, id), bits);
    case kFRem:
    case kAddrSpaceCast:
    case kPtrToAddr: return std::nullopt;
    case kGetElementPtr: return fn.operand_count(id) == 2 ? std::optional(2) : std::nullopt;
    default: return 1;
  }
}

}  // namespace

Target Target::of(const Function& fn) {
  const std::string_view triple = fn.module().triple;
  const std::string features =
      std::string(fn.module().attributes.find(fn.attributes(), "target-features").value_or("")) + ",";
  const std::string_view cpu = fn.module().attributes.find(fn.attributes(), "target-cpu").value_or("");
  const auto lists = [&](const char* feature) { return features.find(feature) != std::string::npos; };
  if (fn.attributes().has(Attribute::kNoImplicitFloat) || lists("+soft-float,")) return {};
  if (triple.starts_with("aarch64") || triple.starts_with("arm64"))
    return {.register_bits = lists("-neon,") || lists("-fp-armv8,") ? 0U : 128U};
  const bool has_sse2 =
      (triple.starts_with("x86_64") && !lists("-sse2,") && !lists("-sse,")) || lists("+sse2,");
  if (!has_sse2) return {};
  const bool has_avx512 = lists("+avx512dq,") || cpu == "x86-64-v4";
  const bool has_avx2 = has_avx512 || lists("+avx2,") || cpu == "x86-64-v3";
  // Most processors slow down for 512-bit registers, so they are used only on request.
  const bool goes_wide =
      has_avx512 && fn.module().attributes.find(fn.attributes(), "prefer-vector-width") == "512";
  return {.register_bits = goes_wide  ? 512U
                           : has_avx2 ? 256U
                                      : 128U,
          .float_register_bits = lists("+avx,") ? 256U : 0U,
          .has_blend = has_avx2 || lists("+sse4.2,") || lists("+avx,") || cpu == "x86-64-v2",
          .has_lane_shifts = has_avx2,
          .has_masked_access = has_avx2,
          .has_wide_arithmetic = has_avx512};
}

std::optional<uint32_t> Target::cost(const Function& fn, InstId id, uint32_t lanes) const {
  const TypeTable& types = fn.types();
  uint64_t bits = fn[id].type == kVoid ? 8 : types[fn[id].type].bits;
  if (fn[id].op == Opcode::kStore || is_cast(fn[id].op) || is_compare(fn[id].op))
    bits = std::max(bits, types[fn.type_of(lane_operands(fn, id).front())].bits);
  const std::optional<uint32_t> unit = unit_cost(*this, fn, id, bits);
  return unit ? std::optional(*unit * registers_for(bits * lanes)) : std::nullopt;
}

uint32_t scalar_cost(const Function& fn, InstId id) {
  if (is_float_division(fn, id)) return kDivision;
  if (intrinsic_of(fn, id) == Intrinsic::kFMulAdd) return 2;
  return fn[id].op == Opcode::kGetElementPtr ? 0 : speculation_cost(fn, id);
}

bool is_lane_type(const TypeTable& types, TypeId type) {
  return type == kI8 || type == kI16 || type == kI32 || type == kI64 || type == kFloat || type == kDouble ||
         (type == kPtr && types[type].bits == types.index_width(type));
}

}  // namespace theriac::vectorize
