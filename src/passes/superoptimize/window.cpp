#include "passes/superoptimize/window.h"

#include "passes/util/draft.h"
#include "passes/util/expression.h"

namespace theriac::superoptimize {
namespace {

constexpr unsigned kMaxOpenEntries = 10;
constexpr unsigned kMaxInputs = 4;
// An instruction that stays is opened only to find what it has in common with the others.
constexpr unsigned kMaxDistance = 2;
constexpr unsigned kMaxConditionDepth = 3;
// The decision diagram of a product or quotient grows exponentially with the width of the smaller operand.
constexpr uint32_t kMaxFactorWidth = 8;

uint32_t lane_width(const Function& fn, TypeId type) {
  return fn.types().integer_width(fn.types().scalar(type));
}

bool fits(const Function& fn, TypeId type) { return lane_width(fn, type) - 1 < kMaxWidth; }

bool is_plain_call(const Function& fn, InstId call) {
  const CallSite& site = fn.module().call_sites[fn[call].call().site];
  return !site.bundles && fn[call].call().tail != TailKind::kMustTail;
}

// An extraction stands for the `with.overflow` call that it reads.
std::span<const Value> arguments_of(const Function& fn, InstId id) {
  return inputs_of(fn, fn[id].op == Opcode::kExtractValue ? ExtractValueRef(fn, id).aggregate().inst() : id);
}

// An attribute or attachment such as `range` may make a call poison.
bool has_hidden_promise(const Function& fn, InstId id) {
  if (fn[id].op == Opcode::kExtractValue) id = ExtractValueRef(fn, id).aggregate().inst();
  return fn[id].op == Opcode::kCall && (CallRef(fn, id).site().attributes || fn.annotations(id).attachments);
}

bool has_small_factor(const Function& fn, InstId id) {
  const Value factor = arguments_of(fn, id).back();
  const std::optional<WideInt> number = lane_number(fn, factor);
  return (number ? number->abs().active_bits() : lane_width(fn, fn.type_of(factor))) <= kMaxFactorWidth;
}

bool is_number(const Function& fn, Value value) {
  return value.is_small() || (!value.is_local() && lane_number(fn, value));
}

// Programs are full of sums, masks and shifts that cannot be shortened. The other operations are rarer, and
// more often meet one that undoes them.
bool is_unusual(const Function& fn, InstId id) {
  const Opcode op = fn[id].op;
  if (op == Opcode::kCall) return intrinsic_of(fn, id) != Intrinsic::kFshl;
  if (op == Opcode::kSub || is_shift(op)) return BinaryRef(fn, id).left().is_constant();
  if (op != Opcode::kXor) return op == Opcode::kExtractValue || is_extended_bit(fn, id);
  return BinaryRef(fn, id).right().is_constant();
}

// A test of a range, of some bits, or of a narrower number takes two instructions at best.
bool is_plain_test(const Function& fn, InstId id) {
  const CompareRef test(fn, id);
  const auto is_extension = [&](Value value) {
    return fn.op_of(value) == Opcode::kZExt || fn.op_of(value) == Opcode::kSExt;
  };
  if (test.right().is_local()) return is_extension(test.left()) != is_extension(test.right());
  const Opcode op = fn.op_of(test.left());
  return op == Opcode::kAdd ? is_unsigned(test.predicate())
                            : op == Opcode::kAnd && is_equality(test.predicate());
}

InputFacts facts_of(ValueFacts& facts, Value value) {
  const KnownBits bits = facts.known_bits(value);
  const IntRange range = facts.range(value);
  const bool is_defined = facts.is_never_undef_or_poison(value);
  return {.zeros = bits.zeros.low_word(),
          .ones = bits.ones.low_word(),
          .low = range.low().low_word(),
          .span = range.span().low_word(),
          .may_be_poison = !is_defined,
          .may_be_undef = !is_defined};
}

Step step_without_operands(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  Step step = {.op = inst.op, .intrinsic = intrinsic_of(fn, id), .flags = inst.flags};
  if (inst.op == Opcode::kICmp) step.predicate = inst.predicate();
  if (inst.op != Opcode::kExtractValue) return step;
  const ExtractValueRef extract(fn, id);
  return {.op = Opcode::kCall,
          .intrinsic = intrinsic_of(fn, extract.aggregate()),
          .field = static_cast<uint8_t>(fn.constants().is_zero(extract.path()[0]) ? 0 : 1)};
}

}  // namespace

bool Window::can_open(const Function& fn, Value value) {
  using enum Opcode;
  const Opcode op = fn.op_of(value);
  if (op < kCall || op > kExtractValue) return false;
  const InstId id = value.inst();
  if (!fits(fn, fn[id].type)) return false;
  if (op == kMul || is_integer_division(op)) return has_small_factor(fn, id);
  if (is_integer_binary(op) || op == kZExt || op == kSExt) return true;
  if (op == kTrunc || op == kICmp) return fits(fn, fn.type_of(fn.operand(id, 0)));
  if (op == kSelect)
    return fn.type_of(SelectRef(fn, id).condition()) != kI1 || !fn.types()[fn[id].type].is_vector();
  if (op != kCall && op != kExtractValue) return false;

  const Value call = op == kCall ? value : ExtractValueRef(fn, id).aggregate();
  const Intrinsic intrinsic = intrinsic_of(fn, call);
  const bool is_modelled = (intrinsic >= Intrinsic::kAbs && intrinsic <= Intrinsic::kFshr) ||
                           (intrinsic >= Intrinsic::kSAddSat && intrinsic <= Intrinsic::kUShlSat) ||
                           is_with_overflow(intrinsic);
  if (!is_modelled || !is_plain_call(fn, call.inst()) || !fits(fn, fn.type_of(arguments_of(fn, id)[0])))
    return false;
  return intrinsic < Intrinsic::kSMulWithOverflow || has_small_factor(fn, id);
}

Window::Window(const Function& fn, InstId root, std::span<const Value> conditions) : fn_(fn) {
  open_from(add(root, 0));
  for (const Value condition : conditions) {
    if (size_ == kMaxTerms || !mentions_entry(condition, 0)) continue;
    const size_t first_new = size_;
    entries_[add(condition, 0)].is_premise = has_premise_ = true;
    open_from(first_new);
  }
}

size_t Window::find(Value value) const {
  size_t index = 0;
  while (index < size_ && entries_[index].value != value) ++index;
  return index;
}

size_t Window::add(Value value, unsigned distance) {
  const size_t index = find(value);
  if (index == size_) entries_[size_++] = {.value = value, .distance = static_cast<uint8_t>(distance)};
  return index;
}

// Breadth first, so that the limits cut off what is farthest from the root.
void Window::open_from(size_t first) {
  for (size_t i = first; i < size_ && open_count_ < kMaxOpenEntries; ++i) {
    Entry& entry = entries_[i];
    if (entry.distance > kMaxDistance || (i != 0 && !can_open(fn_, entry.value))) continue;
    const InstId id = entry.value.inst();
    const bool is_last_use =
        entry.dying_uses == fn_[id].use_count && fn_[id].block == fn_.block_of(entries_[0].value);
    const std::span<const Value> operands = arguments_of(fn_, id);
    const auto is_new = [&](Value operand) { return !is_number(fn_, operand) && find(operand) == size_; };
    const size_t new_size = size_ + static_cast<size_t>(std::ranges::count_if(operands, is_new));
    // One input too many may still meet another, further up.
    if (i != 0 && new_size > std::min<size_t>(kMaxTerms, open_count_ + kMaxInputs + 2)) continue;
    if (i == 0 || is_last_use) entry.distance = 0;
    for (const Value operand : operands) {
      if (is_number(fn_, operand)) continue;
      const size_t index = add(operand, entry.distance + 1);
      entry.operands |= 1U << index;
      if (++entries_[index].uses == 2) meetings_ |= 1U << index;
    }
    entry.is_open = true;
    ++open_count_;
    if (i == 0 || is_last_use) mark_dying(i);
  }
}

// What dies in another block may run less often than its replacement would, so it is no gain.
void Window::mark_dying(size_t index) {
  entries_[index].dies = true;
  ++dying_count_;
  const InstId id = entries_[index].value.inst();
  for (const Value operand : fn_.operands(id)) {
    const size_t below = operand.is_local() ? find(operand) : size_;
    if (below == size_) continue;
    Entry& entry = entries_[below];
    if (++entry.dying_uses == fn_[operand.inst()].use_count && entry.is_open &&
        fn_.block_of(operand) == fn_[id].block)
      mark_dying(below);
  }
}

bool Window::mentions_entry(Value value, unsigned depth) const {
  if (!value.is_local()) return false;
  if (find(value) < size_) return true;
  return depth < kMaxConditionDepth && can_open(fn_, value) &&
         std::ranges::any_of(
             arguments_of(fn_, value.inst()),
             [&](Value operand) { return mentions_entry(operand, depth + 1); });
}

bool Window::leads_to_meeting(size_t index) const {
  for (TermSet rest = entries_[index].operands; rest != 0; rest &= rest - 1) {
    const auto below = static_cast<size_t>(std::countr_zero(rest));
    if ((meetings_ >> below & 1) != 0 || (entries_[below].is_open && leads_to_meeting(below))) return true;
  }
  return false;
}

bool Window::is_promising() const {
  if (has_premise_) return true;
  if (meetings_ == 0 && dying_count_ == 1) return false;
  unsigned unary = 0;
  unsigned unusual = 0;
  unsigned fresh_inputs = 1;
  bool is_meeting_near = false;
  for (const Entry& entry : std::span(entries_).first(size_)) {
    if (!entry.dies) continue;
    const auto operands = static_cast<unsigned>(std::popcount(entry.operands));
    unary += operands == 1 ? 1 : 0;
    fresh_inputs += std::max(operands, 1U) - 1;
    unusual += is_unusual(fn_, entry.value.inst()) ? 1 : 0;
    is_meeting_near |= (entry.operands & meetings_) != 0;
  }
  if (is_meeting_near || (meetings_ != 0 && dying_count_ > 2)) return true;
  // A tree needs an instruction for each further input, so only those with one operand can go.
  if (dying_count_ == 1 || unary == 0 || fresh_inputs > 2) return false;
  const InstId root = entries_[0].value.inst();
  if (fn_[root].op == Opcode::kICmp) return dying_count_ > 2 || !is_plain_test(fn_, root);
  return unusual != 0 || unary > 2;
}

Operand Window::translate(Value value, Formula& formula, ValueFacts& facts) const {
  const uint32_t width = lane_width(fn_, fn_.type_of(value));
  if (const std::optional<WideInt> number = lane_number(fn_, value))
    return Operand::constant(width, number->low_word());
  const auto known = std::ranges::find(formula.terms, value, &Term::value);
  if (known != formula.terms.end())
    return formula.operand(static_cast<size_t>(known - formula.terms.begin()));

  const size_t index = find(value);
  const Entry& entry = entries_[index];
  // A shifted constant is a power of two or a mask, which its known bits do not tell.
  const auto is_shifted_constant = [&] {
    return is_shift(fn_.op_of(value)) && BinaryRef(fn_, value).left().is_constant();
  };
  Term term = {.value = value};
  if (entry.is_open && (entry.dies || leads_to_meeting(index) || is_shifted_constant())) {
    term.step = step_without_operands(fn_, value.inst());
    term.is_reusable = !has_hidden_promise(fn_, value.inst());
    for (const Value input : arguments_of(fn_, value.inst())) {
      const Operand operand = term.step.slots[term.step.arity++] = translate(input, formula, facts);
      if (operand.is_constant()) continue;
      const Term& below = formula.terms[operand.term];
      term.is_reusable &= below.is_reusable && (below.below & term.below & formula.undef_inputs) == 0;
      term.below |= below.below;
    }
  }
  const TermSet self = 1U << formula.terms.size();
  term.step.width = static_cast<uint8_t>(width);
  term.below |= self;
  if (term.step.is_input()) {
    term.facts = facts_of(facts, value);
    formula.inputs |= self;
    formula.undef_inputs |= term.facts.may_be_undef ? self : 0;
  } else if (entry.dies) {
    formula.dying |= self;
  }
  formula.premises |= entry.is_premise ? self : 0;
  formula.terms.push_back(term);
  return formula.operand(formula.root());
}

std::optional<Formula> Window::formula(ValueFacts& facts) const {
  std::optional<Formula> result(std::in_place);
  // The conditions were computed before the root, so they do not depend on it.
  for (size_t i = size_; i-- > 0;) {
    if (i == 0 || entries_[i].is_premise) translate(entries_[i].value, *result, facts);
  }
  if (static_cast<unsigned>(std::popcount(result->inputs)) > kMaxInputs) result.reset();
  return result;
}

bool Window::close_unusable_terms(const Formula& formula) {
  bool has_closed = false;
  for (const Term& term : formula.terms) {
    Entry& entry = entries_[find(term.value)];
    if (term.is_reusable || &entry == entries_.data() || entry.is_premise || (entry.dies && entry.uses == 1))
      continue;
    entry.is_open = false;
    has_closed = true;
    // An input keeps all that it is computed from.
    for (size_t i = 0; i < formula.terms.size(); ++i) {
      if ((term.below >> i & 1) != 0) entries_[find(formula.terms[i].value)].dies = false;
    }
  }
  return has_closed;
}

}  // namespace theriac::superoptimize
