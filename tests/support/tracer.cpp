#include "support/tracer.h"

#include <vector>

#include "base/check.h"
#include "semantics/fold.h"

namespace theriac {

Tracer::Tracer(const Function& fn, std::span<const Value> arguments, std::mt19937& random)
    : fn_(fn), random_(random), values_(fn.inst_id_limit()) {
  for (uint32_t i = 0; i < arguments.size(); ++i) values_[Function::argument(i)] = arguments[i];
}

Value Tracer::evaluate(InstId id) {
  const Inst& inst = fn_[id];
  if (inst.type == kVoid) return {};
  if (inst.op == Opcode::kCall) return Value::boolean(random_() % 2 == 0);
  if (!is_pure(inst.op)) return fn_.constants().zero(inst.type);
  std::vector<Value> operands;
  for (const Value operand : fn_.operands(id)) operands.push_back(value_of(operand));
  const Value result = fold(fn_.module(), inst.op, inst.flags, inst.type, inst.extra, operands);
  check(static_cast<bool>(result), "a traced instruction folds");
  return result;
}

bool Tracer::run(FunctionRef<bool(InstId)> visit) {
  for (Edge edge{fn_.entry()};;) {
    std::vector<Value> incoming;
    for (const InstId phi : fn_.phis(edge.block)) incoming.push_back(value_of(fn_.operand(phi, edge.index)));
    size_t position = 0;
    for (const InstId id : fn_.insts(edge.block)) {
      values_[id] = fn_[id].op == Opcode::kPhi ? incoming[position++] : evaluate(id);
      if (!visit(id)) return true;
    }
    const std::span<const Edge> successors = fn_.successors(edge.block);
    if (successors.empty()) return true;
    const Value condition =
        successors.size() == 1 ? kTrue : value_of(fn_.operand(fn_.terminator(edge.block), 0));
    if (condition != kTrue && condition != kFalse) return false;
    edge = successors[condition == kTrue ? 0 : 1];
  }
}

}  // namespace theriac
