// Turns a function's tail calls of itself into a loop, also where the result still goes through an
// associative operation, which then accumulates. Other calls are marked `tail`, so that the back end may
// jump. Both need a function without stack objects, which a callee could otherwise see.
#include <ranges>

#include "ir/builder.h"
#include "ir/call.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

struct TailRecursion {
  InstId call;
  InstId accumulation;  // between the call and the return, if any
};

bool has_stack_objects(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).passes_copy()) return true;
  }
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      if (fn[id].op == Opcode::kAlloca ||
          (is_call_like(fn[id].op) && CallRef(fn, id).has(Attribute::kReturnsTwice)))
        return true;
    }
  }
  return fn.types()[fn.global().value_type].variadic;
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
  if (fn[last].op == Opcode::kRet) return fn.operand_count(last) == 0 ? nothing : fn.operand(last, 0);
  if (!ends_in_jump(fn, block)) return {};
  const Edge exit = fn.successors(block)[0];
  const InstId ret = fn.first_non_phi(exit.block);
  if (fn[ret].op != Opcode::kRet) return {};
  if (fn.operand_count(ret) == 0) return nothing;
  return fn.block_of(fn.operand(ret, 0)) == exit.block ? fn.operand(fn.operand(ret, 0).inst(), exit.index)
                                                       : fn.operand(ret, 0);
}

std::optional<TailRecursion> recursion_in(const Function& fn, BlockId block) {
  TailRecursion found{fn.previous(fn.terminator(block))};
  const Opcode op = fn[found.call].op;
  if (is_integer_binary(op) && is_commutative(op)) found = {fn.previous(found.call), found.call};
  if (fn[found.call].op != Opcode::kCall || fn.operand(found.call, 0) != fn.id()) return std::nullopt;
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

  void run(std::span<const TailRecursion> recursions, Opcode accumulating_op) {
    header_ = fn_.entry();
    const BlockId entry = edit_.create_block_after({}, fn_.name(header_));
    edit_.set_name(header_, fn_.name(header_).empty() ? "" : "tailrecurse");
    Builder(edit_, entry).jump(header_);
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
        edit_.set_operand(last, 0,
                          Builder(edit_, last).binary(accumulating_op, accumulator_, fn_.operand(last, 0)));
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
      edit_.set_operand(parameters_[i], position, fn_.operand(recursion.call, i + 1));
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

void mark_tail_calls(Editor& edit) {
  const Function& fn = edit.function();
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      if (fn[id].op == Opcode::kCall && fn[id].call().tail == TailKind::kNone &&
          !CallRef(fn, id).has_bundles())
        edit.set_extra(id, CallInfo{fn[id].call().site, TailKind::kTail}.pack());
    }
  }
}

}  // namespace

void eliminate_tail_calls(PassContext& context) {
  const Function& fn = context.fn;
  if (fn.module().attributes.find(fn.attributes(), "disable-tail-calls") == "true" || has_stack_objects(fn))
    return;
  context.remove_unreachable_blocks();
  SmallVector<TailRecursion> recursions;
  Opcode accumulating_op = Opcode::kNone;
  for (const BlockId block : fn.blocks()) {
    const std::optional<TailRecursion> found = recursion_in(fn, block);
    if (!found || (found->accumulation && has_must_tail_call(fn))) continue;
    if (found->accumulation && accumulating_op == Opcode::kNone) accumulating_op = fn[found->accumulation].op;
    if (!found->accumulation || fn[found->accumulation].op == accumulating_op) recursions.push_back(*found);
  }
  const auto is_pinned = [&](uint32_t i) {
    return fn.attributes(parameter_slot(i)).has(Attribute::kSwiftError);
  };
  if (!recursions.empty() && std::ranges::none_of(std::views::iota(0U, fn.argument_count()), is_pinned)) {
    RecursionRemover(context.edit).run(recursions, accumulating_op);
    context.remove_unreachable_blocks();
    context.count({"tailcallelim", "recursive calls turned into jumps"}, recursions.size());
  }
  mark_tail_calls(context.edit);
}

}  // namespace theriac
