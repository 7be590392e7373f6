#pragma once

#include <theriac.h>

#include <optional>

#include "refine/isolation.h"

namespace theriac::capi {

// The prover's options, and while this lives, where the proofs of this thread run. Throws Failure.
class ProofSetting {
 public:
  explicit ProofSetting(const theriac_proof_options* given);

  refine::Options options;

 private:
  refine::ForkPolicy policy_;
};

}  // namespace theriac::capi
