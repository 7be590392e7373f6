// What debug information says about the types of the source program. Each function takes a null or malformed
// type for one that is not known.
#pragma once

#include <optional>
#include <string>

#include "ir/module.h"

namespace theriac::iterations {

// An object of the source program, or a part of one.
struct SourceObject {
  std::string name;  // as an expression
  MetadataId type;
  bool is_reference = false;  // or a part of one, or of Rust's NonNull; as a pointer, it is never null
};

// What an access takes memory for, which tells the members of a union apart.
struct Scalar {
  enum class Kind : uint8_t { kInteger, kFloat, kPointer, kOther };
  friend bool operator==(Scalar, Scalar) = default;

  Kind kind = Kind::kOther;
  uint64_t size = 0;
};
Scalar scalar_of(const TypeTable& types, TypeId type);

// Nothing unless it is an integer type.
std::optional<bool> is_signed_type(const MetadataTable& metadata, MetadataId type);
// Zero if it is not known.
uint64_t size_in_bytes(const MetadataTable& metadata, MetadataId type);
// Of a pointer or reference, and of an array with one dimension.
MetadataId pointee_type(const MetadataTable& metadata, MetadataId type);
MetadataId element_type(const MetadataTable& metadata, MetadataId type);

// Such a scalar at this offset in the object: the object itself, `s.size` or `a[2]`.
std::optional<SourceObject> scalar_in(const MetadataTable& metadata, const SourceObject& object,
                                      uint64_t offset, Scalar scalar);
// The same in what the pointer points to: `*p` or `p->size`.
std::optional<SourceObject> scalar_behind(const MetadataTable& metadata, const SourceObject& pointer,
                                          uint64_t offset, Scalar scalar);

// The name is empty if there is no debug information.
SourceObject source_of_global(const Module& module, GlobalId id);
// A call as the source would have it: `strlen(s)` or `v.size()`.
SourceObject spell_call(const Module& module, GlobalId callee, std::span<const SourceObject> arguments);

}  // namespace theriac::iterations
