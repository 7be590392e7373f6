#include "interp/library/type_info.h"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>

namespace theriac::interp {
namespace {

// The offsets in the kinds of `type_info`.
constexpr uint64_t kOnlyBaseField = 16;   // of __si_class_type_info
constexpr uint64_t kBaseCountField = 20;  // of __vmi_class_type_info
constexpr uint64_t kBasesField = 24;  // of the same; each entry is a type, and a word of flags and an offset
constexpr uint64_t kBaseEntryBytes = 16;
constexpr uint64_t kQualifiersField = 16;  // of __pointer_type_info
constexpr uint64_t kPointeeField = 24;     // of the same
// And those before the address point of a virtual table.
constexpr int64_t kOffsetToTopField = -16;
constexpr int64_t kTypeInfoField = -8;

constexpr std::string_view kTypeInfoPrefix = "_ZTI";

}  // namespace

// The mangled type, as the name of the global has it.
std::string_view TypeInfos::symbol_of(const Cell& type) {
  const Object* object = library_.machine.memory().find(type);
  return object != nullptr && object->name.starts_with(kTypeInfoPrefix)
             ? object->name.substr(kTypeInfoPrefix.size())
             : "";
}

std::string TypeInfos::name_of(const Cell& type) {
  const std::string mangled(symbol_of(type).substr(0, symbol_of(type).find('.')));
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? name.get() : mangled;
}

// The class of a `type_info` shows in the name of its virtual table, even if the module does not define that.
bool TypeInfos::is_kind(const Cell& type, std::string_view kind) {
  const Object* object = library_.machine.memory().find(type);
  if (object == nullptr || object->storage == Storage::kExternal) return false;
  const Object* table = library_.machine.memory().find(library_.read_word(type));
  return table != nullptr && table->name.find(kind) != std::string_view::npos;
}

const std::vector<TypeInfos::Base>& TypeInfos::bases_of(const Cell& type) {
  constexpr int64_t kVirtual = 1;
  constexpr int64_t kPublic = 2;
  constexpr int kOffsetShift = 8;
  const auto [entry, is_new] = bases_.try_emplace(type.bits);
  std::vector<Base>& bases = entry->second;
  if (is_new && is_kind(type, "__si_class")) bases.push_back({library_.read_word(type.plus(kOnlyBaseField))});
  if (!is_new || !is_kind(type, "__vmi_class")) return bases;
  for (uint64_t i = 0; i < library_.read_word(type.plus(kBaseCountField), kIntBytes).bits; ++i) {
    const Cell base = type.plus(kBasesField + kBaseEntryBytes * i);
    const auto flags = library_.read_as<int64_t>(base.plus(kPointerBytes));
    bases.push_back(
        {library_.read_word(base), flags >> kOffsetShift, (flags & kVirtual) != 0, (flags & kPublic) != 0});
  }
  return bases;
}

void TypeInfos::find_parts(const Part& part, const Cell& type, const Cell& wanted, std::vector<Part>& found) {
  if (type.bits == wanted.bits) {
    const auto same = std::ranges::find_if(found, [&](const Part& other) {
      return other.virtual_base == part.virtual_base && other.offset == part.offset;
    });
    if (same == found.end()) return found.push_back(part);
    same->is_public |= part.is_public;
    return;
  }
  for (const Base& base : bases_of(type)) {
    Part inner{part.address, base.is_virtual ? base.type.bits : part.virtual_base,
               base.is_virtual ? 0 : part.offset + base.offset, part.is_public && base.is_public};
    if (part.address.bits != 0) {
      inner.address = part.address.plus(
          base.is_virtual ? library_.read_as<int64_t>(library_.read_word(part.address).plus(base.offset))
                          : base.offset);
    }
    find_parts(inner, base.type, wanted, found);
  }
}

// Each subobject of the wanted type once. It is public if any way to it is.
std::vector<TypeInfos::Part> TypeInfos::parts_of(const Cell& object, const Cell& type, const Cell& wanted) {
  std::vector<Part> found;
  find_parts({object}, type, wanted, found);
  return found;
}

std::optional<Cell> TypeInfos::public_base(const Cell& object, const Cell& type, const Cell& wanted) {
  const std::vector<Part> parts = parts_of(object, type, wanted);
  return parts.size() == 1 && parts[0].is_public ? std::optional(parts[0].address) : std::nullopt;
}

// The outermost pointer may become one to a base or to void. Each level may gain qualifiers if those above it
// are const, and a function may lose `noexcept`.
std::optional<Cell> TypeInfos::convert_pointer(const Cell& pointer, Cell type, Cell wanted) {
  constexpr uint32_t kConst = 1;
  constexpr uint32_t kQualifiers = 7;
  constexpr uint32_t kNoExcept = 0x40;
  bool may_add_qualifiers = true;
  for (bool is_outermost = true; symbol_of(type).starts_with('P') && symbol_of(wanted).starts_with('P');
       is_outermost = false) {
    if (!is_kind(type, "__pointer") || !is_kind(wanted, "__pointer"))
      throw Failure{"cannot model the conversion of a thrown pointer"};
    const auto has = library_.read_as<uint32_t>(type.plus(kQualifiersField));
    const auto wants = library_.read_as<uint32_t>(wanted.plus(kQualifiersField));
    if ((has & ~wants & kQualifiers) != 0 || (wants & ~has & kNoExcept) != 0) break;
    if (((has ^ wants) & kQualifiers) != 0 && !may_add_qualifiers) break;
    may_add_qualifiers &= (wants & kConst) != 0;
    type = library_.read_word(type.plus(kPointeeField));
    wanted = library_.read_word(wanted.plus(kPointeeField));
    if (type.bits == wanted.bits) return pointer;
    if (!is_outermost) continue;
    if (symbol_of(wanted) == "v" && !is_kind(type, "__function")) return pointer;
    if (const std::optional<Cell> base = public_base(pointer, type, wanted)) return base;
  }
  return std::nullopt;
}

// A handler of a pointer type receives the pointer itself, and any other the address of the object.
std::optional<Cell> TypeInfos::match(const Cell& object, const Cell& type, const Cell& wanted) {
  if (wanted.bits == 0) return object;
  if (!symbol_of(wanted).starts_with('P')) return public_base(object, type, wanted);
  if (symbol_of(type) == "Dn") return Cell{};
  if (!symbol_of(type).starts_with('P')) return std::nullopt;
  const Cell pointer = library_.read_word(object);
  return type.bits == wanted.bits ? pointer : convert_pointer(pointer, type, wanted);
}

// A cast goes down if exactly one object of the wanted type is derived from this one, and otherwise across.
Cell TypeInfos::cast(const Cell& object, const Cell& type, const Cell& wanted) {
  const Cell table = library_.read_word(object);
  const Cell whole = object.plus(library_.read_as<int64_t>(table.plus(kOffsetToTopField)));
  const Cell whole_type = library_.read_word(table.plus(kTypeInfoField));
  const auto is_public_part_of = [&](const Cell& outer, const Cell& outer_type) {
    return std::ranges::any_of(parts_of(outer, outer_type, type), [&](const Part& part) {
      return part.is_public && part.address.bits == object.bits;
    });
  };
  std::vector<Part> derived = parts_of(whole, whole_type, wanted);
  std::erase_if(derived, [&](const Part& part) { return !is_public_part_of(part.address, wanted); });
  if (derived.size() == 1) return derived[0].address;
  return is_public_part_of(whole, whole_type) ? public_base(whole, whole_type, wanted).value_or(Cell{})
                                              : Cell{};
}

}  // namespace theriac::interp
