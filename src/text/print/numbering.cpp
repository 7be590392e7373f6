#include "text/print/numbering.h"

namespace theriac {

void Numbering::add_module() {
  is_whole_module_ = true;
  for (const NamedMetadata& list : module_.named_metadata) {
    for (const MetadataId operand : list.operands) add_node(operand);
  }
  // As in LLVM, the groups of definitions and declarations come before those of calls.
  for (const GlobalId id : module_.globals()) {
    if (!module_[id].erased) add_header(module_[id]);
  }
  for (const GlobalId id : module_.globals()) {
    if (module_[id].body) add_function(*module_[id].body);
    add_referenced_nodes();
  }
  add_referenced_nodes();
}

void Numbering::add_header(const Global& global) {
  add_group(global.attributes);
  add_attachments(global.attachments);
}

void Numbering::add_function(const Function& fn) {
  add_header(fn.global());
  for (const BlockId block : fn.blocks()) {
    add_records(fn, fn.leading_records(block));
    for (const InstId id : fn.insts(block)) {
      const Opcode op = fn[id].op;
      if (is_call_like(op)) add_group(module_.call_sites[fn[id].call().site].attributes);
      if (is_call_like(op) || is_exception_pad(op)) add_metadata_operands(fn.operands(id));
      add_node(fn.location(id));
      add_attachments(fn.annotations(id).attachments);
      if (fn.has_records()) add_records(fn, fn.records_after(id));
    }
  }
}

void Numbering::add_metadata_operands(std::span<const Value> operands) {
  for (const Value operand : operands) {
    if (module_.constants.kind(operand) == ConstantKind::kMetadata)
      add_node(MetadataId(module_.constants[operand].extra));
  }
}

void Numbering::add_records(const Function& fn, Function::RecordRange records) {
  for (const RecordId id : records) {
    const DebugRecord& record = fn[id];
    for (const MetadataId node :
         {record.variable, record.expression, record.location, record.assign_id, record.address_expression})
      add_node(node);
    add_metadata_operands(fn.operands(id));
  }
}

void Numbering::add_group(AttributeListId attributes) {
  const AttributeSetId id = module_.attributes.id_at(attributes, kFunctionSlot);
  if (!id || group_numbers_.grow_to(id) != 0) return;
  groups_.push_back(id);
  group_numbers_[id] = static_cast<uint32_t>(groups_.size());
}

void Numbering::add_attachments(AttachmentsId attachments) {
  if (!attachments) return;
  for (const Attachment attachment : module_.metadata[attachments]) add_node(attachment.node);
}

void Numbering::add_unseen_node(MetadataId id) {
  if (is_whole_module_) {
    reached_.insert(id);
    unexplored_.push_back(id);
  }
  if (source_number(id) || is_inline(id)) return;
  const auto number = static_cast<uint32_t>(module_.origin.node_number_limit + new_nodes_.size());
  if (new_numbers_.insert(id, number).second) new_nodes_.push_back(id);
}

void Numbering::add_referenced_nodes() {
  while (!unexplored_.empty()) {
    const MetadataId id = unexplored_.back();
    const MetadataNode& node = module_.metadata[id];
    unexplored_.pop_back();
    if (node.kind == MetadataKind::kLocation) {
      add_node(node.location.scope);
      add_node(node.location.inlined_at);
    } else if (node.is_encoded() && !keeps_source_numbers()) {
      for (const DebugField& field : module_.metadata.fields(id).value_or(std::span<const DebugField>())) {
        if (const MetadataId* operand = std::get_if<MetadataId>(&field.value)) add_node(*operand);
      }
    } else if (node.kind == MetadataKind::kTuple || node.kind == MetadataKind::kDebugNode) {
      for (const MetadataId operand : node.body->operands) add_node(operand);
    }
  }
}

std::vector<MetadataId> Numbering::nodes() const {
  std::vector<MetadataId> nodes;
  for (uint32_t i = 1; i < module_.origin.node_numbers.size(); ++i) {
    if (reached_.contains(MetadataId(i)) && source_number(MetadataId(i))) nodes.emplace_back(i);
  }
  nodes.insert(nodes.end(), new_nodes_.begin(), new_nodes_.end());
  return nodes;
}

}  // namespace theriac
