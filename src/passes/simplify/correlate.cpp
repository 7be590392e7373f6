#include "passes/simplify/correlate.h"

#include "ir/call.h"
#include "ir/views.h"

namespace theriac::simplify {
namespace {

Value decide_three_way(const Function& fn, BranchFacts& facts, IntrinsicRef call) {
  const Predicate less = call.intrinsic() == Intrinsic::kSCmp ? Predicate::kSlt : Predicate::kUlt;
  for (const auto& [predicate, result] :
       {std::pair(less, -1), std::pair(Predicate::kEq, 0), std::pair(swapped(less), 1)}) {
    if (facts.compare(predicate, call.argument(0), call.argument(1)) == true)
      return fn.constants().integer(fn[call.id()].type, result);
  }
  return {};
}

Value decide_by_order(const Function& fn, BranchFacts& facts, InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  if (intrinsic == Intrinsic::kSCmp || intrinsic == Intrinsic::kUCmp)
    return decide_three_way(fn, facts, IntrinsicRef(fn, id));
  if (!is_integer_min_max(intrinsic)) return {};
  const bool has_sign = intrinsic == Intrinsic::kSMin || intrinsic == Intrinsic::kSMax;
  const bool is_min = intrinsic == Intrinsic::kSMin || intrinsic == Intrinsic::kUMin;
  const IntrinsicRef call(fn, id);
  for (const auto& [low, high] :
       {std::pair(call.argument(0), call.argument(1)), std::pair(call.argument(1), call.argument(0))}) {
    if (facts.compare(has_sign ? Predicate::kSle : Predicate::kUle, low, high) == true)
      return is_min ? low : high;
  }
  return {};
}

Value infer_no_wrap(Editor& edit, BranchFacts& facts, InstId id) {
  const Function& fn = edit.function();
  const Inst& inst = fn[id];
  const Value a = BinaryRef(fn, id).left();
  const Value b = BinaryRef(fn, id).right();
  if (inst.has(Flags::kNuw | Flags::kNsw) || !facts.knows_about(a)) return {};
  Flags flags = inst.flags;
  const IntRange left = facts.range(a);
  const IntRange right = facts.range(b);
  for (const Flags flag : {Flags::kNuw, Flags::kNsw}) {
    if (IntRange::never_wraps(inst.op, flag, left, right)) flags |= flag;
  }
  if (inst.op == Opcode::kSub && !has(flags, Flags::kNuw) && facts.compare(Predicate::kUge, a, b) == true)
    flags |= Flags::kNuw;
  if (flags == inst.flags) return {};
  edit.set_flags(id, flags);
  return id;
}

Value drop_sign(Editor& edit, BranchFacts& facts, InstId id, Opcode op, Flags flags) {
  const Function& fn = edit.function();
  for (const Value operand : fn.operands(id).first(op == Opcode::kLShr ? 1 : fn.operand_count(id))) {
    if (!facts.range(operand).is_non_negative()) return {};
  }
  edit.set_operation(id, {op, fn[id].type, flags});
  return id;
}

}  // namespace

Value correlate(Editor& edit, BranchFacts& facts, InstId id) {
  const Function& fn = edit.function();
  const Inst& inst = fn[id];
  if (inst.type.index() > kMaxDirectWidth) return {};
  switch (inst.op) {
    case Opcode::kICmp:
    case Opcode::kFCmp: {
      const CompareRef test(fn, id);
      const std::optional<bool> answer =
          inst.op == Opcode::kICmp ? facts.compare(test.predicate(), test.left(), test.right())
                                   : facts.compare_floats(test.predicate(), test.left(), test.right());
      return answer ? Value::boolean(*answer) : Value{};
    }
    case Opcode::kAdd:
    case Opcode::kSub:
    case Opcode::kMul:
    case Opcode::kShl: return infer_no_wrap(edit, facts, id);
    case Opcode::kSExt: return drop_sign(edit, facts, id, Opcode::kZExt, Flags::kNonNeg);
    case Opcode::kSDiv: return drop_sign(edit, facts, id, Opcode::kUDiv, inst.flags);
    case Opcode::kSRem: return drop_sign(edit, facts, id, Opcode::kURem, inst.flags);
    case Opcode::kAShr: return drop_sign(edit, facts, id, Opcode::kLShr, inst.flags);
    case Opcode::kURem: {
      const BinaryRef remainder(fn, id);
      return facts.compare(Predicate::kUlt, remainder.left(), remainder.right()) == true ? remainder.left()
                                                                                         : Value{};
    }
    case Opcode::kCall: return decide_by_order(fn, facts, id);
    default: return {};
  }
}

}  // namespace theriac::simplify
