#include "passes/util/constant_propagation.h"

#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "semantics/fold.h"

namespace theriac {
namespace {

constexpr uint32_t kAllSuccessors = ~0U;

}  // namespace

void ConstantPropagation::lower(InstId id, Cell to) {
  Cell& now = cells_[id];
  if (now.varies || (!to.varies && (!to.constant || to.constant == now.constant))) return;
  now = now.constant || to.varies ? Cell{.varies = true} : to;
  changed_.push_back(id);
}

void ConstantPropagation::take_edge(BlockId from, uint32_t successor) {
  const Edge edge = fn_.successors(from)[successor];
  if (reached_.insert(edge.block)) new_blocks_.push_back(edge.block);
  for (const InstId phi : fn_.phis(edge.block)) lower(phi, cell(fn_.operand(phi, edge.index)));
}

void ConstantPropagation::visit_terminator(InstId id) {
  const BlockId block = fn_[id].block;
  uint32_t taken = kAllSuccessors;
  if (const std::optional<BranchRef> branch = as<BranchRef>(fn_, id)) {
    const Cell condition = cell(branch->condition());
    if (!condition.varies && !condition.constant) return;
    taken = successor_taken(fn_, block, condition.constant).value_or(kAllSuccessors);
  }
  if (taken_.contains(block) && taken_.get(block) == taken) return;
  taken_[block] = taken;
  lower(id, {.varies = true});
  for (uint32_t i = 0; i < fn_.successors(block).size(); ++i) {
    if (taken == i || taken == kAllSuccessors) take_edge(block, i);
  }
}

void ConstantPropagation::visit_computation(InstId id) {
  const Inst& inst = fn_[id];
  if (const std::optional<SelectRef> select = as<SelectRef>(fn_, id)) {
    const Value condition = cell(select->condition()).constant;
    if (condition.is_small()) return lower(id, cell(select->arm(condition == kTrue)));
  }
  SmallVector<Value, 4> constants;
  for (const Value operand : fn_.operands(id)) {
    if (!cell(operand).varies && !cell(operand).constant) return;
    constants.push_back(cell(operand).constant);
  }
  Value result;
  if (std::ranges::all_of(constants, &Value::is_constant)) {
    result = inst.op == Opcode::kLoad ? fold_load(fn_.module(), inst.type, constants[0])
                                      : fold_wrapping(fn_.module(), inst.operation(), constants);
  }
  lower(id, {result, !result});
}

void ConstantPropagation::visit(InstId id) {
  const Inst& inst = fn_[id];
  if (is_terminator(inst.op)) return visit_terminator(id);
  if (is_pure(inst.op) || (inst.op == Opcode::kLoad && inst.is_simple())) return visit_computation(id);
  if (inst.op != Opcode::kPhi) lower(id, {.varies = true});
}

void ConstantPropagation::run() {
  context_.remove_unreachable_blocks();
  const UseIndex& uses = context_.analyses.uses();
  cells_.assign(fn_.inst_id_limit());
  for (uint32_t i = 0; i < fn_.argument_count(); ++i) cells_[Function::argument(i)].varies = true;
  reached_.clear();
  taken_.clear();
  reached_.insert(fn_.entry());
  new_blocks_.assign(1, fn_.entry());
  while (!new_blocks_.empty() || !changed_.empty()) {
    if (changed_.empty()) {
      const BlockId block = new_blocks_.back();
      new_blocks_.pop_back();
      for (const InstId id : fn_.insts(block)) visit(id);
      continue;
    }
    const InstId id = changed_.back();
    changed_.pop_back();
    for (const Use use : uses[id]) {
      if (fn_[use.user].op != Opcode::kPhi) {
        if (reached_.contains(fn_[use.user].block)) visit(use.user);
        continue;
      }
      const Edge edge = fn_.predecessors(fn_[use.user].block)[use.position];
      if (taken_.contains(edge.block) &&
          (taken_.get(edge.block) == kAllSuccessors || taken_.get(edge.block) == edge.index))
        lower(use.user, cell(id));
    }
  }
  rewrite();
}

void ConstantPropagation::rewrite() {
  for (const BlockId block : fn_.blocks()) {
    if (!reached_.contains(block)) continue;
    for (const InstId id : fn_.insts(block)) {
      if (!cells_[id].constant) continue;
      context_.edit.replace(id, cells_[id].constant);
      context_.count({"sccp", "instructions found constant"});
    }
    if (taken_.contains(block) && taken_.get(block) != kAllSuccessors)
      keep_only_successor(context_.edit, block, taken_.get(block));
  }
  context_.remove_unreachable_blocks();
}

}  // namespace theriac
