#include "analysis/analyses.h"

#include "analysis/use_index.h"
#include "analysis/value_facts.h"
#include "cfg/dominators.h"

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
  Cached<UseIndex> uses;
};

Analyses::Analyses(const Function& fn) : fn_(fn), cache_(std::make_unique<Cache>()) {}

Analyses::~Analyses() = default;

const DominatorTree& Analyses::dominators() {
  if (cache_->dominators.is_stale(fn_.versions().cfg)) cache_->dominators.result.build(fn_);
  return cache_->dominators.result;
}

const UseIndex& Analyses::uses() {
  if (cache_->uses.is_stale(fn_.versions().body)) cache_->uses.result.build(fn_);
  return cache_->uses.result;
}

ValueFacts& Analyses::value_facts() {
  if (cache_->value_facts.is_stale(fn_.versions().body)) cache_->value_facts.result.reset(fn_);
  return cache_->value_facts.result;
}

}  // namespace theriac
