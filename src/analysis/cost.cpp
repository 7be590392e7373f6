#include "analysis/cost.h"

#include "cfg/edit.h"
#include "ir/call.h"
#include "ir/views.h"

namespace theriac {
namespace {

// A call also makes its caller save registers.
constexpr uint32_t kCallSize = 6;
constexpr uint32_t kSlowCost = 4;
constexpr uint64_t kPredictableOdds = 99;

uint32_t call_size(const Function& fn, InstId id) {
  using enum Intrinsic;
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  switch (intrinsic) {
    case kLifetimeStart:
    case kLifetimeEnd:
    case kInvariantStart:
    case kInvariantEnd:
    case kAssume:
    case kNoAliasScopeDecl:
    case kExpect:
    case kIsConstant:
    case kObjectSize:
    case kDoNothing: return 0;
    case kNone: return kCallSize + fn.operand_count(id) - 1;
    default:
      return is_memory_intrinsic(intrinsic) && !MemIntrinsicRef(fn, id).length().is_constant() ? kCallSize
                                                                                               : 1;
  }
}

}  // namespace

uint32_t code_size(const Function& fn, InstId id) {
  using enum Opcode;
  switch (fn[id].op) {
    case kPhi:
    case kRet:
    case kUnreachable:
    case kAlloca:
    case kTrunc:
    case kBitCast:
    case kPtrToInt:
    case kIntToPtr:
    case kFreeze:
    case kExtractValue:
    case kInsertValue: return 0;
    case kBr: return fn.operand_count(id);
    case kSwitch: return std::min(2 * fn.operand_count(id) - 2, fn.operand_count(id) + 3);
    case kGetElementPtr: return std::ranges::all_of(GepRef(fn, id).indices(), &Value::is_constant) ? 0 : 1;
    case kStore: return fn.constants().is_undef(StoreRef(fn, id).value()) ? 0 : 1;
    case kCall:
    case kInvoke:
    case kCallBr: return call_size(fn, id);
    default: return 1;
  }
}

uint32_t speculation_cost(const Function& fn, InstId id) {
  const Opcode op = fn[id].op;
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  const bool is_slow =
      is_integer_division(op) || op == Opcode::kFDiv || op == Opcode::kFRem ||
      (intrinsic >= Intrinsic::kSqrt && intrinsic <= Intrinsic::kLLRint && intrinsic != Intrinsic::kFMulAdd);
  return is_slow ? kSlowCost + 1 : code_size(fn, id);
}

bool is_predictable(const Function& fn, InstId id) {
  const SmallVector<uint32_t> weights = branch_weights(fn, id);
  return weights.size() == 2 &&
         std::max(weights[0], weights[1]) > kPredictableOdds * std::min(weights[0], weights[1]);
}

}  // namespace theriac
