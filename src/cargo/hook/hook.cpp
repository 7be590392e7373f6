// The library that is preloaded into rustc, and turns off its passes with `-Cno-prepopulate-passes`.
//
// A module leaves rustc's middle end through one of two functions of LLVM's shared library: the one that
// generates code, or the one that writes bitcode for link-time optimization. This library defines both, so
// rustc calls it instead, and it calls LLVM with an optimized copy of the module. The target machine, the
// archives, the linking and the job server all remain rustc's.
//
// The optimizer runs in a process of its own, so that no failure of it can harm rustc.
#include <dlfcn.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <span>
#include <sstream>

#include "base/subprocess.h"
#include "cargo/hook/llvm.h"
#include "cargo/protocol.h"

#define GENERATE_CODE "_ZN4llvm6legacy11PassManager3runERNS_6ModuleE"
#define WRITE_FOR_LTO "_ZN4llvm24ThinLTOBitcodeWriterPass3runERNS_6ModuleERNS_15AnalysisManagerIS1_JEEE"

namespace theriac::cargo {

// Stands for a result that is only passed on. Like the real one it has a destructor, so it is made in place,
// in memory that the caller provides.
struct PreservedAnalyses {
  ~PreservedAnalyses();  // NOLINT(performance-trivially-destructible): a trivial one is returned in registers
};

[[gnu::visibility("default")]] bool generate_code(void* passes, LlvmModule* module) asm(GENERATE_CODE);
[[gnu::visibility("default")]] PreservedAnalyses write_for_lto(void* pass, LlvmModule* module,
                                                               void* analyses) asm(WRITE_FOR_LTO);

namespace {

enum class Stage : uint8_t { kBeforeLto, kBeforeCodeGeneration };

// Rustc's libraries are loaded by now. A wrapper such as rustup's or sccache has none of them.
bool is_inside_rustc() {
  return dlsym(RTLD_DEFAULT, "LLVMRustStringWriteImpl") != nullptr && has_llvm() &&
         dlsym(RTLD_NEXT, GENERATE_CODE) != nullptr && dlsym(RTLD_NEXT, WRITE_FOR_LTO) != nullptr;
}

// The linker may have an LLVM too, and procedural macros may run a rustc of their own.
void hide_from_children() {
  unsetenv(kProgramVariable);
  unsetenv(kOptionsVariable);
  const char* variable = std::getenv("LD_PRELOAD");
  std::string preloaded = variable != nullptr ? variable : "";
  if (const size_t at = preloaded.find(kHookFile); at != std::string::npos)
    preloaded.erase(at, kHookFile.size() + 1);
  if (preloaded.empty()) {
    unsetenv("LD_PRELOAD");
  } else {
    setenv("LD_PRELOAD", preloaded.c_str(), 1);
  }
}

// Null if there is nothing to do. It is never freed, since a thread of rustc may outlive `main`.
const std::vector<std::string>* optimizer_command = nullptr;

// Runs as the library is loaded, while the process has one thread. The C library hands it the very array of
// arguments that `main` will get.
[[gnu::constructor]] void take_over(int count, const char** vector) {
  const char* program = std::getenv(kProgramVariable);
  const char* options = std::getenv(kOptionsVariable);
  if (program == nullptr || options == nullptr || !is_inside_rustc()) return;
  const std::span arguments(vector, static_cast<size_t>(count));
  if (const auto placeholder = std::ranges::find(arguments, kPlaceholder); placeholder != arguments.end()) {
    if (options == kProbeOptions) std::fwrite(kHookIsReady.data(), 1, kHookIsReady.size(), stderr);
    *placeholder = "-Cno-prepopulate-passes";
    std::vector<std::string> command = {program, "cargo", "--unit",
                                        "--llvm=" + std::to_string(llvm_major_version())};
    std::istringstream words(options);
    for (std::string word; words >> word;) command.push_back(word);
    optimizer_command = new std::vector(std::move(command));
  }
  hide_from_children();
}

// For WebAssembly and Apple's targets, rustc embeds a library's bitcode in variables that nothing refers to.
// It adds them after its own passes, and does not expect any more.
void set_embedded_linkage(LlvmModule* module, LlvmLinkage linkage) {
  for (const char* name : {"rustc.embedded.module", "rustc.embedded.cmdline"})
    set_linkage(module, name, linkage);
}

LlvmModule* optimized_by_theriac(LlvmModule* module, Stage stage) {
  std::vector<std::string> command = *optimizer_command;
  if (stage == Stage::kBeforeLto) command.emplace_back("--before-lto");
  const ProcessResult result = run_process(command, bitcode_of(module));
  if (result.status == 0) {
    std::fputs(result.errors.c_str(), stderr);
    return read_beside(module, result.output);
  }
  throw std::runtime_error(
      result.errors.empty() ? "theriac ended with status " + std::to_string(result.status) : result.errors);
}

LlvmModule* optimized(LlvmModule* module, Stage stage) noexcept {
  if (optimizer_command == nullptr) return module;
  set_embedded_linkage(module, LlvmLinkage::kExternal);
  try {
    module = optimized_by_theriac(module, stage);
  } catch (const std::exception& error) {
    const std::string_view reason = error.what();
    const std::string note = "theriac: note: LLVM optimizes " + source_name_of(module) + ": " +
                             std::string(reason.substr(0, reason.find('\n'))) + "\n";
    std::fputs(note.c_str(), stderr);
    run_llvm_passes(module, stage == Stage::kBeforeLto ? "thinlto-pre-link<O2>" : "default<O2>");
  }
  set_embedded_linkage(module, LlvmLinkage::kPrivate);
  // A summary refers to each global by its name.
  if (stage == Stage::kBeforeLto) run_llvm_passes(module, "canonicalize-aliases,name-anon-globals");
  return module;
}

}  // namespace

PreservedAnalyses::~PreservedAnalyses() = default;

bool generate_code(void* passes, LlvmModule* module) {
  auto* const original = reinterpret_cast<decltype(&generate_code)>(dlsym(RTLD_NEXT, GENERATE_CODE));
  return original(passes, optimized(module, Stage::kBeforeCodeGeneration));
}

PreservedAnalyses write_for_lto(void* pass, LlvmModule* module, void* analyses) {
  auto* const original = reinterpret_cast<decltype(&write_for_lto)>(dlsym(RTLD_NEXT, WRITE_FOR_LTO));
  return original(pass, optimized(module, Stage::kBeforeLto), analyses);
}

}  // namespace theriac::cargo
