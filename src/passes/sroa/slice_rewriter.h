#pragma once

#include "passes/sroa/partition.h"
#include "passes/sroa/variables.h"
#include "passes/util/bytes.h"

namespace theriac::sroa {

// A scalar that is read from moved bytes. The placeholder stands for it until all variables have been
// promoted, and it is known where the bytes come from.
struct PendingScalar {
  InstId placeholder;
  Value bytes;
  uint32_t offset = 0;
};

// Redoes one instruction's access to a slot on the partitions that replace the slot. New accesses to
// memory are reported to `slots`. The instruction itself is left for the caller to erase.
class SliceRewriter {
 public:
  SliceRewriter(Editor& edit, StackSlots& slots, std::vector<PendingScalar>& pending, const Slice& slice)
      : edit_(edit),
        fn_(edit.function()),
        slots_(slots),
        pending_(pending),
        slice_(slice),
        builder_(edit, slice.inst) {}

  // Returns what a load's result now is.
  Value rewrite(std::span<Partition> partitions);
  // Turns a load or store of an aggregate into one for each scalar in it. Returns a load's result.
  Value expand();

 private:
  // The bytes that a slice and a partition share.
  struct Piece {
    const Partition& partition;
    uint32_t in_partition;
    uint32_t in_slice;
    uint32_t size;
  };
  struct AlignedPointer {
    Value pointer;
    Align align;
  };

  Piece piece_in(const Partition& partition) const;
  TypeId bytes_for(const Piece& piece) const;
  TypeId type_for_copying_in(const Piece& piece);
  TypeId type_for_copying_out(const Piece& piece);
  Value extract(Value whole, uint32_t offset, TypeId type);
  void write_copied(const Piece& piece, Value value);
  Value rewrite_load_of_bytes(std::span<Partition> partitions);
  AlignedPointer offset(AlignedPointer base, uint64_t bytes);
  AlignedPointer home_of(const Piece& piece);
  AlignedPointer other_end_of_copy(const Piece& piece);
  Value length_of(const Piece& piece) const;
  InstId report(InstId id);
  InstId with_field_type(InstId access, const Piece& piece);

  Value read(const Piece& piece, TypeId type);
  void write(const Piece& piece, Value value);
  Value rewrite_load(std::span<Partition> partitions);
  void rewrite_piece(const Piece& piece);
  void rewrite_copy(const Piece& piece);
  Value expand(TypeId type, AlignedPointer address, Value stored);

  Editor& edit_;
  const Function& fn_;
  StackSlots& slots_;
  std::vector<PendingScalar>& pending_;
  Slice slice_;
  ByteBuilder builder_;
};

}  // namespace theriac::sroa
