// Decides which calls to inline. The callee must be finished: see PassContext::finished_callee.
#pragma once

#include <vector>

#include "ir/call.h"
#include "passes/pass.h"

namespace theriac::inlining {

struct Verdict {
  bool inlines = false;
  std::string_view reason;  // why not
};

// How often a call runs, compared with its function.
enum class Heat : uint8_t { kCold, kOrdinary, kInTightLoop };

class CostModel {
 public:
  explicit CostModel(PassContext& context) : context_(context), fn_(context.fn) {}

  // Whether inlining would be right at all.
  Verdict check(const CallRef& call);
  // Whether it would also be worth it. Only a call that the call graph counted can be a function's last.
  Verdict weigh(const CallRef& call, bool is_counted, Heat heat);
  // Whether the callee is so small that any heat would do.
  bool is_trivial(const CallRef& call);

 private:
  struct Summary {
    uint32_t version = 0;
    uint32_t size = 0;
    uint32_t calls = 0;     // that return, and are no intrinsics
    uint32_t failures = 0;  // the calls that do not return
    uint64_t frame_size = 0;
    std::string_view obstacle;     // why the function cannot be inlined
    std::string_view reservation;  // why it is inlined only on request
    bool grows_stack = false;
  };
  // What a value of the callee would be after inlining.
  struct Known {
    Value constant;
    bool is_stack_address = false;  // accesses through it are likely to become registers
    Value passed;                   // for a parameter, the caller's value
  };

  const Summary& summary_of(const Function& callee);
  uint32_t threshold(const CallRef& call, const Function& callee, const Summary& summary, Heat heat) const;
  uint32_t last_call_threshold() const;
  bool is_cold(BlockId block) const;
  bool shrinks_to(const CallRef& call, const Function& callee, uint32_t limit);
  Known known(Value value) const { return value.is_local() ? known_.get(value.inst()) : Known{value}; }
  uint32_t simulate(const Function& callee, InstId id);
  Value decided_truth(const Function& callee, InstId id) const;

  PassContext& context_;
  const Function& fn_;
  IdVector<GlobalId, Summary> summaries_;
  SparseTable<InstId, Known> known_;
  IdSet<InstId> passed_;
  IdSet<BlockId> reached_;
  std::vector<BlockId> pending_;
};

}  // namespace theriac::inlining
