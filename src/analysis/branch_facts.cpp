#include "analysis/branch_facts.h"

#include "cfg/edit.h"
#include "ir/call.h"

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

// In a rotated loop, a counter is below its bound if it starts there and the back edge keeps it there.
void BranchFacts::learn_from_back_edge() {
  const uint32_t back = dominators_->dominates(block_, fn_->predecessors(block_)[0].block) ? 0 : 1;
  const Edge edge = fn_->predecessors(block_)[back];
  const InstId test = dominators_->dominates(block_, edge.block)
                          ? fn_->as(Opcode::kICmp, branch_condition(*fn_, edge.block))
                          : InstId{};
  if (!test) return;
  for (const uint32_t side : {0U, 1U}) {
    const Value bound = fn_->operand(test, 1 - side);
    const InstId next = fn_->as(Opcode::kAdd, fn_->operand(test, side));
    const InstId phi = next ? fn_->as(Opcode::kPhi, fn_->operand(next, 0)) : InstId{};
    if (!phi || (*fn_)[phi].block != block_ || fn_->operand(phi, back) != next ||
        !dominators_->is_available_in(bound, block_))
      continue;
    Predicate stays = edge.index == 0 ? (*fn_)[test].predicate() : inverse((*fn_)[test].predicate());
    if (side == 1) stays = swapped(stays);
    const Value start = fn_->operand(phi, 1 - back);
    const int64_t step = fn_->operand(next, 1).is_small() ? fn_->operand(next, 1).small_number() : 0;
    // A step of one cannot jump over the bound.
    for (Predicate order : {Predicate::kUlt, Predicate::kSlt}) {
      if (step < 0) order = swapped(order);
      if ((stays == order || (stays == Predicate::kNe && std::abs(step) == 1)) &&
          compare(order, start, bound) == true)
        learn_relation(order, phi, bound);
    }
  }
}

void BranchFacts::learn_assumptions() {
  for (InstId id = fn_->first(block_); id; id = fn_->next(id)) {
    if (intrinsic_of(*fn_, id) == Intrinsic::kAssume) learn(fn_->operand(id, 1), true);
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
  const InstId last = fn_->terminator(edge.block);
  const Value subject = fn_->operand(last, 0);
  if (edge.index != 0) return learn_relation(Predicate::kEq, subject, fn_->operand(last, edge.index));
  if (fn_->operand_count(last) > kMaxExcludedCases + 1) return;
  for (const Value excluded : fn_->operands(last).subspan(1))
    learn_relation(Predicate::kNe, subject, excluded);
}

void BranchFacts::learn(Value condition, bool truth, unsigned depth) {
  if (!condition.is_local() || depth > kMaxConditionDepth) return;
  const InstId id = condition.inst();
  const Inst& inst = (*fn_)[id];
  if (inst.use_count > 1) push(condition, {.other = Value::boolean(truth)});
  const auto operand = [&](uint32_t position) { return fn_->operand(id, position); };
  const auto learn_both = [&](Value a, Value b) {
    learn(a, truth, depth + 1);
    learn(b, truth, depth + 1);
  };
  if (inst.op == Opcode::kICmp) {
    learn_relation(truth ? inst.predicate() : inverse(inst.predicate()), operand(0), operand(1));
  } else if (inst.op == (truth ? Opcode::kAnd : Opcode::kOr)) {
    learn_both(operand(0), operand(1));
  } else if (inst.op == Opcode::kSelect && operand(truth ? 2 : 1) == Value::boolean(!truth)) {
    learn_both(operand(0), operand(truth ? 1 : 2));
  } else if (inst.op == Opcode::kSelect && operand(truth ? 1 : 2) == Value::boolean(!truth)) {
    learn(operand(0), !truth, depth + 1);
    learn(operand(truth ? 2 : 1), truth, depth + 1);
  } else if (inst.op == Opcode::kXor && operand(1) == kTrue) {
    learn(operand(0), !truth, depth + 1);
  } else if (inst.op == Opcode::kTrunc && inst.has(Flags::kNuw)) {
    learn_relation(Predicate::kEq, operand(0),
                   fn_->constants().integer(fn_->type_of(operand(0)), truth ? 1 : 0));
  }
}

void BranchFacts::learn_relation(Predicate predicate, Value a, Value b) {
  const std::optional<WideInt> bound = fn_->constants().integer_value(b);
  if (!bound) {
    push(a, {.predicate = predicate, .other = b});
    push(b, {.predicate = swapped(predicate), .other = a});
    return;
  }
  const std::optional<IntRange> allowed = IntRange::satisfying(predicate, IntRange(*bound));
  if (!allowed) return;
  push(a, {.predicate = predicate, .other = b, .range = allowed});
  // A test of `x + c` is how a range of x is checked.
  const InstId add = fn_->as(Opcode::kAdd, a);
  if (const std::optional<WideInt> offset =
          add ? fn_->constants().integer_value(fn_->operand(add, 1)) : std::nullopt)
    push(fn_->operand(add, 0), {.range = allowed->sub(IntRange(*offset))});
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
  if (depth > 0 && (is_integer_binary(inst.op) || (inst.op >= Opcode::kTrunc && inst.op <= Opcode::kSExt))) {
    const IntRange first = range(fn_->operand(value.inst(), 0), depth - 1);
    const uint32_t width = result.width();
    result = result.intersect(
        inst.op == Opcode::kTrunc  ? first.trunc(width)
        : inst.op == Opcode::kZExt ? first.zext(width)
        : inst.op == Opcode::kSExt
            ? first.sext(width)
            : IntRange::binary(inst.op, inst.flags, first, range(fn_->operand(value.inst(), 1), 0)));
  }
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(value); i != 0 && budget-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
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

// Follows a chain of upper bounds from a, and of lower bounds from b.
bool BranchFacts::is_below(Value a, Value b, Order order, unsigned depth) {
  if (a == b) return !order.is_strict;
  if (depth == 0) return false;
  unsigned budget = kMaxFactsPerQuery;
  for (uint32_t i = head(a); i != 0 && budget-- > 0; i = facts_[i].next) {
    const Fact& fact = facts_[i];
    if (fact.range || implied_by(fact.predicate, less_than(order.is_signed, false)) != true) continue;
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
  const auto operand = [&](uint32_t position) { return fn_->operand(a.inst(), position); };
  const Order loose{order.is_signed, false};
  if (intrinsic_of(*fn_, a) == (order.is_signed ? Intrinsic::kSMin : Intrinsic::kUMin))
    return is_below(operand(1), b, order, depth) || is_below(operand(2), b, order, depth);
  if (inst.op == Opcode::kAdd && operand(1).is_small() && operand(1).small_width() > 1) {
    const int64_t step = operand(1).small_number();
    if (step == 1) return !order.is_strict && is_below(operand(0), b, {order.is_signed, true}, depth);
    const bool stays_in_range = step < 0 && (order.is_signed ? inst.has(Flags::kNsw)
                                                             : range(operand(0)).umin().clamped(UINT32_MAX) >=
                                                                   static_cast<uint64_t>(-step));
    return stays_in_range && is_below(operand(0), b, loose, depth);
  }
  if (order.is_signed) return false;
  switch (inst.op) {
    case Opcode::kAnd: return is_below(operand(0), b, order, depth) || is_below(operand(1), b, order, depth);
    case Opcode::kURem: return is_below(operand(1), b, loose, depth);
    case Opcode::kSub: return inst.has(Flags::kNuw) && is_below(operand(0), b, order, depth);
    case Opcode::kLShr:
    case Opcode::kUDiv: return is_below(operand(0), b, order, depth);
    default: return false;
  }
}

bool BranchFacts::is_above_by_shape(Value b, Value a, Order order, unsigned depth) {
  const Inst& inst = (*fn_)[b.inst()];
  const auto operand = [&](uint32_t position) { return fn_->operand(b.inst(), position); };
  if (intrinsic_of(*fn_, b) == (order.is_signed ? Intrinsic::kSMax : Intrinsic::kUMax))
    return is_below(a, operand(1), order, depth) || is_below(a, operand(2), order, depth);
  if (inst.op != Opcode::kAdd || !inst.has(order.is_signed ? Flags::kNsw : Flags::kNuw)) return false;
  if (operand(1).is_small() && operand(1).small_number() > 0)
    return is_below(a, operand(0), {order.is_signed, false}, depth);
  return !order.is_signed && (is_below(a, operand(0), order, depth) || is_below(a, operand(1), order, depth));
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
