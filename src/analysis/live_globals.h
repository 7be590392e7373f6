#pragma once

#include <span>
#include <vector>

#include "analysis/references.h"

namespace theriac {

// Which globals the program needs: those that may not be discarded, and all that they lead to. A
// comdat lives or dies whole. The caller supplies the references of bodies, so that it may read a
// body only once it is known to be needed.
class LiveGlobals {
 public:
  explicit LiveGlobals(const Module& module);

  // The defined functions that have become live since the last call.
  std::vector<GlobalId> take_functions() { return std::exchange(functions_, {}); }
  void mark(std::span<const Reference> references);
  bool is_live(GlobalId id) const { return live_.contains(id); }

 private:
  const Module& module_;
  IdVector<ComdatId, std::vector<GlobalId>> members_;
  IdSet<GlobalId> live_;
  ReferenceFinder finder_;
  std::vector<Reference> pending_;
  std::vector<GlobalId> functions_;
};

}  // namespace theriac
