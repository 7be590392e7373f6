// Whether a value can be zero, poison or undef.
#include <algorithm>

#include "analysis/value_facts.h"
#include "ir/call.h"
#include "ir/views.h"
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
  const CallRef call(fn, id);
  const Intrinsic intrinsic = call.intrinsic();
  if (call.site().attributes || fn.annotations(id).attachments) return false;
  if (!semantics::is_lane_wise(Opcode::kCall, intrinsic)) return false;
  switch (info(intrinsic).poison) {
    case PoisonCause::kNone: return true;
    case PoisonCause::kFlagAndLeastNumber:
    case PoisonCause::kFlagAndZero: return call.argument(kPoisonFlagArgument) == kFalse;
    default: return false;
  }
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
  const auto left = [&] { return holds(kNonZero, BinaryRef(*fn_, id).left(), depth); };
  const auto right = [&] { return holds(kNonZero, BinaryRef(*fn_, id).right(), depth); };
  const auto source = [&] { return holds(kNonZero, UnaryRef(*fn_, id).source(), depth); };
  const auto source_bits = [&] {
    return fn_->types()[fn_->types().scalar(UnaryRef(*fn_, id).source_type())].bits;
  };
  const bool cannot_wrap = has_any(inst.flags, Flags::kNuw | Flags::kNsw);
  switch (inst.op) {
    case Opcode::kPhi:
    case Opcode::kSelect: {
      const PhiOrSelectRef merge(*fn_, id);
      return merge.alternative_count() <= kMaxPhiOperands &&
             holds_of_all(kNonZero, merge.alternatives(), depth);
    }
    case Opcode::kOr: return left() || right();
    case Opcode::kAdd: return inst.has(Flags::kNuw) && (left() || right());
    case Opcode::kMul: return cannot_wrap && left() && right();
    case Opcode::kShl: return cannot_wrap && left();
    case Opcode::kTrunc: return cannot_wrap && source();
    case Opcode::kLShr:
    case Opcode::kAShr:
    case Opcode::kUDiv:
    case Opcode::kSDiv: return inst.has(Flags::kExact) && left();
    case Opcode::kZExt:
    case Opcode::kSExt: return source();
    case Opcode::kPtrToInt: return width >= source_bits() && source();
    case Opcode::kIntToPtr: return inst.type == kPtr && source_bits() <= fn_->types()[kPtr].bits && source();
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
    case Opcode::kGetElementPtr: {
      const GepRef gep(*fn_, id);
      const Value bytes = gep.source_element_type() == kI8 ? gep.only_index() : Value{};
      if (inst.has(Flags::kNuw) && bytes.is_small() && bytes.small_number() > 0 &&
          bytes.small_width() == fn_->types().index_width(inst.type))
        return true;
      return (inst.has(Flags::kNuw) || (null_is_invalid && inst.has(Flags::kInBounds))) &&
             holds(kNonZero, gep.base(), depth);
    }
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
      fn_->operand_count(id) > kMaxPhiOperands || !holds_of_all(trait, fn_->operands(id), depth))
    return false;
  return !is_shift(inst.op) ||
         numbers(BinaryRef(*fn_, id).right(), depth).range.umax().clamped(width_of(id)) < width_of(id);
}

}  // namespace theriac
