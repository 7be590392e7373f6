#include "passes/inline/preparation.h"

#include "analysis/call_graph.h"

namespace theriac::inlining {
namespace {

// In instructions. A larger function will hardly shrink enough to be inlined at several calls.
constexpr uint32_t kMaxSmallCallee = 200;
// A wrapper is simplified before it is inlined, while the attributes of its parameters still apply.
constexpr uint32_t kMaxWrapper = 60;
// Inlining stops at some size, so a chain of single-use functions is simplified now and then.
constexpr uint32_t kMaxUnsimplified = 2000;

// A thread's versions only rise, so a note about an earlier function is older than the current one's start.
struct ResolvableCall {
  explicit ResolvableCall(PassContext& /*context*/) {}

  uint32_t noted_at_version = 0;
};

bool has_changed_in_round(const PassContext& context) {
  return context.fn.versions().body != context.version_at_start;
}

bool is_small_shared_callee(const PassContext& context) {
  const GlobalId id = context.fn.id();
  return context.fn.inst_count() <= kMaxSmallCallee && !context.call_graph->has_only_one_caller(id) &&
         context.call_graph->call_count(id) > 0;
}

}  // namespace

bool is_worth_shrinking(PassContext& context) {
  // The first round has done all that can be done to a single block into which nothing was inlined.
  return (has_changed_in_round(context) || context.fn.block_count() > 1) && is_small_shared_callee(context);
}

bool is_worth_cleaning_up(PassContext& context) {
  const uint32_t size = context.fn.inst_count();
  return has_changed_in_round(context) &&
         (!context.call_graph->has_only_one_caller(context.fn.id()) || size <= kMaxWrapper ||
          size > kMaxUnsimplified ||
          context.reuse<ResolvableCall>().noted_at_version > context.version_at_start);
}

void note_resolvable_call(PassContext& context) {
  context.reuse<ResolvableCall>().noted_at_version = context.fn.versions().body;
}

}  // namespace theriac::inlining
