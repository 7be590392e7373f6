// Puts a vector loop before a counted innermost loop, which stays for the remaining iterations and for
// runs whose arrays overlap:
//
//   preheader:  too few iterations? -----------------+
//   checks:     an overlap? -------------------------+
//   vector:     lanes * parts iterations at a time   |
//   middle:     all done? --> exit                   |
//   resume:     <------------------------------------+
//   the scalar loop --> exit
#include "cfg/loop_hints.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"
#include "passes/util/ssa_repair.h"
#include "passes/vectorize/body_widener.h"

namespace theriac {
namespace vectorize {
namespace {

class LoopRewriter {
 public:
  LoopRewriter(Editor& edit, const LoopInfo& loops, const DominatorTree& dominators, const Plan& plan)
      : edit_(edit),
        fn_(edit.function()),
        loops_(loops),
        dominators_(dominators),
        plan_(plan),
        preheader_(loops.preheader(plan.loop)),
        header_(loops.header(plan.loop)),
        latch_(loops.latch(plan.loop)),
        width_(int64_t{plan.lanes} * plan.parts) {}

  void run(SsaRepair& repair) {
    const BlockId resume = split_edge(edit_, preheader_, 0, name("scalar.ph"));
    const BlockId vector = edit_.create_block_after(preheader_, name("vector.body"));
    const BlockId middle = edit_.create_block_after(vector, name("middle.block"));
    const BlockId checks = edit_.create_block_after(preheader_, name("vector.ph"));
    const InstId entry_branch = fn_.terminator(preheader_);
    const InstId back_edge = fn_.terminator(latch_);
    Builder entry(edit_, entry_branch);
    const Value back_edges = count_back_edges(entry);
    const Value available =
        plan_.needs_scalar_end ? back_edges : entry.binary(Opcode::kAdd, back_edges, number(1));
    const Value needed = number(std::max<int64_t>(width_, plan_.min_iterations));
    edit_.set_operands(entry_branch, {entry.compare(Predicate::kUlt, available, needed)});
    edit_.add_edge(preheader_, checks);

    Builder setup(edit_, Builder(edit_, checks, entry_branch).branch(kFalse, resume, vector));
    const Value covered = setup.binary(Opcode::kAnd, available, number(-width_));
    Value stays_scalar = kFalse;
    for (const OverlapCheck& check : plan_.checks)
      stays_scalar =
          setup.binary(Opcode::kOr, stays_scalar, setup.freeze(overlaps(setup, check, back_edges)));
    edit_.set_operand(fn_.terminator(checks), BranchRef::kCondition, stays_scalar);

    const InstId repeat = Builder(edit_, vector, back_edge).branch(kFalse, middle, vector);
    const InstId index = edit_.create_phi(vector, kI64, name("index"));
    Builder body(edit_, repeat);
    BodyWidener widener(edit_, loops_, dominators_, plan_, setup, body, index);
    widener.run();
    const InstId next = body.binary(Opcode::kAdd, index, number(width_), Flags::kNuw);
    edit_.set_operands(index, {number(0), next});
    edit_.set_operand(repeat, BranchRef::kCondition,
                      runs_once() ? kTrue : body.compare(Predicate::kEq, next, covered));
    edit_.set_attachment(repeat, AttachmentKind::kLoop, fn_.attachment(back_edge, AttachmentKind::kLoop));
    for (const InstId branch : {repeat, back_edge})
      add_hint(edit_, branch, loop_hint::kIsVectorized, Value::small(32, 1));

    Builder after(edit_, Builder(edit_, middle, back_edge).jump(resume));
    const auto carry_on = [&](InstId phi, Value next_value, Value reached) {
      const uint32_t entering = fn_.successors(resume)[0].index;
      const InstId start = edit_.create_phi(resume, fn_[phi].type);
      edit_.set_operands(start, {fn_.operand(phi, entering), fn_.operand(phi, entering), reached});
      edit_.set_operand(phi, entering, start);
      if (!plan_.needs_scalar_end && std::ranges::count(plan_.results, next_value) != 0 &&
          copied_.insert(next_value, true).second)
        repair.add_copy(next_value.inst(), reached.inst());
    };
    for (const Reduction& reduction : plan_.reductions)
      carry_on(reduction.phi, reduction.result, widener.reduce(reduction, after));
    for (const FirstOrderRecurrence& recurrence : plan_.first_order_recurrences)
      carry_on(recurrence.phi, recurrence.source, widener.last_lane(recurrence.source, after));
    for (const InductionVariable& counter : plan_.counters)
      carry_on(counter.phi, counter.next, counter_after(after, counter, covered));
    if (!plan_.needs_scalar_end) go_on_only_if(after.compare(Predicate::kNe, covered, available), middle);
  }

 private:
  std::string_view name(std::string_view text) const { return fn_.name(header_).empty() ? "" : text; }
  Value number(int64_t value) const { return fn_.constants().integer(kI64, value); }

  bool runs_once() const {
    return std::ranges::any_of(plan_.exit_counts, [&](const ExitCount& exit) {
      return exit.as_constant().value_or(UINT64_MAX) < static_cast<uint64_t>(2 * width_ - 1);
    });
  }

  // The scalar loop might have left through another exit before it looked at a poison bound.
  Value count_back_edges(Builder& builder) const {
    Value least;
    for (const ExitCount& exit : plan_.exit_counts) {
      Value count = builder.resize(exit.expand(fn_, builder), kI64, false);
      if (plan_.exit_counts.size() > 1) count = builder.freeze(count);
      least = least ? builder.intrinsic(Intrinsic::kUMin, kI64, {least, count}) : count;
    }
    return least;
  }

  Value first_address(Builder& builder, const LoopAccess& access) const {
    const Value start = builder.resize(access.addresses.start.expand(fn_, builder), kI64, true);
    return builder.binary(Opcode::kAdd, builder.cast(Opcode::kPtrToInt, access.addresses.base, kI64), start);
  }

  Value overlaps(Builder& builder, const OverlapCheck& check, Value back_edges) const {
    const Value first = first_address(builder, check.first);
    const Value second = first_address(builder, check.second);
    if (check.first.step == check.second.step) {
      const Value ahead = check.first.step > 0 ? builder.binary(Opcode::kSub, second, first)
                                               : builder.binary(Opcode::kSub, first, second);
      return builder.compare(Predicate::kUlt, builder.binary(Opcode::kAdd, ahead, number(-1)),
                             number(width_ * std::abs(check.first.step) - 1));
    }
    const auto bounds = [&](const LoopAccess& access, Value start) {
      const Value last =
          builder.binary(Opcode::kAdd, start, builder.binary(Opcode::kMul, back_edges, number(access.step)));
      return std::pair<Value, Value>(
          access.step < 0 ? last : start,
          builder.binary(Opcode::kAdd, access.step < 0 ? start : last, number(access.size)));
    };
    const auto [first_begin, first_end] = bounds(check.first, first);
    const auto [second_begin, second_end] = bounds(check.second, second);
    const Value first_is_not_above = builder.compare(Predicate::kUlt, first_begin, second_end);
    return builder.binary(Opcode::kAnd, first_is_not_above,
                          builder.compare(Predicate::kUlt, second_begin, first_end));
  }

  Value counter_after(Builder& builder, const InductionVariable& counter, Value iterations) const {
    const Value step = counter.step.expand(fn_, builder);
    const Value growth =
        builder.binary(Opcode::kMul, builder.resize(iterations, fn_.type_of(step), false), step);
    if (fn_[counter.phi].type != kPtr) return builder.binary(Opcode::kAdd, counter.start, growth);
    return builder.pointer_add(counter.start, growth, Flags::kNone);
  }

  void go_on_only_if(Value has_remainder, BlockId middle) {
    const Edge exit = fn_.successors(latch_)[fn_.successor(latch_, 0) == header_ ? 1 : 0];
    edit_.set_operands(fn_.terminator(middle), {has_remainder});
    edit_.copy_phi_operands(exit.block, exit.index, edit_.add_edge(middle, exit.block));
  }

  Editor& edit_;
  const Function& fn_;
  const LoopInfo& loops_;
  const DominatorTree& dominators_;
  const Plan& plan_;
  BlockId preheader_;
  BlockId header_;
  BlockId latch_;
  int64_t width_;
  HashMap<Value, bool> copied_;
};

// A small copy becomes a load and a store of bytes, which keeps the poison of each byte apart.
void expand_small_copies(Editor& edit, const LoopInfo& loops, LoopId loop) {
  const Function& fn = edit.function();
  for (const BlockId block : loops.blocks(loop)) {
    for (const InstId id : fn.insts(block)) {
      const std::optional<MemCpyRef> copy = as<MemCpyRef>(fn, id);
      if (!copy || copy->is_volatile() || CallRef(fn, id).has_bundles()) continue;
      const uint64_t size = copy->constant_length().value_or(0);
      if (size != 2 && size != 4 && size != 8) continue;
      Builder builder(edit, id);
      const InstId bytes = builder.load(fn.types().vector(kI8, size), copy->source(), copy->source_align());
      builder.store(bytes, copy->destination(), copy->destination_align());
      edit.erase(id);
    }
  }
}

std::optional<Refusal> make_plan(PassContext& context, const Target& target, Plan& plan) {
  const Function& fn = context.fn;
  const LoopInfo& loops = context.analyses.loops();
  const std::optional<uint64_t> enabled = hinted_number(fn, loops, plan.loop, loop_hint::kVectorizeEnable);
  if (enabled == 0U || hinted_number(fn, loops, plan.loop, loop_hint::kVectorizeWidth) == 1U)
    return Refusal{"a hint forbids it"};
  if (enabled != 1U && fn.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize}))
    return Refusal{"the function is optimized for size"};
  if (target.register_bits == 0 || fn.types().index_width(kPtr) != 64)
    return Refusal{"the target is not a 64-bit one with known vectors"};
  expand_small_copies(context.edit, loops, plan.loop);
  std::optional<Refusal> refusal = check_shape(context, plan);
  if (!refusal) refusal = check_memory(context, target, plan);
  if (!refusal) refusal = choose_width(context, target, plan);
  return refusal;
}

void explain(PassContext& context, const Plan& plan, const std::optional<Refusal>& refusal) {
  const Function& fn = context.fn;
  const Place place = place_of_loop(fn, context.analyses.loops(), plan.loop);
  if (!refusal) {
    return context.remark({Remark::Kind::kPassed, "loop-vectorize", "Vectorized", place,
                           "vectorized loop (vectorization width: " + std::to_string(plan.lanes) +
                               ", interleaved count: " + std::to_string(plan.parts) + ")"});
  }
  Remark remark{Remark::Kind::kMissed, "loop-vectorize", "MissedDetails", place,
                "loop not vectorized: " + std::string(refusal->reason)};
  if (refusal->culprit) {
    remark.message.append(" ").append(opcode_name(fn[refusal->culprit].op));
    remark.culprit = Place::of(fn, refusal->culprit);
  }
  context.remark(std::move(remark));
}

}  // namespace
}  // namespace vectorize

void run_loop_vectorize(PassContext& context) {
  const LoopInfo& loops = prepare_loops(context);
  if (loops.empty()) return;
  const DominatorTree& dominators = context.analyses.dominators();
  const vectorize::Target target = vectorize::Target::of(context.fn);
  std::vector<vectorize::Plan> plans;
  for (const LoopId loop : loops.outermost_first()) {
    if (!loops.is_innermost(loop) || loops.find_hint(loop, loop_hint::kIsVectorized)) continue;
    vectorize::Plan plan{loop};
    const std::optional<vectorize::Refusal> refusal = vectorize::make_plan(context, target, plan);
    if (context.report.wants_remarks) vectorize::explain(context, plan, refusal);
    if (!refusal) plans.push_back(std::move(plan));
  }
  SsaRepair& repair = context.reuse<SsaRepair>();
  for (const vectorize::Plan& plan : plans)
    vectorize::LoopRewriter(context.edit, loops, dominators, plan).run(repair);
  repair.run();
  context.count({"loop-vectorize", "loops vectorized"}, plans.size());
}

}  // namespace theriac
