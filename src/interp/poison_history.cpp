#include "interp/poison_history.h"

#include <algorithm>

namespace theriac::interp {
namespace {

// A loop may make poison forever. Past this many steps, histories stop growing, and all the poison that one
// instruction creates shares one step.
constexpr size_t kMaxSteps = 500'000;

}  // namespace

uint32_t PoisonHistory::create(std::string reason) {
  const Place place = stack_.here();
  const auto next = static_cast<uint32_t>(steps_.size());
  if (next >= kMaxSteps) {
    const uint64_t function = place.fn != nullptr ? place.fn->id().index() : 0;
    const auto [entry, is_new] = shared_creations_.emplace(function << 32 | place.inst.index(), next);
    if (!is_new) return entry->second;
    reason = "on one of its runs, " + reason;
  }
  steps_.push_back({place, 0, std::move(reason)});
  return next;
}

void PoisonHistory::extend(std::span<Cell> cells, std::string_view text) {
  for (Cell& cell : cells) {
    if (!cell.has_poison() || steps_.size() >= kMaxSteps) continue;
    steps_.push_back({stack_.here(), cell.origin, std::string(text)});
    cell.origin = static_cast<uint32_t>(steps_.size() - 1);
  }
}

std::vector<const PoisonHistory::Step*> PoisonHistory::steps_to(uint32_t origin) const {
  std::vector<const Step*> chain;
  for (; origin != 0; origin = steps_[origin].previous) chain.push_back(&steps_[origin]);
  std::ranges::reverse(chain);
  return chain;
}

}  // namespace theriac::interp
