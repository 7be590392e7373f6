// The ways to encode a call that only some rewrites need. Each is sound, but loses proofs that the plain way
// finds, so the prover tries them only when that one has left a pair undecided.
#pragma once

#include <map>
#include <set>
#include <string>

#include "ir/function.h"

namespace theriac::refine {

struct CallView {
  bool models(const std::string& function) const { return modelled_functions.contains(function); }

  // Functions of the library that are run as the accesses that they make: see library/strings.h.
  std::set<std::string> modelled_functions;
  // A callee is shown only what it can tell of the memory that its arguments point to: see loans.h.
  bool hides_unseen_memory = false;
  // A call that writes only through its arguments is no event, but a function of what it reads.
  bool has_functional_calls = false;
};

// How many direct calls of each function there are.
std::map<std::string, unsigned> count_calls(const Function& fn);

}  // namespace theriac::refine
