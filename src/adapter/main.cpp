// The entry point of the plugin for `clang -fpass-plugin=`.
#include <llvm-c/Core.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Plugins/PassPlugin.h>

#include <cstdio>

#include "adapter/takeover.h"

// NOLINTNEXTLINE(readability-identifier-naming): LLVM looks for this name.
extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  llvm::PassPluginLibraryInfo info{LLVM_PLUGIN_API_VERSION, "theriac", LLVM_VERSION_STRING};
  unsigned major = 0;
  LLVMGetVersion(&major, nullptr, nullptr);
  // LLVM's classes differ between versions. Clang reports a plugin without callbacks as an error.
  if (major == LLVM_VERSION_MAJOR) {
    info.RegisterPassBuilderCallbacks = theriac::adapter::take_over_middle_end;
  } else {
    std::fprintf(stderr, "theriac: error: this adapter is for LLVM %d, not %u\n", LLVM_VERSION_MAJOR, major);
  }
  return info;
}
