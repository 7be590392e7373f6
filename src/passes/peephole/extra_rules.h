// How rules that are not compiled in take part in `instcombine` and `simplify`.
#pragma once

#include <span>
#include <string_view>

#include "passes/pass.h"

namespace theriac {

namespace peephole {
class Matcher;
}

// Several threads may call these members at once, each for its own function.
class ExtraRules {
 public:
  struct Rewrite {
    Value result;  // as from Peephole::rewrite
    std::string_view rule;
  };

  virtual ~ExtraRules() = default;

  // Gets each instruction before the built-in rules do.
  virtual Rewrite rewrite(PassContext& context, peephole::Matcher& matcher, InstId root) = 0;
  // One instruction has set off too many rewrites, of which these are the rules, in order. Returns whether
  // that will not happen again in the same way.
  virtual bool stop_loop(const Function& fn, std::span<const std::string_view> trail) = 0;
};

void run_instcombine_with(PassContext& context, ExtraRules& rules);
void run_simplify_with(PassContext& context, ExtraRules& rules);

}  // namespace theriac
