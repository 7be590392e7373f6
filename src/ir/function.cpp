#include "ir/function.h"

namespace theriac {

void Function::clear(Module& module, GlobalId id) {
  module_ = &module;
  id_ = id;
  new_attributes_.reset();
  argument_count_ = inst_count_ = block_count_ = 0;
  first_block_ = last_block_ = {};
  // Versions keep rising, so that nothing cached for the body that this object held before looks valid.
  versions_ = {versions_.cfg + 1, versions_.memory + 1, versions_.body + 1};
  insts_.assign(1, Inst());
  links_.assign(1);
  annotations_.assign(1);
  blocks_.assign(1);
  records_.assign(1);
  operands_.clear();
  edges_.clear();
}

Value Function::follow_forwarders(Value value) const {
  Value target = value;
  while (op_of(target) == Opcode::kForward) target = insts_[target.inst()].slots[0];
  while (value != target) value = std::exchange(insts_[value.inst()].slots[0], target);
  return target;
}

std::span<const Value> Function::written_phi_order(InstId phi) const {
  const uint32_t extra = insts_[phi].extra;
  if (extra == 0 || versions_.cfg != written_cfg_version_) return {};
  return operands_[{.start = extra - 1, .size = operand_count(phi)}];
}

InstId Function::first_non_phi(BlockId block) const {
  InstId id = first(block);
  while (insts_[id].op == Opcode::kPhi) id = next(id);
  return id;
}

InstId Function::first_insertion_point(BlockId block) const {
  const InstId id = first_non_phi(block);
  return theriac::is_exception_pad(insts_[id].op) ? next(id) : id;
}

bool Function::comes_before(InstId a, InstId b) const {
  assert(insts_[a].block && insts_[a].block == insts_[b].block);
  const Block& block = blocks_[insts_[a].block];
  if (!block.ordered) {
    uint32_t order = 0;
    for (InstId id = block.first; id; id = next(id)) links_[id].order = order += kOrderStep;
    block.ordered = true;
  }
  return links_[a].order < links_[b].order;
}

}  // namespace theriac
