// Terms as sums of multiples, modulo their width. Two ways to add up the same things then look alike.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "refine/smt/term.h"

namespace theriac::smt {

struct Summand {
  Term atom;
  bool is_signed = false;  // how the atom is extended, if it is narrower than the sum
  uint64_t factor = 0;
};

struct LinearForm {
  std::vector<Summand> summands;  // by the ids of their atoms
  uint64_t constant = 0;
};

class LinearForms {
 public:
  static constexpr uint32_t kMaxWidth = 64;

  // The term must be a number of at most `kMaxWidth` bits.
  const LinearForm& of(Term term);
  // `a - b`, if that is a constant.
  std::optional<WideInt> difference(Term a, Term b);
  // Whether the two are equal in as many bits as the narrower has.
  bool agree(Term a, Term b);
  // An equal term. Those that differ by a constant come out as one base plus their offsets.
  Term representative(Term term);

 private:
  LinearForm compute(Term term);
  LinearForm extended(Term term, bool is_signed);

  TermMap<LinearForm> forms_;
  std::map<std::vector<uint64_t>, Term> bases_;
};

}  // namespace theriac::smt
