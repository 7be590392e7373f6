// What LLVM's global value numbering does, from two simpler passes: equal addresses are given one
// instruction, loads are removed by what MemorySSA shows, and what has thereby become equal is merged. There
// is no scalar PRE.
#include "passes/passes.h"

namespace theriac {

void run_gvn(PassContext& context) {
  run_early_cse(context);
  run_load_pre(context);
  run_early_cse(context);
}

}  // namespace theriac
