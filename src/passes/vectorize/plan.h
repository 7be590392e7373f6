// All that is decided about a loop before any of it is changed.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/induction.h"
#include "passes/pass.h"
#include "passes/vectorize/target.h"

namespace theriac::vectorize {

struct Reduction {
  InstId phi;
  InstId result;              // along the back edge
  Opcode op = Opcode::kNone;  // kCall for a minimum or maximum
  Intrinsic intrinsic = Intrinsic::kNone;
  Flags flags = Flags::kFastMath;  // that all its steps have
  std::vector<InstId> steps;
};

// A phi that holds what an instruction computed in the iteration before, as `previous` does in
// `b[i] = a[i] - previous; previous = a[i]`.
struct FirstOrderRecurrence {
  InstId phi;
  InstId source;
};

struct LoopAccess {
  enum class Shape : uint8_t {
    kUniform,      // a load of one address
    kConsecutive,  // upwards or downwards
    kInterleaved,  // one of several loads that together read consecutive memory
    kStrided,      // this and the next are made lane by lane
    kIndexed,      // a load from an array, at a computed subscript
  };

  InstId id;
  Shape shape = Shape::kConsecutive;
  AddRecurrence addresses;  // only the base, if it is indexed
  int64_t size = 0;
  int64_t step = 0;
  int64_t member = 0;  // its position among interleaved loads
  bool is_masked = false;
};

// The subscript of an indexed load, from before any extension.
Value subscript_of(const Function& fn, InstId load);

// Two accesses, in program order, that only their addresses at run time can tell apart.
struct OverlapCheck {
  LoopAccess first;
  LoopAccess second;
};

// Why a loop stays scalar.
struct Refusal {
  std::string_view reason;
  InstId culprit;
};

struct Plan {
  LoopId loop;
  std::vector<ExitCount> exit_counts;
  std::vector<InductionVariable> counters;
  std::vector<Reduction> reductions;
  std::vector<FirstOrderRecurrence> first_order_recurrences;
  std::vector<LoopAccess> accesses;
  std::vector<OverlapCheck> checks;
  std::vector<InstId> results;      // what is used after the loop
  std::vector<InstId> vector_code;  // what is needed lane by lane
  // The scalar loop runs at least once, and so makes the exit and the results.
  bool needs_scalar_end = false;
  uint32_t max_width = UINT32_MAX;  // the iterations that may run at once
  uint32_t min_iterations = 0;      // that repay the checks
  uint32_t lanes = 0;
  uint32_t parts = 1;  // the vectors that one iteration interleaves
};

// Each fills in its share of the plan.
std::optional<Refusal> check_shape(PassContext& context, Plan& plan);
std::optional<Refusal> check_memory(PassContext& context, const Target& target, Plan& plan);
std::optional<Refusal> choose_width(PassContext& context, const Target& target, Plan& plan);

// Calls that only tell the optimizer something, and are left out of the vector loop.
bool is_mere_hint(const Function& fn, InstId id);

}  // namespace theriac::vectorize
