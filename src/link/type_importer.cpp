#include "link/type_importer.h"

#include <algorithm>

#include "base/small_vector.h"

namespace theriac::link {
namespace {

// `struct.Node` for `struct.Node.12`.
std::string_view stem_of(std::string_view name) {
  const size_t last = name.find_last_not_of("0123456789");
  return last != std::string_view::npos && last + 1 < name.size() && name[last] == '.' ? name.substr(0, last)
                                                                                       : name;
}

}  // namespace

TypeId StructTable::find_or_create(const Type& original, std::span<const TypeId> members) {
  std::vector<uint32_t> indices;
  for (const TypeId member : members) indices.push_back(member.index());
  const std::string stem(stem_of(original.name));
  TypeId& id = known_[{stem, original.opaque, original.packed, std::move(indices)}];
  if (id) return id;
  std::string name(original.name);
  for (size_t number = known_.size(); !name.empty() && taken_names_.contains(name); ++number)
    name = stem + "." + std::to_string(number);
  id = types_.create_struct(name);
  taken_names_[types_[id].name] = true;
  if (!original.opaque) types_.set_body(id, members, original.packed);
  return id;
}

// A chain of identified structs can be as long as the input makes it, so this does not recurse.
TypeId TypeImporter::operator()(TypeId id) {
  if (!id || copies_.get(id)) return copies_.get(id);
  SmallVector<TypeId> stack = {id};
  while (!stack.empty()) {
    const TypeId next = stack.back();
    const Type& type = from_[next];
    if (opened_.insert(next)) {
      if (type.element && !opened_.contains(type.element)) stack.push_back(type.element);
      for (const TypeId member : type.members) {
        if (!opened_.contains(member)) stack.push_back(member);
      }
      continue;
    }
    stack.pop_back();
    if (copies_.get(next)) continue;
    const TypeId copy = next.index() <= kPtr.index() ? next : build(type);
    copies_.grow_to(next) = copy;
  }
  return copies_[id];
}

TypeId TypeImporter::build(const Type& type) {
  // A part without a copy is a struct that contains itself. It has no size, and neither has an opaque one.
  const auto copy_of = [&](TypeId part) {
    return copies_.get(part) ? copies_[part] : structs_.find_or_create({.opaque = true}, {});
  };
  SmallVector<TypeId> members;
  for (const TypeId member : type.members) members.push_back(copy_of(member));
  switch (type.kind) {
    case TypeKind::kInteger: return to_.integer(static_cast<uint32_t>(type.bits));
    case TypeKind::kByte: return to_.byte(static_cast<uint32_t>(type.bits));
    case TypeKind::kPointer: return to_.pointer(type.address_space);
    case TypeKind::kVector: return to_.vector(copy_of(type.element), type.count, type.scalable);
    case TypeKind::kArray: return to_.array(copy_of(type.element), type.count);
    case TypeKind::kFunction: return to_.function(copy_of(type.element), members, type.variadic);
    case TypeKind::kTarget: return to_.target(type.name, members, type.numbers);
    default:
      return type.identified ? structs_.find_or_create(type, members) : to_.structure(members, type.packed);
  }
}

TypeId TypeImporter::find_changed_layout() const {
  for (uint32_t i = 1; i < copies_.size(); ++i) {
    if (!copies_[TypeId(i)] || !from_[TypeId(i)].sized) continue;
    const Type& before = from_[TypeId(i)];
    const Type& after = to_[copies_[TypeId(i)]];
    if (before.alloc_size() != after.alloc_size() || !std::ranges::equal(before.numbers, after.numbers))
      return TypeId(i);
  }
  return {};
}

}  // namespace theriac::link
