// Removes every `llvm.assume`. Late in the pipeline the assumptions have had their use, and only keep their
// conditions alive.
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {

void run_drop_unnecessary_assumes(PassContext& context) {
  for (const BlockId block : context.fn.blocks()) {
    for (const InstId id : context.fn.insts(block)) {
      if (!AssumeRef::matches(context.fn, id)) continue;
      context.edit.erase(id);
      context.count({"drop-unnecessary-assumes", "assumptions removed"});
    }
  }
}

}  // namespace theriac
