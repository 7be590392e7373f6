// Mends the metadata of a module once all of its nodes are read: those that a cut has left incomplete,
// and debug information in the form of an earlier version.
#include "text/debug_nodes.h"
#include "text/read/module_parser.h"
#include "text/read/upgrade.h"

namespace theriac {
namespace {

constexpr uint64_t kDebugInfoVersion = 3;

bool is_debug_node(const MetadataTable& metadata, MetadataId id) {
  return metadata.kind(id) == MetadataKind::kLocation || metadata.kind(id) == MetadataKind::kSpecialized;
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
    } else if (node.kind == MetadataKind::kTuple || node.kind == MetadataKind::kSpecialized) {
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

// Linking modules lists the producer of each.
std::optional<LlvmVersion> ModuleParser::find_producer() const {
  const MetadataTable& metadata = module_.metadata;
  std::optional<LlvmVersion> newest;
  for (const NamedMetadata& list : module_.named_metadata) {
    if (list.name != "llvm.ident" && list.name != "llvm.dbg.cu") continue;
    for (const MetadataId node : list.operands) {
      const std::span<const MetadataId> operands = metadata.tuple_operands(node);
      newest = std::max(newest, version_of_producer(operands.empty() ? metadata.field(node, "producer")
                                                                     : metadata.text(operands[0])));
    }
  }
  return newest;
}

bool ModuleParser::upgrade_debug_info() {
  const MetadataTable& metadata = module_.metadata;
  const Value version = metadata.value(module_.module_flag("Debug Info Version"));
  if (constants_.unsigned_value(version).value_or(kDebugInfoVersion) < kDebugInfoVersion) return false;
  // Until LLVM 3.7 all of it was tuples.
  const auto units = std::ranges::find(module_.named_metadata, "llvm.dbg.cu", &NamedMetadata::name);
  if (saw_typed_metadata_ || (units != module_.named_metadata.end() && !units->operands.empty() &&
                              metadata.kind(units->operands[0]) == MetadataKind::kTuple))
    return false;
  const bool may_be_old = symbols_.producer < kOldestLlvm;
  for (uint32_t i = 1; i < metadata.size(); ++i) {
    // Passes take for granted that a location is inlined at another.
    const MetadataId call = metadata.location(MetadataId(i)).inlined_at;
    if (call && metadata.kind(call) != MetadataKind::kLocation) return false;
    if (may_be_old && !upgrade_debug_node(module_, MetadataId(i))) return false;
  }
  return true;
}

void ModuleParser::settle_metadata() {
  tables_.producer = find_producer();
  if (symbols_.producer < kOldestLlvm) upgrade_linker_options(module_);
  if (!symbols_.drops_debug_info && !upgrade_debug_info()) {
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
