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

  // The passes must run on a copy of the module, in which the functions have the same ids. The functions that
  // are not chosen have the given role. Only the chosen ones go to the judge, which may be empty.
  Recorder(const Module& module, std::span<const Function* const> chosen, History::Role others,
           LocalNumbers numbers, Judge judge);

  bool watches(GlobalId function) const override { return watched_.contains(function); }
  void after_function_pass(const Pass& pass, const FunctionChange& change) override;
  void before_module_pass(const Pass& pass, const Module& module) override;
  void after_module_pass(const Pass& pass, const Module& module) override;

  // Takes the module as the passes have left it and their remarks on all functions, and returns what was
  // recorded.
  Recording finish(const Module& module, std::span<const Remark> remarks);

 private:
  // In instructions.
  struct Room {
    size_t inputs;
    size_t steps;  // for those between the first and the last
  };

  void add_function(const Function& fn, History::Role role, bool must_fit,
                    const Forecast* forecast = nullptr);
  Room& room_for(History::Role role) { return role == History::Role::kChosen ? chosen_room_ : header_room_; }
  History& history_of(GlobalId function) { return recording_.functions[watched_.get(function)]; }
  Step& add_step(const Pass& pass, const Function& fn);
  void show_in_full(Step& step, const Function& fn, const Forecast* forecast = nullptr);
  void note_inlining(const Module& module, std::span<const Remark> remarks);

  ShapeFinder shapes_;
  LocalNumbers numbers_;
  Judge judge_;
  Recording recording_;
  InlinedSources inlined_;
  HashMap<GlobalId, size_t> watched_;                    // the position of each history
  std::vector<std::pair<GlobalId, uint32_t>> versions_;  // from before a module pass
  Room chosen_room_;
  Room header_room_;
};

}  // namespace theriac::view
