#include "passes/sroa/variables.h"

#include "cfg/dominators.h"
#include "ir/builder.h"

namespace theriac::sroa {

Variable& Variables::add(TypeId type, std::string_view name, bool is_in_program_order) {
  if (count_ == variables_.size()) variables_.emplace_back();
  Variable& variable = variables_[count_++];
  variable.type = type;
  variable.name = name;
  variable.is_in_program_order = is_in_program_order;
  variable.accesses.clear();
  variable.descriptions.clear();
  return variable;
}

void Variables::promote_all() {
  // All are sorted first, because each new phi would have its block renumbered.
  for (size_t i = 0; i < count_; ++i) {
    if (!variables_[i].is_in_program_order) sort(variables_[i]);
  }
  for (size_t i = 0; i < count_; ++i) promote(variables_[i]);
  context_.count({"sroa", "values promoted to registers"}, count_);
  count_ = 0;
}

void Variables::sort(Variable& variable) {
  const DominatorTree& dominators = context_.analyses.dominators();
  const auto comes_first = [&](const Variable::Access& a, const Variable::Access& b) {
    const BlockId first = fn_[a.place].block;
    const BlockId second = fn_[b.place].block;
    if (first != second) return dominators.preorder_position(first) < dominators.preorder_position(second);
    return fn_.comes_before(a.place, b.place);
  };
  if (!std::ranges::is_sorted(variable.accesses, comes_first))
    std::ranges::stable_sort(variable.accesses, comes_first);
}

void Variables::promote(const Variable& variable) {
  builder_.start(fn_.constants().undef(variable.type), variable.name);
  exposed_loads_.clear();
  BlockId block;
  Value current;
  for (const auto& [place, load, stored] : variable.accesses) {
    if (fn_[place].block != block) current = {};
    block = fn_[place].block;
    if (stored) {
      current = stored;
      builder_.define(block, stored);
      describe(variable, place, stored);
    } else if (current) {
      replace(load, current);
    } else {
      exposed_loads_.push_back(load);
    }
  }
  for (const InstId load : exposed_loads_) replace(load, builder_.value_on_entry(fn_[load].block));
  for (const InstId phi : builder_.new_phis()) describe(variable, phi, phi);
}

// Rust's optional pointers are tested for null, and often only this load knew better.
void Variables::replace(InstId load, Value value) {
  if (fn_.attachment(load, AttachmentKind::kNonNull) && fn_.attachment(load, AttachmentKind::kNoUndef) &&
      value.is_local()) {
    Builder builder(context_.edit, load);
    const InstId is_valid = builder.compare(Predicate::kNe, value, fn_.constants().zero(fn_[load].type));
    builder.intrinsic(Intrinsic::kAssume, kVoid, {is_valid});
  }
  context_.edit.replace(load, value);
}

void Variables::describe(const Variable& variable, InstId place, Value value) {
  if (variable.descriptions.empty() || fn_.constants().is_undef(value)) return;
  for (const DebugRecord& record : variable.descriptions)
    context_.edit.insert_record(fn_[place].block, place, context_.edit.create_record(record, {&value, 1}));
}

}  // namespace theriac::sroa
