#include "passes/util/twins.h"

#include "analysis/nonlocal_exits.h"
#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/named_callee.h"
#include "ir/views.h"
#include "passes/util/flags_and_metadata.h"

namespace theriac {

bool have_same_operation(const Function& fn, InstId a, InstId b) {
  const Inst& inst = fn[a];
  if (inst.op != fn[b].op || inst.type != fn[b].type || inst.extra != fn[b].extra ||
      inst.has(Flags::kVolatile) != fn[b].has(Flags::kVolatile) || inst.op == Opcode::kAlloca ||
      !is_duplicable(fn, a))
    return false;
  if (!is_call_like(inst.op)) return true;
  const CallRef call(fn, a);
  return !call.has(Attribute::kNoMerge) && !call.has_bundles() && !returns_twice(fn, call) &&
         distrusts_callee_types(fn, a) == distrusts_callee_types(fn, b);
}

bool has_movable_return(const Function& fn, BlockId block) {
  const InstId last = fn.terminator(block);
  if (fn[last].op != Opcode::kRet) return false;
  InstId before = fn.previous(last);
  if (fn[before].op == Opcode::kBitCast) before = fn.previous(before);
  return fn[before].op != Opcode::kCall ||
         (fn[before].call().tail != TailKind::kMustTail &&
          !named_callee(fn, before).name.starts_with("llvm.experimental.deoptimize"));
}

BlockId join_returns(Editor& edit, std::span<const BlockId> blocks) {
  const Function& fn = edit.function();
  const BlockId join = edit.create_block_after(fn.last_block(), fn.name(blocks[0]).empty() ? "" : "return");
  const InstId common = edit.clone(fn.terminator(blocks[0]));
  edit.append(join, common);
  const InstId phi = fn.result_type() != kVoid ? edit.create_phi(join, fn.result_type()) : InstId{};
  if (phi) edit.set_operand(common, ReturnRef::kValue, phi);
  for (const BlockId block : blocks) {
    const InstId last = fn.terminator(block);
    const uint32_t position = edit.add_edge(block, join);
    if (phi) edit.set_operand(phi, position, ReturnRef(fn, last).value());
    prepare_to_merge(edit, common, last);
    edit.set_operands(last, {});
    edit.set_operation(last, {Opcode::kBr, kVoid});
  }
  return join;
}

}  // namespace theriac
