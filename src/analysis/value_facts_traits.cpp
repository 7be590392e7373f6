// Whether a value can be zero, poison or undef.
#include <algorithm>

#include "analysis/value_facts.h"
#include "ir/call.h"
#include "semantics/evaluate.h"
#include "semantics/fold_address.h"

namespace theriac {
namespace {

bool promises_non_null(const AttributeSet& set, bool null_is_invalid) {
  return set.has(Attribute::kNonNull) || (null_is_invalid && (set.dereferenceable != 0 || set.passes_copy()));
}

bool promises_defined(const AttributeSet& set) {
  return set.has(Attribute::kNoUndef) || set.dereferenceable != 0;
}

// Whether the call gives poison only for poison arguments.
bool is_total_call(const Function& fn, InstId id) {
  using enum Intrinsic;
  const CallRef call(fn, id);
  const Intrinsic intrinsic = call.intrinsic();
  if (call.site().attributes || fn.annotations(id).attachments) return false;
  if (intrinsic == kAbs || intrinsic == kCtlz || intrinsic == kCttz) return call.argument(1) == kFalse;
  return semantics::is_lane_wise(Opcode::kCall, intrinsic) && intrinsic != kSShlSat && intrinsic != kUShlSat;
}

}  // namespace

bool ValueFacts::holds(Trait trait, Value value, unsigned depth) {
  if (!value.is_local()) return holds_of_constant(trait, value);
  const InstId id = value.inst();
  if (const Traits known = traits_.get(id); (known.asked & trait) != 0) return (known.held & trait) != 0;
  if (depth >= kMaxDepth) return false;
  // A cycle that leads back here finds that the trait does not hold.
  traits_[id].asked |= trait;
  const bool result =
      trait == kNonZero ? computes_non_zero(id, depth + 1) : computes_defined(trait, id, depth + 1);
  if (result) traits_[id].held |= trait;
  return result;
}

bool ValueFacts::holds_of_all(Trait trait, std::span<const Value> values, unsigned depth) {
  return values.size() <= kMaxPhiOperands &&
         std::ranges::all_of(values, [&](Value v) { return holds(trait, v, depth); });
}

bool ValueFacts::holds_of_constant(Trait trait, Value constant) {
  ConstantPool& constants = fn_->constants();
  const ConstantKind kind = constants.kind(constant);
  if (kind == ConstantKind::kSplat || kind == ConstantKind::kAggregate)
    return holds_of_all(trait, constants[constant].operands, 0);
  if (trait == kNonZero) {
    if (constants.is_integer(constant)) return !constants.is_zero(constant);
    return fn_->type_of(constant) == kPtr &&
           fold_address_compare(fn_->module(), Predicate::kNe, constant, constants.zero(kPtr)) == kTrue;
  }
  if (kind == ConstantKind::kExpression) {
    return constants[constant].flags == Flags::kNone && holds_of_all(trait, constants[constant].operands, 0);
  }
  return kind != ConstantKind::kPoison && (kind != ConstantKind::kUndef || trait == kNeverPoison);
}

bool ValueFacts::computes_non_zero(InstId id, unsigned depth) {
  const Inst& inst = (*fn_)[id];
  const uint32_t width = width_of(id);
  if (width != 0 && !numbers(id, depth - 1).range.contains(WideInt(width, 0))) return true;
  const auto operand = [&](uint32_t i) { return holds(kNonZero, fn_->operand(id, i), depth); };
  const bool cannot_wrap = has_any(inst.flags, Flags::kNuw | Flags::kNsw);
  switch (inst.op) {
    case Opcode::kPhi: return holds_of_all(kNonZero, fn_->operands(id), depth);
    case Opcode::kSelect: return operand(1) && operand(2);
    case Opcode::kOr: return operand(0) || operand(1);
    case Opcode::kAdd: return inst.has(Flags::kNuw) && (operand(0) || operand(1));
    case Opcode::kMul: return cannot_wrap && operand(0) && operand(1);
    case Opcode::kShl:
    case Opcode::kTrunc: return cannot_wrap && operand(0);
    case Opcode::kLShr:
    case Opcode::kAShr:
    case Opcode::kUDiv:
    case Opcode::kSDiv: return inst.has(Flags::kExact) && operand(0);
    case Opcode::kZExt:
    case Opcode::kSExt: return operand(0);
    case Opcode::kPtrToInt:
      return width >= fn_->types()[fn_->types().scalar(fn_->type_of(fn_->operand(id, 0)))].bits && operand(0);
    case Opcode::kIntToPtr:
      return inst.type == kPtr && width_of(fn_->operand(id, 0)) <= fn_->types()[kPtr].bits && operand(0);
    default: return fn_->types().is_pointer(inst.type) && computes_non_null(id, depth);
  }
}

bool ValueFacts::computes_non_null(InstId id, unsigned depth) {
  const Inst& inst = (*fn_)[id];
  const bool null_is_invalid = inst.type == kPtr && !fn_->attributes().has(Attribute::kNullPointerIsValid);
  switch (inst.op) {
    case Opcode::kArgument:
      return promises_non_null(fn_->attributes(parameter_slot(inst.extra)), null_is_invalid);
    case Opcode::kAlloca: return null_is_invalid;
    case Opcode::kLoad:
      return fn_->attachment(id, AttachmentKind::kNonNull) ||
             (null_is_invalid && fn_->attachment(id, AttachmentKind::kDereferenceable));
    case Opcode::kGetElementPtr:
      return (inst.has(Flags::kNuw) || (null_is_invalid && inst.has(Flags::kInBounds))) &&
             holds(kNonZero, fn_->operand(id, 0), depth);
    case Opcode::kCall:
    case Opcode::kInvoke: {
      const CallRef call(*fn_, id);
      return promises_non_null(call.site_attributes(kResultSlot), null_is_invalid) ||
             promises_non_null(call.callee_attributes(kResultSlot), null_is_invalid);
    }
    default: return false;
  }
}

bool ValueFacts::computes_defined(Trait trait, InstId id, unsigned depth) {
  const Inst& inst = (*fn_)[id];
  const std::span<const Value> operands = fn_->operands(id);
  const bool has_no_promise = !has_any(inst.flags, Flags::kPoisonGenerating);
  switch (inst.op) {
    case Opcode::kFreeze:
    case Opcode::kAlloca: return true;
    case Opcode::kArgument: return promises_defined(fn_->attributes(parameter_slot(inst.extra)));
    case Opcode::kLoad: return static_cast<bool>(fn_->attachment(id, AttachmentKind::kNoUndef));
    case Opcode::kCall:
    case Opcode::kInvoke: {
      const CallRef call(*fn_, id);
      if (promises_defined(call.site_attributes(kResultSlot)) ||
          promises_defined(call.callee_attributes(kResultSlot)))
        return true;
      return has_no_promise && is_total_call(*fn_, id) && holds_of_all(trait, call.arguments(), depth);
    }
    case Opcode::kFPToUI:
    case Opcode::kFPToSI:
    case Opcode::kAddrSpaceCast:
    case Opcode::kExtractElement:
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector: return false;
    default: break;
  }
  if (!has_no_promise || (!is_pure(inst.op) && inst.op != Opcode::kPhi) ||
      !holds_of_all(trait, operands, depth))
    return false;
  return !is_shift(inst.op) || numbers(operands[1], depth).range.umax().clamped(width_of(id)) < width_of(id);
}

}  // namespace theriac
