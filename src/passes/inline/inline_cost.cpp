// Sizes are in the units of `code_size`. The allowances are close to LLVM's, whose unit is a fifth.
#include "passes/inline/inline_cost.h"

#include "analysis/call_graph.h"
#include "analysis/cost.h"
#include "ir/address.h"
#include "passes/inline/compatibility.h"
#include "semantics/fold.h"

namespace theriac::inlining {
namespace {

constexpr std::array<uint32_t, 4> kAllowanceByLevel = {0, 25, 45, 55};
constexpr uint32_t kHintedAllowance = 65;
// In a loop, a call costs more and its callee has more to gain from the caller's optimizations.
constexpr std::array<uint32_t, 4> kLoopAllowanceByLevel = {0, 0, 130, 200};
constexpr uint32_t kColdAllowance = 9;
constexpr uint32_t kOnlyCallerAllowance = 3000;
constexpr uint32_t kLinkAllowance = 300;
constexpr uint32_t kLinkGrowth = 16;
// Beyond this many instructions, a caller takes only what is no larger than the call.
constexpr uint32_t kMaxCallerSize = 30000;
// A recursive caller would multiply a large frame.
constexpr uint64_t kMaxFrameInRecursion = 1024;
constexpr int kMaxColdPathLength = 6;

std::string_view obstacle_in_call(const Function& callee, InstId id) {
  const CallRef call(callee, id);
  const Global& target = callee.module()[call.callee()];
  if (call.callee() == callee.id()) return "it is recursive";
  if (call.tail() == TailKind::kMustTail) return "it makes a musttail call";
  if (call.has(Attribute::kReturnsTwice)) return "it calls a function that returns twice";
  if (call.has(Attribute::kNoDuplicate) || callee[id].type == kTokenType)
    return "it makes a call that may not be copied";
  if (call.intrinsic() == Intrinsic::kVAStart) return "it uses variable arguments";
  const bool depends_on_frame =
      call.intrinsic() == Intrinsic::kNone && target.name.starts_with("llvm.") &&
      std::ranges::any_of(std::array{"llvm.localescape", "llvm.icall.", "llvm.experimental.deoptimize",
                                     "llvm.experimental.guard", "llvm.gcroot", "llvm.sponentry"},
                          [&](const char* prefix) { return target.name.starts_with(prefix); });
  return depends_on_frame ? "it needs a frame of its own" : "";
}

std::string_view obstacle_in(const Function& callee, InstId id) {
  const Opcode op = callee[id].op;
  if (op == Opcode::kIndirectBr || op == Opcode::kCallBr) return "it branches to the address of a block";
  if (op != Opcode::kLandingPad && is_exception_pad(op)) return "it uses funclets";
  return is_call_like(op) ? obstacle_in_call(callee, id) : "";
}

uint64_t frame_size(const Function& fn) {
  uint64_t size = 0;
  for (const InstId id : fn.insts(fn.entry())) {
    if (fn[id].op == Opcode::kAlloca)
      size += std::min(allocated_size(fn, id).value_or(0), uint64_t{UINT32_MAX});
  }
  return size;
}

bool is_stack_address(const Function& fn, Value value) {
  const InstId gep = fn.as(Opcode::kGetElementPtr, value);
  return fn.op_of(gep && fn.operands(gep).back().is_constant() ? fn.operand(gep, 0) : value) ==
         Opcode::kAlloca;
}

}  // namespace

const CostModel::Summary& CostModel::summary_of(const Function& callee) {
  Summary& summary = summaries_.grow_to(callee.id());
  if (summary.version == callee.versions().body) return summary;
  summary = {callee.versions().body};
  for (const BlockId block : callee.blocks()) {
    if (callee.address_label(block)) summary.obstacle = "the address of one of its blocks is taken";
    for (const InstId id : callee.insts(block)) {
      summary.size += code_size(callee, id);
      summary.grows_stack |= callee[id].op == Opcode::kAlloca && !is_static_alloca(callee, id);
      if (summary.obstacle.empty()) summary.obstacle = obstacle_in(callee, id);
    }
  }
  return summary;
}

Verdict CostModel::check(const CallRef& call) {
  const Module& module = fn_.module();
  const bool is_forced = call.has(Attribute::kAlwaysInline);
  if (call.site_attributes(kFunctionSlot).has(Attribute::kNoInline) ||
      (call.has(Attribute::kNoInline) && !is_forced))
    return {.reason = "it is marked noinline"};
  if (module.is_interposable(call.callee())) return {.reason = "the linker may replace it"};
  if (!module.finished_before(call.callee(), fn_.id())) return {.reason = "it is part of the same recursion"};
  const Function& callee = *module[call.callee()].body;
  std::string_view obstacle = summary_of(callee).obstacle;
  if (obstacle.empty()) obstacle = find_mismatch(fn_, call, callee);
  return {obstacle.empty(), obstacle};
}

bool CostModel::is_cold(BlockId block) const {
  for (int i = 0; i < kMaxColdPathLength; ++i) {
    if (fn_.is_exception_pad(block)) return true;
    if (fn_.predecessors(block).size() != 1) return false;
    const Edge edge = fn_.predecessors(block)[0];
    const InstId branch = fn_.terminator(edge.block);
    if (is_predictable(fn_, branch) &&
        branch_weights(fn_, branch)[edge.index] < branch_weights(fn_, branch)[1 - edge.index])
      return true;
    block = edge.block;
  }
  return false;
}

uint32_t CostModel::allowance(const CallRef& call, const Function& callee, bool is_in_loop) const {
  const BlockId block = fn_[call.id()].block;
  const InstId next =
      fn_[call.id()].op == Opcode::kInvoke ? fn_.first(fn_.successor(block, 0)) : fn_.terminator(block);
  if (fn_[next].op == Opcode::kUnreachable || fn_.attributes().has(Attribute::kMinSize) ||
      fn_.inst_count() > kMaxCallerSize)
    return 0;
  if (call.has(Attribute::kCold) || fn_.attributes().has(Attribute::kOptSize) || is_cold(block))
    return kColdAllowance;
  if (is_in_loop && context_.level > 1) return kLoopAllowanceByLevel[context_.level];
  const uint32_t base =
      call.has(Attribute::kInlineHint) ? kHintedAllowance : kAllowanceByLevel[context_.level];
  return callee.block_count() == 1 ? base + base / 2 : base;
}

// In a chain of single-use functions, each link copies all those below it. So a link takes only a callee
// that is not vastly larger than itself.
uint32_t CostModel::last_call_allowance() const {
  if (!context_.call_graph->has_only_one_caller(fn_.id())) return kOnlyCallerAllowance;
  return std::min(kOnlyCallerAllowance, kLinkAllowance + kLinkGrowth * fn_.inst_count());
}

Verdict CostModel::weigh(const CallRef& call, bool is_counted, bool is_in_loop) {
  if (call.has(Attribute::kAlwaysInline)) return {true};
  const Function& callee = *fn_.module()[call.callee()].body;
  const Summary& summary = summary_of(callee);
  if (summary.grows_stack) return {.reason = "it allocates a varying amount of stack"};
  if (context_.call_graph->is_in_cycle(fn_.id()) && frame_size(callee) > kMaxFrameInRecursion)
    return {.reason = "its frame is too large for a recursive caller"};
  const bool is_last = is_counted && context_.call_graph->has_only_one_caller(call.callee()) &&
                       fn_.inst_count() <= kMaxCallerSize;
  const uint32_t limit =
      code_size(fn_, call.id()) + (is_last ? last_call_allowance() : allowance(call, callee, is_in_loop));
  return {summary.size <= limit || shrinks_to(call, callee, limit), "it is too large"};
}

// The size of the instruction after inlining.
uint32_t CostModel::simulate(const Function& callee, InstId id) {
  const Inst& inst = callee[id];
  const std::span<const Value> operands = callee.operands(id);
  if (inst.op == Opcode::kLoad || inst.op == Opcode::kStore)
    return known(operands.back()).is_stack_address ? 0 : 1;
  if (is_pure(inst.op)) {
    SmallVector<Value, 4> constants;
    for (const Value operand : operands) constants.push_back(known(operand).constant);
    const auto is_known = [](Value value) { return static_cast<bool>(value); };
    if (inst.op == Opcode::kGetElementPtr && std::all_of(constants.begin() + 1, constants.end(), is_known))
      known_[id].is_stack_address = known(operands[0]).is_stack_address;
    if (std::ranges::all_of(constants, is_known))
      known_[id].constant = fold(callee.module(), inst.op, inst.flags, inst.type, inst.extra, constants);
    if (inst.op == Opcode::kICmp && known(operands[0]).is_stack_address && is_equality(inst.predicate()) &&
        callee.constants().is_zero(operands[1]))
      known_[id].constant = Value::boolean(inst.predicate() == Predicate::kNe);
    if (known(id).constant) return 0;
  }
  return code_size(callee, id);
}

// Walks the part of the callee that these arguments leave alive, until it exceeds the limit.
bool CostModel::shrinks_to(const CallRef& call, const Function& callee, uint32_t limit) {
  known_.clear();
  bool knows_any = false;
  for (uint32_t i = 0; i < callee.argument_count(); ++i) {
    const Value argument = call.argument(i);
    if (call.parameter_has(i, Attribute::kByVal) || (argument.is_local() && !is_stack_address(fn_, argument)))
      continue;
    known_[Function::argument(i)] = argument.is_local() ? Known{.is_stack_address = true} : Known{argument};
    knows_any = true;
  }
  if (!knows_any) return false;

  uint32_t size = 0;
  reached_.clear();
  pending_.assign(1, callee.entry());
  for (size_t i = 0; i < pending_.size(); ++i) {
    const BlockId block = pending_[i];
    const InstId last = callee.terminator(block);
    const bool chooses = ends_in_branch(callee, block) && callee.operand_count(last) > 0;
    for (InstId id = callee.first(block); id != last && size <= limit; id = callee.next(id))
      size += simulate(callee, id);
    const std::optional<uint32_t> taken =
        chooses ? successor_taken(callee, block, known(callee.operand(last, 0)).constant) : std::nullopt;
    size += taken ? 0 : code_size(callee, last);
    if (size > limit) return false;
    for (const Edge edge : taken ? callee.successors(block).subspan(*taken, 1) : callee.successors(block)) {
      if (reached_.insert(edge.block)) pending_.push_back(edge.block);
    }
  }
  return true;
}

}  // namespace theriac::inlining
