#include "passes/inline/known_result.h"

#include "analysis/call_sites.h"
#include "ir/views.h"

namespace theriac::inlining {
namespace {

// The callee is searched for each call.
constexpr uint32_t kMaxSearchedBlocks = 32;

Value only_returned_value(const Function& callee) {
  Value result;
  for (const BlockId block : callee.blocks()) {
    if (callee[callee.terminator(block)].op != Opcode::kRet) continue;
    const Value value = ReturnRef(callee, callee.terminator(block)).value();
    if (callee.block_of(value) || (result && result != value)) return {};
    result = value;
  }
  return result;
}

}  // namespace

Value known_result(const PassContext& context, const CallRef& call) {
  const Module& module = context.fn.module();
  const Function* callee = context.finished_callee(call.callee());
  if (callee == nullptr || callee->block_count() > kMaxSearchedBlocks) return {};
  const Value result = only_returned_value(*callee);
  // The linker may pick another copy of an inline function, in which `undef` has become something else.
  if (!result || !module.has_exact_definition(call.callee()) || is_off_limits(*callee) ||
      call.has(Attribute::kNoIpa) || call.has(Attribute::kReturnsTwice) || call.has_bundles())
    return {};
  if (result.is_local()) {
    if (attributes_of_argument(*callee, result).passes_copy()) return {};
    return call.argument((*callee)[result.inst()].extra);
  }
  // The address of a thread's variable depends on who asks.
  const bool is_fixed = result.is_global() ? module[result.global()].thread_local_mode == ThreadLocal::kNone
                                           : !module.constants.mentions_global(result);
  return is_fixed ? result : Value{};
}

}  // namespace theriac::inlining
