#include "text/debug_nodes.h"

#include <algorithm>

#include "base/strings.h"
#include "ir/editor.h"
#include "text/characters.h"

namespace theriac {

DebugNodeEditor::DebugNodeEditor(Module& module, MetadataId id)
    : module_(module), id_(id), kind_(module.metadata.specialized_name(id)) {
  std::string_view rest = module.metadata.text(id);
  rest.remove_prefix(rest.find('(') + 1);
  rest.remove_suffix(1);
  while (!rest.empty()) {
    const std::string_view entry = rest.substr(0, field_length(rest));
    rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
    const size_t colon = entry.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view name = trimmed(entry.substr(0, colon));
    const std::string_view value = trimmed(entry.substr(colon + 1));
    fields_.push_back({name, value, name, value});
  }
}

std::string_view DebugNodeEditor::operator[](std::string_view name) const {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found != fields_.end() ? found->value : std::string_view();
}

DebugNodeEditor::Field* DebugNodeEditor::find(std::string_view name) {
  const auto found = std::ranges::find(fields_, name, &Field::name);
  return found != fields_.end() ? &*found : nullptr;
}

void DebugNodeEditor::replace(std::string_view name, std::string_view new_name, std::string_view value) {
  if (Field* field = find(name)) {
    field->new_name = new_name;
    field->new_value = value;
    changed_ = true;
  }
}

void DebugNodeEditor::replace_flag(std::string_view name, std::string_view flag,
                                   std::string_view replacement) {
  const Field* field = find(name);
  const size_t at = field != nullptr ? field->new_value.find(flag) : std::string_view::npos;
  if (at != std::string_view::npos)
    set(name, module_.keep(std::string(field->new_value).replace(at, flag.size(), replacement)));
}

void DebugNodeEditor::commit() {
  if (!changed_) return;
  const MetadataNode& node = module_.metadata[id_];
  const MetadataBody& old = *node.body;
  std::string text = "!" + std::string(kind_) + "(";
  std::vector<MetadataSplice> splices;
  for (const Field& field : fields_) {
    if (field.new_name.empty()) continue;
    text.append(text.back() == '(' ? "" : ", ").append(field.new_name).append(": ");
    const auto start = static_cast<size_t>(field.value.data() - old.text.data());
    for (const MetadataSplice& splice : old.splices) {
      if (field.new_value.data() != field.value.data() || splice.offset - start >= field.value.size())
        continue;
      const size_t inside = splice.offset - start;
      splices.push_back({static_cast<uint32_t>(text.size() + inside),
                         static_cast<uint32_t>(std::min<size_t>(splice.size, field.value.size() - inside)),
                         splice.value});
    }
    text.append(field.new_value);
  }
  module_.metadata.define(id_, MetadataKind::kSpecialized, node.distinct,
                          {module_.keep(text + ")"), old.operands, splices});
}

void erase_debug_nodes(Module& module) {
  MetadataTable& metadata = module.metadata;
  std::erase_if(module.named_metadata,
                [](const NamedMetadata& list) { return list.name.starts_with("llvm.dbg."); });
  for (const GlobalId id : module.globals())
    module[id].attachments = metadata.with(module[id].attachments, AttachmentKind::kDbg, {});

  const auto is_debug_node = [&](MetadataId id) {
    return metadata.kind(id) == MetadataKind::kLocation || metadata.kind(id) == MetadataKind::kSpecialized;
  };
  // The id of a loop lists the locations of its start and end.
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    const MetadataId id(i);
    const std::span<const MetadataId> operands = metadata.tuple_operands(id);
    if (operands.empty() || operands[0] != id) continue;
    std::vector<MetadataId> kept(operands.begin(), operands.end());
    if (std::erase_if(kept, is_debug_node) != 0)
      metadata.define(id, MetadataKind::kTuple, metadata[id].distinct, {.operands = kept});
  }
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    if (is_debug_node(MetadataId(i))) metadata.define(MetadataId(i), MetadataKind::kTuple, false, {});
  }
}

void erase_debug_info(Function& fn) {
  Editor edit(fn);
  Global& global = fn.module()[fn.id()];
  if (fn.module().metadata.find(global.attachments, AttachmentKind::kDbg))
    global.attachments = fn.module().metadata.with(global.attachments, AttachmentKind::kDbg, {});
  for (const BlockId block : fn.blocks()) {
    edit.detach_records(block, {});
    for (const InstId id : fn.insts(block)) {
      edit.detach_records(block, id);
      edit.set_location(id, {});
      if (fn.attachment(id, AttachmentKind::kAssignId))
        edit.set_attachment(id, AttachmentKind::kAssignId, {});
    }
  }
}

}  // namespace theriac
