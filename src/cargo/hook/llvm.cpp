#include "cargo/hook/llvm.h"

#include <dlfcn.h>

#include <memory>
#include <stdexcept>

namespace theriac::cargo {
namespace {

// A function of LLVM's, in which any handle but a module is a `void*` and any enumeration an `int`.
template <typename Signature>
class Import {
 public:
  Import(const char* name, bool& are_all_found)
      : function_(reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name))) {
    if (function_ == nullptr) are_all_found = false;
  }
  template <typename... Arguments>
  auto operator()(Arguments... arguments) const {
    return function_(arguments...);
  }

 private:
  Signature* function_;
};

struct CInterface {
  bool found = true;
  Import<void(unsigned*, unsigned*, unsigned*)> version{"LLVMGetVersion", found};
  Import<void(char*)> dispose_message{"LLVMDisposeMessage", found};

  Import<void*(const char*, size_t, const char*, int)> view_memory{"LLVMCreateMemoryBufferWithMemoryRange",
                                                                   found};
  Import<const char*(void*)> buffer_start{"LLVMGetBufferStart", found};
  Import<size_t(void*)> buffer_size{"LLVMGetBufferSize", found};
  Import<void(void*)> dispose_buffer{"LLVMDisposeMemoryBuffer", found};

  Import<void*(LlvmModule*)> context{"LLVMGetModuleContext", found};
  Import<const char*(LlvmModule*, size_t*)> identifier{"LLVMGetModuleIdentifier", found};
  Import<void(LlvmModule*, const char*, size_t)> set_identifier{"LLVMSetModuleIdentifier", found};
  Import<const char*(LlvmModule*, size_t*)> source_name{"LLVMGetSourceFileName", found};
  Import<const char*(LlvmModule*)> triple{"LLVMGetTarget", found};
  Import<void*(LlvmModule*, const char*)> find_variable{"LLVMGetNamedGlobal", found};
  Import<void(void*, int)> set_linkage{"LLVMSetLinkage", found};
  Import<void*(LlvmModule*)> write{"LLVMWriteBitcodeToMemoryBuffer", found};
  // Its successor would report a failure to rustc, as an error of the crate.
  Import<int(void*, void*, LlvmModule**, char**)> parse{"LLVMParseBitcodeInContext", found};
  Import<int(LlvmModule*, int, char**)> verify{"LLVMVerifyModule", found};

  Import<int(const char*, void**, char**)> find_target{"LLVMGetTargetFromTriple", found};
  Import<void*(void*, const char*, const char*, const char*, int, int, int)> create_machine{
      "LLVMCreateTargetMachine", found};
  Import<void(void*)> dispose_machine{"LLVMDisposeTargetMachine", found};
  Import<void*()> create_options{"LLVMCreatePassBuilderOptions", found};
  Import<void(void*)> dispose_options{"LLVMDisposePassBuilderOptions", found};
  Import<void*(LlvmModule*, const char*, void*, void*)> run_passes{"LLVMRunPasses", found};
  Import<char*(void*)> error_message{"LLVMGetErrorMessage", found};
  Import<void(char*)> dispose_error_message{"LLVMDisposeErrorMessage", found};
};

constexpr int kReturnStatusAction = 2;
constexpr int kCodeGenLevelDefault = 2;
constexpr int kRelocDefault = 0;
constexpr int kCodeModelDefault = 0;

const CInterface& llvm() {
  static const CInterface functions;
  return functions;
}

template <typename T>
auto owned(T* handle, Import<void(T*)> dispose) {
  return std::unique_ptr<T, Import<void(T*)>>(handle, dispose);
}

// Calls a function that returns whether it has failed, and leaves a message through its last argument.
template <typename Function, typename... Arguments>
void call_checked(const Function& function, Arguments... arguments) {
  char* text = nullptr;
  const bool has_failed = function(arguments..., &text) != 0;
  const auto message = owned(text, llvm().dispose_message);
  if (has_failed) throw std::runtime_error(message.get());
}

}  // namespace

bool has_llvm() { return llvm().found; }

unsigned llvm_major_version() {
  unsigned major = 0;
  llvm().version(&major, nullptr, nullptr);
  return major;
}

std::string source_name_of(LlvmModule* module) {
  size_t size = 0;
  const char* name = llvm().source_name(module, &size);
  return {name, size};
}

std::string bitcode_of(LlvmModule* module) {
  const auto buffer = owned(llvm().write(module), llvm().dispose_buffer);
  return {llvm().buffer_start(buffer.get()), llvm().buffer_size(buffer.get())};
}

void set_linkage(LlvmModule* module, const char* variable, LlvmLinkage linkage) {
  if (void* global = llvm().find_variable(module, variable))
    llvm().set_linkage(global, static_cast<int>(linkage));
}

LlvmModule* read_beside(LlvmModule* neighbor, std::string_view bitcode) {
  const auto buffer = owned(llvm().view_memory(bitcode.data(), bitcode.size(), "", 0), llvm().dispose_buffer);
  LlvmModule* module = nullptr;
  call_checked(llvm().parse, llvm().context(neighbor), buffer.get(), &module);
  call_checked(llvm().verify, module, kReturnStatusAction);
  size_t size = 0;
  const char* identifier = llvm().identifier(neighbor, &size);
  llvm().set_identifier(module, identifier, size);
  return module;
}

void run_llvm_passes(LlvmModule* module, const std::string& pipeline) {
  // The machine only gives the passes their costs, and each function names its own processor and features.
  const char* triple = llvm().triple(module);
  void* target = nullptr;
  call_checked(llvm().find_target, triple, &target);
  const auto machine = owned(
      llvm().create_machine(target, triple, "", "", kCodeGenLevelDefault, kRelocDefault, kCodeModelDefault),
      llvm().dispose_machine);
  const auto options = owned(llvm().create_options(), llvm().dispose_options);
  if (void* error = llvm().run_passes(module, pipeline.c_str(), machine.get(), options.get()))
    throw std::runtime_error(owned(llvm().error_message(error), llvm().dispose_error_message).get());
}

}  // namespace theriac::cargo
