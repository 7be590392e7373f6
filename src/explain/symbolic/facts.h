// What follows from a list of conditions.
//
// A report asks dozens of small questions about each loop, so they are not put to Z3, whose every answer
// takes longer than a whole loop may. A proof here splits the atoms into their linear cases, and refutes each
// case by elimination. It is sound but incomplete, and all proofs of one list share a budget.
#pragma once

#include "explain/symbolic/formula.h"

namespace theriac::symbolic {

class Facts {
 public:
  // Takes back the facts that were added during its life.
  class Scope {
   public:
    explicit Scope(Facts& facts) : facts_(facts), size_(facts.facts_.size()) {}
    Scope(Facts& facts, Formula assumed) : Scope(facts) { facts.add(assumed); }
    ~Scope() { facts_.facts_.resize(size_); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Facts& facts_;
    size_t size_;
  };

  // facts.cpp
  void add(Formula condition);
  bool prove(Formula condition);
  bool rule_out(Formula condition) { return prove(negation(condition)); }

  // simplify.cpp
  // A formula that has the same value wherever the facts hold.
  Formula simplified(Formula formula);
  // The same without any proof: only a condition that is itself among the facts is decided.
  Formula roughly_simplified(Formula formula) const;

 private:
  static constexpr unsigned kMaxEliminations = 4000;

  Formula simplified_list(Formula condition);
  Formula simplified_choice(Formula formula);
  Formula simplified_atom(Formula atom);

  std::vector<Formula> facts_;
  unsigned eliminations_left_ = kMaxEliminations;
};

// The multiples of the window's size that `wrap` may have to take off its operand. Empty if they are many.
SmallVector<Number, 4> shifts_of(Formula wrapped);

}  // namespace theriac::symbolic
