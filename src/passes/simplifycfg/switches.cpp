// Small switches become branches, and chains of tests of one value become switches.
#include "analysis/value_facts.h"
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/simplifycfg/steps.h"

namespace theriac::simplifycfg {
namespace {

// Merging compares each new case with the old ones.
constexpr size_t kMaxGatheredCases = 256;

// The weights for two of a switch's successors. Each takes those of all the cases that share its target.
SmallVector<uint32_t> weights_of_targets(const Function& fn, BlockId block, uint32_t first, uint32_t second) {
  const SmallVector<uint32_t> weights = branch_weights(fn, fn.terminator(block));
  if (weights.empty()) return {};
  const auto total = [&](uint32_t position) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < weights.size(); ++i)
      sum += fn.successor(block, i) == fn.successor(block, position) ? weights[i] : 0;
    return sum;
  };
  const uint64_t to_first = total(first);
  const uint64_t to_second = total(second);
  const uint64_t scale = (std::max(to_first, to_second) >> 32) + 1;
  return {static_cast<uint32_t>(to_first / scale), static_cast<uint32_t>(to_second / scale)};
}

// Makes a two-way branch of a switch, to two of its successors.
void become_branch(Editor& edit, BlockId block, Value condition, uint32_t if_true, uint32_t if_false) {
  const Function& fn = edit.function();
  const InstId last = fn.terminator(block);
  const SmallVector<uint32_t> weights = weights_of_targets(fn, block, if_true, if_false);
  edit.swap_successors(block, 0, if_true);
  edit.swap_successors(block, 1, if_false == 0 ? if_true : if_false);
  for (auto count = static_cast<uint32_t>(fn.successors(block).size()); count > 2; --count)
    edit.remove_edge(block, count - 1);
  edit.set_operands(last, {condition});
  edit.set_operation(last, {Opcode::kBr, kVoid});
  // The back edge that the hints belong to may be among those that were removed.
  edit.set_attachment(last, AttachmentKind::kLoop, {});
  set_branch_weights(edit, last, weights);
}

// The cases to one block, if they are consecutive numbers: the first of them, and how many.
struct Run {
  WideInt first;
  uint32_t count = 0;
  uint32_t position = 0;
};

std::optional<Run> run_of_cases(const Function& fn, BlockId block, BlockId target) {
  Run run;
  WideInt last;
  for (uint32_t i = 1; i < fn.successors(block).size(); ++i) {
    if (fn.successor(block, i) != target) continue;
    const WideInt label =
        fn.constants().integer_value(BranchRef(fn, fn.terminator(block)).label_of(i)).value_or(WideInt());
    if (run.count == 0 || label.slt(run.first)) run.first = label;
    if (run.count++ == 0 || last.slt(label)) last = label;
    run.position = i;
  }
  if ((last - run.first).clamped(run.count) != run.count - 1 || (last - run.first).is_all_ones())
    return std::nullopt;
  return run;
}

Value test_for(const Function& fn, Builder& builder, Value subject, const Run& run) {
  ConstantPool& constants = fn.constants();
  if (run.count == 1) return builder.compare(Predicate::kEq, subject, constants.integer(run.first));
  const Value distance =
      run.first.is_zero() ? subject : builder.binary(Opcode::kAdd, subject, constants.integer(-run.first));
  return builder.compare(Predicate::kUlt, distance, constants.integer(fn.type_of(subject), run.count));
}

// Whether the switch has two cases, and only chooses the operands for the phis of their common target.
bool chooses_value_by_two_cases(const Function& fn, BlockId block) {
  if (fn.successors(block).size() != 3 || fn.successor(block, 1) != fn.successor(block, 2)) return false;
  const BlockId otherwise = fn.successor(block, 0);
  return fn.single_predecessor(otherwise) && fn.first(otherwise) == fn.terminator(otherwise) &&
         ends_in_jump(fn, otherwise) && fn.successor(otherwise, 0) == fn.successor(block, 1);
}

// A block's terminator, seen as a switch.
struct Test {
  Value subject;
  uint32_t otherwise = 0;                         // a successor position
  SmallVector<std::pair<Value, uint32_t>> cases;  // labels and successor positions
};

Value subject_of(const Function& fn, BlockId block) {
  const InstId last = fn.terminator(block);
  if (fn.annotations(last).attachments) return {};
  if (fn[last].op == Opcode::kSwitch)
    return fn.operand_count(last) <= kMaxGatheredCases ? BranchRef(fn, last).condition() : Value{};
  const std::optional<CompareRef> compare = as_icmp(fn, branch_condition(fn, block));
  if (!compare || !is_equality(compare->predicate()) || !fn.constants().is_integer(compare->right()))
    return {};
  return fn.has_one_use(compare->id()) ? compare->left() : Value{};
}

Test test_of(const Function& fn, BlockId block) {
  const InstId last = fn.terminator(block);
  Test test{subject_of(fn, block)};
  if (fn[last].op == Opcode::kSwitch) {
    for (uint32_t i = 1; i < fn.operand_count(last); ++i)
      test.cases.emplace_back(BranchRef(fn, last).label_of(i), i);
    return test;
  }
  const CompareRef compare(fn, branch_condition(fn, block));
  test.otherwise = compare.predicate() == Predicate::kEq ? 1 : 0;
  test.cases.emplace_back(compare.right(), 1 - test.otherwise);
  return test;
}

}  // namespace

bool simplify_switch(Editor& edit, BlockId block) {
  const Function& fn = edit.function();
  const InstId last = fn.terminator(block);
  const auto count = static_cast<uint32_t>(fn.successors(block).size());
  const BlockId otherwise = fn.successor(block, 0);
  for (uint32_t i = count; --i > 0;) {
    if (fn.successor(block, i) == otherwise) remove_switch_case(edit, block, i);
  }
  if (fn.successors(block).size() != count) return true;

  const Value subject = BranchRef(fn, last).condition();
  if (const std::optional<SelectRef> select = as<SelectRef>(fn, subject)) {
    const std::optional<uint32_t> if_true = successor_taken(fn, block, select->if_true());
    const std::optional<uint32_t> if_false = successor_taken(fn, block, select->if_false());
    if (if_true && if_false && if_true != if_false) {
      become_branch(edit, block, select->condition(), *if_true, *if_false);
      return true;
    }
  }

  // With an unreachable default, there may be two targets among the cases.
  const BlockId first = fn.successor(block, 1);
  uint32_t other = 0;
  for (uint32_t i = 2; i < count; ++i) {
    if (fn.successor(block, i) == first) continue;
    if (other != 0 && fn.successor(block, i) != fn.successor(block, other)) return false;
    other = i;
  }
  const bool is_exhaustive = fn[fn.first(otherwise)].op == Opcode::kUnreachable;
  if (is_exhaustive && other == 0) {
    keep_only_successor(edit, block, 1);
    return true;
  }
  const std::optional<Run> run = is_exhaustive || other == 0 ? run_of_cases(fn, block, first) : std::nullopt;
  Builder builder(edit, last);
  if (!run) {
    if (!chooses_value_by_two_cases(fn, block)) return false;
    // The branch can then become a select.
    const InstId is_first = builder.compare(Predicate::kEq, subject, BranchRef(fn, last).label_of(1));
    const InstId is_second = builder.compare(Predicate::kEq, subject, BranchRef(fn, last).label_of(2));
    become_branch(edit, block, builder.binary(Opcode::kOr, is_first, is_second), 1, 0);
    return true;
  }

  become_branch(edit, block, test_for(fn, builder, subject, *run), run->position, other);
  return true;
}

// The block's default is another test of the same value, and nothing more.
bool gather_into_switch(PassContext& context, BlockId block) {
  Editor& edit = context.edit;
  const Function& fn = edit.function();
  const Value subject = subject_of(fn, block);
  if (!subject.is_local()) return false;
  const Test outer = test_of(fn, block);
  const BlockId next = fn.successor(block, outer.otherwise);
  if (next == block || fn.predecessors(next).size() != 1 || fn.address_label(next)) return false;
  const Value unfrozen = fn.op_of(subject) == Opcode::kFreeze ? fn.operand(subject.inst(), 0) : subject;
  if (const Value tested = subject_of(fn, next); tested != subject && tested != unfrozen) return false;
  const InstId inner_end = fn.terminator(next);
  const bool is_bare =
      fn.first(next) == inner_end ||
      (fn.next(fn.first(next)) == inner_end && BranchRef(fn, inner_end).condition() == fn.first(next));
  if (!is_bare ||
      !std::ranges::all_of(fn.successors(next), [&](Edge edge) { return may_add_edge(fn, block, edge); }))
    return false;

  const Test inner = test_of(fn, next);
  const InstId last = fn.terminator(block);
  // A switch on a value with an undef bit is undefined, though comparisons that ignore the bit are not.
  const bool needs_freeze = fn[last].op != Opcode::kSwitch && fn[inner_end].op != Opcode::kSwitch &&
                            !context.analyses.value_facts().is_never_undef_or_poison(subject);
  SmallVector<Value> operands = {needs_freeze ? Builder(edit, last).freeze(subject) : subject};
  for (const auto& [label, position] : outer.cases) operands.push_back(label);
  edit.swap_successors(block, 0, outer.otherwise);
  const auto adopt = [&](uint32_t inner_position, bool as_default) {
    const BlockId target = fn.successor(next, inner_position);
    const uint32_t position =
        as_default ? edit.redirect_edge(block, 0, target) : edit.add_edge(block, target);
    edit.copy_phi_operands(target, fn.successors(next)[inner_position].index, position);
  };
  for (const auto& [label, position] : inner.cases) {
    if (std::ranges::count(operands, label) != 0) continue;
    operands.push_back(label);
    adopt(position, false);
  }
  adopt(inner.otherwise, true);
  edit.set_operation(last, {Opcode::kSwitch, kVoid});
  edit.set_operands(last, operands);
  edit.erase_block(next);
  return true;
}

}  // namespace theriac::simplifycfg
