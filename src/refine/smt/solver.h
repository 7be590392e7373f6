// Decides formulas: the smallest by trying every value, the rest with Z3.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

#include "refine/smt/model.h"
#include "refine/smt/smtlib.h"

namespace theriac::smt {

// The processor time of this process, so that a verdict does not depend on what else the machine is doing.
struct Clock {
  static std::chrono::nanoseconds now();
};
using Seconds = std::chrono::duration<double>;

// Loads Z3's library, which would otherwise slow down the start of every command. Throws SystemError.
void load_z3();

struct Answer {
  enum class Kind : uint8_t { kSat, kUnsat, kUnknown };

  bool is_sat() const { return kind == Kind::kSat; }
  bool is_unsat() const { return kind == Kind::kUnsat; }

  Kind kind = Kind::kUnknown;
  Model model;  // checked against the formula, unless that has universal variables
};

class Solver {
 public:
  // With a prefix, each query for Z3 is also written to a file whose name starts with it.
  explicit Solver(Seconds time, std::string dump_prefix = {})
      : deadline_(Clock::now() + time), dump_prefix_(std::move(dump_prefix)) {}

  Seconds time_left() const { return deadline_ - Clock::now(); }
  bool is_out_of_time() const { return time_left().count() <= 0; }
  // Spends at most this share of the time that is left.
  Answer solve(Term formula, double share = 1, std::span<const Term> universal = {});
  // Whether the tactic of Z3 finds that the assertions of a script in SMT-LIB have no solution.
  bool refutes(const std::string& script, std::string_view tactic, double share = 1) const;
  // The same by linear arithmetic: see integers.h. The model need not satisfy the formula.
  Answer solve_as_integers(Term formula, double share);

 private:
  Answer ask_z3(Term formula, double share, std::span<const Term> universal);
  Answer check(const Script& script, const std::string& tactic, Seconds time) const;

  Seconds deadline_;
  std::string dump_prefix_;
};

// Looks for a model among small numbers, edge cases and seeded random values, in that order.
std::optional<Model> guess_model(Term formula, unsigned tries);

}  // namespace theriac::smt
