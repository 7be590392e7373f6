// What the adapter asks of LLVM's own passes.
#pragma once

#include <llvm/ADT/Any.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Passes/OptimizationLevel.h>

#include <optional>
#include <string>

namespace llvm {
class PassBuilder;
}

namespace theriac::adapter {

// What clang's options have made of LLVM's pipeline.
struct Survey {
  std::optional<std::string> obstacle;  // from a pass that does more than optimize
  bool vectorizes_loops = false;
  bool vectorizes_straight_lines = false;
};

class LlvmPasses {
 public:
  explicit LlvmPasses(llvm::PassBuilder& builder);
  LlvmPasses(const LlvmPasses&) = delete;
  LlvmPasses& operator=(const LlvmPasses&) = delete;

  // A plugin is not told clang's options. So this builds the pipeline a second time, and reads it.
  Survey survey(llvm::OptimizationLevel level);
  bool is_surveying() const { return is_surveying_; }

  // LLVM's way of tracking variables in memory needs the help of every pass, and its first step comes before
  // any plugin. That step is put off, and made up for only if LLVM optimizes after all.
  void put_off_assignment_tracking() { puts_off_tracking_ = true; }
  void catch_up(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);

  // Lowers what theriac cannot: coroutines, and the hooks of `-finstrument-functions`.
  void lower(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
  // Gives LLVM the loops whose pragmas theriac has not obeyed. It obeys them, or gives `-Wpass-failed`.
  void meet_loop_requests(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);

 private:
  bool may_run(llvm::StringRef pass, const llvm::Any& unit);

  llvm::PassBuilder& builder_;
  bool is_surveying_ = false;
  bool puts_off_tracking_ = false;
  bool owes_tracking_ = false;
  // The functions that LLVM must not spend time on while it lowers coroutines.
  llvm::DenseSet<const llvm::Function*> spared_;
};

}  // namespace theriac::adapter
