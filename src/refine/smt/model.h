// Values for the symbols of a formula, and what its terms then come to.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "refine/smt/term.h"

namespace theriac::smt {

// The value of an operation on numbers. A Boolean is one bit.
WideInt compute(const Node& node, std::span<const WideInt> operands);

// A symbol that was not given a value is zero, unless there is another default.
class Model {
 public:
  // The operands of a function must have their values already, and nothing that uses it may have been read.
  void assign(Term symbol, const WideInt& value);
  // Nothing may have been read yet.
  void set_default(std::function<WideInt(Term symbol)> value) { default_ = std::move(value); }
  WideInt value(Term term) const;
  bool holds(Term condition) const { return value(condition).is_one(); }
  // What is left of the formula once every symbol without the traits has its value.
  Term specialize(Term formula, unsigned kept_traits) const;
  // The same assignments, with nothing computed yet.
  Model assignments() const;

 private:
  using Row = std::pair<std::vector<WideInt>, WideInt>;

  WideInt look_up(Term symbol, std::span<const WideInt> operands) const;

  std::unordered_map<uint32_t, std::vector<Row>> tables_;  // by symbol
  std::function<WideInt(Term)> default_;
  mutable TermMap<WideInt> values_;
};

// Evaluates one formula without functions again and again.
class Evaluator {
 public:
  explicit Evaluator(Term formula);

  std::span<const Term> variables() const { return variables_; }
  bool holds(std::span<const WideInt> values);
  size_t size() const { return terms_.size(); }

 private:
  std::vector<Term> terms_;
  std::vector<Term> variables_;
  std::vector<uint32_t> operand_positions_;
  std::vector<WideInt> values_;
};

}  // namespace theriac::smt
