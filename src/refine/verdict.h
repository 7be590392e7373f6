// What the prover says about one rewrite.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "semantics/poison/semantics.h"

namespace theriac::refine {

struct Options {
  double timeout =
      10;  // seconds of processor time, for one pair of functions or one member of a family of rules
  unsigned unroll = 2;
  bool undef_inputs = true;
  bool warns = true;        // of a source that is always undefined
  bool runs_trials = true;  // in the interpreter; tests turn it off, to compare it with the solver
  bool runs_only_trials = false;
  uint32_t max_width = 64;  // of a rule
  std::string smt_prefix;   // of the files to which queries are written, if any
  semantics::Dialect dialect;
};

struct Place {
  bool is_in_target = false;
  uint32_t offset = 0;
  std::string text;  // the instruction
};

struct Binding {
  std::string what;
  std::string value;
};

// How the target falls short of the source.
enum class Harm : uint8_t { kMorePoison, kDifferentValue, kNewUndefinedBehavior, kOtherEffect };

struct Counterexample {
  std::vector<Binding> inputs;
  std::vector<Binding> source;
  std::vector<Binding> target;
  std::optional<Place> poison_origin;
  // What the interpreter saw, or else why it cannot show the fault. Empty for a rule.
  std::string replay;
  bool is_replayed = false;
  Harm harm = Harm::kOtherEffect;
  std::vector<Binding> memory;            // on entry
  std::vector<Binding> calls;             // what unknown functions do besides returning
  std::array<size_t, 2> earlier_steps{};  // that the lists of the two sides leave out
};

struct Verdict {
  // From best to worst.
  enum class Kind : uint8_t { kProved, kBounded, kUndecided, kWrong };

  static Verdict undecided(std::string cause) {
    return {.kind = Kind::kUndecided, .detail = std::move(cause)};
  }
  bool holds() const { return kind <= Kind::kBounded; }

  Kind kind = Kind::kProved;
  std::string detail;          // the bound, the cause, or what goes wrong
  std::optional<Place> place;  // of the fault or the unsupported construct
  std::vector<std::string> warnings;
  std::vector<std::string> assumptions;  // of a proof, beyond those that all proofs make
  std::optional<Counterexample> counterexample;
};

// "proved", "bounded", "undecided" or "wrong".
std::string_view kind_name(Verdict::Kind kind);
// "more poison", "a different value", "new UB" or "another effect".
std::string_view harm_name(Harm harm);

}  // namespace theriac::refine
