#include "verify/attributes.h"

#include <string>

#include "base/error.h"
#include "ir/type_rules.h"

namespace theriac {
namespace {

using enum Attribute;

constexpr AttributeFlags kExtensions = {kSignExt, kZeroExt};
constexpr AttributeFlags kForIntegers = kExtensions | AttributeFlags{kAllocAlign};
constexpr AttributeFlags kForPointers = {kNoAlias,  kNest,     kReadNone,     kReadOnly,     kSwiftError,
                                         kByRef,    kByVal,    kInAlloca,     kPreallocated, kStructRet,
                                         kAllocPtr, kWritable, kDeadOnUnwind, kDeadOnReturn, kElementType};
constexpr AttributeFlags kForValues =
    kForIntegers | kForPointers |
    AttributeFlags{kImmArg, kInReg, kNoUndef, kNonNull, kReturned, kSwiftAsync, kSwiftSelf, kWriteOnly};
constexpr AttributeFlags kForResults = {kSignExt, kZeroExt, kInReg,      kNoAlias,
                                        kNoUndef, kNonNull, kElementType};
constexpr AttributeFlags kForOneParameter = {kStructRet, kReturned,   kNest,
                                             kSwiftSelf, kSwiftAsync, kSwiftError};

void refuse_any(uint32_t offset, AttributeFlags flags, const char* reason) {
  if (flags.empty()) return;
  throw InputError(offset, "'" + std::string(attribute_name(flags.first())) + "' " + reason);
}

void verify_value(const Module& module, uint32_t offset, const AttributeSet& set, TypeId id) {
  const TypeTable& types = module.types;
  const Type& lane = types[types.scalar(id)];
  refuse_any(offset, set.flags - (kForValues | AttributeFlags{kNoFree}), "is an attribute of functions only");
  if (!lane.is_integer())
    refuse_any(offset, set.flags & (lane.is_byte() ? kForIntegers - kExtensions : kForIntegers),
               "applies only to integers");
  if (!types.is_pointer(id)) refuse_any(offset, set.flags & kForPointers, "applies only to pointers");
  if (id == kVoid) refuse_any(offset, set.flags & AttributeFlags{kNoUndef}, "does not apply to 'void'");
  if (!lane.is_pointer() && (set.has(kNonNull) || set.has_align || set.dereferenceable != 0 ||
                             set.dereferenceable_or_null != 0 || set.captures != Captures()))
    throw InputError(offset, "an attribute for pointers stands on another type");
  if (set.has(kSignExt) && set.has(kZeroExt))
    throw InputError(offset, "'signext' and 'zeroext' exclude each other");
  if (set.range_low && module.type_of_constant(set.range_low) != types.scalar(id))
    throw InputError(offset, "a 'range' must have the type of its value");
  if (set.no_fp_class != 0 && !is_floating_point_like(types, id))
    throw InputError(offset, "'nofpclass' applies only to floating-point values");
  if ((set.passes_copy() || set.has(kByRef)) && !types[set.type].sized)
    throw InputError(offset, "an argument in memory needs a type with a size");
}

}  // namespace

void verify_attributes(const Module& module, uint32_t offset, AttributeListId list, TypeId result,
                       std::span<const TypeId> arguments) {
  const std::span<const AttributeSetId> slots = module.attributes[list];
  if (slots.size() > parameter_slot(static_cast<uint32_t>(arguments.size())))
    throw InputError(offset, "there are attributes for more arguments than exist");
  AttributeFlags seen;
  for (uint32_t slot = 0; slot < slots.size(); ++slot) {
    if (!slots[slot]) continue;
    const AttributeSet& set = module.attributes[slots[slot]];
    if (slot == kFunctionSlot) {
      refuse_any(offset, (set.flags & kForValues) - AttributeFlags{kPreallocated},
                 "does not apply to a function");
      if (set.has(kNoInline) && set.has(kAlwaysInline))
        throw InputError(offset, "'noinline' and 'alwaysinline' exclude each other");
    } else if (slot == kResultSlot) {
      refuse_any(offset, set.flags - kForResults, "does not apply to a result");
      verify_value(module, offset, set, result);
    } else {
      const TypeId type = arguments[slot - parameter_slot(0)];
      verify_value(module, offset, set, type);
      refuse_any(offset, seen & set.flags & kForOneParameter, "can stand on only one parameter");
      if (set.has(kReturned) && (result == kVoid || module.types[type].bits != module.types[result].bits ||
                                 module.types.has_byte_lanes(type) != module.types.has_byte_lanes(result)))
        throw InputError(offset, "a 'returned' parameter must fit the type of the result");
      seen |= set.flags;
    }
  }
}

}  // namespace theriac
