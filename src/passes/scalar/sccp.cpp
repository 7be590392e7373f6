#include "passes/passes.h"
#include "passes/util/constant_propagation.h"

namespace theriac {

void run_sccp(PassContext& context) { context.reuse<ConstantPropagation>().run(); }

}  // namespace theriac
