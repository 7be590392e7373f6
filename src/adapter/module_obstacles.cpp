#include "adapter/module_obstacles.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>

#include <array>

#include "driver/obstacles.h"

namespace theriac::adapter {
namespace {

// Each forbids some transformations, whether or not a pass of the middle end acts on it.
constexpr std::array kSanitizerAttributes = {
    llvm::Attribute::SanitizeAddress, llvm::Attribute::SanitizeHWAddress, llvm::Attribute::SanitizeMemTag,
    llvm::Attribute::SanitizeMemory,  llvm::Attribute::SanitizeThread,    llvm::Attribute::SanitizeAllocToken,
    llvm::Attribute::SafeStack,       llvm::Attribute::ShadowCallStack};

// Targets choose their own letters. These take nothing but a constant on all that have them.
bool takes_only_constants(const std::string& code) {
  return code == "^Ws" ||
         (code.size() == 1 && std::string_view("insEFGHIJKLMNOPeZ").find(code[0]) != std::string_view::npos);
}

bool lacks_constant_operand(const llvm::CallBase& call, const llvm::InlineAsm& assembly) {
  unsigned argument = 0;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : assembly.ParseConstraints()) {
    if (!constraint.hasArg()) continue;
    if (!llvm::isa<llvm::Constant>(call.getArgOperand(argument++)) &&
        llvm::all_of(constraint.Codes, takes_only_constants))
      return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> obstacle_before_optimizing(const llvm::Module& module) {
  for (const llvm::Function& function : module) {
    if (llvm::any_of(kSanitizerAttributes, [&](auto kind) { return function.hasFnAttribute(kind); }))
      return driver::needs_llvm("sanitizers");
  }
  if (module.getModuleFlag("kcfi") != nullptr) return driver::needs_llvm("sanitizers");
  return driver::obstacle_in_target(module.getTargetTriple().str());
}

std::optional<std::string> obstacle_after_optimizing(const llvm::Module& module) {
  for (const llvm::Function& function : module) {
    const bool is_forbidden =
        function.hasFnAttribute("dontcall-error") || function.hasFnAttribute("dontcall-warn");
    if (is_forbidden && !function.use_empty())
      return "theriac cannot remove a call of '" + function.getName().str() + "'";
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      const auto* assembly =
          call != nullptr ? llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand()) : nullptr;
      if (assembly != nullptr && lacks_constant_operand(*call, *assembly))
        return "theriac cannot make an operand of inline assembly constant";
    }
  }
  return std::nullopt;
}

}  // namespace theriac::adapter
