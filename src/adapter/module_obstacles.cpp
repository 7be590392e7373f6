#include "adapter/module_obstacles.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Instructions.h>

#include <array>

#include "driver/obstacles.h"

namespace theriac::adapter {
namespace {

// Each forbids some transformations, whether or not a pass of the middle end acts on it.
constexpr std::array kSanitizerAttributes = {
    llvm::Attribute::SanitizeAddress, llvm::Attribute::SanitizeHWAddress, llvm::Attribute::SanitizeMemTag,
    llvm::Attribute::SanitizeMemory,  llvm::Attribute::SanitizeThread,    llvm::Attribute::SanitizeAllocToken,
    llvm::Attribute::SafeStack,       llvm::Attribute::ShadowCallStack};

bool takes_only_constants(llvm::StringRef code, const llvm::Triple& target) {
  const auto is_one_of = [&](llvm::StringRef letters) {
    return code.size() == 1 && letters.contains(code[0]);
  };
  if (target.isX86() && (is_one_of("eZ") || code == "^Ws")) return true;
  if ((target.isAArch64() || target.isRISCV()) && is_one_of("SYZ")) return true;
  return is_one_of("insEFGHIJKLMNOP");
}

bool lacks_constant_operand(const llvm::CallBase& call, const llvm::InlineAsm& assembly) {
  const auto needs_constant = [&](llvm::StringRef code) {
    return takes_only_constants(code, call.getModule()->getTargetTriple());
  };
  unsigned argument = 0;
  for (const llvm::InlineAsm::ConstraintInfo& constraint : assembly.ParseConstraints()) {
    if (!constraint.hasArg()) continue;
    if (!llvm::isa<llvm::Constant>(call.getArgOperand(argument++)) &&
        llvm::all_of(constraint.Codes, needs_constant))
      return true;
  }
  return false;
}

std::optional<std::string> obstacle_in_call(const llvm::CallBase& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (callee != nullptr && callee->getAttributes().hasFnAttrs() &&
      (callee->hasFnAttribute("dontcall-error") || callee->hasFnAttribute("dontcall-warn")))
    return "theriac cannot remove a call of '" + callee->getName().str() + "'";
  const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call.getCalledOperand());
  if (assembly == nullptr) return std::nullopt;
  if (lacks_constant_operand(call, *assembly))
    return "theriac cannot make an operand of inline assembly constant";
  // A directive under a condition of the assembler's is no matter for an optimizer.
  const llvm::StringRef text = assembly->getAsmString();
  if ((text.contains(".err") || text.contains(".warning")) && !text.contains(".if"))
    return "theriac cannot remove inline assembly that reports an error";
  return std::nullopt;
}

// Whether `-Wframe-larger-than` may object. A quarter of the limit is left for what the back end spills.
bool has_large_frame(const llvm::Function& function) {
  const uint64_t limit = function.getFnAttributeAsParsedInteger("warn-stack-size");
  if (limit == 0 || function.isDeclaration()) return false;
  uint64_t bytes = 0;
  for (const llvm::Instruction& instruction : function.getEntryBlock()) {
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    const auto size = slot != nullptr ? slot->getAllocationSize(function.getDataLayout()) : std::nullopt;
    if (size) bytes += size->getKnownMinValue();
  }
  return bytes > limit - limit / 4;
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
    if (has_large_frame(function))
      return "theriac cannot keep the frame of '" + function.getName().str() + "' well below the limit";
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
      if (call == nullptr) continue;
      if (std::optional<std::string> obstacle = obstacle_in_call(*call)) return obstacle;
    }
  }
  return std::nullopt;
}

}  // namespace theriac::adapter
