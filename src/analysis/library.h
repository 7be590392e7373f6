// The functions of the C and C++ libraries whose behavior is known.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ir/call.h"

namespace theriac {

// Those that some pass asks for by name. The groups are contiguous.
// clang-format off
enum class Library : uint8_t {
  kNone,
  kOther,  // known only by its attributes
  kMalloc, kCalloc, kAlignedAlloc, kNew,  // each form of `operator new` and `operator new[]`
  kFree, kDelete,
  kRealloc,
  kMemcpy, kMemmove, kMemset, kMemcmp, kBcmp, kMemchr,
  kStrlen, kStrcmp, kStrncmp, kStrchr, kStrrchr, kStrcpy,
  kPrintf, kFprintf, kSprintf, kPuts, kPutchar, kFputs, kFputc, kFwrite,
  kAbs, kIsDigit,  // kAbs: also labs and llabs
  // The `float` forms have the same ids.
  kSqrt, kPow, kExp2, kFAbs, kFloor, kCeil, kTrunc, kRound, kRint, kNearbyInt, kFMin, kFMax, kCopySign,
  kSin, kCos, kTan, kAsin, kAcos, kAtan, kExp, kLog, kLog2, kLog10,
};
// clang-format on

constexpr bool is_allocation(Library id) { return id >= Library::kMalloc && id <= Library::kNew; }
constexpr bool is_deallocation(Library id) { return id == Library::kFree || id == Library::kDelete; }

// By the callee's name and type, unless `nobuiltin` or `-fno-builtin` forbids relying on them.
Library library_function(const Function& fn, InstId call);

// Whether it is `pow(x, 2)` or `powf(x, 2)`.
bool is_square_by_pow(const Function& fn, InstId call);

// Declares the first function with this id, for a new call in `caller`. None if the module has another
// use for the name, or the caller may not assume the library. Safe during a parallel round.
GlobalId declare_library_function(const Function& caller, Library id);

// Gives each declaration of a known function the attributes that describe it. Analyses read only those.
void infer_library_attributes(Module& module);

// The size of the block that the call returns, if its `allocsize` arguments are constants.
std::optional<uint64_t> allocation_size(const Function& fn, InstId call);

}  // namespace theriac
