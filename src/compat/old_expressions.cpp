#include "compat/old_expressions.h"

#include "base/error.h"
#include "base/hash_map.h"
#include "base/small_vector.h"
#include "ir/builder.h"
#include "ir/targets.h"
#include "semantics/fold.h"

namespace theriac {
namespace {

bool is_compound(ConstantKind kind) {
  return kind == ConstantKind::kExpression || kind == ConstantKind::kAggregate ||
         kind == ConstantKind::kSplat;
}

bool holds(const ConstantPool& constants, Value value, bool (*is_sought)(Opcode)) {
  if (!is_compound(constants.kind(value))) return false;
  const Constant& constant = constants[value];
  return (constant.kind == ConstantKind::kExpression && is_sought(constant.op)) ||
         std::ranges::any_of(constant.operands,
                             [&](Value part) { return holds(constants, part, is_sought); });
}

Value expand(Module& module, Builder& build, Value value) {
  ConstantPool& constants = module.constants;
  if (!is_compound(constants.kind(value))) return value;
  const Constant& constant = constants[value];
  const bool is_expression = constant.kind == ConstantKind::kExpression;
  SmallVector<Value> parts;
  for (const Value part : constant.operands) parts.push_back(expand(module, build, part));
  if (std::ranges::equal(parts, constant.operands) && (!is_expression || is_constant_opcode(constant.op)))
    return value;
  if (is_expression) return build.insert({constant.op, constant.type, constant.flags, constant.extra}, parts);

  const Type& type = module.types[constant.type];
  const Value poison = constants.poison(constant.type);
  Value whole = poison;
  for (uint32_t i = 0; i < parts.size(); ++i) {
    whole = build.insert({type.is_vector() ? Opcode::kInsertElement : Opcode::kInsertValue, constant.type},
                         {whole, parts[i], constants.integer(kI32, i)});
  }
  if (constant.kind != ConstantKind::kSplat) return whole;
  const Value mask = constants.zero(module.types.with_shape_of(constant.type, kI32));
  return build.insert({Opcode::kShuffleVector, constant.type}, {whole, poison, mask});
}

// A phi's operand is computed at the end of its predecessor, once for all edges from there.
void expand_in_phi(Editor& edit, InstId phi) {
  const Function& fn = edit.function();
  HashMap<BlockId, Value> computed;
  for (uint32_t i = 0; i < fn.operand_count(phi); ++i) {
    const Value entry = fn.operand(phi, i);
    if (!holds_old_expression(fn.constants(), entry)) continue;
    const BlockId from = fn.predecessors(fn[phi].block)[i].block;
    const bool may_trap = holds(fn.constants(), entry, is_integer_division) && !fn.single_successor(from);
    if (may_trap || is_exception_pad(fn[fn.terminator(from)].op)) {
      throw InputError(
          fn.annotations(phi).source_offset,
          "a constant expression in this phi no longer exists; compute it in a block on its edge");
    }
    Builder build(edit, fn.terminator(from));
    Value& value = computed[from];
    if (!value) value = expand(fn.module(), build, entry);
    edit.set_operand(phi, i, value);
  }
}

}  // namespace

bool is_constant_opcode(Opcode op) {
  using enum Opcode;
  constexpr std::array kRemaining = {
      kAdd,     kSub,           kXor,           kTrunc,          kPtrToInt,      kPtrToAddr,    kIntToPtr,
      kBitCast, kAddrSpaceCast, kGetElementPtr, kExtractElement, kInsertElement, kShuffleVector};
  return std::ranges::find(kRemaining, op) != kRemaining.end();
}

bool holds_old_expression(const ConstantPool& constants, Value value) {
  return holds(constants, value, [](Opcode op) { return !is_constant_opcode(op); });
}

Value fold_old_expression(Module& module, Value expression) {
  if (module.constants.kind(expression) != ConstantKind::kExpression) return expression;
  const Constant& constant = module.constants[expression];
  SmallVector<Value> operands;
  for (const Value operand : constant.operands) {
    // An operand that is still an old expression could not be folded when it was read.
    if (holds_old_expression(module.constants, operand)) return {};
    // The value of an inner expression, such as an address, may depend on the layout.
    if (module.constants.kind(operand) == ConstantKind::kExpression && !has_known_layout(module)) return {};
    const Value folded = fold_old_expression(module, operand);
    operands.push_back(folded ? folded : operand);
  }
  return fold(module, constant.op, constant.flags, constant.type, constant.extra, operands);
}

void expand_old_expressions(Editor& edit) {
  const Function& fn = edit.function();
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (fn[id].op == Opcode::kPhi) {
        expand_in_phi(edit, id);
        continue;
      }
      for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
        if (!holds_old_expression(fn.constants(), fn.operand(id, i))) continue;
        if (is_exception_pad(fn[id].op))
          throw InputError(fn.annotations(id).source_offset,
                           "a constant expression in this pad no longer exists");
        Builder build(edit, id);
        edit.set_operand(id, i, expand(fn.module(), build, fn.operand(id, i)));
      }
    }
  }
}

}  // namespace theriac
