// Says how two runs differ.
#pragma once

#include "refine/concrete/describe.h"
#include "refine/concrete/difference.h"
#include "refine/concrete/trace.h"

namespace theriac::refine::concrete {

struct Account {
  std::string detail;  // for the first line of a verdict
  std::string seen;    // "the source returns i8 1, and the target i8 0"
  Harm harm = Harm::kOtherEffect;
  Site culprit;
  Side side = Side::kTarget;  // of the culprit
  Site poison_origin;
  std::array<uint64_t, 2> last_steps{};  // what comes later on each side does not matter
};

// A run that has been watched.
struct Record {
  Run run;
  StoreLog stores;
};

Account account_of(const Difference& difference, const std::array<Record, 2>& records, Describer& describer);

}  // namespace theriac::refine::concrete
