// The catalogue of the functions of the C and C++ libraries: their names, types and attributes.
// Whether a given call may rely on an entry is a question for analysis/library.h.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "ir/signature.h"

namespace theriac {

// What a function does. Several functions may share an id. The groups are contiguous.
// clang-format off
enum class Library : uint8_t {
  kNone,
  kOther,  // known only by its attributes
  kMalloc, kCalloc, kAlignedAlloc, kNew,  // each form of `operator new` and `operator new[]`
  kFree, kDelete,
  kRealloc, kStrdup, kStrndup, kPosixMemalign, kOtherAllocator,
  kMemcpyChk, kMemmoveChk, kMemsetChk, kStrcpyChk, kSprintfChk,  // the checking forms that _FORTIFY_SOURCE calls
  kMemcpy, kMemmove, kMemset, kMemcmp, kBcmp, kMemchr,
  kMempcpy, kStpcpy, kStpncpy,  // also their checking forms
  kStrlen, kStrnlen, kStrstr, kStrspn, kStrcmp, kStrncmp, kStrchr, kStrrchr, kStrcpy,
  kPrintf, kFprintf, kSprintf, kPuts, kPutchar, kFputs, kFputc, kFwrite,
  kAbs, kFindFirstSet, kIsDigit,  // the `long` and `long long` forms have the same ids
  // The `float` and `long double` forms have the same ids.
  kSqrt, kPow, kExp2, kFAbs, kFloor, kCeil, kTrunc, kRound, kRint, kNearbyInt, kFMin, kFMax, kCopySign,
  kSin, kCos, kTan, kAsin, kAcos, kAtan, kExp, kLog, kLog2, kLog10, kLog1p, kSinh, kCosh, kTanh, kAtan2, kFMod,
  kExp10, kLdexp, kLRound, kLLRound, kLRint, kLLRint,
};
// clang-format on
inline constexpr unsigned kLibraryCount = static_cast<unsigned>(Library::kLLRint) + 1;

constexpr bool is_allocation(Library id) { return id >= Library::kMalloc && id <= Library::kNew; }
constexpr bool is_deallocation(Library id) { return id == Library::kFree || id == Library::kDelete; }
// Whether it is `malloc` or `free`, or works by calling them. `operator new` and `delete` need not.
constexpr bool uses_c_allocator(Library id) {
  return id >= Library::kMalloc && id <= Library::kOtherAllocator && id != Library::kNew &&
         id != Library::kDelete;
}

struct LibraryFunction {
  // Whether a function of this type can be this one.
  bool accepts(const TypeTable& types, TypeId function_type) const;
  // The type of a new declaration. The signature must not mention `long` or `long double`.
  TypeId declared_type(TypeTable& types) const;

  std::string_view name;
  Library id = Library::kOther;
  Signature signature;
  FunctionBehavior behavior;
  SizeArguments size_arguments;
};

std::span<const LibraryFunction> library_catalogue();
// Null if the catalogue has no function of that name.
const LibraryFunction* library_function_named(std::string_view name);
// The plainest function with that id: `sqrt`, and not `sqrtf`.
const LibraryFunction& info(Library id);
// The function with that id whose first parameter has that type, or null.
const LibraryFunction* library_function_for(Library id, TypeId first_parameter);

// Whether an optimizer may give a function of this name a meaning of its own. This holds for the catalogue,
// and for more functions that only LLVM knows.
bool is_standard_function_name(std::string_view name);

}  // namespace theriac
