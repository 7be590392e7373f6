#include "passes/util/draft.h"

#include "ir/builder.h"
#include "ir/views.h"
#include "semantics/fold.h"

namespace theriac {
namespace {

// A larger gain than this changes no decision.
constexpr size_t kMaxCountedDeaths = 80;

}  // namespace

bool is_plain_arithmetic_call(const Function& fn, Value value) {
  if (!only_computes(intrinsic_of(fn, value))) return false;
  const CallRef call(fn, value.inst());
  const AttributeSet& result = call.site_attributes(kResultSlot);
  return !call.has_bundles() && call.tail() != TailKind::kMustTail && !call.has(Attribute::kStrictFp) &&
         result == AttributeSet{} &&
         fn.module().attributes[call.site().attributes].size() <= parameter_slot(0);
}

Draft::Item Draft::add(const Operation& operation, std::span<const Item> operands, Intrinsic intrinsic) {
  if (std::ranges::count(operands, Item()) != 0) return {};
  if (std::ranges::all_of(operands, [](Item item) { return item.value_.is_constant(); })) {
    SmallVector<Value, 3> constants;
    for (const Item item : operands) constants.push_back(item.value_);
    const Value folded =
        intrinsic == Intrinsic::kNone
            ? fold_wrapping(fn_.module(), operation, constants)
            : fold_intrinsic(fn_.module(), intrinsic, operation.flags, operation.type, constants);
    if (folded) return folded;
  }
  const auto same = std::ranges::find_if(steps_, [&](const Step& step) {
    return step.operation == operation && step.intrinsic == intrinsic &&
           std::ranges::equal(step.operands, operands);
  });
  Item item;
  item.step_ = static_cast<uint32_t>(same - steps_.begin()) + 1;
  if (same == steps_.end()) steps_.push_back({operation, intrinsic, SmallVector<Item, 3>(operands), {}});
  return item;
}

Draft::Item Draft::add_like(InstId model, TypeId type, Flags flags, std::span<const Item> operands) {
  const Inst& inst = fn_[model];
  return add({inst.op, type, flags, inst.op == Opcode::kCall ? 0 : inst.extra}, operands,
             intrinsic_of(fn_, model));
}

void Draft::collect(Item item, SmallVector<Item, 16>& reached) const {
  if (item.value_.is_constant() || std::ranges::count(reached, item) != 0) return;
  reached.push_back(item);
  if (item.step_ == 0) return;
  for (const Item operand : steps_[item.step_ - 1].operands) collect(operand, reached);
}

int Draft::gain(Item result) const {
  SmallVector<Item, 16> reached;
  collect(result, reached);
  SmallVector<InstId, 16> dying = {root_};
  SmallVector<Value, 32> dropped_uses;
  for (size_t i = 0; i < dying.size() && dying.size() < kMaxCountedDeaths; ++i) {
    for (const Value operand : fn_.operands(dying[i])) {
      if (fn_.block_of(operand) != fn_[root_].block || std::ranges::count(reached, Item(operand)) != 0)
        continue;
      if (!is_pure(fn_.op_of(operand)) && !only_computes(intrinsic_of(fn_, operand))) continue;
      dropped_uses.push_back(operand);
      if (std::ranges::count(dropped_uses, operand) == fn_[operand.inst()].use_count)
        dying.push_back(operand.inst());
    }
  }
  return static_cast<int>(std::ssize(dying) -
                          std::ranges::count_if(reached, [](Item item) { return item.step_ != 0; }));
}

Value Draft::make(Item item) {
  if (item.step_ == 0) return item.value_;
  Step& step = steps_[item.step_ - 1];
  if (step.made) return step.made;
  SmallVector<Value, 3> operands;
  for (const Item operand : step.operands) operands.push_back(make(operand));
  Builder builder(edit_, root_);
  if (step.intrinsic == Intrinsic::kNone) return step.made = builder.insert(step.operation, operands);
  const InstId call = builder.intrinsic(step.intrinsic, step.operation.type, operands);
  edit_.set_flags(call, step.operation.flags);
  return step.made = call;
}

Value Draft::commit(Item result, int least_gain) {
  return result && result != Item(root_) && gain(result) >= least_gain ? make(result) : Value{};
}

}  // namespace theriac
