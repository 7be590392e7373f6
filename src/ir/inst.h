// The record of one instruction, and the forms of its `extra` word.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/interner.h"
#include "ir/align.h"
#include "ir/attribute.h"
#include "ir/opcode.h"
#include "ir/value.h"

namespace theriac {

enum class Ordering : uint8_t { kNotAtomic, kUnordered, kMonotonic, kAcquire, kRelease, kAcqRel, kSeqCst };

// clang-format off
enum class RmwOperation : uint8_t {
  kXchg, kAdd, kSub, kAnd, kNand, kOr, kXor, kMax, kMin, kUMax, kUMin,
  kFAdd, kFSub, kFMax, kFMin, kFMaximum, kFMinimum, kFMaximumNum, kFMinimumNum,
  kUIncWrap, kUDecWrap, kUSubCond, kUSubSat,
};
// clang-format on

// What `extra` holds in a load, store, atomic operation or fence.
struct AccessInfo {
  static constexpr uint32_t kMaxSyncScopes = 1U << 13;

  static constexpr AccessInfo unpack(uint32_t word) {
    return {{static_cast<uint8_t>(word & 63)},
            Ordering(word >> 6 & 7),
            Ordering(word >> 9 & 7),
            RmwOperation(word >> 12 & 31),
            (word >> 17 & 1) != 0,
            StringId(word >> 19),
            (word >> 18 & 1) != 0};
  }
  constexpr uint32_t pack() const {
    return align.log2 | static_cast<uint32_t>(ordering) << 6 | static_cast<uint32_t>(failure_ordering) << 9 |
           static_cast<uint32_t>(operation) << 12 | static_cast<uint32_t>(weak) << 17 |
           static_cast<uint32_t>(elementwise) << 18 | sync_scope.index() << 19;
  }

  Align align;
  Ordering ordering = Ordering::kNotAtomic;
  Ordering failure_ordering = Ordering::kNotAtomic;
  RmwOperation operation = RmwOperation::kXchg;
  bool weak = false;
  StringId sync_scope;       // in Module::sync_scopes
  bool elementwise = false;  // of an `atomicrmw`: only each lane is atomic, and not the whole vector
};

struct AllocaInfo {
  static constexpr uint32_t kMaxTypes = 1U << 24;

  static constexpr AllocaInfo unpack(uint32_t word) {
    return {TypeId(word >> 8), {static_cast<uint8_t>(word & 63)}, (word & 64) != 0, (word & 128) != 0};
  }
  constexpr uint32_t pack() const {
    return type.index() << 8 | align.log2 | (in_alloca ? 64U : 0U) | (swift_error ? 128U : 0U);
  }

  TypeId type;
  Align align;
  bool in_alloca = false;
  bool swift_error = false;
};

using CallSiteId = Id<struct CallSiteTag>;
using BundlesId = Id<struct BundlesTag>;

struct Bundle {
  friend bool operator==(Bundle, Bundle) = default;

  StringId tag;
  uint32_t operand_count = 0;
};

// What many calls have in common. An argument whose parameter type is `metadata` is either a
// metadata constant or an ordinary value, written `metadata i32 %x`.
struct CallSite {
  friend bool operator==(const CallSite&, const CallSite&) = default;

  TypeId function_type;
  AttributeListId attributes;
  StringId calling_convention;
  BundlesId bundles;
};

enum class TailKind : uint8_t { kNone, kTail, kMustTail, kNoTail };

struct CallInfo {
  static constexpr CallInfo unpack(uint32_t word) { return {CallSiteId(word >> 2), TailKind(word & 3)}; }
  constexpr uint32_t pack() const { return site.index() << 2 | static_cast<uint32_t>(tail); }

  CallSiteId site;
  TailKind tail = TailKind::kNone;
};

// What an instruction does, apart from its operands and place.
struct Operation {
  friend bool operator==(const Operation&, const Operation&) = default;

  Opcode op = Opcode::kNone;
  TypeId type;
  Flags flags = Flags::kNone;
  uint32_t extra = 0;
};

// An instruction is also its own result. Read operands through Function, which follows forwarders.
struct Inst {
  static constexpr uint8_t kInlineOperands = 3;
  static constexpr uint8_t kPooled = 0xf;

  Operation operation() const { return {op, type, flags, extra}; }
  bool has(Flags wanted) const { return theriac::has(flags, wanted); }
  Predicate predicate() const { return Predicate(extra); }
  TypeId source_element_type() const { return TypeId(extra); }
  AccessInfo access() const { return AccessInfo::unpack(extra); }
  AllocaInfo allocation() const { return AllocaInfo::unpack(extra); }
  CallInfo call() const { return CallInfo::unpack(extra); }
  // Whether a load or store is neither volatile nor atomic.
  bool is_simple() const { return !has(Flags::kVolatile) && access().ordering == Ordering::kNotAtomic; }

  Opcode op = Opcode::kNone;
  uint8_t arity : 4 = 0;  // the number of operands in `slots`, or kPooled if they hold a PooledList
  Flags flags : kFlagBits = Flags::kNone;
  TypeId type;
  mutable std::array<Value, kInlineOperands> slots;
  uint32_t extra = 0;
  uint32_t use_count = 0;
  BlockId block;  // none for an argument, and once erased
};
static_assert(sizeof(Inst) == 32, "two instructions share a cache line");

}  // namespace theriac
