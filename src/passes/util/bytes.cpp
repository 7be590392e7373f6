#include "passes/util/bytes.h"

namespace theriac {

bool has_plain_bytes(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (type.is_fixed_vector()) return !types[type.element].is_pointer() && types[type.element].bits % 8 == 0;
  if (type.is_byte()) return type.bits % 8 == 0;
  return type.is_integer() || (type.is_float() && type.format != FloatFormat::kPpcDoubleDouble) ||
         (type.is_pointer() && !types.is_non_integral(id));
}

Value ByteBuilder::to_integer(Value value) {
  const TypeId from = fn_.type_of(value);
  const Opcode op = types_[from].is_pointer()   ? Opcode::kPtrToInt
                    : types_[from].is_integer() ? Opcode::kZExt
                                                : Opcode::kBitCast;
  return cast(op, value, integer_of_size(size_of(from)));
}

Value ByteBuilder::from_integer(Value value, TypeId type) {
  const Opcode op = types_[type].is_pointer()   ? Opcode::kIntToPtr
                    : types_[type].is_integer() ? Opcode::kTrunc
                                                : Opcode::kBitCast;
  return cast(op, value, type);
}

Value ByteBuilder::convert(Value value, TypeId type) {
  const TypeId from = fn_.type_of(value);
  if (from == type) return value;
  // The bits that fill up the last byte of an integer are zeros.
  if (fn_.constants().is_undef(value) && types_[from].bits % 8 == 0) return fn_.constants().undef(type);
  if ((types_.has_byte_lanes(from) || types_.has_byte_lanes(type)) && types_[from].bits == types_[type].bits)
    return cast(Opcode::kBitCast, value, type);
  if (types_[from].is_vector() && types_[type].is_vector()) return cast(Opcode::kBitCast, value, type);
  return from_integer(to_integer(value), type);
}

uint32_t ByteBuilder::shift_for(TypeId whole, uint32_t offset, TypeId part) const {
  return 8 * (types_.layout().big_endian() ? static_cast<uint32_t>(size_of(whole) - size_of(part)) - offset
                                           : offset);
}

// The index of the lane that the part is, or none.
Value ByteBuilder::lane_at(TypeId vector, uint32_t offset, TypeId part) {
  const uint64_t size = size_of(part);
  if (!types_[vector].is_vector() || size_of(types_[vector].element) != size || offset % size != 0) return {};
  return fn_.constants().integer(kI64, static_cast<int64_t>(offset / size));
}

Value ByteBuilder::as_byte_lanes(Value value) {
  return convert(value, types_.vector(byte_type_of_size(1), size_of(fn_.type_of(value))));
}

// A lane for which there is no position is poison.
Value ByteBuilder::shuffle(Value first, Value second, uint64_t count,
                           FunctionRef<std::optional<uint64_t>(uint64_t)> lane_for) {
  ConstantPool& constants = fn_.constants();
  SmallVector<Value> lanes;
  for (uint64_t i = 0; i < count; ++i) {
    const std::optional<uint64_t> lane = lane_for(i);
    lanes.push_back(lane ? constants.integer(kI32, static_cast<int64_t>(*lane)) : constants.poison(kI32));
  }
  const TypeId from = fn_.type_of(first);
  return insert({Opcode::kShuffleVector, types_.vector(types_[from].element, count)},
                {first, second ? second : constants.poison(from),
                 constants.aggregate(types_.vector(kI32, count), lanes)});
}

// A byte type has no shifts, so its parts are reached as the lanes of a vector.
Value ByteBuilder::slice(Value whole, uint32_t offset, uint64_t size) {
  const Value lanes = as_byte_lanes(whole);
  if (size == 1)
    return insert({Opcode::kExtractElement, byte_type_of_size(1)},
                  {lanes, fn_.constants().integer(kI64, offset)});
  return shuffle(lanes, {}, size, [&](uint64_t i) { return std::optional(offset + i); });
}

Value ByteBuilder::splice(Value whole, uint32_t offset, Value part) {
  const uint64_t count = size_of(fn_.type_of(whole));
  const uint64_t size = size_of(fn_.type_of(part));
  const Value lanes = as_byte_lanes(whole);
  if (size == 1) {
    return insert({Opcode::kInsertElement, fn_.type_of(lanes)},
                  {lanes, convert(part, byte_type_of_size(1)), fn_.constants().integer(kI64, offset)});
  }
  const Value widened = shuffle(as_byte_lanes(part), {}, count,
                                [&](uint64_t i) { return i < size ? std::optional(i) : std::nullopt; });
  return shuffle(lanes, widened, count, [&](uint64_t i) {
    return std::optional(i >= offset && i < offset + size ? count + i - offset : i);
  });
}

Value ByteBuilder::extract(Value whole, uint32_t offset, TypeId type) {
  const TypeId from = fn_.type_of(whole);
  assert(offset + size_of(type) <= size_of(from));
  if (size_of(from) == size_of(type)) return convert(whole, type);
  if (const Value lane = lane_at(from, offset, type))
    return convert(insert({Opcode::kExtractElement, types_[from].element}, {whole, lane}), type);
  if (types_[from].element == kI8 && types_[type].element == kI8)
    return shuffle(whole, {}, size_of(type), [&](uint64_t i) { return std::optional(offset + i); });
  const bool keeps_provenance = carries_provenance(types_, from) && carries_provenance(types_, type);
  const bool has_bytes = types_.has_byte_lanes(from) || types_.has_byte_lanes(type);
  if ((keeps_provenance && has_bytes) || (types_.has_byte_lanes(from) && types_[from].is_vector()))
    return convert(slice(whole, offset, size_of(type)), type);
  Value bits = to_integer(types_[from].is_vector() || types_[from].is_byte() ? frozen(whole) : whole);
  if (const uint32_t shift = shift_for(from, offset, type); shift != 0)
    bits = binary(Opcode::kLShr, bits, fn_.constants().integer(fn_.type_of(bits), shift));
  return from_integer(cast(Opcode::kTrunc, bits, integer_of_size(size_of(type))), type);
}

Value ByteBuilder::assemble(Value so_far, TypeId type, uint32_t offset, Value part) {
  Value bits = cast(Opcode::kZExt, to_integer(part), type);
  if (const uint32_t shift = shift_for(type, offset, fn_.type_of(part)); shift != 0)
    bits = binary(Opcode::kShl, bits, fn_.constants().integer(type, shift), Flags::kNuw);
  return so_far ? binary(Opcode::kOr, so_far, bits, Flags::kDisjoint) : bits;
}

Value ByteBuilder::overwrite(Value whole, uint32_t offset, Value part) {
  const TypeId type = fn_.type_of(whole);
  const TypeId part_type = fn_.type_of(part);
  assert(offset + size_of(part_type) <= size_of(type));
  if (types_.has_byte_lanes(type)) return convert(splice(whole, offset, part), type);
  if (const Value lane = lane_at(type, offset, part_type)) {
    const Value element =
        convert(types_[part_type].is_vector() || types_[part_type].is_byte() ? frozen(part) : part,
                types_[type].element);
    return insert({Opcode::kInsertElement, type}, {whole, element, lane});
  }
  const TypeId integer = integer_of_size(size_of(type));
  const WideInt hole =
      WideInt::low_ones(types_.integer_width(integer), static_cast<uint32_t>(8 * size_of(part_type)))
          .shl(shift_for(type, offset, part_type));
  const Value kept = binary(Opcode::kAnd, to_integer(frozen(whole)), fn_.constants().integer(~hole));
  return from_integer(assemble(kept, integer, offset, frozen(part)), type);
}

Value ByteBuilder::repeat(Value byte, TypeId type) {
  ConstantPool& constants = fn_.constants();
  if (constants.is_zero(byte)) return constants.zero(type);
  if (constants.is_undef(byte)) return constants.undef(type);
  const TypeId integer = integer_of_size(size_of(type));
  const uint32_t width = types_.integer_width(integer);
  if (width == 8) return from_integer(byte, type);
  const WideInt ones = WideInt::all_ones(width).udiv(WideInt(width, 255));
  return from_integer(
      binary(Opcode::kMul, cast(Opcode::kZExt, byte, integer), constants.integer(ones), Flags::kNuw), type);
}

}  // namespace theriac
