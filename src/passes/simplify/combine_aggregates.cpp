// Takes aggregates and vectors apart wherever their members are at hand.
#include "ir/call.h"
#include "ir/views.h"
#include "passes/simplify/combiner.h"

namespace theriac::simplify {
namespace {

// The insertions that one extraction looks through.
constexpr int kMaxChainLength = 64;
// A phi or select of a larger struct stays whole.
constexpr uint64_t kMaxSplitMembers = 8;

// With a constant operand, overflow is one comparison.
Value overflow_test(Editor& edit, InstId extract, IntrinsicRef call, Intrinsic intrinsic) {
  const Function& fn = edit.function();
  const std::optional<WideInt> number = fn.constants().integer_value(call.argument(1));
  if (!number || number->is_zero()) return {};
  const WideInt least = WideInt::signed_min(number->width());
  const auto test = [&](Predicate predicate, const WideInt& bound) -> Value {
    return Builder(edit, extract).compare(predicate, call.argument(0), fn.constants().integer(bound));
  };
  const bool is_negative = number->is_negative();
  switch (intrinsic) {
    case Intrinsic::kUAddWithOverflow: return test(Predicate::kUgt, ~*number);
    case Intrinsic::kUSubWithOverflow: return test(Predicate::kUlt, *number);
    case Intrinsic::kUMulWithOverflow:
      return test(Predicate::kUgt, WideInt::all_ones(number->width()).udiv(*number));
    case Intrinsic::kSAddWithOverflow:
      return is_negative ? test(Predicate::kSlt, least - *number) : test(Predicate::kSgt, ~least - *number);
    case Intrinsic::kSSubWithOverflow:
      return is_negative ? test(Predicate::kSgt, ~least + *number) : test(Predicate::kSlt, least + *number);
    default: return {};
  }
}

}  // namespace

Value Combiner::combine_extract_value(InstId extract) {
  const SmallVector<Value, 4> path(ExtractValueRef(fn, extract).path());
  const auto extract_from = [&](Value aggregate, size_t skipped) -> Value {
    if (skipped == path.size()) return aggregate;
    SmallVector<Value, 4> operands = {aggregate};
    operands.insert(operands.end(), path.begin() + static_cast<ptrdiff_t>(skipped), path.end());
    edit.set_operands(extract, operands);
    return extract;
  };
  const Value source = ExtractValueRef(fn, extract).aggregate();
  Value aggregate = source;
  for (int i = 0; i < kMaxChainLength && fn.op_of(aggregate) == Opcode::kInsertValue; ++i) {
    const InsertValueRef insert(fn, aggregate);
    const std::span<const Value> inserted = insert.path();
    const auto [in_path, in_inserted] = std::ranges::mismatch(path, inserted);
    if (in_inserted == inserted.end()) return extract_from(insert.member(), inserted.size());
    if (in_path == path.end()) break;
    aggregate = insert.aggregate();
  }
  if (aggregate != source) return extract_from(aggregate, 0);

  const InstId load = fn.as(Opcode::kLoad, source);
  const Type& type = fn.types()[fn.type_of(source)];
  if (load && fn[load].is_simple() && fn.has_one_use(load) && path.size() == 1 && type.has_fixed_size()) {
    const uint64_t offset =
        fn.types().offset_of(fn[load].type, fn.constants().unsigned_value(path[0]).value_or(0));
    Builder builder(edit, load);
    const Value address = builder.pointer_add(LoadRef(fn, load).address(), static_cast<int64_t>(offset),
                                              Flags::kInBounds | Flags::kNusw);
    return builder.load(fn[extract].type, address, fn[load].access().align.at_offset(offset));
  }
  const Intrinsic intrinsic = intrinsic_of(fn, source);
  if (is_with_overflow(intrinsic) && fn.has_one_use(source)) {
    if (!fn.constants().is_zero(path[0]))
      return overflow_test(edit, extract, IntrinsicRef(fn, source), intrinsic);
    const Opcode op = intrinsic <= Intrinsic::kUAddWithOverflow   ? Opcode::kAdd
                      : intrinsic <= Intrinsic::kUSubWithOverflow ? Opcode::kSub
                                                                  : Opcode::kMul;
    const IntrinsicRef call(fn, source);
    return Builder(edit, extract).binary(op, call.argument(0), call.argument(1));
  }
  return {};
}

// Recognizes an aggregate that is put together again from its own members, in order.
Value Combiner::combine_insert_value(InstId insert) const {
  Value original;
  Value link = insert;
  for (uint64_t member = fn.types()[fn[insert].type].element_count(); member-- > 0;) {
    const std::optional<InsertValueRef> step = as<InsertValueRef>(fn, link);
    if (!step || step->path().size() != 1 || fn.constants().unsigned_value(step->path()[0]) != member)
      return {};
    const std::optional<ExtractValueRef> extract = as<ExtractValueRef>(fn, step->member());
    if (!extract || !std::ranges::equal(extract->path(), step->path()) ||
        (original && original != extract->aggregate()))
      return {};
    original = extract->aggregate();
    link = step->aggregate();
  }
  return original && fn.type_of(original) == fn[insert].type ? original : Value{};
}

// A phi or select of structs becomes one for each member, which branches and rules can then see.
Value Combiner::split_aggregate_phi_or_select(InstId choice) {
  const TypeId type = fn[choice].type;
  if (!fn.types()[type].is_struct() || fn.types()[type].members.size() > kMaxSplitMembers) return {};
  const SmallVector<Value> operands(fn.operands(choice));
  const BlockId block = fn[choice].block;
  const bool is_phi = fn[choice].op == Opcode::kPhi;
  const auto is_built_here = [&](Value value) {
    return fn.op_of(value) == Opcode::kInsertValue ||
           (value.is_pooled() && !fn.constants().is_undef_or_poison(value));
  };
  if (std::ranges::none_of(operands, is_built_here) ||
      std::ranges::any_of(operands, [&](Value value) { return is_terminator(fn.op_of(value)); }) ||
      (!is_phi && !facts.is_never_undef_or_poison(operands[0]) && fn.op_of(operands[0]) != Opcode::kICmp))
    return {};

  Builder builder(edit, is_phi ? fn.first_insertion_point(block) : choice);
  Value result = fn.constants().poison(type);
  for (uint32_t member = 0; member < fn.types()[type].members.size(); ++member) {
    SmallVector<Value> parts = operands;
    HashMap<BlockId, Value> on_edge_from;
    for (uint32_t i = is_phi ? 0 : 1; i < parts.size(); ++i) {
      const BlockId from = is_phi ? fn.predecessors(block)[i].block : BlockId{};
      if (const Value known = is_phi ? on_edge_from.get(from) : Value{}) {
        parts[i] = known;
        continue;
      }
      const InstId extract =
          Builder(edit, is_phi ? fn.terminator(from) : choice).extract_value(operands[i], member);
      Value part = combine_extract_value(extract);
      if (!part || part == extract) part = fold_constants(extract);
      on_edge_from[from] = parts[i] = part ? part : extract;
      if (part) edit.erase(extract);
    }
    const InstId part =
        edit.create({fn[choice].op, fn.types()[type].members[member]}, parts, fn.annotations(choice));
    edit.insert_before(choice, part);
    result = builder.insert_value(result, part, member);
  }
  return result;
}

Value Combiner::combine_extract_element(InstId extract) {
  const Value source = ExtractElementRef(fn, extract).vector();
  const Type& type = fn.types()[fn.type_of(source)];
  std::optional<uint64_t> lane = fn.constants().unsigned_value(ExtractElementRef(fn, extract).index());
  if (!lane || type.scalable || *lane >= type.count) return {};
  Value vector = source;
  for (int i = 0; i < kMaxChainLength && vector.is_local(); ++i) {
    if (const std::optional<InsertElementRef> insert = as<InsertElementRef>(fn, vector)) {
      const std::optional<uint64_t> inserted = fn.constants().unsigned_value(insert->index());
      if (inserted == lane) return insert->element();
      if (!inserted) break;
      vector = insert->vector();
    } else if (const std::optional<ShuffleRef> shuffle = as<ShuffleRef>(fn, vector)) {
      const std::optional<uint64_t> chosen =
          fn.constants().unsigned_value(fn.constants().element(shuffle->mask(), *lane));
      const uint64_t count = fn.types()[fn.type_of(shuffle->first())].count;
      if (!chosen) break;
      vector = *chosen < count ? shuffle->first() : shuffle->second();
      lane = *chosen % count;
    } else {
      break;
    }
  }
  if (vector == source) return {};
  edit.set_operands(extract, {vector, fn.constants().integer(kI64, static_cast<int64_t>(*lane))});
  return extract;
}

// Two bitcasts between numbers are one, which spreads poison over no more lanes.
Value Combiner::combine_vector_casts(InstId cast) {
  const Value middle = UnaryRef(fn, cast).source();
  const Value source = source_of(fn, Opcode::kBitCast, middle);
  const auto has_numbers = [&](Value value) {
    const Type& lane = fn.types()[fn.types().scalar(fn.type_of(value))];
    return lane.is_integer() || lane.is_float();
  };
  if (!source || !has_numbers(source) || !has_numbers(middle) || !has_numbers(cast)) return {};
  return Builder(edit, cast).cast(Opcode::kBitCast, source, fn[cast].type);
}

Value Combiner::combine_shuffle(InstId shuffle) const {
  const Type& type = fn.types()[fn[shuffle].type];
  const Value first = ShuffleRef(fn, shuffle).first();
  if (type.scalable || fn.type_of(first) != fn[shuffle].type) return {};
  for (uint64_t lane = 0; lane < type.count; ++lane) {
    const Value chosen = fn.constants().element(ShuffleRef(fn, shuffle).mask(), lane);
    if (!fn.constants().is_poison(chosen) && fn.constants().unsigned_value(chosen) != lane) return {};
  }
  return first;
}

}  // namespace theriac::simplify
