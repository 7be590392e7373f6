#include "explain/iterations/scopes.h"

#include "ir/debug_node.h"

namespace theriac::iterations {
namespace {

// Malformed scopes may contain themselves.
constexpr unsigned kMaxScopeDepth = 1000;

}  // namespace

// A scope that only changes the file is no scope of the language.
MetadataId Scopes::plain_scope(MetadataId scope) const {
  for (unsigned depth = 0; scope && depth < kMaxScopeDepth; ++depth) {
    if (metadata_[scope].debug_kind != DebugKind::kLexicalBlockFile) break;
    scope = node_field(metadata_, scope, DebugKey::kScope);
  }
  return scope;
}

void Scopes::declare(MetadataId variable) {
  lines_.insert({plain_scope(node_field(metadata_, variable, DebugKey::kScope)),
                 std::string(string_field(metadata_, variable, DebugKey::kName))},
                number_field(metadata_, variable, DebugKey::kLine).value_or(0));
}

// The innermost scope around the place that is `own_scope`, or that has declared the name by then.
MetadataId Scopes::scope_with(std::string_view name, MetadataId own_scope, MetadataId place) const {
  Location location = metadata_.location(place);
  for (unsigned depth = 0; location.inlined_at && depth < kMaxScopeDepth; ++depth)
    location = metadata_.location(location.inlined_at);
  std::pair key(plain_scope(location.scope), std::string(name));
  for (unsigned depth = 0; key.first && depth < kMaxScopeDepth; ++depth) {
    const uint64_t* line = lines_.find(key);
    if (key.first == own_scope || (line != nullptr && *line <= location.line)) return key.first;
    key.first = plain_scope(node_field(metadata_, key.first, DebugKey::kScope));
  }
  return {};
}

Visibility Scopes::visibility_of(MetadataId variable, MetadataId place) const {
  if (!variable || !place) return Visibility::kVisible;
  const MetadataId own_scope = plain_scope(node_field(metadata_, variable, DebugKey::kScope));
  const MetadataId found = scope_with(string_field(metadata_, variable, DebugKey::kName), own_scope, place);
  return found == own_scope ? Visibility::kVisible : found ? Visibility::kHidden : Visibility::kOutOfScope;
}

}  // namespace theriac::iterations
