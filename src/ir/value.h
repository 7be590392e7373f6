// The ids of the IR, and `Value`, which names any operand.
#pragma once

#include <cassert>
#include <cstdint>

#include "base/id.h"

namespace theriac {

// Local to a function. They follow the order of creation, which no thread can disturb.
using InstId = Id<struct InstTag>;
using BlockId = Id<struct BlockTag>;
using RecordId = Id<struct RecordTag>;

// Pooled in the module.
using TypeId = Id<struct TypeTag>;
using ConstantId = Id<struct ConstantTag>;
using GlobalId = Id<struct GlobalTag>;
using MetadataId = Id<struct MetadataTag>;
using AttachmentsId = Id<struct AttachmentsTag>;

// The type iN has the id N, up to this width.
inline constexpr uint32_t kMaxDirectWidth = 128;

// An instruction or argument, a pooled constant, a global's address, or a small integer held in
// the id itself. Every constant has exactly one Value, so equal ids mean equal constants.
class Value {
 public:
  // No value.
  constexpr Value() = default;
  constexpr Value(InstId inst) : bits_(inst.index()) { assert(inst); }
  constexpr Value(GlobalId global) : bits_(kGlobalTag | global.index()) { assert(global); }
  constexpr Value(ConstantId constant) : bits_(kPooledTag | constant.index()) {}

  static constexpr bool fits_small(uint32_t width, int64_t number) {
    return width <= kMaxDirectWidth && number >= -kSmallLimit && number < kSmallLimit;
  }
  // The number must be sign-extended from the width, and fit.
  static constexpr Value small(uint32_t width, int64_t number) {
    assert(fits_small(width, number));
    return from_bits(kSmallTag | (width - 1) << kSmallBits | (static_cast<uint32_t>(number) & kSmallMask));
  }
  static constexpr Value boolean(bool truth) { return small(1, truth ? -1 : 0); }
  static constexpr Value from_bits(uint32_t bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }

  constexpr explicit operator bool() const { return bits_ != kPooledTag; }
  constexpr bool is_local() const { return bits_ < kPooledTag; }
  constexpr bool is_pooled() const { return bits_ > kPooledTag && bits_ < kGlobalTag; }
  constexpr bool is_global() const { return (bits_ & kTagMask) == kGlobalTag; }
  constexpr bool is_small() const { return bits_ >= kSmallTag; }
  // The address of a global is a constant too.
  constexpr bool is_constant() const { return bits_ > kPooledTag; }

  constexpr InstId inst() const {
    assert(is_local());
    return InstId(bits_);
  }
  constexpr ConstantId constant() const {
    assert(is_pooled());
    return ConstantId(bits_ & ~kTagMask);
  }
  constexpr GlobalId global() const {
    assert(is_global());
    return GlobalId(bits_ & ~kTagMask);
  }
  constexpr uint32_t small_width() const { return ((bits_ & ~kTagMask) >> kSmallBits) + 1; }
  // Sign-extended: `true` is -1.
  constexpr int64_t small_number() const {
    return static_cast<int32_t>(bits_ << (32 - kSmallBits)) >> (32 - kSmallBits);
  }

  // For hashing and packing, never for ordering.
  constexpr uint32_t bits() const { return bits_; }
  friend constexpr bool operator==(Value, Value) = default;
  friend constexpr size_t hash_value(Value value) { return value.bits_; }

 private:
  static constexpr uint32_t kPooledTag = 1U << 30;
  static constexpr uint32_t kGlobalTag = 2U << 30;
  static constexpr uint32_t kSmallTag = 3U << 30;
  static constexpr uint32_t kTagMask = 3U << 30;
  static constexpr unsigned kSmallBits = 23;
  static constexpr uint32_t kSmallMask = (1U << kSmallBits) - 1;
  static constexpr int64_t kSmallLimit = 1 << (kSmallBits - 1);

  uint32_t bits_ = kPooledTag;
};

inline constexpr Value kTrue = Value::boolean(true);
inline constexpr Value kFalse = Value::boolean(false);

}  // namespace theriac
