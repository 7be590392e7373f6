// Puts a vector loop before a counted innermost loop, which stays for the remaining iterations and for
// runs whose arrays overlap:
//
//   preheader:  too few iterations? -----------------+
//   checks:     an overlap, or another stride? ------+
//   vector:     lanes * parts iterations at a time   |
//   middle:     all done? --> exit                   |
//   resume:     <------------------------------------+
//   the scalar loop --> exit
//
// In a search, the vector loop also ends when some lane may exit. The scalar loop then repeats that vector's
// iterations.
//
// With the option `only-requested=1`, loops without a pragma stay as they are.
#include "cfg/loop_hints.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/passes.h"
#include "passes/util/loop_form.h"
#include "passes/util/ssa_repair.h"
#include "passes/vectorize/body_widener.h"
#include "passes/vectorize/runtime_checks.h"
#include "passes/vectorize/verdict.h"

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
    const Value stays_scalar = emit_runtime_checks(fn_, setup, plan_, back_edges);
    edit_.set_operand(fn_.terminator(checks), BranchRef::kCondition, stays_scalar);

    const InstId repeat = Builder(edit_, vector, back_edge).branch(kFalse, middle, vector);
    const InstId index = edit_.create_phi(vector, kI64, name("index"));
    Builder body(edit_, repeat);
    BodyWidener widener(edit_, loops_, dominators_, plan_, setup, body, index);
    widener.run();
    const InstId next = body.binary(Opcode::kAdd, index, number(width_), Flags::kNuw);
    edit_.set_operands(index, {number(0), next});
    const Value may_exit = plan_.is_search() ? widener.may_exit() : Value{};
    const Value is_done = runs_once() ? kTrue : body.compare(Predicate::kEq, next, covered);
    edit_.set_operand(repeat, BranchRef::kCondition,
                      may_exit ? Value(body.binary(Opcode::kOr, may_exit, is_done)) : is_done);
    edit_.set_attachment(repeat, AttachmentKind::kLoop, fn_.attachment(back_edge, AttachmentKind::kLoop));
    for (const InstId branch : {repeat, back_edge}) mark_vectorized(edit_, branch, branch == back_edge);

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
    const Value done = may_exit ? Value(after.select(may_exit, index, covered)) : covered;
    for (const InductionVariable& counter : plan_.counters)
      carry_on(counter.phi, counter.next, counter_after(after, counter, done));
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

  // The scalar loop might have left through another exit before it looked at a poison bound. What such a
  // bound is frozen to must not lead a search beyond the memory that it is known to have.
  Value count_back_edges(Builder& builder) const {
    Value least =
        plan_.is_search() ? number(static_cast<int64_t>(plan_.max_back_edges.value_or(0))) : Value{};
    for (const ExitCount& exit : plan_.exit_counts) {
      Value count = builder.resize(exit.expand(fn_, builder), kI64, false);
      if (plan_.exit_counts.size() > 1 || plan_.is_search()) count = builder.freeze(count);
      least = least ? builder.intrinsic(Intrinsic::kUMin, kI64, {least, count}) : count;
    }
    return least;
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

Remark explanation(PassContext& context, const Target& target, const Plan& plan,
                   const std::optional<Refusal>& refusal) {
  const Function& fn = context.fn;
  const Place place = place_of_loop(fn, context.analyses.loops(), plan.loop);
  const Verdict verdict = verdict_on(context, target, plan, refusal);
  if (!refusal) {
    return {Remark::Kind::kPassed, "loop-vectorize", "Vectorized", place,
            "vectorized loop (vectorization width: " + std::to_string(verdict.lanes) +
                ", interleaved count: " + std::to_string(verdict.parts) + ")"};
  }
  return {Remark::Kind::kMissed,
          "loop-vectorize",
          "MissedDetails",
          place,
          "loop not vectorized: " + verdict.reason + (verdict.remedy.empty() ? "" : "; " + verdict.remedy),
          verdict.culprit ? std::optional(Place::of(fn, verdict.culprit)) : std::nullopt};
}

void count_features(PassContext& context, const Plan& plan) {
  const auto count = [&](std::string_view what, bool has_it) {
    if (has_it) context.count({"loop-vectorize", what});
  };
  const auto has_shape = [&](LoopAccess::Shape shape, Opcode op) {
    return std::ranges::any_of(plan.accesses, [&](const LoopAccess& access) {
      return access.shape == shape && context.fn[access.id].op == op;
    });
  };
  count("loops vectorized", true);
  count("loops on request", plan.request.is_forced);
  count("loops with overlap checks", !plan.checks.empty());
  count("loops with a stride check", !plan.unit_strides.empty());
  count("loops with an early exit", plan.is_search());
  count("loops with a conditional assignment",
        std::ranges::any_of(plan.reductions, &Reduction::is_assignment));
  count("loops with masked accesses", std::ranges::any_of(plan.accesses, &LoopAccess::is_masked));
  count("loops with interleaved loads", has_shape(LoopAccess::Shape::kInterleaved, Opcode::kLoad));
  count("loops with interleaved stores", has_shape(LoopAccess::Shape::kInterleaved, Opcode::kStore));
}

}  // namespace

std::optional<Refusal> make_plan(PassContext& context, const Target& target, Plan& plan) {
  const Function& fn = context.fn;
  if (plan.request.is_forbidden) return Refusal{"a hint forbids it"};
  if (awaits_restructuring(fn, context.analyses.loops(), plan.loop))
    return Refusal{"a pragma asks first to distribute it, or to unroll and jam it"};
  if (!plan.request.is_forced && fn.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize}))
    return Refusal{"the function is optimized for size"};
  if (target.register_bits == 0 || fn.types().index_width(kPtr) != 64)
    return Refusal{"the target is not a 64-bit one with known vectors"};
  expand_small_copies(context.edit, context.analyses.loops(), plan.loop);
  std::optional<Refusal> refusal = check_shape(context, plan);
  if (!refusal) refusal = check_memory(context, target, plan);
  if (!refusal) refusal = choose_width(context, target, plan);
  return refusal;
}

}  // namespace vectorize

void run_loop_vectorize(PassContext& context) {
  const bool only_requested = context.options["only-requested"] == "1";
  const auto is_candidate = [&](const LoopInfo& loops, LoopId loop) {
    const VectorRequest request = VectorRequest::of(context.fn, loops, loop);
    if (only_requested && !request.asks_for_vectors()) return false;
    return request.is_forced ||
           (loops.is_innermost(loop) && !loops.find_hint(loop, loop_hint::kIsVectorized));
  };
  if (const LoopInfo& found = context.analyses.loops();
      std::ranges::none_of(found.outermost_first(), [&](LoopId loop) { return is_candidate(found, loop); }))
    return;
  const LoopInfo& loops = prepare_loops(context);
  const DominatorTree& dominators = context.analyses.dominators();
  const vectorize::Target target = vectorize::Target::of(context.fn);
  std::vector<vectorize::Plan> plans;
  for (const LoopId loop : loops.outermost_first()) {
    if (!is_candidate(loops, loop)) continue;
    vectorize::Plan plan{loop, VectorRequest::of(context.fn, loops, loop)};
    const std::optional<vectorize::Refusal> refusal = vectorize::make_plan(context, target, plan);
    if (context.report.wants_remarks) context.remark(vectorize::explanation(context, target, plan, refusal));
    if (refusal && plan.request.is_forced) {
      warn_of_unmet_request(context, vectorize::explanation(context, target, plan, refusal),
                            "FailedRequestedVectorization");
    }
    if (!refusal) plans.push_back(std::move(plan));
  }
  SsaRepair& repair = context.reuse<SsaRepair>();
  for (const vectorize::Plan& plan : plans) {
    vectorize::count_features(context, plan);
    vectorize::LoopRewriter(context.edit, loops, dominators, plan).run(repair);
  }
  repair.run();
}

}  // namespace theriac
