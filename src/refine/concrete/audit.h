// Decides whether a run can stand as evidence.
//
// A difference between two runs is a fault only if the source's run is defined and is the only one that the
// input allows, and the target's is one that it really has. The interpreter cannot promise that: it takes one
// of several choices, places objects somewhere, follows undef only roughly, and leaves some promises
// unchecked (breaches.h). So both runs are watched, and anything of these kinds, or of no known kind, is a
// doubt.
#pragma once

#include <unordered_map>

#include "refine/concrete/runner.h"

namespace theriac::refine::concrete {

class Audit : public Watcher {
 public:
  bool has_doubts() const { return has_doubts_; }

  void before(Runner& runner, const Moment& moment) override;
  void after(Runner& runner, const Moment& moment) override;
  void finish(Runner& runner, const Observation& ending) override;

 private:
  struct TypedAccess {
    bool operator==(const TypedAccess&) const = default;

    MetadataId tag;
    bool writes;
  };

  bool mixes_types(const Moment& moment, const Reach& reach);
  bool conflicts(const Module& module, uint64_t address, uint64_t size, TypedAccess access);

  bool has_doubts_ = false;
  std::unordered_map<uint64_t, SmallVector<TypedAccess, 2>> typed_accesses_;  // by address
};

}  // namespace theriac::refine::concrete
