#pragma once

#include <span>
#include <vector>

#include "analysis/references.h"

namespace theriac {

struct Caller {
  GlobalId function;
  InstId call;
};

// The calls of the functions that only this module can call, and that it only calls directly.
class CallSites {
 public:
  CallSites(const Module& module, BodyReferences& bodies);

  // The functions that are only called directly, and whose callers and bodies may be changed.
  std::span<const GlobalId> functions() const { return functions_; }
  std::span<const Caller> operator[](GlobalId id) const {
    return callers_.contains(id) ? callers_[id] : std::span<const Caller>();
  }

 private:
  std::vector<GlobalId> functions_;
  IdVector<GlobalId, std::vector<Caller>> callers_;
};

// Whether optimizations must leave the function's body as it is.
bool is_off_limits(const Function& fn);

}  // namespace theriac
