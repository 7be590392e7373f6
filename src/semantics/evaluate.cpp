#include "semantics/evaluate.h"

namespace theriac::semantics {

bool is_lane_wise(Opcode op, Intrinsic intrinsic) {
  using enum Intrinsic;
  if (op != Opcode::kCall) return op >= Opcode::kAdd && op <= Opcode::kSelect && op != Opcode::kAddrSpaceCast;
  return (intrinsic >= kAbs && intrinsic <= kRoundEven) ||
         (intrinsic >= kFPToSISat && intrinsic <= kUMulWithOverflow);
}

bool chooses_nan(const Operation& op) {
  if (!op.result.is_float()) return false;
  if (op.op == Opcode::kCall) return op.intrinsic != Intrinsic::kFAbs && op.intrinsic != Intrinsic::kCopySign;
  return is_float_binary(op.op) || op.op == Opcode::kFPTrunc || op.op == Opcode::kFPExt;
}

Operation reduction_step(Intrinsic reduction) {
  using enum Intrinsic;
  switch (reduction) {
    case kReduceAdd: return {Opcode::kAdd};
    case kReduceMul: return {Opcode::kMul};
    case kReduceAnd: return {Opcode::kAnd};
    case kReduceOr: return {Opcode::kOr};
    case kReduceXor: return {Opcode::kXor};
    case kReduceSMax: return {Opcode::kCall, kSMax};
    case kReduceSMin: return {Opcode::kCall, kSMin};
    case kReduceUMax: return {Opcode::kCall, kUMax};
    case kReduceUMin: return {Opcode::kCall, kUMin};
    case kReduceFAdd: return {Opcode::kFAdd};
    case kReduceFMul: return {Opcode::kFMul};
    default: return {Opcode::kCall, reduction == kReduceFMax ? kMaxNum : kMinNum};
  }
}

std::optional<LaneType> lane_type(const TypeTable& types, TypeId type) {
  const Type& lane = types[types.scalar(type)];
  if (lane.is_integer()) return LaneType::integer(static_cast<uint32_t>(lane.bits));
  if (lane.is_float()) return LaneType::real(lane.format);
  if (lane.is_pointer()) return LaneType::pointer(static_cast<uint32_t>(lane.bits));
  return std::nullopt;
}

ConcreteOutcome evaluate(const Operation& op, std::span<const ConcreteLane> in) {
  ConcreteDomain domain;
  return evaluate(domain, op, in);
}

}  // namespace theriac::semantics
