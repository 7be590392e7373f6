// Runs a function on terms, and so all its runs at once.
//
// Blocks are visited in a weak topological order. A state splits at a branch, waits at the next block until
// all its siblings have arrived, and is merged with them there, so each block is encoded once for each
// iteration of the loops around it. A loop is unrolled, or run once from any state: see induction.cpp.
//
// This class does control flow and pure instructions. It hands accesses to `AccessEncoder` and calls to
// `CallEncoder`, and both report to `PromiseChecker`.
#pragma once

#include <span>

#include "refine/encode/calls.h"
#include "refine/encode/schedule.h"

namespace theriac::refine {

// Some runs of one side, and where they stand.
struct Cursor {
  State state;
  InstId next;  // none once they have left the function
  Lanes value;  // what they have left it with
  bool has_unwound = false;
};

// Throws Unsupported and smt::TooLarge.
class Executor {
 public:
  // The target's executor follows the events of the source.
  Executor(World& world, Side side, const Strategy& strategy, const Execution* source);

  const Execution& run(const std::vector<Lanes>& arguments);
  Memory& memory() { return context_.memory; }
  Context& context() { return context_; }

  // Instead of `run`, and only with a guide: see stepping.cpp. What happens is added to the context's
  // execution.
  Cursor begin(std::vector<Lanes> arguments);
  // Runs the next instruction. Returns whether the cursor goes on in its block, and adds the other ways on.
  bool step(Cursor& cursor, std::vector<Cursor>& others);
  // Checks the function's promises about its result, and about these accesses from its start.
  void review(Cursor& cursor, std::span<const Access> accesses);
  // Both merge states at the start of a block; the second tells them apart by their paths.
  State joined(Term is_first, State first, State second, BlockId block);
  State joined(std::vector<State> states, BlockId block);
  // What the loop with this head must do to be defined, given the demands of the loops around it.
  Progress progress_of(BlockId head) const;

 private:
  struct Frame {
    Activation activation;
    DominatorTree dominators;
    IdVector<BlockId, std::vector<State>> pending;
    std::vector<Departure> returns;
    std::vector<Departure> unwinds;
    Progress progress = Progress::kNothing;  // the strongest demand of the loops around the current block
  };

  // executor.cpp: functions, loops and blocks.
  CallResult run_function(const Function& fn, const std::string& name, const CallAttributes& attributes,
                          std::vector<Lanes> arguments, State state);
  void enter_parameters(State& state, const std::string& name, std::vector<Lanes>& arguments);
  void hand_over(Departure& way, const AttributeSet& set);
  void run_regions(std::span<const Region> regions);
  void run_cycle(const Region& cycle);
  bool repeats(const State& before, const State& after, BlockId head) const;
  void run_block(BlockId block, State state);
  void run_instruction(State& state);
  Lanes run_pure(State& state);
  bool run_call(State& state);
  void run_terminator(State state);
  void run_switch(State state);
  Term land(Departure way);
  void unwind(Departure way);
  void follow(State state, BlockId from, uint32_t successor);

  // merge.cpp
  std::optional<State> take_pending(BlockId block);
  Departure merge(std::span<Departure> arrivals, size_t depth, BlockId block);
  Departure merge_two(Term is_first, Departure first, const Departure& second, BlockId block);
  std::optional<Departure> leave(std::vector<Departure> ways, const State& entry, bool by_path);

  // induction.cpp
  void run_cycle_once(const Region& cycle);
  Term loop_event(State& state, BlockId head, const std::string& shape, const IdSet<InstId>& undef);

  Context context_;
  PromiseChecker promises_{context_};
  AccessEncoder accesses_{context_, promises_};
  LibraryModels models_{context_, promises_, accesses_};
  CallEncoder calls_;
  // The clauses that have matched an exception. They matter if the function unwinds with it all the same.
  std::vector<Claim> handlers_;
  std::optional<Frame> stepped_frame_;
  Frame* frame_ = nullptr;
  uint32_t frame_count_ = 0;
  uint32_t cycle_count_ = 0;
};

}  // namespace theriac::refine
