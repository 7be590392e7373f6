// Every change to a function goes through an Editor, which keeps use counts, both ends of each edge,
// phis, debug records and versions right.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "ir/function.h"

namespace theriac {

class Editor {
 public:
  explicit Editor(Function& function) : fn_(function) {}

  const Function& function() const { return fn_; }
  Module& module() const { return fn_.module(); }
  // Empties the function, keeping its storage, and creates the arguments of the global's type.
  void start(Module& module, GlobalId id);
  // The function's own attributes. Other threads read its header, so that changes only at
  // Module::settle_globals.
  void set_attributes(uint32_t slot, const AttributeSet& set);
  void set_attributes(AttributeListId list) {
    if (list != fn_.attribute_list()) fn_.new_attributes_ = list;
  }

  // Instructions. A new one stands nowhere until it is inserted.
  InstId create(const Operation& operation, std::span<const Value> operands,
                const Annotations& annotations = {});
  InstId create(const Operation& operation, std::initializer_list<Value> operands,
                const Annotations& annotations = {}) {
    return create(operation, std::span(operands), annotations);
  }
  // A copy of an instruction of this function, with the same operands.
  InstId clone(InstId original);
  void append(BlockId block, InstId id) { link(id, block, fn_.terminator(block), {}); }
  void prepend(BlockId block, InstId id) { link(id, block, {}, fn_.first(block)); }
  void insert_before(InstId place, InstId id) { link(id, fn_[place].block, fn_.previous(place), place); }
  // The debug records stay behind.
  void move_before(InstId place, InstId id);
  // A phi at the start of the block, with poison for every edge.
  InstId create_phi(BlockId block, TypeId type, std::string_view name = {});

  void set_operand(InstId id, uint32_t position, Value value);
  void set_operands(InstId id, std::span<const Value> values);
  void set_operands(InstId id, std::initializer_list<Value> values) { set_operands(id, std::span(values)); }
  void append_operand(InstId id, Value value);
  // The last operand takes its position.
  void remove_operand(InstId id, uint32_t position);
  void swap_operands(InstId id, uint32_t first, uint32_t second);
  void set_operation(InstId id, const Operation& operation);
  void set_flags(InstId id, Flags flags);
  void set_extra(InstId id, uint32_t extra);
  // The instruction must be a call, invoke or callbr.
  void set_call_site(InstId call, const CallSite& site) {
    set_extra(call, CallInfo{module().call_sites.intern(site), fn_[call].call().tail}.pack());
  }
  void set_tail_kind(InstId call, TailKind tail) {
    set_extra(call, CallInfo{fn_[call].call().site, tail}.pack());
  }
  void set_name(InstId id, std::string_view name) { fn_.annotations_[id].set_name(name); }
  void set_location(InstId id, MetadataId location) { fn_.annotations_[id].location = location; }
  void set_attachments(InstId id, AttachmentsId attachments);
  // A null node removes the attachment.
  void set_attachment(InstId id, AttachmentKind kind, MetadataId node);
  // See Function::written_phi_order. Call it once all edges exist.
  void set_written_phi_order(InstId phi, std::span<const Value> positions);

  // Erases the instruction, whose uses now mean `replacement`. That must not depend on it.
  void replace(InstId id, Value replacement);
  // Keeps the instruction or argument. This takes a scan of the function.
  void replace_uses(InstId id, Value replacement);
  // The global's type must be changed to match. The argument must be unused.
  void remove_argument(uint32_t position);
  // Any remaining use becomes poison. Erasing a terminator leaves the block's edges alone.
  void erase(InstId id);
  // Erases what the edits so far have left unused and without effect, transitively. It is a step of
  // its own so that a pass can hold on to a value whose last use it has just removed.
  void erase_dead();
  // Makes `erase_dead` look at the value.
  void suspect_dead(Value value) {
    if (value.is_local() && fn_[value.inst()].use_count == 0) maybe_dead_.push_back(value.inst());
  }

  // Blocks. A new one stands nowhere until it is placed.
  BlockId create_block(std::string_view name = {}, uint32_t source_offset = 0);
  // Also moves a block. A null `place` means the very beginning.
  void place_after(BlockId place, BlockId block);
  BlockId create_block_after(BlockId place, std::string_view name = {});
  void set_name(BlockId block, std::string_view name) { fn_.blocks_[block].name = name; }
  void set_source_offset(BlockId block, uint32_t offset) { fn_.blocks_[block].source_offset = offset; }
  void set_address_label(BlockId block, StringId label) { fn_.blocks_[block].address_label = label; }
  // Erases the instructions and outgoing edges. The block stays, empty.
  void clear_block(BlockId block);
  // The block must have no predecessors, apart from itself.
  void erase_block(BlockId block);
  // Moves `first`, all after it and the outgoing edges to a new block, and branches there.
  BlockId split_before(InstId first, std::string_view name = {});
  // Dissolves a block into its only predecessor, whose only successor it is.
  void merge_into_predecessor(BlockId block);

  // Edges. They do not touch the terminator, which the caller keeps in step. The phis of a block
  // that gains an edge get poison for it; the result is the edge's position among the predecessors.
  uint32_t add_edge(BlockId from, BlockId to);
  uint32_t redirect_edge(BlockId from, uint32_t successor, BlockId to);
  // Gives every phi of the block the same operand for `to` as it has for `from`.
  void copy_phi_operands(BlockId block, uint32_t from, uint32_t to);
  // The last successor takes the removed one's position, and so does the target's last predecessor.
  void remove_edge(BlockId from, uint32_t successor);
  void swap_successors(BlockId block, uint32_t first, uint32_t second);
  // Hands all outgoing edges to a block that has none.
  void move_successors(BlockId from, BlockId to);

  // Debug records.
  RecordId create_record(const DebugRecord& record, std::span<const Value> operands);
  // Behind those that are already there. If `after` is null, at the start of the block.
  void insert_record(BlockId block, InstId after, RecordId id);
  void set_record(RecordId id, const DebugRecord& record, std::span<const Value> operands);
  // Moves the records of one place in front of those of another. A null instruction means the block's start.
  void move_records(BlockId from_block, InstId from, BlockId to_block, InstId to);
  // Takes the records after an instruction, or at the start of the block, out of the function.
  void detach_records(BlockId block, InstId after);

 private:
  void add_use(Value value) {
    if (value.is_local()) ++fn_.insts_[value.inst()].use_count;
  }
  void drop_use(Value value) {
    if (value.is_local() && --fn_.insts_[value.inst()].use_count == 0) maybe_dead_.push_back(value.inst());
  }
  void note_change(Opcode op) {
    ++fn_.versions_.body;
    if (!is_pure(op) && op != Opcode::kPhi) ++fn_.versions_.memory;
  }
  void note_cfg_change() {
    ++fn_.versions_.cfg;
    ++fn_.versions_.body;
  }

  void store_operands(Inst& inst, std::span<const Value> values);
  void link(InstId id, BlockId block, InstId previous, InstId next);
  void unlink(InstId id);
  void retire(InstId id);
  void unlink(BlockId block);
  uint32_t attach_predecessor(BlockId to, Edge source);
  void detach_predecessor(Edge target);
  RecordId& record_list(BlockId block, InstId after);
  void splice_records(RecordId& list, RecordId& tail);

  Function& fn_;
  std::vector<InstId> maybe_dead_;
};

}  // namespace theriac
