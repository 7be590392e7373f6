// What the proofs of functions pass on: lemmas within one run, and verdicts from one run to the next.
//
// The folder has a fixed number of files, each with a few lines for the latest verdicts. A line begins with a
// digest of its question, of the file that holds the prover, and of the rest of the line. So another
// question, another build and a damaged line all read as no entry. A file is replaced by a rename, so runs
// may share the folder; at worst one of them loses an entry.
#pragma once

#include <string>

#include "base/function_ref.h"
#include "refine/encode/world.h"
#include "refine/lockstep/lemma_store.h"
#include "refine/verdict.h"

namespace theriac::refine {

class ProofCache {
 public:
  static constexpr size_t kLinesPerFile = 16;

  // Without a folder, or with one that cannot be written, no verdict is kept. Throws SystemError.
  explicit ProofCache(std::string folder = {});

  lockstep::LemmaStore& lemmas() { return lemmas_; }
  // The recorded verdict, or else that of `prove`. A verdict that points into the input is not recorded,
  // and neither is a mishap of the machine.
  Verdict verdict(const Pair& pair, const Options& options, FunctionRef<Verdict()> prove) const;

 private:
  std::string folder_;
  std::string build_;
  lockstep::LemmaStore lemmas_;
};

}  // namespace theriac::refine
