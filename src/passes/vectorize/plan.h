// All that is decided about a loop before any of it is changed.
#pragma once

#include <string_view>
#include <vector>

#include "analysis/dependence.h"
#include "passes/pass.h"
#include "passes/util/loop_requests.h"
#include "passes/vectorize/target.h"

namespace theriac::vectorize {

// A value that the loop carries, and that each lane can compute for its own iterations.
struct Reduction {
  enum class Kind : uint8_t {
    kArithmetic,  // sum += a[i]
    kExtremum,    // of floats: if (a[i] > most) most = a[i]
    kAny,         // if (a[i] < 0) found = 1
    kLastIndex,   // if (a[i] < 0) where = i, which is the first index if the loop counts down
    kLastValue,   // if (a[i] < 0) what = b[i]
  };

  bool is_assignment() const { return kind >= Kind::kAny; }
  bool has_step(Value value) const {
    return value.is_local() && std::ranges::count(steps, value.inst()) != 0;
  }

  Kind kind = Kind::kArithmetic;
  InstId phi;
  InstId result;              // along the back edge
  std::vector<InstId> steps;  // the phi and all that uses the running value
  // Of an arithmetic one.
  Opcode op = Opcode::kNone;  // kCall for a minimum or maximum
  Intrinsic intrinsic = Intrinsic::kNone;
  Flags flags = Flags::kFastMath;  // that all its steps have
  // What is assigned: an invariant for kAny, and a sequence for kLastIndex.
  Value invariant;
  AddRecurrence indices;
};

// A phi that holds what an instruction computed in the iteration before, as `previous` does in
// `b[i] = a[i] - previous; previous = a[i]`. The source may be another such phi.
struct FirstOrderRecurrence {
  InstId phi;
  InstId source;
};

struct LoopAccess {
  enum class Shape : uint8_t {
    kUniform,      // a load of one address, which is made before the loop
    kConsecutive,  // upwards or downwards
    kInterleaved,  // a member of a group that makes one wide load or store
    kStrided,      // this and the next are made lane by lane
    kIndexed,      // at any computed address
  };

  InstId id;
  Shape shape = Shape::kConsecutive;
  AddRecurrence addresses;  // unless it is indexed
  int64_t size = 0;
  int64_t step = 0;
  int64_t member = 0;  // its position in the memory of an interleaved group
  // The store that writes this one's lanes too, if that is a later one: the last of an interleaved group, or
  // one that overwrites some of them.
  InstId written_by;
  // For a conditional store: an earlier one to the same place, whose lanes stand in for those masked off.
  InstId overwrites;
  bool is_masked = false;
};

// What an indexed access needs in lanes: its subscript from before any extension, or else its whole address.
Value subscript_of(const Function& fn, const LoopInfo& loops, LoopId loop, InstId access);

// The bytes that one access, or several next to each other, touch in each iteration.
struct Stream {
  AddRecurrence addresses;
  int64_t size = 0;
  int64_t step = 0;
};

// Two streams that only their addresses at run time can tell apart. With equal steps it is enough that no
// vector iteration lets the sink get ahead of the source. With others they must not meet at all.
struct OverlapCheck {
  bool compares_distance() const { return source.step == sink.step; }

  Stream source;
  Stream sink;
  int64_t least_distance = 1;  // in iterations, of a dependence that would be broken
};

// A condition on which the loop may leave in any iteration. The vector loop only looks for the first vector
// in which it may hold.
struct SearchExit {
  BlockId block;
  Value condition;  // that of the branch, or a part of it
};

// Why a loop stays scalar.
struct Refusal {
  // The kinds that verdict.h looks into.
  enum class Cause : uint8_t { kOther, kCount, kCarriedValue, kDependence, kCost };

  std::string_view reason;
  InstId culprit;
  Cause cause = Cause::kOther;
  // Of a dependence: its other access, and whether its distance is known.
  InstId partner;
  bool is_certain = false;
};

struct Plan {
  bool is_search() const { return !search_exits.empty(); }

  LoopId loop;
  VectorRequest request;
  std::vector<ExitCount> exit_counts;
  std::vector<SearchExit> search_exits;
  std::optional<uint64_t> max_back_edges;  // of a search, this may only limit the vector loop
  std::vector<InductionVariable> counters;
  std::vector<Reduction> reductions;
  std::vector<FirstOrderRecurrence> first_order_recurrences;
  std::vector<LoopAccess> accesses;
  std::vector<OverlapCheck> checks;
  std::vector<Value> unit_strides;  // the vector loop runs only if these are 1
  std::vector<InstId> results;      // what is used after the loop
  std::vector<InstId> vector_code;  // what is needed lane by lane
  // The scalar loop runs at least once, and so makes the exit and the results.
  bool needs_scalar_end = false;
  uint32_t max_width = UINT32_MAX;  // the iterations that may run at once
  uint32_t min_iterations = 0;      // that repay the checks
  uint32_t lanes = 0;
  uint32_t parts = 1;  // the vectors that one iteration interleaves
};

// The plan must have its loop, which must be prepared, and its request.
std::optional<Refusal> make_plan(PassContext& context, const Target& target, Plan& plan);

// Each fills in its share of the plan. They are called in this order.
std::optional<Refusal> check_shape(PassContext& context, Plan& plan);
std::optional<Refusal> check_memory(PassContext& context, const Target& target, Plan& plan);
std::optional<Refusal> choose_width(PassContext& context, const Target& unit, Plan& plan);

// A part of `check_shape`.
std::optional<Reduction> find_reduction(PassContext& context, const Plan& plan, InstId phi);
// A part of `check_memory`, once each pattern has its access in the plan.
std::optional<Refusal> check_dependences(PassContext& context, std::span<const AccessPattern> patterns,
                                         Plan& plan);

// Calls that only tell the optimizer something, and are left out of the vector loop.
bool is_mere_hint(const Function& fn, InstId id);

}  // namespace theriac::vectorize
