// The `memory(...)` and `captures(...)` attributes.
#pragma once

#include <cstdint>

namespace theriac {

enum class ModRef : uint8_t { kNone = 0, kRead = 1, kWrite = 2, kReadWrite = 3 };

constexpr ModRef operator|(ModRef a, ModRef b) {
  return ModRef(static_cast<uint8_t>(a) | static_cast<uint8_t>(b));
}
constexpr ModRef operator&(ModRef a, ModRef b) {
  return ModRef(static_cast<uint8_t>(a) & static_cast<uint8_t>(b));
}
constexpr ModRef& operator|=(ModRef& a, ModRef b) { return a = a | b; }
constexpr ModRef& operator&=(ModRef& a, ModRef b) { return a = a & b; }
constexpr bool may_read(ModRef access) { return (access & ModRef::kRead) != ModRef::kNone; }
constexpr bool may_write(ModRef access) { return (access & ModRef::kWrite) != ModRef::kNone; }

enum class MemoryRegion : uint8_t { kArgument, kInaccessible, kErrno, kOther, kTarget0, kTarget1 };
inline constexpr unsigned kMemoryRegionCount = 6;

// What a call may do to each region. By default, anything.
class MemoryEffects {
 public:
  constexpr MemoryEffects() = default;
  static constexpr MemoryEffects everywhere(ModRef access) {
    return MemoryEffects(kReadBits * static_cast<unsigned>(access));
  }
  static constexpr MemoryEffects none() { return MemoryEffects(0); }
  static constexpr MemoryEffects only(MemoryRegion region, ModRef access) {
    return none().with(region, access);
  }

  // What an access to a global variable or a fixed address amounts to. Any of them may be `errno`.
  static constexpr MemoryEffects on_globals(ModRef access) {
    return only(MemoryRegion::kOther, access).with(MemoryRegion::kErrno, access);
  }

  constexpr ModRef in(MemoryRegion region) const { return ModRef(bits_ >> shift(region) & 3); }
  constexpr ModRef anywhere() const {
    return ((bits_ & kReadBits) != 0 ? ModRef::kRead : ModRef::kNone) |
           ((bits_ & ~kReadBits) != 0 ? ModRef::kWrite : ModRef::kNone);
  }
  constexpr MemoryEffects with(MemoryRegion region, ModRef access) const {
    return MemoryEffects((bits_ & ~(3U << shift(region))) | static_cast<unsigned>(access) << shift(region));
  }
  constexpr MemoryEffects without(MemoryRegion region) const { return with(region, ModRef::kNone); }

  friend constexpr MemoryEffects operator|(MemoryEffects a, MemoryEffects b) {
    return MemoryEffects(a.bits_ | b.bits_);
  }
  friend constexpr MemoryEffects operator&(MemoryEffects a, MemoryEffects b) {
    return MemoryEffects(a.bits_ & b.bits_);
  }
  friend constexpr bool operator==(MemoryEffects, MemoryEffects) = default;

 private:
  static constexpr unsigned kReadBits = 0x555;

  constexpr explicit MemoryEffects(unsigned bits) : bits_(static_cast<uint16_t>(bits)) {}
  static constexpr unsigned shift(MemoryRegion region) { return 2 * static_cast<unsigned>(region); }

  uint16_t bits_ = 3 * kReadBits;
};

// The components of a pointer that a callee may keep. By default, all.
struct Captures {
  static constexpr uint8_t kAddressIsNull = 1;
  static constexpr uint8_t kAddress = 3;
  static constexpr uint8_t kReadProvenance = 4;
  static constexpr uint8_t kProvenance = 12;
  static constexpr uint8_t kAll = 15;

  static constexpr Captures none() { return {0, 0}; }

  friend constexpr Captures operator&(Captures a, Captures b) {
    return {static_cast<uint8_t>(a.elsewhere & b.elsewhere), static_cast<uint8_t>(a.in_result & b.in_result)};
  }
  friend constexpr bool operator==(Captures, Captures) = default;

  uint8_t elsewhere = kAll;
  uint8_t in_result = kAll;
};

}  // namespace theriac
