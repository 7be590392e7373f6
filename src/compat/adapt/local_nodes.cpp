// Moves the debug nodes of a function's enumerations and static variables between the lists of the compile
// unit and that of the subprogram.
#include <algorithm>
#include <map>
#include <vector>

#include "compat/adapt.h"
#include "ir/debug_node.h"

namespace theriac {
namespace {

// Scopes in damaged input may form a cycle.
constexpr unsigned kMaxScopeDepth = 4096;

// A field that holds a list, and what is to be appended to it.
using Additions = std::map<std::pair<uint32_t, DebugKey>, std::vector<MetadataId>>;

std::vector<MetadataId> list_in(const MetadataTable& metadata, MetadataId owner, DebugKey key) {
  const std::span<const MetadataId> list = metadata.tuple_operands(node_field(metadata, owner, key));
  return {list.begin(), list.end()};
}

void set_list(MetadataTable& metadata, MetadataId owner, DebugKey key, std::span<const MetadataId> list) {
  std::optional<DebugNode> node = DebugNode::of(metadata, owner);
  if (!node) return;
  node->set(key, metadata.tuple(list));
  node->store(metadata, owner, metadata[owner].distinct);
}

// The subprogram that an enumeration or a variable lies directly in, if any.
MetadataId subprogram_around(const MetadataTable& metadata, MetadataId id) {
  if (metadata[id].debug_kind == DebugKind::kGlobalVariableExpression)
    id = node_field(metadata, id, DebugKey::kVar);
  for (unsigned depth = 0; depth < kMaxScopeDepth; ++depth) {
    id = node_field(metadata, id, DebugKey::kScope);
    const DebugKind kind = metadata[id].debug_kind;
    if (kind == DebugKind::kSubprogram) return id;
    if (kind != DebugKind::kLexicalBlock && kind != DebugKind::kLexicalBlockFile) break;
  }
  return {};
}

void take_from_unit(MetadataTable& metadata, MetadataId unit, Additions& additions) {
  for (const DebugKey key : {DebugKey::kEnums, DebugKey::kGlobals}) {
    std::vector<MetadataId> list = list_in(metadata, unit, key);
    const size_t taken = std::erase_if(list, [&](MetadataId id) {
      const MetadataId subprogram = subprogram_around(metadata, id);
      if (subprogram) additions[{subprogram.index(), DebugKey::kRetainedNodes}].push_back(id);
      return static_cast<bool>(subprogram);
    });
    if (taken != 0) set_list(metadata, unit, key, list);
  }
}

// The subprogram keeps its list, from which `downgrade` drops what the version does not allow there.
void copy_from_subprogram(const MetadataTable& metadata, MetadataId subprogram, Additions& additions) {
  const MetadataId unit = node_field(metadata, subprogram, DebugKey::kUnit);
  if (!unit) return;
  for (const MetadataId id : list_in(metadata, subprogram, DebugKey::kRetainedNodes)) {
    if (metadata[id].debug_kind == DebugKind::kGlobalVariableExpression) {
      additions[{unit.index(), DebugKey::kGlobals}].push_back(id);
    } else if (number_field(metadata, id, DebugKey::kTag) == dwarf::kTagEnumerationType) {
      additions[{unit.index(), DebugKey::kEnums}].push_back(id);
    }
  }
}

}  // namespace

void move_local_nodes(Module& module, LlvmVersion version) {
  const bool is_upgrade = version >= kRetainedLocalsSince;
  if (is_upgrade == (own_version(module) >= kRetainedLocalsSince)) return;
  MetadataTable& metadata = module.metadata;
  Additions additions;
  for (uint32_t i = 1, end = metadata.size(); i < end; ++i) {
    const DebugKind kind = metadata[MetadataId(i)].debug_kind;
    if (is_upgrade && kind == DebugKind::kCompileUnit) take_from_unit(metadata, MetadataId(i), additions);
    if (!is_upgrade && kind == DebugKind::kSubprogram)
      copy_from_subprogram(metadata, MetadataId(i), additions);
  }
  for (const auto& [field, added] : additions) {
    const MetadataId owner(field.first);
    std::vector<MetadataId> list = list_in(metadata, owner, field.second);
    HashMap<MetadataId, bool> listed;
    for (const MetadataId id : list) listed.insert(id, true);
    std::ranges::copy_if(added, std::back_inserter(list),
                         [&](MetadataId id) { return listed.insert(id, true).second; });
    set_list(metadata, owner, field.second, list);
  }
}

}  // namespace theriac
