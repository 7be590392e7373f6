// The Editor's work on blocks and edges.
#include "ir/editor.h"

namespace theriac {

BlockId Editor::create_block(std::string_view name, uint32_t source_offset) {
  return fn_.blocks_.push_back({.source_offset = source_offset, .name = name});
}

BlockId Editor::create_block_after(BlockId place, std::string_view name) {
  const BlockId block = create_block(name, fn_.source_offset(place));
  place_after(place, block);
  return block;
}

void Editor::unlink(BlockId id) {
  Function::Block& block = fn_.blocks_[id];
  (block.previous ? fn_.blocks_[block.previous].next : fn_.first_block_) = block.next;
  (block.next ? fn_.blocks_[block.next].previous : fn_.last_block_) = block.previous;
  block.placed = false;
  --fn_.block_count_;
}

void Editor::place_after(BlockId place, BlockId id) {
  if (!fn_.is_erased(id)) unlink(id);
  Function::Block& block = fn_.blocks_[id];
  block.previous = place;
  block.next = std::exchange(place ? fn_.blocks_[place].next : fn_.first_block_, id);
  (block.next ? fn_.blocks_[block.next].previous : fn_.last_block_) = id;
  block.placed = true;
  ++fn_.block_count_;
  note_cfg_change();
}

void Editor::clear_block(BlockId block) {
  for (auto count = static_cast<uint32_t>(fn_.successors(block).size()); count > 0; --count)
    remove_edge(block, count - 1);
  while (const InstId last = fn_.terminator(block)) erase(last);
  detach_records(block, {});
}

void Editor::erase_block(BlockId block) {
  clear_block(block);
  assert(fn_.predecessors(block).empty());
  unlink(block);
  note_cfg_change();
}

BlockId Editor::split_before(InstId first, std::string_view name) {
  const BlockId head = fn_[first].block;
  const BlockId tail = create_block_after(head, name);
  const InstId before = std::exchange(fn_.links_[first].previous, {});
  fn_.blocks_[tail].first = first;
  fn_.blocks_[tail].last = std::exchange(fn_.blocks_[head].last, before);
  (before ? fn_.links_[before].next : fn_.blocks_[head].first) = {};
  for (InstId id = first; id; id = fn_.next(id)) fn_.insts_[id].block = tail;

  move_successors(head, tail);
  const Annotations& place = fn_.annotations(first);
  append(head, create({Opcode::kBr, kVoid}, {},
                      {.source_offset = place.source_offset, .location = place.location}));
  add_edge(head, tail);
  return tail;
}

void Editor::merge_into_predecessor(BlockId block) {
  const BlockId head = fn_.single_predecessor(block);
  assert(head && head != block && fn_.single_successor(head) == block);
  while (fn_.has_phis(block)) replace(fn_.first(block), fn_.operand(fn_.first(block), 0));
  erase(fn_.terminator(head));
  remove_edge(head, 0);
  move_successors(block, head);

  Function::Block& from = fn_.blocks_[block];
  Function::Block& to = fn_.blocks_[head];
  splice_records(record_list(head, to.last), from.last_record);
  for (InstId id = from.first; id; id = fn_.next(id)) fn_.insts_[id].block = head;
  fn_.links_[from.first].previous = to.last;
  (to.last ? fn_.links_[to.last].next : to.first) = std::exchange(from.first, {});
  to.last = std::exchange(from.last, {});
  to.ordered = false;
  unlink(block);
}

uint32_t Editor::attach_predecessor(BlockId to, Edge source) {
  PooledList& predecessors = fn_.blocks_[to].predecessors;
  fn_.edges_.push_back(predecessors, source);
  for (const InstId phi : fn_.phis(to)) append_operand(phi, fn_.constants().poison(fn_[phi].type));
  note_cfg_change();
  return predecessors.size - 1;
}

void Editor::detach_predecessor(Edge target) {
  PooledList& predecessors = fn_.blocks_[target.block].predecessors;
  const Edge last = fn_.edges_[predecessors].back();
  fn_.edges_[predecessors][target.index] = last;
  fn_.edges_[fn_.blocks_[last.block].successors][last.index].index = target.index;
  --predecessors.size;
  for (const InstId phi : fn_.phis(target.block)) remove_operand(phi, target.index);
  note_cfg_change();
}

uint32_t Editor::add_edge(BlockId from, BlockId to) {
  PooledList& successors = fn_.blocks_[from].successors;
  const uint32_t position = attach_predecessor(to, {from, successors.size});
  fn_.edges_.push_back(successors, {to, position});
  return position;
}

uint32_t Editor::redirect_edge(BlockId from, uint32_t successor, BlockId to) {
  detach_predecessor(fn_.successors(from)[successor]);
  const uint32_t position = attach_predecessor(to, {from, successor});
  fn_.edges_[fn_.blocks_[from].successors][successor] = {to, position};
  return position;
}

void Editor::copy_phi_operands(BlockId block, uint32_t from, uint32_t to) {
  for (const InstId phi : fn_.phis(block)) set_operand(phi, to, fn_.operand(phi, from));
}

void Editor::remove_edge(BlockId from, uint32_t successor) {
  PooledList& successors = fn_.blocks_[from].successors;
  swap_successors(from, successor, successors.size - 1);
  detach_predecessor(fn_.edges_[successors].back());
  --successors.size;
}

void Editor::swap_successors(BlockId block, uint32_t first, uint32_t second) {
  const std::span<Edge> successors = fn_.edges_[fn_.blocks_[block].successors];
  std::swap(successors[first], successors[second]);
  for (const uint32_t position : {first, second}) {
    const Edge edge = successors[position];
    fn_.edges_[fn_.blocks_[edge.block].predecessors][edge.index].index = position;
  }
  note_cfg_change();
}

void Editor::move_successors(BlockId from, BlockId to) {
  assert(fn_.successors(to).empty());
  std::swap(fn_.blocks_[from].successors, fn_.blocks_[to].successors);
  for (const Edge edge : fn_.successors(to))
    fn_.edges_[fn_.blocks_[edge.block].predecessors][edge.index].block = to;
  note_cfg_change();
}

}  // namespace theriac
