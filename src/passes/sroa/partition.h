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
  bool has_mixed_types = false;    // some access needs a conversion
  bool has_opaque_access = false;  // some access cannot be converted

  // Its new home. A partition that is never read has none.
  Variable* variable = nullptr;
  InstId alloca;
};

class Partitioner {
 public:
  // The partitions cover the slot in order, or are none if there would be too many pieces. A part that
  // is only copied and filled has no type, unless `is_final`: its neighbors in a chain of copies may
  // yet reveal one.
  std::span<Partition> run(TypeTable& types, const Slot& slot, bool is_final);

 private:
  void find_cuts(const TypeTable& types, const Slot& slot);

  std::vector<uint32_t> cuts_;
  std::vector<std::pair<uint32_t, uint32_t>> indivisible_;
  std::vector<Partition> partitions_;
};

// Those that a slice touches.
std::span<Partition> overlapping(std::span<Partition> partitions, const Slice& slice);

}  // namespace theriac::sroa
