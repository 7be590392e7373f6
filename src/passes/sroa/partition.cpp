#include "passes/sroa/partition.h"

#include "passes/util/bytes.h"

namespace theriac::sroa {
namespace {

// Cutting may add this many accesses to those that a slot already has.
constexpr size_t kMaxExtraPieces = 2048;
// In bytes: the widest values that stand for a part that is only copied, and for one of mixed accesses.
constexpr uint32_t kMaxUntypedSize = 8;
constexpr uint32_t kMaxMixedSize = 64;

bool is_divisible(const TypeTable& types, const Slice& slice) {
  return !slice.is_typed() || (types[slice.type].is_integer() && types[slice.type].bits % 8 == 0);
}

// The type that loses least when the others are converted to it: a pointer keeps its provenance, and
// narrow lanes keep poison apart.
uint64_t preference(const Type& type) {
  if (type.is_pointer()) return UINT64_MAX;
  if (type.is_vector()) return 2 + type.count;
  return type.is_float() ? 2 : static_cast<uint64_t>(type.bits % 8 == 0);
}

void note_access(const TypeTable& types, Partition& partition, const Slice& slice) {
  partition.is_read |= slice.reads();
  if (!slice.is_typed()) {
    const bool is_partial = slice.begin > partition.begin || slice.end < partition.end;
    partition.has_mixed_types |= is_partial || slice.kind == Slice::Kind::kFill;
    return;
  }
  partition.has_typed_access = true;
  partition.has_opaque_access |= !has_plain_bytes(types, slice.type);
  const bool is_exact = slice.begin == partition.begin && slice.end == partition.end;
  partition.has_mixed_types |= !is_exact || (partition.type && partition.type != slice.type);
  if (is_exact && (!partition.type || preference(types[slice.type]) > preference(types[partition.type])))
    partition.type = slice.type;
}

TypeId choose_type(TypeTable& types, const Partition& partition, bool is_final) {
  if (partition.has_opaque_access) return partition.has_mixed_types ? TypeId{} : partition.type;
  // Copies must keep the bits that an i1 lacks.
  if (partition.type && (!types[partition.type].is_integer() || types[partition.type].bits % 8 == 0))
    return partition.type;
  if (partition.has_typed_access)
    return partition.size() <= kMaxMixedSize ? types.integer(8 * partition.size()) : TypeId{};
  // In an integer, one poison byte would poison the others.
  if (!is_final || partition.size() > kMaxUntypedSize) return {};
  return partition.size() == 1 ? kI8 : types.vector(kI8, partition.size());
}

}  // namespace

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

std::span<Partition> Partitioner::run(TypeTable& types, const Slot& slot, bool is_final) {
  find_cuts(types, slot);
  partitions_.clear();
  for (size_t i = 1; i < cuts_.size(); ++i) partitions_.push_back({cuts_[i - 1], cuts_[i]});
  size_t pieces = 0;
  for (const Slice& slice : slot.slices) {
    const std::span<Partition> touched = overlapping(partitions_, slice);
    pieces += touched.size();
    if (pieces > slot.slices.size() + kMaxExtraPieces) return {};
    if (!slice.is_access()) continue;
    for (Partition& partition : touched) note_access(types, partition, slice);
  }
  for (Partition& partition : partitions_) partition.type = choose_type(types, partition, is_final);
  return partitions_;
}

}  // namespace theriac::sroa
