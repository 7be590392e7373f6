// Writes the block of one function. Several of these can work at once.
#pragma once

#include <vector>

#include "bitcode/write/bit_writer.h"
#include "bitcode/write/enumeration.h"
#include "ir/spellings.h"

namespace theriac::bitcode {

class BodyWriter {
 public:
  explicit BodyWriter(const Enumeration& numbers) : numbers_(numbers), module_(numbers.module) {}

  void write(BitWriter& out, const Function& fn);

 private:
  // Blocks, values and what hangs on them: body_writer.cpp.
  void number_locals();
  void write_block(BlockId block);
  void write_instruction(InstId id);
  void write_location(MetadataId location);
  void write_names();
  void write_attachments();
  void write_local_metadata(BitWriter& out);
  void flush(FunctionCode code) {
    records_.record(code, operands_);
    operands_.clear();
  }

  uint32_t number_of(Value value) const {
    return value.is_local() ? value_numbers_[value.inst()] : numbers_.value(value);
  }
  void add(uint64_t number) { operands_.push_back(number); }
  // Relative numbers wrap at 32 bits.
  void add_relative(uint32_t number) { add(static_cast<uint32_t>(next_value_ - number)); }
  void add_value(Value value) { add_relative(number_of(value)); }
  void add_typed_value(Value value) {
    const uint32_t number = number_of(value);
    add_relative(number);
    if (number >= next_value_) add_type(fn_->type_of(value));
  }
  void add_type(TypeId type) { add(numbers_.types[type]); }
  void add_block(Edge edge) { add(block_numbers_[edge.block]); }

  // Instructions: write_instructions.cpp. Each fills `operands_`.
  FunctionCode encode(InstId id);
  FunctionCode encode_pure(const Inst& inst, std::span<const Value> operands);
  FunctionCode encode_terminator(const Inst& inst, std::span<const Value> operands);
  FunctionCode encode_access(const Inst& inst, std::span<const Value> operands);
  FunctionCode encode_exception_handling(const Inst& inst, std::span<const Value> operands);
  void encode_phi(InstId id, std::span<const Value> operands);
  void encode_alloca(const Inst& inst, Value count);
  void add_flags(const Inst& inst);
  void add_atomicity(const AccessInfo& access);

  // Calls and debug records: write_calls.cpp.
  FunctionCode encode_call(const Inst& inst, std::span<const Value> operands);
  void write_bundles(std::span<const Bundle> bundles, std::span<const Value> operands);
  void write_records(InstId before, bool ends_preamble);
  void write_record(RecordId id);
  void write_record_as_call(RecordId id);
  // Each gives the index of some metadata, which may be new and local to the function.
  uint32_t as_metadata(Value value);
  uint32_t described_values(RecordId id);

  const Enumeration& numbers_;
  Module& module_;
  const Function* fn_ = nullptr;
  // All of the block but its local metadata, which must come first and is known last.
  BitWriter records_{Block::kFunction};
  Operands operands_;

  IdVector<InstId, uint32_t> value_numbers_;
  IdVector<BlockId, uint32_t> block_numbers_;
  uint32_t next_value_ = 0;
  uint32_t next_instruction_ = 0;
  bool has_names_ = false;
  MetadataId last_location_;
  std::vector<std::pair<uint32_t, AttachmentsId>> attachments_;

  std::array<GlobalId, kRecordWords.size()> debug_intrinsics_;

  // Each is a value, or else a list of the entries just before it.
  struct LocalMetadata {
    Value value;
    uint32_t list_size = 0;
  };
  std::vector<LocalMetadata> local_metadata_;
};

}  // namespace theriac::bitcode
