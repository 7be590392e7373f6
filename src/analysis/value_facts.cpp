// Known bits and ranges.
#include "analysis/value_facts.h"

#include <algorithm>
#include <charconv>

#include "ir/call.h"
#include "ir/views.h"

namespace theriac {
namespace {

IntRange attribute_range(const ConstantPool& constants, const AttributeSet& set, uint32_t width) {
  const std::optional<WideInt> low = constants.integer_value(set.range_low);
  const std::optional<WideInt> end = constants.integer_value(set.range_high);
  return low && end && low->width() == width ? IntRange::half_open(*low, *end) : IntRange::full(width);
}

IntRange metadata_range(const Module& module, MetadataId node, uint32_t width) {
  const std::span<const MetadataId> ends = module.metadata.tuple_operands(node);
  std::optional<IntRange> hull;
  for (size_t i = 0; i + 1 < ends.size(); i += 2) {
    const std::optional<WideInt> low = module.constants.integer_value(module.metadata.value(ends[i]));
    const std::optional<WideInt> end = module.constants.integer_value(module.metadata.value(ends[i + 1]));
    if (!low || !end || low->width() != width || end->width() != width) return IntRange::full(width);
    const IntRange piece = IntRange::half_open(*low, *end);
    hull = hull ? hull->unite(piece) : piece;
  }
  return hull.value_or(IntRange::full(width));
}

// Without a `vscale_range`, or with zero as its second number, there is no upper bound.
IntRange range_of_vscale(const Function& fn, uint32_t width) {
  const std::string_view text =
      fn.module().attributes.find(fn.attributes(), "vscale_range").value_or("(1,0)");
  const auto number_after = [&](size_t position) {
    uint64_t number = 0;
    const size_t start = std::min(text.find_first_of("0123456789", position), text.size());
    std::from_chars(text.data() + start, text.data() + text.size(), number);
    return number;
  };
  const uint64_t least = number_after(0);
  const uint64_t most = text.find(',') == std::string_view::npos ? least : number_after(text.find(','));
  // A value that does not fit the type is poison.
  if (least > low_mask(width)) return IntRange::full(width);
  return {WideInt(width, least),
          most < least || most > low_mask(width) ? WideInt::all_ones(width) : WideInt(width, most)};
}

}  // namespace

ValueFacts::Numbers ValueFacts::numbers(Value value, unsigned depth) {
  if (value.is_small()) {
    const WideInt number = WideInt::from_signed(value.small_width(), value.small_number());
    return {KnownBits::of(number), IntRange(number)};
  }
  if (!value.is_local()) return constant_numbers(value);
  const InstId id = value.inst();
  if (numbers_.contains(id)) return numbers_[id];
  const uint32_t width = width_of(value);
  assert(width != 0);
  if (depth >= kMaxDepth) return Numbers::unknown(width);
  if ((*fn_)[id].op == Opcode::kLoad && !fn_->attachment(id, AttachmentKind::kRange))
    return numbers_[id] = Numbers::unknown(width);

  // A cycle that leads back to a phi finds that nothing is known of it.
  if ((*fn_)[id].op == Opcode::kPhi) numbers_[id] = Numbers::unknown(width);
  Numbers result = computed_numbers(id, width, depth + 1);
  if (!result.range.is_full()) result.bits = result.bits.intersect(KnownBits::of(result.range));
  // Only a value that is always poison has contradictory facts.
  if (!(result.bits.zeros & result.bits.ones).is_zero()) result = Numbers::unknown(width);
  result.range = result.bits.range().intersect(result.range);
  return numbers_[id] = std::move(result);
}

ValueFacts::Numbers ValueFacts::constant_numbers(Value constant) {
  const ConstantPool& constants = fn_->constants();
  if (const std::optional<WideInt> number = constants.integer_value(constants.unsplat(constant))) {
    return {KnownBits::of(*number), IntRange(*number)};
  }
  if (constants.kind(constant) != ConstantKind::kAggregate) return Numbers::unknown(width_of(constant));
  const std::span<const Value> lanes = constants[constant].operands;
  Numbers result = constant_numbers(lanes[0]);
  for (const Value lane : lanes.subspan(1)) result = result.unite(constant_numbers(lane));
  return result;
}

ValueFacts::Numbers ValueFacts::computed_numbers(InstId id, uint32_t width, unsigned depth) {
  const Inst& inst = (*fn_)[id];
  if (is_integer_binary(inst.op)) {
    const BinaryRef binary(*fn_, id);
    const Numbers a = numbers(binary.left(), depth);
    const Numbers b = numbers(binary.right(), depth);
    return {KnownBits::binary(inst.op, a.bits, b.bits),
            IntRange::binary(inst.op, inst.flags, a.range, b.range)};
  }
  switch (inst.op) {
    case Opcode::kTrunc:
    case Opcode::kZExt:
    case Opcode::kSExt: return cast_numbers(id, width, depth);
    case Opcode::kSelect: return select_numbers(id, depth);
    case Opcode::kPhi: return phi_numbers(id, width, depth);
    case Opcode::kExtractElement: return numbers(ExtractElementRef(*fn_, id).vector(), depth);
    case Opcode::kInsertElement:
    case Opcode::kShuffleVector: {
      // A lane of either operand may be taken, but one of poison does not count.
      const Value a = fn_->operand(id, 0);
      const Value b = fn_->operand(id, 1);
      const auto unless_poison = [&](Value value, Value other) {
        return numbers(fn_->constants().is_poison(value) ? other : value, depth);
      };
      return unless_poison(a, b).unite(unless_poison(b, a));
    }
    case Opcode::kFreeze: {
      const Value source = UnaryRef(*fn_, id).source();
      return holds(kNeverPoison, source, depth) ? numbers(source, depth) : Numbers::unknown(width);
    }
    case Opcode::kCall:
    case Opcode::kInvoke: {
      const Numbers result = intrinsic_numbers(id, width, depth);
      return {result.bits, result.range.intersect(promised_range(id, width))};
    }
    default: return {KnownBits::unknown(width), promised_range(id, width)};
  }
}

IntRange ValueFacts::promised_range(InstId id, uint32_t width) const {
  const Inst& inst = (*fn_)[id];
  const ConstantPool& constants = fn_->constants();
  if (inst.op == Opcode::kArgument)
    return attribute_range(constants, fn_->attributes(parameter_slot(inst.extra)), width);
  const MetadataId node = fn_->attachment(id, AttachmentKind::kRange);
  IntRange range = node ? metadata_range(fn_->module(), node, width) : IntRange::full(width);
  if (!is_call_like(inst.op)) return range;
  const CallRef call(*fn_, id);
  return range.intersect(attribute_range(constants, call.site_attributes(kResultSlot), width))
      .intersect(attribute_range(constants, call.callee_attributes(kResultSlot), width));
}

ValueFacts::Numbers ValueFacts::cast_numbers(InstId id, uint32_t width, unsigned depth) {
  const Inst& inst = (*fn_)[id];
  auto [bits, range] = numbers(UnaryRef(*fn_, id).source(), depth);
  const uint32_t from = bits.width();
  if (inst.op == Opcode::kSExt) return {{bits.zeros.sext(width), bits.ones.sext(width)}, range.sext(width)};
  if (inst.has(Flags::kNonNeg)) range = range.intersect({WideInt(from, 0), WideInt::signed_max(from)});
  if (inst.op == Opcode::kZExt)
    return {{~(~bits.zeros).zext(width), bits.ones.zext(width)}, range.zext(width)};
  if (inst.has(Flags::kNuw)) range = range.intersect(IntRange::full(width).zext(from));
  if (inst.has(Flags::kNsw)) range = range.intersect(IntRange::full(width).sext(from));
  return {{bits.zeros.trunc(width), bits.ones.trunc(width)}, range.trunc(width)};
}

ValueFacts::Numbers ValueFacts::intrinsic_numbers(InstId id, uint32_t width, unsigned depth) {
  using enum Intrinsic;
  const Intrinsic intrinsic = intrinsic_of(*fn_, id);
  const auto argument = [&](uint32_t index) {
    return numbers(IntrinsicRef(*fn_, id).argument(index), depth);
  };
  // Whether the flag of abs, ctlz or cttz makes the least number or zero give poison.
  const auto excludes_edge_case = [&] { return IntrinsicRef(*fn_, id).argument(1) == kTrue; };
  const auto up_to = [&](const WideInt& most) { return Numbers::of({WideInt(width, 0), most}); };
  if (is_integer_min_max(intrinsic)) {
    const Predicate order = intrinsic == kSMax   ? Predicate::kSge
                            : intrinsic == kSMin ? Predicate::kSle
                            : intrinsic == kUMax ? Predicate::kUge
                                                 : Predicate::kUle;
    const Numbers a = argument(0);
    const Numbers b = argument(1);
    const auto when_chosen = [&](const Numbers& x, const Numbers& other) {
      return Numbers{x.bits, x.range.intersect(*IntRange::satisfying(order, other.range))};
    };
    return when_chosen(a, b).unite(when_chosen(b, a));
  }
  switch (intrinsic) {
    case kAbs: {
      const IntRange a = argument(0).range;
      const WideInt most = a.smin().abs().ult(a.smax().abs()) ? a.smax().abs() : a.smin().abs();
      return up_to(most.is_negative() && excludes_edge_case() ? ~most : most);
    }
    case kCtPop: return up_to(WideInt(width, width - argument(0).bits.zeros.popcount()));
    case kCtlz:
    case kCttz: return up_to(WideInt(width, excludes_edge_case() ? width - 1 : width));
    case kUSubSat:
    case kSSubSat:
    case kUAddSat:
    case kSAddSat: {
      const bool is_signed = intrinsic == kSAddSat || intrinsic == kSSubSat;
      const Opcode op = intrinsic == kUAddSat || intrinsic == kSAddSat ? Opcode::kAdd : Opcode::kSub;
      return Numbers::of(IntRange::saturating(op, is_signed, argument(0).range, argument(1).range));
    }
    case kVScale: return Numbers::of(range_of_vscale(*fn_, width));
    case kReduceSMax:
    case kReduceSMin:
    case kReduceUMax:
    case kReduceUMin: return argument(0);
    case kSCmp:
    case kUCmp: return Numbers::of({WideInt::all_ones(width), WideInt(width, 1)});
    case kByteSwap:
    case kBitReverse: {
      const KnownBits bits = argument(0).bits;
      const uint32_t group = intrinsic == kByteSwap ? 8 : 1;
      return {{bits.zeros.reversed(group), bits.ones.reversed(group)}, IntRange::full(width)};
    }
    default: return Numbers::unknown(width);
  }
}

ValueFacts::Numbers ValueFacts::select_numbers(InstId id, unsigned depth) {
  const SelectRef select(*fn_, id);
  return numbers(select.if_true(), depth).unite(numbers(select.if_false(), depth));
}

ValueFacts::Numbers ValueFacts::phi_numbers(InstId id, uint32_t width, unsigned depth) {
  if (fn_->operand_count(id) > kMaxPhiOperands) return Numbers::unknown(width);
  if (std::optional<Numbers> recurrence = recurrence_numbers(id, depth)) return *recurrence;
  // The operands are then computed with this knowledge of the phi.
  std::optional<Numbers> by_induction;
  if (SmallVector<InstId, kMaxCycleSize> assumed; width > 1 && stays_non_negative(id, assumed, depth)) {
    // The fact rests on their flags, so `forget` must find them.
    for (const InstId step : assumed) traits_[step];
    numbers_[id] = *(by_induction = Numbers::of({WideInt(width, 0), WideInt::signed_max(width)}));
  }
  std::optional<Numbers> result;
  for (const Value operand : fn_->operands(id)) {
    if (operand == id) continue;
    const Numbers incoming = numbers(operand, depth);
    result = result ? result->unite(incoming) : incoming;
    if (result->range.is_full() && (result->bits.zeros | result->bits.ones).is_zero()) break;
  }
  if (result && by_induction) result->range = result->range.intersect(by_induction->range);
  return result.value_or(Numbers::unknown(width));
}

// A proof by induction over the run: each instruction in `assumed` gives no negative number as long as none
// of them has given one before. It finds counters that are not stepped in every iteration, and remainders.
bool ValueFacts::stays_non_negative(Value value, SmallVector<InstId, kMaxCycleSize>& assumed,
                                    unsigned depth) {
  std::span<const Value> inputs;
  switch (fn_->op_of(value)) {
    case Opcode::kPhi:
    case Opcode::kSDiv: inputs = fn_->operands(value.inst()); break;
    case Opcode::kSelect: inputs = fn_->operands(value.inst()).subspan(1); break;
    case Opcode::kSRem:
    case Opcode::kAShr: inputs = fn_->operands(value.inst()).first(1); break;
    case Opcode::kAdd:
    case Opcode::kMul:
    case Opcode::kShl:
      if (!(*fn_)[value.inst()].has(Flags::kNsw)) return false;
      inputs = fn_->operands(value.inst());
      break;
    default: return numbers(value, depth).bits.is_non_negative();
  }
  if (std::ranges::find(assumed, value.inst()) != assumed.end()) return true;
  if (assumed.size() == kMaxCycleSize || inputs.size() > kMaxPhiOperands) return false;
  assumed.push_back(value.inst());
  return std::ranges::all_of(inputs, [&](Value input) { return stays_non_negative(input, assumed, depth); });
}

// The facts of `phi [start, next]` with `next = op phi, step`, where the step can move the value only one
// way.
std::optional<ValueFacts::Numbers> ValueFacts::recurrence_numbers(InstId phi, unsigned depth) {
  const std::span<const Value> operands = fn_->operands(phi);
  if (operands.size() != 2) return std::nullopt;
  const auto is_step = [&](Value v) {
    return is_integer_binary(fn_->op_of(v)) && BinaryRef(*fn_, v).left() == phi;
  };
  const size_t back = is_step(operands[0]) ? 0 : 1;
  if (!is_step(operands[back])) return std::nullopt;
  const InstId next = operands[back].inst();
  const Inst& inst = (*fn_)[next];
  const bool shrinks = inst.op == Opcode::kLShr || inst.op == Opcode::kUDiv || inst.op == Opcode::kAnd;
  if (!shrinks && inst.op != Opcode::kAdd) return std::nullopt;

  // The facts rest on the flags of `next`, so `forget` must find it.
  traits_[next];
  const Numbers start = numbers(operands[1 - back], depth);
  const uint32_t width = start.bits.width();
  if (shrinks) return Numbers::of({WideInt(width, 0), start.range.umax()});
  const KnownBits step = numbers(BinaryRef(*fn_, next).right(), depth).bits;
  Numbers result = Numbers::unknown(width);
  result.bits.zeros = WideInt::low_ones(width, std::min(start.bits.trailing_zeros(), step.trailing_zeros()));
  if (inst.has(Flags::kNsw) && step.is_non_negative())
    result.range = {start.range.smin(), WideInt::signed_max(width)};
  if (inst.has(Flags::kNsw) && step.is_negative())
    result.range = {WideInt::signed_min(width), start.range.smax()};
  if (inst.has(Flags::kNuw))
    result.range = result.range.intersect({start.range.umin(), WideInt::all_ones(width)});
  return result;
}

bool ValueFacts::has_at_most_one_bit(Value value, unsigned depth) {
  if ((~numbers(value, depth).bits.zeros).popcount() <= 1) return true;
  if (!value.is_local() || depth >= kMaxDepth) return false;
  const auto holds_of = [&](Value operand) { return has_at_most_one_bit(operand, depth + 2); };
  switch (fn_->op_of(value)) {
    case Opcode::kShl:
    case Opcode::kLShr: return holds_of(BinaryRef(*fn_, value).left());
    case Opcode::kZExt:
    case Opcode::kTrunc: return holds_of(UnaryRef(*fn_, value).source());
    case Opcode::kSelect: return std::ranges::all_of(SelectRef(*fn_, value).arms(), holds_of);
    default: return false;
  }
}

bool ValueFacts::have_no_common_bits(Value a, Value b) {
  const WideInt zeros = known_bits(b).zeros;
  return !zeros.is_zero() && (zeros | known_bits(a).zeros).is_all_ones();
}

bool ValueFacts::never_wraps(Opcode op, Flags flag, Value a, Value b) {
  return IntRange::never_wraps(op, flag, range(a), range(b));
}

std::optional<bool> ValueFacts::compare(Predicate predicate, Value a, Value b) {
  if (is_equality(predicate) && fn_->constants().is_zero(b) && is_non_zero(a))
    return predicate == Predicate::kNe;
  if (width_of(a) == 0) return std::nullopt;
  const Numbers x = numbers(a, 0);
  if (is_equality(predicate) && x.range.is_full() && (x.bits.zeros | x.bits.ones).is_zero())
    return std::nullopt;
  const Numbers y = numbers(b, 0);
  if (is_equality(predicate) && !((x.bits.zeros & y.bits.ones) | (x.bits.ones & y.bits.zeros)).is_zero()) {
    return predicate == Predicate::kNe;
  }
  return IntRange::compare(predicate, x.range, y.range);
}

}  // namespace theriac
