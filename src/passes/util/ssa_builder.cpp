#include "passes/util/ssa_builder.h"

#include "cfg/frontiers.h"

namespace theriac {

void SsaBuilder::start(Value initial, std::string_view name) {
  dominators_ = &context_.analyses.dominators();
  initial_ = initial;
  name_ = name;
  states_.clear();
  defining_blocks_.clear();
  has_marked_ = false;
  phis_.clear();
  completed_phis_ = 0;
}

void SsaBuilder::define(BlockId block, Value value) {
  assert(!has_marked_ && fn_.type_of(value) == fn_.type_of(initial_));
  if (!dominators_->is_reachable(block)) return;
  if (!states_[block].on_exit) defining_blocks_.push_back(block);
  states_[block].on_exit = value;
}

void SsaBuilder::mark_phi_blocks() {
  has_marked_ = true;
  const DominanceFrontiers& frontiers = context_.analyses.frontiers();
  scratch_ = defining_blocks_;
  while (!scratch_.empty()) {
    const BlockId block = scratch_.back();
    scratch_.pop_back();
    for (const BlockId join : frontiers[block]) {
      State& state = states_[join];
      if (!state.may_need_phi && !state.on_exit) scratch_.push_back(join);
      state.may_need_phi = true;
    }
  }
}

// Climbs the dominator tree to a definition or a phi, and remembers the answer along the way.
Value SsaBuilder::look_up(BlockId block) {
  Value value = initial_;
  scratch_.clear();
  while (block) {
    const State state = states_.get(block);
    if (state.on_entry) {
      value = state.on_entry;
      break;
    }
    scratch_.push_back(block);
    if (state.may_need_phi) {
      value = phis_.emplace_back(context_.edit.create_phi(block, fn_.type_of(initial_), name_));
      break;
    }
    block = dominators_->parent(block);
    if (const Value defined = states_.get(block).on_exit) {
      value = defined;
      break;
    }
  }
  for (const BlockId passed : scratch_) states_[passed].on_entry = value;
  return value;
}

Value SsaBuilder::value_on_entry(BlockId block) {
  if (defining_blocks_.size() == 1 && dominators_->strictly_dominates(defining_blocks_[0], block))
    return fn_.resolve(states_.get(defining_blocks_[0]).on_exit);
  if (!has_marked_) mark_phi_blocks();
  const Value value = look_up(block);
  for (; completed_phis_ < phis_.size(); ++completed_phis_) {
    const InstId phi = phis_[completed_phis_];
    for (uint32_t i = 0; i < fn_.operand_count(phi); ++i) {
      const BlockId from = fn_.predecessors(fn_[phi].block)[i].block;
      const Value defined = states_.get(from).on_exit;
      context_.edit.set_operand(phi, i, defined ? defined : look_up(from));
    }
  }
  return fn_.resolve(value);
}

Value SsaBuilder::value_on_exit(BlockId block) {
  const Value defined = states_.get(block).on_exit;
  return defined ? fn_.resolve(defined) : value_on_entry(block);
}

}  // namespace theriac
