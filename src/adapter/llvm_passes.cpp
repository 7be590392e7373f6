#include "adapter/llvm_passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/SaveAndRestore.h>

#include "driver/obstacles.h"

namespace theriac::adapter {
namespace {

// A coroutine is simplified before it is split, because all that lives across a suspension goes into its
// frame. Its callers are too, because only then can LLVM see that the frame may go on their stack.
constexpr std::string_view kCoroutinePasses =
    "coro-early,function(lower-expect,simplifycfg,sroa,early-cse),always-inline,require<profile-summary>,"
    "cgscc(devirt<4>(inline,function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,gvn,"
    "coro-elide,simplifycfg),coro-split<reuse-storage>,coro-annotation-elide)),coro-cleanup";

// Each transformation acts only where it is asked for. The passes before them make the form that they expect.
constexpr std::string_view kRequestedLoopPasses =
    "instcombine<no-verify-fixpoint>,loop(loop-rotate,indvars),loop-distribute,"
    "loop-vectorize<interleave-forced-only;vectorize-forced-only>,instcombine<no-verify-fixpoint>,"
    "loop-unroll<O2>,transform-warning,instcombine<no-verify-fixpoint>,simplifycfg";

template <typename Manager>
Manager parse(llvm::PassBuilder& builder, std::string_view text) {
  Manager passes;
  llvm::cantFail(builder.parsePassPipeline(passes, text));
  return passes;
}

bool is_coroutine_intrinsic(const llvm::Function& function) {
  return function.isIntrinsic() && function.getName().starts_with("llvm.coro.");
}

using FunctionSet = llvm::SetVector<const llvm::Function*>;

// The coroutines, their callers, and the small functions behind which those hide their handles and promises.
FunctionSet coroutines_and_their_helpers(const llvm::Module& module) {
  constexpr unsigned kMaxHelperSize = 80;
  FunctionSet found;
  for (const llvm::Function& function : module) {
    if (!function.isPresplitCoroutine()) continue;
    found.insert(&function);
    for (const llvm::User* user : function.users()) {
      if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user)) found.insert(call->getFunction());
    }
  }
  llvm::DenseSet<const llvm::Function*> seen;
  for (size_t next = 0; next < found.size(); ++next) {
    for (const llvm::Instruction& instruction : llvm::instructions(found[next])) {
      for (const llvm::Value* operand : instruction.operand_values()) {
        const auto* helper = llvm::dyn_cast<llvm::Function>(operand);
        if (helper != nullptr && seen.insert(helper).second &&
            helper->getInstructionCount() <= kMaxHelperSize)
          found.insert(helper);
      }
    }
  }
  return found;
}

bool wants_hooks(const llvm::Function& function) {
  return function.hasFnAttribute("instrument-function-entry") ||
         function.hasFnAttribute("instrument-function-exit");
}

// The mark that LLVM's own warning goes by is on the latch, and stays until a pass has dealt with the loop.
bool has_open_request(const llvm::BasicBlock& block) {
  const llvm::MDNode* loop = block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
  if (loop == nullptr) return false;
  return llvm::any_of(loop->operands(), [](const llvm::MDOperand& operand) {
    const auto* hint = llvm::dyn_cast_or_null<llvm::MDTuple>(operand);
    if (hint == nullptr || hint->getNumOperands() == 0) return false;
    const auto* name = llvm::dyn_cast_or_null<llvm::MDString>(hint->getOperand(0));
    if (name == nullptr) return false;
    const llvm::StringRef text = name->getString();
    return text.ends_with(".enable") || text.ends_with(".full") || text.ends_with(".count");
  });
}

}  // namespace

LlvmPasses::LlvmPasses(llvm::PassBuilder& builder) : builder_(builder) {
  if (llvm::PassInstrumentationCallbacks* callbacks = builder.getPassInstrumentationCallbacks()) {
    callbacks->registerShouldRunOptionalPassCallback(
        [this](llvm::StringRef pass, const llvm::Any& unit) { return may_run(pass, unit); });
  }
}

bool LlvmPasses::may_run(llvm::StringRef pass, const llvm::Any& unit) {
  if (puts_off_tracking_ && pass == llvm::AssignmentTrackingPass::name()) {
    owes_tracking_ = true;
    return false;
  }
  if (spared_.empty()) return true;
  if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit))
    return !spared_.contains(*function);
  const auto* cycle = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit);
  return cycle == nullptr || llvm::any_of(**cycle, [&](const llvm::LazyCallGraph::Node& node) {
           return !spared_.contains(&node.getFunction());
         });
}

Survey LlvmPasses::survey(llvm::OptimizationLevel level) {
  const llvm::SaveAndRestore surveying(is_surveying_, true);
  Survey survey;
  std::string text;
  llvm::raw_string_ostream stream(text);
  builder_.buildPerModuleDefaultPipeline(level).printPipeline(stream, [&](llvm::StringRef pass) {
    if (!survey.obstacle) survey.obstacle = driver::obstacle_in_pass(pass);
    return pass;
  });
  survey.vectorizes_loops = llvm::StringRef(text).contains("no-vectorize-forced-only");
  survey.vectorizes_straight_lines = llvm::StringRef(text).contains("SLPVectorizerPass");
  return survey;
}

void LlvmPasses::catch_up(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  if (std::exchange(owes_tracking_, false)) llvm::AssignmentTrackingPass().run(module, analyses);
}

void LlvmPasses::lower(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  if (llvm::any_of(module, wants_hooks))
    parse<llvm::ModulePassManager>(builder_, "function(ee-instrument)").run(module, analyses);
  if (llvm::none_of(module, is_coroutine_intrinsic)) return;

  const FunctionSet involved = coroutines_and_their_helpers(module);
  for (const llvm::Function& function : module) {
    if (!involved.contains(&function)) spared_.insert(&function);
  }
  parse<llvm::ModulePassManager>(builder_, kCoroutinePasses).run(module, analyses);
  spared_.clear();
  analyses.invalidate(module, llvm::PreservedAnalyses::none());
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (is_coroutine_intrinsic(function) && function.use_empty()) function.eraseFromParent();
  }
}

void LlvmPasses::meet_loop_requests(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  std::optional<llvm::FunctionPassManager> passes;
  for (llvm::Function& function : module) {
    if (llvm::none_of(function, has_open_request)) continue;
    if (!passes) passes = parse<llvm::FunctionPassManager>(builder_, kRequestedLoopPasses);
    passes->run(function, analyses.getResult<llvm::FunctionAnalysisManagerModuleProxy>(module).getManager());
  }
}

}  // namespace theriac::adapter
