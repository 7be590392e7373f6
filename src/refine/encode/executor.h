// Runs a function on terms. Paths split at a branch and merge again at the next common block.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ir/call.h"
#include "refine/encode/execution.h"
#include "refine/encode/schedule.h"

namespace theriac::refine {

struct Strategy {
  unsigned unroll = 0;  // how often a loop may go round again
  // Each loop runs once from any state, and must do so on both sides. That can prove but not refute.
  bool by_induction = false;
  // The nth call of a function repeats the source's nth. That can prove but not refute.
  bool pairs_calls_in_order = false;
  // Whose bodies are run. The other functions count as unknown.
  bool enters_all_callees = false;
  std::set<std::string> entered_callees;
};

// Throws Unsupported and smt::TooLarge.
class Executor {
 public:
  // The target's executor follows the events of the source.
  Executor(World& world, Side side, const Strategy& strategy, const Execution* source);

  const Execution& run(const std::vector<Lanes>& arguments);
  Memory& memory() { return memory_; }

 private:
  using ValueIndex = uint32_t;

  struct State {
    std::vector<Term> path;  // the outcomes of the branches that lead here
    Term reached;            // all of them together
    Term is_running;         // no call has halted or unwound
    Term last_event;
    MemoryState memory;
    IdVector<InstId, ValueIndex> values;
  };
  struct Departure {
    State state;
    Lanes value;
  };
  // Both continue on the path of the call.
  struct CallResult {
    std::optional<Departure> returned;
    std::optional<Departure> unwound;
  };
  struct Frame {
    const Function& fn;
    Frame* caller;
    uint32_t number;
    DominatorTree dominators;
    IdVector<BlockId, std::vector<State>> pending;
    std::vector<Departure> returns;
    std::vector<Departure> unwinds;
    std::map<uint32_t, uint32_t> scope_declarations;  // how often each has run
    std::vector<Lanes> arguments;
  };
  // What the call site and the declarations in both modules say together.
  struct Callee {
    std::string name;
    const Global* global = nullptr;
    AttributeSet attributes;
    AttributeSet declared;  // without those of the call site
    AttributeSet result;
    std::vector<AttributeSet> parameters;
    std::vector<Operand> arguments;
  };

  // executor.cpp: control flow.
  CallResult run_function(const Function& fn, std::vector<Lanes> arguments, State state);
  void run_regions(std::span<const Region> regions);
  void run_cycle(const Region& cycle);
  bool repeats(const State& before, const State& after, BlockId head) const;
  bool must_progress(BlockId head) const;
  void run_block(BlockId block, State state);
  void run_terminator(InstId id, State state);
  void run_switch(InstId id, State state);
  void unwind(Departure way);
  void follow(State state, BlockId from, uint32_t successor);
  std::optional<State> take_pending(BlockId block);
  Departure merge(std::span<Departure> arrivals, size_t depth, BlockId block);
  Departure merge_two(Term is_first, Departure first, const Departure& second, BlockId block);
  std::optional<Departure> leave(std::vector<Departure> ways, const State& entry, bool by_path);
  static State branch(State state, Term condition);

  // induction.cpp
  void run_cycle_once(const Region& cycle);
  Term loop_event(State& state, BlockId head, const std::string& shape);

  // instructions.cpp: values, loads and stores.
  static Term when(const State& state) { return state.reached && state.is_running; }
  Site site() const { return {&frame_->fn, current_}; }
  const TypeTable& types() const { return frame_->fn.types(); }
  TypeId exception_type() const { return frame_->fn.types().structure(std::array{kPtr, kI32}); }
  ValueIndex remember(Lanes value) {
    values_.push_back(std::move(value));
    return static_cast<ValueIndex>(values_.size() - 1);
  }
  Lanes peek(const State& state, Value value);
  Operand use(const State& state, Value value);
  Lane use_settled(State& state, Value value, const char* what);
  void define(State& state, InstId id, Lanes value);
  void forbid(const State& state, Term condition, std::string what);
  void approximate(const State& state, Term condition, std::string what);
  void absorb_consequences(const State& state);
  void run_instruction(InstId id, State& state);
  Lanes run_alloca(InstId id, State& state);
  Lanes run_load(InstId id, State& state);
  void run_store(InstId id, State& state);
  Lanes run_atomic(InstId id, State& state);
  Lanes access_event(State& state, const Lane& place, TypeId type, Lanes inputs);
  Lanes load(State& state, const Lane& place, TypeId type, Align align);
  bool is_freezing_load() const;
  void require_poison_bits(TypeId type) const;
  void store(State& state, const Lane& place, TypeId type, std::span<const Lane>& lanes, Align align);
  Lane value_of(const Chunk& chunk);
  Term is_dereferenceable(const State& state, const Lane& place, Term length);
  void check_access(const State& state, const Lane& place, Term length, Align align, bool writes);
  void record_access(const State& state, const Lane& place, Term length, bool writes);
  static Lane offset_by(Lane place, uint64_t bytes);
  static Term is_aligned(Term address, Align align);

  // promises.cpp: attributes and metadata.
  void enter_parameters(State& state, std::vector<Lanes>& arguments);
  void apply_attributes(const State& state, const AttributeSet& set, TypeId type, Lanes& value,
                        const char* subject);
  void apply_metadata(const State& state, InstId id, Lanes& value);
  void check_access_promises(const State& state, const Lane& place, Term happens, bool writes);
  void check_capture(const State& state, const Lane& pointer, Term happens, bool is_result);
  void check_call_promises(const State& state, const Callee& callee, Term breach);
  void check_result(State& state, const Lanes& value);
  void check_function_attributes(const State& state);
  bool is_newly_promised(uint32_t slot, Attribute attribute) const;
  bool is_uncaptured(Side side, uint32_t parameter, bool is_result) const;
  const AttributeSet& own_attributes(uint32_t slot) const { return world_.function(side_).attributes(slot); }

  // calls.cpp
  bool run_call(InstId id, State& state);
  Callee describe(const CallRef& call, State& state);
  CallResult dispatch(const CallRef& call, Callee& callee, State state);
  bool enters(const Callee& callee) const;
  CallResult call_unknown(const CallRef& call, const Callee& callee, State state);
  Event call_event(const CallRef& call, const Callee& callee, State& state);
  std::string doubt_about(const CallRef& call, const Callee& callee) const;
  std::pair<std::string, std::vector<Term>> pure_call_key(const State& state, const Callee& callee,
                                                          const Event& event);
  CallResult answer(const Callee& callee, State state, const std::string& name, std::span<const Term> key,
                    std::span<const Reachable> reachable);
  Term emit(State& state, Event event);
  Term label_in_target(Event& event);

  // library.cpp: intrinsics and C functions with a known effect. Nothing if the callee is not one.
  std::optional<Lanes> call_intrinsic(const CallRef& call, const Callee& callee, State& state);
  std::optional<Lanes> call_library(const CallRef& call, const Callee& callee, State& state);
  void assume_bundles(const CallRef& call, State& state);
  void transfer(const CallRef& call, const Callee& callee, State& state);
  Lane settled(const State& state, Lane lane, const char* what);
  Lane allocate_on_heap(State& state, Term size, Term fails, bool is_zeroed);
  void free(State& state, const Lane& pointer);
  Lane string_length(State& state, const Lane& string, uint32_t width);
  Lane compare_bytes(State& state, const Callee& callee, uint32_t width);

  World& world_;
  Side side_;
  const Strategy& strategy_;
  const Execution* source_;
  smt::Terms& terms_;
  Operations operations_;
  Memory memory_;
  Execution execution_;
  std::vector<Lanes> values_{1};
  Frame* frame_ = nullptr;
  InstId current_;
  uint32_t frame_count_ = 0;
  uint32_t cycle_count_ = 0;
  uint32_t basis_count_ = 0;
  bool has_stored_undef_ = false;
};

// Whether an optimizer may know what a function of this name does.
bool is_library_name(std::string_view name);

}  // namespace theriac::refine
