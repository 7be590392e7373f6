// Turns `llvm.expect` into weights on the branches that test it, and then into its first argument.
#include <bit>

#include "ir/call.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

constexpr uint32_t kLikelyWeight = 2000;
constexpr double kWeightOfCertainty = 1 << 30;

struct Expectation {
  Value value;
  uint32_t likely = kLikelyWeight;
  uint32_t otherwise = 1;
};

bool is_expect(const Function& fn, Value value) {
  const Intrinsic intrinsic = intrinsic_of(fn, value);
  return intrinsic == Intrinsic::kExpect || intrinsic == Intrinsic::kExpectWithProbability;
}

// What a condition is expected to be: it is the call itself, or compares the call with a constant.
std::optional<Expectation> expectation_of(const Function& fn, Value condition) {
  const std::optional<CompareRef> compare = as_icmp(fn, condition);
  const Value call = compare ? compare->left() : condition;
  if (!is_expect(fn, call)) return std::nullopt;
  Expectation expected{IntrinsicRef(fn, call).argument(1)};
  if (!fn.constants().is_integer(expected.value)) return std::nullopt;
  if (intrinsic_of(fn, call) == Intrinsic::kExpectWithProbability) {
    const std::optional<WideInt> bits = fn.constants().float_bits(IntrinsicRef(fn, call).argument(2));
    const double probability = bits ? std::bit_cast<double>(bits->low_word()) : -1;
    if (!(probability >= 0 && probability <= 1)) return std::nullopt;
    expected.likely = 1 + static_cast<uint32_t>(probability * kWeightOfCertainty);
    expected.otherwise = 1 + static_cast<uint32_t>((1 - probability) * kWeightOfCertainty);
  }
  if (!compare) return expected;
  const Predicate predicate = compare->predicate();
  if (!is_equality(predicate) || !fn.constants().is_integer(compare->right())) return std::nullopt;
  expected.value = Value::boolean((expected.value == compare->right()) == (predicate == Predicate::kEq));
  return expected;
}

void weigh_branch(PassContext& context, BlockId block) {
  const Function& fn = context.fn;
  const InstId last = fn.terminator(block);
  if (!ends_in_branch(fn, block) || fn.successors(block).size() < 2) return;
  const std::optional<Expectation> expected = expectation_of(fn, BranchRef(fn, last).condition());
  if (!expected) return;
  SmallVector<uint32_t> weights(fn.successors(block).size(), expected->otherwise);
  weights[successor_taken(fn, block, expected->value).value_or(0)] = expected->likely;
  set_branch_weights(context.edit, last, weights);
  context.count({"lower-expect", "branches weighted"});
}

}  // namespace

void run_lower_expect(PassContext& context) {
  const Function& fn = context.fn;
  SmallVector<InstId> calls;
  for (const BlockId block : fn.blocks()) {
    for (InstId id = fn.first(block); id; id = fn.next(id)) {
      if (is_expect(fn, id)) calls.push_back(id);
    }
  }
  if (calls.empty()) return;
  for (const BlockId block : fn.blocks()) weigh_branch(context, block);
  for (const InstId call : calls) context.edit.replace(call, IntrinsicRef(fn, call).argument(0));
}

}  // namespace theriac
