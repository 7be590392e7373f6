// Records what each pass does to the chosen functions, as far as one page has room for it.
#pragma once

#include <functional>

#include "pipeline/observer.h"
#include "view/snapshot.h"

namespace theriac::view {

class Recorder : public Observer {
 public:
  using Judge =
      std::function<Judgement(std::string_view pass, const Function& before, const Function& after)>;

  // The passes must run on a copy of the module, in which the functions have the same ids. The judge may be
  // empty.
  Recorder(const Module& module, std::span<const Function* const> functions, Judge judge);

  bool watches(GlobalId function) const override { return watched_.contains(function); }
  void after_function_pass(const Pass& pass, const FunctionChange& change) override;
  void before_module_pass(const Pass& pass, const Module& module) override;
  void after_module_pass(const Pass& pass, const Module& module) override;

  // Takes the module as the passes have left it, and returns what was recorded.
  std::vector<History> finish(const Module& module);

 private:
  History& history_of(GlobalId function) { return histories_[watched_.get(function)]; }
  Step& add_step(const Pass& pass, const Function& fn);

  const SourceFile& source_;
  ShapeFinder shapes_;
  Judge judge_;
  std::vector<History> histories_;
  HashMap<GlobalId, size_t> watched_;                    // the position of each history
  std::vector<std::pair<GlobalId, uint32_t>> versions_;  // from before a module pass
  size_t room_;                                          // in instructions, for the steps in between
};

}  // namespace theriac::view
