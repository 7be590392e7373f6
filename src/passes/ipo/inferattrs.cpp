// Gives the declarations of library functions the attributes that describe them.
#include "analysis/library.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {

void run_inferattrs(ModuleContext& context) { infer_library_attributes(context.module); }

}  // namespace theriac
