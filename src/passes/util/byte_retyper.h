// Gives bytes that are only being moved the type that their reader wants.
//
// A copy must keep the poison of each byte apart, which no number does. So SROA lets a small piece of memory
// that is copied in and out again travel in a byte type, or before LLVM 23 as `<N x i8>`. Converting that
// wherever the program reads a scalar would be slow, and would hide where pointers come from. Instead, the
// scalar is traced back through phis and selects to where the bytes came from:
//
//   %b = load <8 x i8>, ptr %from                    %b = load <8 x i8>, ptr %from
//                                                    %p = load ptr, ptr %from
//   ...                                        =>    ...
//   %p = (the bytes %b as a pointer)
//   store <8 x i8> %b, ptr %to                       store <8 x i8> %b, ptr %to
//
// This is exact, because the second load reads the same memory at the same moment. Bytes that were made
// from a scalar give that scalar back. What is left as bytes is only what the program really copies.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "base/hash_map.h"
#include "ir/editor.h"

namespace theriac {

// The largest piece of memory that travels as `<N x i8>`, or is taken out of memory only to be copied.
inline constexpr uint32_t kMaxMovedBytes = 8;
// The largest that travels in a byte type.
inline constexpr uint32_t kMaxByteTypeSize = 64;

inline bool is_moved_bytes(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  if (types.has_byte_lanes(id))
    return type.has_fixed_size() && types[types.scalar(id)].bits % 8 == 0 &&
           type.store_size() <= kMaxByteTypeSize;
  return type.is_fixed_vector() && type.element == kI8 && type.count > 1 && type.count <= kMaxMovedBytes;
}

class ByteRetyper {
 public:
  explicit ByteRetyper(Editor& edit) : edit_(edit), fn_(edit.function()) {}

  // What a load of the type would read at the offset, had the bytes been stored. The result is available
  // at `place`, as the bytes must be.
  Value extract(Value bytes, uint32_t offset, TypeId type, InstId place);
  // If all the bytes that may reach the store were made from values of one type, stores those instead.
  bool retype_store(InstId store);
  // Erases the phis of bytes that only use each other, now that their readers are gone.
  void erase_dead_phis();

 private:
  // Some of the bytes of a value, and the type in which they are wanted.
  using Part = std::tuple<Value, uint32_t, TypeId>;

  Value origin_of(Value bytes) const;
  std::optional<std::pair<Value, uint32_t>> larger_whole(Value bytes) const;
  std::pair<Value, uint32_t> without_shuffles(Value bytes, uint32_t offset) const;
  bool find_sources(Value bytes);
  Value retyped(Value bytes, uint32_t offset, TypeId type);
  Value retyped_source(Value bytes, uint32_t offset, TypeId type);

  Editor& edit_;
  const Function& fn_;
  std::vector<Value> web_;  // of the last `find_sources`: phis, selects and their sources
  HashMap<Part, Value> retyped_;
  std::vector<Part> incomplete_;  // phis and selects whose twins have no operands yet
  std::vector<InstId> traced_;    // all phis and selects that have twins
};

}  // namespace theriac
