#include "passes/passes.h"
#include "passes/util/constant_propagation.h"

namespace theriac {

void propagate_constants(PassContext& context) { context.reuse<ConstantPropagation>().run(); }

}  // namespace theriac
