#include "analysis/clobbers.h"

namespace theriac {
namespace {

bool may_reorder_loads(const Inst& earlier, const Inst& later) {
  if (earlier.has(Flags::kVolatile) && later.has(Flags::kVolatile)) return false;
  return later.access().ordering != Ordering::kSeqCst && earlier.access().ordering < Ordering::kAcquire;
}

}  // namespace

void ClobberWalker::reset(const MemorySsa& memory, AliasAnalysis& alias) {
  fn_ = &memory.function();
  memory_ = &memory;
  alias_ = &alias;
  clobbers_.clear();
}

AccessId ClobberWalker::clobber(AccessId access) {
  if (const AccessId known = clobbers_.get(access); known && memory_->resolve(known) == known) return known;
  const InstId id = memory_->inst(access);
  AccessId found = memory_->defining_access(access);
  if (!ask_about(id)) {
    found = kLiveOnEntry;
  } else if (places_[0].address.base || is_call_like((*fn_)[id].op)) {
    found = walk(found);
  }
  return clobbers_[access] = found;
}

AccessId ClobberWalker::clobber(AccessId state, const MemoryLocation& location) {
  ask_about(location);
  return walk(memory_->resolve(state));
}

void ClobberWalker::ask_about(const MemoryLocation& location) {
  asking_ = {};
  places_.assign(1, location.address ? alias_->footprint(location) : Footprint{});
  general_place_ = 0;
  steps_left_ = kMaxSteps;
}

bool ClobberWalker::ask_about(InstId id) {
  const Inst& inst = (*fn_)[id];
  ask_about(is_call_like(inst.op) ? MemoryLocation{} : location_of(*fn_, id));
  asking_ = id;
  return inst.op != Opcode::kLoad || inst.has(Flags::kVolatile) ||
         !(fn_->attachment(id, AttachmentKind::kInvariantLoad) || alias_->is_constant_memory(places_[0]));
}

bool ClobberWalker::is_clobber(AccessId def, uint32_t place) {
  const InstId writer = memory_->inst(def);
  if (!places_[0].address.base)
    return !is_call_like((*fn_)[asking_].op) || alias_->may_clobber_call(writer, asking_);
  if ((*fn_)[writer].op == Opcode::kLoad && (*fn_)[asking_].op == Opcode::kLoad)
    return !may_reorder_loads((*fn_)[writer], (*fn_)[asking_]);
  return may_write(alias_->mod_ref(writer, places_[place]));
}

AccessId ClobberWalker::walk(AccessId state) {
  uint32_t place = 0;
  while (state != kLiveOnEntry && steps_left_ > 0) {
    if (memory_->kind(state) == AccessKind::kDef) {
      --steps_left_;
      if (is_clobber(state, place)) break;
      state = memory_->defining_access(state);
      continue;
    }
    const AccessId above = memory_->state_at_end(memory_->dominators().parent(memory_->block(state)));
    std::optional<uint32_t> arriving;
    pending_.assign(1, {state, place});
    const bool is_clear = follow_paths([&](Path path) {
      if (path.access == above) {
        arriving = !arriving || is_same_place(*arriving, path.place) ? path.place : general_place();
        return Verdict::kEndPath;
      }
      return memory_->kind(path.access) == AccessKind::kPhi || !is_clobber(path.access, path.place)
                 ? Verdict::kGoOn
                 : Verdict::kGiveUp;
    });
    if (!is_clear || !arriving) break;
    state = above;
    place = *arriving;
  }
  return state;
}

bool ClobberWalker::explore(AccessId access, unsigned max_steps, std::vector<Finding>& findings) {
  if (!ask_about(memory_->inst(access))) {
    findings.push_back({kLiveOnEntry, AliasResult::kMay, AliasReason::kConstantMemory});
    return true;
  }
  steps_left_ = max_steps;
  pending_.assign(1, {memory_->defining_access(access), 0});
  return follow_paths([&](Path path) {
    if (memory_->kind(path.access) == AccessKind::kPhi) return Verdict::kGoOn;
    Finding finding{path.access, AliasResult::kMay, AliasReason::kOrdering};
    const InstId writer = memory_->inst(path.access);
    const bool stops = !writer || is_clobber(path.access, path.place);
    const bool has_place = static_cast<bool>(places_[0].address.base);
    const bool is_by_order =
        (*fn_)[writer].op == Opcode::kLoad || (!has_place && !is_call_like((*fn_)[asking_].op));
    if (writer && !is_by_order) finding.reason = alias_->reason();
    if (!stops) {
      finding.result = AliasResult::kNo;
    } else if (has_place && finding.reason != AliasReason::kOrdering && location_of(*fn_, writer).address) {
      finding.result =
          std::max(AliasResult::kMay, alias_->alias(places_[path.place], location_of(*fn_, writer)));
    }
    findings.push_back(finding);
    return stops ? Verdict::kEndPath : Verdict::kGoOn;
  });
}

// Visits each access at most twice: with the first place that gets there, and with the general one.
bool ClobberWalker::follow_paths(FunctionRef<Verdict(Path)> visit) {
  visits_.clear();
  while (!pending_.empty()) {
    Path path = pending_.back();
    pending_.pop_back();
    if (visits_.contains(path.access)) {
      Visit& earlier = visits_[path.access];
      if (earlier.generally || is_same_place(earlier.place, path.place)) continue;
      // Coming round a loop with the same address adds nothing either, but for the scopes.
      Footprint& first = places_[earlier.place];
      const bool only_repeats = first.address == places_[path.place].address && !first.repeats_from;
      earlier.generally = !only_repeats;
      earlier.place = path.place = only_repeats ? path.place : general_place();
    } else {
      visits_[path.access] = {path.place};
    }
    const Verdict verdict = visit(path);
    if (verdict == Verdict::kEndPath) continue;
    if (verdict == Verdict::kGiveUp || steps_left_ == 0) return false;
    --steps_left_;
    if (memory_->kind(path.access) != AccessKind::kPhi) {
      pending_.push_back({memory_->defining_access(path.access), path.place});
    } else if (!enter_predecessors(path)) {
      return false;
    }
  }
  return true;
}

// Fails, before it looks at any edge, if there are more of them than the steps that are left can pay for.
bool ClobberWalker::enter_predecessors(Path path) {
  constexpr size_t kEdgesPerStep = 4;
  const BlockId block = memory_->block(path.access);
  const std::span<const Edge> edges = fn_->predecessors(block);
  if (edges.size() / kEdgesPerStep > steps_left_) return false;
  steps_left_ -= static_cast<unsigned>(edges.size() / kEdgesPerStep);
  for (auto i = static_cast<uint32_t>(edges.size()); i-- > 0;) {
    if (memory_->dominators().is_reachable(edges[i].block))
      pending_.push_back({memory_->state_at_end(edges[i].block), translate(path.place, block, i)});
  }
  return true;
}

bool ClobberWalker::is_same_place(uint32_t a, uint32_t b) const {
  return a == b ||
         (places_[a].address == places_[b].address && places_[a].repeats_from == places_[b].repeats_from);
}

// The location as asked, relying on no value to be the same twice. That is right on every path.
uint32_t ClobberWalker::general_place() {
  if (general_place_ != 0 || !places_[0].address.base) return general_place_;
  Footprint place = places_[0];
  const auto can_repeat = [&](Value value) {
    return fn_->block_of(value) && fn_->block_of(value) != fn_->entry();
  };
  place.address.base_is_foreign = can_repeat(place.address.base);
  for (Address::Term& term : place.address.terms()) term.is_foreign |= can_repeat(term.index);
  place.repeats_from = fn_->entry();
  place.dominators = &memory_->dominators();
  places_.push_back(place);
  return general_place_ = static_cast<uint32_t>(places_.size() - 1);
}

// The same location, in terms of the values at the end of a predecessor.
uint32_t ClobberWalker::translate(uint32_t place, BlockId block, uint32_t predecessor) {
  const Address& before = places_[place].address;
  if (!before.base) return place;
  const DominatorTree& dominators = memory_->dominators();
  const auto position = [&](BlockId other) { return dominators.reverse_postorder_position(other); };
  const bool goes_back = position(fn_->predecessors(block)[predecessor].block) >= position(block);
  const auto is_own_phi = [&](Value value) {
    return fn_->op_of(value) == Opcode::kPhi && fn_->block_of(value) == block;
  };
  const auto is_passed = [&](Value value) {
    return goes_back && fn_->block_of(value) && position(fn_->block_of(value)) >= position(block);
  };
  const auto needs_translation = [&](const Address::Term& term) {
    return !term.is_foreign && is_own_phi(term.index);
  };
  const bool moves_base = !before.base_is_foreign && is_own_phi(before.base);
  if (!goes_back && !moves_base && std::ranges::none_of(before.terms(), needs_translation)) return place;

  Footprint after = places_[place];
  after.address.term_count = 0;
  for (Address::Term term : before.terms()) {
    if (needs_translation(term)) continue;
    term.is_foreign |= is_passed(term.index);
    after.address.add_term(term);
  }
  for (Address::Term term : before.terms()) {
    if (!needs_translation(term)) continue;
    term.index = fn_->operand(term.index.inst(), predecessor);
    add_index(*fn_, after.address, term);
  }
  if (moves_base) {
    rebase(*fn_, after.address, fn_->operand(before.base.inst(), predecessor));
  } else {
    after.address.base_is_foreign |= is_passed(before.base);
  }
  const bool has_scopes =
      after.tags && (fn_->module().metadata.find(after.tags, AttachmentKind::kAliasScope) ||
                     fn_->module().metadata.find(after.tags, AttachmentKind::kNoAlias));
  if (goes_back && has_scopes && (!after.repeats_from || position(block) < position(after.repeats_from))) {
    after.repeats_from = block;
    after.dominators = &dominators;
  }
  if (after.address == before && after.repeats_from == places_[place].repeats_from) return place;
  places_.push_back(after);
  return static_cast<uint32_t>(places_.size() - 1);
}

}  // namespace theriac
