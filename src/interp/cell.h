// What a register holds, and the ways in which a run stops.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/wide_int.h"
#include "ir/type.h"
#include "ir/value.h"

namespace theriac::interp {

inline constexpr uint32_t kCellBits = 64;
// The interpreter models only targets whose pointers fill a cell.
inline constexpr uint32_t kPointerBytes = 8;

constexpr uint32_t cells_for(uint64_t width) {
  return static_cast<uint32_t>((width + kCellBits - 1) / kCellBits);
}

// Where a pointer came from.
struct Provenance {
  // What `borrow` may be for a pointer without an object. With zero it may reach any object at its address.
  static constexpr uint32_t kFromInteger = 1;  // it may reach only an exposed object
  static constexpr uint32_t kFromNull = 2;     // it may reach none

  explicit operator bool() const { return (object | borrow) != 0; }

  uint32_t object = 0;
  uint32_t borrow =
      0;  // the argument that it is based on, if that was promised anything: see promises/borrows.h
};

// Up to 64 bits of a value. Each lane or field starts a new cell, and a wide one takes several.
//
// Each bit is known, undef or poison. Code that meets only known values has to test just `unknown`:
//
//   unknown   origin    bits   the bit is
//      0        any    0 or 1  that number
//      1         0      any    undef
//      1       not 0     1     undef
//      1       not 0     0     poison
struct Cell {
  static Cell undef(uint32_t width) { return {0, low_mask(width)}; }
  // With an origin of zero this gives undef, so it passes on either kind of unknown operand.
  static Cell poisoned(uint32_t origin, uint32_t width = kCellBits) { return {0, low_mask(width), origin}; }
  // `unknown` includes the poison bits.
  static Cell mixed(uint64_t bits, uint64_t unknown, uint64_t poison, uint32_t origin) {
    return poison == 0 ? Cell{bits, unknown} : Cell{(bits | unknown) & ~poison, unknown, origin};
  }
  bool has_poison() const { return origin != 0; }
  uint64_t poison() const { return has_poison() ? unknown & ~bits : 0; }
  // The bits of a poison pointer stay, because they tell which of them are poison.
  Cell plus(uint64_t offset) const {
    return {has_poison() ? bits : bits + offset, unknown, origin, object, borrow};
  }
  Provenance provenance() const { return {object, borrow}; }
  void set_provenance(Provenance provenance) {
    object = provenance.object;
    borrow = provenance.borrow;
  }

  uint64_t bits = 0;     // zero above the width
  uint64_t unknown = 0;  // the bits that are undef or poison
  uint32_t origin = 0;   // not zero if any bit is poison: the last step of its PoisonHistory
  uint32_t object = 0;   // with `borrow`, the Provenance of a pointer
  uint32_t borrow = 0;
};

// A value in registers.
struct Operand {
  // The only cell of a pointer or a narrow integer.
  const Cell& cell() const { return *cells; }

  const Cell* cells = nullptr;
  TypeId type;
};
using Operands = std::span<const Operand>;

// An instruction that has run, and perhaps the calls that were in progress.
struct Trace {
  friend bool operator==(const Trace&, const Trace&) = default;

  GlobalId function;     // none for the runtime's own work
  InstId inst;           // none for the function's header
  uint32_t callers = 0;  // see CallStack::caller_of
};

// A second place that a report shows.
struct Remark {
  std::string text;
  Trace trace;
  bool shows_calls = false;
};

struct UndefinedBehavior {
  std::string message;
  uint32_t origin = 0;  // of the poison that is to blame
  std::vector<Remark> remarks;
};
// The interpreter cannot go on, through no fault of the program.
struct Failure {
  std::string message;
  std::vector<Remark> remarks;
};
// The program ends at once, without its exit handlers.
struct Exit {
  int status = 0;
  std::string note;
};

// Throws UndefinedBehavior: "`what` poison" or "`what` undef".
[[noreturn]] void reject_unknown(const Cell& cell, std::string_view what);

inline uint64_t known(const Cell& cell, std::string_view what) {
  if (cell.unknown != 0) reject_unknown(cell, what);
  return cell.bits;
}

}  // namespace theriac::interp
