#include "analysis/linear_bits.h"

#include <bit>

#include "ir/call.h"

namespace theriac {
namespace {

// Bit i of the result is bit `origin(i)` of x, or zero if x has no such bit.
template <typename Origin>
LinearBits rewired(const LinearBits& x, uint32_t width, const Origin& origin) {
  LinearBits result{width};
  for (uint32_t bit = 0; bit < width; ++bit) {
    const uint64_t from = origin(uint64_t{bit});
    if (from >= x.width) continue;
    result.sources[bit] = x.sources[from];
    result.constant |= (x.constant >> from & 1) << bit;
  }
  return result;
}

LinearBits operator^(LinearBits a, const LinearBits& b) {
  a.constant ^= b.constant;
  for (uint32_t bit = 0; bit < a.width; ++bit) a.sources[bit] ^= b.sources[bit];
  return a;
}

LinearBits masked(const LinearBits& x, uint64_t mask) {
  return rewired(x, x.width, [&](uint64_t bit) { return (mask >> bit & 1) != 0 ? bit : x.width; });
}

// The pattern if that bit of x is set, and zero otherwise.
LinearBits switched(const LinearBits& x, uint32_t position, uint32_t width, uint64_t pattern) {
  return masked(rewired(x, width, [&](uint64_t /*bit*/) { return position; }), pattern);
}

// The position of the only bit that may be set.
std::optional<uint32_t> only_bit(const LinearBits& x) {
  uint64_t possible = x.constant;
  for (uint32_t bit = 0; bit < x.width; ++bit) possible |= uint64_t{x.sources[bit] != 0} << bit;
  if (!std::has_single_bit(possible)) return std::nullopt;
  return static_cast<uint32_t>(std::countr_zero(possible));
}

std::optional<LinearBits> compared(Predicate predicate, const LinearBits& x, uint64_t number) {
  const LinearBits truth{1, 1};
  if (predicate == Predicate::kSlt && number == 0) return switched(x, x.width - 1, 1, 1);
  if (predicate == Predicate::kSgt && number == low_mask(x.width))
    return switched(x, x.width - 1, 1, 1) ^ truth;
  const std::optional<uint32_t> bit = only_bit(x ^ LinearBits{x.width, number});
  if (!is_equality(predicate) || !bit) return std::nullopt;
  const LinearBits differs = switched(x ^ LinearBits{x.width, number}, *bit, 1, 1);
  return predicate == Predicate::kNe ? differs : differs ^ truth;
}

std::optional<LinearBits> with_constant(const Inst& inst, const LinearBits& x, uint64_t number) {
  const uint64_t top = x.width - 1;
  switch (inst.op) {
    case Opcode::kAnd: return masked(x, number);
    case Opcode::kOr: return masked(x, ~number) ^ LinearBits { x.width, number };
    case Opcode::kShl: return rewired(x, x.width, [&](uint64_t bit) { return bit - number; });
    case Opcode::kLShr: return rewired(x, x.width, [&](uint64_t bit) { return bit + number; });
    case Opcode::kAShr: return rewired(x, x.width, [&](uint64_t bit) { return std::min(bit + number, top); });
    case Opcode::kICmp: return compared(inst.predicate(), x, number);
    case Opcode::kMul:
      return only_bit(x) == 0U ? std::optional(switched(x, 0, x.width, number)) : std::nullopt;
    case Opcode::kAdd:
      if (only_bit(x) != 0U) return std::nullopt;
      return switched(x, 0, x.width, number ^ (number + 1)) ^ LinearBits { x.width, number };
    default: return std::nullopt;
  }
}

std::optional<LinearBits> of_intrinsic(Intrinsic intrinsic, std::span<const LinearBits> arguments) {
  if (intrinsic == Intrinsic::kByteSwap) return arguments[0].reversed(8);
  if (intrinsic != Intrinsic::kFshl || !arguments[2].is_constant()) return std::nullopt;
  const uint32_t width = arguments[0].width;
  const uint64_t shift = arguments[2].constant % width;
  return rewired(arguments[0], width, [&](uint64_t bit) { return bit - shift; }) ^
         rewired(arguments[1], width, [&](uint64_t bit) { return bit + width - shift; });
}

}  // namespace

LinearBits LinearBits::reversed(uint32_t group) const {
  return rewired(*this, width, [&](uint64_t bit) { return width - group - bit + 2 * (bit % group); });
}

LinearBits LinearBits::unknown(uint32_t width, uint32_t first) {
  LinearBits result{width};
  for (uint32_t bit = 0; bit < width; ++bit) result.sources[bit] = uint64_t{1} << (first + bit);
  return result;
}

uint64_t LinearBits::influence_of(uint32_t unknown) const {
  uint64_t bits = 0;
  for (uint32_t bit = 0; bit < width; ++bit) bits |= (sources[bit] >> unknown & 1) << bit;
  return bits;
}

std::optional<LinearBits> LinearBits::of(const Function& fn, InstId id,
                                         std::span<const LinearBits> operands) {
  const Inst& inst = fn[id];
  const uint32_t width = fn.types().integer_width(inst.type);
  if (width == 0 || width > kMaxWidth) return std::nullopt;
  if (inst.op == Opcode::kCall) return of_intrinsic(intrinsic_of(fn, id), operands);
  if (!is_pure(inst.op)) return std::nullopt;
  const LinearBits& x = operands[0];
  const uint64_t top = x.width - 1;
  if (inst.op == Opcode::kXor || (inst.op == Opcode::kOr && inst.has(Flags::kDisjoint)))
    return x ^ operands[1];
  switch (inst.op) {
    case Opcode::kTrunc:
    case Opcode::kZExt: return rewired(x, width, [](uint64_t bit) { return bit; });
    case Opcode::kSExt: return rewired(x, width, [&](uint64_t bit) { return std::min(bit, top); });
    case Opcode::kSub:
      if (!x.is_constant() || only_bit(operands[1]) != 0U) return std::nullopt;
      return switched(operands[1], 0, width, x.constant ^ (x.constant - 1)) ^ x;
    case Opcode::kSelect: {
      const LinearBits difference = operands[1] ^ operands[2];
      if (!difference.is_constant()) return std::nullopt;
      return switched(x, 0, width, difference.constant) ^ operands[2];
    }
    default:
      if (operands.size() != 2 || !operands[1].is_constant()) return std::nullopt;
      return with_constant(inst, x, operands[1].constant);
  }
}

}  // namespace theriac
