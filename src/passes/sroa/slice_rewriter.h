#pragma once

#include "passes/sroa/partition.h"
#include "passes/sroa/variables.h"
#include "passes/util/bytes.h"

namespace theriac::sroa {

// Redoes one instruction's access to a slot on the partitions that replace the slot. New accesses to
// memory are reported to `slots`. The instruction itself is left for the caller to erase.
class SliceRewriter {
 public:
  SliceRewriter(Editor& edit, StackSlots& slots, const Slice& slice)
      : edit_(edit), fn_(edit.function()), slots_(slots), slice_(slice), builder_(edit, slice.inst) {}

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
  struct Address {
    Value pointer;
    Align align;
  };

  Piece piece_in(const Partition& partition) const;
  TypeId type_for_copying(const Piece& piece);
  Address offset(Address base, uint64_t bytes);
  Address home_of(const Piece& piece);
  Address argument_address(uint32_t argument, const Piece& piece);
  InstId report(InstId id);
  InstId with_field_type(InstId access, const Piece& piece);

  Value read(const Piece& piece, TypeId type);
  void write(const Piece& piece, Value value);
  Value rewrite_load(std::span<Partition> partitions);
  void rewrite_piece(const Piece& piece);
  void rewrite_copy(const Piece& piece);
  Value expand(TypeId type, Address address, Value stored);

  Editor& edit_;
  const Function& fn_;
  StackSlots& slots_;
  Slice slice_;
  ByteBuilder builder_;
};

}  // namespace theriac::sroa
