// Replaces calls by the bodies of their callees, which the bottom-up round has already optimized. The
// calls in a copy were weighed in their own function, so they get another chance only if something new
// is known about them.
#include "cfg/cycles.h"
#include "cfg/loops.h"
#include "ir/address.h"
#include "ir/builder.h"
#include "passes/inline/compatibility.h"
#include "passes/inline/inline_cost.h"
#include "passes/inline/unwinding.h"
#include "passes/passes.h"

namespace theriac {
namespace inlining {
namespace {

// Of calls that came from inlined bodies.
constexpr uint32_t kMaxDepth = 4;
// In blocks. A larger loop, like that of a parser or interpreter, seldom runs any one of its calls.
constexpr uint32_t kMaxTightLoop = 16;

class Inliner {
 public:
  explicit Inliner(PassContext& context)
      : context_(context), edit_(context.edit), fn_(context.fn), costs_(context), copier_(context) {}

  void run(bool only_forced) {
    context_.remove_unreachable_blocks();
    for (const BlockId block : fn_.blocks()) {
      for (InstId id = fn_.first(block); id; id = fn_.next(id)) consider({id});
    }
    if (!only_forced && !sites_.empty() && may_have_cycles(fn_)) find_sites_in_loops();
    // Backwards, so that each split of a block moves few instructions.
    while (!sites_.empty()) {
      const Site site = sites_.back();
      sites_.pop_back();
      const CallRef call(fn_, site.call);
      if (only_forced && !call.has(Attribute::kAlwaysInline)) continue;
      Verdict verdict = costs_.check(call);
      if (verdict.inlines) verdict = costs_.weigh(call, site.depth == 0, is_in_tight_loop(site));
      if (context_.report.wants_remarks) explain(call, verdict);
      if (verdict.inlines) inline_call(site, *fn_.module()[call.callee()].body);
    }
    context_.remove_unreachable_blocks();
  }

 private:
  struct Site {
    InstId call;
    uint32_t depth = 0;
    LoopId loop;  // the innermost, as it was before any inlining
  };

  void consider(Site site) {
    if (!is_call_like(fn_[site.call].op) || !fn_.operand(site.call, 0).is_global()) return;
    const Global& target = fn_.module()[fn_.operand(site.call, 0).global()];
    if (target.is_function() && target.is_definition && CallRef(fn_, site.call).callee())
      sites_.push_back(site);
  }

  void find_sites_in_loops() {
    const LoopInfo& loops = context_.analyses.loops();
    loop_sizes_.clear();
    for (Site& site : sites_) {
      site.loop = loops.loop_of(fn_[site.call].block);
      if (site.loop) loop_sizes_[site.loop] = static_cast<uint32_t>(loops.blocks(site.loop).size());
    }
  }

  bool is_in_tight_loop(Site site) const { return site.loop && loop_sizes_.get(site.loop) <= kMaxTightLoop; }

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

  // The callee gets a copy of a byval argument.
  Value pass_argument(InstId call, const Function& callee, uint32_t index) {
    const Value argument = fn_.operand(call, index + 1);
    const AttributeSet& parameter = callee.attributes(parameter_slot(index));
    if (!parameter.has(Attribute::kByVal)) return argument;
    const Type& type = fn_.types()[parameter.type];
    const Align align = std::max(parameter.align, type.preferred_align);
    const InstId copy = Builder(edit_, fn_.first(fn_.entry())).allocate(parameter.type, align);
    const Value size = fn_.constants().integer(kI64, static_cast<int64_t>(type.alloc_size()));
    Builder(edit_, call).transfer(Intrinsic::kMemCpy, copy, align, argument, {}, size);
    return copy;
  }

  void inline_call(Site site, const Function& callee) {
    const InstId call = site.call;
    arguments_.clear();
    for (uint32_t i = 0; i < callee.argument_count(); ++i)
      arguments_.push_back(pass_argument(call, callee, i));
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
    if (!body.landing_pads.empty() || !body.resumes.empty())
      fn_.module()[fn_.id()].personality = callee.global().personality;
    if (!body.unmarked_allocas.empty() || body.grows_stack)
      bound_stack_use(body, in_line ? first_copy(call, before) : call, in_line ? call : fn_.first(rest));
    const Value result = in_line ? body.returns[0].value : connect(call, body, rest);
    if (result) {
      edit_.replace(call, result);
    } else {
      edit_.erase(call);
    }
    if (site.loop) loop_sizes_[site.loop] += callee.block_count() - 1;
    for (const InstId inner : body.calls) {
      if (fn_.operand(inner, 0).is_local() && std::ranges::any_of(arguments_, &Value::is_global))
        context_.may_know_more_callees = true;
      if (site.depth < kMaxDepth && (is_in_tight_loop(site) || has_news(inner)))
        consider({inner, site.depth + 1, site.loop});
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
    if (!body.grows_stack) return;
    const TypeId pointer = fn_.types().pointer(fn_.module().layout().alloca_address_space());
    const InstId saved = Builder(edit_, start).intrinsic(Intrinsic::kStackSave, pointer, {});
    Builder(edit_, end).intrinsic(Intrinsic::kStackRestore, kVoid, {saved});
  }

  // Leads the call's block into the copy, and the copy's returns to `rest`. Returns the result.
  Value connect(InstId call, const CopiedBody& body, BlockId rest) {
    const BlockId block = fn_[call].block;
    const bool is_invoke = fn_[call].op == Opcode::kInvoke;
    results_.clear();
    for (const CopiedBody::Exit& exit : body.returns) {
      edit_.append(exit.block, edit_.create({Opcode::kBr, kVoid}, {}, exit.annotations));
      edit_.add_edge(exit.block, rest);
    }
    // Converting calls splits blocks, but an edge keeps its position.
    if (is_invoke) {
      connect_unwinding(edit_, call, body);
      invoke_to_call(edit_, call);
    }
    edit_.move_records(block, call, rest, {});
    results_.push_back(fn_.constants().poison(fn_[call].type == kVoid ? kI1 : fn_[call].type));
    for (const CopiedBody::Exit& exit : body.returns) results_.push_back(exit.value);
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

  bool has_news(InstId call) const {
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
  std::vector<Site> sites_;
  HashMap<LoopId, uint32_t> loop_sizes_;
  std::vector<Value> arguments_;
  std::vector<Value> results_;
};

}  // namespace
}  // namespace inlining

void inline_calls(PassContext& context) { context.reuse<inlining::Inliner>().run(false); }

void inline_forced_calls(PassContext& context) { context.reuse<inlining::Inliner>().run(true); }

}  // namespace theriac
