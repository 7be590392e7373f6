#include "adapter/remarks.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace theriac::adapter {
namespace {

// Without a location, clang points at the function.
llvm::DebugLoc location_of(const SourceRemark& remark, const llvm::Function& function) {
  llvm::DISubprogram* subprogram = function.getSubprogram();
  if (subprogram == nullptr || remark.file.empty()) return {};
  llvm::LLVMContext& context = function.getContext();
  llvm::DIFile* file = llvm::DIFile::get(context, remark.file, subprogram->getDirectory());
  return llvm::DILocation::get(context, remark.line, remark.column,
                               llvm::DILexicalBlockFile::get(context, subprogram, file, 0));
}

template <typename Diagnostic>
void emit(const SourceRemark& remark, const llvm::Function& function) {
  Diagnostic diagnostic(remark.pass.c_str(), remark.name, location_of(remark, function),
                        &function.getEntryBlock());
  diagnostic << remark.message;
  function.getContext().diagnose(diagnostic);
}

}  // namespace

bool wants_remarks(const llvm::Module& module) {
  llvm::LLVMContext& context = module.getContext();
  return context.getLLVMRemarkStreamer() != nullptr || context.getDiagHandlerPtr()->isAnyRemarkEnabled();
}

void emit_remarks(std::span<const SourceRemark> remarks, llvm::Module& module) {
  for (const SourceRemark& remark : remarks) {
    const llvm::Function* function = module.getFunction(remark.function);
    if (function == nullptr || function->isDeclaration()) continue;
    if (remark.kind == Remark::Kind::kPassed) {
      emit<llvm::OptimizationRemark>(remark, *function);
    } else {
      emit<llvm::OptimizationRemarkMissed>(remark, *function);
    }
  }
}

}  // namespace theriac::adapter
