#include "passes/util/ssa_repair.h"

#include "cfg/dominators.h"
#include "ir/records.h"

namespace theriac {

void SsaRepair::add_copy(InstId original, InstId copy) {
  if (fn_[original].type == kVoid) return;
  if (!variable_of_.contains(original)) {
    variables_.push_back({original});
    variable_of_[original] = static_cast<uint32_t>(variables_.size());
  }
  const uint32_t number = variable_of_.get(original);
  variable_of_[copy] = number;
  variables_[number - 1].copies.push_back(copy);
}

void SsaRepair::find_uses() {
  for (const BlockId block : fn_.blocks()) {
    for (InstId id = fn_.first(block); id; id = fn_.next(id)) {
      const std::span<const Value> operands = fn_.operands(id);
      for (uint32_t i = 0; i < operands.size(); ++i) {
        const uint32_t number = operands[i].is_local() ? variable_of_.get(operands[i].inst()) : 0;
        if (number == 0 || operands[i] != variables_[number - 1].original) continue;
        const Use use{id, i};
        const bool follows_original =
            block_of_use(fn_, use) == fn_.block_of(operands[i]) &&
            (fn_[id].op == Opcode::kPhi || fn_.comes_before(operands[i].inst(), id));
        if (!follows_original) variables_[number - 1].uses.push_back(use);
      }
    }
  }
}

void SsaRepair::repair(const Variable& variable) {
  const InstId original = variable.original;
  builder_.start(fn_.constants().poison(fn_[original].type), fn_.name(original));
  builder_.define(fn_[original].block, original);
  for (const InstId copy : variable.copies) builder_.define(fn_[copy].block, copy);
  for (const Use use : variable.uses) {
    const BlockId block = block_of_use(fn_, use);
    const bool is_phi = fn_[use.user].op == Opcode::kPhi;
    context_.edit.set_operand(use.user, use.position,
                              is_phi ? builder_.value_on_exit(block) : builder_.value_on_entry(block));
  }
}

// A record may not cause a phi, or debug info would change the code. Where the original no longer
// reaches it, the variable is shown as optimized out.
void SsaRepair::repair_records() {
  for (const BlockId block : fn_.blocks()) {
    const auto is_lost = [&](Value operand) {
      return operand.is_local() && variable_of_.contains(operand.inst()) && fn_.block_of(operand) != block &&
             !context_.analyses.dominators().dominates(fn_.block_of(operand), block);
    };
    const auto repair_record = [&](RecordId id) {
      SmallVector<Value, 4> operands(fn_.operands(id));
      for (Value& operand : operands) {
        if (is_lost(operand)) operand = fn_.constants().poison(fn_.type_of(operand));
      }
      context_.edit.set_record(id, fn_[id], operands);
    };
    for_each_record(fn_, block, [&](InstId /*after*/, RecordId id) {
      if (std::ranges::any_of(fn_.operands(id), is_lost)) repair_record(id);
    });
  }
}

void SsaRepair::run() {
  if (variables_.empty()) return;
  find_uses();
  for (const Variable& variable : variables_) {
    if (!variable.uses.empty()) repair(variable);
  }
  if (fn_.has_records()) repair_records();
  variables_.clear();
  variable_of_.clear();
}

}  // namespace theriac
