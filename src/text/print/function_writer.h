#pragma once

#include "text/print/writer.h"
#include "text/printer.h"

namespace theriac {

// Writes function bodies.
class FunctionWriter : public Writer {
 public:
  using Writer::Writer;

  // Makes this the function that the following calls write.
  void enter(const Function& fn) {
    fn_ = &fn;
    names_.assign(fn);
  }

  // With an annotator the text is meant for people, and each label lists its predecessors.
  void write_function(const Annotator* annotator);
  void write_instruction(InstId id);
  void write_instruction_metadata(InstId id);
  void write_value(Value value) {
    if (value.is_local()) {
      write_local(value.inst());
    } else {
      write_constant(value);
    }
  }
  void write_typed_value(Value value) {
    write_type(fn_->type_of(value));
    out_ << ' ';
    write_value(value);
  }
  std::string_view name_of(BlockId block) const { return names_[block]; }

 private:
  void write_local(InstId id) {
    const std::string_view name = names_[id];
    out_ << (name.empty() ? "<erased>" : name);
  }
  void write_block(BlockId block, const Annotator* annotator);
  void write_label(BlockId block, bool with_predecessors);
  void write_records(Function::RecordRange records) {
    for (const RecordId id : records) write_record(id);
  }
  void write_record(RecordId id);
  void write_record_operand(Value value);

  void write_operands(std::span<const Value> operands);
  void write_successor(std::string_view prefix, Edge edge);
  void write_successor_list(std::span<const Edge> edges);
  void write_pure(const Inst& inst, std::span<const Value> operands);
  void write_terminator(const Inst& inst, std::span<const Value> operands);
  void write_exception_handling(const Inst& inst, std::span<const Value> operands);
  void write_memory_access(const Inst& inst, std::span<const Value> operands);
  void write_alloca(const Inst& inst, Value count);
  void write_phi(InstId id, std::span<const Value> operands);
  void write_call(const Inst& inst, std::span<const Value> operands);
};

}  // namespace theriac
