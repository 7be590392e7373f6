// The LLVM that rustc has loaded. Its C interface is looked up by name, so that one hook serves each version,
// and building it takes none of LLVM's headers or libraries.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace theriac::cargo {

struct LlvmModule;
enum class LlvmLinkage : uint8_t { kExternal = 0, kPrivate = 9 };

// Whether this process has every function that the others here call.
bool has_llvm();
unsigned llvm_major_version();

std::string source_name_of(LlvmModule* module);
std::string bitcode_of(LlvmModule* module);
// Does nothing if the module has no such variable.
void set_linkage(LlvmModule* module, const char* variable, LlvmLinkage linkage);

// The rest throw std::runtime_error with LLVM's message.

// Reads and verifies a module. It belongs to the context of `neighbor`, and lives as long as that.
LlvmModule* read_beside(LlvmModule* neighbor, std::string_view bitcode);
// The pipeline is written as for `opt -passes`.
void run_llvm_passes(LlvmModule* module, const std::string& pipeline);

}  // namespace theriac::cargo
