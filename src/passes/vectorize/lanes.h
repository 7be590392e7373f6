// The instructions that move values into, out of and between the lanes of vectors.
#pragma once

#include <span>

#include "ir/builder.h"

namespace theriac::vectorize {

Value splat(const Function& fn, Builder& builder, Value scalar, uint32_t lanes);
Value pack_lanes(const Function& fn, Builder& builder, std::span<const Value> scalars);
Value extract_lane(const Function& fn, Builder& builder, Value vector, uint32_t lane);
// The lanes of the second vector are numbered after those of the first.
Value shuffle(const Function& fn, Builder& builder, std::span<const uint32_t> order, Value first,
              Value second = {});

// The lanes of vectors of one type in a row, followed by poison up to a power of two of them.
Value concatenate(const Function& fn, Builder& builder, std::span<const Value> vectors);

// The operation of a scalar instruction or lane-wise intrinsic on vectors. The operands exclude the callee.
InstId apply_to_lanes(Editor& edit, Builder& builder, InstId scalar, std::span<const Value> vectors,
                      Flags flags);
// The operands of the instruction that have lanes in its vector form.
std::span<const Value> lane_operands(const Function& fn, InstId scalar);

}  // namespace theriac::vectorize
