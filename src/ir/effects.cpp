#include "ir/effects.h"

#include "ir/call.h"

namespace theriac {
namespace {

Effects call_effects(const Function& fn, InstId id) {
  // Lifetime markers are the most frequent calls, so they are answered without looking up attributes.
  if (is_lifetime_marker(intrinsic_of(fn, id))) return {.reads = true, .writes = true};
  const CallRef call(fn, id);
  const AttributeFlags flags = call.flags(kFunctionSlot);
  ModRef access = call.memory().anywhere();
  // Copying a byval argument reads it, even if the callee touches nothing.
  for (uint32_t i = 0; !may_read(access) && call.intrinsic() == Intrinsic::kNone && i < call.argument_count();
       ++i) {
    if (call.parameter_has(i, Attribute::kByVal)) access |= ModRef::kRead;
  }
  Effects result = {.reads = may_read(access),
                    .writes = may_write(access),
                    .may_unwind = !flags.has(Attribute::kNoUnwind),
                    .may_not_return = !flags.has(Attribute::kWillReturn) || call.is_volatile()};
  if (call.is_inline_asm()) {
    const std::string_view text = fn.constants()[fn.operand(id, 0)].bytes;
    const std::string_view keywords = text.substr(0, text.find('"'));
    const bool has_side_effects = keywords.find("sideeffect") != std::string_view::npos;
    result.writes |= has_side_effects;
    result.may_unwind &= keywords.find("unwind") != std::string_view::npos;
    result.may_not_return &= has_side_effects || result.writes;
  }
  if (call.intrinsic() == Intrinsic::kEhTypeidFor) result.may_not_return = false;
  return result;
}

bool is_safe_divisor(const Function& fn, Value divisor, bool is_signed) {
  const ConstantPool& constants = fn.constants();
  const std::optional<WideInt> number = constants.integer_value(constants.unsplat(divisor));
  return number && !number->is_zero() && !(is_signed && number->is_all_ones());
}

}  // namespace

Effects impure_effects(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  const bool is_volatile = inst.has(Flags::kVolatile);
  using enum Opcode;
  switch (inst.op) {
    case kLoad:
      // Only since LLVM 23 may a volatile load trap, but assuming so is right for every version.
      return {.reads = true,
              .writes = is_volatile || inst.access().ordering > Ordering::kUnordered,
              .may_not_return = is_volatile};
    case kStore:
      return {.reads = is_volatile || inst.access().ordering > Ordering::kUnordered,
              .writes = true,
              .may_not_return = is_volatile};
    case kCmpXchg:
    case kAtomicRmw:
    case kFence:
    case kVAArg:
    case kCatchPad:
    case kCatchRet: return {.reads = true, .writes = true, .may_not_return = is_volatile};
    case kCall:
    case kInvoke:
    case kCallBr: return call_effects(fn, id);
    case kResume:
    case kCleanupRet:
    case kCatchSwitch: return {.may_unwind = true};
    default: return {};
  }
}

bool is_removable(const Function& fn, InstId id) {
  const Opcode op = fn[id].op;
  if (is_pure(op) || op == Opcode::kPhi) return true;
  if (is_terminator(op) || is_exception_pad(op) || op == Opcode::kArgument) return false;
  if (op == Opcode::kCall) {
    const Intrinsic intrinsic = intrinsic_of(fn, id);
    if (intrinsic == Intrinsic::kStackSave || intrinsic == Intrinsic::kLaunderInvariantGroup) return true;
    if (fn[id].call().tail == TailKind::kMustTail) return false;
  }
  return !impure_effects(fn, id).has_side_effects();
}

bool is_speculatable(const Function& fn, InstId id) {
  const Opcode op = fn[id].op;
  if (is_integer_division(op))
    return is_safe_divisor(fn, fn.operand(id, 1), op == Opcode::kSDiv || op == Opcode::kSRem);
  if (op != Opcode::kCall) return is_pure(op);
  const CallRef call(fn, id);
  const Effects what = call_effects(fn, id);
  return call.callee_attributes(kFunctionSlot).has(Attribute::kSpeculatable) && !call.has_bundles() &&
         !call.has(Attribute::kConvergent) && !what.touches_memory() && what.falls_through() &&
         call.tail() != TailKind::kMustTail;
}

bool is_duplicable(const Function& fn, InstId id) {
  const Opcode op = fn[id].op;
  if (fn[id].type == kTokenType || op == Opcode::kIndirectBr || op == Opcode::kCallBr) return false;
  // `llvm.is.constant` is marked convergent only to keep jump threading away, which looks for it itself.
  if (!is_call_like(op) || intrinsic_of(fn, id) == Intrinsic::kIsConstant) return true;
  const CallRef call(fn, id);
  return !call.flags(kFunctionSlot).has_any({Attribute::kNoDuplicate, Attribute::kConvergent});
}

}  // namespace theriac
