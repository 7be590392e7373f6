// The ranges in an invariant, by Houdini (Flanagan and Leino, 2001): propose many, and drop each that a state
// violates, until the rest prove each other.
#include "ir/views.h"
#include "refine/simulation/invariant.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kMinCountedWidth = 8;

}  // namespace

// The bits of poison mean nothing, as when a counter with `nsw` has overflowed.
Term Invariant::holds(const Bound& bound, std::span<const Lane> lanes, Term laps) const {
  const size_t other =
      bound.relation < Bound::Relation::kNoSignedWrap && std::holds_alternative<size_t>(bound.other)
          ? std::get<size_t>(bound.other)
          : bound.slot;
  return lanes[bound.slot].poison || lanes[other].poison || relation(bound, lanes, laps);
}

Term Invariant::relation(const Bound& bound, std::span<const Lane> lanes, Term laps) const {
  using enum Bound::Relation;
  Term a = lanes[bound.slot].bits;
  if (bound.relation >= kNoSignedWrap) {
    const Slot& slot = slots_[bound.slot];
    const auto widened = [&](Term term) {
      return (bound.relation == kNoSignedWrap ? smt::sext : smt::zext)(term, laps.width());
    };
    const Term limit =
        laps->table->constant(WideInt::all_ones(laps.width()).udiv(slot.step.abs().zext(laps.width())));
    return ule(laps, limit) &&
           equal(widened(a),
                 widened(slot.first.bits) + laps * laps->table->constant(slot.step.sext(laps.width())));
  }
  if (bound.relation == kAsOnEntry) {
    Term condition = std::get<Term>(bound.other);
    smt::substitute({&condition, 1}, 0, {{slots_[bound.slot].first.bits, a}});
    return condition;
  }
  Term b = std::holds_alternative<Term>(bound.other) ? std::get<Term>(bound.other)
                                                     : lanes[std::get<size_t>(bound.other)].bits;
  if (bound.is_reversed) std::swap(a, b);
  switch (bound.relation) {
    case kSlt: return slt(a, b);
    case kSle: return !slt(b, a);
    case kUlt: return ult(a, b);
    case kUle: return ule(a, b);
    default: return !equal(a, b);
  }
}

// A rotated loop tests the value for its next lap as it has tested the first, such as a character of a
// string.
void Invariant::propose_from_entry(size_t index) {
  const Term first = slots_[index].first.bits;
  if (!first.is(smt::Op::kSymbol)) return;
  for (const Term fact : entry_.knowledge.facts(session_.world.terms)) {
    if (fact->id > first->id && smt::symbols_in({&fact, 1}) == std::vector{first})
      bounds_.push_back({Bound::Relation::kAsOnEntry, index, fact});
  }
}

// Each comparison in the loop relates the slots behind its one operand to those behind the other, or to its
// value.
void Invariant::propose_from_comparisons(Side side, const std::vector<bool>& is_new) {
  using enum Bound::Relation;
  const Layout& layout = session_.layout(side);
  const Function& fn = layout.fn;
  const BlockId loop = layout.loop_of(block(side));
  const auto slots_behind = [&](Value root) {
    std::set<size_t> found;
    IdSet<InstId> seen;
    for (std::vector<Value> open = {root}; !open.empty();) {
      const Value value = open.back();
      open.pop_back();
      if (!value.is_local() || !seen.insert(value.inst())) continue;
      const auto slot = std::ranges::find_if(
          slots_, [&](const Slot& one) { return one.side == side && one.inst == value.inst(); });
      if (slot != slots_.end()) {
        if (slot->has_bounds) found.insert(slot - slots_.begin());
      } else if (fn.block_of(value) && layout.contains(loop, fn.block_of(value)) &&
                 (is_pure(fn.op_of(value)) || fn.op_of(value) == Opcode::kPhi)) {
        std::ranges::copy(fn.operands(value.inst()), std::back_inserter(open));
      }
    }
    return found;
  };
  std::set<std::pair<size_t, uint64_t>> done;
  const auto propose = [&](size_t slot, std::variant<size_t, Term> other, Predicate predicate) {
    const bool is_term = std::holds_alternative<Term>(other);
    const Term bits = is_term ? std::get<Term>(other) : slots_[std::get<size_t>(other)].first.bits;
    if (bits.width() != slots_[slot].first.bits.width() ||
        !(is_new[slot] || (!is_term && is_new[std::get<size_t>(other)])) ||
        !done.emplace(slot, is_term ? bits->id : ~std::get<size_t>(other)).second)
      return;
    const bool is_signed_test = is_signed(predicate);
    for (const bool is_reversed : {false, true}) {
      for (const Bound::Relation relation : {is_signed_test ? kSlt : kUlt, is_signed_test ? kSle : kUle})
        bounds_.push_back({relation, slot, other, is_reversed});
    }
    if (is_equality(predicate)) bounds_.push_back({kNe, slot, other});
  };
  for (const BlockId own : fn.blocks()) {
    for (const InstId id : fn.insts(own)) {
      const std::optional<CompareRef> compare = layout.contains(loop, own) ? as_icmp(fn, id) : std::nullopt;
      if (!compare || fn[id].type != kI1) continue;
      for (const auto& [one, other] :
           {std::pair(compare->left(), compare->right()), std::pair(compare->right(), compare->left())}) {
        const bool is_fixed =
            !other.is_local() || ((!fn.block_of(other) || !layout.contains(loop, fn.block_of(other))) &&
                                  entry_[side].state.values[other.inst()] != 0);
        for (const size_t slot : slots_behind(one)) {
          if (is_fixed)
            propose(slot, session_.executor(side).context().peek(entry_[side].state, other)[0].bits,
                    compare->predicate());
          for (const size_t peer : slots_behind(other)) {
            if (slot < peer) propose(slot, peer, compare->predicate());
          }
        }
      }
    }
  }
}

void Invariant::propose_bounds() {
  using enum Bound::Relation;
  std::vector<bool> is_new(slots_.size());
  for (size_t i = 0; i < slots_.size(); ++i) {
    Slot& slot = slots_[i];
    const uint32_t width = slot.first.bits.width();
    const bool is_counter = slot.kind == Slot::Kind::kCounter && !slot.step.is_zero();
    const bool is_scalar =
        slot.cell || session_.value(slot.side, entry_[slot.side].state, slot.inst).size() == 1;
    if (slot.has_bounds || slot.is_dropped || !is_scalar || width < kMinCountedWidth ||
        width > head_laps_.width() || !(is_counter || slot.kind >= Slot::Kind::kFree))
      continue;
    change(slot.has_bounds, true);
    is_new[i] = true;
    if (!slot.first.has_provenance()) bounds_.push_back({kSle, i, slot.first.bits.number(0), true});
    if (!is_counter && slot.side == Side::kTarget && !slot.first.has_provenance()) propose_from_entry(i);
    if (!is_counter) continue;
    bounds_.push_back({kNoUnsignedWrap, i});
    if (width < head_laps_.width()) bounds_.push_back({kNoSignedWrap, i});
    bounds_.push_back({kUle, i, slot.first.bits, !slot.step.is_negative()});
  }
  for (const Side side : sides()) propose_from_comparisons(side, is_new);
  has_changed_ |= std::erase_if(bounds_, [&](const Bound& bound) { return !may_state(bound); }) != 0;
}

// A variable that may be undef stands for any member of a set. The model forgets which members of two sets
// belong together, so it may compare such a variable only with what is not undef.
bool Invariant::may_state(const Bound& bound) const {
  const Slot& slot = slots_[bound.slot];
  if (bound.relation >= Bound::Relation::kNoSignedWrap) return slot.kind == Slot::Kind::kCounter;
  if (bound.relation == Bound::Relation::kAsOnEntry) return true;
  const auto has_own_set = [&](const Slot& one) {
    if (one.kind != Slot::Kind::kFold)
      return std::ranges::any_of(
          slots_, [&](const Slot& member) { return member.group == one.group && member.may_be_undef; });
    return std::ranges::any_of(one.parts, [&](size_t part) { return slots_[part].may_be_undef; });
  };
  const auto has_first_set = [](const Slot& one) {
    return (one.kind == Slot::Kind::kCounter || one.folds_first) && one.first.bits.has(smt::kUndef);
  };
  if (slot.is_dropped) return false;
  if (const Term* term = std::get_if<Term>(&bound.other))
    return !has_own_set(slot) || !term->has(smt::kUndef);
  const Slot& other = slots_[std::get<size_t>(bound.other)];
  return !other.is_dropped && !(has_own_set(slot) && (has_own_set(other) || has_first_set(other))) &&
         !(has_own_set(other) && has_first_set(slot));
}

void Invariant::filter_bounds(const Observation& seen) {
  const Knowledge& knowledge = seen.joint->knowledge;
  std::vector<Lane> lanes = model(valuation_for(seen));
  // Unless it is poison, the source's own value is proved to equal the fold, and more is known of it.
  for (size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].kind == Slot::Kind::kFold) lanes[i].bits = seen.lanes[i].bits;
  }
  Judge& judge = session_.judge;
  // One run that breaks a bound mostly breaks several.
  bool has_example = false;
  smt::TermMap<bool> answers;
  const auto fails = [&](const Bound& bound) {
    const Term fact = holds(bound, lanes, seen.laps);
    const auto [entry, is_new] = answers.try_emplace(fact, true);
    if (!is_new || (has_example && !judge.holds_in_example(fact))) return entry->second;
    const smt::Answer answer = judge.ask(knowledge, !fact, Stake::kGlance);
    has_example = answer.is_sat() && !judge.holds_in_example(fact);
    return entry->second = has_example || (!answer.is_unsat() && !judge.rules_out(knowledge, !fact));
  };
  has_changed_ |= std::erase_if(bounds_, fails) != 0;
}

}  // namespace theriac::refine
