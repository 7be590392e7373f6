#include "refine/concrete/run.h"

namespace theriac::refine::concrete {

Datum Image::read(int64_t offset, LaneType type) const {
  const auto pointer = pointers.find(offset);
  if (pointer != pointers.end() && pointer->second.type.width == type.width) return pointer->second;
  const auto number_in = [&](const std::string& from) {
    WideInt number(type.width, 0);
    for (uint32_t i = 0; 8 * i < type.width && !from.empty(); ++i)
      number = number | WideInt(type.width, static_cast<uint8_t>(from[offset - low + i])).shl(8 * i);
    return number;
  };
  Datum datum{type, number_in(bytes), number_in(undef), number_in(poison)};
  if (const auto origin = poison_origins.lower_bound(offset);
      origin != poison_origins.end() && origin->first < offset + datum.size())
    datum.poison_origin = origin->second;
  return datum;
}

}  // namespace theriac::refine::concrete
