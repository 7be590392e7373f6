#include "compat/adapt/pinned_types.h"

#include <algorithm>

namespace theriac {

PinnedTypes::PinnedTypes(TypeTable& types, const DataLayout& other)
    : types_(types), other_(types.size()), twins_(types.size()) {
  const DataLayout own = types.layout();
  types.set_layout(other);
  for (uint32_t i = 1; i < types.size(); ++i) {
    const Type& type = types[TypeId(i)];
    other_[TypeId(i)] = {type.alloc_size(), type.abi_align, type.preferred_align, type.numbers};
  }
  types.set_layout(own);
}

bool PinnedTypes::changes_alignment(TypeId id) const {
  return types_[id].abi_align != other_[id].abi_align ||
         types_[id].preferred_align != other_[id].preferred_align;
}

TypeId PinnedTypes::pinned(TypeId id) {
  if (!twins_[id].type) twins_[id].type = make_twin(id);
  return twins_[id].type;
}

TypeId PinnedTypes::make_twin(TypeId id) {
  const Type& type = types_[id];
  if (!type.has_fixed_size()) return id;
  if (type.is_array()) return types_.array(pinned(type.element), type.count);
  const bool keeps_size = type.alloc_size() == other_[id].size;
  if (!type.is_struct()) return keeps_size ? id : types_.array(kI8, type.alloc_size());
  const bool stays = keeps_size && std::ranges::equal(type.numbers, other_[id].offsets) &&
                     std::ranges::none_of(type.members, [&](TypeId member) { return shifts(member); });
  return stays ? id : make_packed_twin(id);
}

TypeId PinnedTypes::make_packed_twin(TypeId id) {
  const Type& type = types_[id];
  std::vector<TypeId> members;
  uint64_t end = 0;
  const auto pad_to = [&](uint64_t offset) {
    if (offset > end) members.push_back(types_.array(kI8, offset - end));
  };
  for (size_t i = 0; i < type.members.size(); ++i) {
    pad_to(type.numbers[i]);
    twins_[id].positions.push_back(static_cast<uint32_t>(members.size()));
    members.push_back(pinned(type.members[i]));
    end = type.numbers[i] + types_[type.members[i]].alloc_size();
  }
  pad_to(type.alloc_size());
  if (!type.identified) return types_.structure(members, true);
  // The twin is an identified struct too. Nested literal structs are spelled out at each use, which could
  // take exponential space.
  const TypeId twin = types_.create_struct({});
  types_.set_body(twin, members, true);
  return twin;
}

}  // namespace theriac
