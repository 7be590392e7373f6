#include "interp/layouts.h"

#include <algorithm>

#include "text/printer.h"

namespace theriac::interp {
namespace {

constexpr size_t kMaxCellsInValue = 1 << 20;

}  // namespace

const Layout& Layouts::of(TypeId type) {
  std::unique_ptr<Layout>& entry = known_.grow_to(type);
  if (!entry) {
    Layout layout{.size = types()[type].store_size()};
    add_pieces(layout, type, 0, false);
    entry = std::make_unique<Layout>(std::move(layout));
  }
  return *entry;
}

void Layouts::add_pieces(Layout& layout, TypeId type, uint64_t bit_offset, bool is_packed) const {
  const Type& info = types()[type];
  if (info.scalable || layout.pieces.size() > kMaxCellsInValue ||
      (info.is_pointer() && info.bits != kCellBits))
    throw Failure{"cannot model values of type " + print_type(module_, type)};
  if (info.is_vector()) {
    const uint64_t width = types()[info.element].bits;
    for (uint64_t i = 0; i < info.count; ++i)
      add_pieces(layout, info.element, bit_offset + i * width, width % 8 != 0);
  } else if (info.is_aggregate()) {
    // An array of empty structs has no cells, however long it is.
    if (info.bits == 0) return;
    for (uint64_t i = 0; i < info.element_count(); ++i)
      add_pieces(layout, info.element_at(i), bit_offset + 8 * types().offset_of(type, i), false);
  } else if (info.sized) {
    const auto width = static_cast<uint32_t>(info.bits);
    for (uint32_t done = 0; done < width; done += kCellBits) {
      layout.pieces.push_back({.bit_offset = bit_offset + done,
                               .width = std::min(kCellBits, width - done),
                               .lane_width = done == 0 ? width : 0,
                               .is_pointer = info.is_pointer(),
                               .is_byte = info.is_byte(),
                               .is_packed = is_packed});
    }
  }
}

}  // namespace theriac::interp
