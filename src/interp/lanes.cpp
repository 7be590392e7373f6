// Lane-wise operations on any values, by way of the semantics that the folder and the prover use.
#include <algorithm>

#include "base/small_vector.h"
#include "interp/machine.h"
#include "semantics/evaluate.h"
#include "semantics/poison/numbers.h"

namespace theriac::interp {
namespace {

using semantics::ConcreteLane;
using Lanes = std::span<const ConcreteLane>;

constexpr unsigned kFillings = 12;

std::string why_wrapped(const semantics::Operation& op, Lanes in) {
  semantics::Operation signed_only = op;
  signed_only.flags &= Flags::kNsw;
  const bool is_signed = semantics::evaluate(signed_only, in).poison;
  const auto text = [&](const WideInt& x) {
    return is_signed ? x.to_signed_string() : x.to_unsigned_string();
  };
  std::string what = text(in[0].bits);
  if (op.op != Opcode::kTrunc)
    what += (op.op == Opcode::kAdd   ? " + "
             : op.op == Opcode::kSub ? " - "
             : op.op == Opcode::kMul ? " * "
                                     : " << ") +
            text(in[1].bits);
  return what + " overflows i" + std::to_string(op.result.width) + ", and the " +
         std::string(opcode_name(op.op)) + (is_signed ? " is nsw" : " is nuw");
}

std::string why_poison(const semantics::Operation& op, Lanes in) {
  const std::string a = in.front().bits.to_signed_string();
  const std::string b = in.back().bits.to_signed_string();
  const std::string name(op.op == Opcode::kCall ? intrinsic_name(op.intrinsic) : opcode_name(op.op));
  const std::string type = "i" + std::to_string(op.result.width);
  if (is_shift(op.op) && in[1].bits.clamped(op.result.width) == op.result.width)
    return "a shift by " + in[1].bits.to_unsigned_string() + " is too far for " + type;
  if (has_any(op.flags, Flags::kNsw | Flags::kNuw)) return why_wrapped(op, in);
  if (has(op.flags, Flags::kExact))
    return a + (is_shift(op.op) ? " >> " : " / ") + b + " loses bits, and the " + name + " is exact";
  if (has(op.flags, Flags::kDisjoint)) return a + " and " + b + " share a bit, and the or is disjoint";
  if (has(op.flags, Flags::kNonNeg)) return a + " is negative, and the " + name + " is nneg";
  if (has(op.flags, Flags::kSameSign)) return a + " and " + b + " differ in sign, and the icmp is samesign";
  if (op.op == Opcode::kFPToSI || op.op == Opcode::kFPToUI)
    return std::to_string(Float(op.operand.format, in[0].bits).to_double()) + " does not fit the " + type +
           " of the " + name;
  if (has_any(op.flags, Flags::kNoNans | Flags::kNoInfs))
    return "the " + name + " meets a NaN or infinity that its flags rule out";
  return "llvm." + name + " is not defined for these operands, the first of which is " + a;
}

void require_computable(const semantics::Operation& op, Lanes in) {
  bool computable = !op.result.is_float() || op.result.format != FloatFormat::kPpcDoubleDouble;
  for (const ConcreteLane& lane : in) {
    if (op.operand.is_float() && op.operand.width > 64 && lane.bits.width() == op.operand.width)
      computable &= Float(op.operand.format, lane.bits).is_computable();
  }
  if (!computable) throw Failure{"cannot compute with ppc_fp128, or with an invalid x86_fp80"};
}

}  // namespace

uint64_t Machine::random() {
  uint64_t word = random_state_ += 0x9e3779b97f4a7c15;
  word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
  word = (word ^ word >> 27) * 0x94d049bb133111eb;
  return word ^ word >> 31;
}

Machine::Scalar Machine::scalar_at(const Cell* cells, uint32_t width) {
  if (width <= 64)
    return {{width, cells->bits}, {width, cells->unknown}, cells->origin, {width, cells->poison()}};
  SmallVector<uint64_t> bits;
  SmallVector<uint64_t> unknown;
  SmallVector<uint64_t> poison;
  uint32_t origin = 0;
  for (const Cell& cell : std::span(cells, cells_for(width))) {
    bits.push_back(cell.bits);
    unknown.push_back(cell.unknown);
    poison.push_back(cell.poison());
    origin = std::max(origin, cell.origin);
  }
  const auto number = [&](const SmallVector<uint64_t>& words) {
    return WideInt::from_words(width, {words.data(), words.size()});
  };
  return {number(bits), number(unknown), origin, number(poison)};
}

void Machine::put(const Scalar& scalar, Cell* cells) {
  for (size_t i = 0; i < scalar.bits.words().size(); ++i)
    cells[i] = Cell::mixed(scalar.bits.words()[i], scalar.unknown.words()[i], scalar.poison.words()[i],
                           scalar.origin);
}

Machine::Scalar Machine::poisoned(uint32_t width, uint32_t origin) {
  return {{width, 0}, WideInt::all_ones(width), origin, WideInt::all_ones(width)};
}

Machine::Scalar Machine::poison(uint32_t width, const std::string& reason) {
  return poisoned(width, create_poison(reason));
}

WideInt Machine::choose(const WideInt& free) {
  SmallVector<uint64_t> words(free.words().size());
  for (uint64_t& word : words) word = settings_.seed == 0 || free.is_zero() ? 0 : random();
  return WideInt::from_words(free.width(), {words.data(), words.size()});
}

// The extremes, with and without sign and in each combination; the other operand; then chance.
WideInt Machine::filling(const semantics::Operation& op, std::span<const Scalar> in, size_t index,
                         unsigned round) {
  const Scalar& own = in[index];
  const uint32_t width = own.bits.width();
  WideInt bits = (round >> index % 2 & 1) != 0 ? WideInt::all_ones(width) : WideInt(width, 0);
  if (round >= 4) bits = bits ^ WideInt::signed_min(width);
  if (round >= 8)
    bits = round == 8 ? in[in.size() - 1 - index].bits.zext(width) : WideInt::from_signed(width, random());
  if (op.operand.is_float() && op.operand.width > 64 && round % 4 != 0 && round % 4 != 3) bits = {width, 0};
  return (own.bits & ~own.unknown) | (bits & own.unknown & ~own.poison);
}

// Tries several fillings of the undef bits. A bit of the result is undef only if two of them disagree on
// it, so this may miss an undef bit but never invents one.
Machine::Scalar Machine::compute_unknown(const semantics::Operation& op, std::span<const Scalar> in) {
  std::optional<Scalar> result;
  SmallVector<ConcreteLane> lanes(in.size());
  for (unsigned round = 0; round < kFillings; ++round) {
    for (size_t i = 0; i < in.size(); ++i) lanes[i] = {filling(op, in, i, round), false};
    const auto is_invalid = [&](const ConcreteLane& lane) {
      return op.operand.is_float() && lane.bits.width() == op.operand.width &&
             !Float(op.operand.format, lane.bits).is_computable();
    };
    if (std::ranges::any_of(lanes, is_invalid)) continue;
    const semantics::ConcreteOutcome outcome = semantics::evaluate(op, {lanes.data(), lanes.size()});
    if (outcome.ub)
      throw UndefinedBehavior{"division with an undef operand, which may make it overflow or divide by zero"};
    if (outcome.poison) continue;
    if (!result) result = {outcome.bits, {op.result.width, 0}};
    result->unknown = result->unknown | (result->bits ^ outcome.bits);
  }
  return result.value_or(Scalar{{op.result.width, 0}, WideInt::all_ones(op.result.width)});
}

// For operands with poison. If they have undef too, a bit is poison only if every filling of that says so.
Machine::Scalar Machine::compute_by_definition(const semantics::Operation& op, std::span<const Scalar> in) {
  const Scalar& a = in.front();
  const Scalar& b = in.back();
  Scalar result = poisoned(op.result.width, a.origin != 0 ? a.origin : b.origin);
  WideInt undef(op.result.width, 0);
  SmallVector<WideInt> choices;  // the same in each round
  for (unsigned round = 0; round < (a.unknown == a.poison && b.unknown == b.poison ? 1 : kFillings);
       ++round) {
    size_t used = 0;
    const auto chooser = [&](const WideInt& free) {
      if (!free.is_zero()) note_choice();
      if (used == choices.size()) choices.push_back(choose(free));
      return choices[used++];
    };
    const WideInt x = filling(op, in, 0, round);
    const WideInt y = in.size() == 1 ? x : filling(op, in, 1, round);
    const auto value =
        semantics::apply(settings_.dialect.semantics, op, {x, a.poison}, {y, b.poison}, chooser);
    if (!value && y.is_zero() && b.origin != 0) throw UndefinedBehavior{"division by poison", b.origin};
    if (!value && y.is_zero())
      throw UndefinedBehavior{b.unknown.is_zero() ? "division by zero" : "division by undef"};
    if (!value) throw UndefinedBehavior{"division overflows for some value of its poison", result.origin};
    undef = undef | ((result.bits ^ value->bits) & ~result.poison & ~value->mask);
    result.bits = result.bits | (value->bits & result.poison);
    result.poison = result.poison & value->mask;
  }
  result.unknown = result.poison | undef;
  return result;
}

void Machine::select_on_poison(const Cell& condition, const Cell* first, const Cell* second, uint32_t width,
                               Cell* out) {
  const auto masked = [&](const Cell* cells) {
    const Scalar arm = scalar_at(cells, width);
    return semantics::MaskedNumber{arm.bits & ~arm.unknown, arm.poison};
  };
  const std::optional<bool> takes_first =
      semantics::selects_first(settings_.dialect.semantics, {{1, 0}, {1, 1}}, masked(first), masked(second),
                               [&](const WideInt& free) { return choose(free); });
  if (!takes_first) return put(poisoned(width, condition.origin), out);
  if (masked(first) != masked(second)) note_choice();
  std::copy_n(*takes_first ? first : second, cells_for(width), out);
}

Machine::Scalar Machine::compute_lane(const semantics::Operation& op, std::span<const Scalar> in,
                                      bool is_intrinsic) {
  SmallVector<ConcreteLane> storage;
  uint32_t origin = 0;
  bool has_undef = false;
  for (const Scalar& scalar : in) {
    storage.push_back({scalar.bits, scalar.origin != 0});
    origin = origin != 0 ? origin : scalar.origin;
    has_undef |= !scalar.unknown.is_zero();
  }
  if (origin != 0 && !settings_.dialect.semantics.is_default() && !is_intrinsic && is_contested(op))
    return compute_by_definition(op, in);
  const Lanes lanes(storage.data(), storage.size());
  if (is_integer_division(op.op) && in[1].origin != 0)
    throw UndefinedBehavior{"division by poison", in[1].origin};
  if (origin != 0 && !is_integer_division(op.op)) return poisoned(op.result.width, origin);
  if (origin == 0 && has_undef) return compute_unknown(op, in);
  require_computable(op, lanes);
  semantics::ConcreteOutcome outcome = semantics::evaluate(op, lanes);
  if (outcome.ub && in[1].bits.is_zero()) throw UndefinedBehavior{"division by zero"};
  if (outcome.ub)
    throw UndefinedBehavior{
        "division overflows: " + (origin != 0 ? "poison" : in[0].bits.to_signed_string()) + " / -1", origin};
  if (origin != 0) return poisoned(op.result.width, origin);
  if (outcome.poison) return poison(op.result.width, why_poison(op, lanes));
  return {std::move(outcome.bits), {op.result.width, 0}};
}

void Machine::compute_lanes(semantics::Operation op, Operands in, TypeId type, Cell* out, bool is_intrinsic) {
  op.operand = *semantics::lane_type(types_, in[0].type);
  op.result = *semantics::lane_type(types_, type);
  const uint64_t count = types_[type].is_vector() ? types_[type].count : 1;
  SmallVector<Scalar> scalars(in.size());
  for (uint64_t lane = 0; lane < count; ++lane) {
    for (size_t i = 0; i < in.size(); ++i) {
      const auto width = static_cast<uint32_t>(types_[types_.scalar(in[i].type)].bits);
      scalars[i] =
          scalar_at(in[i].cells + (types_[in[i].type].is_vector() ? lane * cells_for(width) : 0), width);
    }
    put(compute_lane(op, {scalars.data(), scalars.size()}, is_intrinsic),
        out + lane * cells_for(op.result.width));
  }
}

}  // namespace theriac::interp
