// What in a module of LLVM's keeps theriac from optimizing it. Each function gives the reason as a clause.
#pragma once

#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace theriac::adapter {

std::optional<std::string> obstacle_before_optimizing(const llvm::Module& module);
// Some programs compile only if the optimizer folds a certain expression. The back end reports what is left
// as an error, and then it is too late to let LLVM try.
std::optional<std::string> obstacle_after_optimizing(const llvm::Module& module);

}  // namespace theriac::adapter
