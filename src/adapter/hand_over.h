// Takes a module from LLVM to theriac and back, as bitcode in memory.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <string_view>

#include "base/source.h"
#include "ir/module.h"

namespace theriac::adapter {

SourceFile as_bitcode(const llvm::Module& module);
// Verifies the module too, since clang's back end takes that for granted.
llvm::Expected<std::unique_ptr<llvm::Module>> from_bitcode(std::string_view bitcode,
                                                           llvm::LLVMContext& context);

// Named types belong to the context and outlive their module. Those that are read back would otherwise get a
// number after each name.
void release_struct_names(const Module& ours, llvm::LLVMContext& context);

// Clang holds on to its module, so that object must stay, and only what is in it can be replaced. The target,
// the data layout and the names of the module are kept.
void erase_contents(llvm::Module& module);
// The destination must be empty, and of the same context.
void move_contents(llvm::Module& from, llvm::Module& to);

}  // namespace theriac::adapter
