// An address is canonically a chain of steps, each `getelementptr i8, p, constant` or
// `getelementptr [stride x i8], p, index`. Equal addresses then have equal instructions, whatever types
// the front end used. rules/addresses.opt goes on from there, but a rule has a fixed shape, so chains of any
// length are compared and subtracted here.
#include "ir/views.h"
#include "passes/simplify/combiner.h"

namespace theriac::simplify {
namespace {

// The steps between two pointers that are followed to find a common base.
constexpr size_t kMaxSteps = 3;

// The stride of a canonical step.
std::optional<uint64_t> stride_of(const Function& fn, Value pointer) {
  const std::optional<GepRef> gep = as<GepRef>(fn, pointer);
  const TypeTable& types = fn.types();
  const Value index = gep ? gep->only_index() : Value{};
  if (!index || !types.is_pointer(fn.type_of(pointer)) ||
      fn.type_of(index).index() != types.index_width(fn.type_of(pointer)))
    return std::nullopt;
  if (gep->source_element_type() == kI8) return 1;
  const Type& type = types[gep->source_element_type()];
  if (!type.is_array() || type.element != kI8 || type.count < 2 || fn.constants().is_integer(index))
    return std::nullopt;
  return type.count;
}

struct Step {
  Value index;
  uint64_t stride = 0;
};

// Returns false if the layout of a type is not fixed, or constants overflow.
bool find_steps(const Function& fn, InstId gep, SmallVector<Step, 4>& steps) {
  const TypeTable& types = fn.types();
  const uint32_t width = types.index_width(fn[gep].type);
  const std::span<const Value> indices = GepRef(fn, gep).indices();
  TypeId type = fn[gep].source_element_type();
  int64_t bytes = 0;
  const auto flush = [&] {
    if (bytes != 0) steps.push_back({fn.constants().integer(TypeId(width), bytes), 1});
    bytes = 0;
  };
  for (size_t i = 0; i < indices.size(); ++i) {
    const std::optional<int64_t> number = fn.constants().signed_value(indices[i]);
    if (!types[type].has_fixed_size() || (i > 0 && types[type].is_vector())) return false;
    int64_t step = 0;
    if (i > 0 && types[type].is_struct()) {
      step = static_cast<int64_t>(types.offset_of(type, static_cast<uint64_t>(number.value_or(0))));
      type = types[type].members[static_cast<size_t>(number.value_or(0))];
    } else {
      if (i > 0) type = types[type].element;
      const uint64_t stride = types[type].alloc_size();
      if (!number && stride != 0) {
        flush();
        steps.push_back({indices[i], stride});
      }
      if (number && __builtin_mul_overflow(*number, stride, &step)) return false;
    }
    if (__builtin_add_overflow(bytes, step, &bytes) ||
        sign_extend(static_cast<uint64_t>(bytes), width) != bytes)
      return false;
  }
  flush();
  return true;
}

// A pointer as a base and the steps from there, the last one first.
struct Path {
  Path(const Function& fn, Value pointer) : bases{pointer} {
    while (bases.size() <= kMaxSteps && stride_of(fn, bases.back()))
      bases.push_back(GepRef(fn, bases.back()).base());
  }

  SmallVector<Value, kMaxSteps + 1> bases;
};

// How far a pointer is from a base: index * stride + bytes.
struct Distance {
  Value index;
  uint64_t stride = 0;
  int64_t bytes = 0;
  bool is_in_bounds = true;
};

std::optional<Distance> distance_along(const Function& fn, const Path& path, size_t steps) {
  Distance distance;
  for (size_t i = 0; i < steps; ++i) {
    const GepRef gep(fn, path.bases[i]);
    distance.is_in_bounds &= gep.has(Flags::kInBounds);
    if (gep.only_index().is_small()) {
      distance.bytes += gep.only_index().small_number();
      continue;
    }
    if (distance.index) return std::nullopt;
    distance.index = gep.only_index();
    distance.stride = stride_of(fn, gep.id()).value_or(1);
  }
  return distance;
}

std::optional<std::pair<Distance, Distance>> distances_from_common_base(const Function& fn, Value a,
                                                                        Value b) {
  if (fn.op_of(a) != Opcode::kGetElementPtr && fn.op_of(b) != Opcode::kGetElementPtr) return std::nullopt;
  const Path first(fn, a);
  const Path second(fn, b);
  for (size_t i = 0; i < first.bases.size(); ++i) {
    const auto common = std::ranges::find(second.bases, first.bases[i]);
    if (common == second.bases.end()) continue;
    const std::optional<Distance> left = distance_along(fn, first, i);
    const std::optional<Distance> right =
        distance_along(fn, second, static_cast<size_t>(common - second.bases.begin()));
    if (!left || !right) break;
    return std::pair(*left, *right);
  }
  return std::nullopt;
}

}  // namespace

Value Combiner::combine_gep(InstId gep) {
  TypeTable& types = fn.types();
  const TypeId type = fn[gep].type;
  const Flags flags = fn[gep].flags;
  if (stride_of(fn, gep) || !types.is_pointer(type) || types.index_width(type) > 64) return {};
  const TypeId index_type(types.index_width(type));
  const Value base = GepRef(fn, gep).base();

  SmallVector<Step, 4> steps;
  if (!find_steps(fn, gep, steps)) return {};
  Builder builder(edit, gep);
  Value pointer = base;
  for (const Step& step : steps) {
    const Operation operation{Opcode::kGetElementPtr, type, flags,
                              (step.stride == 1 ? kI8 : types.array(kI8, step.stride)).index()};
    const Value index = builder.resize(step.index, index_type, true);
    if (&step != &steps.back()) {
      pointer = builder.insert(operation, {pointer, index});
      continue;
    }
    edit.set_operation(gep, operation);
    edit.set_operands(gep, {pointer, index});
    return gep;
  }
  return base;
}

Value Combiner::combine_pointer_compare(InstId compare) {
  const Value a = CompareRef(fn, compare).left();
  const Value b = CompareRef(fn, compare).right();
  const Predicate predicate = fn[compare].predicate();
  if (fn.type_of(a) != kPtr || is_signed(predicate) || fn.types().index_width(kPtr) != fn.types()[kPtr].bits)
    return {};
  const auto distances = distances_from_common_base(fn, a, b);
  if (!distances) return {};
  const auto& [left, right] = *distances;
  const bool is_in_bounds = left.is_in_bounds && right.is_in_bounds;
  const TypeId index_type(fn.types().index_width(kPtr));
  // Within an object, addresses are ordered as their signed offsets are.
  const auto compare_offsets = [&](Value first, Value second) {
    return Builder(edit, compare).compare(with_other_signedness(predicate), first, second);
  };
  const auto number = [&](int64_t value) { return fn.constants().integer(index_type, value); };
  if (!is_in_bounds && !is_equality(predicate)) return {};
  if (!left.index && !right.index) return compare_offsets(number(left.bytes), number(right.bytes));
  const auto stride = static_cast<int64_t>(left.index ? left.stride : right.stride);
  const int64_t gap = right.bytes - left.bytes;
  if ((!is_in_bounds && stride != 1) || stride <= 0 || gap % stride != 0) return {};
  if (!right.index) return compare_offsets(left.index, number(gap / stride));
  if (!left.index) return compare_offsets(number(-gap / stride), right.index);
  return left.stride == right.stride && gap == 0 ? compare_offsets(left.index, right.index) : Value{};
}

Value Combiner::combine_pointer_difference(InstId sub) {
  const Value a = source_of(fn, Opcode::kPtrToInt, BinaryRef(fn, sub).left());
  const Value b = source_of(fn, Opcode::kPtrToInt, BinaryRef(fn, sub).right());
  const TypeId type = fn[sub].type;
  if (!a || !b || fn.type_of(a) != kPtr || type.index() != fn.types().index_width(kPtr)) return {};
  const auto distances = distances_from_common_base(fn, a, b);
  if (!distances) return {};
  Builder builder(edit, sub);
  const auto scaled = [&](const Distance& distance) -> Value {
    if (!distance.index) return fn.constants().zero(type);
    return builder.binary(Opcode::kMul, distance.index,
                          fn.constants().integer(type, static_cast<int64_t>(distance.stride)),
                          distance.is_in_bounds ? Flags::kNsw : Flags::kNone);
  };
  const auto& [left, right] = *distances;
  const Value minuend = scaled(left);
  const Value variable_part = builder.binary(Opcode::kSub, minuend, scaled(right));
  return builder.binary(Opcode::kAdd, variable_part, fn.constants().integer(type, left.bytes - right.bytes));
}

}  // namespace theriac::simplify
