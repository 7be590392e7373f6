#include "refine/lockstep/effects.h"

#include <algorithm>

#include "ir/effects.h"
#include "ir/views.h"
#include "refine/lockstep/foresight.h"
#include "refine/lockstep/promises.h"

namespace theriac::refine::lockstep {
namespace {

bool lists(std::span<const Feature> features, const Feature& feature) {
  return std::ranges::binary_search(features, feature);
}

class EffectPair {
 public:
  EffectPair(Session& session, State& state)
      : session_(session),
        state_(state),
        source_(session.source.fn),
        target_(session.target.fn),
        own_(state.next(Side::kSource)),
        other_(state.next(Side::kTarget)),
        given_(session.operands(state, Side::kTarget, other_)),
        wanted_(session.operands(state, Side::kSource, own_)) {}

  // Whether they are the same operation, with no more promises in the target.
  bool are_comparable() {
    const Inst& a = source_[own_];
    const Inst& b = target_[other_];
    const auto have_one_type = [](Ref x, Ref y) { return x->type == y->type; };
    if ((a.op != b.op && !(a.op == Opcode::kInvoke && b.op == Opcode::kCall)) || !same_type(a.type, b.type) ||
        !has(a.flags, b.flags) || a.has(Flags::kVolatile) != b.has(Flags::kVolatile) ||
        !std::ranges::equal(wanted_, given_, have_one_type) || !keeps_attachments())
      return false;
    if (is_call_like(a.op)) return are_comparable_calls();
    if (a.op == Opcode::kAlloca) {
      return same_type(a.allocation().type, b.allocation().type) &&
             a.allocation().align == b.allocation().align && !a.allocation().in_alloca &&
             !b.allocation().in_alloca && !a.allocation().swift_error && !b.allocation().swift_error;
    }
    if (a.op == Opcode::kLandingPad) return a.extra == b.extra && wanted_ == given_;
    if (a.op < Opcode::kLoad || a.op > Opcode::kFence)
      return a.op != Opcode::kGetElementPtr && a.extra == b.extra;
    AccessInfo info = b.access();
    if (source_.module().sync_scopes[a.access().sync_scope] != target_.module().sync_scopes[info.sync_scope])
      return false;
    info.sync_scope = a.access().sync_scope;
    if (is_plain_store(source_, own_)) info.align = a.access().align;
    return info.pack() == a.extra;
  }

  bool have_alike_operands() const {
    return std::ranges::equal(wanted_, given_, [](Ref a, Ref b) { return a->fingerprint == b->fingerprint; });
  }

  void run(std::vector<State>& after) {
    apply_effect(session_, state_, wanted_);
    if (state_.is_over()) return;
    if (is_plain_store(source_, own_)) {
      state_.cells.back().value = given_[StoreRef::kValue];
      if (const Align align = target_[other_].access().align; align > source_[own_].access().align)
        given_[StoreRef::kAddress] = session_.expressions.aligned(given_[StoreRef::kAddress], align);
    }
    const Ref result = is_call_like(source_[own_].op) ? result_of_call() : new_result(Nature::kUnknown);
    for (size_t i = 0; i < given_.size(); ++i)
      session_.claims.require(wanted_[i], given_[i], point_, {other_, "an operand of a side effect differs"});
    state_.lone_forks = state_.lone_steps = 0;
    if (!is_call_like(source_[own_].op) && is_terminator(source_[own_].op)) return;
    if (target_[other_].op == Opcode::kInvoke && !CallRef(source_, own_).has(Attribute::kNoUnwind)) {
      State& unwound = after.emplace_back(state_);
      unwound.point = session_.facts.below(point_);
      for (const Side side : {Side::kTarget, Side::kSource}) take_edge(session_, unwound, side, 1);
      state_.point = session_.facts.below(point_);
    }
    if (is_call_like(source_[own_].op) && !comes_back(result)) return;
    for (const Side side : {Side::kTarget, Side::kSource}) {
      const Function& fn = session_.program(side).fn;
      const InstId id = state_.next(side);
      if (result != nullptr) state_.values[name_of(side, id)] = result;
      is_terminator(fn[id].op) ? take_edge(session_, state_, side, 0) : void(state_.next(side) = fn.next(id));
    }
    after.push_back(std::move(state_));
  }

 private:
  bool same_type(TypeId own, TypeId other) {
    return session_.vocabulary.type(Side::kSource, own) == session_.vocabulary.type(Side::kTarget, other);
  }

  bool keeps_attachments() {
    const Module& own = source_.module();
    const Module& other = target_.module();
    return std::ranges::all_of(other.metadata[target_.annotations(other_).attachments], [&](Attachment one) {
      if (is_harmless(other, one.kind)) return true;
      if (one.kind == AttachmentKind::kTbaa) {
        return session_.vocabulary.is_within(session_.vocabulary.tag(Side::kSource, own_),
                                             session_.vocabulary.tag(Side::kTarget, other_));
      }
      // Scopes are known by their identity, which does not carry over to another module.
      const bool is_scope = one.kind == AttachmentKind::kAliasScope || one.kind == AttachmentKind::kNoAlias;
      // What these two say depends on the loops of their function.
      const bool is_about_loop = one.kind == AttachmentKind::kLoop ||
                                 other.metadata.name(one.kind) == "llvm.mem.parallel_loop_access";
      return !is_about_loop &&
             std::ranges::any_of(
                 own.metadata[source_.annotations(own_).attachments], [&](Attachment original) {
                   if (&own == &other) return original == one;
                   return !is_scope && own.metadata.name(original.kind) == other.metadata.name(one.kind) &&
                          spelling_of(own, original.node) == spelling_of(other, one.node);
                 });
    });
  }

  const std::vector<Feature>& at_site(Side side, const CallRef& call, uint32_t slot) {
    return session_.vocabulary.attributes(side, call.site().attributes, slot);
  }
  const std::vector<Feature>& declared(Side side, const CallRef& call, uint32_t slot) {
    return session_.vocabulary.attributes(side, session_.program(side).fn.module()[call.callee()].attributes,
                                          slot);
  }

  // What a call newly promises of its arguments' values is left to `result_of_call`.
  bool keeps_attributes(const CallRef& a, const CallRef& b, uint32_t slot) {
    const std::vector<Feature>& before = at_site(Side::kSource, a, slot);
    const std::vector<Feature>& after = at_site(Side::kTarget, b, slot);
    if (&source_.module() != &target_.module() &&
        declared(Side::kSource, a, slot) != declared(Side::kTarget, b, slot))
      return false;
    if (before == after || a.site_attributes(slot).passes_copy()) return before == after;
    const auto is_droppable = [&](const Feature& one) { return lists(after, one) || is_mere_promise(one); };
    const auto is_justified = [&](const Feature& one) {
      const bool is_about_value = one.name == "nonnull" || one.name == "align" || one.name == "range";
      return lists(before, one) || (is_mere_promise(one) && lists(declared(Side::kSource, a, slot), one)) ||
             (slot >= parameter_slot(0) && is_about_value &&
              session_.expressions.width(given_[slot - kResultSlot]->type) != 0) ||
             (slot >= parameter_slot(0) && one.name == "noundef" && !session_.restricts_captures);
    };
    return std::ranges::all_of(before, is_droppable) && std::ranges::all_of(after, is_justified);
  }

  bool are_comparable_calls() {
    const CallRef a(source_, own_);
    const CallRef b(target_, other_);
    const auto same_text = [&](StringId own, StringId other) {
      return source_.module().strings[own] == target_.module().strings[other];
    };
    const bool is_new_tail = a.tail() == TailKind::kNone && b.tail() == TailKind::kTail;
    if ((a.callee() && wanted_[0] != given_[0]) || a.has_bundles() || b.has_bundles() ||
        !same_type(a.site().function_type, b.site().function_type) ||
        !same_text(a.site().calling_convention, b.site().calling_convention) ||
        (a.callee() && !same_text(source_.module()[a.callee()].calling_convention,
                                  target_.module()[b.callee()].calling_convention)) ||
        (source_[own_].op != target_[other_].op && !a.has(Attribute::kNoUnwind)) ||
        (is_new_tail ? session_.target.slots.may_reach_stack(other_)
                     : a.tail() != b.tail() && !(a.tail() == TailKind::kTail && b.tail() == TailKind::kNone)))
      return false;
    // The callee of an indirect call may promise more in the target's module.
    if (!a.callee() && b.callee() && &source_.module() != &target_.module()) return false;
    for (uint32_t slot = 0; slot < parameter_slot(a.argument_count()); ++slot) {
      if (!keeps_attributes(a, b, slot)) return false;
    }
    return true;
  }

  Ref new_result(Nature nature) {
    point_ = state_.point;
    const TypeId type = session_.vocabulary.type(Side::kSource, source_[own_].type);
    return type == kVoid ? nullptr : session_.expressions.variable(type, nature, point_);
  }

  // The result is the target's, which refines the source's.
  Ref result_of_call() {
    const CallRef a(source_, own_);
    const CallRef b(target_, other_);
    Vocabulary& vocabulary = session_.vocabulary;
    if (&source_.module() != &target_.module() && source_.module()[a.callee()].body)
      session_.assumptions.emplace("the functions that it calls are refined too");
    Ref result = new_result(a.result_has(Attribute::kNoAlias) ? Nature::kAllocation : Nature::kInput);
    for (uint32_t i = 0; i < a.argument_count(); ++i) {
      const uint32_t slot = parameter_slot(i);
      Ref& wanted = wanted_[argument_position(i)];
      Ref& given = given_[argument_position(i)];
      if (at_site(Side::kSource, a, slot) == at_site(Side::kTarget, b, slot)) continue;
      wanted = vocabulary.with_promises(Side::kSource, a.site_attributes(slot), wanted);
      given = vocabulary.with_promises(Side::kTarget, b.site_attributes(slot), given);
      if (b.parameter_has(i, Attribute::kNoUndef) && !a.parameter_has(i, Attribute::kNoUndef))
        session_.claims.require(session_.expressions.is_defined(given), point_,
                                {other_, "an argument may be undef"});
    }
    if (result == nullptr) return nullptr;
    result = vocabulary.with_promises(Side::kTarget, b.callee_attributes(kResultSlot), result);
    return vocabulary.with_promises(Side::kTarget, b.site_attributes(kResultSlot), result);
  }

  bool comes_back(Ref result) {
    const CallRef call(source_, own_);
    if (result != nullptr && call.result_has(Attribute::kNoUndef))
      session_.assume(state_, session_.expressions.is_defined(result));
    return !call.has(Attribute::kNoReturn) && !state_.is_over();
  }

  Session& session_;
  State& state_;
  const Function& source_;
  const Function& target_;
  InstId own_;
  InstId other_;
  std::vector<Ref> given_;  // the operands in the target
  std::vector<Ref> wanted_;
  const Point* point_ = nullptr;  // just before the effect
};

// Whether the store writes what is there already.
bool changes_nothing(Session& session, State& state, std::span<const Ref> operands) {
  const Function& fn = session.target.fn;
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.module().attributes.find(fn.attributes(parameter_slot(i)), "initializes")) return false;
  }
  const Ref value = operands[StoreRef::kValue];
  const Cell* cell = session.memory.find(state, operands[StoreRef::kAddress], value->type);
  return cell != nullptr && !cell->is_conditional && !cell->takes_globals_as_distinct &&
         cell->value->fingerprint == value->fingerprint &&
         session.claims.refines(value, cell->value, state.point);
}

bool is_skippable_call(Session& session, const State& state, std::span<const Ref> operands) {
  const InstId id = state.next(Side::kSource);
  const Intrinsic intrinsic = intrinsic_of(session.source.fn, id);
  if (intrinsic == Intrinsic::kNoAliasScopeDecl) return !session.ties.has_scopes;
  if (intrinsic == Intrinsic::kAssume) return true;
  if (!is_lifetime_marker(intrinsic)) return is_removable(session.source.fn, id);
  // A slot that lives on refines one that dies.
  const Ref slot = operands.back();
  if (slot->nature != Nature::kSlot || intrinsic == Intrinsic::kLifetimeEnd) return true;
  // A second start makes the contents undef, while the target's slot may still hold poison.
  if (session.source.slots.all()[slot->index].has_several_starts ||
      session.source.is_in_cycle(session.source.fn[id].block))
    return session.withhold(slot);
  // The target may name its slot only later.
  const Slots::Slot* twin = session.twin_of(slot);
  if (twin == nullptr) session.rule_out_markers(slot);
  return twin == nullptr || (!twin->has_start && !twin->has_end);
}

}  // namespace

bool skip_effect(Session& session, State& state) {
  const Function& fn = session.source.fn;
  const InstId id = state.next(Side::kSource);
  const std::vector<Ref> operands = session.operands(state, Side::kSource, id);
  if (fn[id].op == Opcode::kCall) {
    if (!is_skippable_call(session, state, operands)) return false;
    if (intrinsic_of(fn, id) == Intrinsic::kLifetimeStart) session.memory.forget(state, id, operands);
    state.values[name_of(Side::kSource, id)] = session.expressions.variable(
        session.vocabulary.type(Side::kSource, fn[id].type), Nature::kUnknown, state.point);
  } else if (!is_plain_store(fn, id)) {
    return false;
  } else if (!changes_nothing(session, state, operands) && !is_dead_store(session, state)) {
    // No value of the target can point to a slot that it does not have.
    const Ref root = root_of(operands[StoreRef::kAddress]);
    if (root->nature != Nature::kSlot || !session.withhold(root)) return false;
    apply_effect(session, state, operands);
  }
  state.next(Side::kSource) = fn.next(id);
  return true;
}

bool look_like_one_effect(Session& session, State& state) {
  EffectPair pair(session, state);
  return pair.are_comparable() && pair.have_alike_operands();
}

void match_effects(Session& session, State state, std::vector<State>& after) {
  const InstId site = state.next(Side::kTarget);
  EffectPair pair(session, state);
  const bool is_comparable = pair.are_comparable();
  const bool is_evident = is_comparable && (pair.have_alike_operands() ||
                                            session.have_one_origin(state.next(Side::kSource), site));
  if (!is_evident && skip_effect(session, state)) {
    after.push_back(std::move(state));
  } else if (is_comparable) {
    settle_debts(session, state);
    pair.run(after);
  } else {
    session.claims.require_no_runs(state.point, {site, "the side effects differ"});
  }
}

}  // namespace theriac::refine::lockstep
