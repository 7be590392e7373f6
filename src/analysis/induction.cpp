#include "analysis/induction.h"

#include "ir/views.h"

namespace theriac {
namespace {

constexpr unsigned kMaxSteps = 64;
constexpr unsigned kMaxTestsPerCounter = 16;
constexpr Flags kNoWrap = Flags::kNsw | Flags::kNuw;

AddRecurrence invariant(const Affine& sum) {
  return {.start = sum, .step = Affine(sum.width(), 0), .no_wrap = kNoWrap};
}

std::optional<AddRecurrence> sum_of(const AddRecurrence& a, const AddRecurrence& b, int64_t factor) {
  const std::optional<Affine> start = a.start.plus(b.start, factor);
  const std::optional<Affine> step = a.step.plus(b.step, factor);
  if (!start || !step) return std::nullopt;
  return AddRecurrence{.base = a.base, .start = *start, .step = *step};
}

std::optional<AddRecurrence> product_of(const AddRecurrence& a, const AddRecurrence& b) {
  if (!b.is_invariant()) return a.is_invariant() ? product_of(b, a) : std::nullopt;
  const std::optional<Affine> start = a.start.times(b.start);
  const std::optional<Affine> step = a.step.times(b.start);
  if (!start || !step) return std::nullopt;
  return AddRecurrence{.start = *start, .step = *step};
}

Flags wrap_flags(const Inst& inst) {
  return inst.op == Opcode::kOr && inst.has(Flags::kDisjoint) ? kNoWrap : inst.flags & kNoWrap;
}

// What the instruction that adds a constant step to a phi says about the direction of the result.
Flags no_wrap_of_increment(const Function& fn, Value next, InstId phi, int64_t step) {
  const Opcode op = fn.op_of(next);
  if (op != Opcode::kAdd && op != Opcode::kSub && op != Opcode::kGetElementPtr) return Flags::kNone;
  if (const std::optional<GepRef> gep = as<GepRef>(fn, next))
    return gep->base() == phi && gep->has(Flags::kNusw) ? Flags::kNuw : Flags::kNone;
  const BinaryRef increment(fn, next);
  if (increment.left() != phi || !increment.right().is_constant()) return Flags::kNone;
  return increment.flags() & ((step > 0) == (op == Opcode::kAdd) ? kNoWrap : Flags::kNsw);
}

}  // namespace

// Zero if the value cannot be described.
uint32_t Inductions::width_of(Value value) const {
  const TypeTable& types = fn_.types();
  const TypeId type = fn_.type_of(value);
  const bool is_plain_pointer =
      types.is_pointer(type) && !types.is_non_integral(type) && types.index_width(type) == types[type].bits;
  const uint32_t width = is_plain_pointer ? types.index_width(type) : types.integer_width(type);
  return width <= 64 ? width : 0;
}

std::optional<InductionVariable> Inductions::induction_variable(LoopId loop, InstId phi) {
  steps_left_ = kMaxSteps;
  std::optional<InductionVariable> found = find_induction_variable(loop, phi);
  if (found && found->no_wrap != kNoWrap) found->no_wrap |= no_wrap_from_tests(loop, *found);
  return found;
}

std::optional<AddRecurrence> Inductions::recurrence(LoopId loop, Value value) {
  steps_left_ = kMaxSteps;
  value = fn_.resolve(value);
  const uint32_t width = width_of(value);
  return width == 0 ? std::nullopt : evaluate(loop, value, {width});
}

// An invariant as one sum, with a pointer's base among the terms.
std::optional<Affine> Inductions::flattened(LoopId loop, Value value) {
  const unsigned steps = steps_left_;
  const std::optional<AddRecurrence> found = recurrence(loop, value);
  steps_left_ = steps;
  if (!found || !found->is_invariant()) return std::nullopt;
  return found->base ? found->start.plus(Affine(found->start.width(), {found->base, false, 1}))
                     : found->start;
}

std::optional<AddRecurrence> Inductions::evaluate(LoopId loop, Value value, View view) {
  const uint32_t width = width_of(value);
  if (width == 0 || fn_.constants().is_undef_or_poison(value)) return std::nullopt;
  if (width >= view.width) view.is_signed = false;
  if (const std::optional<int64_t> number = fn_.constants().signed_value(value))
    return invariant(
        {view.width, view.is_signed ? *number : static_cast<int64_t>(*number & low_mask(width))});

  if (!unknown_phi_ || value != unknown_phi_) {
    // The result of an earlier loop stays whole, so that nothing comes to depend on that loop's insides.
    const LoopId home = loops_.loop_of(fn_.block_of(value));
    const bool is_foreign = home && !loops_.contains(home, loop) && !loops_.contains(loop, home);
    if (value.is_local() && steps_left_ > 0 && !is_foreign) {
      --steps_left_;
      if (const std::optional<AddRecurrence> found = evaluate_instruction(loop, value.inst(), view))
        return found;
    }
    if (!loops_.is_invariant(loop, value)) return std::nullopt;
  }
  if (!fn_.types().is_pointer(fn_.type_of(value))) return invariant({view.width, {value, view.is_signed, 1}});
  AddRecurrence pointer = invariant({view.width, 0});
  pointer.base = value;
  return pointer;
}

std::optional<AddRecurrence> Inductions::evaluate_instruction(LoopId loop, InstId id, View view) {
  const Inst& inst = fn_[id];
  const bool is_extended = width_of(id) < view.width;
  const Value source = is_cast(inst.op) ? UnaryRef(fn_, id).source() : Value{};
  using enum Opcode;
  switch (inst.op) {
    case kAdd:
    case kSub:
    case kOr:
    case kMul:
    case kShl: return evaluate_arithmetic(loop, id, view);
    case kGetElementPtr: return evaluate_address(loop, id, view);
    case kPhi: return evaluate_phi(loop, id, view);
    case kSExt:
      if (is_extended && !view.is_signed) return std::nullopt;
      return evaluate(loop, source, {view.width, true});
    case kZExt: {
      const std::optional<AddRecurrence> found = evaluate(loop, source, {view.width, false});
      return found || !inst.has(Flags::kNonNeg) ? found : evaluate(loop, source, {view.width, true});
    }
    case kTrunc:
      if (is_extended && !inst.has(view.is_signed ? Flags::kNsw : Flags::kNuw)) return std::nullopt;
      return evaluate(loop, source, view);
    case kPtrToInt: {
      if (width_of(source) != view.width || width_of(id) != view.width) return std::nullopt;
      std::optional<AddRecurrence> found = evaluate(loop, source, view);
      const std::optional<Affine> start =
          found ? found->start.plus(Affine(view.width, {found->base, false, 1})) : std::nullopt;
      if (!start) return std::nullopt;
      return AddRecurrence{.start = *start, .step = found->step, .no_wrap = found->no_wrap};
    }
    default: return std::nullopt;
  }
}

std::optional<AddRecurrence> Inductions::evaluate_arithmetic(LoopId loop, InstId id, View view) {
  const Inst& inst = fn_[id];
  const uint32_t width = width_of(id);
  const Flags flags = wrap_flags(inst);
  const Flags needed = view.is_signed ? Flags::kNsw : Flags::kNuw;
  if ((inst.op == Opcode::kOr && flags == Flags::kNone) || (width < view.width && !has(flags, needed)))
    return std::nullopt;
  const std::optional<AddRecurrence> left = evaluate(loop, BinaryRef(fn_, id).left(), view);
  if (!left) return std::nullopt;
  if (inst.op == Opcode::kShl) {
    const uint64_t amount = fn_.constants().unsigned_value(BinaryRef(fn_, id).right()).value_or(width);
    if (amount >= width) return std::nullopt;
    return product_of(*left, invariant({view.width, static_cast<int64_t>(uint64_t{1} << amount)}));
  }
  const std::optional<AddRecurrence> right = evaluate(loop, BinaryRef(fn_, id).right(), view);
  if (!right) return std::nullopt;
  if (inst.op == Opcode::kMul) return product_of(*left, *right);

  std::optional<AddRecurrence> sum = sum_of(*left, *right, inst.op == Opcode::kSub ? -1 : 1);
  // Shifting a sequence by an invariant keeps it from wrapping if the shift itself does not wrap.
  if (sum && width <= view.width &&
      (right->is_invariant() || (left->is_invariant() && inst.op != Opcode::kSub)))
    sum->no_wrap = left->no_wrap & right->no_wrap & (width < view.width ? needed | Flags::kNsw : flags);
  return sum;
}

std::optional<AddRecurrence> Inductions::evaluate_address(LoopId loop, InstId id, View view) {
  const TypeTable& types = fn_.types();
  std::optional<AddRecurrence> sum = evaluate(loop, GepRef(fn_, id).base(), view);
  Flags no_wrap =
      sum && has_any(fn_[id].flags, Flags::kNusw | Flags::kNuw) ? sum->no_wrap & Flags::kNuw : Flags::kNone;
  TypeId element = fn_[id].source_element_type();
  const std::span<const Value> indices = GepRef(fn_, id).indices();
  for (uint32_t i = 0; sum && i < indices.size(); ++i) {
    const Value index = indices[i];
    const Type& outer = types[element];
    if (i > 0 && outer.is_vector()) return std::nullopt;
    if (i > 0 && outer.is_struct()) {
      sum->start = sum->start.plus(static_cast<int64_t>(outer.numbers[index.small_number()]));
      element = outer.members[index.small_number()];
      continue;
    }
    if (i > 0) element = outer.element;
    const std::optional<AddRecurrence> offset = evaluate(loop, index, {view.width, true});
    if (!offset || !types[element].has_fixed_size()) return std::nullopt;
    if (!offset->is_invariant()) no_wrap = Flags::kNone;
    const auto size = static_cast<int64_t>(types[element].alloc_size());
    sum = sum_of(*sum, *offset, size);
    // If there are too many terms, those of the base need not be among them.
    if (const Value base = GepRef(fn_, id).base(); !sum && i == 0 && loops_.is_invariant(loop, base))
      sum = sum_of({.base = base, .start = {view.width, 0}, .step = {view.width, 0}}, *offset, size);
  }
  if (sum) sum->no_wrap = no_wrap;
  return sum;
}

std::optional<InductionVariable> Inductions::find_induction_variable(LoopId loop, InstId phi) {
  const BlockId header = loops_.header(loop);
  const uint32_t width = width_of(phi);
  if (fn_[phi].op != Opcode::kPhi || fn_[phi].block != header || width == 0 || unknown_phi_)
    return std::nullopt;
  InductionVariable found{.phi = phi};
  const std::span<const Edge> edges = fn_.predecessors(header);
  for (uint32_t i = 0; i < edges.size(); ++i) {
    const Value operand = fn_.operand(phi, i);
    const Value earlier =
        std::exchange(loops_.contains(loop, edges[i].block) ? found.next : found.start, operand);
    if (earlier && earlier != operand) return std::nullopt;
  }
  unknown_phi_ = phi;
  const std::optional<AddRecurrence> next = evaluate(loop, found.next, {width});
  unknown_phi_ = {};
  if (!next || !found.start) return std::nullopt;

  const bool is_pointer = fn_.types().is_pointer(fn_[phi].type);
  const std::optional<Affine> step =
      is_pointer ? next->start : next->start.minus(Affine(width, {phi, false, 1}));
  const auto is_outside = [&](const Affine::Term& term) { return loops_.is_invariant(loop, term.value); };
  if (!step || (is_pointer && next->base != phi) || !std::ranges::all_of(step->terms(), is_outside))
    return std::nullopt;
  found.step = *step;
  // The least number is its own negation, so it has no direction.
  if (const std::optional<int64_t> number = step->as_constant(); number && !(step->times(-1) == *step))
    found.no_wrap = no_wrap_of_increment(fn_, found.next, phi, *number);
  return found;
}

// A counter that moves by one cannot wrap while each iteration finds it short of some bound.
Flags Inductions::no_wrap_from_tests(LoopId loop, const InductionVariable& counter) {
  const std::optional<int64_t> step = counter.step.as_constant();
  if ((step != 1 && step != -1) || counter.step.width() == 1 || is_proving_no_wrap_) return Flags::kNone;
  is_proving_no_wrap_ = true;
  Flags proved = Flags::kNone;
  BlockId block = loops_.latch(loop);
  for (unsigned i = 0; i < kMaxTestsPerCounter && loops_.contains(loop, block);
       ++i, block = dominators_.parent(block)) {
    const std::optional<ExitTest> test = exit_test(loop, block);
    if (!test || (test->varying != counter.phi && test->varying != counter.next)) continue;
    for (const Flags flag : {Flags::kNuw, Flags::kNsw}) {
      Predicate short_of = flag == Flags::kNuw ? Predicate::kUlt : Predicate::kSlt;
      if (step == -1) short_of = swapped(short_of);
      if (test->predicate != short_of && test->predicate != Predicate::kNe) continue;
      // A test of the phi comes before the step. Otherwise the first step needs a reason of its own.
      const std::optional<Affine> start = flattened(loop, counter.start);
      const std::optional<Affine> bound = flattened(loop, test->bound);
      if ((test->varying == counter.phi && test->predicate == short_of) ||
          (start && bound && holds_on_entry(loop, short_of, *start, *bound)))
        proved |= flag;
    }
  }
  is_proving_no_wrap_ = false;
  return proved;
}

std::optional<AddRecurrence> Inductions::evaluate_phi(LoopId loop, InstId phi, View view) {
  std::optional<InductionVariable> found = find_induction_variable(loop, phi);
  if (!found) return std::nullopt;
  const uint32_t width = width_of(phi);
  const Flags needed = view.is_signed ? Flags::kNsw : Flags::kNuw;
  if (width < view.width && !has(found->no_wrap, needed)) found->no_wrap |= no_wrap_from_tests(loop, *found);

  std::optional<AddRecurrence> result = evaluate(loop, found->start, view);
  if (!result) return std::nullopt;
  if (width == view.width) {
    result->step = found->step;
    result->no_wrap = found->no_wrap;
    return result;
  }
  if (const std::optional<int64_t> step = found->step.as_constant();
      step && (width > view.width || has(found->no_wrap, needed))) {
    result->step = {view.width, *step};
    result->no_wrap = width > view.width ? Flags::kNone : needed | Flags::kNsw;
    return result;
  }
  // A step that is no constant can be extended along with the addition.
  const std::optional<BinaryRef> next = as_binary(fn_, Opcode::kAdd, found->next);
  if (!next || (width < view.width && !next->has(needed)) || (next->left() != phi && next->right() != phi))
    return std::nullopt;
  const std::optional<AddRecurrence> step =
      evaluate(loop, next->left() == phi ? next->right() : next->left(), view);
  if (!step || !step->is_invariant()) return std::nullopt;
  return AddRecurrence{.start = result->start, .step = step->start};
}

}  // namespace theriac
