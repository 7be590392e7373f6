#include "capi/proof_options.h"

#include "capi/errors.h"

namespace theriac::capi {

ProofSetting::ProofSetting(const theriac_proof_options* given) : policy_(options_or_defaults(given).isolate) {
  constexpr double kMaxTimeout = 1e6;
  constexpr uint32_t kMaxUnroll = 10'000;
  const theriac_proof_options chosen = options_or_defaults(given);
  if (!(chosen.timeout >= 0 && chosen.timeout <= kMaxTimeout))
    misuse("the timeout must be from 0 to a million seconds");
  if (chosen.unroll > kMaxUnroll)
    misuse("loops can be unrolled at most " + std::to_string(kMaxUnroll) + " times");
  if (chosen.timeout != 0) options.timeout = chosen.timeout;
  if (chosen.unroll != 0) options.unroll = chosen.unroll;
  options.undef_inputs = !chosen.no_undef_input;
}

}  // namespace theriac::capi
