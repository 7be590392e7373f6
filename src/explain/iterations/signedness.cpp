#include "explain/iterations/signedness.h"

#include "ir/views.h"

namespace theriac::iterations {

InstId SignGuesses::root(InstId id) const {
  InstId top = id;
  while (families_[top].parent) top = families_[top].parent;
  while (id != top) id = std::exchange(families_[id].parent, top);
  return top;
}

void SignGuesses::unite(Value a, Value b) {
  if (!a.is_local() || !b.is_local() || root(a.inst()) == root(b.inst())) return;
  Member& joining = families_[root(a.inst())];
  joining.parent = root(b.inst());
  families_[joining.parent].votes += joining.votes;
}

void SignGuesses::vote(Value value, bool is_signed) {
  if (value.is_local()) families_[root(value.inst())].votes += is_signed ? 1 : -1;
}

void SignGuesses::build(const Function& fn) {
  families_.assign(fn.inst_id_limit());
  using enum Opcode;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const Inst& inst = fn[id];
      const std::span<const Value> operands = fn.operands(id);
      if (inst.op == kICmp) {
        unite(operands[0], operands[1]);
        if (!is_equality(inst.predicate()))
          vote(operands[operands[0].is_local() ? 0 : 1], theriac::is_signed(inst.predicate()));
      } else if (inst.op == kAdd || inst.op == kSub || inst.op == kMul) {
        for (const Value operand : operands) unite(id, operand);
        if (inst.has(Flags::kNsw) != inst.has(Flags::kNuw)) vote(id, inst.has(Flags::kNsw));
      } else if (const std::optional<PhiOrSelectRef> merge = as<PhiOrSelectRef>(fn, id)) {
        for (const Value alternative : merge->alternatives()) unite(id, alternative);
      } else if (inst.op == kSExt || inst.op == kSDiv || inst.op == kSRem || inst.op == kAShr) {
        vote(operands[0], true);
      } else if (inst.op == kUDiv || inst.op == kURem || inst.op == kLShr ||
                 (inst.op == kZExt && !inst.has(Flags::kNonNeg))) {
        vote(operands[0], false);
      } else if (inst.op == kGetElementPtr && inst.has(Flags::kNuw)) {
        vote(operands.back(), false);
      }
    }
  }
}

}  // namespace theriac::iterations
