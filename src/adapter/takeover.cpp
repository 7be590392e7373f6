#include "adapter/takeover.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/PassBuilder.h>

#include "adapter/hand_over.h"
#include "adapter/llvm_passes.h"
#include "adapter/module_obstacles.h"
#include "adapter/remarks.h"
#include "driver/middle_end.h"
#include "driver/obstacles.h"

namespace theriac::adapter {
namespace {

// What the two passes in one pipeline share.
class Takeover {
 public:
  explicit Takeover(llvm::PassBuilder& builder) : builder_(builder), llvm_passes_(builder) {}

  bool serves(const llvm::PassBuilder& builder) const { return &builder == &builder_; }
  // Whether a pipeline that is being built should get the two passes.
  bool is_wanted(llvm::OptimizationLevel level) const {
    return level != llvm::OptimizationLevel::O0 && !llvm_passes_.is_surveying();
  }
  void expect_end(llvm::OptimizationLevel level, llvm::ThinOrFullLTOPhase phase) {
    level_ = level;
    llvm_passes_.put_off_assignment_tracking();
    is_for_lto_ |= phase != llvm::ThinOrFullLTOPhase::None;
  }

  // Both return whether they may have changed the module.
  bool begin(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);
  bool end(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);

 private:
  // Returns the obstacle, if there is one.
  std::optional<std::string> optimize(llvm::Module& module, llvm::ModuleAnalysisManager& analyses);

  llvm::PassBuilder& builder_;
  LlvmPasses llvm_passes_;
  std::optional<llvm::OptimizationLevel> level_;  // only if the pipeline has the second pass
  bool is_for_lto_ = false;
  std::unique_ptr<llvm::Module> optimized_;
};

std::optional<std::string> Takeover::optimize(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  if (is_for_lto_) return driver::needs_llvm("link-time optimizations");
  if (std::optional<std::string> obstacle = obstacle_before_optimizing(module)) return obstacle;
  const Survey survey = llvm_passes_.survey(*level_);
  if (survey.obstacle) return survey.obstacle;
  llvm_passes_.lower(module, analyses);

  const driver::MiddleEndOptions options{.version = LLVM_VERSION_MAJOR,
                                         .level = level_->getSpeedupLevel(),
                                         .vectorizes_loops = survey.vectorizes_loops,
                                         .vectorizes_straight_lines = survey.vectorizes_straight_lines,
                                         .wants_remarks = wants_remarks(module)};
  std::vector<SourceRemark> remarks;
  driver::Optimized result;
  try {
    result =
        driver::run_middle_end(as_bitcode(module), options, [&](const Module& ours, const RunResult& run) {
          remarks = remarks_in_source(ours, run.remarks);
          release_struct_names(ours, module.getContext());
        });
  } catch (const std::runtime_error& error) {
    module.getContext().emitError(llvm::StringRef(error.what()).rtrim());
    return "theriac cannot use the rules";
  }
  if (result.obstacle) return result.obstacle;
  llvm::errs() << result.warnings;

  llvm::Expected<std::unique_ptr<llvm::Module>> optimized = from_bitcode(result.ir, module.getContext());
  if (!optimized) return "LLVM rejects theriac's IR (" + llvm::toString(optimized.takeError()) + ")";
  if (std::optional<std::string> obstacle = obstacle_after_optimizing(**optimized)) return obstacle;
  emit_remarks(remarks, module);
  optimized_ = std::move(*optimized);
  return std::nullopt;
}

bool Takeover::begin(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  if (!level_ || module.empty()) return false;
  if (const std::optional<std::string> obstacle = optimize(module, analyses)) {
    llvm::errs() << driver::fallback_note(*obstacle);
    llvm_passes_.catch_up(module, analyses);
  } else {
    analyses.invalidate(module, llvm::PreservedAnalyses::none());
    erase_contents(module);
  }
  return true;
}

bool Takeover::end(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) {
  if (!optimized_) return false;
  erase_contents(module);
  move_contents(*optimized_, module);
  optimized_.reset();
  analyses.invalidate(module, llvm::PreservedAnalyses::none());
  llvm_passes_.meet_loop_requests(module, analyses);
  return true;
}

// One half of a takeover, as a pass. LLVM chooses the names of the members.
struct TheriacPass : llvm::PassInfoMixin<TheriacPass> {
  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const {
    return std::invoke(half, *takeover, module, analyses) ? llvm::PreservedAnalyses::none()
                                                          : llvm::PreservedAnalyses::all();
  }
  // Skipping only the second half would lose the program.
  static bool isRequired() { return true; }  // NOLINT(readability-identifier-naming)

  std::shared_ptr<Takeover> takeover;
  bool (Takeover::*half)(llvm::Module&, llvm::ModuleAnalysisManager&);
};

}  // namespace

void take_over_middle_end(llvm::PassBuilder& builder) {
  // A build may name the plugin in its flags although its compiler is `theriac cc`.
  static thread_local std::weak_ptr<Takeover> latest;
  if (const std::shared_ptr<Takeover> other = latest.lock(); other && other->serves(builder)) return;
  const auto takeover = std::make_shared<Takeover>(builder);
  latest = takeover;

  builder.registerPipelineStartEPCallback(
      [takeover](llvm::ModulePassManager& passes, llvm::OptimizationLevel level) {
        if (takeover->is_wanted(level)) passes.addPass(TheriacPass{{}, takeover, &Takeover::begin});
      });
  builder.registerOptimizerLastEPCallback([takeover](llvm::ModulePassManager& passes,
                                                     llvm::OptimizationLevel level,
                                                     llvm::ThinOrFullLTOPhase phase) {
    if (!takeover->is_wanted(level)) return;
    takeover->expect_end(level, phase);
    passes.addPass(TheriacPass{{}, takeover, &Takeover::end});
  });
}

}  // namespace theriac::adapter
