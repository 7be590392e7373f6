// What the parts of one proof share.
#pragma once

#include <set>

#include "refine/lockstep/memory.h"

namespace theriac::refine::lockstep {

class Session {
 public:
  // Throws Unsupported.
  Session(const Pair& own_pair, LemmaStore& lemmas, smt::Solver& solver);

  const Program& program(Side side) const { return side == Side::kSource ? source : target; }
  // At the entries of both functions.
  State start();
  Ref value(const State& state, Side side, Value operand);
  std::vector<Ref> operands(const State& state, Side side, InstId id);
  // For what the source has just done, which is undefined otherwise.
  void assume(State& state, Ref condition) {
    if (!state.is_over()) state.point = facts.assume(state.point, condition);
  }
  void assume_distinct_globals() {
    assumptions.emplace("the globals that it accesses are not aliases of each other in another module");
  }
  // Whether one pass has probably made the target's instruction out of the source's. No proof rests on it.
  bool have_one_origin(InstId in_source, InstId in_target) const;
  // Keeps a slot of the source from the target for good. Returns false if that has it already.
  bool withhold(Ref slot);
  // Pairs it with no slot that has lifetime markers from now on.
  void rule_out_markers(Ref slot) { is_unmarked_[slot->index] = true; }
  // The target's slot for one of the source, if it has one so far.
  const Slots::Slot* twin_of(Ref slot) const { return twins_[slot->index]; }

  const Pair& pair;
  const Ties ties;
  const Program source;
  const Program target;
  Expressions expressions;
  Facts facts{expressions};
  Claims claims;
  Vocabulary vocabulary{pair, expressions};
  Memory memory{vocabulary, source.slots, claims};
  std::set<std::string> assumptions;
  bool restricts_captures = false;  // of some parameter of the target

 private:
  bool can_pair(uint32_t in_source, uint32_t in_target) const;
  void pair_slots(uint32_t in_source, uint32_t in_target);
  Ref target_slot(uint32_t position, InstId source_cursor);

  bool has_origins_;
  std::vector<Ref> arguments_;
  std::vector<Expression*> source_slots_;
  std::vector<Ref> target_slots_;
  std::vector<const Slots::Slot*> twins_;
  std::vector<bool> is_withheld_;
  std::vector<bool> is_unmarked_;
};

}  // namespace theriac::refine::lockstep
