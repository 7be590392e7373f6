// Formulas over bit-vectors as SMT-LIB text over integers (Zohar et al., "Bit-Precise Reasoning via
// Int-Blasting", 2022).
//
// A chain of sums and comparisons of 64-bit addresses is slow to refute bit by bit, and quick in linear
// arithmetic. Each number is its unsigned value. Whatever is not linear, floats included, becomes an unknown
// function of its operands, so "unsatisfiable" carries over to the formula, and a model need not.
#pragma once

#include "refine/smt/smtlib.h"

namespace theriac::smt {

Script to_integer_smtlib(Term formula);

}  // namespace theriac::smt
