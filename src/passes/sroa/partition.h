// Decides where to cut a slot, and what each part becomes.
#pragma once

#include <span>
#include <vector>

#include "passes/sroa/stack_slots.h"

namespace theriac::sroa {

struct Variable;

struct Partition {
  uint32_t size() const { return end - begin; }

  uint32_t begin = 0;
  uint32_t end = 0;
  TypeId type;  // of the variable that it can become; none if it must stay in memory
  bool is_read = false;
  bool has_typed_access = false;
  bool has_mixed_types = false;       // some access needs a conversion
  bool has_opaque_access = false;     // some access cannot be converted
  bool is_accessed_as_bytes = false;  // by a load or store that an earlier copy has become
  TypeId scalar;                      // of the lanes of the first typed access
  bool has_other_scalars = false;     // some access, or a partial copy, disagrees with it
  // Whether unknown bytes are copied into all of it, and into a part of it.
  bool is_copied_whole = false;
  bool is_copied_partly = false;
  bool is_copied_out = false;
  bool has_pointer_access = false;
  // In bytes: the size of the largest equal units inside which no access tells the poison of one byte from
  // that of another.
  uint32_t poison_grain = 0;
  // The variable's lanes do not fit in those units, so what is copied in is frozen first.
  bool freezes_copies = false;

  // The partition's new home. A partition that is never read has none.
  Variable* variable = nullptr;
  InstId alloca;
};

class Partitioner {
 public:
  // The partitions cover the slot in order, or are none if there would be too many pieces. A part that
  // is only copied and filled has no type, unless `is_final`: its neighbors in a chain of copies may
  // yet reveal one.
  std::span<Partition> run(const Function& fn, const Slot& slot, bool is_final, bool uses_byte_types);

 private:
  void find_cuts(const TypeTable& types, const Slot& slot);

  std::vector<uint32_t> cuts_;
  std::vector<std::pair<uint32_t, uint32_t>> indivisible_;
  std::vector<Partition> partitions_;
};

// The type in which that many unknown bytes travel: a byte type, or else one that at least keeps the poison
// of each byte apart.
TypeId type_for_moving(TypeTable& types, uint32_t size, bool uses_byte_types);

// The partitions that a slice touches.
std::span<Partition> overlapping(std::span<Partition> partitions, const Slice& slice);

}  // namespace theriac::sroa
