#include "passes/peephole/peephole.h"

#include "ir/views.h"
#include "passes/peephole/matcher.h"

namespace theriac {

std::span<const std::string_view> Peephole::rule_names() { return peephole::rule_names(); }

// Patterns look for a constant only on the right.
bool Peephole::order_operands(InstId root, bool is_intrinsic) {
  const Function& fn = edit_.function();
  const Inst& inst = fn[root];
  if (!is_commutative(inst.op) && !is_compare(inst.op) &&
      !(is_intrinsic && is_commutative(intrinsic_of(fn, root))))
    return false;
  const uint32_t first = is_intrinsic ? argument_position(0) : 0;
  if (fn.operand(root, first).is_local() || !fn.operand(root, first + 1).is_local()) return false;
  // The attributes of a call belong to the positions of its arguments.
  if (is_intrinsic && fn.module().attributes[CallRef(fn, root).site().attributes].size() > parameter_slot(0))
    return false;
  edit_.swap_operands(root, first, first + 1);
  if (is_compare(inst.op)) edit_.set_extra(root, static_cast<uint32_t>(swapped(inst.predicate())));
  return true;
}

Value Peephole::rewrite(InstId root) {
  peephole::Matcher matcher(edit_, facts_, dominators_, root);
  const peephole::Term term = matcher.term(root);
  if (order_operands(root, term.is_intrinsic())) {
    matcher.finish(0, root);
  } else if (!peephole::match(matcher, term)) {
    return {};
  }
  last_rule_ = matcher.rule();
  return matcher.result();
}

}  // namespace theriac
