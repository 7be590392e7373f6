// The body of a function: flat arrays of instructions and blocks. Only an Editor changes one.
//
// There are no use lists. A value has a use count, and replacing it leaves a forwarder behind, which
// the operand accessors follow. Phi operand i belongs to predecessor edge i.
//
// Adding an instruction or edge invalidates references and spans; ids stay valid until `compact`.
// Reading shortens forwarders and renumbers blocks, so threads may share only a compacted function.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/id.h"
#include "base/list_pool.h"
#include "ir/inst.h"
#include "ir/module.h"

namespace theriac {

// One end of an edge: the block at the other end, and the edge's position in that block's list.
struct Edge {
  BlockId block;
  uint32_t index = 0;
};

// `#dbg_value` and its kin. Records hang after an instruction or at the start of a block, and their
// operands do not count as uses: one may be an erased instruction until the function is compacted.
struct DebugRecord {
  enum class Kind : uint8_t { kValue, kDeclare, kDeclareValue, kAssign, kLabel };

  Kind kind = Kind::kValue;
  bool is_list = false;  // the operands are written in a !DIArgList
  MetadataId variable;   // or label
  MetadataId expression;
  MetadataId location;
  MetadataId assign_id;           // kAssign only, and then the last operand is the address
  MetadataId address_expression;  // kAssign only
};

// What an instruction carries that does not change its meaning, unless through attachments.
struct Annotations {
  std::string_view name() const { return {name_data, name_size}; }
  void set_name(std::string_view name) {
    name_data = name.data();
    name_size = static_cast<uint32_t>(name.size());
  }

  // Decoded, and alive as long as the module. Names need not be unique: the printer makes them so.
  const char* name_data = nullptr;
  uint32_t name_size = 0;
  uint32_t source_offset = 0;  // of the instruction in the input that this one stems from
  MetadataId location;
  AttachmentsId attachments;
};

class Function {
 public:
  template <typename Key>
  class Chain;
  class RecordRange;

  Module& module() const { return *module_; }
  TypeTable& types() const { return module_->types; }
  ConstantPool& constants() const { return module_->constants; }
  GlobalId id() const { return id_; }
  const Global& global() const { return (*module_)[id_]; }
  TypeId result_type() const { return types()[global().value_type].element; }
  // Includes what Editor::set_attributes has changed.
  AttributeListId attribute_list() const { return new_attributes_ ? *new_attributes_ : global().attributes; }
  const AttributeSet& attributes(uint32_t slot = kFunctionSlot) const {
    return module_->attributes.at(attribute_list(), slot);
  }

  // Values.
  const Inst& operator[](InstId id) const { return insts_[id]; }
  uint32_t argument_count() const { return argument_count_; }
  static InstId argument(uint32_t position) { return InstId(position + 1); }
  TypeId type_of(Value value) const {
    return value.is_local() ? insts_[value.inst()].type : module_->type_of_constant(value);
  }
  // kNone for a constant.
  Opcode op_of(Value value) const { return value.is_local() ? insts_[value.inst()].op : Opcode::kNone; }
  // The instruction, if the value is one with this opcode.
  InstId as(Opcode op, Value value) const { return op_of(value) == op ? value.inst() : InstId{}; }
  // None for a constant or an argument.
  BlockId block_of(Value value) const { return value.is_local() ? insts_[value.inst()].block : BlockId{}; }
  bool has_one_use(Value value) const { return value.is_local() && insts_[value.inst()].use_count == 1; }
  bool is_erased(InstId id) const { return !insts_[id].block && insts_[id].op != Opcode::kArgument; }
  // What has become of a value that may have been replaced.
  Value resolve(Value value) const {
    if (op_of(value) == Opcode::kForward) [[unlikely]]
      return follow_forwarders(value);
    return value;
  }

  uint32_t operand_count(InstId id) const { return static_cast<uint32_t>(raw_operands(id).size()); }
  Value operand(InstId id, uint32_t position) const {
    assert(position < operand_count(id));
    return resolve(raw_operands(id)[position]);
  }
  std::span<const Value> operands(InstId id) const { return resolve_all(raw_operands(id)); }

  const Annotations& annotations(InstId id) const { return annotations_[id]; }
  std::string_view name(InstId id) const { return annotations_[id].name(); }
  MetadataId location(InstId id) const { return annotations_[id].location; }
  MetadataId attachment(InstId id, AttachmentKind kind) const {
    const AttachmentsId attachments = annotations_[id].attachments;
    return attachments ? module_->metadata.find(attachments, kind) : MetadataId{};
  }
  // The predecessor positions, as i32 constants, in the order in which the source listed a phi's
  // operands. Empty if that is the order of the edges, or if the CFG has changed since.
  std::span<const Value> written_phi_order(InstId phi) const;

  // Blocks, in the order in which they are printed. While walking blocks or instructions it is safe
  // to erase any of them and to insert others, but not to move the current one.
  BlockId entry() const { return first_block_; }
  BlockId last_block() const { return last_block_; }
  BlockId next(BlockId block) const { return blocks_[block].next; }
  BlockId previous(BlockId block) const { return blocks_[block].previous; }
  Chain<BlockId> blocks() const;
  bool is_erased(BlockId block) const { return !blocks_[block].placed; }
  std::string_view name(BlockId block) const { return blocks_[block].name; }
  uint32_t source_offset(BlockId block) const { return blocks_[block].source_offset; }
  // The handle by which `blockaddress` constants name the block, if any do.
  StringId address_label(BlockId block) const { return blocks_[block].address_label; }
  std::span<const Edge> predecessors(BlockId block) const { return edges_[blocks_[block].predecessors]; }
  std::span<const Edge> successors(BlockId block) const { return edges_[blocks_[block].successors]; }
  BlockId successor(BlockId block, uint32_t position) const { return successors(block)[position].block; }
  // The other end of the only edge, or none.
  BlockId single_predecessor(BlockId block) const { return only_block(predecessors(block)); }
  BlockId single_successor(BlockId block) const { return only_block(successors(block)); }

  // Instructions.
  InstId first(BlockId block) const { return blocks_[block].first; }
  InstId terminator(BlockId block) const { return blocks_[block].last; }
  InstId next(InstId id) const { return links_[id].next; }
  InstId previous(InstId id) const { return links_[id].previous; }
  Chain<InstId> insts(BlockId block) const;
  Chain<InstId> phis(BlockId block) const;
  bool has_phis(BlockId block) const { return insts_[first(block)].op == Opcode::kPhi; }
  InstId first_non_phi(BlockId block) const;
  bool is_exception_pad(BlockId block) const {
    return theriac::is_exception_pad(insts_[first_non_phi(block)].op);
  }
  // The first instruction before which ordinary ones may be inserted. None in a catchswitch block.
  InstId first_insertion_point(BlockId block) const;
  // For two instructions of one block.
  bool comes_before(InstId a, InstId b) const;

  // Debug records.
  bool has_records() const { return records_.size() > 1; }
  const DebugRecord& operator[](RecordId id) const { return records_[id].record; }
  std::span<const Value> operands(RecordId id) const { return resolve_all(operands_[records_[id].operands]); }
  RecordRange records_after(InstId id) const;
  // Leading records are printed after the phis and the pad, as are the records that hang after one of those.
  RecordRange leading_records(BlockId block) const;

  // Sizes for side tables, and the numbers of live items.
  uint32_t inst_id_limit() const { return insts_.size(); }
  uint32_t block_id_limit() const { return blocks_.size(); }
  uint32_t inst_count() const { return inst_count_; }
  uint32_t block_count() const { return block_count_; }

  // An analysis is valid while the versions of what it read are unchanged.
  struct Versions {
    friend bool operator==(Versions, Versions) = default;

    uint32_t cfg = 0;     // blocks and edges
    uint32_t memory = 0;  // which instructions may touch memory, and where they stand
    uint32_t body = 0;    // anything
  };
  Versions versions() const { return versions_; }

 private:
  friend class Editor;
  friend class Compactor;
  friend class Module;
  friend class ModuleEditor;

  struct Link {
    InstId previous;
    InstId next;
    mutable uint32_t order = 0;  // ascending within a block whose `ordered` is set
    RecordId last_record;        // of a circular list
  };
  struct Block {
    InstId first;
    InstId last;
    BlockId previous;
    BlockId next;
    PooledList predecessors;
    PooledList successors;
    RecordId last_record;
    StringId address_label;
    uint32_t source_offset = 0;
    bool placed = false;
    mutable bool ordered = false;
    std::string_view name;
  };
  struct RecordEntry {
    DebugRecord record;
    PooledList operands;
    RecordId next;
  };

  // Leaves room for instructions to be inserted without renumbering.
  static constexpr uint32_t kOrderStep = 64;

  static BlockId only_block(std::span<const Edge> edges) {
    return edges.size() == 1 ? edges[0].block : BlockId{};
  }
  static PooledList pooled_operands(const Inst& inst) {
    return {inst.slots[0].bits(), inst.slots[1].bits(), inst.slots[2].bits()};
  }
  static void set_pooled_operands(Inst& inst, PooledList list) {
    inst.arity = Inst::kPooled;
    inst.slots = {Value::from_bits(list.start), Value::from_bits(list.size), Value::from_bits(list.capacity)};
  }

  std::span<Value> raw_operands(InstId id) const {
    const Inst& inst = insts_[id];
    return inst.arity == Inst::kPooled ? operands_[pooled_operands(inst)]
                                       : std::span(inst.slots.data(), inst.arity);
  }
  std::span<const Value> resolve_all(std::span<Value> values) const {
    for (Value& value : values) {
      if (op_of(value) == Opcode::kForward) [[unlikely]]
        value = follow_forwarders(value);
    }
    return values;
  }
  Value follow_forwarders(Value value) const;
  void clear(Module& module, GlobalId id);

  Module* module_ = nullptr;
  GlobalId id_;
  std::optional<AttributeListId> new_attributes_;  // on their way to the header
  uint32_t argument_count_ = 0;
  uint32_t inst_count_ = 0;
  uint32_t block_count_ = 0;
  BlockId first_block_;
  BlockId last_block_;
  Versions versions_;
  uint32_t written_cfg_version_ = 0;

  IdVector<InstId, Inst> insts_;
  IdVector<InstId, Link> links_;
  IdVector<InstId, Annotations> annotations_;
  IdVector<BlockId, Block> blocks_;
  IdVector<RecordId, RecordEntry> records_;
  mutable ListPool<Value> operands_;
  ListPool<Edge> edges_;
};

// Follows `next` links. An erased item keeps its link, so a walk can continue from it.
template <typename Key>
class Function::Chain {
 public:
  struct End {};

  Chain(const Function& function, Key first, bool phis_only = false)
      : function_(&function), current_(first), phis_only_(phis_only) {}

  Chain begin() const { return *this; }
  End end() const { return {}; }
  Key operator*() const { return current_; }
  void operator++() {
    do {
      current_ = function_->next(current_);
    } while (current_ && function_->is_erased(current_));
  }
  bool operator==(End /*end*/) const {
    if constexpr (std::is_same_v<Key, InstId>) {
      if (phis_only_) return (*function_)[current_].op != Opcode::kPhi;
    }
    return !current_;
  }

 private:
  const Function* function_;
  Key current_;
  bool phis_only_;
};

class Function::RecordRange {
 public:
  struct End {};

  RecordRange(const Function& function, RecordId last)
      : function_(&function), last_(last), current_(last ? function.records_[last].next : RecordId{}) {}

  RecordRange begin() const { return *this; }
  End end() const { return {}; }
  bool empty() const { return !current_; }
  RecordId operator*() const { return current_; }
  void operator++() { current_ = current_ == last_ ? RecordId{} : function_->records_[current_].next; }
  bool operator==(End /*end*/) const { return !current_; }

 private:
  const Function* function_;
  RecordId last_;
  RecordId current_;
};

inline Function::Chain<BlockId> Function::blocks() const { return {*this, first_block_}; }
inline Function::Chain<InstId> Function::insts(BlockId block) const { return {*this, first(block)}; }
inline Function::Chain<InstId> Function::phis(BlockId block) const { return {*this, first(block), true}; }
inline Function::RecordRange Function::records_after(InstId id) const {
  return {*this, links_[id].last_record};
}
inline Function::RecordRange Function::leading_records(BlockId block) const {
  return {*this, blocks_[block].last_record};
}

}  // namespace theriac
