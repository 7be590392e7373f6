#include "passes/vectorize/runtime_checks.h"

namespace theriac::vectorize {
namespace {

// The bytes from the first address of the source to that of the sink, plus a constant.
Value gap_at_run_time(const Function& fn, Builder& builder, const OverlapCheck& check, int64_t addend) {
  const AddRecurrence& source = check.source.addresses;
  const AddRecurrence& sink = check.sink.addresses;
  const Affine bases = *Affine(64, {sink.base, false, 1}).minus({64, {source.base, false, 1}});
  // What the two starts share cancels, which often leaves a check that an outer loop need not repeat.
  const std::optional<Affine> starts = sink.start.minus(source.start);
  if (const std::optional<Affine> whole = starts ? starts->plus(bases) : std::nullopt)
    return whole->plus(addend).expand(fn, builder);
  const Value from = source.start.expand(fn, builder);
  const Value offset = builder.binary(Opcode::kSub, sink.start.expand(fn, builder), from);
  return builder.binary(Opcode::kAdd, offset, bases.plus(addend).expand(fn, builder));
}

// The streams meet if -sink.size < gap + shift < source.size, where the shift is how much further the sink
// has moved than the source. That is tested modulo 2^64, because the address of a masked access may wrap.
Value may_overlap(const Function& fn, Builder& builder, const OverlapCheck& check, int64_t width,
                  Value back_edges) {
  const auto number = [&](int64_t value) { return fn.constants().integer(kI64, value); };
  const int64_t sizes = check.source.size + check.sink.size - 1;
  if (check.compares_distance()) {
    const auto [least, most] =
        std::minmax({check.least_distance * check.sink.step, (width - 1) * check.sink.step});
    return builder.compare(Predicate::kUlt, gap_at_run_time(fn, builder, check, most + check.sink.size - 1),
                           number(most - least + sizes));
  }
  const auto plus_per_iteration = [&](Value sum, int64_t step) -> Value {
    if (step == 0) return sum;
    return builder.binary(Opcode::kAdd, sum, builder.binary(Opcode::kMul, back_edges, number(step)));
  };
  const Value shifted =
      plus_per_iteration(gap_at_run_time(fn, builder, check, check.sink.size - 1),
                         std::max<int64_t>(check.sink.step, 0) - std::min<int64_t>(check.source.step, 0));
  return builder.compare(
      Predicate::kUlt, shifted,
      plus_per_iteration(number(sizes), std::abs(check.source.step) + std::abs(check.sink.step)));
}

}  // namespace

Value emit_runtime_checks(const Function& fn, Builder& builder, const Plan& plan, Value back_edges) {
  Value any;
  // The scalar loop may never have used a value that is poison.
  const auto add = [&](Value fails) {
    const Value frozen = builder.freeze(fails);
    any = any ? Value(builder.binary(Opcode::kOr, any, frozen)) : frozen;
  };
  for (const Value stride : plan.unit_strides) {
    const Value value = fn.resolve(stride);
    add(builder.compare(Predicate::kNe, value, fn.constants().integer(fn.type_of(value), 1)));
  }
  for (const OverlapCheck& check : plan.checks)
    add(may_overlap(fn, builder, check, int64_t{plan.lanes} * plan.parts, back_edges));
  const bool numbers_iterations = std::ranges::any_of(plan.reductions, [](const Reduction& reduction) {
    return reduction.is_assignment() && reduction.kind != Reduction::Kind::kAny;
  });
  if (numbers_iterations && plan.max_back_edges.value_or(UINT64_MAX) >= UINT32_MAX)
    add(builder.compare(Predicate::kUge, back_edges, fn.constants().integer(kI64, UINT32_MAX)));
  return any ? any : kFalse;
}

}  // namespace theriac::vectorize
