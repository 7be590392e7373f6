// A value for each unknown of the terms. It lasts from one question to the next, and mostly satisfies the
// facts of the next already.
//
// An unknown is a symbol, or a term that is not linear: such a term may have any value here. So may a choice
// that depends on numbers, since a sum of many would otherwise have a piece for each way to make them all.
#pragma once

#include <map>
#include <vector>

#include "refine/simulation/presburger/sum.h"
#include "refine/smt/term.h"

namespace theriac::presburger {

using smt::Term;

inline constexpr uint32_t kMaxWidth = 64;

// Whether the term stands for an unknown. The term has at most `kMaxWidth` bits.
bool is_unknown(Term term);

class Witness {
 public:
  struct Range {
    Number least;
    Number most;
  };
  // An unknown, a product of two variables, or the quotient of a sum. Only a quotient depends on the others.
  struct Variable {
    Range range;
    Number value = 0;
    Term unknown;
    Sum dividend;
    Number divisor = 0;
  };

  const Variable& operator[](uint32_t variable) const { return variables_[variable]; }
  uint32_t variable_for(Term unknown);
  uint32_t quotient(const Sum& dividend, Number divisor);
  uint32_t product(uint32_t a, uint32_t b);
  Range range_of(const Sum& sum) const;

  // The term has at most `kMaxWidth` bits.
  uint64_t value(Term term);
  bool holds(Term condition) { return value(condition) != 0; }
  Number value(uint32_t variable) const;
  Number value(const Sum& sum) const;
  // The number of nodes that the term would have as a tree, up to a limit.
  uint32_t size(Term term);

  void set(uint32_t variable, Number value);
  // Takes back all changes since the last call of `keep`.
  void undo();
  void keep() { changes_.clear(); }

 private:
  struct Entry {
    uint64_t value = 0;
    uint32_t size = 0;  // zero until the term has been evaluated once
    bool is_current = false;
    uint32_t variable = UINT32_MAX;
    std::vector<uint32_t> users;
  };

  Entry& entry(Term term);
  uint64_t evaluate(Term term);
  void outdate(uint32_t id);

  std::vector<Variable> variables_;
  std::vector<Entry> entries_;  // by the id of the term
  std::map<std::tuple<Addends, Number, Number>, uint32_t> quotients_;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> products_;
  std::vector<std::pair<uint32_t, Number>> changes_;  // with the old values
};

}  // namespace theriac::presburger
