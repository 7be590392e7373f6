#include "refine/lockstep/sampling.h"

#include <algorithm>
#include <random>

#include "refine/smt/model.h"

namespace theriac::refine::lockstep {
namespace {

constexpr unsigned kMoves = 1200;
// One change in so many is kept though it does harm, to get out of a local minimum.
constexpr unsigned kNoise = 24;

class LocalSearch {
 public:
  LocalSearch(std::span<const smt::Term> conditions, const smt::TermMap<uint64_t>& start) {
    smt::TermMap<uint32_t> positions;
    for (const smt::Term term : smt::subterms(conditions)) {
      const auto position = static_cast<uint32_t>(entries_.size());
      positions[term] = position;
      Entry entry{term};
      for (const smt::Term operand : term->operands) {
        entry.operands.push_back(positions[operand]);
        entry.support |= entries_[positions[operand]].support;
      }
      if (term.is(smt::Op::kSymbol)) {
        entry.support = uint64_t{1} << variables_.size() % 64;
        variables_.push_back(position);
        const auto given = start.find(term);
        entry.value = WideInt(std::max(term.width(), 1U), given != start.end() ? given->second
                                                          : term.width() == 0  ? 0
                                                                               : random_() % 32);
      } else {
        entry.value = evaluate(entry);
      }
      if (term.width() > 1) numbers_.push_back(position);
      entries_.push_back(std::move(entry));
    }
    for (const smt::Term condition : conditions) goals_.push_back(positions[condition]);
  }

  bool run() {
    for (unsigned move = 0; move < kMoves; ++move) {
      std::vector<uint32_t> failing;
      std::ranges::copy_if(goals_, std::back_inserter(failing), [&](uint32_t goal) { return fails(goal); });
      if (failing.empty()) return true;
      const uint64_t support = entries_[pick(failing)].support;
      std::vector<uint32_t> choices;
      std::ranges::copy_if(variables_, std::back_inserter(choices),
                           [&](uint32_t variable) { return (entries_[variable].support & support) != 0; });
      if (choices.empty()) return false;
      const uint32_t variable = pick(choices);
      set(variable, next_value(entries_[variable], support));
      const auto count = std::ranges::count_if(goals_, [&](uint32_t goal) { return fails(goal); });
      if (static_cast<size_t>(count) <= failing.size() || random_() % kNoise == 0) continue;
      for (auto& [position, value] : undo_) entries_[position].value = std::move(value);
    }
    return false;
  }

 private:
  struct Entry {
    smt::Term term;
    SmallVector<uint32_t, 3> operands;
    uint64_t support = 0;  // a bit for each variable under it
    WideInt value;
  };

  bool fails(uint32_t goal) const { return entries_[goal].value.is_zero(); }
  uint32_t pick(const std::vector<uint32_t>& items) { return items[random_() % items.size()]; }

  WideInt evaluate(const Entry& entry) const {
    SmallVector<WideInt, 3> operands;
    for (const uint32_t operand : entry.operands) operands.push_back(entries_[operand].value);
    return smt::compute(*entry.term, operands);
  }

  // Comparisons come out differently near the values of other terms, or after a move by their difference.
  uint64_t next_value(const Entry& variable, uint64_t support) {
    const uint64_t old = variable.value.low_word();
    if (variable.term.width() <= 1) return old ^ 1;
    const auto other = [&] {
      uint32_t position = pick(numbers_);
      for (unsigned tries = 0; tries < 4 && (entries_[position].support & ~support) != 0; ++tries)
        position = pick(numbers_);
      return static_cast<uint64_t>(entries_[position].value.signed_value());
    };
    const uint64_t nudge = random_() % 2 == 0 ? 0 : random_() % 3 - 1;
    switch (random_() % 8) {
      case 0:
      case 1: return other() + nudge;
      case 2: return old + other() + nudge;
      case 3: return old - other() + nudge;
      case 4: return old + other() - other() + nudge;
      case 5: return old ^ uint64_t{1} << random_() % variable.term.width();
      case 6: return random_() % 40 - 8;
      default: return random_() >> random_() % 64;
    }
  }

  void set(uint32_t variable, uint64_t number) {
    undo_.clear();
    Entry& changed = entries_[variable];
    undo_.emplace_back(variable, std::exchange(changed.value, WideInt(changed.value.width(), number)));
    for (uint32_t position = variable + 1; position < entries_.size(); ++position) {
      Entry& entry = entries_[position];
      if ((entry.support & changed.support) != 0 && !entry.operands.empty())
        undo_.emplace_back(position, std::exchange(entry.value, evaluate(entry)));
    }
  }

  std::mt19937_64 random_{1};
  std::vector<Entry> entries_;  // operands first
  std::vector<uint32_t> variables_;
  std::vector<uint32_t> numbers_;
  std::vector<uint32_t> goals_;
  std::vector<std::pair<uint32_t, WideInt>> undo_;
};

}  // namespace

bool finds_solution(std::span<const smt::Term> conditions, const smt::TermMap<uint64_t>& start) {
  return LocalSearch(conditions, start).run();
}

}  // namespace theriac::refine::lockstep
