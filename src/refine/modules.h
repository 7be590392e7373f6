// Two modules, compared whole.
//
// The target refines the source if it offers other modules the same globals, and each function that they can
// call refines its namesake. Each function is proved with its callees as unknown functions that both sides
// share, which is sound once all of the pairs hold.
//
// An internal function need not refine its namesake: after `ipsccp` it is right only for the arguments that
// it gets. So it is tried as a pair first. If that fails, the two stop being twins, and their callers run
// both bodies.
#pragma once

#include <functional>
#include <span>

#include "refine/cache/proof_cache.h"
#include "refine/encode/world.h"
#include "refine/verdict.h"

namespace theriac::refine {

class ModuleComparison {
 public:
  // A pair of functions to prove, or a difference that has its verdict already.
  struct Item {
    std::string name;
    const Function* source = nullptr;
    const Function* target = nullptr;
    std::optional<Verdict> verdict;
  };

  // Gives the source's declarations of library functions the attributes that they are known to have.
  ModuleComparison(Module& source, Module& target, ProofCache* cache = nullptr);

  // Leaves out the functions that have not changed, instead of proving that each refines itself.
  void skip_identical_functions() { skips_identical_ = true; }
  // Gives up on the internal functions that are left once this says so.
  void give_up_when(std::function<bool()> is_late) { is_late_ = std::move(is_late); }
  // What is left to do, in the order of the source. It proves the internal functions on the way, under each
  // of the options. With names, which may leave out the `@`, it leaves out what those globals do not need.
  std::vector<Item> items(std::span<const Options> options, unsigned parallel,
                          std::span<const std::string> names = {});

  const GlobalMap& globals() const { return globals_; }

 private:
  std::string name_of(GlobalId source) const;
  const Function* twin_body(GlobalId source) const;
  bool is_entry_point(GlobalId source) const;
  bool is_skipped(GlobalId source) const;
  IdSet<GlobalId> needed_for(std::span<const std::string> names) const;
  void prove_internal_functions(const IdSet<GlobalId>& needed, std::span<const Options> options,
                                unsigned parallel);

  Module& source_;
  Module& target_;
  GlobalMap globals_;
  ProofCache* cache_;
  bool skips_identical_ = false;
  std::function<bool()> is_late_;
  OrderedMap<GlobalId, std::vector<GlobalId>> mentions_;  // by each global of the source
  OrderedMap<GlobalId, std::vector<GlobalId>> users_;
  OrderedMap<GlobalId, Verdict> internal_verdicts_;
};

}  // namespace theriac::refine
