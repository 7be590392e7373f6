// The fast path: single instructions on known values that fit in a cell. Each `try_` function either stores
// the result that the general path would give and returns true, or changes nothing and returns false. So it
// may give up whenever it is in doubt, and must give up if the instruction would make poison or be undefined
// behavior. tests/unit/interp/shortcuts_test.cpp compares the two paths.
//
// In each function, `r` is the registers of the frame. An integer is kept zero-extended. Shifting it up by
// the op's spare bits puts its sign bit at the top of the word, where the host's own overflow checks and
// signed comparisons work for every width.
#pragma once

#include <bit>
#include <cstring>

#include "interp/promises/access_types.h"
#include "ir/views.h"

namespace theriac::interp {

// Both operands must be shifted to the top of the word.
template <Shortcut Kind, typename Word>
bool overflows(Word a, Word b, unsigned spare) {
  Word ignored;
  if constexpr (Kind == Shortcut::kAdd) return __builtin_add_overflow(a, b, &ignored);
  if constexpr (Kind == Shortcut::kSub) return __builtin_sub_overflow(a, b, &ignored);
  // A product is scaled by both factors, so only one of them stays shifted.
  return __builtin_mul_overflow(a, b >> spare, &ignored);
}

// A binary operation or a comparison.
template <Shortcut Kind>
[[gnu::always_inline]] inline bool try_integer(const Op& op, Cell* r) {
  using enum Shortcut;
  constexpr bool kMayExceedWidth = Kind >= kAdd && Kind <= kAShr;
  if ((r[op.a].unknown | r[op.b].unknown) != 0) return false;
  const unsigned spare = op.spare_bits;
  const unsigned width = kCellBits - spare;
  const uint64_t a = r[op.a].bits;
  const uint64_t b = r[op.b].bits;
  const auto high_a = static_cast<int64_t>(a << spare);
  const auto high_b = static_cast<int64_t>(b << spare);
  uint64_t result = 0;
  if constexpr (Kind == kAdd || Kind == kSub || Kind == kMul) {
    if (has(op.flags, Flags::kNsw) && overflows<Kind>(high_a, high_b, spare)) return false;
    if (has(op.flags, Flags::kNuw) && overflows<Kind>(a << spare, b << spare, spare)) return false;
    result = Kind == kAdd ? a + b : Kind == kSub ? a - b : a * b;
  } else if constexpr (Kind == kUDiv || Kind == kURem) {
    if (b == 0 || (has(op.flags, Flags::kExact) && a % b != 0)) return false;
    result = Kind == kUDiv ? a / b : a % b;
  } else if constexpr (Kind == kSDiv || Kind == kSRem) {
    const int64_t dividend = high_a >> spare;
    const int64_t divisor = high_b >> spare;
    // Only a division by -1 can overflow.
    if (divisor == 0 || divisor == -1 || (has(op.flags, Flags::kExact) && dividend % divisor != 0))
      return false;
    result = Kind == kSDiv ? dividend / divisor : dividend % divisor;
  } else if constexpr (Kind == kShl) {
    if (b >= width) return false;
    // The flags promise that shifting back restores the operand.
    const uint64_t high_result = (a << spare) << b;
    if (has(op.flags, Flags::kNuw) && (high_result >> b) != (a << spare)) return false;
    if (has(op.flags, Flags::kNsw) && (static_cast<int64_t>(high_result) >> b) != high_a) return false;
    result = a << b;
  } else if constexpr (Kind == kLShr || Kind == kAShr) {
    if (b >= width || (has(op.flags, Flags::kExact) && ((a >> b) << b) != a)) return false;
    result = Kind == kLShr ? a >> b : static_cast<uint64_t>((high_a >> spare) >> b);
  } else if constexpr (Kind == kAnd || Kind == kOr || Kind == kXor) {
    if (Kind == kOr && has(op.flags, Flags::kDisjoint) && (a & b) != 0) return false;
    result = Kind == kAnd ? a & b : Kind == kOr ? a | b : a ^ b;
  } else {
    const bool signs_differ = (high_a ^ high_b) < 0;
    if (has(op.flags, Flags::kSameSign) && signs_differ) return false;
    if constexpr (Kind == kEq || Kind == kNe) result = Kind == kEq ? a == b : a != b;
    if constexpr (Kind == kUlt || Kind == kUle) result = Kind == kUlt ? a < b : a <= b;
    if constexpr (Kind == kSlt || Kind == kSle) result = Kind == kSlt ? high_a < high_b : high_a <= high_b;
  }
  r[op.result] = {kMayExceedWidth ? (result << spare) >> spare : result};
  return true;
}

template <Shortcut Kind>
[[gnu::always_inline]] inline bool try_cast(const Op& op, Cell* r) {
  if (r[op.a].unknown != 0) return false;
  const uint64_t a = r[op.a].bits;
  const uint64_t result_mask = op.number;
  const int64_t extended = sign_extend(a, kCellBits - op.spare_bits);
  if (Kind == Shortcut::kZExt && has(op.flags, Flags::kNonNeg) && extended < 0) return false;
  if (Kind == Shortcut::kTrunc && op.flags != Flags::kNone) {
    if (has(op.flags, Flags::kNuw) && a > result_mask) return false;
    if (has(op.flags, Flags::kNsw) && sign_extend(a, std::bit_width(result_mask)) != extended) return false;
  }
  r[op.result] = {(Kind == Shortcut::kSExt ? extended : a) & result_mask};
  return true;
}

// A float predicate is the set of the outcomes that make it true; see ir/opcode.h.
template <typename Real>
bool compare_floats(Predicate predicate, Real a, Real b) {
  using enum Predicate;
  const Predicate outcome = a == b ? kFOeq : a > b ? kFOgt : a < b ? kFOlt : kFUno;
  return (static_cast<unsigned>(predicate) & static_cast<unsigned>(outcome)) != 0;
}

// The host may give a NaN another sign or payload than the general path does. The LangRef allows both.
template <typename Real, typename Word>
bool try_float(const Op& op, const Code& code, Cell* r) {
  if ((r[op.a].unknown | r[op.b].unknown) != 0) return false;
  const auto real = [](const Cell& cell) { return std::bit_cast<Real>(static_cast<Word>(cell.bits)); };
  const Real a = real(r[op.a]);
  const Real b = real(r[op.b]);
  Real result = 0;
  switch (Opcode(op.number)) {
    case Opcode::kFAdd: result = a + b; break;
    case Opcode::kFSub: result = a - b; break;
    case Opcode::kFMul: result = a * b; break;
    case Opcode::kFDiv: result = a / b; break;
    case Opcode::kFCmp: r[op.result] = {compare_floats(Predicate(op.c), a, b)}; return true;
    default: {
      const Cell& addend = r[code.lists[op.list + argument_position(2)]];
      if (addend.unknown != 0) return false;
      const volatile Real product = a * b;  // `fmuladd` rounds twice, on every host
      result = product + real(addend);
    }
  }
  r[op.result] = {std::bit_cast<Word>(result)};
  return true;
}

// The list of a switch has the registers of its condition and labels, and then the target of each successor.
inline uint32_t switch_target(const Op& op, const Code& code, const Cell* r) {
  const uint32_t* operands = &code.lists[op.list];
  const uint32_t* targets = operands + op.number;
  for (uint64_t successor = 1; successor < op.number; ++successor) {
    if (r[operands[successor]].bits == r[op.a].bits) return targets[successor];
  }
  return targets[0];
}

// The caller has seen to the borrows of the pointers.
inline bool try_compare_pointers(const Op& op, Cell* r) {
  using enum Shortcut;
  switch (Shortcut(op.number)) {
    case kEq: return try_integer<kEq>(op, r);
    case kNe: return try_integer<kNe>(op, r);
    case kUlt: return try_integer<kUlt>(op, r);
    case kUle: return try_integer<kUle>(op, r);
    default: return false;
  }
}

// Whether an access is known, aligned, within the first `limit` bytes of its pointer's own object, and of no
// interest to the Monitor but for its type.
[[gnu::always_inline]] inline bool is_plain_access(const Op& op, const Cell& pointer, const Object& object,
                                                   uint64_t size, uint64_t limit, uint64_t watched_below) {
  const uint64_t offset = pointer.bits - object.base;
  const uint64_t misaligned_bits = pointer.bits & op.number;
  const uint32_t doubts = (object.id ^ pointer.object) | pointer.borrow | object.watches;
  return (doubts | pointer.unknown | misaligned_bits) == 0 && offset < limit && offset + size <= limit &&
         object.base >= watched_below;
}

template <typename Word>
[[gnu::always_inline]] inline bool has_agreeing_stamps(uint16_t probe, const Stamp* stamps,
                                                       const AccessTypes& types) {
  return std::memcmp(stamps, stamps + 1, (sizeof(Word) - 1) * sizeof(Stamp)) == 0 &&
         types.is_known_to_agree(probe, *stamps);
}

// An access touches at most two words.
template <typename Word>
[[gnu::always_inline]] inline bool meets_pointer(const Object& object, uint64_t offset) {
  return object.pointees[offset / kPointerBytes] ||
         object.pointees[(offset + sizeof(Word) - 1) / kPointerBytes];
}

template <typename Word, bool kIsPointer = false>
[[gnu::always_inline]] inline bool try_load(const Op& op, Cell* r, Memory& memory, const CallStack& stack,
                                            const AccessTypes& types) {
  const Cell& pointer = r[op.a];
  const Object& object = memory.slot(pointer.object);
  if (!is_plain_access(op, pointer, object, sizeof(Word), object.readable,
                       stack.watched_below(Access::kRead)))
    return false;
  const uint64_t offset = pointer.bits - object.base;
  Word bits;
  Word unknown;
  std::memcpy(&bits, object.bytes + offset, sizeof(Word));
  std::memcpy(&unknown, object.unknown + offset, sizeof(Word));
  if (unknown != 0) return false;
  if (op.type_key != 0 && object.stamps != nullptr &&
      !has_agreeing_stamps<Word>(op.type_key, object.stamps + offset, types))
    return false;
  Provenance provenance;
  if (object.pointees != nullptr) {
    if (kIsPointer && offset % kPointerBytes == 0) {
      provenance = object.pointees[offset / kPointerBytes];
    } else if (meets_pointer<Word>(object, offset)) {
      return false;
    }
  }
  r[op.result] = {.bits = bits, .object = provenance.object, .borrow = provenance.borrow};
  return true;
}

template <typename Word>
[[gnu::always_inline]] inline bool try_store(const Op& op, const Cell* r, Memory& memory,
                                             const CallStack& stack, const AccessTypes& types) {
  const Cell& value = r[op.a];
  const Cell& pointer = r[op.b];
  Object& object = memory.slot(pointer.object);
  if (value.unknown != 0 || !is_plain_access(op, pointer, object, sizeof(Word), object.writable,
                                             stack.watched_below(Access::kWrite)))
    return false;
  const uint64_t offset = pointer.bits - object.base;
  if (op.result != 0 && object.stamps != nullptr &&
      !has_agreeing_stamps<Word>(op.result, object.stamps + offset, types))
    return false;
  const bool is_pointer = sizeof(Word) == kPointerBytes && value.provenance();
  if (sizeof(Word) == kPointerBytes && offset % kPointerBytes == 0) {
    if (is_pointer && object.pointees == nullptr) object.keep_pointees();
    if (object.pointees != nullptr) object.pointees[offset / kPointerBytes] = value.provenance();
  } else if (is_pointer || (object.pointees != nullptr && meets_pointer<Word>(object, offset))) {
    return false;
  }
  if (op.type_key != 0 && object.stamps == nullptr && object.is_program_data()) object.keep_stamps();
  if (object.stamps != nullptr) std::fill_n(object.stamps + offset, sizeof(Word), op.type_key);
  const auto bits = static_cast<Word>(value.bits);
  std::memset(object.unknown + offset, 0, sizeof(Word));
  std::memcpy(object.bytes + offset, &bits, sizeof(Word));
  return true;
}

// A move within one object keeps every flag of a getelementptr, except that `nuw` forbids going back.
[[gnu::always_inline]] inline bool try_offset(const Op& op, Cell* r, Memory& memory, int64_t offset) {
  const Cell& base = r[op.a];
  const uint64_t address = base.bits + offset;
  if (base.unknown != 0) return false;
  if (op.flags != Flags::kNone) {
    const Object& object = memory.slot(base.object);
    if (object.id != base.object || !object.contains(base.bits) || !object.contains(address)) return false;
    if (offset < 0 && has(op.flags, Flags::kNuw)) return false;
  } else if (base.bits == 0) {
    return false;
  }
  r[op.result] = {.bits = address, .object = base.object, .borrow = base.borrow};
  return true;
}

[[gnu::always_inline]] inline bool try_index(const Op& op, Cell* r, Memory& memory) {
  if (r[op.b].unknown != 0) return false;
  const int64_t index = sign_extend(r[op.b].bits, kCellBits - op.spare_bits);
  int64_t offset = 0;
  return !__builtin_mul_overflow(index, static_cast<int64_t>(op.number), &offset) &&
         try_offset(op, r, memory, offset);
}

}  // namespace theriac::interp
