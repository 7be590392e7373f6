#include "ir/compact.h"

namespace theriac {
namespace {

// Unlike an assignment, this leaves out the room that is not in use.
template <typename T>
void copy_pool(const ListPool<T>& from, ListPool<T>& to) {
  std::ranges::copy(from[{.size = from.size()}], to[to.allocate(from.size(), from.size())].begin());
}

}  // namespace

void Compactor::copy(const Function& from, Function& to, RedundantRecords redundant) {
  to.clear(from.module(), from.id());
  number(from, to);
  records_ = pruner_.prune(from, redundant);
  to.records_.reserve(1 + records_.size());
  for (uint32_t i = 0; i < from.argument_count(); ++i) copy_inst(from, Function::argument(i), to);
  for (const BlockId block : from.blocks()) copy_block(from, block, to);
  copy_counts(from, to);
  to.first_block_ = blocks_[from.first_block_];
  to.last_block_ = blocks_[from.last_block_];
  to.written_cfg_version_ = to.versions_.cfg;
}

void Compactor::copy_for_editing(const Function& from, Function& to) {
  if (from.inst_id_limit() != 1 + from.argument_count() + from.inst_count() ||
      from.block_id_limit() != 1 + from.block_count())
    return copy(from, to);
  to.clear(from.module(), from.id());
  to.insts_ = from.insts_;
  to.links_ = from.links_;
  to.annotations_ = from.annotations_;
  to.blocks_ = from.blocks_;
  to.records_ = from.records_;
  copy_pool(from.operands_, to.operands_);
  copy_pool(from.edges_, to.edges_);
  copy_counts(from, to);
  to.first_block_ = from.first_block_;
  to.last_block_ = from.last_block_;
  to.written_cfg_version_ = from.written_cfg_version_ == from.versions_.cfg ? to.versions_.cfg : 0;
}

void Compactor::copy_counts(const Function& from, Function& to) {
  to.new_attributes_ = from.new_attributes_;
  to.argument_count_ = from.argument_count_;
  to.inst_count_ = from.inst_count_;
  to.block_count_ = from.block_count_;
}

// A forwarder has no number, so only then is the operand itself looked at.
inline Value Compactor::renumbered(const Function& from, Value value) const {
  if (value.is_local() && !insts_[value.inst()]) [[unlikely]]
    value = from.resolve(value);
  return value.is_local() ? Value(insts_[value.inst()]) : value;
}

void Compactor::number(const Function& from, Function& to) {
  insts_.assign(from.inst_id_limit());
  blocks_.assign(from.block_id_limit());
  uint32_t inst_limit = 1;
  uint32_t block_limit = 1;
  uint32_t edge_count = 0;
  for (; inst_limit <= from.argument_count(); ++inst_limit) insts_[InstId(inst_limit)] = InstId(inst_limit);
  for (const BlockId block : from.blocks()) {
    blocks_[block] = BlockId(block_limit++);
    edge_count += static_cast<uint32_t>(from.successors(block).size());
    for (InstId id = from.first(block); id; id = from.next(id)) insts_[id] = InstId(inst_limit++);
  }
  to.insts_.reserve(inst_limit);
  to.links_.reserve(inst_limit);
  to.annotations_.reserve(inst_limit);
  to.blocks_.reserve(block_limit);
  to.edges_.reserve(2 * edge_count);
}

void Compactor::copy_block(const Function& from, BlockId block, Function& to) {
  Function::Block copy = from.blocks_[block];
  copy.first = insts_[copy.first];
  copy.last = insts_[copy.last];
  copy.previous = blocks_[copy.previous];
  copy.next = blocks_[copy.next];
  copy.predecessors = copy_edges(from.predecessors(block), to);
  copy.successors = copy_edges(from.successors(block), to);
  if (copy.last_record) copy.last_record = copy_records(from, block, {}, to);
  copy.ordered = true;
  to.blocks_.push_back(copy);
  for (InstId id = from.first(block); id; id = from.next(id)) copy_inst(from, id, to);
}

PooledList Compactor::copy_edges(std::span<const Edge> edges, Function& to) const {
  const auto size = static_cast<uint32_t>(edges.size());
  const PooledList list = to.edges_.allocate(size, size);
  const std::span<Edge> copies = to.edges_[list];
  for (uint32_t i = 0; i < size; ++i) copies[i] = {blocks_[edges[i].block], edges[i].index};
  return list;
}

void Compactor::copy_inst(const Function& from, InstId id, Function& to) {
  const std::span<const Value> operands = from.raw_operands(id);
  const auto count = static_cast<uint32_t>(operands.size());
  const InstId copy = to.insts_.push_back(from[id]);
  Inst& inst = to.insts_[copy];
  inst.block = blocks_[inst.block];
  if (count <= Inst::kInlineOperands) {
    inst.arity = static_cast<uint8_t>(count);
    for (uint32_t i = 0; i < count; ++i) inst.slots[i] = renumbered(from, operands[i]);
  } else {
    const PooledList list = to.operands_.allocate(count, count);
    const std::span<Value> copies = to.operands_[list];
    for (uint32_t i = 0; i < count; ++i) copies[i] = renumbered(from, operands[i]);
    Function::set_pooled_operands(inst, list);
  }
  if (inst.op == Opcode::kPhi && inst.extra != 0) {
    const std::span<const Value> order = from.written_phi_order(id);
    inst.extra = order.empty() ? 0 : to.operands_.copy(order).start + 1;
  }
  const Function::Link& link = from.links_[id];
  to.links_.push_back({insts_[link.previous], insts_[link.next], copy.index() * Function::kOrderStep,
                       link.last_record ? copy_records(from, from[id].block, id, to) : RecordId{}});
  to.annotations_.push_back(from.annotations_[id]);
}

RecordId Compactor::copy_records(const Function& from, BlockId block, InstId after, Function& to) {
  const RecordId first(to.records_.size());
  RecordId last;
  for (; !records_.empty() && records_[0].block == block && records_[0].after == after;
       records_ = records_.subspan(1)) {
    const RecordPruner::Entry& entry = records_[0];
    const PooledList list = to.operands_.allocate(entry.operand_count, entry.operand_count);
    std::ranges::transform(pruner_.operands(entry), to.operands_[list].begin(),
                           [&](Value operand) { return renumbered(from, operand); });
    last = to.records_.push_back({entry.record, list, RecordId(to.records_.size() + 1)});
  }
  if (last) to.records_[last].next = first;
  return last;
}

}  // namespace theriac
