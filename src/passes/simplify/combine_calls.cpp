// Calls of intrinsics that do nothing, or less than it seems.
#include "analysis/address.h"
#include "analysis/dereferenceable.h"
#include "analysis/object_size.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/simplify/combiner.h"
#include "passes/simplify/library_calls.h"
#include "passes/simplify/math_calls.h"
#include "passes/simplify/other_intrinsics.h"

namespace theriac::simplify {

Value Combiner::combine_with_overflow(InstId call) {
  const Intrinsic intrinsic = intrinsic_of(fn, call);
  const auto rank = static_cast<unsigned>(intrinsic) - static_cast<unsigned>(Intrinsic::kSAddWithOverflow);
  const Opcode op = std::array{Opcode::kAdd, Opcode::kSub, Opcode::kMul}[rank / 2];
  const Flags flag = rank % 2 == 0 ? Flags::kNsw : Flags::kNuw;
  const Value a = IntrinsicRef(fn, call).argument(0);
  const Value b = IntrinsicRef(fn, call).argument(1);
  if (!fn.types()[fn.type_of(a)].is_integer()) return {};

  Builder builder(edit, call);
  const auto pair = [&](Value result, Value overflows) {
    if (overflows.is_constant()) {
      const std::array members = {fn.constants().poison(fn.type_of(a)), overflows};
      return builder.insert_value(fn.constants().aggregate(fn[call].type, members), result, 0);
    }
    return builder.insert_value(builder.insert_value(fn.constants().poison(fn[call].type), result, 0),
                                overflows, 1);
  };
  // Undef may be the other operand of a difference, its complement in a sum, and zero in a product.
  if (fn.constants().is_undef(a) || fn.constants().is_undef(b) || (op == Opcode::kSub && a == b))
    return pair(fn.constants().integer(fn.type_of(a), op == Opcode::kAdd ? -1 : 0), kFalse);
  if (facts.never_wraps(op, flag, a, b)) return pair(builder.binary(op, a, b, flag), kFalse);
  // An unsigned overflow becomes a comparison, which the branches above may decide. That uses the operands
  // twice, so they may not be undef.
  const std::optional<WideInt> number = fn.constants().integer_value(b);
  if (flag != Flags::kNuw || !facts.is_never_undef_or_poison(a) || !facts.is_never_undef_or_poison(b))
    return {};
  if (op != Opcode::kSub && (!number || number->is_zero())) return {};
  const Value result = builder.binary(op, a, b);
  if (op == Opcode::kSub) return pair(result, builder.compare(Predicate::kUlt, a, b));
  const WideInt limit = op == Opcode::kAdd ? ~*number : WideInt::all_ones(number->width()).udiv(*number);
  return pair(result, builder.compare(Predicate::kUgt, a, fn.constants().integer(limit)));
}

// Aligning a pointer into an object that is aligned at least as well only rounds its offset.
Value Combiner::combine_pointer_mask(InstId call) {
  const std::optional<int64_t> mask = fn.constants().signed_value(IntrinsicRef(fn, call).argument(1));
  const Address address = decompose(fn, IntrinsicRef(fn, call).argument(0));
  if (!mask || !address.has_constant_offset() ||
      ~static_cast<uint64_t>(*mask) >= alignment_of_object(fn, address.base).bytes())
    return {};
  return Builder(edit, call).pointer_add(address.base, address.offset & *mask, Flags::kNone);
}

Value Combiner::combine_call(InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  const ConstantPool& constants = fn.constants();
  if (fn[id].call().tail == TailKind::kMustTail || fn.module().call_sites[fn[id].call().site].bundles)
    return {};
  if (const Value folded = fold_math_call(fn, id)) return folded;
  if (intrinsic == Intrinsic::kNone) {
    const Value result = simplify_other_intrinsic(edit, id);
    return result ? result : simplify_library_call(edit, id);
  }
  if (const Value result = only_computes(intrinsic) ? combine_arithmetic_call(id) : Value{}) return result;
  if (is_with_overflow(intrinsic)) return combine_with_overflow(id);
  if (is_memory_intrinsic(intrinsic)) return combine_memory_intrinsic(id);
  const CallRef call(fn, id);
  switch (intrinsic) {
    case Intrinsic::kAssume: return call.argument(0) == kTrue ? erase(id) : Value{};
    case Intrinsic::kLifetimeStart:
    case Intrinsic::kLifetimeEnd: return constants.is_poison(call.argument(0)) ? erase(id) : Value{};
    case Intrinsic::kPtrMask: return combine_pointer_mask(id);
    case Intrinsic::kObjectSize: {
      const std::optional<SizeBounds> bounds = bounds_of_object_size(fn, ObjectSizeRef(fn, id));
      if (!bounds || bounds->least != bounds->greatest) return {};
      return fn.constants().integer(fn[id].type, static_cast<int64_t>(bounds->least));
    }
    case Intrinsic::kIsConstant:
      return call.argument(0).is_constant() && !constants.mentions_global(call.argument(0)) ? kTrue : Value{};
    default: return {};
  }
}

}  // namespace theriac::simplify
