// The prover checks the rules, and this checks the matcher that is generated from them.
#include "passes/peephole/peephole.h"

#include <gtest/gtest.h>

#include "refine/rule/functions.h"
#include "support/project_rules.h"
#include "support/random.h"
#include "support/rule_search.h"
#include "support/straight_line.h"
#include "text/printer.h"
#include "text/reader.h"
#include "user_rules/application.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

using testing::project_rules;
using testing::rule_files;

Value constant_of(Module& module, TypeId type, const WideInt& bits) {
  if (type == kPtr) return module.constants.zero(type);
  return module.types[type].is_float() ? module.constants.floating(type, bits)
                                       : module.constants.integer(bits);
}

// Makes the source of a rule, with its constants filled in, and lets the matcher loose on it.
class Trial {
 public:
  Trial(const rules::Rule& rule, const rules::Instance& instance, const std::vector<WideInt>& constants)
      : instance_(instance),
        functions_(refine::functions_of(rule, instance)),
        source_("trial.ll", functions_.text) {
    read_module(source_, module_);
    Editor edit(fn());
    for (const InstId id : fn().insts(fn().entry())) {
      for (uint32_t i = 0; i < fn().operand_count(id); ++i) {
        const InstId argument = fn().as(Opcode::kArgument, fn().operand(id, i));
        const rules::NodeIndex node = argument ? functions_.parameters[0][fn()[argument].extra] : 0;
        if (argument && rule[node].is_constant())
          edit.set_operand(id, i, constant_of(module_, fn()[argument].type, constants[node]));
      }
    }
  }

  // A precondition may ask for facts, which attributes on the arguments provide.
  void promise_something(testing::Random& random) {
    AttributeListId& list = module_[fn().id()].attributes;
    for (uint32_t i = 0; i < fn().argument_count(); ++i) {
      AttributeSet set;
      if (random.below(2) == 0) set.add(Attribute::kNoUndef);
      if (fn()[Function::argument(i)].type == kPtr && random.below(2) == 0) set.add(Attribute::kNonNull);
      const uint32_t width = module_.types.integer_width(fn()[Function::argument(i)].type);
      if (width > 1 && random.below(3) != 0) {
        const WideInt low = random.number(width);
        const WideInt high = low + WideInt(width, 1 + random.below(3));
        set.range_low = module_.constants.integer(low);
        set.range_high = module_.constants.integer(high);
      }
      list = module_.attributes.with(list, parameter_slot(i), set);
    }
  }

  // Returns the name of the rule that fired, once its result has been compared with the source's.
  // With a rule to interpret, only that one is tried.
  std::string_view check(testing::Random& random, const user_rules::UserRule* interpreted = nullptr) {
    const Function before = fn();
    Editor edit(fn());
    ValueFacts facts;
    facts.reset(fn());
    DominatorTree dominators;
    dominators.build(fn());
    Peephole peephole(edit, facts, dominators);
    const InstId root = fn().previous(fn().terminator(fn().entry()));
    peephole::Matcher matcher(edit, facts, dominators, root);
    Value result = interpreted != nullptr ? apply_rule(*interpreted, matcher, root,
                                                       [&](const rules::Instance& found) {
                                                         return has_own_types(interpreted->rule, found);
                                                       })
                                          : peephole.rewrite(root);
    if (result && interpreted == nullptr && peephole.last_rule() == "constant_to_the_right")
      result = peephole.rewrite(root);
    if (!result) return {};
    const std::string_view name = interpreted != nullptr ? interpreted->rule.name : peephole.last_rule();
    if (result != root) edit.replace(root, result);
    verify_function(fn());
    unsigned compared = 0;
    for (unsigned round = 0; round < kInputsPerTrial; ++round) {
      const std::optional<bool> is_right = refines_on(before, fn(), random_arguments(random), random);
      EXPECT_NE(is_right, false) << name << "\n" << print_function(before) << print_function(fn());
      compared += is_right ? 1 : 0;
    }
    return compared > 0 ? name : "";
  }

 private:
  static constexpr unsigned kInputsPerTrial = 16;

  Function& fn() { return *module_[module_.find_global("src")].body; }

  // The interpreter must ask for a proof at the types that the code has.
  bool has_own_types(const rules::Rule& rule, const rules::Instance& found) const {
    for (const rules::NodeIndex n : rule.source)
      EXPECT_EQ(found.types[n], instance_.types[n]) << rule.full_name();
    return true;
  }

  std::vector<semantics::ConcreteLane> random_arguments(testing::Random& random) {
    std::vector<semantics::ConcreteLane> arguments;
    for (uint32_t i = 0; i < fn().argument_count(); ++i) {
      const AttributeSet& promised = fn().attributes(parameter_slot(i));
      WideInt bits = random.number(module_.types[fn()[Function::argument(i)].type].bits);
      if (const std::optional<WideInt> low = module_.constants.integer_value(promised.range_low))
        bits = *low + bits.urem(*module_.constants.integer_value(promised.range_high) - *low);
      if (promised.has(Attribute::kNonNull) && bits.is_zero()) bits = ~bits;
      arguments.push_back({bits, !promised.has(Attribute::kNoUndef) && random.below(12) == 0});
    }
    return arguments;
  }

  const rules::Instance& instance_;
  refine::RuleFunctions functions_;
  SourceFile source_;
  Module module_;
};

// The runs that compare results know neither objects nor branches.
bool needs_file_test(const rules::Rule& rule) { return rule.has_steps() || rule.edge; }

void expect_to_fire(const rules::Rule& rule, testing::Random& random,
                    const user_rules::UserRule* interpreted) {
  constexpr unsigned kWantedFirings = 2;
  constexpr unsigned kMaxTrials = 2000;
  if (needs_file_test(rule)) return;
  std::vector<rules::Instance> instances;
  for_each_instance(rule, {.widths = {1, 4, 8, 64}},
                    [&](const rules::Instance& instance) { return instances.push_back(instance), true; });
  ASSERT_FALSE(instances.empty()) << rule.full_name();
  unsigned firings = 0;
  for (unsigned round = 0; round < kMaxTrials && firings < kWantedFirings; ++round) {
    const rules::Instance instance = random.among(instances);
    const std::optional<std::vector<WideInt>> constants = sample_constants(rule, instance, round);
    if (!constants) continue;
    Trial trial(rule, instance, *constants);
    if (round % 4 != 0) trial.promise_something(random);
    firings += trial.check(random, interpreted) == rule.name ? 1 : 0;
  }
  EXPECT_GT(firings, 0U) << rule.full_name();
}

TEST(Peephole, RewritesInstancesOfEveryRuleCorrectly) {
  testing::Random random(1);
  for (const rules::Rule& rule : project_rules()) expect_to_fire(rule, random, nullptr);
}

// The built-in rules use the whole language, so they serve to test the interpreter of a user's rules.
TEST(Peephole, InterpretsEveryRuleCorrectly) {
  const auto trusting = [](const rules::Question&) { return rules::Answer{rules::Answer::Kind::kHolds}; };
  const user_rules::RuleSet set(rule_files(), {.prover = trusting, .cache = {}});
  ASSERT_GE(set.rules().size(), project_rules().size());
  testing::Random random(2);
  for (const user_rules::UserRule& rule : set.rules()) expect_to_fire(rule.rule, random, &rule);
}

TEST(Peephole, HasAFileTestForEachRuleOfAddressesOrPhis) {
  std::string tests;
  for (const char* topic : {"address", "phi"})
    tests +=
        SourceFile::open(std::string(THERIAC_ROOT "/tests/files/passes/instcombine_") + topic + "_rules.ll")
            .text();
  for (const rules::Rule& rule : project_rules())
    EXPECT_TRUE(!needs_file_test(rule) || tests.find("; FIRES: " + rule.name + "\n") != std::string::npos)
        << rule.name;
}

// A check of the rules that does not go through terms or the solver. Undef is enumerated only in integers.
TEST(Peephole, RulesHoldOnSmallNumbers) {
  for (const rules::Rule& rule : project_rules()) {
    if (!is_searchable(rule)) continue;
    for_each_instance(rule, {.widths = {1, 2, 3}, .formats = {}, .pointer_width = 3},
                      [&](const rules::Instance& instance) {
                        const rules::SearchResult result = search(rule, instance, 40);
                        EXPECT_FALSE(result.counterexample)
                            << rule.full_name() << ": " << result.counterexample.value_or("");
                        return !result.counterexample;
                      });
  }
}

}  // namespace
}  // namespace theriac
