#include "refine/encode/alias_scopes.h"

#include <vector>

namespace theriac::refine {
namespace {

// A scope, its domain, and the domain's name.
constexpr unsigned kLevelsOfScope = 3;

MetadataId merged_node(MetadataTable& metadata, MetadataId node, unsigned levels) {
  if (metadata.kind(node) == MetadataKind::kString) return metadata.string(metadata.text(node));
  const std::span<const MetadataId> own = metadata.tuple_operands(node);
  if (levels == 1 || own.empty() || own[0] == node || metadata[node].distinct) return node;
  std::vector<MetadataId> operands(own.begin(), own.end());
  for (MetadataId& operand : operands) operand = merged_node(metadata, operand, levels - 1);
  return metadata.tuple(operands);
}

}  // namespace

MetadataId canonical_scope(Module& module, MetadataId scope) {
  return merged_node(module.metadata, scope, kLevelsOfScope);
}

}  // namespace theriac::refine
