// How often a loop goes round: the solutions of its exit tests.
//
// A test has the form `start + step * k  predicate  bound`, where k counts the back edges taken, the step is
// a constant, and the loop goes on while the test holds. The exit count is the least k for which it fails, in
// the wrapping arithmetic of the tested value. With d the distance from the start to the bound in the
// direction of the step, and s the size of the step:
//
//   !=          k = d / s                    if s divides d
//   <   >       k = (d - 1) / s + 1          if the test holds at the start, and else 0
//   <=  >=      k = d / s + 1                likewise
//
// The first line holds modulo 2^width. Write s as an odd number times 2^t: a solution exists if 2^t divides
// d, and the least is d times the inverse of the odd part, shifted right by t.
//
// The other lines assume that the value passes the bound without wrapping around. Its last step ends at most
// s - 1 beyond a strict bound, and s beyond another. So either the bound's range leaves that much room, or
// the increment has a flag by which the wrapped value would be poison. The flag counts only if the loop is
// sure to branch on that poison, so it must have no other way out.
//
// `holds_on_entry` removes the condition of those lines where a branch above the loop has tested it. Steps
// that are no constants, and tests of two varying values, have no count.
#include <bit>

#include "analysis/induction.h"
#include "cfg/edit.h"
#include "cfg/loop_hints.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {
namespace {

constexpr unsigned kMaxGuards = 12;
constexpr unsigned kMaxExitTestDepth = 3;

bool is_less(Predicate p) {
  return p == Predicate::kUlt || p == Predicate::kUle || p == Predicate::kSlt || p == Predicate::kSle;
}

bool is_strict(Predicate p) {
  return p == Predicate::kUlt || p == Predicate::kUgt || p == Predicate::kSlt || p == Predicate::kSgt;
}

// `ule` for `ult`, and the other way round.
Predicate with_other_strictness(Predicate p) { return inverse(swapped(p)); }

bool implies(Predicate known, Predicate wanted) {
  return known == wanted ||
         (is_strict(known) && (wanted == Predicate::kNe || wanted == with_other_strictness(known)));
}

// By Newton's iteration, which doubles the number of right bits each time.
uint64_t inverse_of_odd(uint64_t number) {
  // An odd number is its own inverse in the low 3 bits, so five steps give 96.
  constexpr int kSteps = 5;
  assert(number % 2 == 1);
  uint64_t inverse = number;
  for (int i = 0; i < kSteps; ++i) inverse *= 2 - number * inverse;
  return inverse;
}

WideInt number_of(uint32_t width, int64_t number) { return WideInt::from_signed(width, number); }

}  // namespace

std::optional<uint64_t> ExitCount::as_constant() const {
  const std::optional<int64_t> number = distance.as_constant();
  if (condition || !number) return std::nullopt;
  return (static_cast<uint64_t>(*number) & low_mask(distance.width())) / divisor + addend;
}

Value ExitCount::expand(const Function& fn, Builder& builder) const {
  const auto number = [&](uint64_t value) {
    return fn.constants().integer(WideInt(distance.width(), value));
  };
  if (const std::optional<uint64_t> known = as_constant()) return number(*known);
  Value count = distance.expand(fn, builder);
  if (divisor > 1) {
    count = std::has_single_bit(divisor)
                ? builder.binary(Opcode::kLShr, count, number(std::countr_zero(divisor)))
                : builder.binary(Opcode::kUDiv, count, number(divisor));
  }
  if (addend != 0) count = builder.binary(Opcode::kAdd, count, number(addend));
  if (!condition) return count;
  const Value left = condition->left.expand(fn, builder);
  const Value right = condition->right.expand(fn, builder);
  return builder.select(builder.compare(condition->predicate, left, right), count, number(0));
}

std::optional<ExitTest> Inductions::exit_test(LoopId loop, BlockId exiting) const {
  const std::optional<CompareRef> compare = as_icmp(fn_, branch_condition(fn_, exiting));
  if (!compare || loops_.loop_of(exiting) != loop) return std::nullopt;
  const bool stays_if_true = loops_.contains(loop, fn_.successor(exiting, 0));
  if (stays_if_true == loops_.contains(loop, fn_.successor(exiting, 1))) return std::nullopt;
  for (const Edge edge : fn_.predecessors(loops_.header(loop))) {
    if (loops_.contains(loop, edge.block) && !dominators_.dominates(exiting, edge.block)) return std::nullopt;
  }
  const Predicate predicate = stays_if_true ? compare->predicate() : inverse(compare->predicate());
  const Value left = compare->left();
  const Value right = compare->right();
  if (loops_.is_invariant(loop, right)) return ExitTest{compare->id(), predicate, left, right};
  if (loops_.is_invariant(loop, left)) return ExitTest{compare->id(), swapped(predicate), right, left};
  return std::nullopt;
}

std::optional<ExitCount> Inductions::exit_count(LoopId loop, BlockId exiting) {
  const std::optional<ExitTest> exit = exit_test(loop, exiting);
  const std::optional<AddRecurrence> varying = exit ? recurrence(loop, exit->varying) : std::nullopt;
  if (!varying || varying->step.as_constant().value_or(0) == 0) return std::nullopt;
  const uint32_t width = varying->start.width();
  const std::optional<Affine> start =
      varying->base ? varying->start.plus(Affine(width, {varying->base, false, 1})) : varying->start;
  const std::optional<Affine> bound = flattened(loop, exit->bound);
  if (!start || !bound || exit->predicate == Predicate::kEq) return std::nullopt;

  const Bounded test{exit->predicate, *start, *varying->step.as_constant(), *bound, varying->no_wrap};
  return test.predicate == Predicate::kNe ? count_until_equal(loop, test)
                                          : count_until_passed(loop, *exit, test);
}

std::optional<ExitCount> Inductions::count_until_equal(LoopId loop, const Bounded& test) {
  const std::optional<Affine> distance =
      test.step > 0 ? test.bound.minus(test.start) : test.start.minus(test.bound);
  if (!distance) return std::nullopt;
  const uint64_t stride = magnitude(test.step);
  const auto twos = static_cast<uint32_t>(std::countr_zero(stride));
  const auto is_multiple = [&](int64_t factor, uint32_t more_twos) {
    return static_cast<uint32_t>(std::countr_zero(static_cast<uint64_t>(factor))) + more_twos >= twos;
  };
  const bool is_hit =
      is_multiple(distance->constant_part(), 0) &&
      std::ranges::all_of(distance->terms(), [&](const Affine::Term& term) {
        const bool is_integer = fn_.types().integer_width(fn_.type_of(term.value)) != 0;
        return is_multiple(term.factor, 0) ||
               (is_integer && is_multiple(term.factor, facts_.known_bits(term.value).trailing_zeros()));
      });
  assert(stride != 0);
  // The least k with stride * k = distance, in wrapping arithmetic.
  if (is_hit)
    return ExitCount{.distance = distance->times(static_cast<int64_t>(inverse_of_odd(stride >> twos))),
                     .divisor = uint64_t{1} << twos};
  // Stepping over the bound would end in a branch on poison.
  if (test.no_wrap != Flags::kNone && has_one_way_out(loop))
    return ExitCount{.distance = *distance, .divisor = stride};
  return std::nullopt;
}

std::optional<ExitCount> Inductions::count_until_passed(LoopId loop, const ExitTest& exit, Bounded test) {
  assert(test.step != 0 && !is_equality(test.predicate) && test.start.width() == test.bound.width());
  const uint32_t width = test.start.width();
  const bool rises = test.step > 0;
  const bool by_sign = is_signed(test.predicate);
  const uint64_t stride = magnitude(test.step);
  // The bounds check of a falling subscript fails at once, or else when the subscript wraps below zero.
  if (test.predicate == Predicate::kUlt && test.step == -1) {
    ExitCount count{.distance = test.start.plus(1)};
    if (!holds_on_entry(loop, test.predicate, test.start, test.bound))
      count.condition = {test.predicate, test.start, test.bound};
    return count;
  }
  if (is_less(test.predicate) != rises) return std::nullopt;
  // How far a value can go in the direction of the step, or against it, without wrapping.
  const auto room = [&](const IntRange& range, bool upwards) {
    if (upwards) return (by_sign ? WideInt::signed_max(width) - range.smax() : ~range.umax()).low_word();
    return (by_sign ? range.smin() - WideInt::signed_min(width) : range.umin()).low_word();
  };
  const bool is_pointer = fn_.types().is_pointer(fn_.type_of(exit.bound));
  const uint64_t room_beyond = is_pointer ? 0 : room(facts_.range(exit.bound), rises);
  const uint64_t overshoot = is_strict(test.predicate) ? stride - 1 : stride;
  if (room_beyond < overshoot) {
    // Only the flags rule out a wrap, and only if the loop cannot leave in another way before it.
    if (!has(test.no_wrap, by_sign ? Flags::kNsw : Flags::kNuw) || !has_one_way_out(loop))
      return std::nullopt;
  }

  std::optional<Affine> distance = rises ? test.bound.minus(test.start) : test.start.minus(test.bound);
  if (!distance) return std::nullopt;
  // The distance to the last value that passes the test.
  if (is_strict(test.predicate)) distance = distance->plus(-1);
  ExitCount count{.distance = *distance, .divisor = stride, .addend = 1};
  if (!holds_on_entry(loop, test.predicate, test.start, test.bound)) {
    if (holds_on_entry(loop, inverse(test.predicate), test.start, test.bound))
      return ExitCount{.distance = {width, 0}};
    // A rotated loop's guard has tested the value one step before the start.
    const bool can_step_back =
        (stride == 1 && is_strict(test.predicate)) || room(range_of(test.start), !rises) >= stride;
    if (can_step_back &&
        holds_on_entry(loop, test.predicate,
                       test.start.plus(rises ? -static_cast<int64_t>(stride) : static_cast<int64_t>(stride)),
                       test.bound))
      return ExitCount{.distance = distance->plus(static_cast<int64_t>(stride)), .divisor = stride};
    count.condition = {test.predicate, test.start, test.bound};
  }
  if (stride == 1) {
    count.distance = count.distance.plus(static_cast<int64_t>(count.addend));
    count.addend = 0;
  }
  return count;
}

bool Inductions::has_one_way_out(LoopId loop) const {
  if (loops_.exit_edges(loop).size() != 1) return false;
  for (const BlockId block : loops_.blocks(loop)) {
    if (loops_.loop_of(block) != loop && !fn_.attributes().has(Attribute::kMustProgress) &&
        !loops_.find_hint(loops_.loop_of(block), loop_hint::kMustProgress))
      return false;
    for (const InstId id : fn_.insts(block)) {
      if (!effects(fn_, id).falls_through()) return false;
    }
  }
  return true;
}

IntRange Inductions::range_of(const Affine& sum) {
  const uint32_t width = sum.width();
  IntRange range(number_of(width, sum.constant_part()));
  for (const Affine::Term& term : sum.terms()) {
    if (fn_.types().is_pointer(fn_.type_of(term.value))) return IntRange::full(width);
    IntRange own = facts_.range(term.value);
    if (own.width() > width) own = own.trunc(width);
    if (own.width() < width) own = term.is_signed ? own.sext(width) : own.zext(width);
    range = term.factor == -1
                ? range.sub(own)
                : range.add(term.factor == 1 ? own
                                             : IntRange::binary(Opcode::kMul, Flags::kNone, own,
                                                                IntRange(number_of(width, term.factor))));
  }
  return range;
}

bool Inductions::holds_on_entry(LoopId loop, Predicate predicate, const Affine& left, const Affine& right) {
  if (const std::optional<bool> known = IntRange::compare(predicate, range_of(left), range_of(right)))
    return *known;
  BlockId below = loops_.header(loop);
  for (unsigned i = 0; i < kMaxGuards; ++i) {
    const BlockId block = dominators_.parent(below);
    if (!block) break;
    const Value condition = branch_condition(fn_, block);
    for (uint32_t side = 0; side < 2 && condition; ++side) {
      if (fn_.successor(block, side) == below && dominators_.edge_dominates(block, side, below) &&
          condition_implies(loop, condition, side == 0, {predicate, left, right}, 0))
        return true;
    }
    below = block;
  }
  return false;
}

bool Inductions::condition_implies(LoopId loop, Value condition, bool truth,
                                   const ExitCount::Condition& wanted, unsigned depth) {
  if (depth == kMaxExitTestDepth) return false;
  if (const auto both = conjuncts_of(fn_, condition, truth)) {
    return condition_implies(loop, both->first, truth, wanted, depth + 1) ||
           condition_implies(loop, both->second, truth, wanted, depth + 1);
  }
  const std::optional<CompareRef> compare = as_icmp(fn_, condition);
  if (!compare || width_of(compare->left()) != wanted.left.width()) return false;
  const std::optional<Affine> left = flattened(loop, compare->left());
  const std::optional<Affine> right = flattened(loop, compare->right());
  if (!left || !right) return false;

  const auto follows_from = [&](Predicate known, const Affine& subject, const Affine& other) {
    if (subject == wanted.left && other == wanted.right && implies(known, wanted.predicate)) return true;
    const auto distance_to = [&](const Affine& side) {
      const std::optional<Affine> shift = side.minus(subject);
      return shift && shift->as_constant() ? shift : std::nullopt;
    };
    const std::optional<Affine> to_left = distance_to(wanted.left);
    const std::optional<Affine> to_right = distance_to(wanted.right);
    // `holds_on_entry` has tried the ranges as they are.
    if (!to_left && !to_right) return false;
    const std::optional<IntRange> allowed = IntRange::satisfying(known, range_of(other));
    const auto narrowed = [&](const Affine& side, const std::optional<Affine>& shift) {
      return allowed && shift ? range_of(side).intersect(allowed->add(range_of(*shift))) : range_of(side);
    };
    return IntRange::compare(wanted.predicate, narrowed(wanted.left, to_left),
                             narrowed(wanted.right, to_right)) == true;
  };
  const Predicate known = truth ? compare->predicate() : inverse(compare->predicate());
  return follows_from(known, *left, *right) || follows_from(swapped(known), *right, *left);
}

std::optional<ExitCount> Inductions::back_edge_count(LoopId loop) {
  const SmallVector<BlockId> exiting = loops_.exiting_blocks(loop);
  return exiting.size() == 1 ? exit_count(loop, exiting[0]) : std::nullopt;
}

std::optional<uint64_t> Inductions::max_back_edge_count(LoopId loop) {
  std::optional<uint64_t> least;
  BlockId block = loops_.latch(loop);
  for (unsigned i = 0; i < kMaxGuards && loops_.contains(loop, block);
       ++i, block = dominators_.parent(block)) {
    const std::optional<ExitCount> count = exit_count(loop, block);
    if (!count) continue;
    uint64_t limit = range_of(count->distance).umax().low_word() / count->divisor + count->addend;
    // The values before the exit all differ, and all pass the test.
    const std::optional<ExitTest> test = exit_test(loop, block);
    if (test && limit > 0 && !is_equality(test->predicate) &&
        fn_.types().integer_width(fn_.type_of(test->bound)) != 0) {
      const std::optional<IntRange> passing =
          IntRange::satisfying(test->predicate, facts_.range(test->bound));
      if (passing) limit = std::min(limit - 1, passing->span().low_word()) + 1;
    }
    least = std::min(limit, least.value_or(limit));
  }
  return least;
}

}  // namespace theriac
