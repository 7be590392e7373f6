#include "driver/obstacles.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace theriac::driver {
namespace {

struct Feature {
  std::string_view prefix;
  std::string_view name;  // a plural noun
};

// A test tries each option of the installed clangs, and fails if one that adds a pass is missing here.
constexpr auto kOptions = std::to_array<Feature>({
    {"-fsanitize=", "sanitizers"},
    {"-fsanitize-coverage", "sanitizers"},
    {"-fexperimental-sanitize-metadata=", "sanitizers"},
    {"-fallow-runtime-check-skip-hot-cutoff", "optional checks"},
    {"-fdebug-info-for-profiling", "profiles"},
    {"-fprofile-instrument", "profiles"},
    {"-fprofile-sample-use", "profiles"},
    {"-fprofile-arcs", "profiles"},
    {"-ftest-coverage", "profiles"},
    {"-coverage-", "profiles"},
    {"-fmemory-profile", "profiles"},
    {"-fpseudo-probe", "profiles"},
    {"-finstrument-function", "profiles"},
    {"-flto", "link-time optimizations"},
    {"-ffat-lto-objects", "link-time optimizations"},
    {"-fthinlto-index", "link-time optimizations"},
    {"-fembed-bitcode=", "embedded bitcode files"},
    {"-fopenmp-targets", "offload targets"},
    {"--offload-targets", "offload targets"},
    {"-fopenmp-is-", "offload targets"},
    {"-fcuda-", "offload targets"},
    {"-fsycl-is-", "offload targets"},
    {"-mlink-", "linked bitcode files"},
    {"-fenable-matrix", "matrix types"},
    {"-fobjc-arc", "reference counts"},
    {"-fmerge-functions", "merged functions"},
    {"-floop-interchange", "interchanged loops"},
    {"-fexperimental-loop-fusion", "fused loops"},
    {"-fdevirtualize-speculatively", "speculative calls of virtual functions"},
    {"-fexperimental-assignment-tracking=forced", "tracked assignments"},
    {"-fverify-debuginfo-preserve", "checks of debug information"},
    {"--hipstdpar", "offload targets"},
    {"-fdebug-pass-manager", "lists of passes"},
    {"-fpass-plugin", "pass plugins"},
    {"-opt-record-file", "optimization records"},
    {"-ftime-trace", "time traces"},
});

// The back ends of these targets add passes to the middle end, and rely on them.
constexpr auto kTargets = std::to_array<Feature>({
    {"bpf", "BPF targets"},
    {"amdgcn", "GPU targets"},
    {"amdgpu", "GPU targets"},
    {"r600", "GPU targets"},
    {"nvptx", "GPU targets"},
    {"spir", "GPU targets"},
    {"dxil", "GPU targets"},
});

// Code generation rejects these intrinsics, or gives them a default where the middle end would decide.
// The middle end also ties the strings of `#pragma comment` to each function, so that AIX's linker keeps
// them.
constexpr auto kIntrinsics = std::to_array<Feature>({
    {"llvm.coro.", "coroutines"},
    {"llvm.preserve.", "relocatable accesses"},
    {"llvm.type.", "type tests"},
    {"llvm.public.type.", "type tests"},
    {"llvm.allow.", "optional checks"},
    {"llvm.experimental.guard", "guards"},
    {"llvm.experimental.widenable.", "guards"},
    {"llvm.instrprof.", "profiles"},
    {"llvm.alloc.token.", "allocation tokens"},
    {"llvm.matrix.", "matrix types"},
    {"__loadtime_comment_str", "comments for the loader"},
    {"__ubsan_handle_", "sanitizers"},
    {"llvm.ubsantrap", "sanitizers"},
});

// A program does the same without these passes and analyses, which only optimize or keep LLVM's books.
constexpr std::string_view kOptimizations = R"(
AAManager ADCEPass AggressiveInstCombinePass AlignmentFromAssumptionsPass AlwaysInlinerPass
Annotation2MetadataPass AnnotationRemarksPass ArgumentPromotionPass AssignmentTrackingPass BDCEPass
CGProfilePass CallSiteSplittingPass CalledValuePropagationPass ConstantMergePass ConstraintEliminationPass
ControlHeightReductionPass CorrelatedValuePropagationPass DFAJumpThreadingPass DSEPass
DeadArgumentEliminationPass DevirtSCCRepeatedPass DivRemPairsPass DropUnnecessaryAssumesPass EarlyCSEPass
EliminateAvailableExternallyPass ExpandMemCmpPass ExtraLoopPassManager Float2IntPass ForceFunctionAttrsPass
GVNPass GlobalDCEPass GlobalOptPass GlobalsAA IPSCCPPass IndVarSimplifyPass InferAlignmentPass
InferFunctionAttrsPass InjectTLIMappings InlinerPass InstCombinePass InstSimplifyPass InvalidateAnalysisPass
JumpTableToSwitchPass JumpThreadingPass LCSSAPass LICMPass LibCallsShrinkWrapPass LoopDeletionPass
LoopDistributePass LoopFullUnrollPass LoopIdiomRecognizePass LoopIdiomVectorizePass LoopInstSimplifyPass
LoopLoadEliminationPass LoopRotatePass LoopSimplifyCFGPass LoopSimplifyPass LoopSinkPass LoopUnrollPass
LoopVectorizePass LowerConstantIntrinsicsPass LowerExpectIntrinsicPass MemCpyOptPass MemProfRemoveInfo
MergeICmpsPass MergedLoadStoreMotionPass ModuleInlinerWrapperPass MoveAutoInitPass OpenMPOptCGSCCPass
OpenMPOptPass PostOrderFunctionAttrsPass ProfileSummaryAnalysis PromotePass ReassociatePass
RecomputeGlobalsAAPass RelLookupTableConverterPass RequireAnalysisPass ReversePostOrderFunctionAttrsPass
SCCPPass SLPVectorizerPass SROAPass ShouldNotRunFunctionPassesAnalysis SimpleLoopUnswitchPass
SimplifyCFGPass SpeculativeExecutionPass TailCallElimPass VectorCombinePass VerifierPass
WarnMissedTransformationsPass )";
// These always run, but act only on intrinsics or attributes that are looked for by other means.
constexpr std::string_view kLowerings = R"(
AllocTokenPass CoroAnnotationElidePass CoroCleanupPass CoroEarlyPass CoroElidePass CoroSplitPass
EntryExitInstrumenterPass LowerCommentStringPass )";

// Parts of the names of passes for which there is a better word than the name.
constexpr auto kPassNameParts = std::to_array<Feature>({
    {"Sanitizer", "sanitizers"},
    {"BoundsChecking", "sanitizers"},
    {"KCFI", "sanitizers"},
    {"Prof", "profiles"},
    {"PGO", "profiles"},
    {"Discriminators", "profiles"},
    {"Matrix", "matrix types"},
    {"ObjCARC", "reference counts"},
});

// An option for LLVM itself that begins like this concerns only a back end.
constexpr auto kBackEndPrefixes =
    std::to_array<std::string_view>({"x86-", "aarch64-", "arm-", "riscv-", "ppc-", "mips-", "wasm-",
                                     "systemz-", "loongarch-", "hexagon-", "align-"});

// Before this version the middle end inserted the calls of `mcount`.
constexpr LlvmVersion kBackEndCallsMcountSince = 19;

// The words that the command passes to LLVM itself.
Words llvm_options(const CommandLine& command) {
  constexpr std::string_view kJoined = "-mllvm=";
  Words found;
  std::string_view previous;
  for (const Option option : command.options()) {
    if (option[0].starts_with(kJoined)) found.push_back(option[0].substr(kJoined.size()));
    if (option[0] == "-mllvm" || (option[0] == "-Xclang" && previous == "-mllvm"))
      found.push_back(option.back());
    previous = option.back();
  }
  return found;
}

bool is_for_back_end(std::string_view option) {
  option.remove_prefix(std::min(option.find_first_not_of('-'), option.size()));
  return std::ranges::any_of(kBackEndPrefixes,
                             [&](std::string_view prefix) { return option.starts_with(prefix); });
}

// The list begins and ends with white space.
bool lists_word(std::string_view list, std::string_view word) {
  for (size_t at = list.find(word, 1); at != std::string_view::npos; at = list.find(word, at + 1)) {
    if (list[at - 1] <= ' ' && list[at + word.size()] <= ' ') return true;
  }
  return false;
}

std::optional<std::string> look_up(std::span<const Feature> features, std::string_view word) {
  for (const auto& [prefix, name] : features) {
    if (word.starts_with(prefix)) return needs_llvm(name);
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_in_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_fifo(path, ignored)) return std::nullopt;
  return "the pipe '" + path + "' can be read only once";
}

}  // namespace

std::optional<std::string> obstacle_to_listing(const CommandLine& command) {
  for (const std::string& word : command.words) {
    if (!word.starts_with('@')) continue;
    if (std::optional<std::string> obstacle = obstacle_in_file(word.substr(1))) return obstacle;
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_to_running_jobs(const CommandLine& command) {
  for (const std::string option : {"-gen-cdb-fragment-path", "-fproc-stat-report"}) {
    if (command.joined_value(option)) return option + " needs clang's own driver";
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_in_tuning(const CommandLine& command) {
  if (command.joined_value("-fveclib=").value_or("none") != "none") return needs_llvm("vector libraries");
  for (const std::string& option : llvm_options(command)) {
    if (!is_for_back_end(option)) return "'-mllvm " + option + "' may be meant for LLVM's own optimizer";
  }
  return std::nullopt;
}

std::optional<std::string> obstacle_in_job(const Job& job, LlvmVersion version) {
  if (!job.is_compiler()) return std::nullopt;
  for (const Option option : job.options()) {
    if (std::optional<std::string> obstacle = look_up(kOptions, option[0])) return obstacle;
  }
  if (job.has("-pg") && version < kBackEndCallsMcountSince) return needs_llvm("profiles");
  if (job.has("-fexperimental-assignment-tracking")) return needs_llvm("tracked assignments");
  if (job.joined_value("-fveclib=").value_or("none") != "none") return needs_llvm("vector libraries");
  if (std::optional<std::string> obstacle = obstacle_in_target(job.value("-triple").value_or("")))
    return obstacle;
  // Clang may have to start over, and only standard input is kept for that.
  return job.reads_standard_input() ? std::nullopt : obstacle_in_file(job.words.back());
}

std::optional<std::string> obstacle_in_declaration(std::string_view name) {
  return look_up(kIntrinsics, name);
}

std::optional<std::string> obstacle_in_target(std::string_view triple) { return look_up(kTargets, triple); }

std::optional<std::string> obstacle_in_pass(std::string_view name) {
  name = name.substr(0, name.find('<'));
  if (!name.empty() && (lists_word(kOptimizations, name) || lists_word(kLowerings, name)))
    return std::nullopt;
  for (const auto& [part, feature] : kPassNameParts) {
    if (name.find(part) != std::string_view::npos) return needs_llvm(feature);
  }
  return "the pass " + std::string(name) + " needs LLVM's own optimizer";
}

std::string needs_llvm(std::string_view feature) {
  return std::string(feature) + " need LLVM's own optimizer";
}

std::string fallback_note(std::string_view reason) {
  return "theriac: note: " + std::string(reason) + ", so plain clang compiles this\n";
}

}  // namespace theriac::driver
