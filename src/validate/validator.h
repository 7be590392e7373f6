// Translation validation: the prover, applied to each change that a run of passes makes.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "pipeline/run.h"
#include "refine/cache/proof_cache.h"
#include "refine/encode/world.h"
#include "refine/isolation.h"
#include "refine/report.h"

namespace theriac {

// Checks each change that a pass makes, and accounts for those that it cannot decide.
class Validator {
 public:
  // Its message is the verdict in full.
  class Miscompile : public std::runtime_error {
   public:
    using std::runtime_error::runtime_error;
  };

  struct Finding {
    refine::Verdict::Kind kind = refine::Verdict::Kind::kUndecided;
    std::string text;
  };

  // Gets the verdicts so far and the name of a change before its proof, and an empty name after it.
  using ProgressCallback = std::function<void(const refine::Tally& tally, std::string_view change)>;

  // With several proofs at a time, the passes go on meanwhile, and `finish` must follow the run.
  Validator(const SourceFile& source, const refine::Options& options, ProgressCallback on_progress,
            unsigned parallel = 1, std::string cache_folder = {});

  Finding judge(std::string_view pass, const Function& before, const Function& after);
  // These two throw Miscompile. The texts are those of a module.
  void check(std::string_view pass, const refine::Pair& change);
  void check(std::string_view pass, const std::string& before, const std::string& after);
  // Makes a run check each of its changes.
  void watch(RunOptions& run);
  // For a run whose function passes go to `judge`: makes the summary name its other changes as unchecked.
  void watch_unchecked(RunOptions& run);
  // Waits for the proofs that are still running. Throws Miscompile.
  void finish() { queue_.finish(); }
  // The lines that end a run.
  std::string summary() const;
  const refine::Tally& tally() const { return tally_; }

 private:
  void submit(std::string_view pass, const refine::Pair& change, std::function<void(Finding)> report);
  void note_unchecked(std::string_view pass);
  void note_assumptions(const refine::Verdict& verdict);

  const SourceFile& source_;
  refine::Options options_;
  unsigned parallel_;
  refine::ProofCache cache_;
  refine::JobQueue queue_;
  ProgressCallback on_progress_;
  refine::Tally tally_;
  std::map<std::string, size_t> assumptions_;  // how many proofs make each
  std::string open_changes_;                   // a line for each that is undecided or unchecked
};

}  // namespace theriac
