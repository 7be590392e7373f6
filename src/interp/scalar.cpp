#include "interp/scalar.h"

#include <algorithm>

#include "base/small_vector.h"

namespace theriac::interp {

Scalar Scalar::read(const Cell* cells, uint32_t width) {
  if (width <= kCellBits)
    return {{width, cells->bits}, {width, cells->unknown}, cells->origin, {width, cells->poison()}};
  SmallVector<uint64_t> bits;
  SmallVector<uint64_t> unknown;
  SmallVector<uint64_t> poison;
  uint32_t origin = 0;
  for (const Cell& cell : std::span(cells, cells_for(width))) {
    bits.push_back(cell.bits);
    unknown.push_back(cell.unknown);
    poison.push_back(cell.poison());
    origin = std::max(origin, cell.origin);
  }
  const auto number = [&](const SmallVector<uint64_t>& words) {
    return WideInt::from_words(width, {words.data(), words.size()});
  };
  return {number(bits), number(unknown), origin, number(poison)};
}

void Scalar::write(Cell* cells) const {
  for (size_t i = 0; i < bits.words().size(); ++i)
    cells[i] = Cell::mixed(bits.words()[i], unknown.words()[i], poison.words()[i], origin);
}

}  // namespace theriac::interp
