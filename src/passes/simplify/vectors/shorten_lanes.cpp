// The lanes of a result are traced to where they come from, and put together anew. If they come from one
// kind of lane-wise operation, that may be done last, on just those lanes:
//
//   shuffle(x + <1, 2>, y + <3, 4>, <0, 3>)      =>      shuffle(x, y, <0, 3>) + <1, 4>
//   extractelement(insertelement(v, x, 0) * <5, 6>, 0)      =>      x * 5
#include "passes/simplify/vectors/shorten_lanes.h"

#include "ir/views.h"
#include "passes/simplify/vectors/lanes.h"
#include "semantics/fold.h"

namespace theriac::simplify {
namespace {

// The lane-wise operations that a move of lanes is pushed through.
constexpr unsigned kMaxPushDepth = 3;

// How a vector is computed lane by lane.
struct Recipe {
  bool is_like(const Recipe& other) const {
    return operation.op == other.operation.op && operation.extra == other.operation.extra &&
           intrinsic == other.intrinsic;
  }

  Operation operation;
  Intrinsic intrinsic = Intrinsic::kNone;
  SmallVector<Value, 3> operands;
};

bool works_lane_by_lane(const Function& fn, Value value) {
  const Opcode op = fn.op_of(value);
  if (op == Opcode::kCall) return is_lanewise(intrinsic_of(fn, value)) && is_plain_arithmetic_call(fn, value);
  if (op != Opcode::kBitCast) return op >= Opcode::kAdd && op <= Opcode::kSelect;
  return traced_lane_count(fn, fn.type_of(value)) == traced_lane_count(fn, UnaryRef(fn, value).source_type());
}

Recipe recipe_of(const Function& fn, InstId id) {
  Recipe recipe = {fn[id].operation(), intrinsic_of(fn, id), SmallVector<Value, 3>(inputs_of(fn, id))};
  if (fn[id].op == Opcode::kCall) recipe.operation.extra = 0;
  return recipe;
}

// The value as an integer operation like the model, if need be one that changes nothing.
std::optional<Recipe> recast(const Function& fn, Value value, const Recipe& model) {
  using enum Opcode;
  const Opcode op = model.operation.op;
  const TypeId type = fn.type_of(value);
  const auto number = [&](int64_t n) { return fn.constants().integer(type, n); };
  if (!is_integer_binary(op) || op == kURem || op == kSRem || fn.types().scalar(type) == kI1)
    return std::nullopt;
  if (value == model.operands[0])
    return Recipe{model.operation,
                  {},
                  {value, number(op == kAnd                              ? -1
                                 : op == kMul || is_integer_division(op) ? 1
                                                                         : 0)}};
  const std::optional<BinaryRef> binary = as<BinaryRef>(fn, value);
  if (!binary) return std::nullopt;
  if (op == kAdd && binary->has(Flags::kDisjoint))
    return Recipe{{kAdd, type, Flags::kNuw | Flags::kNsw}, {}, {binary->left(), binary->right()}};
  if (op == kMul && binary->op() == kSub && fn.constants().is_zero(binary->left()))
    return Recipe{{kMul, type}, {}, {binary->right(), number(-1)}};
  if (op != kMul || binary->op() != kShl) return std::nullopt;
  const Value factor = fold(fn.module(), kShl, Flags::kNone, type, 0, std::array{number(1), binary->right()});
  return factor ? std::optional(Recipe{{kMul, type}, {}, {binary->left(), factor}}) : std::nullopt;
}

class LaneRewriter {
 public:
  LaneRewriter(Draft& draft, const Function& fn, InstId root, Reach reach)
      : draft_(draft), fn_(fn), root_(root), reach_(reach) {}

  Draft::Item build(TypeId type, LaneSources lanes, unsigned depth) {
    for (LaneSource& lane : lanes) lane = trace_lane(fn_, lane, root_, reach_);
    const Draft::Item computed = compute(type, lanes, depth);
    return computed ? computed : assemble_lanes(draft_, fn_, type, lanes);
  }
  bool could_go_deeper() const { return could_go_deeper_; }

 private:
  using Recipes = std::array<Recipe, 2>;

  std::optional<Recipes> common_recipes(Value a, Value b) const {
    const auto own = [&](Value value) {
      return works_lane_by_lane(fn_, value) ? std::optional(recipe_of(fn_, value.inst())) : std::nullopt;
    };
    const std::optional<Recipe> first = own(a);
    const std::optional<Recipe> second = own(b);
    if (first && second && first->is_like(*second)) return Recipes{*first, *second};
    if (const std::optional<Recipe> other = first ? recast(fn_, b, *first) : std::nullopt)
      return Recipes{*first, *other};
    if (const std::optional<Recipe> other = second ? recast(fn_, a, *second) : std::nullopt)
      return Recipes{*other, *second};
    return std::nullopt;
  }

  // A lane that is computed twice might come out as two different values, through undef or a NaN.
  Draft::Item compute(TypeId type, const LaneSources& lanes, unsigned depth) {
    SmallVector<Value, 4> sources;
    for (const LaneSource lane : lanes) {
      if (lane.is_scalar() || (lane.value && std::ranges::count(lanes, lane) > 1)) return {};
      if (lane.value && std::ranges::count(sources, lane.value) == 0) sources.push_back(lane.value);
    }
    if (sources.empty() || sources.size() > 2 || fn_.type_of(sources[0]) != fn_.type_of(sources.back()) ||
        lanes.size() > sources.size() * traced_lane_count(fn_, fn_.type_of(sources[0])))
      return {};
    // A scalar address is computed like one lane of a vector of them.
    const bool is_address = fn_.op_of(sources[0]) == Opcode::kGetElementPtr && !fn_.types()[type].is_vector();
    const std::optional<Recipes> recipes =
        is_address ? Recipes{recipe_of(fn_, sources[0].inst()), recipe_of(fn_, sources[0].inst())}
                   : common_recipes(sources[0], sources.back());
    if (!recipes || std::ranges::none_of(sources, [&](Value source) { return fn_.has_one_use(source); }))
      return {};
    could_go_deeper_ |= depth == 0;
    if (depth == 0) return {};

    Operation operation = (*recipes)[0].operation;
    operation.type = type;
    operation.flags &= (*recipes)[1].operation.flags;
    SmallVector<Draft::Item, 3> operands;
    for (size_t position = 0; position < (*recipes)[0].operands.size(); ++position) {
      const Value a = (*recipes)[0].operands[position];
      const Value b = (*recipes)[1].operands[position];
      const TypeId element = fn_.types().scalar(fn_.type_of(a));
      if (fn_.type_of(a) != fn_.type_of(b) || (element == fn_.type_of(a) && a != b)) return {};
      // Moving wider lanes costs more.
      if (is_cast(operation.op) && lanes.size() > 1 &&
          fn_.types()[element].bits > fn_.types()[fn_.types().scalar(type)].bits)
        return {};
      // A poison lane in a divisor would be undefined behavior.
      const LaneSource spare = is_integer_division(operation.op) && position == 1
                                   ? LaneSource{fn_.constants().integer(element, 1)}
                                   : LaneSource{};
      LaneSources inner;
      for (const LaneSource lane : lanes)
        inner.push_back(lane.value ? LaneSource{lane.value == sources[0] ? a : b, lane.index} : spare);
      operands.push_back(
          element == fn_.type_of(a) ? a : build(fn_.types().with_shape_of(type, element), inner, depth - 1));
    }
    return draft_.add(operation, operands, (*recipes)[0].intrinsic);
  }

  Draft& draft_;
  const Function& fn_;
  InstId root_;
  Reach reach_;
  bool could_go_deeper_ = false;
};

// The scalar in every lane of the vector, which may be scalable.
Value splatted_scalar(const Function& fn, Value vector) {
  if (fn.constants().kind(vector) == ConstantKind::kSplat) return fn.constants().unsplat(vector);
  const std::optional<ShuffleRef> shuffle = as<ShuffleRef>(fn, vector);
  if (!shuffle || !fn.constants().is_zero(shuffle->mask())) return {};
  const std::optional<InsertElementRef> insert = as<InsertElementRef>(fn, shuffle->first());
  if (!insert) return fn.constants().element(shuffle->first(), 0);
  return fn.constants().is_zero(insert->index()) ? insert->element() : Value{};
}

// What follows without knowing the lane. An index that is out of range gives poison, and undef may be one.
Value fold_any_index(const Function& fn, InstId root) {
  ConstantPool& constants = fn.constants();
  const Value vector = fn.operand(root, 0);
  const Value index = fn.operands(root).back();
  const Type& type = fn.types()[fn.type_of(vector)];
  const uint32_t width = fn.types().integer_width(fn.type_of(index));
  const std::optional<WideInt> number =
      constants.is_undef(index) ? WideInt::all_ones(width) : constants.integer_value(index);
  const uint64_t limit = type.scalable ? UINT32_MAX : type.count;
  if (constants.is_poison(index) || (number && number->clamped(UINT32_MAX) >= limit))
    return constants.poison(fn[root].type);
  if (fn[root].op == Opcode::kExtractElement) {
    if (constants.is_undef_or_poison(vector)) return constants.element(vector, 0);
    const std::optional<InsertElementRef> insert = as<InsertElementRef>(fn, vector);
    return insert && insert->index() == index ? insert->element() : splatted_scalar(fn, vector);
  }
  const Value element = InsertElementRef(fn, root).element();
  const std::optional<ExtractElementRef> extract = as<ExtractElementRef>(fn, element);
  const bool is_there = (extract && extract->vector() == vector && extract->index() == index) ||
                        splatted_scalar(fn, vector) == element;
  return is_there || constants.is_poison(element) ? vector : Value{};
}

bool moves_lanes(const Function& fn, Value value) {
  return fn.op_of(value) == Opcode::kShuffleVector || fn.op_of(value) == Opcode::kInsertElement;
}

// A chain of insertions of different variables is the usual way to make a vector.
bool may_be_needless_insertion(const Function& fn, InsertElementRef insert) {
  if (fn.op_of(insert.element()) == Opcode::kExtractElement) return true;
  if (!moves_lanes(fn, insert.vector())) return false;
  const std::optional<InsertElementRef> previous = as<InsertElementRef>(fn, insert.vector());
  return !previous || !insert.element().is_local() || previous->element() == insert.element() ||
         fn.constants().unsigned_value(previous->index()) >= fn.constants().unsigned_value(insert.index());
}

// Tracing is slow, so the operands of a shuffle or extraction must give a sign that something will die.
bool may_merge_with_operands(const Function& fn, InstId root) {
  const Value a = fn.operand(root, 0);
  const Value b = fn.operand(root, 1);
  if (a == b || a.is_constant() || (moves_lanes(fn, a) && fn.constants().is_undef_or_poison(b))) return true;
  const auto is_free = [&](Value input) { return input.is_constant() || moves_lanes(fn, input); };
  return std::ranges::any_of(std::array{a, b}, [&](Value operand) {
    if (!fn.has_one_use(operand)) return false;
    if (moves_lanes(fn, operand) || fn.op_of(operand) == Opcode::kGetElementPtr) return true;
    return works_lane_by_lane(fn, operand) &&
           ((fn.op_of(a) == fn.op_of(b) && is_cast(fn.op_of(a)) && fn[root].type == fn.type_of(a)) ||
            std::ranges::any_of(inputs_of(fn, operand.inst()), is_free));
  });
}

// The shuffle, if it takes lanes from its first operand only.
std::optional<ShuffleRef> as_permutation(const Function& fn, Value value) {
  const std::optional<ShuffleRef> shuffle = as<ShuffleRef>(fn, value);
  const uint32_t count = shuffle ? traced_lane_count(fn, fn.type_of(shuffle->first())) : 0;
  if (count == 0 || count > traced_lane_count(fn, fn.type_of(value))) return std::nullopt;
  for (uint64_t i = 0; i < fn.types()[fn.type_of(value)].count; ++i) {
    if (fn.constants().unsigned_value(fn.constants().element(shuffle->mask(), i)) >= count)
      return std::nullopt;
  }
  return shuffle;
}

// The order of the lanes does not matter to a reduction of integers.
Value reduce_unshuffled(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const std::optional<ShuffleRef> shuffle = as_permutation(fn, inputs_of(fn, root)[0]);
  if (!shuffle || fn.type_of(shuffle->first()) != fn.type_of(shuffle->id())) return {};
  uint64_t taken = 0;
  const uint32_t count = traced_lane_count(fn, fn.type_of(shuffle->id()));
  for (uint32_t i = 0; i < count; ++i) {
    if (const std::optional<uint64_t> index =
            fn.constants().unsigned_value(fn.constants().element(shuffle->mask(), i)))
      taken |= uint64_t{1} << *index;
  }
  Draft draft(edit, root);
  return taken == low_mask(count) ? draft.commit(draft.add_like(root, Flags::kNone, {shuffle->first()}))
                                  : Value{};
}

}  // namespace

Value shorten_lane_moves(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const Opcode op = fn[root].op;
  if (op == Opcode::kShuffleVector) {
    const Value scalar = splatted_scalar(fn, root);
    if (scalar.is_constant()) return fn.constants().splat(fn[root].type, scalar);
  } else if (op != Opcode::kSelect) {
    if (const Value folded = fold_any_index(fn, root)) return folded;
    if (op == Opcode::kInsertElement && !may_be_needless_insertion(fn, InsertElementRef(fn, root))) return {};
  }
  if (traced_lane_count(fn,
                        op == Opcode::kExtractElement ? fn.type_of(fn.operand(root, 0)) : fn[root].type) == 0)
    return {};
  const bool takes_lanes = op == Opcode::kShuffleVector || op == Opcode::kExtractElement;
  if (takes_lanes && !may_merge_with_operands(fn, root)) return {};
  const LaneSources lanes = lanes_of(fn, root);
  if (op != Opcode::kShuffleVector && std::ranges::any_of(lanes, [&](LaneSource lane) {
        return trace_lane(fn, lane, root, Reach::kUnshared).value == root;
      }))
    return {};

  Draft draft(edit, root);
  Draft::Item best;
  int best_gain = 0;
  for (const Reach reach : {Reach::kAll, Reach::kUnshared}) {
    for (unsigned depth = 0; depth <= kMaxPushDepth; ++depth) {
      LaneRewriter rewriter(draft, fn, root, reach);
      const Draft::Item result = rewriter.build(fn[root].type, lanes, depth);
      if (const int gain = result ? draft.gain(result) : 0; gain > best_gain)
        std::tie(best, best_gain) = std::pair(result, gain);
      if (!rewriter.could_go_deeper()) break;
    }
    if (best || !std::ranges::any_of(fn.operands(root), [&](Value operand) {
          return moves_lanes(fn, operand) || fn.op_of(operand) == Opcode::kExtractElement;
        }))
      break;
  }
  return draft.commit(best);
}

Value shorten_shuffled_operands(Editor& edit, InstId root) {
  const Function& fn = edit.function();
  const Intrinsic intrinsic = intrinsic_of(fn, root);
  if (is_reduction(intrinsic))
    return intrinsic <= Intrinsic::kReduceUMin && is_plain_arithmetic_call(fn, root)
               ? reduce_unshuffled(edit, root)
               : Value{};
  // A division would come to see lanes that the shuffles had left out.
  const std::span<const Value> inputs = inputs_of(fn, root);
  if (inputs.size() != 2 || is_integer_division(fn[root].op) || !works_lane_by_lane(fn, root)) return {};
  const std::optional<ShuffleRef> a = as<ShuffleRef>(fn, inputs[0]);
  const std::optional<ShuffleRef> b = as<ShuffleRef>(fn, inputs[1]);
  if (!a || !b || a->mask() != b->mask() || fn.type_of(a->first()) != fn.type_of(b->first())) return {};
  Draft draft(edit, root);
  if (!as_permutation(fn, a->id())) return {};
  const TypeId type = fn.types().with_shape_of(fn.type_of(a->first()), fn.types().scalar(fn[root].type));
  const Draft::Item whole =
      draft.add_like(root, type, fn[root].flags, std::array<Draft::Item, 2>{a->first(), b->first()});
  return draft.commit(
      draft.add({Opcode::kShuffleVector, fn[root].type}, {whole, fn.constants().poison(type), a->mask()}));
}

}  // namespace theriac::simplify
