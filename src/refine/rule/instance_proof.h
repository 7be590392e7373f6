// The proof of one instance of a rule.
#pragma once

#include "refine/attempt.h"
#include "refine/rule/inputs.h"

namespace theriac::refine {

inline constexpr uint32_t kMaxNarrowWidth = 8;

// The greatest width of a register or symbol. A half counts as narrow, since floats come no narrower.
uint32_t difficulty(const rules::Rule& rule, const rules::Instance& instance);

// How to look for a proof. Only the first way finds counterexamples.
enum class Method : uint8_t { kBits, kIntegers, kCases };

// With no time, only guesses are made. The constructor throws Unsupported.
class InstanceProof {
 public:
  InstanceProof(const rules::Rule& rule, const rules::Instance& instance, const Options& options)
      : InstanceProof(rule, instance, options, shared_choices(rule, instance)) {}

  uint32_t width() const { return width_; }
  const Verdict& verdict() const { return outcome_.verdict; }
  bool has_timed_out() const { return outcome_.has_timed_out; }

  void prove_without_undef(smt::Seconds time, bool warns);
  void prove_with_undef(smt::Seconds time);
  // Covers both. A method that fails to decide counts as having timed out.
  void prove(Method method, smt::Seconds time, bool warns);

  // Says which instance it is about, and points into the file of the rule.
  Verdict located_verdict() const;

 private:
  InstanceProof(const rules::Rule& rule, const rules::Instance& instance, const Options& options,
                std::vector<rules::NodeIndex> shared);

  Attempt attempt(bool warns);
  bool is_proved_by_algebra(Method method, smt::Solver& solver);
  bool holds_unshared() const;

  const rules::Rule& rule_;
  const rules::Instance& instance_;
  const Options& options_;
  uint32_t width_;
  std::vector<rules::NodeIndex> shared_;
  RuleFunctions functions_;
  SourceFile text_;
  Module module_;
  RuleInputs inputs_;
  Outcome outcome_;
};

}  // namespace theriac::refine
