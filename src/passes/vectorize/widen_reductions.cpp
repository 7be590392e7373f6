// The reductions of a vector loop: what each lane starts from, and how the lanes are combined at the end.
//
// A value that is only assigned under a condition has a stamp in each lane, which passes through the same
// selects as the value. The stamp is the number of the last iteration to assign, counted from 1, or just
// whether any has. The greatest stamp then tells the result.
#include "ir/call.h"
#include "ir/views.h"
#include "passes/vectorize/body_widener.h"

namespace theriac::vectorize {
namespace {

using Kind = Reduction::Kind;

Intrinsic reducing_intrinsic(const Reduction& reduction) {
  switch (reduction.op) {
    case Opcode::kAdd: return Intrinsic::kReduceAdd;
    case Opcode::kMul: return Intrinsic::kReduceMul;
    case Opcode::kAnd: return Intrinsic::kReduceAnd;
    case Opcode::kOr: return Intrinsic::kReduceOr;
    case Opcode::kXor: return Intrinsic::kReduceXor;
    case Opcode::kFAdd: return Intrinsic::kReduceFAdd;
    case Opcode::kFMul: return Intrinsic::kReduceFMul;
    default:
      return std::array{Intrinsic::kReduceSMax, Intrinsic::kReduceSMin, Intrinsic::kReduceUMax,
                        Intrinsic::kReduceUMin}[static_cast<size_t>(reduction.intrinsic) -
                                                static_cast<size_t>(Intrinsic::kSMax)];
  }
}

Value identity_of(ConstantPool& constants, const Reduction& reduction, TypeId type, uint32_t bits) {
  if (reduction.op == Opcode::kFAdd) return constants.floating(type, WideInt::signed_min(bits));
  if (reduction.op == Opcode::kFMul)
    return constants.floating(
        type, {bits, bits == 32 ? std::bit_cast<uint32_t>(1.0F) : std::bit_cast<uint64_t>(1.0)});
  if (reduction.intrinsic == Intrinsic::kSMax) return constants.integer(WideInt::signed_min(bits));
  if (reduction.intrinsic == Intrinsic::kSMin) return constants.integer(WideInt::signed_max(bits));
  return constants.integer(type, reduction.op == Opcode::kMul ? 1
                                 : reduction.op == Opcode::kAnd || reduction.intrinsic == Intrinsic::kUMin
                                     ? -1
                                     : 0);
}

}  // namespace

BodyWidener::Parts BodyWidener::create_accumulators(Value start) {
  const Value all = broadcast(setup_, start);
  Parts parts;
  for (uint32_t part = 0; part < plan_.parts; ++part) parts.push_back(create_phi(all));
  return parts;
}

BodyWidener::Parts BodyWidener::widen_accumulator(const Reduction& reduction) {
  const TypeId type = fn_[reduction.phi].type;
  if (reduction.kind == Kind::kArithmetic) {
    return create_accumulators(
        identity_of(fn_.constants(), reduction, type, static_cast<uint32_t>(fn_.types()[type].bits)));
  }
  if (reduction.is_assignment())
    stamps_[reduction.phi] = create_accumulators(reduction.kind == Kind::kAny ? kFalse : Value::small(32, 0));
  if (reduction.kind == Kind::kAny || reduction.kind == Kind::kLastIndex) return {};
  return create_accumulators(start_of(reduction.phi));
}

BodyWidener::Parts BodyWidener::widen_assignment(const Reduction& reduction, InstId step) {
  if (reduction.kind != Kind::kAny && iteration_numbers_.empty())
    iteration_numbers_ = widen_induction_variable({.start = Value::small(32, 1), .step = {32, 1}}, kI32);
  Parts stamps;
  Parts values;
  for (uint32_t part = 0; part < plan_.parts; ++part) {
    // A later assignment would have replaced the poison of an earlier one, but only in its own lane.
    const Value condition = fn_[step].op == Opcode::kSelect
                                ? Value(body_.freeze(parts_of(SelectRef(fn_, step).condition())[part]))
                                : Value{};
    const auto choose = [&](FunctionRef<Value(Value)> lanes_of) -> Value {
      if (!condition) return widen_phi(step, part, lanes_of);
      const Value if_true = lanes_of(SelectRef(fn_, step).if_true());
      return body_.select(condition, if_true, lanes_of(SelectRef(fn_, step).if_false()));
    };
    const Value now = reduction.kind == Kind::kAny ? broadcast(setup_, kTrue) : iteration_numbers_[part];
    stamps.push_back(choose(
        [&](Value choice) { return reduction.has_step(choice) ? stamps_[choice.inst()][part] : now; }));
    if (reduction.kind == Kind::kLastValue)
      values.push_back(choose([&](Value choice) { return parts_of(choice)[part]; }));
  }
  stamps_[step] = stamps;
  return values;
}

void BodyWidener::close_cycles(const Reduction& reduction) {
  const auto connect = [&](const Parts& phis, const Parts& results) {
    for (size_t part = 0; part < phis.size(); ++part)
      edit_.set_operand(phis[part].inst(), kBackEdge, results[part]);
  };
  connect(parts_of(reduction.phi), parts_of(reduction.result));
  if (reduction.is_assignment()) connect(stamps_[reduction.phi], stamps_[reduction.result]);
}

Value BodyWidener::reduce_arithmetic(const Reduction& reduction, Builder& after) {
  // The scalar loop may never have computed with its start.
  const Flags flags =
      is_float_binary(reduction.op) ? reduction.flags & ~Flags::kPoisonGenerating : Flags::kNone;
  const auto combine = [&](Value a, Value b) -> Value {
    if (reduction.op == Opcode::kCall) return after.intrinsic(reduction.intrinsic, fn_.type_of(a), {a, b});
    return after.binary(reduction.op, a, b, flags);
  };
  Value all;
  for (const Value part : parts_of(reduction.result)) all = all ? combine(all, part) : part;
  const TypeId type = fn_[reduction.phi].type;
  if (!is_float_binary(reduction.op))
    return combine(after.intrinsic(reducing_intrinsic(reduction), type, {all}), start_of(reduction.phi));
  const InstId total = after.intrinsic(reducing_intrinsic(reduction), type, {start_of(reduction.phi), all});
  edit_.set_flags(total, flags);
  return total;
}

// Repeats the loop's own step on the parts, and then on the halves of what is left.
Value BodyWidener::reduce_extremum(const Reduction& reduction, Builder& after) {
  const auto combine = [&](Value running, Value other) {
    Value last;
    for (const InstId step : std::span(reduction.steps).subspan(1)) {
      SmallVector<Value, 4> operands(lane_operands(fn_, step));
      for (Value& operand : operands)
        operand = operand == reduction.phi ? running : reduction.has_step(operand) ? last : other;
      last = apply_to_lanes(edit_, after, step, operands, Flags::kNone);
    }
    return last;
  };
  Value all;
  for (const Value part : parts_of(reduction.result)) all = all ? combine(all, part) : part;
  for (uint32_t half = plan_.lanes / 2; half > 0; half /= 2) {
    SmallVector<uint32_t, 16> order;
    for (uint32_t lane = 0; lane < plan_.lanes; ++lane) order.push_back(lane ^ half);
    all = combine(all, shuffle(fn_, after, order, all));
  }
  return extract_lane(fn_, after, all, 0);
}

Value BodyWidener::reduce_assignment(const Reduction& reduction, Builder& after) {
  const auto number = [&](int64_t value) { return fn_.constants().integer(kI32, value); };
  const Value start = start_of(reduction.phi);
  const Parts stamps = stamps_[reduction.result];
  if (reduction.kind == Kind::kAny) return after.select(any_lane(after, stamps), reduction.invariant, start);

  Value all;
  for (const Value part : stamps)
    all = all ? Value(after.intrinsic(Intrinsic::kUMax, vector_of(kI32), {all, part})) : part;
  const Value latest = after.intrinsic(Intrinsic::kReduceUMax, kI32, {all});
  const Value iteration = after.binary(Opcode::kAdd, latest, number(-1));
  if (reduction.kind == Kind::kLastIndex) {
    const Value step = reduction.indices.step.expand(fn_, after);
    const Value growth = after.binary(Opcode::kMul, after.resize(iteration, fn_.type_of(step), false), step);
    const Value index = after.binary(Opcode::kAdd, reduction.indices.start.expand(fn_, after), growth);
    return after.select(after.compare(Predicate::kEq, latest, number(0)), start, index);
  }
  // If nothing was assigned, any lane still holds the start.
  const Value lane = after.binary(Opcode::kAnd, iteration, number(int64_t{plan_.lanes} * plan_.parts - 1));
  return after.insert({Opcode::kExtractElement, fn_[reduction.phi].type},
                      {concatenate(fn_, after, parts_of(reduction.result)), lane});
}

Value BodyWidener::reduce(const Reduction& reduction, Builder& after) {
  if (reduction.is_assignment()) return reduce_assignment(reduction, after);
  return reduction.kind == Kind::kExtremum ? reduce_extremum(reduction, after)
                                           : reduce_arithmetic(reduction, after);
}

}  // namespace theriac::vectorize
