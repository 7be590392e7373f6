// The promises that hold for as long as a function runs: what it accesses, captures and frees, and that it
// ends.
//
// Each running function has a contract, made of its attributes and those of its call site. Whatever touches
// memory reports to this class, which checks the report against every open contract, alike on both sides. A
// pointer carries a bit for each parameter that it is based on, so a check is a test of that bit.
//
// A breach is undefined behavior only where the LangRef says so. Any other is a `Claim`.
#pragma once

#include "refine/encode/context.h"

namespace theriac::refine {

class PromiseChecker {
 public:
  explicit PromiseChecker(Context& context) : context_(context) {}

  // Marks the arguments as based on the parameters. `name` is the same on both sides, and empty for the pair
  // itself.
  void open(const State& state, std::string name, const CallAttributes& attributes,
            std::vector<Lanes>& arguments);
  void close(CallResult& result);
  // Checks what the innermost contract says of its result and of what it initializes, and leaves it open.
  void review(CallResult& result);

  // In between, the current function makes a call that may not access its stack slots.
  void open_tail_call() { tail_callers_.push_back(context_.activation->number); }
  void close_tail_call() { tail_callers_.pop_back(); }
  // Whether there is such a slot that a callee could know of.
  bool watches_stack(const State& state) const;
  Term reaches_tail_caller(const State& state, const Lane& place);
  // `note_access` does this too.
  void check_tail_calls(const State& state, const Access& access);

  // Whether an iteration that has made events, and the conditions for undefined behavior from this one on,
  // comes round again whatever the environment answers. It says so only if the target promises to return.
  bool is_endless_despite_events(const State& before, const State& after, size_t first_ub) const;

  // Whether an open contract has this attribute.
  bool promises(Attribute attribute) const;
  // Whether it matters what an unknown function accesses.
  bool watches_accesses() const;
  // The bits of the parameters of all open contracts.
  Term open_bases() const;

  // `access.when` is relative to the state. Returns when what it reads is poison, provided that the caller
  // `can_poison` it.
  Term note_access(const State& state, Access access, bool can_poison = false);
  // An effect that is not an access through a pointer, such as that of `malloc` on its own books.
  void note_hidden_access(const State& state, MemoryRegion region, ModRef access, Term happens,
                          Claim::Alone alone = Claim::Alone::kMayBeRight);
  void note_free(const State& state, const Lane& pointer, Term happens);
  // Other threads may now access what the function has, and a caller must keep the order of its accesses.
  void note_synchronization(const State& state);
  void note_breach(const State& state, Attribute attribute, Term happens);

  // The pointer outlives the function, in these `Captures` components.
  void note_capture(const State& state, const Lane& pointer, uint8_t components, Term happens,
                    Claim::Alone alone);
  // The function looks at the address, as `icmp` and `ptrtoint` do.
  void note_inspection(const State& state, const Lane& pointer, uint8_t components, Claim::Alone alone);
  void note_stored_pointer(const State& state, const Lane& place, const Lane& pointer);
  void note_copy(const State& state, const Lane& to, const Lane& from);
  // The environment can read the pointers that this object holds, and those in the locals that have escaped.
  void note_revealed(const State& state, Term object);

 private:
  struct Parameter {
    uint32_t position;
    uint32_t bit;
    Lane value;
  };
  struct Contract {
    std::string name;
    CallAttributes attributes;
    std::vector<Lanes> arguments;
    std::vector<Parameter> pointers;
    uint32_t first_local;
    size_t first_access;
    size_t first_restriction;
    size_t end_restriction = 0;
  };
  struct StoredPointer {
    Term when;
    Lane place;
    Lane pointer;
    Site site;
  };
  // An access in a loop with `llvm.loop.parallel_accesses`.
  struct ParallelAccess {
    Access access;
    uint32_t activation;
    BlockSite loop;
    std::vector<size_t> iterations;  // of that loop and those around it, outermost first
  };

  static std::string key_of(const Contract& contract, const Parameter& parameter, std::string_view promise);
  Term check_access(const State& state, const Contract& contract, const Access& access, bool can_poison);
  void claim_initializer(const State& state, const Access& access);
  void claim_metadata(const State& state, const Access& access);
  void claim_independence(const State& state, const Access& access, size_t depth);
  void claim_capture(const Contract& contract, Claim claim, Term basis, uint8_t components, bool is_result);
  void check_result(const Contract& contract, Departure& way);
  void check_initialization(const Contract& contract, const Parameter& parameter, const CallResult& result);
  void kill_dead_memory(const Contract& contract, const Parameter& parameter, State& state);
  void check_stored_pointers(const CallResult& result);
  void hold(const State& state, Term holder, Term basis);
  Term held_by(Term object);

  Context& context_;
  std::vector<Contract> contracts_;
  std::vector<uint32_t> tail_callers_;
  std::vector<ParallelAccess> parallel_accesses_;
  uint32_t basis_count_ = 0;
  std::vector<StoredPointer> stored_pointers_;
  std::map<uint32_t, Term> held_bases_;  // of the pointers that each local has been given
};

}  // namespace theriac::refine
