// Does to values in registers what a store and an overlapping load would do through memory.
#pragma once

#include "base/function_ref.h"
#include "ir/builder.h"

namespace theriac {

// Whether values of the type can be taken apart byte by byte.
bool has_plain_bytes(const TypeTable& types, TypeId type);

// Whether a value of the type may hold a pointer, or a part of one.
inline bool carries_provenance(const TypeTable& types, TypeId type) {
  return types.is_pointer(type) || types.has_byte_lanes(type);
}

// Between a byte type and another, bits travel only as bytes, and so keep their poison and provenance.
class ByteBuilder : public Builder {
 public:
  ByteBuilder(Editor& edit, InstId before)
      : Builder(edit, before), fn_(edit.function()), types_(fn_.types()) {}

  // The bytes of `whole` at the offset, as a value of the type.
  Value extract(Value whole, uint32_t offset, TypeId type);
  // `whole` with other bytes at the offset. Poison in one does not spread to the other.
  Value overwrite(Value whole, uint32_t offset, Value part);
  // Adds a part to a value of an integer type that is being put together, or is none at first.
  Value assemble(Value so_far, TypeId type, uint32_t offset, Value part);
  // A value of the type whose bytes all equal `byte`.
  Value repeat(Value byte, TypeId type);

  TypeId integer_of_size(uint64_t bytes) { return types_.integer(static_cast<uint32_t>(8 * bytes)); }
  TypeId byte_type_of_size(uint64_t bytes) { return types_.byte(static_cast<uint32_t>(8 * bytes)); }

 private:
  Value as_byte_lanes(Value value);
  Value shuffle(Value first, Value second, uint64_t count,
                FunctionRef<std::optional<uint64_t>(uint64_t)> lane_for);
  Value slice(Value whole, uint32_t offset, uint64_t size);
  Value splice(Value whole, uint32_t offset, Value part);
  uint64_t size_of(TypeId type) const { return types_[type].store_size(); }
  uint32_t shift_for(TypeId whole, uint32_t offset, TypeId part) const;
  Value lane_at(TypeId vector, uint32_t offset, TypeId part);
  Value to_integer(Value value);
  Value from_integer(Value value, TypeId type);
  Value convert(Value value, TypeId type);
  Value frozen(Value value) { return value.is_constant() && !value.is_pooled() ? value : freeze(value); }

  const Function& fn_;
  TypeTable& types_;
};

}  // namespace theriac
