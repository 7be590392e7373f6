#include "explain/counting.h"

#include <fmt/format.h>

#include "analysis/induction.h"
#include "ir/views.h"
#include "passes/passes.h"

namespace theriac {
namespace {

std::string_view comparison_sign(Predicate predicate) {
  switch (is_signed(predicate) ? with_other_signedness(predicate) : predicate) {
    case Predicate::kUlt: return "<";
    case Predicate::kUle: return "<=";
    case Predicate::kUgt: return ">";
    default: return ">=";
  }
}

}  // namespace

CountingView::CountingView(const Function& original, FunctionPrinter& printer)
    : original_(original), printer_(printer), copy_(original) {
  context_.remove_unreachable_blocks();
  run_mem2reg(context_);
  for (const BlockId block : original.blocks()) {
    for (const InstId id : original.insts(block)) {
      if (original[id].op != Opcode::kLoad) continue;
      const InstId slot = original.as(Opcode::kAlloca, LoadRef(original, id).address());
      const Value loaded = copy_.resolve(id);
      if (slot && loaded.is_local() && loaded.inst().index() >= original.inst_id_limit())
        slots_.insert(loaded.inst(), slot);
    }
  }
}

Value CountingView::in_original(Value value) const {
  if (!value.is_local() || value.inst().index() < original_.inst_id_limit()) return value;
  const InstId slot = slots_.get(value.inst());
  return slot ? Value(slot) : Value{};
}

std::string CountingView::spell(Value value) {
  const Value known = in_original(value);
  if (!known) return "?";
  return (known == value ? "" : "*") + printer_.value(known);
}

std::string CountingView::spell(const Affine& sum, bool is_signed) {
  const auto magnitude = [](int64_t number) {
    return number < 0 ? 0 - static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
  };
  if (const std::optional<int64_t> number = sum.as_constant())
    return is_signed ? std::to_string(*number)
                     : std::to_string(static_cast<uint64_t>(*number) & low_mask(sum.width()));
  std::string text;
  const auto append = [&](bool is_negative, const std::string& part) {
    text += (text.empty() ? is_negative ? "-" : "" : is_negative ? " - " : " + ") + part;
  };
  for (const bool is_negative : {false, true}) {
    for (const Affine::Term& term : sum.terms()) {
      if ((term.factor < 0) != is_negative) continue;
      append(is_negative, (magnitude(term.factor) == 1 ? "" : fmt::format("{} * ", magnitude(term.factor))) +
                              spell(term.value));
    }
    if (sum.constant_part() != 0 && (sum.constant_part() < 0) == is_negative)
      append(is_negative, std::to_string(magnitude(sum.constant_part())));
  }
  return text;
}

std::vector<CounterReport> CountingView::counters(BlockId header) {
  std::vector<CounterReport> found;
  const LoopId loop = context_.analyses.loops().loop_of(header);
  for (const InstId phi : copy_.phis(header)) {
    const std::optional<InductionVariable> counter =
        context_.analyses.inductions().induction_variable(loop, phi);
    const Value known = in_original(phi);
    if (!counter || !known || counter->step.is_zero()) continue;
    found.push_back({printer_.value(known), variable_name(original_, known), spell(counter->start),
                     spell(counter->step)});
  }
  return found;
}

std::optional<TripReport> CountingView::trips(BlockId header, const LoopShape& shape) {
  const LoopInfo& loops = context_.analyses.loops();
  const LoopId loop = loops.loop_of(header);
  for (const Edge exit : shape.test_exits) {
    std::optional<ExitCount> count = context_.analyses.inductions().exit_count(loop, exit.block);
    if (!count) continue;
    const SmallVector<Edge> exits = loops.exit_edges(loop);
    const auto is_ordinary = [&](Edge edge) { return kind_of_exit(copy_, edge) == ExitKind::kOrdinary; };
    TripReport report{.is_exact = std::count_if(exits.begin(), exits.end(), is_ordinary) <= 1};
    // If the test comes last, the body has run once more than the back edge.
    const uint64_t extra = shape.body == header ? 1 : 0;
    if (const std::optional<uint64_t> constant = count->as_constant(); constant && *constant != UINT64_MAX) {
      report.constant = *constant + extra;
      report.formula = std::to_string(*report.constant);
      return report;
    }
    if (count->divisor == 1) {
      report.formula = spell(count->distance.plus(static_cast<int64_t>(count->addend + extra)), false);
    } else {
      report.formula = fmt::format("({}) / {}", spell(count->distance, false), count->divisor);
      if (count->addend + extra != 0) report.formula += fmt::format(" + {}", count->addend + extra);
    }
    if (const std::optional<ExitCount::Condition>& condition = count->condition) {
      const bool by_sign = is_signed(condition->predicate);
      report.formula += fmt::format(" if {} {} {}{}, else {}", spell(condition->left, by_sign),
                                    comparison_sign(condition->predicate), spell(condition->right, by_sign),
                                    by_sign ? "" : " (unsigned)", extra);
    }
    return report;
  }
  return std::nullopt;
}

}  // namespace theriac
