#include "passes/vectorize/lanes.h"

#include <numeric>

#include "base/small_vector.h"
#include "ir/call.h"
#include "ir/views.h"

namespace theriac::vectorize {
namespace {

// Whether the second argument stays a scalar in the vector form.
bool ends_in_flag(Intrinsic intrinsic) {
  return intrinsic == Intrinsic::kAbs || intrinsic == Intrinsic::kCtlz || intrinsic == Intrinsic::kCttz ||
         intrinsic == Intrinsic::kIsFPClass;
}

}  // namespace

Value splat(const Function& fn, Builder& builder, Value scalar, uint32_t lanes) {
  ConstantPool& constants = fn.constants();
  const TypeId type = fn.types().vector(fn.type_of(scalar), lanes);
  if (scalar.is_constant()) return constants.splat(type, scalar);
  const Value first =
      builder.insert({Opcode::kInsertElement, type}, {constants.poison(type), scalar, Value::small(64, 0)});
  return shuffle(fn, builder, SmallVector<uint32_t, 16>(lanes, 0), first);
}

Value pack_lanes(const Function& fn, Builder& builder, std::span<const Value> scalars) {
  const auto lanes = static_cast<uint32_t>(scalars.size());
  if (std::ranges::count(scalars, scalars[0]) == lanes) return splat(fn, builder, scalars[0], lanes);
  const TypeId type = fn.types().vector(fn.type_of(scalars[0]), lanes);
  SmallVector<Value, 16> constants;
  for (const Value scalar : scalars)
    constants.push_back(scalar.is_constant() ? scalar : fn.constants().poison(fn.type_of(scalar)));
  Value vector = fn.constants().aggregate(type, constants);
  for (uint32_t lane = 0; lane < lanes; ++lane) {
    if (scalars[lane].is_local())
      vector =
          builder.insert({Opcode::kInsertElement, type}, {vector, scalars[lane], Value::small(64, lane)});
  }
  return vector;
}

Value extract_lane(const Function& fn, Builder& builder, Value vector, uint32_t lane) {
  return builder.insert({Opcode::kExtractElement, fn.types().scalar(fn.type_of(vector))},
                        {vector, Value::small(64, lane)});
}

Value shuffle(const Function& fn, Builder& builder, std::span<const uint32_t> order, Value first,
              Value second) {
  TypeTable& types = fn.types();
  SmallVector<Value, 16> mask;
  for (const uint32_t lane : order) mask.push_back(Value::small(32, lane));
  return builder.insert({Opcode::kShuffleVector, types.vector(types.scalar(fn.type_of(first)), order.size())},
                        {first, second ? second : fn.constants().poison(fn.type_of(first)),
                         fn.constants().aggregate(types.vector(kI32, order.size()), mask)});
}

Value concatenate(const Function& fn, Builder& builder, std::span<const Value> vectors) {
  SmallVector<Value, 8> pieces(vectors);
  while (pieces.size() > 1) {
    SmallVector<uint32_t, 16> order(2 * fn.types()[fn.type_of(pieces[0])].count, 0);
    std::iota(order.begin(), order.end(), 0);
    SmallVector<Value, 8> pairs;
    for (size_t i = 0; i < pieces.size(); i += 2)
      pairs.push_back(
          shuffle(fn, builder, order, pieces[i], i + 1 < pieces.size() ? pieces[i + 1] : Value{}));
    pieces = pairs;
  }
  return pieces[0];
}

std::span<const Value> lane_operands(const Function& fn, InstId scalar) {
  const std::span<const Value> operands = fn.operands(scalar);
  if (fn[scalar].op == Opcode::kStore) return operands.subspan(StoreRef::kValue, 1);
  if (fn[scalar].op != Opcode::kCall) return operands;
  const std::span<const Value> arguments = operands.subspan(argument_position(0));
  return ends_in_flag(intrinsic_of(fn, scalar)) ? arguments.first(1) : arguments;
}

InstId apply_to_lanes(Editor& edit, Builder& builder, InstId scalar, std::span<const Value> vectors,
                      Flags flags) {
  const Function& fn = edit.function();
  Operation operation = fn[scalar].operation();
  operation.type = fn.types().with_shape_of(fn.type_of(vectors[0]), operation.type);
  const Intrinsic intrinsic = intrinsic_of(fn, scalar);
  SmallVector<Value, 4> operands(vectors);
  if (ends_in_flag(intrinsic)) operands.push_back(IntrinsicRef(fn, scalar).argument(1));
  const InstId result = operation.op == Opcode::kCall ? builder.intrinsic(intrinsic, operation.type, operands)
                                                      : builder.insert(operation, operands);
  edit.set_flags(result, flags);
  edit.set_location(result, fn.location(scalar));
  return result;
}

}  // namespace theriac::vectorize
