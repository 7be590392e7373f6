#include "api/old_bitcode.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/subprocess.h"
#include "bitcode/codes.h"
#include "compat/llvm_tools.h"

namespace theriac {

std::string disassemble(const std::string& file_name, std::string_view bitcode,
                        std::optional<LlvmVersion> version) {
  // A later tool would upgrade the module, its data layout included.
  std::optional<std::string> tool = version ? find_llvm_tool("llvm-dis", *version) : std::nullopt;
  if (!tool) tool = find_llvm_tool("llvm-dis");
  if (!tool) {
    throw SystemError(
        fmt::format("'{}' is bitcode from before LLVM {}, and reading it needs llvm-dis, which is not on the "
                    "PATH; install LLVM, or give the IR as text",
                    file_name, bitcode::kOldestRead));
  }
  ProcessResult result = run_process({*tool, "-o", "-"}, bitcode);
  if (result.status == 0) return std::move(result.output);
  // After a crash, a dump of the stack follows.
  throw SystemError(fmt::format("cannot read the bitcode in '{}': {} says: {}", file_name, *tool,
                                result.errors.substr(0, result.errors.find('\n'))));
}

}  // namespace theriac
