// Puts theriac in the place of LLVM's optimizer.
//
// A plugin can add passes to LLVM's pipeline, but cannot remove any. So a pass at the start optimizes the
// module with theriac and sets the result aside, LLVM's passes find the module empty, and a pass at the end
// puts the result in. If the first pass meets an obstacle it does nothing, and LLVM optimizes as it always
// does. Either way clang runs once, and prints all diagnostics itself.
#pragma once

namespace llvm {
class PassBuilder;
}

namespace theriac::adapter {

void take_over_middle_end(llvm::PassBuilder& builder);

}  // namespace theriac::adapter
