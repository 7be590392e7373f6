#include "refine/simulation/presburger/omega.h"

#include <algorithm>
#include <array>
#include <map>

namespace theriac::presburger {
namespace {

constexpr Number kMaxSplinters = 64;

using Conflict = std::optional<Reasons>;

struct End {
  Number value;
  Reasons reasons;
};
using Interval = std::array<std::optional<End>, 2>;  // the lower end and the upper

// The tightest limits on each form.
class System {
 public:
  Conflict add(Sum sum, const Reasons& reasons) {
    if (sum.addends.empty()) return sum.constant < 0 ? Conflict(reasons) : std::nullopt;
    if (sum.addends.size() > 1 && follows_from_ranges(sum)) return std::nullopt;
    Limit limit = Limit::where_not_negative(std::move(sum));
    Interval& interval = forms[std::move(limit.form)];
    std::optional<End>& end = interval[limit.is_upper ? 1 : 0];
    if (!end || (limit.is_upper ? limit.value < end->value : limit.value > end->value))
      end = {limit.value, reasons};
    const auto& [lower, upper] = interval;
    return lower && upper && lower->value > upper->value ? Conflict(lower->reasons | upper->reasons)
                                                         : std::nullopt;
  }

  // Takes out all that mentions the variable.
  std::vector<Inequality> extract(uint32_t variable) {
    std::vector<Inequality> found;
    std::erase_if(forms, [&](const auto& entry) {
      const auto& [form, interval] = entry;
      if (std::ranges::count(form, variable, &Addend::variable) == 0) return false;
      if (interval[0]) found.push_back({{form, -interval[0]->value}, interval[0]->reasons});
      if (interval[1]) found.push_back({-1 * Sum{form, -interval[1]->value}, interval[1]->reasons});
      return true;
    });
    return found;
  }

  std::map<Addends, Interval> forms;

 private:
  bool follows_from_ranges(const Sum& sum) const {
    Number least = sum.constant;
    for (const auto& [variable, factor] : sum.addends) {
      const auto range = forms.find(Sum::of(variable).addends);
      if (range == forms.end() || !range->second[factor > 0 ? 0 : 1]) return false;
      least = plus(least, times(factor, range->second[factor > 0 ? 0 : 1]->value));
    }
    return least >= 0;
  }
};

const Addend& smallest_of(const Addends& addends) {
  return *std::ranges::min_element(addends, {}, [](const Addend& one) { return magnitude(one.factor); });
}

// The limits on one variable.
struct Pincers {
  uint32_t variable;
  std::vector<Inequality> below;
  std::vector<Inequality> above;

  Number factor_in(const Inequality& one) const { return magnitude(one.sum.factor_of(variable)); }
};

class Omega {
 public:
  Omega(std::vector<Number>& values, int64_t& budget) : values_(values), budget_(budget) {}

  Conflict solve(System system) {
    spend(system.forms.size());
    bool is_solved = true;
    std::optional<Inequality> equation;
    for (const auto& [form, interval] : system.forms) {
      const auto& [lower, upper] = interval;
      const Number value = is_solved ? value_of(form) : 0;
      is_solved = is_solved && (!lower || lower->value <= value) && (!upper || value <= upper->value);
      if (lower && upper && lower->value == upper->value &&
          (!equation ||
           magnitude(smallest_of(form).factor) < magnitude(smallest_of(equation->sum.addends).factor)))
        equation = {{form, -lower->value}, lower->reasons | upper->reasons};
    }
    if (is_solved) return std::nullopt;
    return equation ? reduce(std::move(system), *equation) : eliminate(std::move(system));
  }

 private:
  void spend(size_t steps) {
    budget_ -= static_cast<int64_t>(steps);
    if (budget_ < 0) throw GiveUp();
  }

  Number value_of(const Addends& addends) const {
    Number value = 0;
    for (const auto& [variable, factor] : addends) value = plus(value, times(factor, values_[variable]));
    return value;
  }

  // Solves the equation for a variable. If no factor is a unit, a change of variables makes the factors
  // smaller, as in Euclid's algorithm.
  Conflict reduce(System system, const Inequality& equation) {
    const auto [variable, factor] = smallest_of(equation.sum.addends);
    const Sum sum = (factor < 0 ? -1 : 1) * equation.sum;
    const bool is_unit = magnitude(factor) == 1;
    Sum change = is_unit ? sum : Sum();  // what is taken off the variable
    for (const Addend& other : is_unit ? Addends() : sum.addends) {
      if (other.variable != variable)
        change.addends.push_back({other.variable, other.factor / magnitude(factor)});
    }
    if (!is_unit) values_[variable] = plus(values_[variable], value_of(change.addends));
    for (const Inequality& one : system.extract(variable)) {
      if (const Conflict conflict = system.add(combined(1, one.sum, -one.sum.factor_of(variable), change),
                                               is_unit ? one.reasons | equation.reasons : one.reasons))
        return conflict;
    }
    if (const Conflict conflict = solve(std::move(system))) return conflict;
    values_[variable] = plus(values_[variable], -plus(value_of(change.addends), change.constant));
    return std::nullopt;
  }

  // An elimination is exact if all factors on one side are units. Among equals, it should add few
  // inequalities.
  uint32_t cheapest_variable(const System& system) const {
    struct Use {
      std::array<int, 2> counts{};
      std::array<Number, 2> largest{};
    };
    std::vector<Use> uses(values_.size());
    for (const auto& [form, interval] : system.forms) {
      for (const auto& [variable, factor] : form) {
        for (size_t end = 0; end < 2; ++end) {
          if (!interval[end]) continue;
          const size_t side = factor > 0 ? end : 1 - end;
          ++uses[variable].counts[side];
          uses[variable].largest[side] = std::max(uses[variable].largest[side], magnitude(factor));
        }
      }
    }
    const auto cost = [](const Use& use) {
      const auto [below, above] = use.counts;
      return std::tuple(below + above == 0, std::max<Number>(std::ranges::min(use.largest), 1),
                        below * above - below - above);
    };
    return std::ranges::min_element(uses, {}, cost) - uses.begin();
  }

  // The real shadow holds wherever a rational value fits between the limits. The dark one holds only where an
  // integer does.
  Conflict solve_shadow(System rest, const Pincers& pincers, bool is_dark) {
    spend(pincers.below.size() * pincers.above.size());
    for (const Inequality& lower : pincers.below) {
      for (const Inequality& upper : pincers.above) {
        const Number a = pincers.factor_in(lower);
        const Number b = pincers.factor_in(upper);
        const Number common = is_dark ? 1 : gcd(a, b);
        const Sum gap = combined(floor_div(b, common), lower.sum, floor_div(a, common), upper.sum);
        if (const Conflict conflict =
                rest.add(is_dark ? gap + -times(a - 1, b - 1) : gap, lower.reasons | upper.reasons))
          return conflict;
      }
    }
    return solve(std::move(rest));
  }

  // Returns whether an integer fits, now that the other variables have their values.
  bool place(const Pincers& pincers) {
    const auto slack = [&](const Inequality& one) {
      return plus(value_of(one.sum.addends), one.sum.constant);
    };
    Number& value = values_[pincers.variable];
    for (const Inequality& lower : pincers.below)
      value = plus(value, -std::min<Number>(floor_div(slack(lower), pincers.factor_in(lower)), 0));
    for (const Inequality& upper : pincers.above)
      value = plus(value, std::min<Number>(floor_div(slack(upper), pincers.factor_in(upper)), 0));
    return std::ranges::all_of(pincers.below, [&](const Inequality& lower) { return slack(lower) >= 0; });
  }

  Conflict eliminate(System system) {
    Pincers pincers{cheapest_variable(system)};
    for (Inequality& one : system.extract(pincers.variable))
      (one.sum.factor_of(pincers.variable) > 0 ? pincers.below : pincers.above).push_back(std::move(one));
    const auto has_units = [&](const std::vector<Inequality>& side) {
      return std::ranges::all_of(side, [&](const Inequality& one) { return pincers.factor_in(one) == 1; });
    };
    const bool is_exact = has_units(pincers.below) || has_units(pincers.above);
    const System rest = is_exact ? System() : system;
    if (const Conflict conflict = solve_shadow(std::move(system), pincers, false)) return conflict;
    if (place(pincers)) return std::nullopt;
    const Conflict in_dark = solve_shadow(rest, pincers, true);
    if (!in_dark) {
      place(pincers);
      return std::nullopt;
    }
    const Conflict in_splinters = solve_splinters(rest, pincers);
    return in_splinters ? Conflict(*in_dark | *in_splinters) : std::nullopt;
  }

  // A solution outside the dark shadow lies close to one of the lower limits.
  Conflict solve_splinters(System whole, const Pincers& pincers) {
    Reasons reasons;
    Number largest = 1;
    for (const Inequality& upper : pincers.above) largest = std::max(largest, pincers.factor_in(upper));
    for (const std::vector<Inequality>* side : {&pincers.below, &pincers.above}) {
      for (const Inequality& one : *side) {
        reasons |= one.reasons;
        if (const Conflict conflict = whole.add(one.sum, one.reasons)) return conflict;
      }
    }
    for (const Inequality& lower : pincers.below) {
      const Number factor = pincers.factor_in(lower);
      const Number furthest = floor_div(times(factor - 1, largest - 1) - 1, largest);
      if (furthest >= kMaxSplinters) throw GiveUp();
      for (Number distance = 0; distance <= furthest; ++distance) {
        System splinter = whole;
        Conflict conflict = splinter.add(lower.sum + -distance, {});
        if (!conflict) conflict = splinter.add(-1 * lower.sum + distance, {});
        if (!conflict) conflict = solve(std::move(splinter));
        if (!conflict) return std::nullopt;
        reasons |= *conflict;
      }
    }
    return reasons;
  }

  std::vector<Number>& values_;
  int64_t& budget_;
};

}  // namespace

std::optional<Reasons> solve(std::span<const Inequality> inequalities, std::vector<Number>& values,
                             int64_t& budget) {
  System system;
  for (const auto& [sum, reasons] : inequalities) {
    if (const Conflict conflict = system.add(sum, reasons)) return conflict;
  }
  return Omega(values, budget).solve(std::move(system));
}

}  // namespace theriac::presburger
