#include "passes/simplify/combiner.h"

#include "analysis/float_modes.h"
#include "base/float.h"
#include "ir/call.h"
#include "ir/views.h"
#include "semantics/fold.h"

namespace theriac::simplify {

Value Combiner::fold_constants(InstId id) const {
  const Inst& inst = fn[id];
  const std::span<const Value> operands = fn.operands(id);
  if (!std::ranges::all_of(operands, &Value::is_constant)) return {};
  if (is_pure(inst.op)) return fold_wrapping(fn.module(), inst.operation(), operands);
  if (inst.op == Opcode::kLoad && inst.is_simple())
    return fold_load(fn.module(), inst.type, LoadRef(fn, id).address());
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  if (intrinsic == Intrinsic::kNone || inst.type == kVoid) return {};
  const CallRef call(fn, id);
  if (call.has_bundles() || call.has(Attribute::kStrictFp) || call.tail() == TailKind::kMustTail) return {};
  return fold_intrinsic(fn.module(), intrinsic, inst.flags, inst.type, call.arguments());
}

// The folder declines subnormal inputs, since it does not know the function's mode. The code generator would
// then fold them as IEEE 754 does, whatever the mode.
Value Combiner::flush_subnormal_inputs(InstId id) {
  for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
    const TypeId type = fn.type_of(fn.operand(id, i));
    const std::optional<WideInt> bits = fn.constants().float_bits(fn.constants().unsplat(fn.operand(id, i)));
    if (!bits) continue;
    const TypeId scalar = fn.types().scalar(type);
    const Float number(fn.types()[scalar].format, *bits);
    // The mode is that of the vector unit, which wider formats do not use.
    if ((scalar != kFloat && scalar != kDouble) || !number.is_subnormal()) continue;
    const SubnormalInput mode = subnormal_input(fn, scalar);
    if (mode == SubnormalInput::kItself) continue;
    const Float zero(number.format(), WideInt(bits->width(), 0));
    edit.set_operand(
        id, i,
        fn.constants().floating(
            type, zero.with_sign(mode == SubnormalInput::kSignedZero && number.is_negative()).bits()));
    return id;
  }
  return {};
}

Value Combiner::combine(InstId id) {
  Value result;
  switch (fn[id].op) {
    case Opcode::kGetElementPtr: return combine_gep(id);
    case Opcode::kLoad: return combine_load(id);
    case Opcode::kStore: return combine_store(id);
    case Opcode::kCall: return combine_call(id);
    case Opcode::kPhi: return combine_phi(id);
    case Opcode::kBr:
    case Opcode::kSwitch: return combine_branch(id);
    case Opcode::kInsertValue: return combine_insert_value(id);
    case Opcode::kExtractValue: return combine_extract_value(id);
    case Opcode::kExtractElement: return combine_extract_element(id);
    case Opcode::kShuffleVector: return combine_shuffle(id);
    case Opcode::kSelect: return split_aggregate_phi_or_select(id);
    case Opcode::kFreeze: {
      const Value source = UnaryRef(fn, id).source();
      return facts.is_never_undef_or_poison(source) ? source : Value{};
    }
    case Opcode::kBitCast:
      // IR that had typed pointers is full of casts that now change nothing.
      if (UnaryRef(fn, id).source_type() == fn[id].type) return UnaryRef(fn, id).source();
      result = combine_cast_of_bytes(id);
      if (!result) result = combine_vector_casts(id);
      break;
    case Opcode::kICmp: result = combine_pointer_compare(id); break;
    case Opcode::kSub: result = combine_pointer_difference(id); break;
    case Opcode::kFAdd:
    case Opcode::kFSub:
    case Opcode::kFMul:
    case Opcode::kFDiv:
    case Opcode::kFCmp:
    case Opcode::kFPExt: result = flush_subnormal_inputs(id); break;
    default: break;
  }
  return result || !is_pure(fn[id].op) ? result : fold_into_phi_or_select(id);
}

}  // namespace theriac::simplify
