// Removes what only informed the optimizer, once it has had its use: a value that is not constant by now
// never will be, and assumptions only keep their conditions alive.
#include "ir/call.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

template <typename Action>
void for_each_call_of(PassContext& context, Intrinsic intrinsic, const Action& action) {
  for (const BlockId block : context.fn.blocks()) {
    for (const InstId id : context.fn.insts(block)) {
      if (intrinsic_of(context.fn, id) == intrinsic) action(id);
    }
  }
}

}  // namespace

void lower_constant_intrinsics(PassContext& context) {
  for_each_call_of(context, Intrinsic::kIsConstant, [&](InstId call) {
    const Value value = context.fn.operand(call, 1);
    context.edit.replace(
        call, Value::boolean(value.is_constant() && !context.fn.constants().mentions_global(value)));
  });
}

void drop_assumptions(PassContext& context) {
  for_each_call_of(context, Intrinsic::kAssume, [&](InstId call) { context.edit.erase(call); });
}

}  // namespace theriac
