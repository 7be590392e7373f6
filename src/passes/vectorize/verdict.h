// What the vectorizer decides about a loop, in words. Only remarks and reports ask for them.
#pragma once

#include <string>

#include "passes/vectorize/plan.h"

namespace theriac::vectorize {

struct Verdict {
  uint32_t lanes = 0;  // zero if the loop stays scalar
  uint32_t parts = 0;
  bool checks_overlap = false;
  std::string reason;  // why it stays scalar; if there is a culprit, this ends in what that is
  InstId culprit;
  std::string remedy;  // empty if there is none
};

Verdict verdict_on(PassContext& context, const Target& target, const Plan& plan,
                   const std::optional<Refusal>& refusal);

}  // namespace theriac::vectorize
