#include "passes/loop/widening.h"

#include "ir/views.h"

namespace theriac {
namespace {

// The instructions that are redone in the wide type, which also bounds the recursion.
constexpr unsigned kMaxDerived = 256;
constexpr uint32_t kMaxNarrowWidth = 32;

}  // namespace

bool Widening::is_widenable(InstId id, Flags no_wrap) const {
  const Inst& inst = fn_[id];
  const auto is_derived = [&](Value value) { return value.is_local() && derived_.contains(value.inst()); };
  const auto is_usable = [&](Value value) { return is_derived(value) || loops_->is_invariant(loop_, value); };
  const bool is_exact = inst.op == Opcode::kICmp || (inst.op == Opcode::kOr && inst.has(Flags::kDisjoint)) ||
                        (is_integer_binary(inst.op) && inst.has(no_wrap) &&
                         (inst.op != Opcode::kShl || BinaryRef(fn_, id).right().is_small()));
  return is_exact && std::ranges::any_of(fn_.operands(id), is_derived) &&
         std::ranges::all_of(fn_.operands(id), is_usable);
}

// Returns whether widening would remove an extension.
bool Widening::find_users(InstId phi, Flags no_wrap, ValueFacts& facts) {
  is_signed_ = no_wrap == Flags::kNsw;
  wide_type_ = TypeId(fn_.module().layout().widest_native_integer() == 0
                          ? 64
                          : fn_.module().layout().widest_native_integer());
  derived_.clear();
  extensions_.clear();
  comparisons_.clear();
  derived_.insert(phi);
  unsigned count = 0;
  for (const BlockId block : loops_->blocks(loop_)) {
    for (const InstId id : fn_.insts(block)) {
      const Inst& inst = fn_[id];
      if (inst.op == Opcode::kSExt || inst.op == Opcode::kZExt) {
        const Value source = UnaryRef(fn_, id).source();
        if (inst.type == wide_type_ && source.is_local() && derived_.contains(source.inst()) &&
            ((inst.op == Opcode::kSExt) == is_signed_ || inst.has(Flags::kNonNeg) ||
             facts.is_non_negative(source)))
          extensions_.push_back(id);
      } else if (count < kMaxDerived && is_widenable(id, no_wrap)) {
        // Sign extension keeps both orders, and zero extension only the unsigned one.
        if (inst.op == Opcode::kICmp && (is_signed_ || !is_signed(inst.predicate())))
          comparisons_.push_back(id);
        if (inst.op != Opcode::kICmp) count += derived_.insert(id) ? 1 : 0;
      }
    }
  }
  return !extensions_.empty();
}

Value Widening::widened(Value narrow) {
  if (narrow.is_local() && wide_values_.contains(narrow.inst())) return wide_values_.get(narrow.inst());
  Value wide;
  if (loops_->is_invariant(loop_, narrow)) {
    wide = Builder(edit_, fn_.terminator(loops_->preheader(loop_))).resize(narrow, wide_type_, is_signed_);
  } else {
    const InstId id = narrow.inst();
    const Value left = widened(BinaryRef(fn_, id).left());
    const Value right = widened(BinaryRef(fn_, id).right());
    const Opcode op = fn_[id].op == Opcode::kOr ? Opcode::kAdd : fn_[id].op;
    wide = Builder(edit_, id).binary(op, left, right, is_signed_ ? Flags::kNsw : Flags::kNsw | Flags::kNuw);
  }
  if (narrow.is_local()) wide_values_[narrow.inst()] = wide;
  return wide;
}

bool Widening::run(const LoopInfo& loops, LoopId loop, const InductionVariable& counter, ValueFacts& facts) {
  loops_ = &loops;
  loop_ = loop;
  assert(loops.preheader(loop) && loops.latch(loop));
  const InstId phi = counter.phi;
  const uint32_t width = fn_.types().integer_width(fn_[phi].type);
  const InstId next = fn_.as(Opcode::kAdd, counter.next);
  if (width <= 1 || width > kMaxNarrowWidth || !next || BinaryRef(fn_, next).left() != phi) return false;
  const Value narrow_step = BinaryRef(fn_, next).right();
  if (!loops.is_invariant(loop, narrow_step)) return false;
  const bool has_constant_step = narrow_step.is_small();
  const Flags known = has_constant_step ? counter.no_wrap : fn_[next].flags & Flags::kNsw;
  if (!(has(known, Flags::kNsw) && find_users(phi, Flags::kNsw, facts)) &&
      !(has(known, Flags::kNuw) && find_users(phi, Flags::kNuw, facts)))
    return false;

  wide_values_.clear();
  const BlockId header = loops.header(loop);
  const InstId wide = edit_.create_phi(header, wide_type_, fn_.name(phi).empty() ? "" : "indvars.iv");
  const Value step =
      Builder(edit_, fn_.terminator(loops.preheader(loop))).resize(narrow_step, wide_type_, true);
  const InstId wide_next = Builder(edit_, next).binary(Opcode::kAdd, wide, step, Flags::kNsw);
  for (uint32_t i = 0; i < 2; ++i)
    edit_.set_operand(
        wide, i,
        loops.contains(loop, fn_.predecessors(header)[i].block) ? wide_next : widened(counter.start));
  wide_values_[phi] = wide;
  if (is_signed_ || (has_constant_step && narrow_step.small_number() > 0)) wide_values_[next] = wide_next;

  for (const InstId extension : extensions_)
    edit_.replace(extension, widened(UnaryRef(fn_, extension).source()));
  for (const InstId comparison : comparisons_) {
    const Value left = widened(CompareRef(fn_, comparison).left());
    edit_.set_operands(comparison, {left, widened(CompareRef(fn_, comparison).right())});
  }
  edit_.replace(phi, Builder(edit_, fn_.first_insertion_point(header))
                         .cast(Opcode::kTrunc, wide, fn_[phi].type, is_signed_ ? Flags::kNsw : Flags::kNuw));
  return true;
}

}  // namespace theriac
