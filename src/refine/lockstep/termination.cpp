#include "refine/lockstep/termination.h"

#include "refine/lockstep/claims.h"

namespace theriac::refine::lockstep {
namespace {

using Test = FunctionRef<bool(const Stretch&)>;

// Whether some cycle of stretches that all pass the first test has one that passes the second.
bool has_cycle(std::span<const Stretch> stretches, Test belongs, Test offends) {
  HashMap<uint32_t, std::vector<uint32_t>> successors;
  for (const Stretch& stretch : stretches) {
    if (belongs(stretch)) successors[stretch.from].push_back(stretch.to);
  }
  for (const Stretch& stretch : stretches) {
    if (!belongs(stretch) || !offends(stretch)) continue;
    HashMap<uint32_t, bool> seen;
    for (std::vector<uint32_t> open = {stretch.to}; !open.empty();) {
      const uint32_t junction = open.back();
      open.pop_back();
      if (junction == stretch.from) return true;
      const std::vector<uint32_t>* next = successors.find(junction);
      if (next != nullptr && seen.insert(junction, true).second)
        open.insert(open.end(), next->begin(), next->end());
    }
  }
  return false;
}

}  // namespace

void check_termination(std::span<const Stretch> stretches, const Function& source) {
  const auto stands_still = [](Side side) {
    return [side](const Stretch& stretch) { return !stretch.has_moved[index_of(side)]; };
  };
  const auto loop_of = [](const Stretch& stretch, Side side, LatchRule rule) {
    return stretch.loops[index_of(side)][static_cast<size_t>(rule)];
  };
  if (has_cycle(stretches, stands_still(Side::kSource), stands_still(Side::kSource)))
    throw Failure("the target has a loop that the source lacks");
  if (source.attributes().has_any({Attribute::kMustProgress, Attribute::kWillReturn})) return;
  if (has_cycle(stretches, stands_still(Side::kTarget),
                [&](const Stretch& stretch) { return !loop_of(stretch, Side::kSource, LatchRule::kAll); }))
    throw Failure("the target has removed a loop that may never end");
  for (const LatchRule rule : {LatchRule::kAll, LatchRule::kAny}) {
    if (has_cycle(
            stretches,
            [&](const Stretch& stretch) { return static_cast<bool>(loop_of(stretch, Side::kTarget, rule)); },
            [&](const Stretch& stretch) { return !loop_of(stretch, Side::kSource, rule); }))
      throw Failure("only the target promises that a loop ends");
  }
}

}  // namespace theriac::refine::lockstep
