// Applies the rules of rules/*.opt, which the build compiles into decision trees. docs/rules.md has more.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "analysis/value_facts.h"
#include "cfg/dominators.h"
#include "ir/editor.h"

namespace theriac {

class Peephole {
 public:
  // The facts and dominators must be those of the editor's function.
  Peephole(Editor& edit, ValueFacts& facts, const DominatorTree& dominators)
      : edit_(edit), facts_(facts), dominators_(dominators) {}

  // Applies the first rule that matches. New instructions go before the root, and the caller replaces the
  // root with the result. That is the root itself if it changed in place, and `Value{}` if nothing matched.
  // The caller folds an instruction whose operands are all constants.
  Value rewrite(InstId root);

  // The rule behind the latest result of `rewrite`.
  std::string_view last_rule() const { return rule_names()[last_rule_]; }
  static std::span<const std::string_view> rule_names();

 private:
  bool order_operands(InstId root, bool is_intrinsic);

  Editor& edit_;
  ValueFacts& facts_;
  const DominatorTree& dominators_;
  uint32_t last_rule_ = 0;
};

}  // namespace theriac
