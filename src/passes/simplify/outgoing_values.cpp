// An iterator that steps only if it has another item becomes, once its branches have turned into selects:
//
//   %more = icmp ult i64 %i, %n
//   %step = zext i1 %more to i64
//   %next = add i64 %i, %step
//   br i1 %more, label %loop, label %exit
//
// On the edge to the loop, %next is %i + 1. Only in that form is %i an induction variable.
#include "passes/simplify/outgoing_values.h"

#include "cfg/edit.h"
#include "ir/builder.h"
#include "ir/views.h"

namespace theriac::simplify {
namespace {

class OutgoingEdge {
 public:
  OutgoingEdge(Editor& edit, BranchFacts& facts, BlockId block, uint32_t successor)
      : edit_(edit), fn_(edit.function()), facts_(facts), block_(block), successor_(successor) {}

  // The simpler value, or none.
  Value specialize(Value value) {
    if (const std::optional<SelectRef> select = as<SelectRef>(fn_, value)) {
      const Value truth = truth_of(select->condition());
      return truth ? select->arm(truth == kTrue) : Value{};
    }
    const std::optional<BinaryRef> sum = as_binary(fn_, Opcode::kAdd, value);
    if (!sum) return number_of(value);
    for (uint32_t i = 0; i < 2 && fn_.has_one_use(value); ++i) {
      const Value step = number_of(fn_.operand(sum->id(), i));
      if (!step) continue;
      // The copy may be poison on the other edge, where nothing uses it.
      return Builder(edit_, fn_.terminator(block_))
          .binary(Opcode::kAdd, fn_.operand(sum->id(), 1 - i), step, fn_[sum->id()].flags);
    }
    return {};
  }

 private:
  Value truth_of(Value condition) {
    // A phi must have the same value on two edges from one block.
    if (condition == branch_condition(fn_, block_) &&
        fn_.successors(block_)[0].block != fn_.successors(block_)[1].block)
      return Value::boolean(successor_ == 0);
    return facts_.constant(condition);
  }

  // The value of a widened condition.
  Value number_of(Value value) {
    const Value condition = source_of(fn_, Opcode::kZExt, value);
    const Value truth = condition && fn_.type_of(condition) == kI1 ? truth_of(condition) : Value{};
    return truth ? fn_.constants().integer(fn_.type_of(value), truth == kTrue ? 1 : 0) : Value{};
  }

  Editor& edit_;
  const Function& fn_;
  BranchFacts& facts_;
  BlockId block_;
  uint32_t successor_;
};

}  // namespace

void specialize_outgoing_values(Editor& edit, BranchFacts& facts, BlockId block) {
  const Function& fn = edit.function();
  if (!ends_in_branch(fn, block)) return;
  for (uint32_t i = 0; i < fn.successors(block).size(); ++i) {
    const Edge edge = fn.successors(block)[i];
    for (const InstId phi : fn.phis(edge.block)) {
      const Value value = fn.operand(phi, edge.index);
      if (!value.is_local()) continue;
      if (const Value simpler = OutgoingEdge(edit, facts, block, i).specialize(value))
        edit.set_operand(phi, edge.index, simpler);
    }
  }
}

}  // namespace theriac::simplify
