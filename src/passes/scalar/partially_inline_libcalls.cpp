// Computes `pow(x, 2)` as `x * x`. The call stays on a cold path, to set `errno` if the product has
// overflowed or underflowed.
#include "analysis/library.h"
#include "base/float.h"
#include "ir/builder.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

constexpr std::array<uint32_t, 2> kLikelyWeights = {2000, 1};

void inline_square(Editor& edit, InstId call) {
  const Function& fn = edit.function();
  const TypeId type = fn[call].type;
  const auto bits = static_cast<uint32_t>(fn.types()[type].bits);
  const auto exponent = [&](uint64_t number) {
    return fn.constants().integer(WideInt(bits, number << (float_precision(fn.types()[type].format) - 1)));
  };
  const uint64_t normal_exponents = type == kDouble ? 2046 : 254;
  const BlockId block = fn[call].block;
  const BlockId rest = edit.split_before(fn.next(call));
  const InstId slow_call = edit.clone(call);
  edit.insert_before(call, slow_call);
  edit.split_before(slow_call);

  const InstId branch = fn.terminator(block);
  Builder builder(edit, branch);
  const Value base = builder.freeze(CallRef(fn, call).argument(0));
  const Value square = builder.binary(Opcode::kFMul, base, base);
  // The lowest normal exponent is left out, because a tiny product may have been rounded up to it.
  const Value excess =
      builder.binary(Opcode::kSub, builder.cast(Opcode::kBitCast, square, TypeId(bits)), exponent(2));
  edit.set_operands(
      branch, {builder.compare(Predicate::kUlt, builder.freeze(excess), exponent(normal_exponents - 1))});
  edit.add_edge(block, rest);
  edit.swap_successors(block, 0, 1);
  set_branch_weights(edit, branch, kLikelyWeights);
  edit.replace(call, square);
}

}  // namespace

void run_partially_inline_libcalls(PassContext& context) {
  const Function& fn = context.fn;
  if ((!fn.module().find_global("pow") && !fn.module().find_global("powf")) ||
      fn.attributes().has_any({Attribute::kOptSize, Attribute::kMinSize}))
    return;
  std::vector<InstId> calls;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kCall && fn[id].use_count != 0 && fn[id].call().tail != TailKind::kMustTail &&
          is_square_by_pow(fn, id))
        calls.push_back(id);
    }
  }
  // Backwards, so that each split moves few instructions.
  for (size_t i = calls.size(); i-- > 0;) inline_square(context.edit, calls[i]);
  context.count({"partially-inline-libcalls", "squares computed in line"}, calls.size());
}

}  // namespace theriac
