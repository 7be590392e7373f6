#include "analysis/analyses.h"

#include "analysis/clobbers.h"
#include "analysis/induction.h"
#include "analysis/use_index.h"
#include "analysis/value_facts.h"
#include "cfg/dominators.h"
#include "cfg/frontiers.h"
#include "cfg/loops.h"
#include "cfg/post_dominators.h"

namespace theriac {
namespace {

// An analysis, and the version of the function that it describes. Versions start at one.
template <typename T>
struct Cached {
  // Whether it must be built, which the caller then does.
  bool is_stale(uint32_t current) { return std::exchange(version, current) != current; }

  T result;
  uint32_t version = 0;
};

}  // namespace

struct Analyses::Cache {
  Cached<ValueFacts> value_facts;
  Cached<DominatorTree> dominators;
  Cached<DominanceFrontiers> frontiers;
  Cached<PostDominatorTree> post_dominators;
  Cached<ControlDependence> control_dependence;
  Cached<LoopInfo> loops;
  Cached<UseIndex> uses;
  Cached<AliasAnalysis> alias;
  Cached<MemorySsa> memory_ssa;
  Cached<ClobberWalker> clobbers;
};

Analyses::Analyses(const Function& fn) : fn_(fn), cache_(std::make_unique<Cache>()) {}

Analyses::~Analyses() = default;

const DominatorTree& Analyses::dominators() {
  if (cache_->dominators.is_stale(fn_.versions().cfg)) cache_->dominators.result.build(fn_);
  return cache_->dominators.result;
}

const DominanceFrontiers& Analyses::frontiers() {
  if (cache_->frontiers.is_stale(fn_.versions().cfg)) cache_->frontiers.result.build(fn_, dominators());
  return cache_->frontiers.result;
}

const PostDominatorTree& Analyses::post_dominators() {
  if (cache_->post_dominators.is_stale(fn_.versions().cfg)) cache_->post_dominators.result.build(fn_);
  return cache_->post_dominators.result;
}

const ControlDependence& Analyses::control_dependence() {
  if (cache_->control_dependence.is_stale(fn_.versions().cfg))
    cache_->control_dependence.result.build(fn_, post_dominators());
  return cache_->control_dependence.result;
}

const LoopInfo& Analyses::loops() {
  if (cache_->loops.is_stale(fn_.versions().cfg)) cache_->loops.result.build(fn_, dominators());
  return cache_->loops.result;
}

const UseIndex& Analyses::uses() {
  if (cache_->uses.is_stale(fn_.versions().body)) cache_->uses.result.build(fn_);
  return cache_->uses.result;
}

ValueFacts& Analyses::value_facts() {
  if (cache_->value_facts.is_stale(fn_.versions().body)) cache_->value_facts.result.reset(fn_);
  return cache_->value_facts.result;
}

Inductions Analyses::inductions() { return {fn_, dominators(), loops(), value_facts()}; }

AliasAnalysis& Analyses::alias() {
  if (cache_->alias.is_stale(fn_.versions().body)) cache_->alias.result.reset(fn_);
  return cache_->alias.result;
}

MemorySsa& Analyses::memory_ssa() {
  // Versions only rise, so their sum changes whenever one does.
  if (cache_->memory_ssa.is_stale(fn_.versions().cfg + fn_.versions().memory))
    cache_->memory_ssa.result.build(fn_, dominators());
  return cache_->memory_ssa.result;
}

ClobberWalker& Analyses::clobbers() {
  if (cache_->clobbers.is_stale(fn_.versions().body)) cache_->clobbers.result.reset(memory_ssa(), alias());
  return cache_->clobbers.result;
}

}  // namespace theriac
