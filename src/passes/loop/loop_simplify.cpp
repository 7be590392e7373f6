// Gives each loop a preheader, one latch and dedicated exits. Every loop pass does that for itself, so this
// pass is only for those who want to see the form.
#include "passes/passes.h"
#include "passes/util/loop_form.h"

namespace theriac {

void run_loop_simplify(PassContext& context) { prepare_loops(context); }

}  // namespace theriac
