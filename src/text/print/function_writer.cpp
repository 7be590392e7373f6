#include "text/print/function_writer.h"

namespace theriac {

void FunctionWriter::write_function(const Annotator* annotator) {
  write_function_header(fn_->id(), &names_);
  out_ << " {\n";
  for (const BlockId block : fn_->blocks()) write_block(block, annotator);
  out_ << "}\n";
}

void FunctionWriter::write_label(BlockId block, bool with_predecessors) {
  constexpr size_t kCommentColumn = 50;
  const bool is_entry = block == fn_->entry();
  if (is_entry && fn_->name(block).empty()) return;
  if (!is_entry) out_ << '\n';
  out_ << names_[block].substr(1) << ':';
  if (with_predecessors && !is_entry) {
    out_ << std::string(kCommentColumn - std::min(names_[block].size(), kCommentColumn - 1), ' ');
    const std::span<const Edge> edges = fn_->predecessors(block);
    out_ << (edges.empty() ? "; No predecessors!" : "; preds = ");
    for (size_t i = edges.size(); i > 0; --i) out_ << names_[edges[i - 1].block] << (i > 1 ? ", " : "");
  }
  out_ << '\n';
}

void FunctionWriter::write_block(BlockId block, const Annotator* annotator) {
  const auto annotate = [&](const auto& hook, auto id) {
    std::string lines;
    if (hook) hook(id, lines);
    out_ << lines;
  };
  write_label(block, annotator != nullptr);
  if (annotator != nullptr) annotate(annotator->after_label, block);

  // No record may stand before a phi or a pad.
  bool in_preamble = fn_->has_records();
  for (const InstId id : fn_->insts(block)) {
    if (in_preamble && (*fn_)[id].op != Opcode::kPhi && !is_exception_pad((*fn_)[id].op)) {
      in_preamble = false;
      write_records(fn_->leading_records(block));
      for (InstId earlier = fn_->first(block); earlier != id; earlier = fn_->next(earlier))
        write_records(fn_->records_after(earlier));
    }
    if (annotator != nullptr) annotate(annotator->before_instruction, id);
    out_ << "  ";
    write_instruction(id);
    write_instruction_metadata(id);
    out_ << '\n';
    if (fn_->has_records() && !in_preamble && !is_terminator((*fn_)[id].op))
      write_records(fn_->records_after(id));
  }
}

void FunctionWriter::write_instruction_metadata(InstId id) {
  const Annotations& annotations = fn_->annotations(id);
  if (annotations.location) {
    out_ << ", !dbg ";
    write_metadata(annotations.location);
  }
  if (annotations.attachments) write_attachments(annotations.attachments, ", ");
}

void FunctionWriter::write_record_operand(Value value) {
  const TypeId type = fn_->type_of(value);
  if (type == kMetadataType) return write_value(value);
  if (value.is_local() ? !fn_->is_erased(value.inst()) : !mentions_erased_global(value))
    return write_typed_value(value);
  write_type(type);
  out_ << " poison";
}

void FunctionWriter::write_record(RecordId id) {
  const bool is_call = version_ < kDebugRecordsSince;
  const std::string_view separator = is_call ? ", metadata " : ", ";
  const auto write_field = [&](MetadataId node) {
    out_ << separator;
    write_metadata(node);
  };
  const DebugRecord& record = (*fn_)[id];
  const std::span<const Value> operands = fn_->operands(id);
  const bool is_assign = record.kind == DebugRecord::Kind::kAssign;
  out_ << (is_call ? "  call void @llvm.dbg." : "    #dbg_") << spelling(kRecordWords, record.kind)
       << (is_call ? "(metadata " : "(");
  if (record.kind == DebugRecord::Kind::kLabel) {
    write_metadata(record.variable);
  } else {
    const std::span<const Value> values = operands.first(operands.size() - (is_assign ? 1 : 0));
    out_ << (record.is_list ? "!DIArgList(" : values.empty() ? "!{}" : "");
    write_list(values, [&](Value value) { write_record_operand(value); });
    if (record.is_list) out_ << ')';
    write_field(record.variable);
    write_field(record.expression);
  }
  if (is_assign) {
    write_field(record.assign_id);
    out_ << separator;
    write_record_operand(operands.back());
    write_field(record.address_expression);
  }
  out_ << (is_call ? "), !dbg " : ", ");
  write_metadata(record.location);
  out_ << (is_call ? "\n" : ")\n");
}

}  // namespace theriac
