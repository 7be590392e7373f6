// What a register holds, and the ways in which a run stops.
#pragma once

#include <cstdint>
#include <string>

#include "base/wide_int.h"

namespace theriac::interp {

// Up to 64 bits of a value. Each lane or field starts a new cell, and a wide one takes several.
struct Cell {
  static Cell poisoned(uint32_t origin, uint32_t width = 64) { return {0, low_mask(width), origin}; }
  Cell plus(uint64_t offset) const { return {bits + offset, unknown, origin, object}; }

  uint64_t bits = 0;     // zero above the width
  uint64_t unknown = 0;  // the bits that are undef; all of them in poison
  uint32_t origin = 0;   // not zero in poison: the last step of its history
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
