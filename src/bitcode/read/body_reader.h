// Reads one function body straight into the IR's arrays.
//
// A value that is used before its definition gets a placeholder, which the definition replaces. Phis get
// their operands at the end, when all values and edges are known.
#pragma once

#include <optional>
#include <vector>

#include "bitcode/read/constant_reader.h"
#include "bitcode/read/metadata_reader.h"
#include "compat/upgrade_calls.h"
#include "ir/editor.h"
#include "ir/phi_connector.h"

namespace theriac::bitcode {

class BodyReader {
 public:
  explicit BodyReader(const ModuleTables& tables)
      : tables_(tables),
        module_(tables.module),
        types_(module_.types),
        cursor_(tables.stream),
        inner_(tables.stream),
        record_(cursor_.record()),
        constants_(tables, values_),
        metadata_(tables, values_, metadata_entries_) {}
  BodyReader(const BodyReader&) = delete;
  BodyReader& operator=(const BodyReader&) = delete;

  void read(GlobalId id, Function& function);

 private:
  struct PendingPhi {
    InstId phi;
    size_t first_entry;
    size_t count;
  };

  // Blocks, values and what hangs on them: body_reader.cpp.
  void start(GlobalId id, Function& function);
  void read_inner_block();
  void read_record();
  void create_blocks();
  void read_instruction();
  void define_value(InstId id);
  void read_names();
  void read_attachments();
  void connect_phis();
  void mark_address_taken_blocks();
  void charge_constants();
  void finish(Function& function);

  // Operands. Those that return a type append the value to `operands_`.
  // Relative numbers wrap at 32 bits.
  uint32_t next_number() { return static_cast<uint32_t>(values_.size() - record_.next()); }
  Value known_value(uint32_t number) const {
    const Value value = values_[number];
    record_.require(static_cast<bool>(value), "an intrinsic can only be called");
    return value;
  }
  Value value_at(uint64_t number, TypeId type);
  void read_operand(TypeId type) { operands_.push_back(value_at(next_number(), type)); }
  TypeId add_typed_operand(uint32_t number);
  TypeId read_typed_operand() { return add_typed_operand(next_number()); }
  BlockId read_block() { return record_.next_of(blocks_, "block"); }
  void read_successor() { successors_.push_back(read_block()); }

  // Instructions: read_instructions.cpp. Each leaves its operands and successors in the members below.
  Operation read_operation();
  Flags flags_of(Opcode op, uint64_t code) const;
  Operation with_flags(Opcode op, TypeId type) { return {op, type, flags_of(op, record_.next_or_zero())}; }
  Operation with_checked_type(Operation operation);
  Operation read_binary();
  Operation read_comparison();
  Operation read_address();
  Operation read_selection();
  Operation read_vector_operation();
  Operation read_member_access(Opcode op);
  Operation read_phi();
  Operation read_alloca();
  Operation read_access(Opcode op, bool is_atomic);
  Operation read_atomic_update(Opcode op);
  Ordering read_ordering();
  void read_atomicity(AccessInfo& access);
  Operation read_branch();
  Operation read_switch();
  Operation read_landing_pad();
  Operation read_funclet_operation(Opcode op);

  // Calls and debug records: read_calls.cpp. A call that is dropped or becomes a record has no opcode.
  void read_bundle();
  Operation read_call(Opcode op);
  void read_arguments(const Type& type);
  bool upgrade_call(Opcode op, uint64_t type_number, CallSite& site);
  Value metadata_operand(uint64_t index);
  Value described_value(MetadataEntry entry);
  void add_record_operands(DebugRecord& record, uint64_t index);
  void read_debug_intrinsic(DebugRecord::Kind kind);
  void read_debug_record();
  void set_location(MetadataId location);
  void insert_record(const DebugRecord& record);

  const ModuleTables& tables_;
  Module& module_;
  TypeTable& types_;
  Cursor cursor_;
  Cursor inner_;
  Record& record_;
  Numbered<Value> values_;
  Numbered<MetadataEntry> metadata_entries_;
  ConstantReader constants_;
  MetadataReader metadata_;

  const Function* fn_ = nullptr;
  std::optional<Editor> edit_;
  std::vector<BlockId> blocks_;
  size_t finished_blocks_ = 0;
  // For each record of an instruction, in order. A dropped one has no id.
  std::vector<InstId> instructions_;
  uint32_t last_offset_ = 0;
  HashMap<uint64_t, InstId> placeholders_;
  bool has_old_expressions_ = false;
  bool has_large_constants_ = false;
  bool has_lost_lifetime_start_ = false;

  std::vector<Value> operands_;
  std::vector<BlockId> successors_;
  std::vector<Bundle> bundles_;
  std::vector<Value> bundle_operands_;

  std::vector<PendingPhi> phis_;
  std::vector<PhiEntry> phi_entries_;
  std::vector<uint64_t> phi_numbers_;  // of the value in each entry
  PhiConnector phi_connector_;

  MetadataId last_location_;
  // Debug records that are read now go after this instruction of this block.
  BlockId record_block_;
  InstId record_anchor_;
  // The last instruction was a call such as `llvm.dbg.value`, whose operands wait for its location.
  std::optional<DebugRecord> record_without_location_;
};

}  // namespace theriac::bitcode
