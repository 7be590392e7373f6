// Runs the code of a module. The machine owns the parts of the interpreter, each of which has one job, and
// keeps for itself only the flow of control:
//
//   dispatch.cpp      the inner loop, which takes a shortcut for each instruction whose operands are known
//   instructions.cpp  the general path, for every case in which no shortcut applies
//   accesses.cpp      the same for loads, stores and atomic operations
//   calls.cpp         calls and returns
//
// A call of the program's own function pushes a frame and stays in the same loop, so deep recursion needs no
// stack on the host. Only a callback from a library function, as from `qsort`, nests another loop. Each way
// of stopping is an exception, and leaves the frames as they were, for the report.
#pragma once

#include <memory>

#include "interp/constants.h"
#include "interp/contracts.h"
#include "interp/harness.h"
#include "interp/interpreter.h"
#include "interp/intrinsics.h"
#include "interp/promises/call_terms.h"
#include "interp/promises/endless_loops.h"
#include "interp/report.h"
#include "interp/threads/scheduler.h"

namespace theriac::interp {

class Library;

class Machine {
 public:
  Machine(Module& module, const SourceMap& source, const Settings& settings);
  ~Machine();

  bool is_guest() const { return settings_.is_guest; }

  // For a run of one function, by `call_with`. The function may be another version than the module's own.
  // A strict run excuses no breach of a promise about aliasing, not even by a load that may be speculative.
  void attach(Harness& harness, const Function& subject, bool is_strict);
  // Null in a run of a whole program.
  Harness* harness() const { return harness_; }
  uint64_t steps() const { return steps_granted_ + 1 - fuel_; }

  // Runs the program or the function that the settings name; see program.cpp. It may be called again.
  Ending run();
  // Calls a function for the runtime, and gives the cells of its result.
  std::vector<Cell> call_with(GlobalId callee, std::span<const Cell> arguments);
  // The same through a pointer. The arguments and the result are one cell each.
  Cell call_back(const Cell& function, std::initializer_list<Cell> arguments);
  // Runs something that is no part of the calls in progress, such as a signal handler.
  void interrupt(FunctionRef<void()> action);

  Module& module() { return module_; }
  Memory& memory() { return memory_; }
  MemoryAccess& access() { return access_; }
  CallStack& stack() { return stack_; }
  Layouts& layouts() { return layouts_; }
  Constants& constants() { return constants_; }
  PoisonHistory& history() { return history_; }
  Choices& choices() { return choices_; }
  Monitor& monitor() { return monitor_; }
  Scheduler& scheduler() { return scheduler_; }
  Reporter& reporter() { return reporter_; }
  Library& library() { return *library_; }

 private:
  void run_frames(size_t depth);
  void dispatch(size_t depth);
  uint64_t checkpoint();
  uint64_t take_turns();
  uint64_t consult_harness();

  void execute_general(Frame& frame);
  void execute_switch(Frame& frame);
  void execute_pure(const Frame& frame);
  void execute_load(const Frame& frame);
  void execute_store(const Frame& frame);
  void execute_atomic(const Frame& frame);
  void execute_fence(const Frame& frame);
  void synchronize(Ordering ordering);
  void allocate_slot(const Frame& frame, uint64_t size);

  const Function* body_of(GlobalId id) { return harness_ ? harness_->body_of(id) : module_[id].body.get(); }
  const Code& code_of(GlobalId id);
  GlobalId function_at(const Cell& pointer);
  Cell* pass_arguments(const Frame& caller, const Site& site);
  void call(Frame& caller);
  void call_intrinsic(Frame& caller);
  void call_library(Frame& caller, const CallTerms& terms, const Site& site, Cell* registers);
  Frame& push_frame(const Code& code, const CallTerms& terms, const Site& site, CallStack::Mark before);
  void copy_by_value(const Code& code, const Site& site, Cell* registers);
  void enter(const CallTerms& terms, const Site& site, Cell* registers);
  void return_from(Frame& frame);
  void finish_call(Frame& caller, const Site& site);

  Module& module_;
  const TypeTable& types_;
  const Settings& settings_;

  // Each part refers only to those above it, except that the library calls back into the machine.
  Memory memory_;
  CallStack stack_;
  Layouts layouts_;
  PoisonHistory history_;
  Choices choices_;
  Monitor monitor_;
  CallTermsTable call_terms_;
  EndlessLoops endless_loops_;
  Scheduler scheduler_;
  MemoryAccess access_;
  LaneEvaluator lanes_;
  PureOperations operations_;
  Constants constants_;
  Contracts contracts_;
  Variadics variadics_;
  Reporter reporter_;
  std::unique_ptr<Library> library_;
  Intrinsics intrinsics_;

  IdVector<GlobalId, std::unique_ptr<Code>> codes_;
  std::vector<Cell> returned_;  // the result of the last call that the runtime made
  std::map<ThreadId, uint32_t> callback_depths_;
  Harness* harness_ = nullptr;
  bool is_optimized_ = false;
  uint64_t fuel_ = 1;  // steps until the next checkpoint
  uint64_t steps_granted_ = 0;
  uint64_t last_grant_ = 0;
};

}  // namespace theriac::interp
