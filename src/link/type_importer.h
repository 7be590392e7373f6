// Copies types from one module into another.
#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "base/hash_map.h"
#include "ir/type.h"

namespace theriac::link {

// The identified structs of the linked module. Two from different modules become one if they have the same
// members, and the same name but for a number at its end.
class StructTable {
 public:
  explicit StructTable(TypeTable& types) : types_(types) {}

  TypeId find_or_create(const Type& original, std::span<const TypeId> members);

 private:
  using Key = std::tuple<std::string, bool, bool, std::vector<uint32_t>>;  // stem, opaque, packed, members

  TypeTable& types_;
  std::map<Key, TypeId> known_;
  HashMap<std::string_view, bool> taken_names_;
};

// A new identified struct has no size until `TypeTable::set_layout` is called again.
class TypeImporter {
 public:
  TypeImporter(const TypeTable& from, TypeTable& to, StructTable& structs)
      : from_(from), to_(to), structs_(structs) {}

  TypeId operator()(TypeId id);
  // One of the original types whose size or offsets differ under the new data layout, if there is any.
  TypeId find_changed_layout() const;

 private:
  TypeId build(const Type& type);

  const TypeTable& from_;
  TypeTable& to_;
  StructTable& structs_;
  IdVector<TypeId, TypeId> copies_;
  IdSet<TypeId> opened_;
};

}  // namespace theriac::link
