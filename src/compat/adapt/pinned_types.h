// Types whose bytes lie in the same places under two data layouts.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/id.h"
#include "ir/type.h"

namespace theriac {

// A type shifts if the other layout changes its size, or the offset of anything inside it. Its pinned twin
// has the module's size and offsets under both layouts, but not its alignment: a struct becomes packed,
// with its padding as members, and an integer becomes an array of bytes.
class PinnedTypes {
 public:
  // Only the types that exist by now may be asked about.
  PinnedTypes(TypeTable& types, const DataLayout& other);

  bool shifts(TypeId id) { return pinned(id) != id; }
  bool changes_alignment(TypeId id) const;
  // The type itself unless it shifts.
  TypeId pinned(TypeId id);
  // The position of a struct's member in the twin.
  uint32_t pinned_index(TypeId id, uint32_t member) {
    return shifts(id) ? twins_[id].positions[member] : member;
  }

 private:
  struct Shape {
    uint64_t size = 0;
    Align abi_align;
    Align preferred_align;
    std::span<const uint64_t> offsets;
  };
  struct Twin {
    TypeId type;
    std::vector<uint32_t> positions;
  };

  TypeId make_twin(TypeId id);
  TypeId make_packed_twin(TypeId id);

  TypeTable& types_;
  IdVector<TypeId, Shape> other_;
  IdVector<TypeId, Twin> twins_;
};

}  // namespace theriac
