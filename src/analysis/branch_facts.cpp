#include "analysis/branch_facts.h"

#include "analysis/float_range.h"
#include "cfg/edit.h"
#include "ir/call.h"
#include "ir/views.h"

namespace theriac {
namespace {

constexpr unsigned kMaxConditionDepth = 4;
constexpr unsigned kMaxChainLength = 3;
// Only the latest facts about a value are looked at.
constexpr unsigned kMaxFactsPerQuery = 8;
constexpr size_t kMaxExcludedCases = 4;

// The outcomes that make a predicate true. Two numbers are equal, or ordered without and with sign.
unsigned outcomes(Predicate predicate) {
  constexpr unsigned kEqual = 1;
  constexpr unsigned kUlt = 2 | 4;
  constexpr unsigned kUgt = 8 | 16;
  constexpr unsigned kSlt = 2 | 8;
  constexpr unsigned kSgt = 4 | 16;
  switch (predicate) {
    case Predicate::kEq: return kEqual;
    case Predicate::kNe: return kUlt | kUgt;
    case Predicate::kUlt: return kUlt;
    case Predicate::kUle: return kUlt | kEqual;
    case Predicate::kUgt: return kUgt;
    case Predicate::kUge: return kUgt | kEqual;
    case Predicate::kSlt: return kSlt;
    case Predicate::kSle: return kSlt | kEqual;
    case Predicate::kSgt: return kSgt;
    default: return kSgt | kEqual;
  }
}
constexpr unsigned kAllOutcomes = 31;
constexpr unsigned kSameSignOutcomes = 1 | 2 | 16;

std::optional<bool> decide(unsigned possible, Predicate asked) {
  if ((possible & ~outcomes(asked)) == 0) return true;
  if ((possible & outcomes(asked)) == 0) return false;
  return std::nullopt;
}

Predicate less_than(bool is_signed, bool is_strict) {
  if (is_signed) return is_strict ? Predicate::kSlt : Predicate::kSle;
  return is_strict ? Predicate::kUlt : Predicate::kUle;
}

}  // namespace

std::optional<bool> implied_by(Predicate known, Predicate asked) { return decide(outcomes(known), asked); }

void BranchFacts::start(const Function& fn, const DominatorTree& dominators, ValueFacts& values) {
  fn_ = &fn;
  dominators_ = &dominators;
  values_ = &values;
  heads_.clear();
  facts_.resize(1);
}

uint32_t BranchFacts::head(Value value) {
  if (!knows_about(value)) return 0;
  uint32_t& top = heads_[value.inst()];
  while (top != 0 && !dominators_->dominates(facts_[top].scope, block_)) top = facts_[top].next;
  return top;
}

void BranchFacts::push(Value value, Fact fact) {
  if (!value.is_local()) return;
  fact.subject = value.inst();
  fact.scope = block_;
  fact.next = head(value);
  if (fact.range && facts_[fact.next].range) fact.range = fact.range->intersect(*facts_[fact.next].range);
  heads_[value.inst()] = static_cast<uint32_t>(facts_.size());
  facts_.push_back(std::move(fact));
}

void BranchFacts::enter(BlockId block) {
  block_ = block;
  if (fn_->predecessors(block).size() == 1) learn_from_edge(fn_->predecessors(block)[0]);
  if (fn_->predecessors(block).size() == 2) learn_from_back_edge();
}

// Whether the value cannot be poison here, perhaps because a branch above has tested it.
bool BranchFacts::is_not_poison(Value value) {
  if (values_->is_never_undef_or_poison(value)) return true;
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(value); i != 0 && budget-- > 0; i = facts_[i].next) {
    if (!facts_[i].may_be_poison) return true;
  }
  if (fn_->op_of(value) != Opcode::kZExt && fn_->op_of(value) != Opcode::kSExt) return false;
  const UnaryRef cast(*fn_, value);
  return is_not_poison(cast.source()) &&
         (!cast.has(Flags::kNonNeg) || range(cast.source()).is_non_negative());
}

// In a rotated loop, a counter is below its bound if it starts there and the back edge keeps it there. The
// first iteration runs before the back edge has tested either, so they may still be poison.
void BranchFacts::learn_from_back_edge() {
  const uint32_t back = dominators_->dominates(block_, fn_->predecessors(block_)[0].block) ? 0 : 1;
  const Edge edge = fn_->predecessors(block_)[back];
  const std::optional<CompareRef> test = as_icmp(*fn_, branch_condition(*fn_, edge.block));
  if (!test || !dominators_->dominates(block_, edge.block)) return;
  for (const bool counts_on_left : {true, false}) {
    const Value bound = counts_on_left ? test->right() : test->left();
    const std::optional<BinaryRef> next =
        as_binary(*fn_, Opcode::kAdd, counts_on_left ? test->left() : test->right());
    const InstId phi = next ? fn_->as(Opcode::kPhi, next->left()) : InstId{};
    if (!phi || (*fn_)[phi].block != block_ || fn_->operand(phi, back) != next->id() ||
        !dominators_->is_available_in(bound, block_))
      continue;
    Predicate stays = edge.index == 0 ? test->predicate() : inverse(test->predicate());
    if (!counts_on_left) stays = swapped(stays);
    const Value start = fn_->operand(phi, 1 - back);
    const int64_t step = next->right().is_small() ? next->right().small_number() : 0;
    // A step of one cannot jump over the bound.
    for (Predicate order : {Predicate::kUlt, Predicate::kSlt}) {
      if (step < 0) order = swapped(order);
      if ((stays == order || (stays == Predicate::kNe && std::abs(step) == 1)) &&
          compare(order, start, bound) == true)
        learn_relation(order, phi, bound, !is_not_poison(start) || !is_not_poison(bound));
    }
  }
}

void BranchFacts::learn_assumptions() {
  for (InstId id = fn_->first(block_); id; id = fn_->next(id)) {
    if (const std::optional<AssumeRef> assume = as<AssumeRef>(*fn_, id)) learn(assume->condition(), true);
  }
}

void BranchFacts::enter_edge(uint32_t successor) {
  first_edge_fact_ = facts_.size();
  learn_from_edge({block_, successor});
}

void BranchFacts::leave_edge() {
  for (; facts_.size() > first_edge_fact_; facts_.pop_back())
    heads_[facts_.back().subject] = facts_.back().next;
}

void BranchFacts::learn_from_edge(Edge edge) {
  if (const Value condition = branch_condition(*fn_, edge.block)) return learn(condition, edge.index == 0);
  if ((*fn_)[fn_->terminator(edge.block)].op == Opcode::kSwitch) learn_from_switch(edge);
}

void BranchFacts::learn_from_switch(Edge edge) {
  const BranchRef branch(*fn_, fn_->terminator(edge.block));
  const Value subject = branch.condition();
  if (edge.index != 0) return learn_relation(Predicate::kEq, subject, branch.label_of(edge.index));
  if (fn_->successors(edge.block).size() > kMaxExcludedCases + 1) return;
  for (const Value excluded : branch.labels()) learn_relation(Predicate::kNe, subject, excluded);
}

void BranchFacts::learn(Value condition, bool truth, unsigned depth) {
  if (!condition.is_local() || depth > kMaxConditionDepth) return;
  const InstId id = condition.inst();
  const Inst& inst = (*fn_)[id];
  if (inst.use_count > 1) push(condition, {.other = Value::boolean(truth)});
  const std::optional<SelectRef> select = as<SelectRef>(*fn_, condition);
  if (const std::optional<CompareRef> compare = as<CompareRef>(*fn_, condition)) {
    learn_relation(truth ? inst.predicate() : inverse(inst.predicate()), compare->left(), compare->right());
  } else if (const auto both = conjuncts_of(*fn_, condition, truth)) {
    learn(both->first, truth, depth + 1);
    learn(both->second, truth, depth + 1);
  } else if (select && select->arm(truth) == Value::boolean(!truth)) {
    learn(select->condition(), !truth, depth + 1);
    learn(select->arm(!truth), truth, depth + 1);
  } else if (inst.op == Opcode::kXor && BinaryRef(*fn_, id).right() == kTrue) {
    learn(BinaryRef(*fn_, id).left(), !truth, depth + 1);
  } else if (inst.op == Opcode::kTrunc && inst.has(Flags::kNuw)) {
    const UnaryRef cast(*fn_, id);
    learn_relation(Predicate::kEq, cast.source(),
                   fn_->constants().integer(cast.source_type(), truth ? 1 : 0));
  }
}

void BranchFacts::learn_relation(Predicate predicate, Value a, Value b, bool may_be_poison) {
  const std::optional<WideInt> bound = fn_->constants().integer_value(b);
  if (!bound) {
    push(a, {.predicate = predicate, .other = b, .may_be_poison = may_be_poison});
    push(b, {.predicate = swapped(predicate), .other = a, .may_be_poison = may_be_poison});
    return;
  }
  const std::optional<IntRange> allowed = IntRange::satisfying(predicate, IntRange(*bound));
  if (!allowed) return;
  push(a, {.predicate = predicate, .other = b, .range = allowed, .may_be_poison = may_be_poison});
  // A test of `x + c` is how a range of x is checked.
  const std::optional<BinaryRef> add = as_binary(*fn_, Opcode::kAdd, a);
  if (const std::optional<WideInt> offset = add ? fn_->constants().integer_value(add->right()) : std::nullopt)
    push(add->left(), {.range = allowed->sub(IntRange(*offset))});
}

Value BranchFacts::find_constant(Value value) {
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(value); i != 0 && budget-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
    // Equal pointers need not be interchangeable, but nothing is reached through null.
    if (fact.predicate == Predicate::kEq && fact.other &&
        (fn_->constants().is_integer(fact.other) ||
         (fn_->type_of(value) == kPtr && fn_->constants().is_zero(fact.other) &&
          !fn_->attributes().has(Attribute::kNullPointerIsValid))))
      return fact.other;
  }
  return {};
}

IntRange BranchFacts::range(Value value, unsigned depth) {
  IntRange result = values_->range(value);
  if (!value.is_local() || facts_.size() == 1) return result;
  const Inst& inst = (*fn_)[value.inst()];
  if (depth > 0 && is_integer_binary(inst.op)) {
    const BinaryRef binary(*fn_, value);
    const IntRange left = range(binary.left(), depth - 1);
    result = result.intersect(IntRange::binary(inst.op, inst.flags, left, range(binary.right(), 0)));
  } else if (depth > 0 && inst.op >= Opcode::kTrunc && inst.op <= Opcode::kSExt) {
    const IntRange source = range(UnaryRef(*fn_, value).source(), depth - 1);
    const uint32_t width = result.width();
    result = result.intersect(inst.op == Opcode::kTrunc  ? source.trunc(width)
                              : inst.op == Opcode::kZExt ? source.zext(width)
                                                         : source.sext(width));
  }
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(value); i != 0 && budget-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
    if (fact.may_be_poison && !fact.range) continue;
    const std::optional<IntRange> allowed =
        fact.range ? fact.range
                   : IntRange::satisfying(fact.predicate, values_->range(fn_->resolve(fact.other)));
    if (allowed) result = result.intersect(*allowed);
  }
  return result;
}

std::optional<bool> BranchFacts::compare_directly(Predicate predicate, Value a, Value b) {
  unsigned possible = kAllOutcomes;
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(a); i != 0 && budget-- > 0; i = facts_[i].next) {
    if (facts_[i].other && fn_->resolve(facts_[i].other) == b) possible &= outcomes(facts_[i].predicate);
  }
  if (possible == kAllOutcomes) return std::nullopt;
  if (const std::optional<bool> answer = decide(possible, predicate)) return answer;
  if (fn_->types().is_pointer(fn_->type_of(a)) || !range(a).is_non_negative() || !range(b).is_non_negative())
    return std::nullopt;
  return decide(possible & kSameSignOutcomes, predicate);
}

std::optional<bool> BranchFacts::compare_floats(Predicate predicate, Value a, Value b) {
  if (!a.is_local()) return b.is_local() ? compare_floats(swapped(predicate), b, a) : std::nullopt;
  Predicate possible = Predicate::kFTrue;
  FloatRange range;
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(a); i != 0 && budget-- > 0; i = facts_[i].next) {
    const Value other = fn_->resolve(facts_[i].other);
    if (other == b) possible = common_outcomes(possible, facts_[i].predicate);
    range = range.narrowed(facts_[i].predicate, FloatRange::of(*fn_, other));
  }
  return decide_float_test(common_outcomes(possible, possible_outcomes(range, FloatRange::of(*fn_, b))),
                           predicate);
}

// Follows a chain of upper bounds from a, and of lower bounds from b.
bool BranchFacts::is_below(Value a, Value b, Order order, unsigned depth) {
  if (a == b) return !order.is_strict;
  if (depth == 0) return false;
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(a); i != 0 && budget-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
    if (fact.range || fact.may_be_poison ||
        implied_by(fact.predicate, less_than(order.is_signed, false)) != true)
      continue;
    const bool gains_strictness = fact.predicate == less_than(order.is_signed, true);
    if (is_below(fn_->resolve(fact.other), b, {order.is_signed, order.is_strict && !gains_strictness},
                 depth - 1))
      return true;
  }
  return (a.is_local() && is_below_by_shape(a, b, order, depth - 1)) ||
         (b.is_local() && is_above_by_shape(b, a, order, depth - 1));
}

bool BranchFacts::is_below_by_shape(Value a, Value b, Order order, unsigned depth) {
  const Inst& inst = (*fn_)[a.inst()];

  const Order loose{order.is_signed, false};
  if (intrinsic_of(*fn_, a) == (order.is_signed ? Intrinsic::kSMin : Intrinsic::kUMin))
    return std::ranges::any_of(CallRef(*fn_, a.inst()).arguments(),
                               [&](Value either) { return is_below(either, b, order, depth); });
  if (!is_integer_binary(inst.op)) return false;
  const Value left = BinaryRef(*fn_, a).left();
  const Value right = BinaryRef(*fn_, a).right();
  if (inst.op == Opcode::kAdd && right.is_small() && right.small_width() > 1) {
    const int64_t step = right.small_number();
    if (step == 1) return !order.is_strict && is_below(left, b, {order.is_signed, true}, depth);
    const bool stays_in_range = step < 0 && (order.is_signed ? inst.has(Flags::kNsw)
                                                             : range(left).umin().clamped(UINT32_MAX) >=
                                                                   static_cast<uint64_t>(-step));
    return stays_in_range && is_below(left, b, loose, depth);
  }
  if (order.is_signed) return false;
  switch (inst.op) {
    case Opcode::kAnd: return is_below(left, b, order, depth) || is_below(right, b, order, depth);
    case Opcode::kURem: return is_below(right, b, loose, depth);
    case Opcode::kSub: return inst.has(Flags::kNuw) && is_below(left, b, order, depth);
    case Opcode::kLShr:
    case Opcode::kUDiv: return is_below(left, b, order, depth);
    default: return false;
  }
}

bool BranchFacts::is_above_by_shape(Value b, Value a, Order order, unsigned depth) {
  const Inst& inst = (*fn_)[b.inst()];

  if (intrinsic_of(*fn_, b) == (order.is_signed ? Intrinsic::kSMax : Intrinsic::kUMax))
    return std::ranges::any_of(CallRef(*fn_, b.inst()).arguments(),
                               [&](Value either) { return is_below(a, either, order, depth); });
  if (inst.op != Opcode::kAdd || !inst.has(order.is_signed ? Flags::kNsw : Flags::kNuw)) return false;
  const Value left = BinaryRef(*fn_, b).left();
  const Value right = BinaryRef(*fn_, b).right();
  if (right.is_small() && right.small_number() > 0) return is_below(a, left, {order.is_signed, false}, depth);
  return !order.is_signed && (is_below(a, left, order, depth) || is_below(a, right, order, depth));
}

std::optional<bool> BranchFacts::compare(Predicate predicate, Value a, Value b) {
  if (const std::optional<bool> answer = compare_directly(predicate, a, b)) return answer;
  const bool is_pointer = fn_->types().is_pointer(fn_->type_of(a));
  if (!is_pointer) {
    if (const std::optional<bool> answer = IntRange::compare(predicate, range(a), range(b))) return answer;
  }
  if (!a.is_local() || !b.is_local())
    return a.is_local() || !b.is_local() ? std::nullopt : compare_directly(swapped(predicate), b, a);
  if (is_equality(predicate)) {
    const Order strict{.is_strict = true};
    if (!is_below(a, b, strict, kMaxChainLength - 1) && !is_below(b, a, strict, kMaxChainLength - 1))
      return std::nullopt;
    return predicate == Predicate::kNe;
  }
  const bool has_sign = is_signed(predicate);
  if (predicate != less_than(has_sign, true) && predicate != less_than(has_sign, false)) {
    std::swap(a, b);
    predicate = swapped(predicate);
  }
  const bool is_strict = predicate == less_than(has_sign, true);
  if (is_below(a, b, {has_sign, is_strict}, kMaxChainLength)) return true;
  if (is_below(b, a, {has_sign, !is_strict}, kMaxChainLength)) return false;
  return std::nullopt;
}

}  // namespace theriac
