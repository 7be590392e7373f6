#pragma once

#include "interp/cell.h"

namespace theriac::interp {

// One lane of any width, gathered from its cells.
struct Scalar {
  static Scalar read(const Cell* cells, uint32_t width);
  static Scalar poisoned(uint32_t width, uint32_t origin) {
    return {{width, 0}, WideInt::all_ones(width), origin, WideInt::all_ones(width)};
  }
  void write(Cell* cells) const;
  bool has_poison() const { return origin != 0; }
  WideInt undef() const { return unknown & ~poison; }

  WideInt bits;
  WideInt unknown;  // undef or poison
  uint32_t origin = 0;
  WideInt poison{bits.width(), 0};
};

}  // namespace theriac::interp
