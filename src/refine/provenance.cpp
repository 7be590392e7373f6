#include "refine/provenance.h"

#include <algorithm>

namespace theriac::refine {
namespace {

bool may_show_provenance(const Execution& execution) {
  return !execution.first_reads.empty() || std::ranges::any_of(execution.events, [](const Event& event) {
    return std::ranges::any_of(event.inputs, &Lane::has_provenance);
  });
}

}  // namespace

void narrow_provenance(std::span<Approximation> approximations, std::span<const Fault> faults,
                       const Execution& source, const Execution& target) {
  constexpr Approximation::Topic kTopic = Approximation::Topic::kProvenance;
  if (faults.empty() || std::ranges::count(approximations, kTopic, &Approximation::topic) == 0) return;
  if (may_show_provenance(source) || may_show_provenance(target)) return;
  Term is_undefined = faults[0].happens.number(0);
  Term differs = is_undefined;
  for (const Fault& fault : faults) {
    if (fault.is_undefined) is_undefined = is_undefined || fault.happens;
    // The source might choose the difference away, and a choice of the target may be that of frozen poison.
    if (!fault.value || fault.happens.has(smt::kSourceChoice | smt::kTargetChoice)) continue;
    differs =
        differs || (fault.happens && !fault.value->poison && !equal(fault.value->bits, fault.expected->bits));
  }
  for (Approximation& one : approximations) {
    if (one.topic == kTopic) one.applies = one.applies && (is_undefined || !differs);
  }
}

}  // namespace theriac::refine
