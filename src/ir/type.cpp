#include "ir/type.h"

#include <array>

#include "base/check.h"

namespace theriac {
namespace {

// Larger types count as unsized, so that no size in bits can overflow.
constexpr uint64_t kMaxTypeBytes = (uint64_t{1} << 61) - 1;

bool same_structure(const Type& a, const Type& b) {
  return a.kind == b.kind && a.element == b.element && a.count == b.count && a.packed == b.packed &&
         a.variadic == b.variadic && a.address_space == b.address_space && a.name == b.name &&
         std::ranges::equal(a.members, b.members) && (!(a.is_integer() || a.is_byte()) || a.bits == b.bits) &&
         (!a.is_vector() || a.scalable == b.scalable) &&
         (a.kind != TypeKind::kTarget || std::ranges::equal(a.numbers, b.numbers));
}

bool is_storable_target_type(std::string_view name) {
  constexpr std::array kPrefixes = {"aarch64.", "amdgcn.", "dx.", "llvm.test.", "riscv.", "spirv.", "wasm."};
  return std::ranges::any_of(kPrefixes, [&](const char* prefix) { return name.starts_with(prefix); });
}

void set_size(Type& type, uint64_t bits, DataLayout::Alignment alignment) {
  type.sized = true;
  type.bits = bits;
  type.abi_align = alignment.abi;
  type.preferred_align = alignment.preferred;
}

}  // namespace

TypeTable::TypeTable() {
  const auto add = [&](Type type) {
    lay_out(type);
    return types_.add_distinct(type);
  };
  for (uint32_t width = 1; width <= kMaxDirectWidth; ++width)
    add({.kind = TypeKind::kInteger, .bits = width});
  using enum TypeKind;
  for (const TypeKind kind : {kVoid, kLabel, kMetadata, kToken, kX86Amx}) add({.kind = kind});
  for (uint8_t format = 0; FloatFormat(format) <= FloatFormat::kPpcDoubleDouble; ++format) {
    add({.kind = kFloat, .format = FloatFormat(format)});
  }
  check(add({.kind = kPointer}) == kPtr, "the predefined types have their ids");
}

TypeId TypeTable::intern(const Type& probe) {
  const uint64_t hash = hash_words(probe.kind, probe.element.index(), probe.count, probe.bits,
                                   probe.address_space, hash_span(probe.members), hash_bytes(probe.name));
  return types_.intern(
      hash, [&](const Type& other) { return same_structure(probe, other); },
      [&] {
        Type type = probe;
        type.members = arena_.copy(probe.members);
        type.numbers = arena_.copy(probe.numbers);
        type.name = arena_.copy(probe.name);
        lay_out(type);
        return type;
      });
}

TypeId TypeTable::wide_integer(uint32_t width) { return intern({.kind = TypeKind::kInteger, .bits = width}); }

TypeId TypeTable::byte(uint32_t width) { return intern({.kind = TypeKind::kByte, .bits = width}); }

TypeId TypeTable::pointer(uint32_t address_space) {
  return address_space == 0 ? kPtr : intern({.kind = TypeKind::kPointer, .address_space = address_space});
}

TypeId TypeTable::vector(TypeId element, uint64_t count, bool scalable) {
  return intern({.kind = TypeKind::kVector, .scalable = scalable, .element = element, .count = count});
}

TypeId TypeTable::array(TypeId element, uint64_t count) {
  return intern({.kind = TypeKind::kArray, .element = element, .count = count});
}

TypeId TypeTable::structure(std::span<const TypeId> members, bool packed) {
  return intern({.kind = TypeKind::kStruct, .packed = packed, .members = members});
}

TypeId TypeTable::function(TypeId result, std::span<const TypeId> parameters, bool variadic) {
  return intern(
      {.kind = TypeKind::kFunction, .variadic = variadic, .element = result, .members = parameters});
}

TypeId TypeTable::target(std::string_view name, std::span<const TypeId> types,
                         std::span<const uint64_t> integers) {
  return intern({.kind = TypeKind::kTarget, .members = types, .numbers = integers, .name = name});
}

TypeId TypeTable::create_struct(std::string_view name) {
  return identified_.emplace_back(types_.add_distinct(
      {.kind = TypeKind::kStruct, .identified = true, .opaque = true, .name = arena_.copy(name)}));
}

void TypeTable::set_body(TypeId id, std::span<const TypeId> members, bool packed) {
  Type& type = types_.edit(id);
  type.members = arena_.copy(members);
  type.packed = packed;
  type.opaque = false;
}

void TypeTable::set_layout(const DataLayout& layout) {
  layout_ = layout;
  for (uint32_t i = 1; i < size(); ++i) types_.edit(TypeId(i)).sized = false;

  // Members come first. In a cycle some member is still unsized, and so the whole cycle is.
  enum class State : uint8_t { kNew, kOpen, kDone };
  IdVector<TypeId, State> states(size());
  std::vector<TypeId> stack;
  for (uint32_t i = size() - 1; i > 0; --i) stack.emplace_back(i);
  while (!stack.empty()) {
    const TypeId id = stack.back();
    Type& type = types_.edit(id);
    if (states[id] == State::kNew) {
      states[id] = State::kOpen;
      if (type.element && states[type.element] == State::kNew) stack.push_back(type.element);
      for (const TypeId member : type.members) {
        if (states[member] == State::kNew) stack.push_back(member);
      }
      continue;
    }
    if (states[id] == State::kOpen) lay_out(type);
    states[id] = State::kDone;
    stack.pop_back();
  }
}

void TypeTable::lay_out(Type& type) {
  const Type& element = types_[type.element];
  switch (type.kind) {
    case TypeKind::kInteger:
    case TypeKind::kByte: return set_size(type, type.bits, layout_.integer(static_cast<uint32_t>(type.bits)));
    case TypeKind::kFloat:
      return set_size(type, float_width(type.format), layout_.floating(float_width(type.format)));
    case TypeKind::kX86Amx: return set_size(type, 8192, {0, Align::of(64), Align::of(64)});
    case TypeKind::kPointer: {
      const DataLayout::Alignment size = layout_.pointer(type.address_space).size;
      return set_size(type, size.bits, size);
    }
    case TypeKind::kVector:
      return set_size(
          type, element.bits * type.count,
          layout_.vector(element.bits * type.count, {0, element.abi_align, element.preferred_align}));
    case TypeKind::kArray:
      if (!element.sized || (type.count != 0 && element.alloc_size() > kMaxTypeBytes / type.count)) return;
      type.scalable = element.scalable;
      return set_size(type, 8 * element.alloc_size() * type.count,
                      {0, element.abi_align, element.preferred_align});
    case TypeKind::kStruct: return lay_out_struct(type);
    case TypeKind::kTarget:
      if (!is_storable_target_type(type.name)) return;
      // Only the target knows the size. Calling it scalable keeps every pass from relying on one.
      type.scalable = true;
      return set_size(type, 64,
                      type.name == "aarch64.svcount" ? layout_.integer(16) : layout_.pointer(0).size);
    default: return;
  }
}

void TypeTable::lay_out_struct(Type& type) {
  if (type.opaque) return;
  std::vector<uint64_t> offsets;
  uint64_t size = 0;
  Align align;
  for (const TypeId id : type.members) {
    const Type& member = types_[id];
    if (!member.sized || size > kMaxTypeBytes) return;
    const Align member_align = type.packed ? Align{} : member.abi_align;
    offsets.push_back(member_align.round_up(size));
    size = offsets.back() + member.alloc_size();
    align = std::max(align, member_align);
    type.scalable |= member.scalable;
  }
  if (align.round_up(size) > kMaxTypeBytes) return;
  type.numbers = arena_.copy<uint64_t>(offsets);
  const DataLayout::Alignment least = layout_.aggregate();
  set_size(type, 8 * align.round_up(size),
           {0, type.packed ? Align{} : std::max(align, least.abi), std::max(align, least.preferred)});
}

TypeId TypeTable::with_shape_of(TypeId shape, TypeId element) {
  if (is_direct_integer(shape)) return element;
  const Type& type = types_[shape];
  return type.is_vector() ? vector(element, type.count, type.scalable) : element;
}

bool TypeTable::is_non_integral(TypeId id) const {
  const Type& type = types_[scalar(id)];
  return type.is_pointer() && layout_.pointer(type.address_space).non_integral;
}

uint64_t TypeTable::offset_of(TypeId aggregate, uint64_t index) const {
  const Type& type = types_[aggregate];
  return type.is_struct() ? type.numbers[index] : index * types_[type.element].alloc_size();
}

}  // namespace theriac
