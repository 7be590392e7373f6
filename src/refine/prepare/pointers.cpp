#include "refine/prepare/pointers.h"

#include "ir/views.h"

namespace theriac::refine {
namespace {

bool passes_pointer_on(Opcode op) {
  return op == Opcode::kGetElementPtr || op == Opcode::kPhi || op == Opcode::kSelect;
}

uint8_t captured_by_use(const Function& fn, InstId user, uint32_t position) {
  if (passes_pointer_on(fn[user].op) || fn[user].op == Opcode::kRet) return 0;
  if (is_simple_access(fn, user) && position == AccessRef(fn, user).address_position()) return 0;
  return fn[user].op == Opcode::kICmp ? Captures::kAddress : Captures::kAll;
}

}  // namespace

std::vector<Value> bases_of(const Function& fn, Value pointer) {
  std::vector<Value> bases = {pointer};
  // Unreachable code may have a cycle.
  while (fn.op_of(bases.back()) == Opcode::kGetElementPtr && bases.size() <= fn.inst_count())
    bases.push_back(GepRef(fn, bases.back().inst()).base());
  return bases;
}

uint8_t captured_components(const Function& fn, InstId parameter) {
  IdVector<InstId, std::vector<std::pair<InstId, uint32_t>>> uses(fn.inst_id_limit());
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
        if (fn.operand(id, i).is_local()) uses[fn.operand(id, i).inst()].emplace_back(id, i);
      }
    }
  }
  uint8_t components = 0;
  for (std::vector<InstId> open = {parameter}; !open.empty();) {
    const InstId pointer = open.back();
    open.pop_back();
    for (const auto& [user, position] : std::exchange(uses[pointer], {})) {
      components |= captured_by_use(fn, user, position);
      if (passes_pointer_on(fn[user].op)) open.push_back(user);
    }
  }
  return components;
}

}  // namespace theriac::refine
