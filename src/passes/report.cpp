#include "passes/report.h"

namespace theriac {

void Report::add(const Statistic& statistic, uint64_t amount) {
  if (amount == 0) return;
  const auto [position, is_new] =
      positions_.insert({statistic.pass.data(), statistic.what.data()}, counts_.size());
  if (is_new) counts_.push_back({statistic});
  counts_[*position].total += amount;
}

}  // namespace theriac
