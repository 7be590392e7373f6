// Types, each with its size and alignment worked out once.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/float_format.h"
#include "base/interner.h"
#include "ir/align.h"
#include "ir/data_layout.h"
#include "ir/value.h"

namespace theriac {

enum class TypeKind : uint8_t {
  kNone,
  kInteger,
  kVoid,
  kLabel,
  kMetadata,
  kToken,
  kX86Amx,
  kFloat,
  kByte,  // raw memory: each bit is a number's, a pointer's, or poison
  kPointer,
  kVector,
  kArray,
  kStruct,
  kFunction,
  kTarget,
};

// Types that have the same id in every module.
inline constexpr TypeId kI1{1}, kI8{8}, kI16{16}, kI32{32}, kI64{64}, kI128{128};
inline constexpr TypeId kVoid{129}, kLabelType{130}, kMetadataType{131}, kTokenType{132}, kX86AmxType{133};
constexpr TypeId float_type(FloatFormat format) { return TypeId(134 + static_cast<uint32_t>(format)); }
inline constexpr TypeId kFloat = float_type(FloatFormat::kSingle), kDouble = float_type(FloatFormat::kDouble);
inline constexpr TypeId kPtr{141};

struct Type {
  bool is_integer() const { return kind == TypeKind::kInteger; }
  bool is_float() const { return kind == TypeKind::kFloat; }
  bool is_byte() const { return kind == TypeKind::kByte; }
  bool is_pointer() const { return kind == TypeKind::kPointer; }
  bool is_vector() const { return kind == TypeKind::kVector; }
  bool is_fixed_vector() const { return is_vector() && !scalable; }
  bool is_array() const { return kind == TypeKind::kArray; }
  bool is_struct() const { return kind == TypeKind::kStruct; }
  bool is_aggregate() const { return is_array() || is_struct(); }
  // The type must be a vector, array or struct.
  uint64_t element_count() const { return is_struct() ? members.size() : count; }
  TypeId element_at(uint64_t index) const { return is_struct() ? members[index] : element; }

  // Whether the sizes below are plain numbers. Those of a scalable type are multiplied by vscale.
  bool has_fixed_size() const { return sized && !scalable; }
  uint64_t store_size() const { return (bits + 7) / 8; }
  uint64_t alloc_size() const { return abi_align.round_up(store_size()); }

  TypeKind kind = TypeKind::kNone;
  FloatFormat format = FloatFormat::kHalf;
  bool scalable = false;  // a scalable vector, or an aggregate that holds one
  bool packed = false;
  bool variadic = false;
  bool identified = false;  // a struct with a name or number, equal only to itself
  bool opaque = false;      // an identified struct without a body
  bool sized = false;
  Align abi_align;
  Align preferred_align;
  uint32_t address_space = 0;
  TypeId element;      // of a vector or array; the result of a function
  uint64_t count = 0;  // of a vector or array
  uint64_t bits = 0;
  std::span<const TypeId> members;    // of a struct; the parameters of a function or target type
  std::span<const uint64_t> numbers;  // the byte offsets of a struct's members; the integers of a target type
  std::string_view name;              // of a target type, or of an identified struct unless it is numbered
};

// Any thread may ask for a type. Identified structs and the layout are set up before threads start.
class TypeTable {
 public:
  TypeTable();

  const Type& operator[](TypeId id) const { return types_[id]; }
  uint32_t size() const { return types_.size(); }

  TypeId integer(uint32_t width) { return width <= kMaxDirectWidth ? TypeId(width) : wide_integer(width); }
  TypeId byte(uint32_t width);
  TypeId pointer(uint32_t address_space);
  TypeId vector(TypeId element, uint64_t count, bool scalable = false);
  TypeId array(TypeId element, uint64_t count);
  TypeId structure(std::span<const TypeId> members, bool packed = false);
  TypeId function(TypeId result, std::span<const TypeId> parameters, bool variadic = false);
  TypeId target(std::string_view name, std::span<const TypeId> types, std::span<const uint64_t> integers);

  // A new opaque struct. An empty name makes it a numbered one.
  TypeId create_struct(std::string_view name);
  void set_body(TypeId id, std::span<const TypeId> members, bool packed);
  // In order of creation.
  std::span<const TypeId> identified_structs() const { return identified_; }

  // Lays out every type again: call it once the bodies are set. A struct that contains itself stays unsized.
  void set_layout(const DataLayout& layout);
  const DataLayout& layout() const { return layout_; }

  // The element of a vector, or else the type itself.
  TypeId scalar(TypeId id) const {
    return is_direct_integer(id) || !types_[id].is_vector() ? id : types_[id].element;
  }
  // `element` alone, or a vector of it as long as `shape`.
  TypeId with_shape_of(TypeId shape, TypeId element);
  // Zero for anything but a scalar integer.
  uint32_t integer_width(TypeId id) const {
    if (is_direct_integer(id)) return id.index();
    return types_[id].is_integer() ? static_cast<uint32_t>(types_[id].bits) : 0;
  }
  bool is_pointer(TypeId id) const {
    return id == kPtr || (id.index() > kPtr.index() && types_[id].is_pointer());
  }
  // Whether the type is a byte type, or a vector of one.
  bool has_byte_lanes(TypeId id) const { return id.index() > kPtr.index() && types_[scalar(id)].is_byte(); }
  // The width in which offsets from a pointer, or a vector of pointers, wrap.
  uint32_t index_width(TypeId pointer) const {
    return layout_.pointer(types_[scalar(pointer)].address_space).index_bits;
  }
  // Whether the type is a pointer, or a vector of them, that cannot be treated as an integer.
  bool is_non_integral(TypeId id) const;
  // The byte offset of a member or element.
  uint64_t offset_of(TypeId aggregate, uint64_t index) const;

 private:
  static bool is_direct_integer(TypeId id) { return id.index() <= kMaxDirectWidth; }

  TypeId wide_integer(uint32_t width);
  TypeId intern(const Type& probe);
  void lay_out(Type& type);
  void lay_out_struct(Type& type);

  Interner<TypeId, Type> types_;
  Arena arena_;
  DataLayout layout_;
  std::vector<TypeId> identified_;
};

}  // namespace theriac
