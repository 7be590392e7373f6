// What the parts of the encoder share while they run one side, and the only ways in which they can add to its
// `Execution`: a value, undefined behavior, a claim, a safeguard, an event, or an approximation with its
// direction.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "refine/encode/call_view.h"
#include "refine/encode/execution.h"

namespace theriac::refine {

struct Strategy {
  unsigned unroll = 0;           // how often a loop may go round again
  unsigned extra_in_target = 0;  // how much more often one of the target may
  // A loop of the source that goes round again without a choice in the matter may exceed the bound.
  bool follows_certain_loops = true;
  // Each loop runs once from any state, and must do so on both sides. That can prove but not refute.
  bool by_induction = false;
  // The nth call of a function repeats the source's nth. That can prove but not refute.
  bool pairs_calls_in_order = false;
  // Whose bodies are run. The other functions count as unknown, unless they have no twin.
  bool enters_all_callees = false;
  std::set<std::string> entered_callees;
  // The functions without side effects that may answer each call differently. The others always give the same
  // answer to the same question, which a proof may rely on only if the target asks at most once.
  std::set<std::string> varying_callees;
  CallView view;
};

using ValueIndex = uint32_t;

// All runs that have come to one point of a function.
struct State {
  Term when() const { return reached && is_running; }
  // The same runs, as far as the condition holds.
  State branch(Term condition) const;

  std::vector<Term> path;  // the outcomes of the branches that lead here
  Term reached;            // all of them together
  Term is_running;         // no call has halted or unwound
  Term last_event;
  MemoryState memory;
  IdVector<InstId, ValueIndex> values;
  std::map<ScopeId, Term> scope_declarations;  // how many of each have run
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

// A running function.
struct Activation {
  const Function& fn;
  CallAttributes attributes;
  const Activation* caller;
  uint32_t number;
};

// Everything here throws Unsupported and smt::TooLarge.
class Context {
 public:
  // The target follows the events of the source.
  Context(World& shared, Side own_side, const Strategy& own_strategy, const Execution* source_execution);

  const Function& fn() const { return activation->fn; }
  const TypeTable& types() const { return fn().types(); }
  const Inst& inst() const { return fn()[current]; }
  SmallVector<Slot, 1> slots(TypeId type) const { return world.slots(types(), type); }
  Site site() const { return {&fn(), current}; }
  bool is_source() const { return side == Side::kSource; }
  unsigned bound() const { return strategy.unroll + (is_source() ? 0 : strategy.extra_in_target); }
  Term always() { return terms.truth(true); }
  Term never() { return terms.truth(false); }
  // How many of the running functions pass the test.
  uint32_t count_activations(FunctionRef<bool(const Function&)> test) const;
  TypeId exception_type() const { return fn().types().structure(std::array{kPtr, kI32}); }

  // Values.
  ValueIndex remember(Lanes value);
  const Lanes& recall(ValueIndex index) const { return values_[index]; }
  // The value as a set, if it is undef. Only `use` draws from it.
  Lanes peek(const State& state, Value value);
  Operand use(const State& state, Value value);
  // For a use that is undefined behavior if the value is poison or undef.
  Lane settled(const State& state, Lane lane, Term matters, const std::string& what);
  Lane use_settled(State& state, Value value, const std::string& what);
  // The place of an access, which has been settled, in address space 0.
  Lane located(const State& state, const Lane& place, Term length);
  void define(State& state, InstId id, Lanes value);

  // Each of these concerns the runs in `state` for which the condition holds.
  void undefined_if(const State& state, Term condition, std::string what);
  void approximate(const State& state, Direction direction, Term condition, std::string what);
  void approximate(const State& state, Approximation approximation);
  void claim(const State& state, Claim claim);
  // For a claim whose condition is complete already.
  void claim(Claim claim);
  // For a claim from which the source could conclude nothing, so that it leaves a counterexample standing.
  void claim_without_gain(const State& state, Claim claim);
  // Fills in when and where it stands.
  void note_safeguard(const State& state, Safeguard safeguard);
  void cut(const State& state, Term condition, BlockId block, Progress progress);

  // The environment may come to know pointers that are based on these parameters.
  void leak(Term when, Term basis);
  // Returns the label.
  Term emit(State& state, Event event);
  // Lets the event with this key be the last of its run, and returns when it is.
  Term may_halt(State& state, const std::string& name, std::span<const Term> key);

  World& world;
  const Side side;
  const Strategy& strategy;
  const Execution* const source;
  smt::Terms& terms;
  Operations operations;
  Memory memory;
  Execution execution;
  const Activation* activation = nullptr;
  InstId current;
  std::vector<BlockSite> open_loops;  // the heads of those around the current instruction, outermost first
  // The parameters on which a pointer from the environment may be based.
  Term leaked_bases;
  bool has_stored_undef = false;

 private:
  void absorb_consequences(const State& state);
  Term label_in_target(Event& event);

  std::vector<Lanes> values_{1};
};

// The safeguard that a strict floating-point operation raises its exceptions.
inline constexpr const char* kFloatExceptions = "a floating-point exception";

// The parts of a place or value that a claim about it compares.
std::vector<Term> operands_of(const Lane& place, Term length);

}  // namespace theriac::refine
