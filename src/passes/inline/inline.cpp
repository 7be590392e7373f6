// Replaces calls by the bodies of their callees, which the bottom-up round has already optimized. The pass
// `always-inline` is the same for `alwaysinline` calls alone.
//
// - inline_cost.h decides, and compatibility.h says which pairs of functions can be joined at all.
// - body_copier.h copies the blocks, with the arguments in place of the parameters.
// - unwinding.h leads exceptions to the landing pad of an inlined invoke, and funclets.h does so on Windows.
//
// What a call boundary did must then be done in the open. A `byval` argument is copied to a new stack slot.
// The callee's slots get lifetime markers and its dynamic ones are released, so that the caller's frame does
// not grow with each call. `noalias` parameters become alias scopes, and the caller loses any attribute that
// the callee's code would break.
//
// The calls in a copy were weighed in their own function, so they get another chance only in a tight loop, or
// if they have gained a known operand. A recursive function is never inlined into itself.
#include "passes/inline/inline.h"

#include "analysis/block_frequency.h"
#include "cfg/cycles.h"
#include "cfg/loops.h"
#include "ir/address.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/inline/compatibility.h"
#include "passes/inline/funclets.h"
#include "passes/inline/inline_cost.h"
#include "passes/inline/known_result.h"
#include "passes/inline/preparation.h"
#include "passes/inline/strict_floats.h"
#include "passes/inline/unwinding.h"
#include "passes/passes.h"

namespace theriac {
namespace inlining {
namespace {

// A call that came from an inlined body is considered only up to this many levels of inlining.
constexpr uint32_t kMaxDepth = 4;
// The most blocks of a loop whose calls count as hot. A larger loop, like that of a parser or interpreter,
// seldom runs any one of its calls.
constexpr uint32_t kMaxTightLoop = 16;
// A call is cold if it runs less often than this for each call of its function.
constexpr float kColdFrequency = 0.03F;

class Inliner {
 public:
  explicit Inliner(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), costs_(context), copier_(context) {}

  void run(bool only_forced) {
    context_.remove_unreachable_blocks();
    for (const BlockId block : fn_.blocks()) {
      for (InstId id = fn_.first(block); id; id = fn_.next(id)) consider({id});
    }
    mixes_float_modes_ = false;
    if (!only_forced && !sites_.empty() && fn_.block_count() > 1) survey_sites();
    // Backwards, so that each split of a block moves few instructions.
    while (!sites_.empty()) {
      const Site site = sites_.back();
      sites_.pop_back();
      const CallRef call(fn_, site.call);
      if (only_forced && !call.has(Attribute::kAlwaysInline)) continue;
      Verdict verdict = costs_.check(call);
      if (verdict.inlines) verdict = costs_.weigh(call, site.depth == 0, heat_of(site));
      if (context_.report.wants_remarks) explain(call, verdict);
      if (verdict.inlines) {
        inline_call(site, *fn_.module()[call.callee()].body);
      } else if (!only_forced) {
        forward_result(call);
      }
    }
    if (mixes_float_modes_) constrain_float_operations(edit_);
    context_.remove_unreachable_blocks();
  }

  void run_on(InstId call) {
    inline_call({call}, *fn_.module()[CallRef(fn_, call).callee()].body);
    sites_.clear();
  }

 private:
  struct Site {
    InstId call;
    uint32_t depth = 0;
    LoopId loop;  // the innermost, as it was before any inlining
    float frequency = 1;
  };

  void consider(Site site) {
    if (!is_call_like(fn_[site.call].op) || !called_value(fn_, site.call).is_global()) return;
    const Global& target = fn_.module()[called_value(fn_, site.call).global()];
    if (target.is_function() && target.is_definition && CallRef(fn_, site.call).callee())
      sites_.push_back(site);
  }

  // Finds the loop and the frequency of each call, before inlining changes the blocks.
  void survey_sites() {
    const LoopInfo* loops = may_have_cycles(fn_) ? &context_.analyses.loops() : nullptr;
    if (loops != nullptr) {
      loop_sizes_.clear();
      for (Site& site : sites_) {
        site.loop = loops->loop_of(fn_[site.call].block);
        if (site.loop) loop_sizes_[site.loop] = static_cast<uint32_t>(loops->blocks(site.loop).size());
      }
    }
    if (std::ranges::all_of(sites_, [&](Site site) { return costs_.is_trivial(CallRef(fn_, site.call)); }))
      return;
    frequencies_.build(fn_, context_.analyses.dominators(), loops);
    for (Site& site : sites_) site.frequency = frequencies_[fn_[site.call].block];
  }

  Heat heat_of(Site site) const {
    if (site.frequency < kColdFrequency) return Heat::kCold;
    return site.loop && loop_sizes_.get(site.loop) <= kMaxTightLoop ? Heat::kInTightLoop : Heat::kOrdinary;
  }

  void explain(const CallRef& call, Verdict verdict) {
    const std::string callee = "'" + std::string(fn_.module()[call.callee()].name) + "'";
    const std::string caller = "'" + std::string(fn_.global().name) + "'";
    const Place place = Place::of(fn_, call.id());
    if (verdict.inlines)
      return context_.remark(
          {Remark::Kind::kPassed, "inline", "Inlined", place, callee + " inlined into " + caller});
    context_.remark({Remark::Kind::kMissed, "inline", "NotInlined", place,
                     callee + " not inlined into " + caller + " because " + std::string(verdict.reason)});
  }

  // A copy of the call takes its place, so that the uses can be redirected without a search for them.
  void forward_result(const CallRef& call) {
    const InstId id = call.id();
    if (fn_[id].op != Opcode::kCall || fn_[id].use_count == 0 || call.tail() == TailKind::kMustTail) return;
    const Value result = known_result(context_, call);
    if (!result) return;
    edit_.insert_before(id, edit_.clone(id));
    edit_.replace(id, result);
    context_.count({"inline", "results known without inlining"});
  }

  // The callee gets a copy of a byval argument.
  Value pass_argument(InstId call, const Function& callee, uint32_t index) {
    const Value argument = CallRef(fn_, call).argument(index);
    const AttributeSet& parameter = callee.attributes(parameter_slot(index));
    if (!parameter.has(Attribute::kByVal)) return argument;
    const Type& type = fn_.types()[parameter.type];
    const Align align = std::max(parameter.align, type.preferred_align);
    const InstId copy = Builder(edit_, fn_.first(fn_.entry())).allocate(parameter.type, align);
    const Value size = fn_.constants().integer(kI64, static_cast<int64_t>(type.alloc_size()));
    Builder builder(edit_, call);
    builder.intrinsic(Intrinsic::kLifetimeStart, kVoid, {copy});
    builder.transfer(Intrinsic::kMemCpy, copy, align, argument, {}, size);
    argument_copies_.push_back(copy);
    return copy;
  }

  void inline_call(Site site, const Function& callee) {
    const InstId call = site.call;
    assert(callee.id() != fn_.id() && CallRef(fn_, call).argument_count() >= callee.argument_count());
    const bool is_must_tail = fn_[call].call().tail == TailKind::kMustTail;
    arguments_.clear();
    argument_copies_.clear();
    for (uint32_t i = 0; i < callee.argument_count(); ++i)
      arguments_.push_back(pass_argument(call, callee, i));
    mixes_float_modes_ |=
        fn_.attributes().has(Attribute::kStrictFp) != callee.attributes().has(Attribute::kStrictFp);
    merge_attributes(edit_, callee);
    if (fn_[call].op == Opcode::kInvoke && callee.attributes().has(Attribute::kNoUnwind))
      invoke_to_call(edit_, call);

    const bool in_line = fn_[call].op == Opcode::kCall && callee.block_count() == 1 &&
                         callee[callee.terminator(callee.entry())].op == Opcode::kRet;
    const InstId before = fn_.previous(call);
    BlockId rest;
    if (!in_line)
      rest = fn_[call].op == Opcode::kInvoke ? split_edge(edit_, fn_[call].block, 0)
                                             : edit_.split_before(fn_.next(call));
    const CopiedBody& body = copier_.copy(call, callee, arguments_, in_line);

    if (!body.landing_pads.empty() || !body.resumes.empty() || !body.funclet_insts.empty())
      fn_.module()[fn_.id()].personality = callee.global().personality;
    // After a `musttail` call the whole frame goes, and nothing may stand before the `ret`.
    if (!is_must_tail && (!body.unmarked_allocas.empty() || body.grows_stack || !argument_copies_.empty()))
      bound_stack_use(body, in_line ? first_copy(call, before) : call, in_line ? call : fn_.first(rest));
    if (in_line && involves_funclets(fn_, call, body)) connect_funclets(edit_, call, body);
    const Value result = in_line ? body.returns[0].value : connect(call, body, rest);
    if (result) {
      edit_.replace(call, result);
    } else {
      edit_.erase(call);
    }
    if (site.loop) loop_sizes_[site.loop] += callee.block_count() - 1;
    for (const InstId inner : body.calls) {
      if (called_value(fn_, inner).is_local() && std::ranges::any_of(arguments_, &Value::is_global))
        note_resolvable_call(context_);
      if (site.depth < kMaxDepth && (heat_of(site) == Heat::kInTightLoop || gains_known_operand(inner)))
        consider({inner, site.depth + 1, site.loop, site.frequency});
    }
    context_.count({"inline", "calls inlined"});
  }

  // The first instruction of a body that was copied between `before` and the call.
  InstId first_copy(InstId call, InstId before) const {
    InstId id = before ? fn_.next(before) : fn_.first(fn_[call].block);
    while (is_static_alloca(fn_, id)) id = fn_.next(id);
    return id;
  }

  // The callee's stack is live only from `start` to `end`.
  void bound_stack_use(const CopiedBody& body, InstId start, InstId end) {
    for (const InstId alloca : body.unmarked_allocas) {
      Builder(edit_, start).intrinsic(Intrinsic::kLifetimeStart, kVoid, {alloca});
      Builder(edit_, end).intrinsic(Intrinsic::kLifetimeEnd, kVoid, {alloca});
    }
    for (const InstId copy : argument_copies_)
      Builder(edit_, end).intrinsic(Intrinsic::kLifetimeEnd, kVoid, {copy});
    if (!body.grows_stack) return;
    const TypeId pointer = fn_.types().pointer(fn_.module().layout().alloca_address_space());
    const InstId saved = Builder(edit_, start).intrinsic(Intrinsic::kStackSave, pointer, {});
    Builder(edit_, end).intrinsic(Intrinsic::kStackRestore, kVoid, {saved});
  }

  // Leads the call's block into the copy, and the copy's returns to `rest`. Returns the result.
  Value connect(InstId call, const CopiedBody& body, BlockId rest) {
    const BlockId block = fn_[call].block;
    const bool is_invoke = fn_[call].op == Opcode::kInvoke;
    // The first operand is for the edge from the call's block, which is about to go.
    results_.assign(1, fn_.constants().poison(fn_[call].type == kVoid ? kI1 : fn_[call].type));
    for (const CopiedBody::Exit& exit : body.returns) {
      if (const InstId last = fn_.terminator(exit.block);
          fn_[last].op == Opcode::kCall && fn_[last].call().tail == TailKind::kMustTail) {
        const std::span<const Value> result(&exit.value, exit.value ? 1 : 0);
        edit_.append(exit.block, edit_.create({Opcode::kRet, kVoid}, result, exit.annotations));
        continue;
      }
      results_.push_back(exit.value);
      edit_.append(exit.block, edit_.create({Opcode::kBr, kVoid}, {}, exit.annotations));
      edit_.add_edge(exit.block, rest);
    }
    // Converting calls splits blocks, but an edge keeps its position.
    if (involves_funclets(fn_, call, body)) {
      connect_funclets(edit_, call, body);
    } else if (is_invoke) {
      connect_unwinding(edit_, call, body);
    }
    if (is_invoke) invoke_to_call(edit_, call);
    edit_.move_records(block, call, rest, {});

    Value result;
    if (fn_[call].type != kVoid) {
      const InstId phi = edit_.create({Opcode::kPhi, fn_[call].type}, results_, fn_.annotations(call));
      edit_.set_attachments(phi, {});
      edit_.prepend(rest, phi);
      result = phi;
    }
    edit_.redirect_edge(block, 0, body.entry);
    return result;
  }

  // Whether a copied call now has a constant or a stack slot where its original had a parameter.
  bool gains_known_operand(InstId call) const {
    const std::span<const Value> operands = fn_.operands(call);
    return std::ranges::any_of(arguments_, [&](Value argument) {
      return (argument.is_constant() || fn_.op_of(argument) == Opcode::kAlloca) &&
             std::ranges::count(operands, argument) != 0;
    });
  }

  PassContext& context_;
  Editor& edit_;
  const Function& fn_;
  CostModel costs_;
  BodyCopier copier_;
  BlockFrequencies frequencies_;
  std::vector<Site> sites_;
  HashMap<LoopId, uint32_t> loop_sizes_;
  std::vector<Value> arguments_;
  std::vector<InstId> argument_copies_;
  std::vector<Value> results_;
  bool mixes_float_modes_ = false;
};

}  // namespace

void inline_call(PassContext& context, InstId call) { context.reuse<Inliner>().run_on(call); }

}  // namespace inlining

void run_inline(PassContext& context) { context.reuse<inlining::Inliner>().run(false); }

void run_always_inline(PassContext& context) { context.reuse<inlining::Inliner>().run(true); }

}  // namespace theriac
