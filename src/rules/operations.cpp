#include "rules/operations.h"

#include <algorithm>
#include <array>
#include <utility>

namespace theriac::rules {
namespace {

using enum Shape;

// clang-format off
constexpr auto kIntrinsics = std::to_array<OperationInfo>({
    {"abs", Intrinsic::kAbs, 2, kIntegerWithFlag},
    {"ctlz", Intrinsic::kCtlz, 2, kIntegerWithFlag},
    {"cttz", Intrinsic::kCttz, 2, kIntegerWithFlag},
    {"ctpop", Intrinsic::kCtPop, 1, kInteger},
    {"bswap", Intrinsic::kByteSwap, 1, kBytes},
    {"bitreverse", Intrinsic::kBitReverse, 1, kInteger},
    {"smin", Intrinsic::kSMin, 2, kInteger, true},
    {"smax", Intrinsic::kSMax, 2, kInteger, true},
    {"umin", Intrinsic::kUMin, 2, kInteger, true},
    {"umax", Intrinsic::kUMax, 2, kInteger, true},
    {"fshl", Intrinsic::kFshl, 3, kInteger},
    {"fshr", Intrinsic::kFshr, 3, kInteger},
    {"sadd.sat", Intrinsic::kSAddSat, 2, kInteger, true},
    {"uadd.sat", Intrinsic::kUAddSat, 2, kInteger, true},
    {"ssub.sat", Intrinsic::kSSubSat, 2, kInteger},
    {"usub.sat", Intrinsic::kUSubSat, 2, kInteger},
    {"sadd.with.overflow", Intrinsic::kSAddWithOverflow, 2, kOverflow, true},
    {"uadd.with.overflow", Intrinsic::kUAddWithOverflow, 2, kOverflow, true},
    {"ssub.with.overflow", Intrinsic::kSSubWithOverflow, 2, kOverflow},
    {"usub.with.overflow", Intrinsic::kUSubWithOverflow, 2, kOverflow},
    {"smul.with.overflow", Intrinsic::kSMulWithOverflow, 2, kOverflow, true},
    {"umul.with.overflow", Intrinsic::kUMulWithOverflow, 2, kOverflow, true},
    {"scmp", Intrinsic::kSCmp, 2, kThreeWay},
    {"ucmp", Intrinsic::kUCmp, 2, kThreeWay},
    {"fabs", Intrinsic::kFAbs, 1, kFloat},
    {"copysign", Intrinsic::kCopySign, 2, kFloat},
    {"sqrt", Intrinsic::kSqrt, 1, kFloat},
    {"floor", Intrinsic::kFloor, 1, kFloat},
    {"ceil", Intrinsic::kCeil, 1, kFloat},
    {"fma", Intrinsic::kFma, 3, kFloat},
});

constexpr auto kFlags = std::to_array<std::pair<std::string_view, Flags>>({
    {"nuw", Flags::kNuw}, {"nsw", Flags::kNsw}, {"exact", Flags::kExact}, {"disjoint", Flags::kDisjoint},
    {"nneg", Flags::kNonNeg}, {"samesign", Flags::kSameSign}, {"inbounds", Flags::kInBounds | Flags::kNusw},
    {"nusw", Flags::kNusw}, {"nnan", Flags::kNoNans}, {"ninf", Flags::kNoInfs}, {"nsz", Flags::kNoSignedZeros},
    {"arcp", Flags::kAllowReciprocal}, {"contract", Flags::kContract}, {"afn", Flags::kApproxFunc},
    {"reassoc", Flags::kReassoc}, {"fast", Flags::kFastMath},
});
// clang-format on

// Nothing if rules cannot define a register with this opcode.
std::optional<uint8_t> arity(Opcode op) {
  using enum Opcode;
  if (is_binary(op) || is_compare(op)) return 2;
  if (op == kSelect) return 3;
  if (op == kAlloca) return 0;
  if (op == kAddrSpaceCast || op == kPtrToAddr) return std::nullopt;
  const bool is_unary = is_cast(op) || op == kFNeg || op == kFreeze || op == kLoad || op == kGetElementPtr ||
                        op == kExtractValue;
  return is_unary ? std::optional<uint8_t>(1) : std::nullopt;
}

OperationInfo describe(Opcode op) {
  return {.name = opcode_name(op),
          .arity = arity(op).value_or(0),
          .is_commutative = is_commutative(op) || is_compare(op),
          .op = op,
          .allowed_flags = allowed_flags(op)};
}

}  // namespace

std::optional<OperationInfo> operation_named(std::string_view name) {
  if (const std::optional<Opcode> op = opcode_named(name))
    return arity(*op) ? std::optional(describe(*op)) : std::nullopt;
  for (OperationInfo row : kIntrinsics) {
    if (row.shape == kFloat) row.allowed_flags = Flags::kFastMath;
    if (row.name == name) return row;
  }
  return std::nullopt;
}

OperationInfo operation_of(const Node& instruction) {
  if (instruction.op != Opcode::kCall) return describe(instruction.op);
  return *std::ranges::find(kIntrinsics, instruction.intrinsic, &OperationInfo::intrinsic);
}

bool is_pair(const Node& node) { return node.op == Opcode::kCall && operation_of(node).shape == kOverflow; }

std::optional<Flags> flag_named(std::string_view name) {
  for (const auto& [spelling, flag] : kFlags) {
    if (spelling == name) return flag;
  }
  return std::nullopt;
}

bool is_type_name(std::string_view word) {
  const bool is_integer =
      word.size() > 1 && word[0] == 'i' && word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return is_integer || word.starts_with("Ty") || word == "iN" || word == "ptr" || word == "half" ||
         word == "float" || word == "double";
}

}  // namespace theriac::rules
