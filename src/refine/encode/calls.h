// Calls: by a model of the callee if there is one, by running its body, or else as a call of an unknown
// function.
#pragma once

#include <functional>

#include "refine/encode/library_models.h"

namespace theriac::refine {

class CallEncoder {
 public:
  // Runs a body under these attributes.
  using BodyRunner = std::function<CallResult(const Function&, const std::string& name, const CallAttributes&,
                                              std::vector<Lanes> arguments, State)>;

  CallEncoder(Context& context, PromiseChecker& promises, AccessEncoder& accesses, LibraryModels& models,
              BodyRunner run_body)
      : context_(context),
        promises_(promises),
        accesses_(accesses),
        models_(models),
        run_body_(std::move(run_body)) {}

  // Runs the current call or invoke. Where it unwinds to is the caller's business.
  CallResult run(State state);

 private:
  CallResult dispatch(Callee& callee, State state);
  std::optional<CallResult> run_model(Callee& callee, const State& state);
  CallResult run_function(const Callee& callee, State state);
  void note_safeguards(const Callee& callee, const State& state);
  void check_abi(const Callee& callee, const State& state);
  void check_tail_call(const Callee& callee, const State& state);

  Context& context_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
  LibraryModels& models_;
  BodyRunner run_body_;
};

}  // namespace theriac::refine
