// The inputs, constants and precondition of one instance of a rule.
//
// An input that is undef, wholly or in part, is a set of values from which each use picks. If a rule fails
// for some set, it fails for the subset of the values that the target picked, and a precondition about every
// member still holds. So it is exact to try sets with as many members as the target has uses of the input.
#pragma once

#include "refine/query.h"
#include "refine/rule/functions.h"

namespace theriac::refine {

class RuleInputs : public Inputs {
 public:
  RuleInputs(const rules::Rule& rule, const rules::Instance& instance, const RuleFunctions& functions);

  bool may_be_undef(const World& world) const override;
  std::vector<Lanes> arguments(World& world, Side side, const Execution* source) override;
  Term precondition(World& world, const Execution& source) override;

 private:
  void size_sets(bool source_chooses);
  Lane input(rules::NodeIndex n, Side side);
  Lane register_value(rules::NodeIndex n);
  Term constant(rules::NodeIndex n);
  Term analysis(rules::NodeIndex n);

  const rules::Rule& rule_;
  const rules::Instance& instance_;
  const RuleFunctions& functions_;
  std::vector<unsigned> set_sizes_;  // by node
  World* world_ = nullptr;
  const Execution* source_ = nullptr;
};

}  // namespace theriac::refine
