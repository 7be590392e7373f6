// The inner loop, and the shortcuts for known values that fit in a cell.
#include <cstring>

#include "interp/machine.h"

namespace theriac::interp {
namespace {

// Moving the bits to the top of the word lets the host detect overflow at any width.
template <Shortcut Kind, typename Word>
bool overflows(Word a, Word b, unsigned spare) {
  Word ignored;
  if constexpr (Kind == Shortcut::kAdd) return __builtin_add_overflow(a, b, &ignored);
  if constexpr (Kind == Shortcut::kSub) return __builtin_sub_overflow(a, b, &ignored);
  return __builtin_mul_overflow(a, b >> spare, &ignored);
}

template <Shortcut Kind>
[[gnu::always_inline]] inline bool try_integer(const Op& op, Cell* r) {
  using enum Shortcut;
  if ((r[op.a].unknown | r[op.b].unknown) != 0) return false;
  const unsigned spare = op.spare_bits;
  const uint64_t a = r[op.a].bits;
  const uint64_t b = r[op.b].bits;
  const auto high_a = static_cast<int64_t>(a << spare);
  const auto high_b = static_cast<int64_t>(b << spare);
  uint64_t result = 0;
  if constexpr (Kind <= kMul) {
    if (has(op.flags, Flags::kNsw) && overflows<Kind>(high_a, high_b, spare)) return false;
    if (has(op.flags, Flags::kNuw) && overflows<Kind>(a << spare, b << spare, spare)) return false;
    result = Kind == kAdd ? a + b : Kind == kSub ? a - b : a * b;
  } else if constexpr (Kind == kUDiv || Kind == kURem) {
    if (b == 0 || (has(op.flags, Flags::kExact) && a % b != 0)) return false;
    result = Kind == kUDiv ? a / b : a % b;
  } else if constexpr (Kind == kSDiv || Kind == kSRem) {
    const int64_t x = high_a >> spare;
    const int64_t y = high_b >> spare;
    if (y == 0 || y == -1 || (has(op.flags, Flags::kExact) && x % y != 0)) return false;
    result = Kind == kSDiv ? x / y : x % y;
  } else if constexpr (Kind == kShl) {
    if (b >= 64 - spare) return false;
    const uint64_t high = a << spare << b;
    if (has(op.flags, Flags::kNuw) && high >> b != a << spare) return false;
    if (has(op.flags, Flags::kNsw) && static_cast<int64_t>(high) >> b != high_a) return false;
    result = a << b;
  } else if constexpr (Kind <= kAShr) {
    if (b >= 64 - spare || (has(op.flags, Flags::kExact) && a >> b << b != a)) return false;
    result = Kind == kLShr ? a >> b : static_cast<uint64_t>(high_a >> spare >> b);
  } else if constexpr (Kind <= kXor) {
    if (Kind == kOr && has(op.flags, Flags::kDisjoint) && (a & b) != 0) return false;
    result = Kind == kAnd ? a & b : Kind == kOr ? a | b : a ^ b;
  } else {
    if (has(op.flags, Flags::kSameSign) && (high_a ^ high_b) < 0) return false;
    if constexpr (Kind <= kNe) result = (a == b) == (Kind == kEq);
    if constexpr (Kind == kUlt || Kind == kUle) result = Kind == kUlt ? a < b : a <= b;
    if constexpr (Kind >= kSlt) result = Kind == kSlt ? high_a < high_b : high_a <= high_b;
  }
  r[op.result] = {Kind <= kAShr ? result << spare >> spare : result};
  return true;
}

template <Shortcut Kind>
[[gnu::always_inline]] inline bool try_cast(const Op& op, Cell* r) {
  const uint64_t a = r[op.a].bits;
  const int64_t extended = sign_extend(a, 64 - op.spare_bits);
  if (r[op.a].unknown != 0) return false;
  if (Kind == Shortcut::kZExt && op.flags != Flags::kNone && extended < 0) return false;
  if (Kind == Shortcut::kTrunc && op.flags != Flags::kNone) {
    if (has(op.flags, Flags::kNuw) && a > op.number) return false;
    if (has(op.flags, Flags::kNsw) && sign_extend(a, std::bit_width(op.number)) != extended) return false;
  }
  r[op.result] = {(Kind == Shortcut::kSExt ? extended : a) & op.number};
  return true;
}

template <typename Real, typename Word>
bool try_float(const Op& op, const Code& code, Cell* r) {
  if ((r[op.a].unknown | r[op.b].unknown) != 0) return false;
  const auto real = [](const Cell& cell) { return std::bit_cast<Real>(static_cast<Word>(cell.bits)); };
  const Real a = real(r[op.a]);
  const Real b = real(r[op.b]);
  Real result = 0;
  switch (Opcode(op.number & 0xff)) {
    case Opcode::kFAdd: result = a + b; break;
    case Opcode::kFSub: result = a - b; break;
    case Opcode::kFMul: result = a * b; break;
    case Opcode::kFDiv: result = a / b; break;
    case Opcode::kFCmp:
      r[op.result] = {op.number >> (a == b ? 8 : a > b ? 9 : a < b ? 10 : 11) & 1};
      return true;
    default: {
      const Cell& addend = r[code.lists[op.list + 3]];
      if (addend.unknown != 0) return false;
      const volatile Real product = a * b;  // `fmuladd` rounds twice, on every host
      result = product + real(addend);
    }
  }
  r[op.result] = {std::bit_cast<Word>(result)};
  return true;
}

uint32_t switch_target(const Op& op, const Code& code, const Cell* r) {
  const uint32_t* cases = &code.lists[op.list];
  for (uint64_t i = 1; i < op.number; ++i) {
    if (r[cases[i]].bits == r[op.a].bits) return cases[op.number + i];
  }
  return cases[op.number];
}

}  // namespace

template <typename Word>
[[gnu::always_inline]] inline bool Machine::try_load(const Op& op, Cell* r, bool is_pointer) {
  const Cell& pointer = r[op.a];
  const Object& object = memory_.slot(pointer.object);
  const uint64_t offset = pointer.bits - object.base;
  if (object.id != pointer.object || (pointer.unknown | (pointer.bits & op.number)) != 0 ||
      offset >= object.readable || offset + sizeof(Word) > object.readable)
    return false;
  Word bits;
  Word unknown;
  std::memcpy(&bits, object.bytes + offset, sizeof(Word));
  std::memcpy(&unknown, object.unknown + offset, sizeof(Word));
  if (unknown != 0 || object.base < confinement_[0].below) return false;
  r[op.result] = {bits, 0, 0, is_pointer && offset % 8 == 0 ? object.pointees[offset / 8] : 0};
  return true;
}

template <typename Word>
[[gnu::always_inline]] inline bool Machine::try_store(const Op& op, const Cell* r) {
  const Cell& pointer = r[op.b];
  const Cell& value = r[op.a];
  const Object& object = memory_.slot(pointer.object);
  const uint64_t offset = pointer.bits - object.base;
  if (object.id != pointer.object || (value.unknown | pointer.unknown | (pointer.bits & op.number)) != 0 ||
      offset >= object.writable || offset + sizeof(Word) > object.writable ||
      object.base < confinement_[1].below)
    return false;
  const auto bits = static_cast<Word>(value.bits);
  object.pointees[(offset + sizeof(Word) - 1) / 8] = 0;
  object.pointees[offset / 8] = sizeof(Word) == 8 && offset % 8 == 0 ? value.object : 0;
  std::memset(object.unknown + offset, 0, sizeof(Word));
  std::memcpy(object.bytes + offset, &bits, sizeof(Word));
  return true;
}

[[gnu::always_inline]] inline bool Machine::try_offset(const Op& op, Cell* r, int64_t offset) {
  const Cell& base = r[op.a];
  const uint64_t address = base.bits + offset;
  if (base.unknown != 0) return false;
  if (op.flags != Flags::kNone) {
    const Object& object = memory_.slot(base.object);
    if (object.id != base.object || !object.contains(base.bits) || !object.contains(address)) return false;
    if (offset < 0 && has(op.flags, Flags::kNuw)) return false;
  }
  r[op.result] = {address, 0, 0, base.object};
  return true;
}

void Machine::allocate_slot(const Frame& frame, uint64_t size) {
  const Op& op = frame.op();
  const Function& fn = *frame.code->fn;
  const Cell slot =
      memory_.allocate(Storage::kStack, size, fn[op.inst].allocation().align.bytes(), fn.name(op.inst));
  if (op.c != 0) memory_.slot(slot.object).set_alive(false);
  frame.registers[op.result] = slot;
}

void Machine::mark_lifetime(const Cell& pointer, bool starts) {
  Object* object = pointer.unknown == 0 ? memory_.find(pointer) : nullptr;
  if (object == nullptr || object->storage != Storage::kStack || object->released) return;
  object->set_alive(starts);
  if (starts) memory_.make_fresh(*object);
}

void Machine::run_frames(size_t depth) {
  while (frames_.size() > depth) {
    try {
      dispatch(depth);
    } catch (const Transfer&) {
      if (frames_.size() <= depth) throw;
    }
  }
}

void Machine::dispatch(size_t depth) {
  using enum Shortcut;
  while (frames_.size() > depth) {
    Frame& frame = frames_.back();
    const Op* const ops = frame.code->ops.data();
    Cell* const r = frame.registers;
    const Op* next = frame.next;
    uint64_t fuel = fuel_;
    // Each case continues if its shortcut worked.
    for (;;) {
      const Op& op = *next++;
      if (--fuel == 0) [[unlikely]] {
        frame.next = next;
        fuel = checkpoint();
      }
      int64_t offset = 0;
      // clang-format off
      switch (op.shortcut) {
        case kMove: r[op.result] = r[op.a]; continue;
        case kJump: next = ops + op.b; continue;
        case kBranch:
          if (r[op.a].unknown != 0) break;
          if (r[op.a].bits != 0) { next = ops + op.b; continue; }
          next = ops + op.c;
          continue;
        case kSwitch: if (r[op.a].unknown == 0) { next = ops + switch_target(op, *frame.code, r); continue; } break;
        case kSelect: if (r[op.a].unknown == 0) { r[op.result] = r[r[op.a].bits != 0 ? op.b : op.c]; continue; } break;
        case kAdd: if (try_integer<kAdd>(op, r)) continue; break;
        case kSub: if (try_integer<kSub>(op, r)) continue; break;
        case kMul: if (try_integer<kMul>(op, r)) continue; break;
        case kUDiv: if (try_integer<kUDiv>(op, r)) continue; break;
        case kSDiv: if (try_integer<kSDiv>(op, r)) continue; break;
        case kURem: if (try_integer<kURem>(op, r)) continue; break;
        case kSRem: if (try_integer<kSRem>(op, r)) continue; break;
        case kShl: if (try_integer<kShl>(op, r)) continue; break;
        case kLShr: if (try_integer<kLShr>(op, r)) continue; break;
        case kAShr: if (try_integer<kAShr>(op, r)) continue; break;
        case kAnd: if (try_integer<kAnd>(op, r)) continue; break;
        case kOr: if (try_integer<kOr>(op, r)) continue; break;
        case kXor: if (try_integer<kXor>(op, r)) continue; break;
        case kEq: if (try_integer<kEq>(op, r)) continue; break;
        case kNe: if (try_integer<kNe>(op, r)) continue; break;
        case kUlt: if (try_integer<kUlt>(op, r)) continue; break;
        case kUle: if (try_integer<kUle>(op, r)) continue; break;
        case kSlt: if (try_integer<kSlt>(op, r)) continue; break;
        case kSle: if (try_integer<kSle>(op, r)) continue; break;
        case kZExt: if (try_cast<kZExt>(op, r)) continue; break;
        case kSExt: if (try_cast<kSExt>(op, r)) continue; break;
        case kTrunc: if (try_cast<kTrunc>(op, r)) continue; break;
        case kOffset: if (try_offset(op, r, op.number)) continue; break;
        case kIndex:
          if (r[op.b].unknown != 0) break;
          if (__builtin_mul_overflow(sign_extend(r[op.b].bits, 64 - op.spare_bits), static_cast<int64_t>(op.number), &offset)) break;
          if (try_offset(op, r, offset)) continue;
          break;
        case kLoad1: if (try_load<uint8_t>(op, r, false)) continue; break;
        case kLoad2: if (try_load<uint16_t>(op, r, false)) continue; break;
        case kLoad4: if (try_load<uint32_t>(op, r, false)) continue; break;
        case kLoad8: if (try_load<uint64_t>(op, r, false)) continue; break;
        case kLoadPointer: if (try_load<uint64_t>(op, r, true)) continue; break;
        case kStore1: if (try_store<uint8_t>(op, r)) continue; break;
        case kStore2: if (try_store<uint16_t>(op, r)) continue; break;
        case kStore4: if (try_store<uint32_t>(op, r)) continue; break;
        case kStore8: if (try_store<uint64_t>(op, r)) continue; break;
        case kFloat: if (try_float<float, uint32_t>(op, *frame.code, r)) continue; break;
        case kDouble: if (try_float<double, uint64_t>(op, *frame.code, r)) continue; break;
        case kAlloca: frame.next = next; allocate_slot(frame, op.number); continue;
        case kLifetimeStart: mark_lifetime(r[op.b], true); continue;
        case kLifetimeEnd: mark_lifetime(r[op.b], false); continue;
        case kGeneral: case kCall: case kReturn: break;
      }
      // clang-format on
      break;
    }
    frame.next = next;
    fuel_ = fuel;
    switch (frame.op().shortcut) {
      case kCall: call(frame); break;
      case kReturn: return_from(frame); break;
      default: execute_general(frame);
    }
  }
}

}  // namespace theriac::interp
