#include "passes/loop/exit_values.h"

#include "analysis/induction.h"
#include "ir/effects.h"
#include "passes/util/loop_form.h"

namespace theriac {
namespace {

// A recurrence, or else the sum of a start and of all the values that a recurrence takes.
struct ClosedForm {
  AddRecurrence recurrence;
  Value sum_start;
};

bool has_side_effects(const Function& fn, const LoopInfo& loops, LoopId loop) {
  return std::ranges::any_of(loops.blocks(loop), [&](BlockId block) {
    for (const InstId id : fn.insts(block)) {
      if (effects(fn, id).has_side_effects()) return true;
    }
    return false;
  });
}

std::optional<ClosedForm> closed_form(PassContext& context, const LoopInfo& loops, LoopId loop, InstId id) {
  const Function& fn = context.fn;
  if (const std::optional<AddRecurrence> found = context.analyses.inductions().recurrence(loop, id))
    return ClosedForm{*found};
  const uint32_t back_edge = fn.predecessors(loops.header(loop))[0].block == loops.latch(loop) ? 0 : 1;
  for (uint32_t side = 0; side < 2 && fn[id].op == Opcode::kAdd; ++side) {
    const InstId phi = fn.as(Opcode::kPhi, fn.operand(id, side));
    if (!phi || fn[phi].block != loops.header(loop) || fn.operand(phi, back_edge) != id) continue;
    if (const std::optional<AddRecurrence> term =
            context.analyses.inductions().recurrence(loop, fn.operand(id, 1 - side)))
      return ClosedForm{*term, fn.operand(phi, 1 - back_edge)};
  }
  return std::nullopt;
}

// 0 + 1 + ... + n, with the even factor halved before the product can wrap.
Value triangular(const Function& fn, Builder& builder, Value n) {
  const Value one = fn.constants().integer(fn.type_of(n), 1);
  const Value half = builder.binary(Opcode::kSub, n, builder.binary(Opcode::kLShr, n, one));
  return builder.binary(Opcode::kMul, half, builder.binary(Opcode::kOr, n, one));
}

Value final_value(const Function& fn, Builder& builder, const ClosedForm& form, const ExitCount& count) {
  // An increment starts one step further than its counter. As `x + (n + 1) * step`, its final value mentions
  // the step only once, so that the terms do not pile up from one level of a nest to the next.
  const std::optional<Affine> before = form.recurrence.start.minus(form.recurrence.step);
  const bool starts_before =
      !form.sum_start && before && before->terms().size() < form.recurrence.start.terms().size();
  Value start = (starts_before ? *before : form.recurrence.start).expand(fn, builder);
  const TypeId type = fn.type_of(start);
  Value steps = count.expand(fn, builder);
  if (form.sum_start) {
    const Value last = builder.freeze(builder.resize(steps, kI64, false));
    const Value terms =
        builder.binary(Opcode::kAdd, builder.resize(last, type, false), fn.constants().integer(type, 1));
    start = builder.binary(Opcode::kAdd, form.sum_start, builder.binary(Opcode::kMul, terms, start));
    steps = triangular(fn, builder, last);
  }
  steps = builder.resize(steps, type, false);
  if (starts_before) steps = builder.binary(Opcode::kAdd, steps, fn.constants().integer(type, 1));
  const Value growth = builder.binary(Opcode::kMul, steps, form.recurrence.step.expand_frozen(fn, builder));
  const Value sum = builder.binary(Opcode::kAdd, start, growth);
  return form.recurrence.base ? builder.pointer_add(form.recurrence.base, sum, Flags::kNone) : sum;
}

}  // namespace

void replace_exit_values(PassContext& context, const LoopInfo& loops) {
  const Function& fn = context.fn;
  SmallVector<ExitValue> results;
  for (const LoopId loop : loops.innermost_first()) {
    if (!is_prepared(loops, loop) || !loops.is_innermost(loop)) continue;
    const std::optional<ExitCount> count = context.analyses.inductions().back_edge_count(loop);
    if (!count || (!count->as_constant() && has_side_effects(fn, loops, loop))) continue;
    const std::vector<InstId> values = values_used_outside(fn, loops, loop);
    SmallVector<std::optional<ClosedForm>, 2> forms;
    for (const InstId id : values) forms.push_back(closed_form(context, loops, loop, id));
    if (!count->as_constant() &&
        !std::ranges::all_of(forms, [](const auto& form) { return form.has_value(); }))
      continue;
    Builder builder(context.edit, fn.terminator(loops.preheader(loop)));
    for (size_t i = 0; i < values.size(); ++i) {
      if (const std::optional<ClosedForm>& form = forms[i])
        results.push_back({loop, values[i], final_value(fn, builder, *form, *count)});
    }
  }
  replace_uses_outside(context, loops, results);
  context.count({"indvars", "exit values computed"}, results.size());
}

}  // namespace theriac
