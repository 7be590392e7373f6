#include "adapter/hand_over.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/CommandLine.h>

namespace theriac::adapter {

SourceFile as_bitcode(const llvm::Module& module) {
  llvm::SmallVector<char, 0> bytes;
  {
    // The table of symbols for linkers is left out, since making it would parse the module's assembly.
    llvm::BitcodeWriter writer(bytes);
    writer.writeModule(module);
    writer.writeStrtab();
  }
  return {module.getSourceFileName() + " (as IR)", std::string_view(bytes.data(), bytes.size())};
}

llvm::Expected<std::unique_ptr<llvm::Module>> from_bitcode(std::string_view bitcode,
                                                           llvm::LLVMContext& context) {
  // The reader would verify a module with debug info itself, and end the process at a fault.
  auto& trusts_debug_info =
      *static_cast<llvm::cl::opt<bool>*>(llvm::cl::getRegisteredOptions()["disable-auto-upgrade-debug-info"]);
  const bool before = trusts_debug_info;
  trusts_debug_info = true;
  auto module = llvm::parseBitcodeFile(llvm::MemoryBufferRef(bitcode, "theriac"), context);
  trusts_debug_info = before;

  std::string faults;
  llvm::raw_string_ostream stream(faults);
  if (module && llvm::verifyModule(**module, &stream))
    return llvm::createStringError(faults.substr(0, faults.find('\n')));
  return module;
}

void release_struct_names(const Module& ours, llvm::LLVMContext& context) {
  for (uint32_t index = 1; index < ours.types.size(); ++index) {
    const auto& type = ours.types[TypeId(index)];
    if (!type.identified) continue;
    if (llvm::StructType* theirs = llvm::StructType::getTypeByName(context, type.name)) theirs->setName("");
  }
}

void erase_contents(llvm::Module& module) {
  module.dropAllReferences();
  const auto erase_all = [](auto&& range) {
    for (auto& item : llvm::make_early_inc_range(range)) item.eraseFromParent();
  };
  erase_all(module.globals());
  erase_all(module.functions());
  erase_all(module.aliases());
  erase_all(module.ifuncs());
  erase_all(module.named_metadata());
  module.getComdatSymbolTable().clear();
  module.setModuleInlineAsm("");
}

// Assigning one module to the other would leave the globals in a symbol table that is about to be destroyed.
void move_contents(llvm::Module& from, llvm::Module& to) {
  for (llvm::GlobalObject& object : from.global_objects()) {
    const llvm::Comdat* old = object.getComdat();
    if (old == nullptr) continue;
    llvm::Comdat* comdat = to.getOrInsertComdat(old->getName());
    comdat->setSelectionKind(old->getSelectionKind());
    object.setComdat(comdat);
  }
  const auto move_all = [&](auto&& range, auto insert) {
    for (auto& item : llvm::make_early_inc_range(range)) {
      item.removeFromParent();
      insert(&item);
    }
  };
  move_all(from.globals(), [&](llvm::GlobalVariable* variable) { to.insertGlobalVariable(variable); });
  move_all(from.aliases(), [&](llvm::GlobalAlias* alias) { to.insertAlias(alias); });
  move_all(from.ifuncs(), [&](llvm::GlobalIFunc* resolver) { to.insertIFunc(resolver); });
  to.getFunctionList().splice(to.end(), from.getFunctionList());
  for (llvm::NamedMDNode& list : from.named_metadata()) {
    llvm::NamedMDNode* copy = to.getOrInsertNamedMetadata(list.getName());
    for (llvm::MDNode* node : list.operands()) copy->addOperand(node);
  }
  to.setModuleInlineAsm(from.getModuleInlineAsm());
}

}  // namespace theriac::adapter
