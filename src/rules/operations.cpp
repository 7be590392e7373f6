#include "rules/operations.h"

#include <algorithm>
#include <array>
#include <utility>

#include "ir/spellings.h"

namespace theriac::rules {
namespace {

using enum Shape;
using enum Intrinsic;

// The intrinsics that a rule can name, and how their types are inferred.
// clang-format off
constexpr auto kShapes = std::to_array<std::pair<Intrinsic, Shape>>({
    {kAbs, kIntegerWithFlag}, {kCtlz, kIntegerWithFlag}, {kCttz, kIntegerWithFlag}, {kCtPop, kInteger},
    {kByteSwap, kBytes}, {kBitReverse, kInteger}, {kSMin, kInteger}, {kSMax, kInteger}, {kUMin, kInteger},
    {kUMax, kInteger}, {kFshl, kInteger}, {kFshr, kInteger}, {kSAddSat, kInteger}, {kUAddSat, kInteger},
    {kSSubSat, kInteger}, {kUSubSat, kInteger}, {kSAddWithOverflow, kOverflow},
    {kUAddWithOverflow, kOverflow}, {kSSubWithOverflow, kOverflow}, {kUSubWithOverflow, kOverflow},
    {kSMulWithOverflow, kOverflow}, {kUMulWithOverflow, kOverflow}, {kSCmp, kThreeWay}, {kUCmp, kThreeWay},
    {kFAbs, kFloat}, {kCopySign, kFloat}, {kSqrt, kFloat}, {kFloor, kFloat}, {kCeil, kFloat}, {kFma, kFloat},
});
// clang-format on

// Nothing if rules cannot define a register with this opcode.
std::optional<uint8_t> arity(Opcode op) {
  using enum Opcode;
  if (is_binary(op) || is_compare(op) || op == kPhi) return 2;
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
          .allowed_flags = op == Opcode::kPhi ? Flags::kNone : allowed_flags(op)};
}

OperationInfo describe(Intrinsic id, Shape shape) {
  const IntrinsicInfo& row = theriac::info(id);
  return {.name = row.name,
          .intrinsic = id,
          .arity = static_cast<uint8_t>(row.signature.parameters().size()),
          .shape = shape,
          .is_commutative = is_commutative(id),
          .allowed_flags = shape == kFloat ? Flags::kFastMath : Flags::kNone};
}

}  // namespace

std::optional<OperationInfo> operation_named(std::string_view name) {
  if (const std::optional<Opcode> op = opcode_named(name))
    return arity(*op) ? std::optional(describe(*op)) : std::nullopt;
  for (const auto& [id, shape] : kShapes) {
    if (intrinsic_name(id) == name) return describe(id, shape);
  }
  return std::nullopt;
}

OperationInfo operation_of(const Node& instruction) {
  if (instruction.op != Opcode::kCall) return describe(instruction.op);
  const auto* row = std::ranges::find(kShapes, instruction.intrinsic, &std::pair<Intrinsic, Shape>::first);
  assert(row != kShapes.end());
  return describe(row->first, row->second);
}

bool is_pair(const Node& node) { return node.op == Opcode::kCall && operation_of(node).shape == kOverflow; }

std::optional<Flags> flag_named(std::string_view name) {
  for (const auto& [word, bits] : kFlagWords) {
    if (word == name && Flags(bits) != Flags::kVolatile) return Flags(bits);
  }
  return std::nullopt;
}

bool is_type_name(std::string_view word) {
  const bool is_integer =
      word.size() > 1 && word[0] == 'i' && word.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return is_integer || word.starts_with("Ty") || word == "iN" || word == "ptr" || word == "half" ||
         word == "float" || word == "double";
}

std::string type_name(const semantics::LaneType& type) {
  constexpr std::array kFloatNames = {"half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128"};
  if (type.kind == semantics::LaneType::Kind::kPointer) return "ptr";
  return type.is_float() ? kFloatNames[static_cast<size_t>(type.format)] : "i" + std::to_string(type.width);
}

}  // namespace theriac::rules
