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
  // Joins two ways out of one call.
  using Merger = std::function<Departure(Term is_first, Departure first, const Departure& second)>;

  CallEncoder(Context& context, PromiseChecker& promises, AccessEncoder& accesses, LibraryModels& models,
              BodyRunner run_body, Merger merge)
      : context_(context),
        promises_(promises),
        accesses_(accesses),
        models_(models),
        run_body_(std::move(run_body)),
        merge_(std::move(merge)) {}

  // Runs the current call or invoke. Where it unwinds to is the caller's business.
  CallResult run(State state);

 private:
  // A call whose body is being run, with the state that it began in.
  struct Entry {
    Site site;
    const Callee& callee;
    MemoryState memory;
    Term last_event;
    uint32_t choice_count;
  };

  CallResult run_as(GlobalId chosen, State state);
  CallResult dispatch(Callee& callee, State state);
  std::optional<CallResult> run_model(Callee& callee, const State& state);
  CallResult run_function(const Callee& callee, State state);
  void note_safeguards(const Callee& callee, const State& state);
  void check_abi(const Callee& callee, const State& state);
  void check_callee_list(const Callee& callee, const State& state);
  bool repeats_entry(const Callee& callee, const State& state) const;
  bool has_rewritten_output();

  Context& context_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
  LibraryModels& models_;
  BodyRunner run_body_;
  Merger merge_;
  std::vector<Entry> entries_;
  std::optional<bool> has_rewritten_output_;
};

}  // namespace theriac::refine
