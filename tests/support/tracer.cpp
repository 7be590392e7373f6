#include "support/tracer.h"

#include <algorithm>
#include <vector>

#include "base/check.h"
#include "ir/call.h"
#include "ir/views.h"
#include "semantics/fold.h"

namespace theriac {

Tracer::Tracer(const Function& fn, std::span<const Value> arguments, std::mt19937& random)
    : fn_(fn), random_(random), values_(fn.inst_id_limit()) {
  for (uint32_t i = 0; i < arguments.size(); ++i) values_[Function::argument(i)] = arguments[i];
}

Value Tracer::evaluate(InstId id) {
  const Inst& inst = fn_[id];
  if (inst.type == kVoid) return {};
  const Intrinsic intrinsic = intrinsic_of(fn_, id);
  const bool is_intrinsic = intrinsic != Intrinsic::kNone;
  if (inst.op == Opcode::kCall && !is_intrinsic) return Value::boolean(random_() % 2 == 0);
  if (!is_pure(inst.op) && !is_intrinsic) return fn_.constants().zero(inst.type);
  std::vector<Value> operands;
  for (const Value operand : is_intrinsic ? CallRef(fn_, id).arguments() : fn_.operands(id))
    operands.push_back(value_of(operand));
  // The folder would always choose zero.
  if (inst.op == Opcode::kFreeze && fn_.constants().is_poison(operands[0]))
    return fn_.constants().integer(WideInt(fn_.types().integer_width(inst.type), random_()));
  const Value result = is_intrinsic
                           ? fold_intrinsic(fn_.module(), intrinsic, inst.flags, inst.type, operands)
                           : fold(fn_.module(), inst.op, inst.flags, inst.type, inst.extra, operands);
  check(result || is_integer_division(inst.op), "a traced instruction folds");
  return result;
}

std::optional<uint32_t> Tracer::successor_taken(InstId terminator) const {
  const std::optional<BranchRef> branch = as<BranchRef>(fn_, terminator);
  if (!branch) return 0;
  const Value condition = value_of(branch->condition());
  if (!fn_.constants().is_integer(condition)) return std::nullopt;
  if (!branch->is_switch()) return condition == kTrue ? 0 : 1;
  const std::span<const Value> labels = branch->labels();
  const auto label = std::ranges::find(labels, condition);
  return label == labels.end() ? 0 : label - labels.begin() + 1;
}

bool Tracer::run(FunctionRef<bool(InstId)> visit) {
  for (Edge edge{fn_.entry()};;) {
    std::vector<Value> incoming;
    for (const InstId phi : fn_.phis(edge.block)) incoming.push_back(value_of(fn_.operand(phi, edge.index)));
    size_t position = 0;
    for (const InstId id : fn_.insts(edge.block)) {
      values_[id] = fn_[id].op == Opcode::kPhi ? incoming[position++] : evaluate(id);
      if (!values_[id] && fn_[id].type != kVoid) return false;
      if (!visit(id)) return true;
    }
    const std::span<const Edge> successors = fn_.successors(edge.block);
    if (successors.empty()) return true;
    const std::optional<uint32_t> taken = successor_taken(fn_.terminator(edge.block));
    if (!taken) return false;
    edge = successors[*taken];
  }
}

}  // namespace theriac
