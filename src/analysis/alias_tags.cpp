#include "analysis/alias_tags.h"

#include <algorithm>
#include <optional>

#include "base/small_vector.h"

namespace theriac {
namespace {

// Also ends the walk through a malformed, cyclic graph.
constexpr unsigned kMaxTypeDepth = 32;
constexpr size_t kMaxScopePairs = 4096;

// A type is `{name, member, offset, member, offset, ...}`. A scalar has its parent as its only member.
class TypeGraph {
 public:
  // An access of a scalar type, at an offset within a base type.
  struct Tag {
    MetadataId base;
    MetadataId access;
    uint64_t offset = 0;
    bool is_immutable = false;
  };

  explicit TypeGraph(const Module& module) : module_(module), metadata_(module.metadata) {}

  std::optional<Tag> read_tag(MetadataId id) const {
    const std::span<const MetadataId> parts = metadata_.tuple_operands(id);
    if (parts.empty()) return std::nullopt;
    // The oldest form is just the scalar type.
    if (metadata_.kind(parts[0]) == MetadataKind::kString)
      return Tag{id, id, 0, parts.size() > 2 && number(parts[2]) != 0};
    if (parts.size() < 3 || has_sizes(parts[0]) || has_sizes(parts[1])) return std::nullopt;
    return Tag{parts[0], parts[1], number(parts[2]), parts.size() > 3 && number(parts[3]) != 0};
  }

  MetadataId common_ancestor(MetadataId a, MetadataId b) const {
    SmallVector<MetadataId> ancestors;
    for (; a && ancestors.size() < kMaxTypeDepth; a = parent(a)) ancestors.push_back(a);
    for (unsigned depth = 0; b && depth < kMaxTypeDepth; b = parent(b), ++depth) {
      if (std::find(ancestors.begin(), ancestors.end(), b) != ancestors.end()) return b;
    }
    return {};
  }

  // Whether the two may overlap, if `inner`'s base type is on the path from `outer`'s to its scalar.
  std::optional<bool> overlap_within(const Tag& outer, const Tag& inner, MetadataId common) const {
    if (outer.access == outer.base && outer.access == common) return true;
    MetadataId type = outer.base;
    uint64_t offset = outer.offset;
    for (unsigned depth = 0; type; type = member_at(type, offset)) {
      if (type == inner.base)
        return offset == inner.offset || type == outer.access || inner.base == inner.access;
      if (++depth == kMaxTypeDepth || are_twins(type, inner.base)) return true;
    }
    return std::nullopt;
  }

 private:
  uint64_t number(MetadataId id) const {
    return module_.constants.unsigned_value(metadata_.value(id)).value_or(0);
  }

  bool has_sizes(MetadataId type) const {
    const std::span<const MetadataId> parts = metadata_.tuple_operands(type);
    return parts.empty() || (parts.size() >= 3 && metadata_.kind(parts[0]) == MetadataKind::kTuple);
  }

  // Nodes from the source are not merged, so one type may have been written twice.
  bool are_twins(MetadataId a, MetadataId b) const {
    const std::span<const MetadataId> first = metadata_.tuple_operands(a);
    const std::span<const MetadataId> second = metadata_.tuple_operands(b);
    return !first.empty() && first.size() == second.size() && first[0] == second[0] &&
           (!metadata_.text(first[0]).empty() || std::ranges::equal(first, second));
  }

  MetadataId parent(MetadataId type) const {
    const std::span<const MetadataId> parts = metadata_.tuple_operands(type);
    return parts.size() < 2 ? MetadataId{} : parts[1];
  }

  // Makes the offset relative to the member.
  MetadataId member_at(MetadataId type, uint64_t& offset) const {
    const std::span<const MetadataId> parts = metadata_.tuple_operands(type);
    if (parts.size() < 3) return parent(type);
    size_t i = 1;
    while (i + 3 < parts.size() && number(parts[i + 3]) <= offset) i += 2;
    offset -= number(parts[i + 1]);
    return parts[i];
  }

  const Module& module_;
  const MetadataTable& metadata_;
};

}  // namespace

bool types_are_disjoint(const Module& module, MetadataId a, MetadataId b) {
  const TypeGraph graph(module);
  const std::optional<TypeGraph::Tag> first = graph.read_tag(a);
  const std::optional<TypeGraph::Tag> second = graph.read_tag(b);
  if (!first || !second) return false;
  // Types with different roots come from different languages.
  const MetadataId common = graph.common_ancestor(first->access, second->access);
  if (!common) return false;
  std::optional<bool> overlap = graph.overlap_within(*first, *second, common);
  if (!overlap) overlap = graph.overlap_within(*second, *first, common);
  return !overlap.value_or(false);
}

bool is_immutable_type(const Module& module, MetadataId tag) {
  // Nearly every tag is just two types and an offset.
  if (const std::span<const MetadataId> usual = module.metadata.tuple_operands(tag);
      usual.size() == 3 && module.metadata.kind(usual[0]) == MetadataKind::kTuple)
    return false;
  const std::optional<TypeGraph::Tag> parts = TypeGraph(module).read_tag(tag);
  return parts && parts->is_immutable;
}

bool scopes_are_disjoint(const MetadataTable& metadata, MetadataId scopes, MetadataId excluded,
                         FunctionRef<bool(MetadataId)> counts) {
  const std::span<const MetadataId> own = metadata.tuple_operands(scopes);
  const std::span<const MetadataId> others = metadata.tuple_operands(excluded);
  if (own.size() * (own.size() + others.size()) > kMaxScopePairs) return false;
  const auto domain_of = [&](MetadataId scope) {
    const std::span<const MetadataId> parts = metadata.tuple_operands(scope);
    return parts.size() < 2 ? MetadataId{} : parts[1];
  };
  const auto is_excluded = [&](MetadataId scope) {
    return std::ranges::find(others, scope) != others.end() && counts(scope);
  };
  return std::ranges::any_of(own, [&](MetadataId scope) {
    if (!is_excluded(scope) || !domain_of(scope)) return false;
    return std::ranges::all_of(own, [&](MetadataId other) {
      return other == scope || domain_of(other) != domain_of(scope) || is_excluded(other);
    });
  });
}

}  // namespace theriac
