// The Editor's work on instructions and debug records.
#include "ir/editor.h"

#include "ir/effects.h"

namespace theriac {

void Editor::start(Module& module, GlobalId id) {
  fn_.clear(module, id);
  maybe_dead_.clear();
  for (const TypeId type : module.types[module[id].value_type].members) {
    create({.op = Opcode::kArgument, .type = type, .extra = fn_.argument_count_++}, {});
  }
}

void Editor::set_attributes(uint32_t slot, const AttributeSet& set) {
  if (set != fn_.attributes(slot)) set_attributes(module().attributes.with(fn_.attribute_list(), slot, set));
}

void Editor::store_operands(Inst& inst, std::span<const Value> values) {
  if (values.size() > Inst::kInlineOperands)
    return Function::set_pooled_operands(inst, fn_.operands_.copy(values));
  inst.arity = static_cast<uint8_t>(values.size());
  for (size_t i = 0; i < values.size(); ++i) inst.slots[i] = values[i];
}

InstId Editor::create(const Operation& operation, std::span<const Value> operands,
                      const Annotations& annotations) {
  Inst inst{.op = operation.op, .flags = operation.flags, .type = operation.type, .extra = operation.extra};
  for (const Value operand : operands) add_use(fn_.resolve(operand));
  store_operands(inst, operands);
  fn_.annotations_.push_back(annotations);
  fn_.links_.push_back({});
  return fn_.insts_.push_back(inst);
}

InstId Editor::clone(InstId original) {
  Operation operation = fn_[original].operation();
  if (operation.op == Opcode::kPhi) operation.extra = 0;
  return create(operation, fn_.operands(original), fn_.annotations(original));
}

InstId Editor::create_phi(BlockId block, TypeId type, std::string_view name) {
  const InstId phi = create({Opcode::kPhi, type}, {});
  const Value poison = fn_.constants().poison(type);
  for (size_t i = fn_.predecessors(block).size(); i > 0; --i) append_operand(phi, poison);
  set_name(phi, name);
  prepend(block, phi);
  return phi;
}

void Editor::link(InstId id, BlockId block_id, InstId previous, InstId next) {
  constexpr unsigned kMaxRenumbered = 128;
  assert(!fn_[id].block && block_id);
  Function::Block& block = fn_.blocks_[block_id];
  Function::Link& link = fn_.links_[id];
  link.previous = previous;
  link.next = next;
  (previous ? fn_.links_[previous].next : block.first) = id;
  (next ? fn_.links_[next].previous : block.last) = id;
  if (block.ordered) {
    uint32_t low = fn_.links_[previous].order;
    const uint32_t high = next ? fn_.links_[next].order : low + 2 * Function::kOrderStep;
    link.order = low + (high - low) / 2;
    // If no order number is free, this raises those of the next few instructions, which is cheaper than
    // renumbering the block.
    InstId crowded = id;
    for (unsigned moved = 0; crowded && fn_.links_[crowded].order <= low && moved < kMaxRenumbered; ++moved) {
      fn_.links_[crowded].order = low += Function::kOrderStep / 8;
      crowded = fn_.next(crowded);
    }
    block.ordered = !crowded || fn_.links_[crowded].order > low;
  }
  fn_.insts_[id].block = block_id;
  ++fn_.inst_count_;
  note_change(fn_[id].op);
}

void Editor::unlink(InstId id) {
  const BlockId block_id = std::exchange(fn_.insts_[id].block, {});
  Function::Block& block = fn_.blocks_[block_id];
  Function::Link& link = fn_.links_[id];
  (link.previous ? fn_.links_[link.previous].next : block.first) = link.next;
  (link.next ? fn_.links_[link.next].previous : block.last) = link.previous;
  if (link.last_record) splice_records(record_list(block_id, link.previous), link.last_record);
  --fn_.inst_count_;
  note_change(fn_[id].op);
}

void Editor::move_before(InstId place, InstId id) {
  unlink(id);
  insert_before(place, id);
}

void Editor::set_operand(InstId id, uint32_t position, Value value) {
  value = fn_.resolve(value);
  const Value old = fn_.resolve(std::exchange(fn_.raw_operands(id)[position], value));
  if (old == value) return;
  add_use(value);
  drop_use(old);
  ++fn_.versions_.body;
}

void Editor::set_operands(InstId id, std::span<const Value> values) {
  for (const Value value : values) add_use(fn_.resolve(value));
  for (const Value old : fn_.operands(id)) drop_use(old);
  store_operands(fn_.insts_[id], values);
  ++fn_.versions_.body;
}

void Editor::append_operand(InstId id, Value value) {
  add_use(fn_.resolve(value));
  ++fn_.versions_.body;
  Inst& inst = fn_.insts_[id];
  if (inst.arity < Inst::kInlineOperands) {
    inst.slots[inst.arity++] = value;
    return;
  }
  PooledList list =
      inst.arity == Inst::kPooled ? Function::pooled_operands(inst) : fn_.operands_.copy(inst.slots);
  fn_.operands_.push_back(list, value);
  Function::set_pooled_operands(inst, list);
}

void Editor::remove_operand(InstId id, uint32_t position) {
  drop_use(fn_.operand(id, position));
  const std::span<Value> operands = fn_.raw_operands(id);
  operands[position] = operands.back();
  Inst& inst = fn_.insts_[id];
  if (inst.arity != Inst::kPooled) {
    --inst.arity;
    return;
  }
  PooledList list = Function::pooled_operands(inst);
  --list.size;
  Function::set_pooled_operands(inst, list);
}

void Editor::swap_operands(InstId id, uint32_t first, uint32_t second) {
  std::swap(fn_.raw_operands(id)[first], fn_.raw_operands(id)[second]);
  ++fn_.versions_.body;
}

void Editor::set_operation(InstId id, const Operation& operation) {
  Inst& inst = fn_.insts_[id];
  if (inst.operation() == operation) return;
  note_change(inst.op);
  inst.op = operation.op;
  inst.type = operation.type;
  inst.flags = operation.flags;
  inst.extra = operation.extra;
  note_change(inst.op);
}

void Editor::set_flags(InstId id, Flags flags) {
  if (fn_.insts_[id].flags != flags) ++fn_.versions_.body;
  fn_.insts_[id].flags = flags;
}

void Editor::set_extra(InstId id, uint32_t extra) {
  if (fn_.insts_[id].extra != extra) ++fn_.versions_.body;
  fn_.insts_[id].extra = extra;
}

void Editor::set_attachments(InstId id, AttachmentsId attachments) {
  if (fn_.annotations_[id].attachments != attachments) ++fn_.versions_.body;
  fn_.annotations_[id].attachments = attachments;
}

void Editor::set_attachment(InstId id, AttachmentKind kind, MetadataId node) {
  set_attachments(id, module().metadata.with(fn_.annotations(id).attachments, kind, node));
}

void Editor::set_written_phi_order(InstId phi, std::span<const Value> positions) {
  fn_.insts_[phi].extra = fn_.operands_.copy(positions).start + 1;
  fn_.written_cfg_version_ = fn_.versions_.cfg;
}

// The erased instruction keeps its opcode and operands, from which debug records are salvaged later.
void Editor::retire(InstId id) {
  if (fn_[id].block) unlink(id);
  for (const Value operand : fn_.operands(id)) drop_use(operand);
}

void Editor::replace(InstId id, Value replacement) {
  replacement = fn_.resolve(replacement);
  assert(fn_[id].op != Opcode::kForward && fn_.type_of(replacement) == fn_[id].type);
  // Only in unreachable code can a value stand for itself.
  if (replacement == id) replacement = fn_.constants().poison(fn_[id].type);
  retire(id);
  Inst& inst = fn_.insts_[id];
  if (replacement.is_local()) fn_.insts_[replacement.inst()].use_count += inst.use_count;
  inst = Inst{.op = Opcode::kForward, .arity = 1, .type = inst.type, .slots = {replacement}};
  suspect_dead(replacement);
  ++fn_.versions_.body;
}

void Editor::replace_uses(InstId id, Value replacement) {
  for (const BlockId block : fn_.blocks()) {
    for (const InstId user : fn_.insts(block)) {
      const std::span<const Value> operands = fn_.operands(user);
      for (uint32_t i = 0; i < operands.size(); ++i) {
        if (operands[i] == id) set_operand(user, i, replacement);
      }
    }
  }
  for (uint32_t i = 1; i < fn_.records_.size(); ++i) {
    for (Value& operand : fn_.operands_[fn_.records_[RecordId(i)].operands]) {
      if (fn_.resolve(operand) == id) operand = replacement;
    }
  }
}

// An argument's id is its position, so each later one moves down.
void Editor::remove_argument(uint32_t position) {
  replace_uses(Function::argument(position), fn_.constants().poison(fn_[Function::argument(position)].type));
  for (; position + 1 < fn_.argument_count_; ++position) {
    const InstId to = Function::argument(position);
    const InstId from = Function::argument(position + 1);
    fn_.insts_[to].type = fn_[from].type;
    fn_.annotations_[to] = fn_.annotations_[from];
    replace_uses(from, to);
  }
  fn_.insts_[Function::argument(--fn_.argument_count_)].op = Opcode::kNone;
  ++fn_.versions_.body;
}

void Editor::erase(InstId id) {
  if (fn_[id].use_count == 0) return retire(id);
  const TypeId type = fn_[id].type;
  replace(id, type == kTokenType ? fn_.constants().zero(type) : fn_.constants().poison(type));
}

void Editor::erase_dead() {
  while (!maybe_dead_.empty()) {
    const InstId id = maybe_dead_.back();
    maybe_dead_.pop_back();
    if (fn_[id].block && fn_[id].use_count == 0 && is_removable(fn_, id)) retire(id);
  }
}

RecordId Editor::create_record(const DebugRecord& record, std::span<const Value> operands) {
  return fn_.records_.push_back({.record = record, .operands = fn_.operands_.copy(operands)});
}

void Editor::set_record(RecordId id, const DebugRecord& record, std::span<const Value> operands) {
  fn_.records_[id].record = record;
  fn_.records_[id].operands = fn_.operands_.copy(operands);
}

RecordId& Editor::record_list(BlockId block, InstId after) {
  return after ? fn_.links_[after].last_record : fn_.blocks_[block].last_record;
}

void Editor::splice_records(RecordId& list, RecordId& tail) {
  if (!tail) return;
  if (list) std::swap(fn_.records_[list].next, fn_.records_[tail].next);
  list = std::exchange(tail, {});
}

void Editor::insert_record(BlockId block, InstId after, RecordId id) {
  fn_.records_[id].next = id;
  splice_records(record_list(block, after), id);
}

void Editor::move_records(BlockId from_block, InstId from, BlockId to_block, InstId to) {
  RecordId moved = std::exchange(record_list(from_block, from), {});
  splice_records(moved, record_list(to_block, to));
  record_list(to_block, to) = moved;
}

void Editor::detach_records(BlockId block, InstId after) { record_list(block, after) = {}; }

}  // namespace theriac
