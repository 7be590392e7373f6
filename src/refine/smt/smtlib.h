// Formulas as SMT-LIB text.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "refine/smt/term.h"

namespace theriac::smt {

struct Script {
  std::string text;           // declarations and one assertion
  std::vector<Term> symbols;  // each is also a constant of the script, named by `name_in_script`
};

// The formula must hold for all values of the `universal` variables, on which no function may depend.
Script to_smtlib(Term formula, std::span<const Term> universal = {});
std::string name_in_script(Term term);

}  // namespace theriac::smt
