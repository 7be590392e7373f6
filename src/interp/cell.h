// What a register holds, and the ways in which a run stops.
#pragma once

#include <cstdint>
#include <string>

#include "base/wide_int.h"

namespace theriac::interp {

// Up to 64 bits of a value. Each lane or field starts a new cell, and a wide one takes several.
struct Cell {
  static Cell poisoned(uint32_t origin, uint32_t width = 64) { return {0, low_mask(width), origin}; }
  // `unknown` includes the poison bits.
  static Cell mixed(uint64_t bits, uint64_t unknown, uint64_t poison, uint32_t origin) {
    return poison == 0 ? Cell{bits, unknown} : Cell{(bits | unknown) & ~poison, unknown, origin};
  }
  uint64_t poison() const { return origin == 0 ? 0 : unknown & ~bits; }
  Cell plus(uint64_t offset) const { return {origin == 0 ? bits + offset : bits, unknown, origin, object}; }

  // Zero above the width. In a cell with an origin, an unknown bit is poison if it is 0 here and undef if 1.
  uint64_t bits = 0;
  uint64_t unknown = 0;  // the bits that are undef or poison
  uint32_t origin = 0;   // not zero if any bit is poison: the last step of its history
  uint32_t object = 0;   // the provenance of a pointer; zero lets it reach any object at its address
};

struct UndefinedBehavior {
  std::string message;
  uint32_t origin = 0;  // of the poison that is to blame
};
// The interpreter cannot go on, through no fault of the program.
struct Failure {
  std::string message;
};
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
