#include "refine/lockstep/facts.h"

#include <algorithm>
#include <ranges>

namespace theriac::refine::lockstep {
namespace {

constexpr size_t kMaxMentions = 4;
constexpr unsigned kMentionReach = 3;
constexpr unsigned kDefinedReach = 12;

bool is_surely_defined(Ref value) {
  return value->is_number() || value->kind == Kind::kFrozen ||
         (value->kind == Kind::kVariable &&
          (value->nature == Nature::kConstant || value->nature >= Nature::kSlot));
}

// Whether a defined result can come from only one value of this operand, given those of the others.
bool is_injective(const Expressions& expressions, Ref value, size_t operand) {
  if (value->is_promise()) return true;
  if (value->kind == Kind::kOffset) return operand == 0 || value->detail == 1 || value->flags != Flags::kNone;
  switch (value->op) {
    case Opcode::kAdd:
    case Opcode::kSub:
    case Opcode::kXor:
    case Opcode::kZExt:
    case Opcode::kSExt: return true;
    case Opcode::kShl:
    case Opcode::kTrunc: return operand == 0 && value->flags != Flags::kNone;
    case Opcode::kSelect:
      return value->operands[1]->is_number() && value->operands[2]->is_number() &&
             value->operands[1] != value->operands[2];
    case Opcode::kPtrToInt: return expressions.width(value->type) >= expressions.width(kPtr);
    default: return false;
  }
}

bool may_make_poison(const Expressions& expressions, Ref value) {
  if (value->flags != Flags::kNone || (value->kind != Kind::kOperation && value->kind != Kind::kOffset))
    return true;
  if (value->is(Opcode::kCall))
    return info(static_cast<Intrinsic>(value->detail)).poison != PoisonCause::kNone;
  return is_shift(value->op) &&
         !(value->operands[1]->is_number() && value->operands[1]->detail < expressions.width(value->type));
}

bool is_test_for_number(Ref condition) {
  return condition->is(Opcode::kICmp) && static_cast<Predicate>(condition->detail) == Predicate::kEq &&
         condition->operands[1]->is_number();
}

}  // namespace

Facts::Facts(Expressions& expressions) : expressions_(expressions), points_(1) {
  points_.front().far_ancestor = root();
}

Point* Facts::below(const Point* parent) {
  const Point* far = parent->far_ancestor;
  const bool joins_two_skips = parent->depth - far->depth == far->depth - far->far_ancestor->depth;
  return &points_.emplace_back(
      Point{parent, joins_two_skips ? far->far_ancestor : parent, parent->depth + 1});
}

void Facts::note(Ref subject, Topic topic, const Point* point, Ref what) {
  if (notes_.size() <= subject->id) notes_.resize(2 * size_t{expressions_.size()});
  notes_[subject->id].push_back({topic, point, what});
  noted_.push_back(subject->id);
}

void Facts::forget_since(size_t mark) {
  for (; noted_.size() > mark; noted_.pop_back()) notes_[noted_.back()].pop_back();
}

const Facts::Note* Facts::find(Ref subject, Topic topic, const Point* at) const {
  if (notes_.size() <= subject->id) return nullptr;
  for (const Note& one : std::views::reverse(notes_[subject->id])) {
    if (one.topic == topic && dominates(one.point, at)) return &one;
  }
  return nullptr;
}

const Point* Facts::assume(const Point* at, Ref condition) {
  if (const std::optional<bool> known = truth(condition, at)) return *known ? at : nullptr;
  Point* point = below(at);
  point->fact = condition;
  if (condition->kind >= Kind::kIsDefined) {
    if (condition->kind == Kind::kIsAccessible)
      note(condition->operands[0], Topic::kAccess, point, condition);
    note_defined(condition->operands[0], /*is_stable=*/true, point, kDefinedReach);
  } else {
    note_defined(condition, /*is_stable=*/true, point, kDefinedReach);
    note_truth(condition, true, point);
  }
  return point;
}

const Point* Facts::assume_refinement(const Point* at, Ref source, Ref target) {
  Point* point = below(at);
  point->fact = target;
  point->refined = source;
  note(target, Topic::kRefinement, point, source);
  return point;
}

void Facts::note_truth(Ref condition, bool value, const Point* point) {
  const auto& operands = condition->operands;
  if (condition->is_negation()) return note_truth(operands[0], !value, point);
  note(condition, Topic::kTruth, point, expressions_.truth(value));
  note_defined(condition, /*is_stable=*/true, point, kDefinedReach);
  if (condition->is(value ? Opcode::kAnd : Opcode::kOr)) {
    for (const Ref operand : operands) note_truth(operand, value, point);
  } else if (condition->is(Opcode::kSelect) &&
             (operands[1]->is_number(value ? 0 : 1) || operands[2]->is_number(value ? 0 : 1))) {
    const bool takes_first = operands[2]->is_number(value ? 0 : 1);
    note_truth(operands[0], takes_first, point);
    note_truth(operands[takes_first ? 1 : 2], value, point);
  } else {
    note_mentions(condition, point, kMentionReach);
  }
  if (value && is_test_for_number(condition)) {
    note(operands[0], Topic::kNumber, point, operands[1]);
    note_defined(operands[0], /*is_stable=*/true, point, kDefinedReach);
  }
}

void Facts::note_defined(Ref value, bool is_stable, const Point* point, unsigned reach) {
  if (is_surely_defined(value) ||
      find(value, is_stable ? Topic::kStable : Topic::kNotPoison, point) != nullptr)
    return;
  note(value, Topic::kNotPoison, point);
  if (is_stable) note(value, Topic::kStable, point);
  if (value->kind == Kind::kOpaque || reach == 0) return;
  for (size_t i = 0; i < (value->is(Opcode::kSelect) ? 1 : value->operands.size()); ++i)
    note_defined(value->operands[i], is_stable && is_injective(expressions_, value, i), point, reach - 1);
}

void Facts::note_mentions(Ref value, const Point* point, unsigned reach) {
  if (value->is_number()) return;
  note(value, Topic::kMention, point);
  if (value->kind == Kind::kOpaque || reach == 0) return;
  for (const Ref operand : value->operands) note_mentions(operand, point, reach - 1);
}

void Facts::find_mentions(Ref value, const Point* at, std::vector<const Point*>& found) const {
  if (notes_.size() <= value->id) return;
  size_t count = 0;
  for (const Note& one : std::views::reverse(notes_[value->id])) {
    if (one.topic != Topic::kMention || !dominates(one.point, at)) continue;
    if (std::ranges::count(found, one.point) == 0) found.push_back(one.point);
    if (++count == kMaxMentions) return;
  }
}

bool Facts::is_assumed_refinement(Ref source, Ref target, const Point* at) const {
  return target->id < notes_.size() && std::ranges::any_of(
                                           notes_[target->id],
                                           [&](const Note& one) {
                                             return one.topic == Topic::kRefinement && one.what == source &&
                                                    dominates(one.point, at);
                                           });
}

Ref Facts::access_to(Ref address, const Point* at) const {
  const Note* found = find(address, Topic::kAccess, at);
  return found != nullptr ? found->what : nullptr;
}

Ref Facts::number_of(Ref value, const Point* at, unsigned reach) const {
  if (value->is_number()) return value;
  if (const Note* found = find(value, Topic::kNumber, at)) return found->what;
  if (reach == 0) return nullptr;
  if (value->kind == Kind::kFrozen) return number_of(value->operands[0], at, reach - 1);
  if (!value->is(Opcode::kSelect)) return nullptr;
  const std::optional<bool> choice = truth(value->operands[0], at, reach - 1);
  return choice ? number_of(value->operands[*choice ? 1 : 2], at, reach - 1) : nullptr;
}

std::optional<bool> Facts::truth(Ref condition, const Point* at, unsigned reach) const {
  const auto& operands = condition->operands;
  if (condition->is_number()) return condition->detail != 0;
  if (condition->kind == Kind::kIsDefined)
    return is_defined(operands[0], at) ? std::optional(true) : std::nullopt;
  if (condition->kind == Kind::kIsAccessible)
    return access_to(operands[0], at) == condition ? std::optional(true) : std::nullopt;
  if (condition->is_negation()) {
    const std::optional<bool> inner = truth(operands[0], at, reach);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (const Note* found = find(condition, Topic::kTruth, at)) return found->what->detail != 0;
  if (reach == 0) return std::nullopt;
  if (condition->kind == Kind::kFrozen) return truth(operands[0], at, reach - 1);
  if (condition->is(Opcode::kSelect)) {
    const std::optional<bool> choice = truth(operands[0], at, reach - 1);
    const bool is_moot = operands[1] == operands[2] && is_not_poison(operands[0], at);
    return choice || is_moot ? truth(operands[choice == true ? 1 : 2], at, reach - 1) : std::nullopt;
  }
  // An `or disjoint` of two truths is poison.
  if ((condition->is(Opcode::kAnd) || condition->is(Opcode::kOr)) && condition->flags == Flags::kNone) {
    const bool dominant = condition->op == Opcode::kOr;
    const std::optional<bool> first = truth(operands[0], at, reach - 1);
    const std::optional<bool> second = truth(operands[1], at, reach - 1);
    if ((first == dominant && is_not_poison(operands[1], at)) ||
        (second == dominant && is_not_poison(operands[0], at)))
      return dominant;
    return first == second ? first : std::nullopt;
  }
  if (!condition->is(Opcode::kICmp) || !operands[1]->is_number()) return std::nullopt;
  const Ref number = number_of(operands[0], at, reach - 1);
  if (number == nullptr) return std::nullopt;
  const Ref result = expressions_.rebuild(condition, condition->flags, std::array{number, operands[1]});
  return result->is_number() ? std::optional(result->detail != 0) : std::nullopt;
}

bool Facts::is_not_poison(Ref value, const Point* at, unsigned reach) const {
  if (is_surely_defined(value) || value->kind == Kind::kUndef ||
      find(value, Topic::kNotPoison, at) != nullptr)
    return true;
  return reach != 0 && !may_make_poison(expressions_, value) &&
         std::ranges::all_of(value->operands, [&](Ref one) { return is_not_poison(one, at, reach - 1); });
}

bool Facts::is_stable(Ref value, const Point* at, unsigned reach) const {
  if (is_surely_defined(value) || value->kind == Kind::kPoison || find(value, Topic::kStable, at) != nullptr)
    return true;
  return reach != 0 && !value->operands.empty() && value->kind != Kind::kOpaque &&
         std::ranges::all_of(value->operands, [&](Ref one) { return is_stable(one, at, reach - 1); });
}

}  // namespace theriac::refine::lockstep
