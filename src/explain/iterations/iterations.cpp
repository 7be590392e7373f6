#include "explain/iterations/iterations.h"

#include <fmt/format.h>

#include "explain/iterations/dependences.h"
#include "explain/iterations/trips.h"
#include "passes/util/loop_form.h"

namespace theriac {

using iterations::LoopModel;
using iterations::Subject;

IterationFinder::IterationFinder(const Function& fn, const DominatorTree& dominators, const LoopInfo& loops,
                                 ReportPrinter& printer)
    : fn_(fn),
      loops_(loops),
      printer_(printer),
      copy_(std::make_unique<iterations::WorkingCopy>(fn, dominators, loops)) {}

IterationFinder::~IterationFinder() = default;

std::optional<Subject> IterationFinder::subject_of(LoopId loop, const LoopShape& shape) {
  const Function& copy = copy_->function();
  const LoopInfo& loops = copy_->analyses().loops();
  const BlockId header = loops_.header(loop);
  Subject subject{loops.loop_of(header), shape.body};
  if (!loops.is_header(header) || !is_prepared(loops, subject.loop) ||
      !loops.contains(subject.loop, shape.body))
    return std::nullopt;

  // A test may lead to a block that aborts, as in `while (...) {...} exit(0);`. So may a `break`.
  HashMap<BlockId, bool> after_test;
  for (const Edge exit : shape.test_exits) after_test[fn_.successor(exit.block, exit.index)] = true;
  const bool has_ordinary_exit = std::ranges::any_of(
      loops_.exit_edges(loop), [&](Edge exit) { return kind_of_exit(fn_, exit) == ExitKind::kOrdinary; });
  for (const Edge exit : loops.exit_edges(subject.loop)) {
    // Inlined code leaves the loop only to unwind or to abort.
    const InstId branch = copy.terminator(exit.block);
    if (!copy_->is_original(branch)) continue;
    const Edge written{fn_[branch].block, exit.index};
    const BlockId target = fn_.successor(written.block, written.index);
    const ExitKind kind =
        loops_.contains(loop, target) ? kind_of_exit(copy, exit) : kind_of_exit(fn_, written);
    if (kind == ExitKind::kOrdinary || after_test.contains(target) ||
        (kind == ExitKind::kAborting && !has_ordinary_exit && shape.test_exits.empty()))
      subject.exits.push_back(exit);
  }
  return subject;
}

IterationReport IterationFinder::describe(LoopId loop, const LoopShape& shape, size_t max_listed) {
  IterationReport report;
  if (const std::optional<Subject> subject = subject_of(loop, shape)) {
    describe_trips(*copy_, *subject, printer_, report);
    report.dependences = describe_dependences(*copy_, *subject, printer_, max_listed);
    return report;
  }
  const bool has_gone = !copy_->analyses().loops().is_header(loops_.header(loop));
  report.why_not_exact = {has_gone ? "a call that never returns keeps the loop from running"
                                   : "the loop is entered or repeated by a computed jump, or by unwinding"};
  report.dependences.explanation = "they may depend on each other: " + report.why_not_exact->text;
  return report;
}

IterationReport IterationFinder::counts_of(LoopId loop, const LoopShape& shape) {
  const std::optional<Subject> subject = subject_of(loop, shape);
  if (!subject) return describe(loop, shape, 0);
  IterationReport report;
  describe_trips(*copy_, *subject, printer_, report);
  return report;
}

DependencesReport IterationFinder::dependences_of(LoopId loop) {
  // Where the body begins makes no difference to them.
  const LoopShape shape{LoopShape::Kind::kUntested, loops_.header(loop)};
  const std::optional<Subject> subject = subject_of(loop, shape);
  return subject ? describe_dependences(*copy_, *subject, printer_, SIZE_MAX)
                 : describe(loop, shape, 0).dependences;
}

IterationFinder::Evolution IterationFinder::evolution_of(LoopId loop, const LoopShape& shape) {
  Evolution evolution;
  std::optional<Subject> subject = subject_of(loop, shape);
  if (!subject) return evolution;
  subject->counts_back_edges = true;
  IterationReport report;
  describe_trips(*copy_, *subject, printer_, report);
  evolution.back_edges = report.trips;

  LoopModel model(*copy_, *subject, printer_, LoopModel::Purpose::kWording);
  iterations::Leaves& leaves = model.leaves();
  const symbolic::Formula k = model.pool().symbol(symbolic::kIterations, true);
  for (const BlockId block : loops_.blocks(loop)) {
    if (loops_.loop_of(block) != loop) continue;
    for (const InstId id : fn_.insts(block)) try {
        const Value value = copy_->function().resolve(id);
        const symbolic::Formula formula = fn_[id].type != kVoid ? model.value_of(value) : symbolic::Formula();
        if (!formula || !formula->is_varying) continue;
        const symbolic::Recurrence alone{model.variables_in({&formula, 1})};
        // As in LLVM, a recurrence wraps with its type.
        const symbolic::Number modulus = symbolic::Number{1} << fn_.types()[fn_[id].type].bits;
        const std::optional<symbolic::Line> line =
            as_line(modulo(substituted(formula, closed_forms(alone, k)), modulus), k);
        const auto is_named = [&](symbolic::Formula part) {
          return !part->is_varying && leaves.rank_of(part) != iterations::Rank::kNameless;
        };
        if (line && is_named(line->start) && is_named(line->step))
          evolution.values.emplace_back(
              id, fmt::format("{{{},+,{}}}", leaves.text_of(line->start), leaves.text_of(line->step)));
      } catch (const symbolic::TooComplex&) {
        continue;
      }
  }
  return evolution;
}

}  // namespace theriac
