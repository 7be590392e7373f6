#include "passes/sroa/partition.h"

#include <numeric>

#include "analysis/float_modes.h"
#include "passes/util/byte_retyper.h"
#include "passes/util/bytes.h"

namespace theriac::sroa {
namespace {

// Cutting may add this many accesses to those that a slot already has.
constexpr size_t kMaxExtraPieces = 2048;
// In bytes: the widest integer that stands for a part with mixed accesses.
constexpr uint32_t kMaxMixedSize = 64;

// A copy or a fill, or a load or store that a copy has become.
bool is_untyped(const TypeTable& types, const Slice& slice) {
  return !slice.is_typed() || is_moved_bytes(types, slice.type);
}

bool is_divisible(const TypeTable& types, const Slice& slice) {
  return is_untyped(types, slice) || (types[slice.type].is_integer() && types[slice.type].bits % 8 == 0);
}

uint32_t lane_size(const TypeTable& types, TypeId type) {
  return static_cast<uint32_t>(types[types.scalar(type)].store_size());
}

// The type that loses least when the others are converted to it: a pointer keeps its provenance, and
// narrow lanes keep poison apart.
uint64_t preference(const Type& type) {
  if (type.is_pointer()) return UINT64_MAX;
  if (type.is_vector()) return 2 + type.count;
  return type.is_float() ? 2 : static_cast<uint64_t>(type.bits % 8 == 0);
}

void note_untyped_access(Partition& partition, const Slice& slice) {
  const bool is_partial = slice.begin > partition.begin || slice.end < partition.end;
  partition.is_accessed_as_bytes |= slice.is_typed();
  partition.has_mixed_types |= is_partial || !slice.is_copy();
  partition.has_other_scalars |= is_partial && !slice.reads();
  if (slice.reads()) {
    partition.poison_grain = 1;
    partition.is_copied_out = true;
  } else if (slice.kind != Slice::Kind::kFill) {
    (is_partial ? partition.is_copied_partly : partition.is_copied_whole) = true;
  }
}

void note_typed_access(const TypeTable& types, Partition& partition, const Slice& slice) {
  partition.has_typed_access = true;
  partition.has_pointer_access |= types.is_pointer(slice.type);
  partition.has_opaque_access |= !has_plain_bytes(types, slice.type);
  const bool is_exact = slice.begin == partition.begin && slice.end == partition.end;
  partition.has_mixed_types |= !is_exact || (partition.type && partition.type != slice.type);
  if (is_exact && (!partition.type || preference(types[slice.type]) > preference(types[partition.type])))
    partition.type = slice.type;

  if (!partition.scalar) partition.scalar = types.scalar(slice.type);
  partition.has_other_scalars |= partition.scalar != types.scalar(slice.type);
  if (slice.reads() && types[slice.type].is_vector())
    partition.poison_grain = std::gcd(partition.poison_grain, lane_size(types, slice.type));
}

// A read tells the poison inside its bounds from that outside, and so does a write, which removes only the
// former.
void note_bounds(Partition& partition, const Slice& slice) {
  for (const uint32_t bound : {std::max(slice.begin, partition.begin), std::min(slice.end, partition.end)})
    partition.poison_grain = std::gcd(partition.poison_grain, bound - partition.begin);
}

// The type with integers in place of floats.
TypeId without_floats(TypeTable& types, TypeId type) {
  const Type& lane = types[types.scalar(type)];
  return lane.is_float() ? types.with_shape_of(type, types.integer(static_cast<uint32_t>(lane.bits))) : type;
}

// The type for the loads and stores, whatever the copies need. None if there is none.
TypeId type_for_accesses(TypeTable& types, const Partition& partition) {
  if (partition.has_opaque_access) return partition.has_mixed_types ? TypeId{} : partition.type;
  const Type& type = types[partition.type];
  // Copies must keep the bits that an i1 lacks.
  if (!partition.type || (type.is_integer() && type.bits % 8 != 0))
    return partition.size() <= kMaxMixedSize ? types.integer(8 * partition.size()) : TypeId{};
  // Bits that are not known to be a float may not travel as one: an x87 changes a signaling NaN as it loads
  // it.
  return partition.has_other_scalars ? without_floats(types, partition.type) : partition.type;
}

// Whether a pointer could lose its provenance on its way through a variable of the partition's type.
bool strips_provenance(const TypeTable& types, const Partition& partition) {
  if (types.is_pointer(partition.type)) return partition.is_copied_partly;
  const bool is_copied_in = partition.is_copied_whole || partition.is_copied_partly;
  return partition.is_copied_out ? is_copied_in || partition.has_pointer_access
                                 : is_copied_in && partition.has_pointer_access;
}

// The byte type for a partition that has typed accesses too. A vector stays in vector registers.
TypeId byte_type_in_place_of(TypeTable& types, const Partition& partition) {
  if (partition.size() > kMaxByteTypeSize) return {};
  const bool is_vector = types[partition.type].is_vector() && partition.size() > kMaxMovedBytes;
  return is_vector ? types.vector(types.byte(8), partition.size())
                   : type_for_moving(types, partition.size(), true);
}

// Leaves the partition without a type if it must stay in memory.
void choose_type(const Function& fn, Partition& partition, bool is_final, bool uses_byte_types) {
  TypeTable& types = fn.types();
  const bool may_use_vectors = !fn.attributes().has(Attribute::kNoImplicitFloat);
  const auto bytes = [&] {
    const uint32_t limit = !may_use_vectors                                    ? 1
                           : uses_byte_types && partition.is_accessed_as_bytes ? kMaxByteTypeSize
                                                                               : kMaxMovedBytes;
    return partition.size() <= limit ? type_for_moving(types, partition.size(), uses_byte_types) : TypeId{};
  };
  if (!partition.has_typed_access) {
    partition.type = is_final || partition.is_accessed_as_bytes ? bytes() : TypeId{};
    return;
  }
  partition.type = type_for_accesses(types, partition);
  if (!partition.type) return;

  // In a scalar, one poison byte of a copy would poison the others.
  const bool spreads_poison =
      partition.is_copied_whole && partition.poison_grain % lane_size(types, partition.type) != 0;
  const bool needs_byte_type = uses_byte_types && (spreads_poison || strips_provenance(types, partition));
  if ((spreads_poison || partition.is_copied_partly || needs_byte_type) &&
      (!may_use_vectors || partition.has_opaque_access)) {
    partition.type = {};
  } else if (needs_byte_type) {
    partition.type = byte_type_in_place_of(types, partition);
  } else if (spreads_poison && partition.size() <= kMaxMovedBytes && !types[partition.type].is_vector()) {
    partition.type = bytes();
  } else {
    partition.freezes_copies = spreads_poison;
    if (spreads_poison && moving_may_change_floats(fn))
      partition.type = without_floats(types, partition.type);
  }
}

}  // namespace

TypeId type_for_moving(TypeTable& types, uint32_t size, bool uses_byte_types) {
  if (uses_byte_types) return types.byte(8 * size);
  return size == 1 ? kI8 : types.vector(kI8, size);
}

std::span<Partition> overlapping(std::span<Partition> partitions, const Slice& slice) {
  if (slice.begin == slice.end) return {};
  const auto first = std::ranges::upper_bound(partitions, slice.begin, {}, &Partition::end);
  return {first, std::ranges::lower_bound(first, partitions.end(), slice.end, {}, &Partition::begin)};
}

void Partitioner::find_cuts(const TypeTable& types, const Slot& slot) {
  cuts_ = {0, slot.size};
  indivisible_.clear();
  for (const Slice& slice : slot.slices) {
    if (!slice.is_access()) continue;
    cuts_.insert(cuts_.end(), {slice.begin, slice.end});
    if (!is_divisible(types, slice)) indivisible_.emplace_back(slice.begin, slice.end);
  }
  std::ranges::sort(cuts_);
  cuts_.erase(std::ranges::unique(cuts_).begin(), cuts_.end());
  std::ranges::sort(indivisible_);
  auto next = indivisible_.begin();
  uint32_t covered_until = 0;
  size_t kept = 0;
  for (const uint32_t cut : cuts_) {
    for (; next != indivisible_.end() && next->first < cut; ++next)
      covered_until = std::max(covered_until, next->second);
    if (cut >= covered_until) cuts_[kept++] = cut;
  }
  cuts_.resize(kept);
}

std::span<Partition> Partitioner::run(const Function& fn, const Slot& slot, bool is_final,
                                      bool uses_byte_types) {
  const TypeTable& types = fn.types();
  find_cuts(types, slot);
  partitions_.clear();
  for (size_t i = 1; i < cuts_.size(); ++i) partitions_.push_back({cuts_[i - 1], cuts_[i]});
  size_t pieces = 0;
  for (const Slice& slice : slot.slices) {
    const std::span<Partition> touched = overlapping(partitions_, slice);
    pieces += touched.size();
    if (pieces > slot.slices.size() + kMaxExtraPieces) return {};
    if (!slice.is_access()) continue;
    for (Partition& partition : touched) {
      partition.is_read |= slice.reads();
      note_bounds(partition, slice);
      if (is_untyped(types, slice)) {
        note_untyped_access(partition, slice);
      } else {
        note_typed_access(types, partition, slice);
      }
    }
  }
  for (Partition& partition : partitions_) choose_type(fn, partition, is_final, uses_byte_types);
  return partitions_;
}

}  // namespace theriac::sroa
