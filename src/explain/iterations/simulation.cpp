#include "explain/iterations/simulation.h"

#include "semantics/fold.h"

namespace theriac::iterations {
namespace {

constexpr unsigned kMaxFoldedOperations = 20'000;
constexpr size_t kMaxOperationsPerIteration = 64;

class Simulation {
 public:
  Simulation(const Function& fn, const LoopInfo& loops, LoopId loop)
      : fn_(fn),
        header_(loops.header(loop)),
        back_edge_(fn.predecessors(header_)[0].block == loops.latch(loop) ? 0 : 1) {}

  std::optional<uint64_t> run(Value condition, bool stays_if) {
    for (uint64_t iteration = 0;; ++iteration) {
      const Value outcome = evaluate(condition);
      if (outcome == Value::boolean(!stays_if)) return iteration;
      if (outcome != Value::boolean(stays_if) || phis_.empty()) return std::nullopt;
      // Finding a next value may add a phi.
      std::vector<Value> next;
      while (next.size() < phis_.size()) {
        next.push_back(evaluate(fn_.operand(phis_[next.size()], back_edge_)));
        if (!next.back()) return std::nullopt;
      }
      if (++operations_ > kMaxFoldedOperations) return std::nullopt;
      values_.clear();
      for (size_t i = 0; i < next.size(); ++i) values_[phis_[i]] = next[i];
    }
  }

 private:
  // None unless it is a plain constant.
  Value evaluate(Value value) {
    if (!value.is_local()) return fn_.constants().bits_of(value) ? value : Value{};
    const InstId id = value.inst();
    if (const auto [known, is_new] = values_.insert(id, {}); !is_new) return *known;
    if (values_.size() > kMaxOperationsPerIteration) return {};
    const Value result = compute(id);
    return values_[id] = result;
  }

  Value compute(InstId id) {
    const Inst& inst = fn_[id];
    if (inst.op == Opcode::kPhi && inst.block == header_) {
      phis_.push_back(id);
      return evaluate(fn_.operand(id, 1 - back_edge_));
    }
    // With these flags, the compiler may compute another number.
    if (!is_pure(inst.op) ||
        has_any(inst.flags, Flags::kReassoc | Flags::kContract | Flags::kAllowReciprocal))
      return {};
    SmallVector<Value, 3> operands;
    for (const Value operand : fn_.operands(id)) {
      operands.push_back(evaluate(operand));
      if (!operands.back()) return {};
    }
    ++operations_;
    const Value folded = fold(fn_.module(), inst.op, inst.flags, inst.type, inst.extra, operands);
    return folded ? evaluate(folded) : Value{};
  }

  const Function& fn_;
  BlockId header_;
  uint32_t back_edge_;
  std::vector<InstId> phis_;
  HashMap<InstId, Value> values_;  // in this iteration
  unsigned operations_ = 0;
};

}  // namespace

std::optional<uint64_t> simulate_test(const Function& fn, const LoopInfo& loops, LoopId loop, Value condition,
                                      bool stays_if) {
  return Simulation(fn, loops, loop).run(condition, stays_if);
}

}  // namespace theriac::iterations
