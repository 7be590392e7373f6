// The inliner's cost model, which asks two questions about a call.
//
// `check` asks whether the call may be inlined. An *obstacle*, such as `va_start`, would make the copy wrong.
// A *reservation*, such as a `musttail` call, gives way to `alwaysinline`.
//
// `weigh` asks whether inlining pays. It does if the callee is no larger than the call plus a threshold,
// which is low on a rare path, high in a loop, and highest for the only call of a local function. A callee
// that is too large gets a second chance: a walk over its body, with the constants, stack addresses and equal
// arguments that this call passes, counts only what would be left.
//
//   int f(bool slow, int *p) { return slow ? ... : *p; }      in f(false, &local), only the return is left
//
// That walk is an estimate and decides nothing about meaning. It knows no memory and no phis, and stops at
// the threshold.
//
// Sizes are in the units of `code_size`. The thresholds are close to LLVM's, whose unit is a fifth of that.
#include "passes/inline/inline_cost.h"

#include <charconv>

#include "analysis/call_graph.h"
#include "analysis/cost.h"
#include "analysis/nonlocal_exits.h"
#include "ir/address.h"
#include "ir/named_callee.h"
#include "ir/views.h"
#include "passes/inline/compatibility.h"
#include "semantics/fold.h"

namespace theriac::inlining {
namespace {

constexpr std::array<uint32_t, 4> kThresholdByLevel = {0, 25, 45, 55};
constexpr uint32_t kHintedThreshold = 65;
// In a loop, a call costs more and its callee has more to gain from the caller's optimizations.
constexpr std::array<uint32_t, 4> kLoopThresholdByLevel = {0, 0, 100, 200};
// A callee that makes more calls than this spends its time in those, as the slow path of a container does.
constexpr uint32_t kMaxCallsForLoopBonus = 1;
constexpr uint32_t kColdThreshold = 9;
// A callee with more calls that do not return is mostly assertions. Each copy would bring all of those calls,
// with their messages, so it is held to a lower threshold.
constexpr uint32_t kMaxFailures = 2;
constexpr uint32_t kAssertionThreshold = 25;
// A loop of the source will grow in each copy, by a guard and by unrolling or vectorization.
constexpr uint32_t kLoopGrowth = 20;
// Inlining the only call of a local function removes the function, so nearly any size is a gain.
constexpr uint32_t kOnlyCallerThreshold = 3000;
// The same threshold for a caller that is itself called only once: a base, and more for each instruction.
constexpr uint32_t kLinkThreshold = 300;
constexpr uint32_t kLinkGrowth = 16;
// Beyond this many instructions, a caller takes only what is no larger than the call.
constexpr uint32_t kMaxCallerSize = 30000;
// A recursive caller would multiply a large frame.
constexpr uint64_t kMaxFrameInRecursion = 1024;
constexpr int kMaxColdPathLength = 6;

std::string_view obstacle_in_call(const Function& callee, InstId id) {
  const CallRef call(callee, id);
  const Global& target = named_callee(callee, id);
  if (call.callee() == callee.id()) return "it is recursive";
  // A musttail call in a variadic function passes the variable arguments on.
  if (call.tail() == TailKind::kMustTail && callee.types()[callee.global().value_type].variadic)
    return "it uses variable arguments";
  if (call.has(Attribute::kReturnsTwice)) return "it calls a function that returns twice";

  if (call.intrinsic() == Intrinsic::kVAStart) return "it uses variable arguments";
  const bool depends_on_frame =
      call.intrinsic() == Intrinsic::kNone && target.is_intrinsic() &&
      std::ranges::any_of(
          std::array{"llvm.localescape", "llvm.icall.", "llvm.experimental.deoptimize",
                     "llvm.experimental.guard", "llvm.gcroot", "llvm.sponentry", "llvm.structured.alloca"},
          [&](const char* prefix) { return target.name.starts_with(prefix); });
  return depends_on_frame ? "it needs a frame of its own" : "";
}

std::string_view obstacle_in(const Function& callee, InstId id) {
  const Opcode op = callee[id].op;
  if (op == Opcode::kIndirectBr) return "it branches to the address of a block";

  return is_call_like(op) ? obstacle_in_call(callee, id) : "";
}

// What the programmer may overrule by `alwaysinline`.
std::string_view reservation_about(const Function& callee, InstId id) {
  // No pass would optimize the caller any more.
  if (callee[id].op != Opcode::kLandingPad && is_exception_pad(callee[id].op)) return "it uses funclets";
  if (!is_call_like(callee[id].op)) return "";
  const CallRef call(callee, id);
  if (call.tail() == TailKind::kMustTail) return "it makes a musttail call";
  // Only `__builtin_setjmp` gets here, which clang allows in an `always_inline` function.
  if (returns_twice(callee, call)) return "it calls a function that returns twice";
  return call.has(Attribute::kNoDuplicate) || callee[id].type == kTokenType
             ? "it makes a call that may not be copied"
             : "";
}

// What `-finline-max-stacksize` allows a callee of the function.
uint64_t max_callee_frame(const Function& caller) {
  const std::string_view text =
      caller.module().attributes.find(caller.attributes(), "inline-max-stacksize").value_or("");
  uint64_t bytes = UINT64_MAX;
  std::from_chars(text.data(), text.data() + text.size(), bytes);
  return bytes;
}

// The bytes that inlining the function adds to its caller's frame.
uint64_t frame_size(const Function& fn) {
  uint64_t size = 0;
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const AttributeSet& parameter = fn.attributes(parameter_slot(i));
    if (parameter.has(Attribute::kByVal)) size += fn.types()[parameter.type].alloc_size();
  }
  for (const InstId id : fn.insts(fn.entry())) {
    if (fn[id].op == Opcode::kAlloca)
      size += std::min(allocated_size(fn, id).value_or(0), uint64_t{UINT32_MAX});
  }
  return size;
}

uint32_t size_when_inlined(const Function& fn, InstId id) {
  const bool closes_loop = fn[id].op == Opcode::kBr && fn.attachment(id, AttachmentKind::kLoop);
  return code_size(fn, id) + (closes_loop ? kLoopGrowth : 0);
}

bool is_stack_address(const Function& fn, Value value) {
  const std::optional<GepRef> gep = as<GepRef>(fn, value);
  return fn.op_of(gep && std::ranges::all_of(gep->indices(), &Value::is_constant) ? gep->base() : value) ==
         Opcode::kAlloca;
}

}  // namespace

const CostModel::Summary& CostModel::summary_of(const Function& callee) {
  Summary& summary = summaries_.grow_to(callee.id());
  if (summary.version == callee.versions().body) return summary;
  summary = {.version = callee.versions().body, .frame_size = frame_size(callee)};
  for (const BlockId block : callee.blocks()) {
    if (callee.address_label(block)) summary.obstacle = "the address of one of its blocks is taken";
    for (const InstId id : callee.insts(block)) {
      summary.size += size_when_inlined(callee, id);
      if (is_call_like(callee[id].op) && intrinsic_of(callee, id) == Intrinsic::kNone)
        ++(CallRef(callee, id).has(Attribute::kNoReturn) ? summary.failures : summary.calls);
      summary.grows_stack |= callee[id].op == Opcode::kAlloca && !is_static_alloca(callee, id);
      if (summary.obstacle.empty()) summary.obstacle = obstacle_in(callee, id);
      if (summary.reservation.empty()) summary.reservation = reservation_about(callee, id);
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
  if (module.is_interposable(call.callee()) && !is_forced) return {.reason = "the linker may replace it"};
  if (context_.finished_callee(call.callee()) == nullptr)
    return {.reason = "it is part of the same recursion"};
  const Function& callee = *module[call.callee()].body;
  std::string_view obstacle = summary_of(callee).obstacle;
  if (obstacle.empty() && !is_forced) obstacle = summary_of(callee).reservation;
  if (obstacle.empty()) obstacle = find_mismatch(fn_, call, callee);
  return {obstacle.empty(), obstacle};
}

// The copy of a call has the heat of the call that was inlined, so this looks at the branches just above it.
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

uint32_t CostModel::threshold(const CallRef& call, const Function& callee, const Summary& summary,
                              Heat heat) const {
  const BlockId block = fn_[call.id()].block;
  const InstId next =
      fn_[call.id()].op == Opcode::kInvoke ? fn_.first(fn_.successor(block, 0)) : fn_.terminator(block);
  if (fn_[next].op == Opcode::kUnreachable || fn_.attributes().has(Attribute::kMinSize) ||
      fn_.inst_count() > kMaxCallerSize)
    return 0;
  if (heat == Heat::kCold || call.has(Attribute::kCold) || fn_.attributes().has(Attribute::kOptSize) ||
      is_cold(block))
    return kColdThreshold;
  if (heat == Heat::kInTightLoop && context_.level > 1 && summary.calls <= kMaxCallsForLoopBonus)
    return kLoopThresholdByLevel[context_.level];
  if (summary.failures > kMaxFailures && !call.has(Attribute::kInlineHint)) return kAssertionThreshold;
  const uint32_t base =
      call.has(Attribute::kInlineHint) ? kHintedThreshold : kThresholdByLevel[context_.level];
  return callee.block_count() == 1 ? base + base / 2 : base;
}

// In a chain of single-use functions, each link copies all those below it. So a link takes only a callee
// that is not vastly larger than itself.
uint32_t CostModel::last_call_threshold() const {
  if (!context_.call_graph->has_only_one_caller(fn_.id())) return kOnlyCallerThreshold;
  return std::min(kOnlyCallerThreshold, kLinkThreshold + kLinkGrowth * fn_.inst_count());
}

bool CostModel::is_trivial(const CallRef& call) {
  const Function* callee = context_.finished_callee(call.callee());
  return callee != nullptr && summary_of(*callee).size <= code_size(fn_, call.id()) + kColdThreshold;
}

Verdict CostModel::weigh(const CallRef& call, bool is_counted, Heat heat) {
  if (call.has(Attribute::kAlwaysInline)) return {true};
  if (fn_.attributes().has(Attribute::kFlatten) && fn_.inst_count() <= kMaxCallerSize) return {true};
  const Function& callee = *fn_.module()[call.callee()].body;
  const Summary& summary = summary_of(callee);
  if (summary.grows_stack) return {.reason = "it allocates a varying amount of stack"};
  if (summary.frame_size > 0 && summary.frame_size > max_callee_frame(fn_))
    return {.reason = "its frame is larger than the caller allows"};
  if (context_.call_graph->is_in_cycle(fn_.id()) && summary.frame_size > kMaxFrameInRecursion)
    return {.reason = "its frame is too large for a recursive caller"};
  const bool is_last = is_counted && context_.call_graph->has_only_one_caller(call.callee()) &&
                       fn_.inst_count() <= kMaxCallerSize;
  const uint32_t limit =
      code_size(fn_, call.id()) + (is_last ? last_call_threshold() : threshold(call, callee, summary, heat));
  return {summary.size <= limit || shrinks_to(call, callee, limit), "it is too large"};
}

// The result of a comparison or a logical operation that is known although not all operands are, or none.
Value CostModel::decided_truth(const Function& callee, InstId id) const {
  const Inst& inst = callee[id];
  const auto operand = [&](uint32_t index) { return known(callee.operand(id, index)); };
  switch (inst.op) {
    case Opcode::kICmp: {
      const bool is_apart = operand(0).is_stack_address && callee.constants().is_zero(callee.operand(id, 1));
      const bool is_same = operand(0).passed && operand(0).passed == operand(1).passed;
      if (!is_equality(inst.predicate()) || (!is_apart && !is_same)) return {};
      return Value::boolean(is_same == (inst.predicate() == Predicate::kEq));
    }
    case Opcode::kAnd:
    case Opcode::kOr: {
      const Value absorbing = Value::boolean(inst.op == Opcode::kOr);
      return operand(0).constant == absorbing || operand(1).constant == absorbing ? absorbing : Value{};
    }
    case Opcode::kSelect:
      if (operand(0).constant == kTrue) return operand(1).constant;
      if (operand(0).constant == kFalse) return operand(2).constant;
      return operand(1).constant == operand(2).constant ? operand(1).constant : Value{};
    default: return {};
  }
}

// The size of the instruction after inlining.
uint32_t CostModel::simulate(const Function& callee, InstId id) {
  const Inst& inst = callee[id];
  const std::span<const Value> operands = callee.operands(id);
  if (inst.op == Opcode::kLoad || inst.op == Opcode::kStore)
    return known(AccessRef(callee, id).address()).is_stack_address ? 0 : 1;
  if (is_pure(inst.op)) {
    SmallVector<Value, 4> constants;
    for (const Value operand : operands) constants.push_back(known(operand).constant);
    const auto is_known = [](Value value) { return static_cast<bool>(value); };
    if (inst.op == Opcode::kGetElementPtr && std::all_of(constants.begin() + 1, constants.end(), is_known))
      known_[id].is_stack_address = known(operands[0]).is_stack_address;
    if (std::ranges::all_of(constants, is_known))
      known_[id].constant = fold_wrapping(callee.module(), inst.operation(), constants);
    else if (inst.type == kI1)
      known_[id].constant = decided_truth(callee, id);
    if (known(id).constant) return 0;
  }
  return code_size(callee, id);
}

// Walks the part of the callee that these arguments leave alive, until it exceeds the limit.
bool CostModel::shrinks_to(const CallRef& call, const Function& callee, uint32_t limit) {
  known_.clear();
  passed_.clear();
  bool knows_any = false;
  for (uint32_t i = 0; i < callee.argument_count(); ++i) {
    const Value argument = call.argument(i);
    if (call.parameter_has(i, Attribute::kByVal)) continue;
    Known& parameter = known_[Function::argument(i)];
    parameter = argument.is_local()
                    ? Known{.is_stack_address = is_stack_address(fn_, argument), .passed = argument}
                    : Known{argument};
    const bool repeats = argument.is_local() && !passed_.insert(argument.inst());
    knows_any |= parameter.constant || parameter.is_stack_address || repeats;
  }
  if (!knows_any) return false;

  uint32_t size = 0;
  reached_.clear();
  pending_.assign(1, callee.entry());
  for (size_t i = 0; i < pending_.size(); ++i) {
    const BlockId block = pending_[i];
    const InstId last = callee.terminator(block);
    const std::optional<BranchRef> branch = as<BranchRef>(callee, last);
    for (InstId id = callee.first(block); id != last && size <= limit; id = callee.next(id))
      size += simulate(callee, id);
    const std::optional<uint32_t> taken =
        branch ? successor_taken(callee, block, known(branch->condition()).constant) : std::nullopt;
    size += taken ? 0 : size_when_inlined(callee, last);
    if (size > limit) return false;
    for (const Edge edge : taken ? callee.successors(block).subspan(*taken, 1) : callee.successors(block)) {
      if (reached_.insert(edge.block)) pending_.push_back(edge.block);
    }
  }
  return true;
}

}  // namespace theriac::inlining
