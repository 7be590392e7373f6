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

  // The functions are those of a module that was read without passes. The judge may be empty.
  Recorder(const Module& module, const SourceFile& source, std::span<const Function* const> functions,
           Judge judge);

  bool watches(const Global& function) const override { return watched_.contains(function.source_offset); }
  void after_function_pass(const Pass& pass, const Function* before, const Function& after,
                           const Report& report) override;
  void before_module_pass(const Module& module) override;
  void after_module_pass(const Pass& pass, const Module& module) override;

  // Given the module that the passes have left.
  std::vector<History> finish(const Module& module);

 private:
  History& history_of(const Global& function) { return histories_[watched_.get(function.source_offset)]; }
  Step& add_step(const Pass& pass, const Function& fn);

  const SourceFile& source_;
  ShapeFinder shapes_;
  Judge judge_;
  std::vector<History> histories_;
  HashMap<uint32_t, size_t> watched_;  // by source offset, which is the same in both modules
  std::vector<std::pair<GlobalId, uint32_t>> versions_;  // from before a module pass
  size_t room_;                                          // in instructions, for the steps in between
};

}  // namespace theriac::view
