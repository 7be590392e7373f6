#include "passes/simplify/settled.h"

#include "base/hash.h"

namespace theriac::simplify {
namespace {

uint64_t operation_bits(const Inst& inst) {
  return uint64_t{static_cast<uint32_t>(inst.flags)} << 8 | static_cast<uint8_t>(inst.op);
}

}  // namespace

// The ids of pooled things depend on timing, so a collision would make the output depend on it. With 64 bits
// none is to be expected.
uint64_t SettledExpressions::fingerprint(const Function& fn, InstId id) const {
  const Inst& inst = fn[id];
  uint64_t state = hash_words(operation_bits(inst) << 32 | inst.extra);
  for (const Value operand : fn.operands(id)) {
    state = hash_mix(state, uint64_t{operand.bits()} << 1 | (fn.has_one_use(operand) ? 1 : 0));
    if (!operand.is_local()) continue;
    // Around a loop, a fingerprint would depend on its own last value and never repeat.
    state = hash_mix(state, inst.op == Opcode::kPhi ? operation_bits(fn[operand.inst()])
                                                    : fingerprints_.get(operand.inst()));
  }
  return state | 1;
}

}  // namespace theriac::simplify
