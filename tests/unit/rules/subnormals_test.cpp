// A rule is proved for IEEE's subnormals. The built-in ones also run in functions that flush them.
#include <gtest/gtest.h>

#include "refine/rule/prove_rule.h"
#include "support/project_rules.h"

namespace theriac {
namespace {

// The narrowest instance, without optional flags, or nothing if the rule needs no float.
std::optional<rules::Instance> float_instance(const rules::Rule& rule) {
  std::optional<rules::Instance> first;
  rules::for_each_instance(rule, {.widths = {1, 4, 8}}, [&](const rules::Instance& instance) {
    first = instance;
    return false;
  });
  return first && std::ranges::any_of(first->types, &rules::LaneType::is_float) ? first : std::nullopt;
}

TEST(BuiltInRules, HoldWhereSubnormalsAreFlushed) {
  const std::vector<rules::Environment> environments = {
      {.denormal_mode = "preserve-sign"},
      {.denormal_mode = "positive-zero"},
      {.denormal_mode = "positive-zero,ieee"},
      {.denormal_mode = "preserve-sign", .single_denormal_mode = "ieee"}};
  size_t checked = 0;
  for (const rules::Rule& rule : testing::project_rules()) {
    std::optional<rules::Instance> instance = float_instance(rule);
    if (!instance) continue;
    for (const rules::Environment& environment : environments) {
      instance->environment = environment;
      const refine::Verdict verdict =
          refine::prove_instance(rule, *instance, {.timeout = 300, .undef_inputs = false});
      EXPECT_EQ(verdict.kind, refine::Verdict::Kind::kProved)
          << rule.full_name() << " under " << environment.denormal_mode << ": " << verdict.detail;
      ++checked;
    }
  }
  EXPECT_GT(checked, 0U);
}

}  // namespace
}  // namespace theriac
