#include "passes/inline/unwinding.h"

#include <ranges>

#include "ir/builder.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac::inlining {
namespace {

// Whether the pad only jumps to a block whose phis pass on all its values.
bool has_continuation(const Function& fn, BlockId pad) {
  if (fn.next(fn.first_non_phi(pad)) != fn.terminator(pad) || !ends_in_jump(fn, pad)) return false;
  const Edge exit = fn.successors(pad)[0];
  uint32_t other_uses = 0;
  for (const InstId id : fn.insts(pad)) other_uses += fn[id].use_count;
  for (const InstId phi : fn.phis(exit.block))
    other_uses -= fn.block_of(fn.operand(phi, exit.index)) == pad ? 1 : 0;
  return other_uses == 0;
}

// The pad's phis and landingpad turn into phis of the continuation, and so keep their uses.
void split_off_continuation(Editor& edit, BlockId pad) {
  const Function& fn = edit.function();
  const InstId first_moved = fn.next(fn.first_non_phi(pad));
  edit.split_before(first_moved, fn.name(pad));
  SmallVector<InstId> values;
  for (InstId id = fn.first(pad); id != fn.terminator(pad); id = fn.next(id)) values.push_back(id);
  for (const InstId id : values) {
    const InstId copy = edit.clone(id);
    edit.insert_before(id, copy);
    edit.move_before(first_moved, id);
    edit.set_operation(id, {Opcode::kPhi, fn[id].type});
    edit.set_operands(id, {copy});
  }
}

void forward_resume(Editor& edit, InstId resume, BlockId invoking_block) {
  const Function& fn = edit.function();
  const BlockId pad = fn.successor(invoking_block, 1);
  if (!has_continuation(fn, pad)) split_off_continuation(edit, pad);
  const BlockId block = fn[resume].block;
  const BlockId continuation = fn.successor(pad, 0);
  Builder(edit, block, resume).jump(continuation);
  for (const InstId phi : fn.phis(continuation)) {
    Value value = fn.operand(phi, fn.successors(pad)[0].index);
    if (fn.block_of(value) == pad)
      value = fn.op_of(value) == Opcode::kPhi
                  ? fn.operand(value.inst(), fn.successors(invoking_block)[1].index)
                  : ReturnRef(fn, resume).value();
    edit.set_operand(phi, fn.successors(block)[0].index, value);
  }
  edit.erase(resume);
}

}  // namespace

bool needs_unwind_edge(const Function& fn, InstId call) {
  if (fn[call].op != Opcode::kCall || !effects(fn, call).may_unwind) return false;
  // Most intrinsics cannot be invoked.
  const Value target = called_value(fn, call);
  return !target.is_global() || !fn.module()[target.global()].is_intrinsic();
}

void connect_unwinding(Editor& edit, InstId invoke, const CopiedBody& body) {
  const Function& fn = edit.function();
  const BlockId block = fn[invoke].block;
  const BlockId pad = fn.successor(block, 1);
  const InstId outer = fn.first_non_phi(pad);
  // An inner pad must now also stop for whatever the outer one would catch.

  const SmallVector<Value> clauses(fn.operands(outer));
  for (const InstId inner : body.landing_pads) {
    for (const Value clause : clauses) {
      if (std::ranges::count(fn.operands(inner), clause) == 0) edit.append_operand(inner, clause);
    }
    edit.set_extra(inner, fn[inner].extra | fn[outer].extra);
  }
  // Backwards, so that each split moves few instructions.
  for (const InstId call : std::views::reverse(body.calls)) {
    if (!needs_unwind_edge(fn, call)) continue;
    const uint32_t position = call_to_invoke(edit, call, pad);
    edit.copy_phi_operands(pad, fn.successors(block)[1].index, position);
  }
  for (const InstId resume : body.resumes) forward_resume(edit, resume, block);
}

}  // namespace theriac::inlining
