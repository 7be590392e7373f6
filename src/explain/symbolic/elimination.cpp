// Fourier-Motzkin elimination. Adding each lower bound of an unknown to each upper one removes the unknown,
// and keeps all solutions for the others. Each new inequality is divided by its common factor and rounded, as
// in Pugh's Omega test, which finds most of the contradictions that only integers have. Leaving out an
// inequality can only hide a contradiction, so that is what happens when there are too many.
#include "explain/symbolic/elimination.h"

namespace theriac::symbolic {
namespace {

constexpr size_t kMaxInequalities = 80;

struct Entry {
  friend bool operator==(const Entry&, const Entry&) = default;

  uint32_t unknown;
  Number factor;
};

// The entries plus the constant are not negative.
struct Inequality {
  Number factor_of(uint32_t unknown) const {
    const auto found = std::ranges::find(entries, unknown, &Entry::unknown);
    return found != entries.end() ? found->factor : 0;
  }

  SmallVector<Entry, 4> entries;
  Number constant = 0;
};

class Eliminator {
 public:
  bool refutes(std::span<const Formula> sums) {
    std::vector<Formula> atoms;
    for (const Formula sum : sums) {
      Inequality inequality{.constant = sum->constant};
      for (const auto& [atom, factor] : sum->terms) {
        const auto position = static_cast<uint32_t>(std::ranges::find(atoms, atom) - atoms.begin());
        if (position == atoms.size()) {
          atoms.push_back(atom);
          bounds_.push_back(atom->range);
        }
        inequality.entries.push_back({position, factor});
      }
      add(std::move(inequality));
    }
    while (!is_refuted_ && !inequalities_.empty()) eliminate(cheapest_unknown());
    return is_refuted_;
  }

 private:
  void add(Inequality inequality) {
    Number common = 0;
    for (const Entry& entry : inequality.entries)
      common = common == 1 ? 1 : common_divisor(entry.factor, common);
    if (common > 1) {
      for (Entry& entry : inequality.entries) entry.factor /= common;
      inequality.constant = floor_quotient(inequality.constant, common);
    }
    Interval range{inequality.constant, inequality.constant};
    for (const auto& [unknown, factor] : inequality.entries) range = range + bounds_[unknown] * factor;
    is_refuted_ |= range.high < 0;
    if (is_refuted_ || range.low >= 0) return;
    if (inequality.entries.size() == 1) {
      const auto [unknown, factor] = inequality.entries[0];
      (factor > 0 ? bounds_[unknown].low : bounds_[unknown].high) = -factor * inequality.constant;
      return;
    }
    std::ranges::sort(inequality.entries, {}, &Entry::unknown);
    const auto same = std::ranges::find(inequalities_, inequality.entries, &Inequality::entries);
    if (same != inequalities_.end()) {
      same->constant = std::min(same->constant, inequality.constant);
    } else if (inequalities_.size() < kMaxInequalities) {
      inequalities_.push_back(std::move(inequality));
    }
  }

  // Eliminating an unknown loses nothing about integers if all its factors on one side are 1.
  uint32_t cheapest_unknown() const {
    struct Side {
      size_t count = 0;
      bool has_large_factor = false;
    };
    std::vector<std::array<Side, 2>> sides(bounds_.size());
    for (const Inequality& inequality : inequalities_) {
      for (const auto& [unknown, factor] : inequality.entries) {
        Side& side = sides[unknown][factor > 0 ? 1 : 0];
        ++side.count;
        side.has_large_factor |= absolute(factor) > 1;
      }
    }
    const auto cost = [](const std::array<Side, 2>& side) {
      return std::tuple(side[0].count + side[1].count == 0,
                        side[0].has_large_factor && side[1].has_large_factor, side[0].count * side[1].count);
    };
    return static_cast<uint32_t>(std::ranges::min_element(sides, {}, cost) - sides.begin());
  }

  void eliminate(uint32_t unknown) {
    std::vector<Inequality> lower;
    std::vector<Inequality> upper;
    for (Inequality& inequality : std::exchange(inequalities_, {})) {
      const Number factor = inequality.factor_of(unknown);
      (factor > 0 ? lower : factor < 0 ? upper : inequalities_).push_back(std::move(inequality));
    }
    const auto [low, high] = bounds_[unknown];
    if (is_finite(low)) lower.push_back({{{unknown, 1}}, -low});
    if (is_finite(high)) upper.push_back({{{unknown, -1}}, high});
    for (const Inequality& below : lower) {
      for (const Inequality& above : upper) add_without(unknown, below, above);
    }
  }

  void add_without(uint32_t unknown, const Inequality& below, const Inequality& above) {
    const Number common = common_divisor(below.factor_of(unknown), above.factor_of(unknown));
    Inequality sum;
    for (const auto& [part, scale] : {std::pair(&below, -above.factor_of(unknown) / common),
                                      std::pair(&above, below.factor_of(unknown) / common)}) {
      const Number constant = saturated_product(part->constant, scale);
      if (!is_finite(constant * 2)) return;
      sum.constant += constant;
      for (const Entry& entry : part->entries) {
        const Number factor = saturated_product(entry.factor, scale);
        if (!is_finite(factor * 2)) return;
        const auto same = std::ranges::find(sum.entries, entry.unknown, &Entry::unknown);
        if (same == sum.entries.end()) {
          sum.entries.push_back({entry.unknown, factor});
        } else if ((same->factor += factor) == 0) {
          sum.entries.erase(same);
        }
      }
    }
    add(std::move(sum));
  }

  std::vector<Interval> bounds_;          // of each unknown
  std::vector<Inequality> inequalities_;  // those with several unknowns
  bool is_refuted_ = false;
};

}  // namespace

bool are_contradictory(std::span<const Formula> sums) { return Eliminator().refutes(sums); }

}  // namespace theriac::symbolic
