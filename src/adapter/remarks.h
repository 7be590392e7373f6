// Gives theriac's remarks to clang, which selects, prints and records them as it does LLVM's.
#pragma once

#include <llvm/IR/Module.h>

#include <span>

#include "pipeline/remarks.h"

namespace theriac::adapter {

bool wants_remarks(const llvm::Module& module);
// Takes the module as it was before, which still has the functions that have been inlined since.
void emit_remarks(std::span<const SourceRemark> remarks, llvm::Module& module);

}  // namespace theriac::adapter
