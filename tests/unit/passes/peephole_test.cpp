// The prover checks the rules, and this checks the matcher that is generated from them.
#include "passes/peephole/peephole.h"

#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "ir/call.h"
#include "refine/rule/functions.h"
#include "rules/parser.h"
#include "semantics/fold.h"
#include "support/random.h"
#include "support/rule_search.h"
#include "text/printer.h"
#include "text/reader.h"
#include "verify/verifier.h"

namespace theriac {
namespace {

std::vector<rules::Rule> project_rules() {
  std::map<std::string, std::vector<rules::Rule>> by_file;
  for (const auto& entry : std::filesystem::directory_iterator(THERIAC_ROOT "/rules")) {
    if (entry.path().extension() == ".opt")
      by_file[entry.path()] = rules::parse_rules(SourceFile::open(entry.path()).text());
  }
  std::vector<rules::Rule> all;
  for (const auto& [path, rules] : by_file) all.insert(all.end(), rules.begin(), rules.end());
  return all;
}

Value constant_of(Module& module, TypeId type, const WideInt& bits) {
  if (type == kPtr) return bits.is_zero() ? module.constants.zero(type) : Value(module.find_global("src"));
  return module.types[type].is_float() ? module.constants.floating(type, bits)
                                       : module.constants.integer(bits);
}

// Nothing if the run is undefined, or the folder declines.
Value run(const Function& fn, std::span<const Value> arguments) {
  IdVector<InstId, Value> values(fn.inst_id_limit());
  for (uint32_t i = 0; i < arguments.size(); ++i) values[Function::argument(i)] = arguments[i];
  for (const InstId id : fn.insts(fn.entry())) {
    std::vector<Value> in;
    for (const Value operand : fn.operands(id))
      in.push_back(operand.is_local() ? values[operand.inst()] : operand);
    const Inst& inst = fn[id];
    if (inst.op == Opcode::kRet) return in[0];
    values[id] = inst.op == Opcode::kCall ? fold_intrinsic(fn.module(), intrinsic_of(fn, id), inst.flags,
                                                           inst.type, std::span(in).subspan(1))
                                          : fold(fn.module(), inst.op, inst.flags, inst.type, inst.extra, in);
    if (!values[id]) break;
  }
  return {};
}

// Makes the source of a rule, with its constants filled in, and lets the matcher loose on it.
class Trial {
 public:
  Trial(const rules::Rule& rule, const rules::Instance& instance, const std::vector<WideInt>& constants)
      : functions_(refine::functions_of(rule, instance)), source_("trial.ll", functions_.text) {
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

  // Returns whether some rule fired.
  bool check(testing::Random& random) {
    const Function before = fn();
    Editor edit(fn());
    ValueFacts facts;
    facts.reset(fn());
    Peephole peephole(edit, facts);
    const InstId root = fn().previous(fn().terminator(fn().entry()));
    const Value result = peephole.rewrite(root);
    if (!result) return false;
    if (result != root) edit.replace(root, result);
    verify_function(fn());
    for (unsigned round = 0; round < 24; ++round) compare(before, random, peephole.last_rule());
    return true;
  }

 private:
  Function& fn() { return *module_[module_.find_global("src")].body; }

  void compare(const Function& before, testing::Random& random, std::string_view rule) {
    std::vector<Value> arguments;
    for (uint32_t i = 0; i < before.argument_count(); ++i) {
      const TypeId type = before[Function::argument(i)].type;
      arguments.push_back(random.below(12) == 0
                              ? module_.constants.poison(type)
                              : constant_of(module_, type, random.number(module_.types[type].bits)));
    }
    const Value expected = run(before, arguments);
    const Value actual = run(fn(), arguments);
    // The folder makes its own choices of undef, of a NaN and of the sign of a zero.
    const bool has_choice =
        functions_.text.find("undef") != std::string::npos || module_.types[before.result_type()].is_float();
    if (!expected || module_.constants.is_poison(expected) || has_choice ||
        functions_.text.find("ptr") != std::string::npos)
      return;
    ASSERT_TRUE(actual == expected) << rule << "\n" << print_function(before) << print_function(fn());
  }

  refine::RuleFunctions functions_;
  SourceFile source_;
  Module module_;
};

TEST(Peephole, RewritesInstancesOfEveryRuleCorrectly) {
  testing::Random random(1);
  for (const rules::Rule& rule : project_rules()) {
    std::vector<rules::Instance> instances;
    for_each_instance(rule, {.widths = {1, 4, 8, 16}},
                      [&](const rules::Instance& instance) { return instances.push_back(instance), true; });
    for (unsigned round = 0; round < 3 && !instances.empty(); ++round) {
      const rules::Instance instance = random.among(instances);
      const std::optional<std::vector<WideInt>> constants = sample_constants(rule, instance, round);
      const bool has_fired = constants && Trial(rule, instance, *constants).check(random);
      // A precondition may ask for facts that plain arguments lack.
      EXPECT_TRUE(has_fired || rule.precondition) << rule.full_name();
    }
  }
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
