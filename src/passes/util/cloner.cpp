#include "passes/util/cloner.h"

#include "analysis/cost.h"
#include "ir/call.h"
#include "ir/effects.h"

namespace theriac {

uint32_t duplication_cost(const Function& fn, BlockId block, uint32_t limit) {
  // Instructions that cost nothing in the end still take time to copy.
  constexpr uint32_t kFreeInstructionsPerUnit = 8;
  if (fn.address_label(block)) return limit + 1;
  uint32_t cost = 0;
  uint32_t count = 0;
  for (InstId id = fn.first_non_phi(block); id; id = fn.next(id)) {
    cost += code_size(fn, id) + (++count % kFreeInstructionsPerUnit == 0 ? 1 : 0);
    // Two copies of a scope's declaration would need scopes of their own. A lifetime marker needs its
    // alloca itself, and not a phi of copies.
    if (cost > limit || !is_duplicable(fn, id) || fn[id].op == Opcode::kAlloca ||
        intrinsic_of(fn, id) == Intrinsic::kNoAliasScopeDecl)
      return limit + 1;
  }
  return cost;
}

void move_edge_to_twin(Editor& edit, BlockId from, uint32_t successor, BlockId twin) {
  const Function& fn = edit.function();
  const Edge edge = fn.successors(from)[successor];
  SmallVector<Value> values;
  for (const InstId phi : fn.phis(edge.block)) values.push_back(fn.operand(phi, edge.index));
  const uint32_t position = edit.redirect_edge(from, successor, twin);
  size_t next = 0;
  for (const InstId phi : fn.phis(twin)) edit.set_operand(phi, position, values[next++]);
}

InstId Cloner::copy_inst(InstId original) {
  Operation operation = fn_[original].operation();
  operands_.clear();
  if (operation.op == Opcode::kPhi) {
    operation.extra = 0;
  } else {
    for (const Value operand : fn_.operands(original)) operands_.push_back((*this)[operand]);
  }
  const InstId copy = edit_.create(operation, operands_, fn_.annotations(original));
  values_[original] = copy;
  return copy;
}

void Cloner::copy_records(Function::RecordRange records, BlockId block, InstId after) {
  for (const RecordId id : records) {
    if (fn_[id].kind != DebugRecord::Kind::kValue) continue;
    operands_.clear();
    for (const Value operand : fn_.operands(id)) operands_.push_back((*this)[operand]);
    edit_.insert_record(block, after, edit_.create_record(DebugRecord(fn_[id]), operands_));
  }
}

void Cloner::copy_middle(BlockId original, BlockId block) {
  const InstId end = is_terminator(fn_[fn_.terminator(block)].op) ? fn_.terminator(block) : InstId{};
  const auto last = [&] { return end ? fn_.previous(end) : fn_.terminator(block); };
  if (fn_.has_records()) copy_records(fn_.leading_records(original), block, last());
  for (InstId id = fn_.first(original); id != fn_.terminator(original); id = fn_.next(id)) {
    if (fn_[id].op != Opcode::kPhi && end) edit_.insert_before(end, copy_inst(id));
    if (fn_[id].op != Opcode::kPhi && !end) edit_.append(block, copy_inst(id));
    if (fn_.has_records()) copy_records(fn_.records_after(id), block, last());
  }
}

void Cloner::copy_region(std::span<const BlockId> region, BlockId place) {
  for (const BlockId original : region) {
    place = blocks_[original] = edit_.create_block_after(place, fn_.name(original));
    for (const InstId phi : fn_.phis(original)) edit_.append(place, copy_inst(phi));
    copy_middle(original, place);
    edit_.append(place, copy_inst(fn_.terminator(original)));
  }
  for (const BlockId original : region) {
    for (uint32_t i = 0; i < fn_.successors(original).size(); ++i) {
      const Edge edge = fn_.successors(original)[i];
      const BlockId inner = (*this)[edge.block];
      const uint32_t position = edit_.add_edge((*this)[original], inner ? inner : edge.block);
      for (const InstId phi : fn_.phis(edge.block))
        edit_.set_operand(inner ? (*this)[phi].inst() : phi, position, (*this)[fn_.operand(phi, edge.index)]);
    }
  }
}

}  // namespace theriac
