// The names and types of intrinsics: `llvm.smax.v4i32` is kSMax for the overloaded type <4 x i32>.
#include "ir/intrinsic.h"

#include <array>

#include "base/small_vector.h"
#include "ir/type_rules.h"

namespace theriac {
namespace {

// Whether a word of a name can be a type, as opposed to the rest of a longer, unknown name.
bool is_type_suffix(std::string_view word) {
  for (const std::string_view prefix : {"i", "b", "f", "p", "v", "a", "nxv", "bf", "ppcf"}) {
    if (word.size() > prefix.size() && word.starts_with(prefix) && word[prefix.size()] >= '0' &&
        word[prefix.size()] <= '9') {
      return true;
    }
  }
  return word.starts_with("s_") || word.starts_with("sl_");
}

void append_mangled(std::string& name, const TypeTable& types, TypeId id) {
  constexpr std::array kFloatNames = {"f16", "bf16", "f32", "f64", "f80", "f128", "ppcf128"};
  const Type& type = types[id];
  if (type.is_integer()) {
    name.append("i").append(std::to_string(type.bits));
  } else if (type.is_byte()) {
    name.append("b").append(std::to_string(type.bits));
  } else if (type.is_float()) {
    name.append(kFloatNames[static_cast<unsigned>(type.format)]);
  } else if (type.is_pointer()) {
    name.append("p").append(std::to_string(type.address_space));
  } else if (type.is_vector() || type.is_array()) {
    name.append(type.is_array() ? "a" : type.scalable ? "nxv" : "v").append(std::to_string(type.count));
    append_mangled(name, types, type.element);
  } else if (type.identified) {
    name.append("s_").append(type.name).append("s");
  } else {
    name.append("sl_");
    for (const TypeId member : type.members) append_mangled(name, types, member);
    name.append("s");
  }
}

bool fits(const TypeTable& types, const Parameter& wanted, TypeId id, std::span<const TypeId> overloads) {
  using enum TypePattern;
  const Type& type = types[id];
  const Type& lane = types[types.scalar(id)];
  switch (wanted.pattern) {
    case kAnyIntegers: return lane.is_integer();
    case kAnyFloats: return lane.is_float();
    case kAnyPointers: return lane.is_pointer();
    case kAnyInteger: return type.is_integer();
    case kAnyPointer: return type.is_pointer();
    case kAnyVector: return type.is_vector();
    case kAnyType: return type.sized;
    case kLikeFirst: return id == overloads[0];
    case kLikeSecond: return id == overloads[1];
    case kLaneOfFirst: return id == types.scalar(overloads[0]);
    case kMaskForFirst: return types.scalar(id) == kI1 && same_shape(type, types[overloads[0]]);
    case kFirstAndMask:
      return type.is_struct() && !type.identified && !type.packed && type.members.size() == 2 &&
             type.members[0] == overloads[0] && fits(types, kMaskForFirst, type.members[1], overloads);
    default: assert(wanted.pattern == kExact); return id == wanted.type;
  }
}

// The conditions on the overloaded types that a signature cannot state.
bool overloads_agree(const TypeTable& types, Intrinsic id, std::span<const TypeId> overloads) {
  if (overloads.empty()) return true;
  const Type& lane = types[types.scalar(overloads[0])];
  if (is_reduction(id)) return id >= Intrinsic::kReduceFAdd ? lane.is_float() : lane.is_integer();
  if (id == Intrinsic::kByteSwap) return lane.bits % 16 == 0;
  if ((id == Intrinsic::kSCmp || id == Intrinsic::kUCmp) && lane.bits < 2) return false;
  // All lanes of `powi` share one exponent.
  const bool lanes_pair_up = (is_lanewise(id) && id != Intrinsic::kPowI) || id == Intrinsic::kPtrMask;
  return !lanes_pair_up || same_shape(types[overloads[0]], types[overloads.back()]);
}

}  // namespace

Intrinsic intrinsic_for(Library function) {
  if (function == Library::kNone) return Intrinsic::kNone;
  const auto* found = std::ranges::find(kIntrinsicCatalogue, function, &IntrinsicInfo::library);
  return found != kIntrinsicCatalogue.end() ? found->id : Intrinsic::kNone;
}

Intrinsic intrinsic_named(std::string_view function_name) {
  if (!function_name.starts_with(kIntrinsicPrefix)) return Intrinsic::kNone;
  function_name.remove_prefix(kIntrinsicPrefix.size());
  for (const IntrinsicInfo& row : std::span(kIntrinsicCatalogue).subspan(1)) {
    if (!function_name.starts_with(row.name)) continue;
    const std::string_view rest = function_name.substr(row.name.size());
    if (rest.empty() || (rest[0] == '.' && is_type_suffix(rest.substr(1)))) return row.id;
  }
  return Intrinsic::kNone;
}

std::string mangled_type(const TypeTable& types, TypeId id) {
  std::string name;
  append_mangled(name, types, id);
  return name;
}

std::optional<std::string> mangled_name(const TypeTable& types, Intrinsic id, TypeId function_type) {
  const Type& type = types[function_type];
  const std::span<const Parameter> parts = info(id).signature.parts();
  if (type.variadic || parts.size() != type.members.size() + 1) return std::nullopt;
  const auto type_at = [&](size_t i) { return i == 0 ? type.element : type.members[i - 1]; };

  SmallVector<TypeId> overloads;
  for (size_t i = 0; i < parts.size(); ++i) {
    if (is_overloaded(parts[i].pattern)) overloads.push_back(type_at(i));
  }
  for (size_t i = 0; i < parts.size(); ++i) {
    if (!fits(types, parts[i], type_at(i), overloads)) return std::nullopt;
  }
  if (!overloads_agree(types, id, overloads)) return std::nullopt;

  std::string name(kIntrinsicPrefix);
  name.append(info(id).name);
  for (const TypeId overload : overloads) append_mangled(name.append("."), types, overload);
  return name;
}

AttributeListId intrinsic_attributes(AttributePool& pool, Intrinsic id) {
  const IntrinsicInfo& row = info(id);
  SmallVector<AttributeSetId> slots = {
      pool.intern({.flags = row.behavior.flags, .memory = row.behavior.memory})};
  for (const Parameter& part : row.signature.parts())
    slots.push_back(pool.intern({.flags = part.flags, .captures = part.captures}));
  return pool.intern(slots);
}

}  // namespace theriac
