// Writes the vector loop's one block. Branches inside the loop become masks, and its phis selects.
#pragma once

#include "base/function_ref.h"
#include "passes/vectorize/lanes.h"
#include "passes/vectorize/plan.h"

namespace theriac::vectorize {

class BodyWidener {
 public:
  // `setup` inserts before the vector loop, and `body` into it. `index` counts the scalar iterations.
  BodyWidener(Editor& edit, const LoopInfo& loops, const DominatorTree& dominators, const Plan& plan,
              Builder& setup, Builder& body, InstId index);

  void run();
  // The value of a reduction over all lanes and parts, once the loop has ended.
  Value reduce(const Reduction& reduction, Builder& after);
  // What the instruction computed in the last iteration, likewise.
  Value last_lane(InstId id, Builder& after) {
    return extract_lane(fn_, after, parts_of(id).back(), plan_.lanes - 1);
  }

  // Whether a search may take an exit in one of the iterations at hand.
  Value may_exit();

 private:
  using Parts = SmallVector<Value, 4>;

  // The positions of the vector loop's two predecessors, and so of the operands of its phis.
  static constexpr uint32_t kEntryEdge = 0;
  static constexpr uint32_t kBackEdge = 1;

  // A lane may itself be a vector of bytes.
  TypeId vector_of(TypeId type) const {
    const Type& lane = fn_.types()[type];
    return fn_.types().vector(fn_.types().scalar(type), (lane.is_vector() ? lane.count : 1) * plan_.lanes);
  }
  Value reversed(Value vector) const;
  Value broadcast(Builder& builder, Value scalar) const { return splat(fn_, builder, scalar, plan_.lanes); }
  // The lanes `start`, `start + step` and so on of both vectors together.
  Value every(int64_t start, int64_t step, Value first, Value second = {}) const;
  InstId create_phi(Value start);
  Value start_of(InstId phi) const;
  Value any_lane(Builder& builder, std::span<const Value> masks) const;

  const Parts& parts_of(Value value);
  Value edge_mask(Edge source, uint32_t part);
  void compute_mask(BlockId block);
  Parts widen_induction_variable(const InductionVariable& counter, TypeId type);
  void widen_recurrences_of(InstId source);
  Value widen_phi(InstId phi, uint32_t part, FunctionRef<Value(Value)> lanes_of);
  Value widen_operation(InstId id, uint32_t part);
  Parts widen(InstId id);

  // widen_accesses.cpp
  Parts widen_access(const LoopAccess& access);
  Value stored_part(const LoopAccess& store, uint32_t part);
  Value consecutive_part(const LoopAccess& access, Value address, uint32_t part);
  Value interleaved_part(const LoopAccess& access, Value address, uint32_t part);
  Value indexed_part(const LoopAccess& access, uint32_t part);
  Value lane_by_lane(const LoopAccess& access, uint32_t part, FunctionRef<Value(uint32_t)> address_of);

  // widen_reductions.cpp
  Parts create_accumulators(Value start);
  Parts widen_accumulator(const Reduction& reduction);
  Parts widen_assignment(const Reduction& reduction, InstId step);
  void close_cycles(const Reduction& reduction);
  Value reduce_arithmetic(const Reduction& reduction, Builder& after);
  Value reduce_extremum(const Reduction& reduction, Builder& after);
  Value reduce_assignment(const Reduction& reduction, Builder& after);

  Editor& edit_;
  const Function& fn_;
  const LoopInfo& loops_;
  const DominatorTree& dominators_;
  const Plan& plan_;
  Builder& setup_;
  Builder& body_;
  InstId index_;
  HashMap<Value, Parts> parts_;
  HashMap<BlockId, Parts> masks_;  // no entry for a block that always runs
  HashMap<InstId, Parts> stamps_;  // of the steps of conditional assignments
  Parts iteration_numbers_;
  Value spare_slot_;
};

}  // namespace theriac::vectorize
