// The few instructions above a root that are worth searching together, and their translation to a formula.
#pragma once

#include <array>
#include <optional>

#include "analysis/value_facts.h"
#include "passes/superoptimize/formula.h"

namespace theriac::superoptimize {

class Window {
 public:
  // Whether a formula can express the instruction.
  static bool can_open(const Function& fn, Value value);

  // The conditions must be true at the root. Those that say nothing about its operands are left out.
  Window(const Function& fn, InstId root, std::span<const Value> conditions);

  // Whether the shape suggests that something cancels. Most expressions of real programs are as short as
  // they can be, and a search costs as much as optimizing an instruction does.
  bool is_promising() const;
  std::optional<Formula> formula(ValueFacts& facts) const;
  // Makes inputs of the shared terms that no replacement may use. Returns whether there were any.
  bool close_unusable_terms(const Formula& formula);

 private:
  struct Entry {
    Value value;
    TermSet operands;
    uint8_t uses;        // by the open entries
    uint8_t dying_uses;  // by those that die with the root
    uint8_t distance;    // from the nearest entry that dies
    bool is_open;
    bool dies;
    bool is_premise;
  };

  size_t find(Value value) const;
  size_t add(Value value, unsigned distance);
  void open_from(size_t first);
  bool mentions_entry(Value value, unsigned depth) const;
  void mark_dying(size_t index);
  bool leads_to_meeting(size_t index) const;
  Operand translate(Value value, Formula& formula, ValueFacts& facts) const;

  const Function& fn_;
  std::array<Entry, kMaxTerms> entries_;  // the root is first
  size_t size_ = 0;
  unsigned open_count_ = 0;
  unsigned dying_count_ = 0;
  TermSet meetings_ = 0;  // the entries that are used twice
  bool has_premise_ = false;
};

}  // namespace theriac::superoptimize
