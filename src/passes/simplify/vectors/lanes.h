// Where the lanes of a vector come from, behind the shuffles and insertions that only move them.
#pragma once

#include "base/small_vector.h"
#include "passes/util/draft.h"

namespace theriac::simplify {

// Tracing takes time for each lane, so longer vectors are left alone.
inline constexpr uint64_t kMaxTracedLanes = 16;

// A lane of a vector, or a scalar. Without a value, the lane is poison.
struct LaneSource {
  static constexpr uint32_t kScalar = UINT32_MAX;
  bool is_scalar() const { return value && index == kScalar; }
  bool is_in_vector() const { return value && index != kScalar; }
  friend bool operator==(LaneSource, LaneSource) = default;

  Value value;
  uint32_t index = kScalar;
};
using LaneSources = SmallVector<LaneSource, 16>;

// Zero for anything but a fixed vector that can be traced.
uint32_t traced_lane_count(const Function& fn, TypeId type);
// The lanes of the value itself. A scalar counts as one lane.
LaneSources lanes_of(const Function& fn, Value value);

// What has other users stays in the program, so looking through it may cost more than it gains.
enum class Reach : uint8_t { kAll, kUnshared };
LaneSource trace_lane(const Function& fn, LaneSource lane, InstId root, Reach reach);

// A value of the type with these lanes, made of one shuffle and some insertions, or of one extraction.
Draft::Item assemble_lanes(Draft& draft, const Function& fn, TypeId type, const LaneSources& lanes);

}  // namespace theriac::simplify
