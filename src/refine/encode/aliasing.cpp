#include "refine/encode/aliasing.h"

#include <algorithm>
#include <bit>

namespace theriac::refine {
namespace {

constexpr size_t kMaxViolations = 4000;
// Beyond these, the source only goes without some of its undefined behavior.
constexpr size_t kMaxForbiddenClobbers = 200;
constexpr uint64_t kMaxGuardedLoad = 32;
constexpr unsigned kMaxTypeDepth = 32;

// The type descriptors of the LangRef's TBAA: a name, then pairs of a member or parent and its offset.
class TypeGraph {
 public:
  explicit TypeGraph(const Module& module) : module_(module) {}

  bool may_alias(MetadataId a, MetadataId b) const {
    if (a == b || !is_struct_path_tag(module_, a) || !is_struct_path_tag(module_, b) ||
        root(parts(a)[1]) != root(parts(b)[1]))
      return true;
    return reaches(a, b) || reaches(b, a);
  }

  // Whether the other tag, of another graph, aliases all that this one does.
  bool is_within(MetadataId tag, const TypeGraph& other_graph, MetadataId other) const {
    if (spelling(tag) == other_graph.spelling(other)) return true;
    const std::span<const MetadataId> wider = other_graph.parts(other);
    if (!is_struct_path_tag(module_, tag) || wider[0] != wider[1]) return false;
    MetadataId type = parts(tag)[1];
    for (unsigned depth = 0; depth < kMaxTypeDepth && parts(type).size() > 1;
         ++depth, type = parts(type)[1]) {
      if (spelling(type) == other_graph.spelling(wider[1])) return true;
    }
    return false;
  }

  // The tag that an access gives to each range of its bytes, as `!tbaa` or `!tbaa.struct` says.
  struct Field {
    Term offset;
    Term length;
    MetadataId tag;
  };
  std::vector<Field> fields_of(const Access& access) const {
    const auto attached = [&](AttachmentKind kind) {
      return access.site.fn->attachment(access.site.inst, kind);
    };
    const auto bytes = [&](MetadataId node) {
      return access.length.number(static_cast<int64_t>(number(node)));
    };
    std::vector<Field> fields;
    if (const MetadataId tag = attached(AttachmentKind::kTbaa))
      fields.push_back({access.length.number(0), access.length, tag});
    for (auto rest = parts(attached(AttachmentKind::kTbaaStruct)); rest.size() >= 3; rest = rest.subspan(3))
      fields.push_back({bytes(rest[0]), bytes(rest[1]), rest[2]});
    return fields;
  }

  // The same for equal tags of different modules.
  const std::string& spelling(MetadataId node) const {
    if (!spellings_.contains(node.index())) spellings_[node.index()] = spelling_of(module_, node);
    return spellings_[node.index()];
  }

 private:
  std::span<const MetadataId> parts(MetadataId node) const { return module_.metadata.tuple_operands(node); }
  uint64_t number(MetadataId node) const {
    return module_.constants.unsigned_value(module_.metadata.value(node)).value_or(0);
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
Term excludes(const Access& a, const Access& b) {
  Term in_some = a.when.number(0);
  for (const auto& [id, scope] : a.scopes) {
    Term in_this = a.when.number(1);
    for (const auto& [other_id, other] : a.scopes) {
      if (other_id.first != id.first || other.domain != scope.domain) continue;
      const auto found = b.other_scopes.find(other_id);
      in_this =
          in_this && (found == b.other_scopes.end() ? in_this.number(0)
                                                    : equal(found->second.declarations, other.declarations));
    }
    in_some = in_some || in_this;
  }
  return in_some;
}

// Whether the tags of two accesses, of which the first is the earlier, say that they do not overlap.
Term have_other_types(const Execution& execution, const TypeGraph& graph, size_t first, size_t second) {
  const Access& a = execution.accesses[first];
  Term differ = a.when->table->truth(!graph.may_alias(tag_of(a), tag_of(execution.accesses[second])));
  for (const LifetimeStart& start : execution.lifetime_starts) {
    if (!differ.is_false() && first < start.next_access && start.next_access <= second)
      differ = differ && !(start.when && equal(start.slot, a.place.object));
  }
  return differ;
}

Term is_at_same_place(const Access& a, const Access& b) {
  return equal(a.place.object, b.place.object) && equal(a.place.bits, b.place.bits) &&
         equal(a.length, b.length);
}

// Whether `access` is atomic wherever the unordered `original` is.
bool is_as_atomic(const Access& access, const Access& original) {
  const auto scope = [](const Access& one) {
    return one.site.fn->module().sync_scopes[(*one.site.fn)[one.site.inst].access().sync_scope];
  };
  return access.kind == Access::Kind::kUnordered && ule(original.length, access.length).is_true() &&
         (scope(access).empty() || scope(access) == scope(original));
}

// Whether the target reads the place of this unordered load more often than the source, which does read it.
// Another thread may write between the two readings.
Term repeats_unordered_load(const Execution& source, const Execution& target, const Access& load) {
  constexpr uint32_t kCountWidth = 16;
  const Term zero = load.when->table->number(kCountWidth, 0);
  const auto readings = [&](const Execution& execution) {
    Term count = zero;
    for (const Access& other : execution.accesses) {
      if (other.kind == Access::Kind::kUnordered && !other.writes)
        count = count + ite(other.when && is_at_same_place(other, load), zero.number(1), zero);
    }
    return count;
  };
  const Term before = readings(source);
  const Term after = readings(target);
  return before == after ? load.when.number(0) : load.when && !is_zero(before) && ult(before, after);
}

uint64_t restricted_bits(const Execution& execution) {
  uint64_t bits = 0;
  for (const Restriction& restriction : execution.restrictions)
    bits |= restriction.is_of_callee ? 0 : uint64_t{1} << restriction.basis_bit;
  return bits;
}

// Whether each pointer through which the call may write is promised not to reach what the load reads.
Term is_guarded(const Execution& execution, size_t load, const Clobber& clobber) {
  const Access& access = execution.accesses[load];
  const Access& call = execution.accesses[clobber.access];
  smt::Terms& terms = *access.when->table;
  std::vector<uint32_t> bits;
  for (const Restriction& r : execution.restrictions) {
    if (std::min(load, clobber.access) >= r.first_access && std::max(load, clobber.access) < r.end_access)
      bits.push_back(r.basis_bit);
  }
  Term by_noalias = terms.truth(!clobber.leaked_bases.exists());
  for (const uint32_t own : clobber.leaked_bases.exists() ? bits : std::vector<uint32_t>())
    by_noalias = by_noalias || (bit(access.place.basis, own) && !bit(clobber.leaked_bases, own));
  for (const Lane& argument : clobber.arguments) {
    Term is_apart = !equal(argument.object, access.place.object);
    for (const uint32_t own : bits)
      is_apart = is_apart || !equal(bit(access.place.basis, own), bit(argument.basis, own));
    by_noalias = by_noalias && is_apart;
  }
  const bool has_other_type = !TypeGraph(call.site.fn->module()).may_alias(tag_of(access), tag_of(call));
  return by_noalias || excludes(access, call) || excludes(call, access) || terms.truth(has_other_type);
}

// This may hold only if the call has really written. So it leaves out each difference that the environment's
// bytes could not avoid by copying the old ones.
Term is_changed(World& world, const Chunk& before, const Chunk& after, Term address) {
  if (before.lane.has(smt::kUndef | smt::kSourceChoice)) return world.terms.truth(false);
  Term changed = !equal(before.lane.bits, after.lane.bits) || !equal(before.lane.poison, after.lane.poison);
  if (world.has_undef_inputs()) changed = changed || !equal(before.uninitialized, after.uninitialized);
  const uint32_t width = before.lane.bits.width();
  if (width != world.pointer_width() || !std::has_single_bit(width) || world.has_byte_types()) return changed;
  return changed || (is_aligned(address, Align::of(width / 8)) && !is_zero(before.lane.bits) &&
                     !equal(before.lane.object, after.lane.object));
}

}  // namespace

Term accesses_overlap(const Access& a, const Access& b) {
  const Term is_same_object = map_arms(a.place.object, [&](Term arm) { return equal(arm, b.place.object); });
  if (is_same_object.is_false()) return is_same_object;
  return is_same_object && ((ult(a.place.bits - b.place.bits, b.length) && !is_zero(a.length)) ||
                            (ult(b.place.bits - a.place.bits, a.length) && !is_zero(b.length)));
}

std::vector<UbCondition> forbidden_clobbers(World& world, Memory& memory, const Execution& source) {
  std::vector<UbCondition> violations;
  for (const Clobber& clobber : source.calls.clobbers) {
    for (size_t i = 0; i < source.accesses.size() && violations.size() < kMaxForbiddenClobbers; ++i) {
      const Access& load = source.accesses[i];
      if (load.writes || load.kind != Access::Kind::kPlain || !load.length.is_constant() ||
          load.length->value.low_word() > kMaxGuardedLoad || !memory.locals_among(load.place.object).empty())
        continue;
      const Term is_promised = is_guarded(source, i, clobber) && load.when && clobber.when;
      if (is_promised.is_false()) continue;
      const auto size = static_cast<uint32_t>(load.length->value.low_word());
      const Chunk before = memory.read(clobber.before, load.place, size, {});
      const Chunk after = memory.read(clobber.after, load.place, size, {});
      violations.push_back({is_promised && is_changed(world, before, after, load.place.bits), load.site,
                            "a call has written to memory that it is said not to alias"});
    }
  }
  return violations;
}

bool is_struct_path_tag(const Module& module, MetadataId tag) {
  const auto is_type = [&](MetadataId type) {
    const std::span<const MetadataId> parts = module.metadata.tuple_operands(type);
    return !parts.empty() && module.metadata.kind(parts[0]) == MetadataKind::kString;
  };
  const std::span<const MetadataId> parts = module.metadata.tuple_operands(tag);
  return parts.size() >= 3 && is_type(parts[0]) && is_type(parts[1]);
}

bool tags_may_alias(const Module& module, MetadataId a, MetadataId b) {
  return TypeGraph(module).may_alias(a, b);
}

bool is_tag_within(const Module& module, MetadataId tag, const Module& other_module, MetadataId other) {
  const TypeGraph graph(module);
  const TypeGraph other_graph(other_module);
  return is_struct_path_tag(other_module, other) ? graph.is_within(tag, other_graph, other)
                                                 : graph.spelling(tag) == other_graph.spelling(other);
}

std::vector<UbCondition> aliasing_violations(const Execution& execution) {
  std::vector<UbCondition> violations;
  const std::vector<Access>& accesses = execution.accesses;
  for (size_t j = 0; j < accesses.size(); ++j) {
    const Access& b = accesses[j];
    const TypeGraph graph(b.site.fn->module());
    for (size_t i = 0; i < j; ++i) {
      const Access& a = accesses[i];
      // The metadata of an instruction says nothing of its own accesses among each other.
      const bool is_one_instruction =
          a.site.fn == b.site.fn && a.site.inst == b.site.inst && is_call_like((*a.site.fn)[a.site.inst].op);
      if (!a.writes && !b.writes) continue;
      Term is_promised = is_one_instruction
                             ? a.when.number(0)
                             : excludes(a, b) || excludes(b, a) || have_other_types(execution, graph, i, j);
      for (const Restriction& r : execution.restrictions) {
        if (i < r.first_access || j >= r.end_access) continue;
        is_promised = is_promised || !equal(bit(a.place.basis, r.basis_bit), bit(b.place.basis, r.basis_bit));
      }
      const Term happens =
          is_promised.is_false() ? is_promised : is_promised && accesses_overlap(a, b) && a.when && b.when;
      if (!happens.is_false())
        violations.push_back(
            {happens, b.site, "the access overlaps an earlier one that it is said not to alias"});
      if (violations.size() > kMaxViolations) throw smt::TooLarge();
    }
  }
  return violations;
}

Term repeats_promises(const Execution& source, const Execution& target) {
  smt::Terms& terms = *source.is_cut->table;
  const uint64_t restricted = restricted_bits(target);
  if (std::ranges::any_of(target.restrictions, &Restriction::is_of_callee)) return terms.truth(false);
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
      if (tag_of(access) && source_graph.spelling(tag_of(original)) != target_graph.spelling(tag_of(access)))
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

Term adds_type_promise(const Execution& source, const Execution& target, const Lane& byte) {
  const auto covers = [&](const Access& access, Term offset, Term length) {
    return access.when && map_arms(access.place.object, [&](Term arm) { return equal(arm, byte.object); }) &&
           ult(byte.bits - access.place.bits - offset, length);
  };
  Term any = source.is_cut.number(0);
  if (target.accesses.empty()) return any;
  const TypeGraph target_graph(target.accesses[0].site.fn->module());
  const TypeGraph source_graph((source.accesses.empty() ? target : source).accesses[0].site.fn->module());
  for (const Access& access : target.accesses) {
    if (!is_struct_path_tag(access.site.fn->module(), tag_of(access))) continue;
    const Term is_tagged = covers(access, access.length.number(0), access.length);
    Term is_new = is_tagged;
    for (const Access& original : source.accesses) {
      for (const auto& [offset, length, tag] : source_graph.fields_of(original)) {
        if (is_new.is_false() || !source_graph.is_within(tag, target_graph, tag_of(access))) continue;
        const Term is_old = covers(original, offset, length);
        is_new = is_old == is_tagged ? any.number(0) : is_new && !is_old;
      }
    }
    any = any || is_new;
  }
  return any;
}

Term weakens_atomics(const Execution& source, const Execution& target) {
  Term any = source.is_cut.number(0);
  if (std::ranges::count(source.accesses, Access::Kind::kUnordered, &Access::kind) == 0) return any;
  for (const Access& access : target.accesses) {
    if (access.kind > Access::Kind::kUnordered || is_local(access.place.object)) continue;
    Term was_stronger = any.number(0);
    Term was_as_weak = any.number(0);
    for (const Access& original : source.accesses) {
      if (original.kind > Access::Kind::kUnordered) continue;
      if (original.kind == Access::Kind::kUnordered && !is_as_atomic(access, original)) {
        was_stronger = was_stronger || (original.when && accesses_overlap(original, access));
      } else if (original.writes || !access.writes) {
        was_as_weak = was_as_weak || (original.when && is_at_same_place(original, access));
      }
    }
    any = any || (access.when && was_stronger && !was_as_weak);
    if (access.kind == Access::Kind::kUnordered && !access.writes)
      any = any || repeats_unordered_load(source, target, access);
  }
  return any;
}

bool have_same_accesses(const Execution& source, const Execution& target) {
  return std::ranges::equal(source.accesses, target.accesses, [](const Access& a, const Access& b) {
    return a.when == b.when && a.writes == b.writes && a.kind == b.kind && !is_local(a.place.object) &&
           is_at_same_place(a, b).is_true();
  });
}

// Any one byte, which the solver picks, stands for all.
Term adds_writes(const Execution& source, const Execution& target) {
  smt::Terms& terms = *source.is_cut->table;
  if (target.accesses.empty()) return terms.truth(false);
  const Term address = terms.symbol({Role::kProbedAddress}, target.accesses[0].length.width());
  const Term object = zext(terms.symbol({Role::kProbedObject}, kObjectWidth - 1), kObjectWidth);
  const auto writes = [&](const Execution& execution) {
    Term any = terms.truth(false);
    for (const Access& access : execution.accesses) {
      if (!access.writes || access.kind == Access::Kind::kByCallee) continue;
      any = any ||
            (access.when && map_arms(access.place.object, [&](Term arm) { return equal(arm, object); }) &&
             ult(address - access.place.bits, access.length));
    }
    return any;
  };
  return writes(target) && !writes(source);
}

}  // namespace theriac::refine
