// The refinement query: both sides run on terms, and a list of the ways in which the target could fail to
// refine the source. It does refine it if, for all inputs and all choices of the target, the source has
// choices under which it is undefined or no fault happens.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "refine/encode/executor.h"

namespace theriac::refine {

// Where the arguments come from.
class Inputs {
 public:
  virtual ~Inputs() = default;

  // Whether anything changes if inputs may be undef, given what a run without them has met.
  virtual bool may_be_undef(const World& world) const = 0;
  // The source has already run when the target's arguments are asked for.
  virtual std::vector<Lanes> arguments(World& world, Side side, const Execution* source) = 0;
  virtual Term precondition(World& world, const Execution& /*source*/) { return world.terms.truth(true); }
};

struct Fault {
  Term happens;
  std::string what;
  Site site;  // for the result, its `ret` is found among the steps
  Side side = Side::kTarget;
  // The target's value, if the fault is that it differs.
  std::optional<Lane> value;
  std::optional<Lane> expected;
  std::optional<Lane> place;  // in memory
  bool is_undefined = false;
  bool concerns_poison = false;
};

class Query {
 public:
  // Runs both sides. Throws Unsupported and smt::TooLarge.
  Query(const Pair& pair, Inputs& inputs, Strategy strategy, Coverage coverage,
        std::vector<LocalMatch> matches);

  // Fills in the members below. Throws the same.
  void find_faults();
  // Adds what pairs of accesses promise, which is costly and seldom matters. Returns whether anything
  // changed.
  bool add_aliasing();

  World world;
  std::array<std::vector<Lanes>, 2> arguments;
  Term precondition;
  Term is_undefined;  // the source is, and so allows anything
  Term is_cut;
  std::vector<Fault> faults;
  // What each side computes, for telling which terms they have in common.
  std::array<std::vector<Term>, 2> roots;

  const Execution& execution(Side side) const { return side == Side::kSource ? *source_ : *target_; }

 private:
  // With an imprecision, the fault stops a proof but is no counterexample.
  void add(Fault fault, const std::string& imprecision = {});
  // For a fault that may be none, and that changes no value.
  void add_doubtful(Fault fault, const std::string& doubt);
  void add_undefined(const UbCondition& ub);
  void note(Side side, const Lane& lane);
  Term differs(const Lane& source, const Lane& target);
  std::vector<Fault> memory_faults(const MemoryState& source, const MemoryState& target,
                                   const Footprint& observed);
  std::optional<std::vector<Lane>> sampled_writes() const;
  Fault byte_fault(const MemoryState& source, const MemoryState& target, const Lane& place, Term is_observed);
  Fault byte_fault(const Chunk& before, Chunk after, const Lane& place, Term is_observed);
  std::string imprecision_of_input(const Event& source, const Event& target, size_t input);
  void compare_loans(const Event& source, const Event& target, Term both);
  void compare_undefined_behavior();
  void compare_claims();
  void compare_events();
  void compare_event(const Event& source, const Event& target, Term both);
  void compare_exits(const std::optional<Exit>& source, const std::optional<Exit>& target, bool is_return);
  void note_stray_accesses();
  void account_for_approximations();
  void narrow_approximations();

  Strategy strategy_;
  Executor source_executor_;
  std::optional<Executor> target_executor_;
  const Execution* source_ = nullptr;
  const Execution* target_ = nullptr;
  Term probe_address_;
  Term probe_object_;
  Term has_sure_fault_;  // one that is not doubtful, and that the source cannot choose away
  size_t new_promise_fault_ = 0;
  bool has_aliasing_ = false;
};

}  // namespace theriac::refine
