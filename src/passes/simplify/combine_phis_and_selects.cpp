// Phis, the operations on phis and selects of constants, and branches.
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/simplify/combiner.h"
#include "semantics/fold.h"

namespace theriac::simplify {
namespace {

// The phis that are searched for the single value behind a web of them.
constexpr size_t kMaxWebSize = 8;
constexpr size_t kMaxPushedOperands = 32;
constexpr uint32_t kFirstEdge = 0;
// `fold_into_phi_or_select` varies an instruction's first operand, and needs the others to be constants.
constexpr uint32_t kVaryingOperand = 0;

// The only value that flows into the phi from outside the phis that feed it, or none.
Value only_source(const Function& fn, InstId root) {
  SmallVector<InstId, kMaxWebSize> web = {root};
  Value source;
  for (size_t i = 0; i < web.size(); ++i) {
    for (const Value operand : fn.operands(web[i])) {
      if (const InstId phi = fn.as(Opcode::kPhi, operand)) {
        if (std::ranges::count(web, phi) != 0) continue;
        if (web.size() == kMaxWebSize) return {};
        web.push_back(phi);
      } else if (source && source != operand) {
        return {};
      } else {
        source = operand;
      }
    }
  }
  return source;
}

// What an instruction whose other operands are constants gives when its first is `value`, if that
// takes no new instruction.
Value result_for(const Function& fn, InstId id, Value value) {
  const Inst& inst = fn[id];
  if (value.is_constant()) {
    SmallVector<Value, 4> operands(fn.operands(id));
    operands[kVaryingOperand] = value;
    return fold_wrapping(fn.module(), inst.operation(), operands);
  }
  const Value narrow = source_of(fn, Opcode::kZExt, value);
  const bool undoes_extension =
      inst.op == Opcode::kTrunc || (inst.op == Opcode::kICmp && inst.predicate() == Predicate::kNe &&
                                    fn.constants().is_zero(CompareRef(fn, id).right()));
  return narrow && undoes_extension && fn.type_of(narrow) == inst.type ? narrow : Value{};
}

InstId apply_before(Editor& edit, InstId place, InstId id, Value operand) {
  const InstId copy = edit.clone(id);
  edit.set_operand(copy, kVaryingOperand, operand);
  edit.insert_before(place, copy);
  return copy;
}

Value push_into_select(Editor& edit, InstId id, SelectRef select) {
  const Function& fn = edit.function();
  if (fn.type_of(select.condition()) != kI1) return {};
  std::array<Value, 2> arms = {result_for(fn, id, select.if_true()), result_for(fn, id, select.if_false())};
  const bool is_test = fn[id].type == kI1;
  if (arms[0] && arms[1] ? !is_test && !fn.has_one_use(select.id()) : !is_test || !(arms[0] || arms[1]))
    return {};
  for (uint32_t i = 0; i < 2; ++i) {
    if (!arms[i] && (!fn.has_one_use(select.id()) || !is_speculatable(fn, id))) return {};
    if (!arms[i]) arms[i] = apply_before(edit, id, id, select.arms()[i]);
  }
  const InstId result = Builder(edit, id).select(select.condition(), arms[0], arms[1]);
  edit.set_attachment(result, AttachmentKind::kProf, fn.attachment(select.id(), AttachmentKind::kProf));
  return result;
}

// Clang takes each exception apart and puts it together again for `resume`. With phis of whole
// exceptions instead, those steps cancel.
Value merge_exceptions(Editor& edit, InstId phi) {
  const Function& fn = edit.function();
  const InstId first = fn.as(Opcode::kExtractValue, fn.operand(phi, kFirstEdge));
  if (!first || !fn.global().personality) return {};
  SmallVector<Value> exceptions;
  for (const Value operand : fn.operands(phi)) {
    const std::optional<ExtractValueRef> extract = as<ExtractValueRef>(fn, operand);
    if (!extract || !std::ranges::equal(extract->path(), ExtractValueRef(fn, first).path())) return {};
    const Value whole = exceptions.emplace_back(extract->aggregate());
    const bool is_exception = fn.op_of(whole) == Opcode::kLandingPad ||
                              (fn.op_of(whole) == Opcode::kPhi &&
                               fn.op_of(fn.operand(whole.inst(), kFirstEdge)) != Opcode::kInsertValue);
    if (!is_exception || fn.type_of(whole) != fn.type_of(exceptions[0])) return {};
  }
  const InstId merged =
      edit.create({Opcode::kPhi, fn.type_of(exceptions[0])}, exceptions, fn.annotations(phi));
  edit.insert_before(phi, merged);
  return apply_before(edit, fn.first_insertion_point(fn[phi].block), first, merged);
}

}  // namespace

Value Combiner::fold_phi(InstId phi) const {
  Value common;
  Value skipped;
  bool has_phi_operand = false;
  bool is_uniform = true;
  for (const Value operand : fn.operands(phi)) {
    if (operand == phi) continue;
    if (fn.constants().is_undef_or_poison(operand)) {
      if (!skipped || fn.constants().is_undef(operand)) skipped = operand;
      continue;
    }
    has_phi_operand |= fn.op_of(operand) == Opcode::kPhi;
    is_uniform &= !common || common == operand;
    common = operand;
  }
  if (!common) return skipped ? skipped : fn.constants().poison(fn[phi].type);
  const BlockId block = fn[phi].block;
  if (!is_uniform) {
    common = has_phi_operand && !skipped ? only_source(fn, phi) : Value{};
    return common && dominators.is_available_in(common, block) ? common : Value{};
  }
  if (skipped) {
    const bool may_stand_in = fn.constants().is_poison(skipped) || facts.is_never_poison(common);
    return may_stand_in && dominators.is_available_in(common, block) ? common : Value{};
  }
  // A value on every edge dominates the phi, except in a cycle that has just become unreachable.
  const BlockId home = fn.block_of(common);
  return !home || dominators.preorder_position(home) < dominators.preorder_position(block) ? common : Value{};
}

// A phi of widened booleans becomes a phi of booleans, which a branch can be threaded through.
Value Combiner::combine_phi(InstId phi) {
  if (const Value split = split_aggregate_phi_or_select(phi)) return split;
  if (const Value merged = merge_exceptions(edit, phi)) return merged;
  const TypeId type = fn[phi].type;
  if (type != kI8 && type != kI32) return {};
  SmallVector<Value> narrow;
  SmallVector<BlockId> extending;
  const std::span<const Edge> edges = fn.predecessors(fn[phi].block);
  for (const Value operand : fn.operands(phi)) {
    const Value source = source_of(fn, Opcode::kZExt, operand);
    if (source && fn.type_of(source) == kI1 && fn.has_one_use(operand) &&
        !fn[operand.inst()].has(Flags::kNonNeg)) {
      extending.push_back(edges[narrow.size()].block);
      narrow.push_back(source);
    } else if (operand.is_small() && (operand.small_number() & ~1) == 0) {
      narrow.push_back(Value::boolean(operand.small_number() == 1));
    } else {
      return {};
    }
  }
  if (extending.empty()) return {};
  // `fold_into_phi_or_select` would move a single extension back.
  const auto comes_from_above = [&](Edge edge) {
    return dominators.preorder_position(edge.block) < dominators.preorder_position(fn[phi].block);
  };
  if (extending.size() == 1 && ends_in_jump(fn, extending[0]) && edges.size() <= kMaxPushedOperands &&
      std::ranges::all_of(edges, comes_from_above))
    return {};
  const InstId boolean = edit.create({Opcode::kPhi, kI1}, narrow, fn.annotations(phi));
  edit.insert_before(phi, boolean);
  return Builder(edit, fn.first_insertion_point(fn[phi].block)).cast(Opcode::kZExt, boolean, type);
}

// op(phi(a, b), c) becomes phi(op(a, c), op(b, c)) if at most one of those takes an instruction.
Value Combiner::fold_into_phi_or_select(InstId id) {
  const Value choice = fn.operand(id, kVaryingOperand);
  if (choice.is_constant()) return is_binary(fn[id].op) ? fold_into_selected_constants(id) : Value{};
  const Opcode op = fn.op_of(choice);
  if ((op != Opcode::kPhi && op != Opcode::kSelect) ||
      !std::ranges::all_of(fn.operands(id).subspan(kVaryingOperand + 1), &Value::is_constant))
    return {};
  if (op == Opcode::kSelect) return push_into_select(edit, id, SelectRef(fn, choice));

  const InstId phi = choice.inst();
  const BlockId block = fn[phi].block;
  if (!fn.has_one_use(phi) || fn.operand_count(phi) > kMaxPushedOperands) return {};
  SmallVector<Value> results;
  std::optional<uint32_t> remaining;
  for (uint32_t i = 0; i < fn.operand_count(phi); ++i) {
    const BlockId from = fn.predecessors(block)[i].block;
    // Around a loop this would go on for ever.
    if (dominators.preorder_position(from) >= dominators.preorder_position(block)) return {};
    results.push_back(result_for(fn, id, fn.operand(phi, i)));
    if (results.back()) continue;
    if (remaining || !ends_in_jump(fn, from) || fn[id].block != block || !is_speculatable(fn, id)) return {};
    remaining = i;
  }
  if (remaining) {
    const InstId jump = fn.terminator(fn.predecessors(block)[*remaining].block);
    results[*remaining] = apply_before(edit, jump, id, fn.operand(phi, *remaining));
  }
  const InstId result = edit.create({Opcode::kPhi, fn[id].type}, results, fn.annotations(phi));
  edit.insert_before(phi, result);
  return result;
}

// The same for a select of constants in any position, and for intrinsics.
Value Combiner::fold_into_selected_constants(InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  const std::span<const Value> operands =
      intrinsic != Intrinsic::kNone ? CallRef(fn, id).arguments() : fn.operands(id);
  const auto varying = std::ranges::find_if(operands, &Value::is_local);
  const std::optional<SelectRef> select =
      varying != operands.end() ? as<SelectRef>(fn, *varying) : std::nullopt;
  if (!select || !fn.has_one_use(select->id()) || fn.type_of(select->condition()) != kI1) return {};
  std::array<Value, 2> results;
  for (size_t i = 0; i < 2; ++i) {
    SmallVector<Value, 4> constants(operands);
    constants[static_cast<size_t>(varying - operands.begin())] = select->arms()[i];
    results[i] = intrinsic != Intrinsic::kNone
                     ? fold_intrinsic(fn.module(), intrinsic, fn[id].flags, fn[id].type, constants)
                     : fold_wrapping(fn.module(), fn[id].operation(), constants);
    if (!results[i]) return {};
  }
  const InstId result = Builder(edit, id).select(select->condition(), results[0], results[1]);
  edit.set_attachment(result, AttachmentKind::kProf, fn.attachment(select->id(), AttachmentKind::kProf));
  return result;
}

Value Combiner::combine_branch(InstId branch) {
  if (!BranchRef::matches(fn, branch)) return {};
  const Value source = BranchRef(fn, branch).condition();
  const Opcode op = fn.op_of(source);
  if (fn[branch].op == Opcode::kBr) {
    if (op != Opcode::kXor || BinaryRef(fn, source).right() != kTrue) return {};
    edit.set_operand(branch, BranchRef::kCondition, BinaryRef(fn, source).left());
    swap_branch_targets(edit, fn[branch].block);
    return branch;
  }

  // A switch on x + c, or on an extension of x, is one on x.
  ConstantPool& constants = fn.constants();
  const std::optional<WideInt> addend =
      op == Opcode::kAdd ? constants.integer_value(BinaryRef(fn, source).right()) : std::nullopt;
  if (!addend && op != Opcode::kZExt && op != Opcode::kSExt) return {};
  SmallVector<Value> operands = {addend ? BinaryRef(fn, source).left() : UnaryRef(fn, source).source()};
  const uint32_t width = fn.types().integer_width(fn.type_of(operands[0]));
  for (const Value label : BranchRef(fn, branch).labels()) {
    const WideInt number = constants.integer_value(label).value_or(WideInt());
    const WideInt inner = addend ? number - *addend : number.trunc(width);
    if (!addend && number != (op == Opcode::kZExt ? inner.zext(number.width()) : inner.sext(number.width())))
      return {};
    operands.push_back(constants.integer(inner));
  }
  edit.set_operands(branch, operands);
  return branch;
}

}  // namespace theriac::simplify
