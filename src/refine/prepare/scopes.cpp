// After its checks for overlap, LLVM's vectorizer says with alias scopes that some accesses in any lap never
// meet others in any other lap. A proof sees one lap at a time, so each scope is given a range of addresses
// instead: an access in the scope is undefined outside the range, and one that does not alias the scope is
// undefined inside.
//
// Any range that stays the same for the whole run is sound, since two accesses that break the promise cannot
// both pass their tests. The ends of the range are guessed from the operands of the checks.
#include <map>

#include "ir/builder.h"
#include "ir/views.h"
#include "refine/encode/alias_scopes.h"
#include "refine/encode/schedule.h"
#include "refine/prepare/pointers.h"
#include "refine/prepare/prepare.h"

namespace theriac::refine {
namespace {

struct ScopedAccesses {
  std::vector<InstId> inside;
  std::vector<InstId> outside;
  Value begin;
  Value end;
};

// Follows the first way into each loop whose pointer is bumped.
std::vector<Value> origins_of(const Function& fn, const DominatorTree& dominators, Value pointer) {
  std::vector<Value> origins = bases_of(fn, pointer);
  while (fn.op_of(origins.back()) == Opcode::kPhi) {
    const InstId phi = origins.back().inst();
    const std::span<const Edge> edges = fn.predecessors(fn[phi].block);
    const auto entry = std::ranges::find_if(edges, [&](Edge edge) {
      return dominators.is_reachable(edge.block) && !dominators.dominates(fn[phi].block, edge.block);
    });
    if (entry == edges.end() || origins.size() > fn.inst_count()) break;
    std::ranges::copy(bases_of(fn, fn.operand(phi, entry - edges.begin())), std::back_inserter(origins));
  }
  return origins;
}

// A check asks whether the beginning of one range is below the end of another. Returns whether both are
// found.
bool find_range(const Function& fn, const DominatorTree& dominators, ScopedAccesses& scope) {
  std::array<std::vector<Value>, 2> ends;
  const Value address = AccessRef(fn, scope.inside[0]).address();
  const std::vector<Value> origins = origins_of(fn, dominators, address);
  for (const Region& region : schedule(fn, dominators)) {
    const auto comes_later = [&](InstId access) {
      return fn[access].block != region.head && dominators.dominates(region.head, fn[access].block);
    };
    if (region.is_cycle || !std::ranges::all_of(scope.inside, comes_later) ||
        !std::ranges::all_of(scope.outside, comes_later))
      continue;
    for (const InstId id : fn.insts(region.head)) {
      const std::optional<CompareRef> check = as_icmp(fn, id);
      if (!check || fn.type_of(check->left()) != kPtr || is_equality(check->predicate())) continue;
      const bool is_swapped = check->predicate() == Predicate::kUgt || check->predicate() == Predicate::kUle;
      for (uint32_t i = 0; i < 2; ++i) {
        if (origins_of(fn, dominators, fn.operand(id, i)).back() == origins.back())
          ends[is_swapped ? 1 - i : i].push_back(fn.operand(id, i));
      }
    }
  }
  if (ends[0].empty() || ends[1].empty()) return false;
  // Of several ranges in one object, take the one whose beginning the access is computed from.
  const auto nearest = std::ranges::find_first_of(origins, ends[0]);
  scope.begin = nearest != origins.end() ? *nearest : ends[0][0];
  scope.end = ends[1][std::min<size_t>(std::ranges::find(ends[0], scope.begin) - ends[0].begin(),
                                       ends[1].size() - 1)];
  return true;
}

// Addresses in different address spaces cannot be compared.
bool can_be_tested(const Function& fn, InstId id) {
  if (!is_simple_access(fn, id)) return false;
  const AccessRef access(fn, id);
  return fn.type_of(access.address()) == kPtr && fn.types()[access.type()].has_fixed_size();
}

Value passes_test(const Function& fn, Builder& builder, InstId id, const ScopedAccesses& scope,
                  bool is_inside) {
  const AccessRef access(fn, id);
  const Value begin = access.address();
  const auto size = static_cast<int64_t>(fn.types()[access.type()].store_size());
  const Value end = builder.pointer_add(begin, size, Flags::kNone);
  const Value first = builder.compare(Predicate::kUle, is_inside ? scope.begin : scope.end, begin);
  const Value second = builder.compare(Predicate::kUle, end, is_inside ? scope.end : scope.begin);
  const Value is_placed = builder.binary(is_inside ? Opcode::kAnd : Opcode::kOr, first, second);
  return builder.binary(Opcode::kAnd, is_placed, builder.compare(Predicate::kUlt, begin, end));
}

}  // namespace

void replace_scopes(Editor& target) {
  const Function& fn = target.function();
  std::map<uint32_t, ScopedAccesses> scopes;
  std::map<uint32_t, Value> tests;  // by access
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      for (const AttachmentKind kind : {AttachmentKind::kAliasScope, AttachmentKind::kNoAlias}) {
        for (const MetadataId node : fn.module().metadata.tuple_operands(fn.attachment(id, kind))) {
          if (!can_be_tested(fn, id)) return;
          ScopedAccesses& scope = scopes[canonical_scope(fn.module(), node).index()];
          (kind == AttachmentKind::kAliasScope ? scope.inside : scope.outside).push_back(id);
          tests[id.index()] = {};
        }
      }
    }
  }
  if (tests.empty()) return;
  std::erase_if(
      scopes, [](const auto& entry) { return entry.second.inside.empty() || entry.second.outside.empty(); });
  const DominatorTree dominators(fn);
  if (!std::ranges::all_of(scopes, [&](auto& entry) { return find_range(fn, dominators, entry.second); }))
    return;
  for (const auto& [node, scope] : scopes) {
    for (const bool is_inside : {true, false}) {
      for (const InstId id : is_inside ? scope.inside : scope.outside) {
        Builder builder(target, id);
        const Value passes = passes_test(fn, builder, id, scope, is_inside);
        Value& all = tests[id.index()];
        all = all ? builder.binary(Opcode::kAnd, all, passes) : passes;
      }
    }
  }
  for (const auto& [index, test] : tests) {
    if (test) make_undefined_unless(target, InstId(index), test);
    target.set_attachment(InstId(index), AttachmentKind::kAliasScope, {});
    target.set_attachment(InstId(index), AttachmentKind::kNoAlias, {});
  }
}

}  // namespace theriac::refine
