// Mends the metadata of a module once all of its nodes are read: nodes that refer to a part of the file that
// is cut off, and debug information in the form of an earlier version.
#include "compat/strip_debug_info.h"
#include "compat/upgrade.h"
#include "text/read/module_parser.h"

namespace theriac {
namespace {

bool is_debug_node(const MetadataTable& metadata, MetadataId id) {
  return metadata.kind(id) == MetadataKind::kLocation || metadata.kind(id) == MetadataKind::kDebugNode;
}

}  // namespace

// A node that refers to a missing one, however indirectly, is of no use either.
void ModuleParser::find_incomplete_nodes() {
  const MetadataTable& metadata = module_.metadata;
  IdVector<MetadataId, std::vector<MetadataId>> users(metadata.size());
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    const MetadataNode& node = metadata[MetadataId(i)];
    if (node.kind == MetadataKind::kLocation) {
      for (const MetadataId operand : {node.location.scope, node.location.inlined_at})
        users[operand].emplace_back(i);
    } else if (node.kind == MetadataKind::kTuple || node.kind == MetadataKind::kDebugNode) {
      for (const MetadataId operand : node.body->operands) users[operand].emplace_back(i);
    }
  }
  for (std::vector pending = {symbols_.missing_node}; !pending.empty();) {
    const MetadataId id = pending.back();
    pending.pop_back();
    tables_.drops_debug_info |= is_debug_node(metadata, id);
    for (const MetadataId user : users[id]) {
      if (tables_.incomplete_nodes.insert(user)) pending.push_back(user);
    }
  }
}

void ModuleParser::parse_named_metadata() {
  const uint32_t start = in_.offset();
  const std::string_view name = in_.read_metadata_name();
  if (named_lists_.insert(name, module_.named_metadata.size()).second)
    module_.named_metadata.push_back({std::string(name)});
  std::vector<MetadataId>& operands = module_.named_metadata[named_lists_.get(name)].operands;
  in_.expect('=');
  in_.expect('!');
  in_.expect('{');
  parse_list('}', [&] {
    const MetadataId node = parse_node();
    if (!cut_reference_) return operands.push_back(node);
    // Only LLVM's own lists are known to be dispensable.
    if (!name.starts_with("llvm.")) fail_cut_reference();
    forgive_cut_reference();
    tables_.drops_debug_info |= name == "llvm.dbg.cu";
  });
  if (name == "llvm.dbg.cu") debug_info_offset_ = start;
}

void ModuleParser::settle_metadata() {
  tables_.producer = find_producer(module_);
  // An attribute from the future may change what the code means.
  if (symbols_.producer > kNewestLlvm && symbols_.unknown_attribute)
    Scanner::fail_at(*symbols_.unknown_attribute, "this attribute is unknown");
  if (symbols_.producer < kOldestLlvm) upgrade_linker_options(module_);
  if (!symbols_.drops_debug_info &&
      (saw_typed_metadata_ || !upgrade_debug_info(module_, symbols_.producer))) {
    tables_.drops_debug_info = tables_.has_obsolete_debug_info = true;
    if (debug_info_offset_) symbols_.findings.note(Findings::Loss::kOldDebugInfo, *debug_info_offset_);
  }
  if (symbols_.drops_debug_info) erase_debug_nodes(module_);
  if (!symbols_.has_incomplete_nodes) return;
  for (const GlobalId id : module_.globals()) {
    SmallVector<Attachment> kept;
    for (const Attachment attachment : module_.metadata[module_[id].attachments]) {
      if (!symbols_.incomplete_nodes.contains(attachment.node)) kept.push_back(attachment);
    }
    module_[id].attachments = module_.metadata.intern(kept);
  }
}

}  // namespace theriac
