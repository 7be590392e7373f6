// Turns a function's tail calls of itself into a loop, also where the result still goes through an
// associative operation, which then accumulates:
//
//   f(n) = n == 0 ? 1 : n * f(n - 1)     =>    for (r = 1; n != 0; --n) r *= n; return r;
//
// The operations then happen in the opposite order, so they lose their flags. Other calls are marked `tail`,
// so that the back end may jump.
//
// Neither may happen to a call that can reach a stack slot of the function. The iterations of the loop share
// the slots, and `tail` promises that the callee does not touch the caller's frame.
#include <ranges>

#include "analysis/escapes.h"
#include "analysis/nonlocal_exits.h"
#include "ir/address.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

struct TailRecursion {
  InstId call;
  InstId accumulation;  // between the call and the return, if any
};

// Each argument of a call is compared with each stack slot.
constexpr size_t kMaxSlots = 16;

// Which calls can reach the function's stack frame.
class Frame {
 public:
  explicit Frame(const Function& fn) : fn_(fn), is_exposed_(fn.types()[fn.global().value_type].variadic) {
    for (uint32_t i = 0; i < fn.argument_count(); ++i)
      is_exposed_ |= fn.attributes(parameter_slot(i)).passes_copy();
    for (const BlockId block : fn.blocks()) {
      for (InstId id = fn.first(block); id && !is_exposed_; id = fn.next(id)) {
        if (fn[id].op == Opcode::kAlloca) slots_.push_back(id);
        is_exposed_ =
            (fn[id].op == Opcode::kAlloca && (!is_static_alloca(fn, id) || slots_.size() > kMaxSlots)) ||
            (is_call_like(fn[id].op) && returns_twice(fn, CallRef(fn, id)));
      }
    }
    if (is_exposed_ || slots_.empty()) return;
    escapes_.build(fn);
    is_exposed_ = std::ranges::any_of(slots_, [&](InstId slot) { return escapes_.escapes(slot); });
  }

  // Whether any call may reach it.
  bool is_exposed() const { return is_exposed_; }
  bool is_passed_to(InstId call) const {
    return std::ranges::any_of(slots_, [&](InstId slot) {
      return std::ranges::any_of(fn_.operands(call), [&](Value operand) {
        return !fn_.types()[fn_.type_of(operand)].is_integer() && escapes_.may_be_related(slot, operand);
      });
    });
  }
  std::span<const InstId> slots() const { return slots_; }

 private:
  const Function& fn_;
  bool is_exposed_;
  SmallVector<InstId> slots_;
  Escapes escapes_;
};

// The instruction before this one, past the ends of lifetimes.
InstId previous_work(const Function& fn, InstId id) {
  do {
    id = fn.previous(id);
  } while (id && intrinsic_of(fn, id) == Intrinsic::kLifetimeEnd);
  return id;
}

// Nothing may accumulate between such a call and its return.
bool has_must_tail_call(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kCall && fn[id].call().tail == TailKind::kMustTail) return true;
    }
  }
  return false;
}

// What the function returns once the block ends, if it does nothing else. Poison stands for void.
Value returned_after(const Function& fn, BlockId block) {
  const Value nothing = fn.constants().poison(kI1);
  const InstId last = fn.terminator(block);
  const auto result_of = [&](InstId ret) {
    return ReturnRef(fn, ret).value() ? ReturnRef(fn, ret).value() : nothing;
  };
  if (fn[last].op == Opcode::kRet) return result_of(last);
  if (!ends_in_jump(fn, block)) return {};
  const Edge exit = fn.successors(block)[0];
  InstId ret = fn.first_non_phi(exit.block);
  while (intrinsic_of(fn, ret) == Intrinsic::kLifetimeEnd) ret = fn.next(ret);
  if (fn[ret].op != Opcode::kRet) return {};
  const Value result = result_of(ret);
  return fn.block_of(result) == exit.block ? fn.operand(result.inst(), exit.index) : result;
}

std::optional<TailRecursion> recursion_in(const Function& fn, BlockId block) {
  TailRecursion found{previous_work(fn, fn.terminator(block))};
  const Opcode op = fn[found.call].op;
  if (is_integer_binary(op) && is_commutative(op)) found = {previous_work(fn, found.call), found.call};
  if (fn[found.call].op != Opcode::kCall || called_value(fn, found.call) != fn.id()) return std::nullopt;
  const CallRef call(fn, found.call);
  const Value result = returned_after(fn, block);
  if (!result || !call.callee() || call.has_bundles() || call.tail() == TailKind::kNoTail ||
      call.site().calling_convention != fn.global().calling_convention)
    return std::nullopt;
  if (!found.accumulation)
    return fn.result_type() == kVoid || result == found.call ? std::optional(found) : std::nullopt;
  const bool accumulates =
      result == found.accumulation && std::ranges::count(fn.operands(found.accumulation), found.call) == 1;
  return accumulates ? std::optional(found) : std::nullopt;
}

class RecursionRemover {
 public:
  explicit RecursionRemover(Editor& edit) : edit_(edit), fn_(edit.function()) {}

  void run(std::span<const TailRecursion> recursions, Opcode accumulating_op, std::span<const InstId> slots) {
    header_ = fn_.entry();
    const BlockId entry = edit_.create_block_after({}, fn_.name(header_));
    edit_.set_name(header_, fn_.name(header_).empty() ? "" : "tailrecurse");
    const InstId jump = Builder(edit_, entry).jump(header_);
    for (const InstId slot : slots) edit_.move_before(jump, slot);
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) {
      const InstId argument = Function::argument(i);
      parameters_.push_back(edit_.create_phi(header_, fn_[argument].type, fn_.name(argument)));
      edit_.replace_uses(argument, parameters_.back());
      edit_.set_operand(parameters_.back(), 0, argument);
    }
    if (accumulating_op != Opcode::kNone) {
      accumulator_ = edit_.create_phi(header_, fn_.result_type());
      const int64_t identity = accumulating_op == Opcode::kMul ? 1 : accumulating_op == Opcode::kAnd ? -1 : 0;
      edit_.set_operand(accumulator_, 0, fn_.constants().integer(fn_.result_type(), identity));
    }
    for (const TailRecursion recursion : recursions) jump_back(recursion);
    for (const BlockId block : fn_.blocks()) {
      const InstId last = fn_.terminator(block);
      if (accumulator_ && fn_[last].op == Opcode::kRet)
        edit_.set_operand(
            last, ReturnRef::kValue,
            Builder(edit_, last).binary(accumulating_op, accumulator_, ReturnRef(fn_, last).value()));
    }
  }

 private:
  void jump_back(TailRecursion recursion) {
    const BlockId block = fn_[recursion.call].block;
    if (!fn_.successors(block).empty()) edit_.remove_edge(block, 0);
    edit_.erase(fn_.terminator(block));
    Builder(edit_, block, recursion.call).jump(header_);
    const uint32_t position = fn_.successors(block)[0].index;
    for (uint32_t i = 0; i < parameters_.size(); ++i)
      edit_.set_operand(parameters_[i], position, CallRef(fn_, recursion.call).argument(i));
    if (accumulator_)
      edit_.set_operand(accumulator_, position,
                        recursion.accumulation ? recursion.accumulation : accumulator_);
    // The operations now happen in the opposite order, in which they may overflow.
    if (recursion.accumulation) edit_.set_flags(recursion.accumulation, Flags::kNone);
    if (accumulator_) {
      edit_.replace(recursion.call, accumulator_);
    } else {
      edit_.erase(recursion.call);
    }
  }

  Editor& edit_;
  const Function& fn_;
  BlockId header_;
  SmallVector<InstId> parameters_;
  InstId accumulator_;
};

void mark_tail_calls(Editor& edit, const Frame& frame) {
  const Function& fn = edit.function();
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      if (fn[id].op == Opcode::kCall && fn[id].call().tail == TailKind::kNone &&
          !CallRef(fn, id).has_bundles() && !frame.is_passed_to(id))
        edit.set_tail_kind(id, TailKind::kTail);
    }
  }
}

}  // namespace

void run_tailcallelim(PassContext& context) {
  const Function& fn = context.fn;
  if (fn.module().attributes.find(fn.attributes(), "disable-tail-calls") == "true") return;
  context.remove_unreachable_blocks();
  const Frame frame(fn);
  if (frame.is_exposed()) return;
  SmallVector<TailRecursion> recursions;
  Opcode accumulating_op = Opcode::kNone;
  for (const BlockId block : fn.blocks()) {
    const std::optional<TailRecursion> found = recursion_in(fn, block);
    if (!found || frame.is_passed_to(found->call) || (found->accumulation && has_must_tail_call(fn)))
      continue;
    if (found->accumulation && accumulating_op == Opcode::kNone) accumulating_op = fn[found->accumulation].op;
    if (!found->accumulation || fn[found->accumulation].op == accumulating_op) recursions.push_back(*found);
  }
  // The loop's phis are newer than what is known of the frame, so the marks come first.
  mark_tail_calls(context.edit, frame);
  const auto is_pinned = [&](uint32_t i) {
    return fn.attributes(parameter_slot(i)).has(Attribute::kSwiftError);
  };
  if (!recursions.empty() && std::ranges::none_of(std::views::iota(0U, fn.argument_count()), is_pinned)) {
    RecursionRemover(context.edit).run(recursions, accumulating_op, frame.slots());
    context.remove_unreachable_blocks();
    context.count({"tailcallelim", "recursive calls turned into jumps"}, recursions.size());
  }
}

}  // namespace theriac
