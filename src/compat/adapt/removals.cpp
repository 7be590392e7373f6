// What newer versions no longer take.
#include <algorithm>
#include <array>
#include <vector>

#include "compat/adapt.h"
#include "ir/debug_node.h"

namespace theriac {
namespace {

// LLVM still reads the first two words, but then passes the arguments as in C.
constexpr auto kRemovedConventions =
    std::to_array<Removal>({{16, "hhvmcc"}, {16, "hhvm_ccc"}, {17, "webkit_jscc"}});

}  // namespace

std::optional<Removal> find_removal(const Module& module) {
  std::optional<Removal> earliest;
  const auto look_at = [&](StringId convention) {
    if (!convention) return;
    const auto* found = std::ranges::find(kRemovedConventions, module.strings[convention], &Removal::word);
    if (found != kRemovedConventions.end() && (!earliest || found->last < earliest->last)) earliest = *found;
  };
  for (const GlobalId id : module.globals()) look_at(module[id].calling_convention);
  for (uint32_t i = 1; i < module.call_sites.size(); ++i)
    look_at(module.call_sites[CallSiteId(i)].calling_convention);
  return earliest;
}

void drop_local_imports(Module& module, LlvmVersion version) {
  const auto units = std::ranges::find(module.named_metadata, "llvm.dbg.cu", &NamedMetadata::name);
  if (version < kRetainedImportsSince || units == module.named_metadata.end()) return;
  MetadataTable& metadata = module.metadata;
  const auto is_local = [&](MetadataId import) {
    const DebugKind scope = metadata[node_field(metadata, import, DebugKey::kScope)].debug_kind;
    return scope == DebugKind::kSubprogram || scope == DebugKind::kLexicalBlock ||
           scope == DebugKind::kLexicalBlockFile;
  };
  for (const MetadataId id : units->operands) {
    if (version_of_producer(string_field(metadata, id, DebugKey::kProducer)) >= kRetainedImportsSince)
      continue;
    std::optional<DebugNode> unit = DebugNode::of(metadata, id);
    const std::span<const MetadataId> old =
        metadata.tuple_operands(node_field(metadata, id, DebugKey::kImports));
    std::vector<MetadataId> kept(old.begin(), old.end());
    if (!unit || std::erase_if(kept, is_local) == 0) continue;
    unit->set(DebugKey::kImports, metadata.tuple(kept));
    unit->store(metadata, id, metadata[id].distinct);
  }
}

}  // namespace theriac
