// The encoder of one unknown call, which only this folder uses. See ../unknown_call.h.
#pragma once

#include "refine/encode/loans.h"

namespace theriac::refine {

// The regions that no pointer of the module reaches, and `errno`.
inline constexpr std::array kHiddenRegions = {MemoryRegion::kInaccessible, MemoryRegion::kErrno,
                                              MemoryRegion::kTarget0, MemoryRegion::kTarget1};

inline bool includes(ModRef all, ModRef part) { return (all & part) == part; }

inline bool may_free(const CallAttributes& attributes) {
  return !attributes.function.has(Attribute::kNoFree) && may_write(attributes.function.set.memory.anywhere());
}

class UnknownCall {
 public:
  UnknownCall(Context& context, PromiseChecker& promises, AccessEncoder& accesses, const Callee& callee,
              State state)
      : context_(context),
        world_(context.world),
        promises_(promises),
        accesses_(accesses),
        callee_(callee),
        call_(context.fn(), context.current),
        effects_(callee.all.function.set.memory),
        has_side_effects_(may_write(effects_.anywhere())),
        lender_(context, promises, accesses, callee),
        state_(std::move(state)) {}

  CallResult run();

 private:
  struct PointerArgument {
    size_t position;
    Lane lane;
    Term is_private;  // it points to a stack slot that had not escaped before the call
    bool is_lent = false;
  };

  // inputs.cpp: what the callee is and gets.
  Term does(const std::string& deed);
  bool can_keep_provenance() const;
  bool touches_only_errno() const;
  bool may_be_understood() const;
  std::string imprecision() const;
  void add_abi(const Attributes& declared, const Attributes& all);
  void describe_target();
  void check_pointer(const Lane& pointer);
  void describe_arguments();
  void add_pointer(size_t position, const Lane& lane);
  void describe_loan(const Loan& loan);
  void pass_byte(const Lane& byte);
  void pass_pointers();
  void note_approximations();

  // functions.cpp: the calls that are no events.
  bool is_functional();
  bool repeats_last_event() const;
  std::string memory_read();
  void add_to_key(const Lane& lane);
  std::string function_name() const;
  void make_pure_key();
  void choose_variant();

  // promises.cpp: the deeds of the callee, and the promises that they break.
  Term accesses(ModRef kind, const std::string& what);
  Term accesses(ModRef kind, MemoryRegion region);
  Term accesses(ModRef kind, const PointerArgument& argument);
  Term captures(const PointerArgument& argument, unsigned component);
  Term stays_on_the_stack();
  void check_site_promises();
  Term frees(const PointerArgument& argument);
  void check_other_attributes(const Attributes& declared, const Attributes& all, uint32_t slot);
  void check_enclosing_promises();
  void note_frees_of_kept_pointers();
  std::vector<int64_t> initialized_ranges(const PointerArgument& argument) const;
  Term is_initialized(const PointerArgument& argument, Term address);
  void report_accesses();

  // answers.cpp: what it writes and returns.
  void write_memory();
  void note_clobber(const MemoryState& before);
  CallResult answer();
  bool must_end() const;
  bool may_unwind() const;
  bool can_unwinding_matter() const;
  Term returns();
  Lanes result_value();
  Lane new_block(const Lane& result);
  void apply_allocation_size(const Lane& result);

  Context& context_;
  World& world_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
  const Callee& callee_;
  const CallRef call_;
  const MemoryEffects effects_;
  const bool has_side_effects_;
  bool is_event_ = false;
  Lender lender_;
  State state_;
  Event event_;
  std::vector<PointerArgument> pointers_;
  Footprint written_;
  std::optional<size_t> reported_access_;
  Leaks leaks_;
  Leaks result_leaks_;
  // The environment's answers are functions of these two. The name is empty for an event.
  std::string name_;
  std::vector<Term> key_;
};

}  // namespace theriac::refine
