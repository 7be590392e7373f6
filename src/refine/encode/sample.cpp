#include "refine/encode/sample.h"

#include "base/hash.h"
#include "refine/encode/world.h"

namespace theriac::refine {
namespace {

constexpr uint64_t kObjectBegin = 1 << 12;
constexpr uint64_t kFirstPointer = 1 << 20;
constexpr uint64_t kObjectEnd = 1 << 28;
// In every other sample, a loop from one pointer to the next covers this many bytes for each unit of size.
constexpr uint64_t kBytesPerUnit = 16;
constexpr uint64_t kFarApart = 1 << 16;
constexpr int64_t kOddFactor = 29;

// A byte that changes with the low bytes of each operand.
Term scrambled(Term start, std::span<const Term> operands) {
  for (const Term operand : operands) {
    if (operand.width() == 0) continue;
    const Term wide = zext(operand, 16);
    start = (start + extract(wide, 0, 8)) * start.number(kOddFactor) + extract(wide, 8, 8);
  }
  return start;
}

}  // namespace

Term Sample::value(smt::Terms& terms, const Origin& origin, uint32_t width, std::span<const Term> operands) {
  const uint64_t hash = hash_words(hash_bytes(origin.name), seed_);
  const bool is_odd = seed_ % 2 != 0;
  if (width == 0) return terms.truth(origin.role == Role::kWritable);
  const Term zero = terms.number(width, 0);
  switch (origin.role) {
    case Role::kArgument: {
      // A size that makes a byte overflow is too dear to miss the trip count by chance.
      const bool is_size = seed_ < 2 || size_ > UINT8_MAX || hash % 2 == 0;
      return terms.number(width, is_size ? size_ : hash / 2 % 4);
    }
    case Role::kValue: return zext(scrambled(terms.number(8, hash), operands), width);
    case Role::kPointerValue: {
      const uint64_t position = pointers_.try_emplace(origin.name, pointers_.size()).first->second;
      return terms.number(width, kFirstPointer + position * (is_odd ? kFarApart : size_ * kBytesPerUnit));
    }
    case Role::kPointee: return terms.number(width, kLargeObject);
    case Role::kBegin: return ite(is_zero(operands[0]), zero, terms.number(width, kObjectBegin));
    case Role::kEnd: return ite(is_zero(operands[0]), zero, terms.number(width, kObjectEnd));
    case Role::kDeath: return ~zero;
    case Role::kMemory: {
      // Every other sample holds small 32-bit numbers, whose sums do not overflow.
      const Term byte = zext(scrambled(terms.number(8, hash), operands), width);
      return is_odd ? byte : ite(is_zero(extract(operands.back(), 0, 2)), byte, zero);
    }
    default: return zero;
  }
}

}  // namespace theriac::refine
