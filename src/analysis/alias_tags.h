// What front ends say about aliasing in metadata: access types (`!tbaa`) and scopes.
#pragma once

#include "base/function_ref.h"
#include "ir/module.h"

namespace theriac {

// Whether the language forbids accesses with these two `!tbaa` tags to overlap. Malformed tags, and those
// in the format with sizes, forbid nothing.
bool types_are_disjoint(const Module& module, MetadataId a, MetadataId b);
// Whether the tag says that the memory never changes.
bool is_immutable_type(const Module& module, MetadataId tag);

// Whether, in some domain, all of one access's `!alias.scope` scopes are in the other's `!noalias` list.
// Only scopes for which `counts` holds are looked for in that list.
bool scopes_are_disjoint(const MetadataTable& metadata, MetadataId scopes, MetadataId excluded,
                         FunctionRef<bool(MetadataId)> counts);

}  // namespace theriac
