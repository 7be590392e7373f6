#include "refine/encode/aliasing.h"

#include <algorithm>

#include "text/printer.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxHazards = 4000;
constexpr unsigned kMaxTypeDepth = 32;

// The type descriptors of the LangRef's TBAA: a name, then pairs of a member or parent and its offset.
class TypeGraph {
 public:
  explicit TypeGraph(const Module& module) : module_(module) {}

  bool may_alias(MetadataId a, MetadataId b) const {
    if (a == b || !is_tag(a) || !is_tag(b) || root(parts(a)[1]) != root(parts(b)[1])) return true;
    return reaches(a, b) || reaches(b, a);
  }

  // The same for equal tags of different modules.
  std::string spelling(MetadataId node, unsigned depth = 0) const {
    if (const Value value = module_.metadata.value(node)) return print_constant(module_, value);
    std::string text(module_.metadata.text(node));
    for (const MetadataId part : depth < kMaxTypeDepth ? parts(node) : std::span<const MetadataId>()) {
      text += "(" + std::to_string(std::hash<std::string>()(cached_spelling(part, depth + 1))) + ")";
    }
    return text;
  }
  const std::string& cached_spelling(MetadataId node, unsigned depth = 0) const {
    if (!spellings_.contains(node.index())) spellings_[node.index()] = spelling(node, depth);
    return spellings_[node.index()];
  }

 private:
  std::span<const MetadataId> parts(MetadataId node) const { return module_.metadata.tuple_operands(node); }
  uint64_t number(MetadataId node) const {
    return module_.constants.unsigned_value(module_.metadata.value(node)).value_or(0);
  }

  bool is_tag(MetadataId tag) const {
    const auto is_type = [&](MetadataId type) {
      return !parts(type).empty() && module_.metadata.kind(parts(type)[0]) == MetadataKind::kString;
    };
    return parts(tag).size() >= 3 && is_type(parts(tag)[0]) && is_type(parts(tag)[1]);
  }

  MetadataId root(MetadataId type) const {
    for (unsigned depth = 0; depth < kMaxTypeDepth && parts(type).size() > 1; ++depth) type = parts(type)[1];
    return type;
  }

  // Whether the base type and offset of `inner` lie on the path from those of `outer` to the root.
  bool reaches(MetadataId outer, MetadataId inner) const {
    MetadataId type = parts(outer)[0];
    uint64_t offset = number(parts(outer)[2]);
    for (unsigned depth = 0; depth < kMaxTypeDepth; ++depth) {
      if (type == parts(inner)[0])
        return offset == number(parts(inner)[2]) || type == parts(inner)[1] || type == parts(outer)[1];
      const std::span<const MetadataId> members = parts(type);
      if (members.size() < 2) return false;
      size_t member = 1;
      while (member + 3 < members.size() && number(members[member + 3]) <= offset) member += 2;
      if (member + 1 < members.size()) offset -= number(members[member + 1]);
      type = members[member];
    }
    return true;
  }

  const Module& module_;
  mutable std::map<uint32_t, std::string> spellings_;
};

MetadataId tag_of(const Access& access) {
  return access.site.fn->attachment(access.site.inst, AttachmentKind::kTbaa);
}

// Whether, in some domain, `b` is said not to alias all the scopes of `a`.
bool excludes(const Access& a, const Access& b) {
  return std::ranges::any_of(a.scopes, [&](const auto& scope) {
    return std::ranges::all_of(a.scopes, [&](const auto& other) {
      return other.first != scope.first || b.other_scopes.contains(other);
    });
  });
}

Term overlap(const Access& a, const Access& b) {
  const Term is_same_object = map_arms(a.place.object, [&](Term arm) { return equal(arm, b.place.object); });
  if (is_same_object.is_false()) return is_same_object;
  return is_same_object && ((ult(a.place.bits - b.place.bits, b.length) && !is_zero(a.length)) ||
                            (ult(b.place.bits - a.place.bits, a.length) && !is_zero(b.length)));
}

uint64_t restricted_bits(const Execution& execution) {
  uint64_t bits = 0;
  for (const Restriction& restriction : execution.restrictions)
    bits |= restriction.is_of_callee ? 0 : uint64_t{1} << restriction.basis_bit;
  return bits;
}

}  // namespace

std::vector<Hazard> aliasing_hazards(const Execution& execution) {
  std::vector<Hazard> hazards;
  const std::vector<Access>& accesses = execution.accesses;
  for (size_t j = 0; j < accesses.size(); ++j) {
    const Access& b = accesses[j];
    const TypeGraph graph(b.site.fn->module());
    for (size_t i = 0; i < j; ++i) {
      const Access& a = accesses[i];
      if (!a.writes && !b.writes) continue;
      Term is_promised =
          a.when->table->truth(excludes(a, b) || excludes(b, a) || !graph.may_alias(tag_of(a), tag_of(b)));
      for (const Restriction& r : execution.restrictions) {
        if (i < r.first_access || j >= r.end_access) continue;
        is_promised =
            is_promised || (!bit(execution.captured_bases, r.basis_bit) &&
                            !equal(bit(a.place.basis, r.basis_bit), bit(b.place.basis, r.basis_bit)));
      }
      const Term happens =
          is_promised.is_false() ? is_promised : is_promised && overlap(a, b) && a.when && b.when;
      if (!happens.is_false())
        hazards.push_back(
            {happens, b.site, "the access overlaps an earlier one that it is said not to alias"});
      if (hazards.size() > kMaxHazards) throw smt::TooLarge();
    }
  }
  return hazards;
}

Term repeats_promises(const Execution& source, const Execution& target) {
  smt::Terms& terms = *source.is_cut->table;
  const uint64_t restricted = restricted_bits(target);
  if ((restricted & ~restricted_bits(source)) != 0 || (source.accesses.empty() && !target.accesses.empty())) {
    return terms.truth(restricted == 0 && std::ranges::all_of(target.accesses, [](const Access& a) {
                         return !tag_of(a) && a.scopes.empty();
                       }));
  }
  Term all = terms.truth(true);
  if (target.accesses.empty()) return all;
  const Module& source_module = source.accesses[0].site.fn->module();
  const Module& target_module = target.accesses[0].site.fn->module();
  const TypeGraph source_graph(source_module);
  const TypeGraph target_graph(target_module);
  const Term mask = terms.number(kBasisWidth, restricted);
  for (const Access& access : target.accesses) {
    const bool has_scopes = !access.scopes.empty() || !access.other_scopes.empty();
    if (!tag_of(access) && !has_scopes && restricted == 0) continue;
    Term is_repeated = terms.truth(false);
    Term is_repeated_exactly = is_repeated;
    for (const Access& original : source.accesses) {
      if (original.length != access.length || (access.writes && !original.writes)) continue;
      if (tag_of(access) &&
          source_graph.cached_spelling(tag_of(original)) != target_graph.cached_spelling(tag_of(access)))
        continue;
      if (has_scopes && (&source_module != &target_module || original.scopes != access.scopes ||
                         original.other_scopes != access.other_scopes))
        continue;
      const Term is_same = equal(original.place.object, access.place.object) &&
                           equal(original.place.bits, access.place.bits) &&
                           equal(original.place.basis & mask, access.place.basis & mask);
      is_repeated = is_repeated || (original.when && is_same);
      if (is_same.is_true() && original.when == access.when) is_repeated_exactly = is_same;
    }
    all = all && implies(access.when, is_repeated_exactly || is_repeated);
  }
  return all;
}

}  // namespace theriac::refine
