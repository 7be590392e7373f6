#include "refine/lockstep/expression.h"

#include <algorithm>

#include "base/hash.h"
#include "refine/lockstep/point.h"
#include "semantics/evaluate.h"

namespace theriac::refine::lockstep {
namespace {

// Samples are small and positive, so that the rewrites which rest on a known range mostly hold for them.
constexpr uint32_t kSampledBits = 14;
constexpr uint32_t kSampledAddressBits = 40;

// No sum or product of two such numbers overflows.
bool is_short(int64_t number, uint32_t width) {
  const int64_t limit = int64_t{1} << (width / 2 - 1);
  return number > -limit && number < limit;
}

bool is_integer_intrinsic(Intrinsic id) { return id >= Intrinsic::kAbs && id <= Intrinsic::kUShlSat; }

bool is_right_identity(Opcode op, uint64_t number, uint32_t width) {
  if (op == Opcode::kAnd) return number == low_mask(width);
  if (op == Opcode::kMul) return number == 1 && width > 1;
  return number == 0 && is_integer_binary(op) && !is_integer_division(op);
}

}  // namespace

semantics::Operation lane_operation(Opcode op, Flags flags, uint64_t detail, uint32_t operand_width,
                                    uint32_t result_width) {
  return {.op = op,
          .intrinsic = op == Opcode::kCall ? static_cast<Intrinsic>(detail) : Intrinsic::kNone,
          .flags = flags,
          .predicate = op == Opcode::kICmp ? static_cast<Predicate>(detail) : Predicate::kEq,
          .operand = semantics::LaneType::integer(operand_width),
          .result = semantics::LaneType::integer(result_width)};
}

bool Expression::commutes() const {
  if (kind != Kind::kOperation && kind != Kind::kOpaque) return false;
  if (op == Opcode::kICmp) return is_equality(static_cast<Predicate>(detail));
  return is_commutative(op) || (is(Opcode::kCall) && is_commutative(static_cast<Intrinsic>(detail)));
}

Place::Place(Ref address) : base(address->shape) {
  if (base->kind != Kind::kOffset || !base->operands[1]->is_number() || base->detail != 1) return;
  const uint32_t width = base->operands[1]->type.index();
  const int64_t bytes = sign_extend(base->operands[1]->detail, width);
  if (!is_short(bytes, width)) return;
  offset = bytes;
  base = base->operands[0];
}

Ref root_of(Ref address) {
  while (address->kind == Kind::kOffset || address->is_promise()) address = address->operands[0];
  return address;
}

size_t Expressions::Hash::operator()(Ref node) const {
  uint64_t hash = hash_words(node->kind, node->op, node->flags, node->type.index(), node->detail);
  for (const Ref operand : node->operands) hash = hash_mix(hash, operand->id);
  return hash;
}

bool Expressions::Same::operator()(Ref a, Ref b) const {
  return a->kind == b->kind && a->op == b->op && a->flags == b->flags && a->type == b->type &&
         a->detail == b->detail && a->limit == b->limit && std::ranges::equal(a->operands, b->operands);
}

semantics::Operation Expressions::meaning(const Expression& node) const {
  return lane_operation(node.op, node.flags, node.detail, width(node.operands[0]->type), width(node.type));
}

uint64_t Expressions::sample(const Expression& node, size_t round) const {
  const uint32_t bits = width(node.type);
  const auto of = [&](size_t i) { return node.operands[i]->fingerprint[round]; };
  if (node.is_number()) return node.detail;
  if (node.is_promise() || node.kind == Kind::kFrozen) return of(0);
  if (node.kind == Kind::kOffset) return (of(0) + of(1) * node.detail) & low_mask(bits);
  if (node.is(Opcode::kSelect)) return of(0) != 0 ? of(1) : of(2);
  if (node.kind == Kind::kOperation) {
    SmallVector<semantics::ConcreteLane, 3> lanes;
    for (size_t i = 0; i < node.operands.size(); ++i)
      lanes.push_back({WideInt(width(node.operands[i]->type), of(i)), false});
    return semantics::evaluate(meaning(node), lanes).bits.low_word();
  }
  uint64_t hash = hash_words(round, node.op, node.kind == Kind::kVariable ? node.id : node.detail);
  for (size_t i = 0; i < node.operands.size(); ++i) hash += hash_words(node.commutes() ? 0 : i, of(i));
  if (bits == 0) return hash;
  return hash & low_mask(std::clamp(bits - 1, 1U, node.type == kPtr ? kSampledAddressBits : kSampledBits));
}

Expression* Expressions::add(Expression node) {
  node.id = size();
  for (const Ref operand : node.operands) node.home = deeper(node.home, operand->home);
  node.fingerprint = {sample(node, 0), sample(node, 1)};
  Expression* stored = &nodes_.emplace_back(std::move(node));
  stored->shape = stored;
  return stored;
}

Ref Expressions::intern(Expression node) {
  if (const auto found = index_.find(&node); found != index_.end()) return *found;
  Expression* stored = add(std::move(node));
  index_.insert(stored);
  SmallVector<Ref, 3> shapes;
  for (const Ref operand : stored->operands) shapes.push_back(operand->shape);
  if (stored->is_promise()) {
    stored->shape = shapes[0];
  } else if (stored->flags != Flags::kNone || shapes != stored->operands) {
    stored->shape = rebuild(stored, Flags::kNone, shapes)->shape;
  }
  return stored;
}

Ref Expressions::number(TypeId type, uint64_t value) {
  return intern({.kind = Kind::kNumber, .type = type, .detail = value & low_mask(width(type))});
}

Expression* Expressions::variable(TypeId type, Nature nature, const Point* home) {
  return add({.kind = Kind::kVariable, .nature = nature, .type = type, .limit = 1, .home = home});
}

Ref Expressions::frozen(Ref operand, const Point* home) {
  return add(
      {.kind = Kind::kFrozen, .type = operand->type, .detail = size(), .operands = {operand}, .home = home});
}

Ref Expressions::opaque(Opcode op, Flags flags, TypeId type, uint64_t detail, std::span<const Ref> operands) {
  Expression node{.kind = Kind::kOpaque,
                  .op = op,
                  .flags = flags,
                  .type = type,
                  .detail = detail,
                  .operands = SmallVector<Ref, 3>(operands)};
  if (node.commutes() && operands[0]->id > operands[1]->id) std::swap(node.operands[0], node.operands[1]);
  return intern(std::move(node));
}

Ref Expressions::operation(Opcode op, Flags flags, TypeId type, uint64_t detail,
                           std::span<const Ref> operands) {
  const bool has_meaning = is_integer_binary(op) || op == Opcode::kICmp || op == Opcode::kPtrToInt ||
                           (op >= Opcode::kTrunc && op <= Opcode::kSExt) ||
                           (op == Opcode::kCall && is_integer_intrinsic(static_cast<Intrinsic>(detail)));
  const bool is_plain_select = op == Opcode::kSelect && operands[0]->type == kI1 && flags == Flags::kNone;
  if (!is_plain_select && (!has_meaning || width(type) == 0 || width(operands[0]->type) == 0))
    return opaque(op, flags, type, detail, operands);
  if (op == Opcode::kICmp) return compare(static_cast<Predicate>(detail), flags, operands[0], operands[1]);

  Expression node{.kind = Kind::kOperation,
                  .op = op,
                  .flags = flags,
                  .type = type,
                  .detail = detail,
                  .operands = SmallVector<Ref, 3>(operands)};
  const auto rank = [](Ref operand) { return std::pair(operand->is_number(), operand->id); };
  if (node.commutes() && rank(operands[0]) > rank(operands[1])) std::swap(node.operands[0], node.operands[1]);
  const Ref simpler = simplify(node);
  return simpler != nullptr ? simpler : intern(std::move(node));
}

Ref Expressions::fold(const Expression& node) {
  if (!std::ranges::all_of(node.operands, [](Ref operand) { return operand->is_number(); })) return nullptr;
  SmallVector<semantics::ConcreteLane, 3> lanes;
  for (const Ref operand : node.operands)
    lanes.push_back({WideInt(width(operand->type), operand->detail), false});
  const semantics::ConcreteOutcome outcome = semantics::evaluate(meaning(node), lanes);
  if (outcome.ub) return nullptr;
  return outcome.poison ? poison(node.type) : number(node.type, outcome.bits.low_word());
}

Ref Expressions::simplify(const Expression& node) {
  const Ref a = node.operands.front();
  const Ref b = node.operands.back();
  if (node.op == Opcode::kSelect) {
    if (a->is_number()) return node.operands[a->detail != 0 ? 1 : 2];
    if (node.type == kI1 && b->is_number() && node.operands[1]->is_number(b->detail ^ 1))
      return b->detail == 0 ? a : negation(a);
    return a->is_negation() ? select(a->operands[0], b, node.operands[1]) : nullptr;
  }
  if (const Ref folded = fold(node)) return folded;
  if ((node.op == Opcode::kZExt || node.op == Opcode::kSExt) && node.flags == Flags::kNone &&
      a->is(Opcode::kZExt))
    return operation(Opcode::kZExt, a->flags, node.type, 0, a->operands);
  if (!is_integer_binary(node.op) || !b->is_number()) return nullptr;
  const uint32_t bits = width(node.type);
  if (is_right_identity(node.op, b->detail, bits)) return a;
  if (node.is_negation() && a->is_negation()) return a->operands[0];
  if (node.op == Opcode::kSub && !has(node.flags, Flags::kNuw) && b->detail != uint64_t{1} << (bits - 1))
    return operation(Opcode::kAdd, node.flags, node.type, 0, std::array{a, number(node.type, 0 - b->detail)});
  return nullptr;
}

// Every comparison becomes `eq`, `ult` or `slt`, or the negation of one, with any constant on the right.
Ref Expressions::compare(Predicate predicate, Flags flags, Ref a, Ref b) {
  using enum Predicate;
  if (predicate == kNe || predicate == kUge || predicate == kSge || predicate == kUle || predicate == kSle)
    return negation(compare(inverse(predicate), flags, a, b));
  if (predicate == kUgt || predicate == kSgt) return compare(swapped(predicate), flags, b, a);
  if (predicate == kEq && std::pair(a->is_number(), a->id) > std::pair(b->is_number(), b->id))
    std::swap(a, b);
  Expression node{.kind = Kind::kOperation,
                  .op = Opcode::kICmp,
                  .flags = flags,
                  .type = kI1,
                  .detail = static_cast<uint64_t>(predicate),
                  .operands = {a, b}};
  if (const Ref folded = fold(node)) return folded;
  if (flags != Flags::kNone || a->type == kPtr) return intern(std::move(node));
  if (a->is_number() && a->detail != low_mask(width(a->type) - (predicate == kSlt ? 1 : 0)))
    return negation(compare(predicate, flags, b, number(a->type, a->detail + 1)));
  if (predicate == kEq && b->is_number()) {
    if (a->type == kI1) return b->detail != 0 ? a : negation(a);
    if (a->is(Opcode::kSelect) && a->operands[1]->is_number() && a->operands[2]->is_number())
      return select(a->operands[0], equal(a->operands[1], b), equal(a->operands[2], b));
    if ((a->is(Opcode::kZExt) || a->is(Opcode::kSExt)) && a->flags == Flags::kNone) {
      const Ref narrow = a->operands[0];
      if (b->detail <= low_mask(width(narrow->type) - (a->op == Opcode::kSExt ? 1 : 0)))
        return equal(narrow, number(narrow->type, b->detail));
    }
  }
  return intern(std::move(node));
}

// Without flags, the constant part of an address goes outermost, where `Place` finds it.
Ref Expressions::offset(Flags flags, Ref base, Ref index, uint64_t scale) {
  const auto constant_of = [&](Ref operand) {
    const int64_t value = sign_extend(operand->detail, pointer_width_);
    return operand->is_number() && is_short(value, pointer_width_) ? std::optional(value) : std::nullopt;
  };
  const std::optional<int64_t> inner =
      base->kind == Kind::kOffset && base->detail == 1 ? constant_of(base->operands[1]) : std::nullopt;
  if (const std::optional<int64_t> steps = constant_of(index);
      steps && is_short(static_cast<int64_t>(scale), pointer_width_) &&
      (*steps >= 0 || !has(flags, Flags::kNuw))) {
    const int64_t bytes = *steps * static_cast<int64_t>(scale);
    if (bytes == 0) return base;
    if (bytes > 0 && has(flags, Flags::kNusw)) flags |= Flags::kNuw;
    if (inner && base->flags == flags && (flags == Flags::kNone || (*inner < 0) == (bytes < 0)))
      return offset(flags, base->operands[0], number(index_type(), *inner + bytes), 1);
    index = number(index_type(), bytes);
    scale = 1;
  } else if (flags == Flags::kNone && !index->is_number()) {
    if (inner && base->flags == flags) return offset(offset(flags, base->operands[0], index, scale), *inner);
    if (index->is(Opcode::kAdd) && index->flags == flags && constant_of(index->operands[1]))
      return offset(flags, offset(flags, base, index->operands[0], scale), index->operands[1], scale);
  }
  return intern(
      {.kind = Kind::kOffset, .flags = flags, .type = kPtr, .detail = scale, .operands = {base, index}});
}

Ref Expressions::in_range(Ref operand, uint64_t low, uint64_t end) {
  if (operand->kind == Kind::kInRange && operand->detail == low && operand->limit == end) return operand;
  if (operand->is_number()) {
    const uint64_t mask = low_mask(width(operand->type));
    return ((operand->detail - low) & mask) < ((end - low) & mask) ? operand : poison(operand->type);
  }
  return intern(
      {.kind = Kind::kInRange, .type = operand->type, .detail = low, .limit = end, .operands = {operand}});
}

Ref Expressions::aligned(Ref operand, Align align) {
  if (align.bytes() == 1) return operand;
  return intern({.kind = Kind::kAligned, .type = kPtr, .detail = align.bytes(), .operands = {operand}});
}

Ref Expressions::is_defined(Ref operand) {
  if (operand->kind <= Kind::kPoison) return truth(operand->is_number());
  return intern({.kind = Kind::kIsDefined, .type = kI1, .operands = {operand}});
}

Ref Expressions::is_accessible(Ref address, uint64_t size, Align align) {
  if (size == 0) return truth(true);
  if (address->kind <= Kind::kPoison) return truth(false);
  return intern({.kind = Kind::kIsAccessible,
                 .type = kI1,
                 .detail = size,
                 .limit = align.bytes(),
                 .operands = {address}});
}

Ref Expressions::rebuild(Ref original, Flags flags, std::span<const Ref> operands) {
  switch (original->kind) {
    case Kind::kOperation: return operation(original->op, flags, original->type, original->detail, operands);
    case Kind::kOffset: return offset(flags, operands[0], operands[1], original->detail);
    case Kind::kInRange: return in_range(operands[0], original->detail, original->limit);
    case Kind::kAligned: return aligned(operands[0], Align::of(original->detail));
    case Kind::kIsDefined: return is_defined(operands[0]);
    case Kind::kIsAccessible: return is_accessible(operands[0], original->detail, Align::of(original->limit));
    default:
      assert(original->kind == Kind::kOpaque);
      return opaque(original->op, flags, original->type, original->detail, operands);
  }
}

}  // namespace theriac::refine::lockstep
