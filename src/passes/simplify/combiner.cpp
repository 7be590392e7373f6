#include "passes/simplify/combiner.h"

#include "ir/call.h"
#include "semantics/fold.h"

namespace theriac::simplify {

Value Combiner::fold_constants(InstId id) const {
  const Inst& inst = fn[id];
  const std::span<const Value> operands = fn.operands(id);
  if (!std::ranges::all_of(operands, &Value::is_constant)) return {};
  if (is_pure(inst.op)) return fold(fn.module(), inst.op, inst.flags, inst.type, inst.extra, operands);
  if (inst.op == Opcode::kLoad && inst.is_simple()) return fold_load(fn.module(), inst.type, operands[0]);
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  if (intrinsic == Intrinsic::kNone || inst.type == kVoid) return {};
  const CallRef call(fn, id);
  if (call.has_bundles() || call.has(Attribute::kStrictFp) || call.tail() == TailKind::kMustTail) return {};
  return fold_intrinsic(fn.module(), intrinsic, inst.flags, inst.type, call.arguments());
}

Value Combiner::combine(InstId id) {
  Value result;
  switch (fn[id].op) {
    case Opcode::kGetElementPtr: return combine_gep(id);
    case Opcode::kLoad: return combine_load(id);
    case Opcode::kCall: return combine_call(id);
    case Opcode::kPhi: return combine_phi(id);
    case Opcode::kBr:
    case Opcode::kSwitch: return combine_branch(id);
    case Opcode::kInsertValue: return combine_insert_value(id);
    case Opcode::kExtractValue: return combine_extract_value(id);
    case Opcode::kExtractElement: return combine_extract_element(id);
    case Opcode::kShuffleVector: return combine_shuffle(id);
    case Opcode::kSelect: return split_aggregate_choice(id);
    case Opcode::kFreeze:
      return facts.is_never_undef_or_poison(fn.operand(id, 0)) ? fn.operand(id, 0) : Value{};
    case Opcode::kICmp: result = combine_pointer_compare(id); break;
    case Opcode::kSub: result = combine_pointer_difference(id); break;
    default: break;
  }
  return result || !is_pure(fn[id].op) ? result : push_into_choice(id);
}

}  // namespace theriac::simplify
