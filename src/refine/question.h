// Whether the target refines the source, as a list of the ways in which it could fail to.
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

  // Whether anything changes if arguments may be undef.
  virtual bool may_be_undef() const = 0;
  // The source has already run when the target's arguments are asked for.
  virtual std::vector<Lanes> arguments(World& world, Side side, bool with_undef, const Execution* source) = 0;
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
};

class Question {
 public:
  // Runs both sides. Throws Unsupported and smt::TooLarge.
  Question(const Function& source, const Function& target, Inputs& inputs, const Strategy& strategy,
           bool with_undef, std::vector<LocalMatch> matches, semantics::Dialect dialect);

  // Fills in the members below.
  void ask();
  // Adds what pairs of accesses promise, which is costly and seldom matters. Returns whether that is news.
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
  void add(Fault fault, const std::string& doubt = {});
  void note(Side side, const Lane& lane);
  Term differs(const Lane& source, const Lane& target);
  std::vector<Fault> memory_faults(const MemoryState& source, const MemoryState& target,
                                   const Footprint& observed);
  Fault byte_fault(const MemoryState& source, const MemoryState& target, const Lane& place, Term is_observed);
  void compare_events();
  void compare_event(const Event& source, const Event& target, Term both);
  void compare_exits(const std::optional<Exit>& source, const std::optional<Exit>& target, bool is_return);

  Strategy strategy_;
  Executor source_executor_;
  std::optional<Executor> target_executor_;
  const Execution* source_ = nullptr;
  const Execution* target_ = nullptr;
  Term probe_address_;
  Term probe_object_;
  std::optional<size_t> new_promise_fault_;
  bool has_aliasing_ = false;
};

}  // namespace theriac::refine
