// Erases the instructions that no effect depends on. Marking from the effects, unlike counting uses,
// also finds cycles through phis. One scan and one sweep.
#include <ranges>

#include "ir/effects.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

class DeadCodeRemover {
 public:
  explicit DeadCodeRemover(PassContext& context) : context_(context), fn_(context.fn) {}

  void run() {
    live_.clear();
    candidates_.clear();
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) {
        if (is_removable(fn_, id)) {
          candidates_.push_back(id);
        } else {
          mark(id);
        }
      }
    }
    for (const InstId id : std::views::reverse(candidates_)) {
      if (live_.contains(id)) continue;
      context_.edit.erase(id);
      context_.count({"dce", "instructions erased"});
    }
  }

 private:
  void mark(InstId root) {
    if (live_.insert(root)) pending_.push_back(root);
    while (!pending_.empty()) {
      const InstId id = pending_.back();
      pending_.pop_back();
      for (const Value operand : fn_.operands(id)) {
        if (operand.is_local() && live_.insert(operand.inst())) pending_.push_back(operand.inst());
      }
    }
  }

  PassContext& context_;
  const Function& fn_;
  IdSet<InstId> live_;
  std::vector<InstId> candidates_;
  std::vector<InstId> pending_;
};

}  // namespace

void run_dce(PassContext& context) { context.reuse<DeadCodeRemover>().run(); }

}  // namespace theriac
