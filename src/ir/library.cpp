#include "ir/library.h"

#include <array>

#include "base/hash_map.h"
#include "base/small_vector.h"

namespace theriac {
namespace {

using enum Attribute;
using enum Library;
using enum Signature::Arity;
using enum TypePattern;

// Behaviors.

constexpr AttributeFlags kReturns = {kNoUnwind, kWillReturn, kMustProgress};
constexpr AttributeFlags kHarmless = kReturns | AttributeFlags{kNoFree, kNoCallback, kNoSync};
constexpr MemoryEffects kReads = MemoryEffects::everywhere(ModRef::kRead);
constexpr MemoryEffects kArguments = MemoryEffects::only(MemoryRegion::kArgument, ModRef::kReadWrite);
constexpr MemoryEffects kErrno = MemoryEffects::only(MemoryRegion::kErrno, ModRef::kWrite);
constexpr MemoryEffects kHeap = MemoryEffects::only(MemoryRegion::kInaccessible, ModRef::kReadWrite);

constexpr FunctionBehavior kPure = {kHarmless, MemoryEffects::none()};
constexpr FunctionBehavior kSetsErrno = {kHarmless, kErrno};
constexpr FunctionBehavior kReadsArguments = {kHarmless, (kArguments & kReads)};
constexpr FunctionBehavior kUsesArguments = {kHarmless, kArguments};
constexpr FunctionBehavior kReadsLocale = {kHarmless, kReads};
constexpr FunctionBehavior kParses = {kHarmless, kReads | kArguments | kErrno};
constexpr FunctionBehavior kAllocates = {kReturns | AttributeFlags{kNoFree}, kHeap | kErrno};
constexpr FunctionBehavior kDuplicates = {kAllocates.flags, kAllocates.memory | kReadsArguments.memory};
constexpr FunctionBehavior kAllocatesThroughArgument = {kAllocates.flags, kAllocates.memory | kArguments};
constexpr FunctionBehavior kReallocates = {kReturns, kHeap | kArguments | kErrno};
constexpr FunctionBehavior kFrees = {kReturns, kHeap | kArguments};
// A failed check prints a message and aborts.
constexpr FunctionBehavior kChecks = {{kNoUnwind, kNoFree, kNoSync}, kArguments | kHeap};
constexpr FunctionBehavior kDoesIo = {{kNoUnwind, kNoFree}, {}};
constexpr FunctionBehavior kReplaceable = {};

// Parameters and results.

constexpr TypeId kInt = kI32;
constexpr Parameter kFreshBlock = Parameter(kPtr).with({kNoAlias});
constexpr Parameter kBorrowed = Parameter(kPtr).not_captured();
constexpr Parameter kInput = kBorrowed.with({kReadOnly});
constexpr Parameter kOutput = kBorrowed.with({kWriteOnly});
constexpr Parameter kReturnedPtr = Parameter(kPtr).with({kReturned}).captured_only_in_result();
// The result may point into it.
constexpr Parameter kSearched = Parameter(kPtr).with({kReadOnly}).captured_only_in_result();
// A pointer into it is stored through another argument.
constexpr Parameter kParsed = Parameter(kPtr).with({kReadOnly});

// Of the functions that share an id, the plainest comes first.
// clang-format off
// NOLINTNEXTLINE(modernize-avoid-c-arrays): the length follows from the rows.
constexpr LibraryFunction kCatalogue[] = {
    // Allocation. The last column is `allocsize`.
    {"malloc", kMalloc, {kFreshBlock, {kSizeT}}, kAllocates, {0}},
    {"calloc", kCalloc, {kFreshBlock, {kSizeT, kSizeT}}, kAllocates, {0, 1}},
    {"aligned_alloc", kAlignedAlloc, {kFreshBlock, {kSizeT, kSizeT}}, kAllocates, {1}},
    {"realloc", kRealloc, {kFreshBlock, {kBorrowed, kSizeT}}, kReallocates, {1}},
    {"free", kFree, {kVoid, {kBorrowed}}, kFrees},
    {"strdup", kStrdup, {kFreshBlock, {kInput}}, kDuplicates},
    {"strndup", kStrndup, {kFreshBlock, {kInput, kSizeT}}, kDuplicates},
    {"valloc", kOtherAllocator, {kFreshBlock, {kSizeT}}, kAllocates, {0}},
    {"memalign", kOtherAllocator, {kFreshBlock, {kSizeT, kSizeT}}, kAllocates, {1}},
    {"reallocarray", kOtherAllocator, {kFreshBlock, {kBorrowed, kSizeT, kSizeT}}, kReallocates, {1, 2}},
    {"posix_memalign", kPosixMemalign, {kInt, {kBorrowed, kSizeT, kSizeT}}, kAllocatesThroughArgument},

    // `operator new` and `operator delete`, which a program may replace.
    {"_Znwm", kNew, {kPtr, {kSizeT}}, kReplaceable},
    {"_Znam", kNew, {kPtr, {kSizeT}}, kReplaceable},
    {"_ZnwmSt11align_val_t", kNew, {kPtr, {kSizeT, kSizeT}}, kReplaceable},
    {"_ZnamSt11align_val_t", kNew, {kPtr, {kSizeT, kSizeT}}, kReplaceable},
    {"_ZnwmRKSt9nothrow_t", kNew, {kPtr, {kSizeT, kPtr}}, kReplaceable},
    {"_ZnamRKSt9nothrow_t", kNew, {kPtr, {kSizeT, kPtr}}, kReplaceable},
    {"_ZdlPv", kDelete, {kVoid, {kPtr}}, kReplaceable},
    {"_ZdaPv", kDelete, {kVoid, {kPtr}}, kReplaceable},
    {"_ZdlPvm", kDelete, {kVoid, {kPtr, kSizeT}}, kReplaceable},
    {"_ZdaPvm", kDelete, {kVoid, {kPtr, kSizeT}}, kReplaceable},
    {"_ZdlPvSt11align_val_t", kDelete, {kVoid, {kPtr, kSizeT}}, kReplaceable},
    {"_ZdaPvSt11align_val_t", kDelete, {kVoid, {kPtr, kSizeT}}, kReplaceable},
    {"_ZdlPvmSt11align_val_t", kDelete, {kVoid, {kPtr, kSizeT, kSizeT}}, kReplaceable},
    {"_ZdaPvmSt11align_val_t", kDelete, {kVoid, {kPtr, kSizeT, kSizeT}}, kReplaceable},

    // Memory and strings.
    {"memcpy", kMemcpy, {kPtr, {kReturnedPtr, kInput, kSizeT}}, kUsesArguments},
    {"memmove", kMemmove, {kPtr, {kReturnedPtr, kInput, kSizeT}}, kUsesArguments},
    {"memset", kMemset, {kPtr, {kReturnedPtr, kInt, kSizeT}}, kUsesArguments},
    {"memcmp", kMemcmp, {kInt, {kInput, kInput, kSizeT}}, kReadsArguments},
    {"bcmp", kBcmp, {kInt, {kInput, kInput, kSizeT}}, kReadsArguments},
    {"memchr", kMemchr, {kPtr, {kSearched, kInt, kSizeT}}, kReadsArguments},
    {"memrchr", kOther, {kPtr, {kSearched, kInt, kSizeT}}, kReadsArguments},
    {"strlen", kStrlen, {kSizeT, {kInput}}, kReadsArguments},
    {"strnlen", kStrnlen, {kSizeT, {kInput, kSizeT}}, kReadsArguments},
    {"strcmp", kStrcmp, {kInt, {kInput, kInput}}, kReadsArguments},
    {"strncmp", kStrncmp, {kInt, {kInput, kInput, kSizeT}}, kReadsArguments},
    {"strchr", kStrchr, {kPtr, {kSearched, kInt}}, kReadsArguments},
    {"strrchr", kStrrchr, {kPtr, {kSearched, kInt}}, kReadsArguments},
    {"strstr", kStrstr, {kPtr, {kSearched, kInput}}, kReadsArguments},
    {"strpbrk", kOther, {kPtr, {kSearched, kInput}}, kReadsArguments},
    {"strspn", kStrspn, {kSizeT, {kInput, kInput}}, kReadsArguments},
    {"strcspn", kOther, {kSizeT, {kInput, kInput}}, kReadsArguments},
    {"strcpy", kStrcpy, {kPtr, {kReturnedPtr, kInput}}, kUsesArguments},
    {"strncpy", kOther, {kPtr, {kReturnedPtr, kInput, kSizeT}}, kUsesArguments},
    {"strcat", kOther, {kPtr, {kReturnedPtr, kInput}}, kUsesArguments},
    {"strncat", kOther, {kPtr, {kReturnedPtr, kInput, kSizeT}}, kUsesArguments},
    {"stpcpy", kStpcpy, {kPtr, {kPtr, kInput}}, kUsesArguments},
    {"stpncpy", kStpncpy, {kPtr, {kPtr, kInput, kSizeT}}, kUsesArguments},
    {"mempcpy", kMempcpy, {kPtr, {kPtr, kInput, kSizeT}}, kUsesArguments},

    // The checking forms.
    {"__stpcpy_chk", kStpcpy, {kPtr, {kPtr, kInput, kSizeT}}, kChecks},
    {"__stpncpy_chk", kStpncpy, {kPtr, {kPtr, kInput, kSizeT, kSizeT}}, kChecks},
    {"__mempcpy_chk", kMempcpy, {kPtr, {kPtr, kInput, kSizeT, kSizeT}}, kChecks},
    {"__sprintf_chk", kSprintfChk, {kInt, {kBorrowed, kInt, kSizeT, kInput}, kVariadic}, kDoesIo},
    {"__memcpy_chk", kMemcpyChk, {kPtr, {kReturnedPtr, kInput, kSizeT, kSizeT}}, kChecks},
    {"__memmove_chk", kMemmoveChk, {kPtr, {kReturnedPtr, kInput, kSizeT, kSizeT}}, kChecks},
    {"__memset_chk", kMemsetChk, {kPtr, {kReturnedPtr, kInt, kSizeT, kSizeT}}, kChecks},
    {"__strcpy_chk", kStrcpyChk, {kPtr, {kReturnedPtr, kInput, kSizeT}}, kChecks},
    {"__strncpy_chk", kOther, {kPtr, {kReturnedPtr, kInput, kSizeT, kSizeT}}, kChecks},
    {"__strcat_chk", kOther, {kPtr, {kReturnedPtr, kInput, kSizeT}}, kChecks},
    {"__strncat_chk", kOther, {kPtr, {kReturnedPtr, kInput, kSizeT, kSizeT}}, kChecks},

    // Functions that depend on the locale or the environment.
    {"strcasecmp", kOther, {kInt, {kInput, kInput}}, kReadsLocale},
    {"strncasecmp", kOther, {kInt, {kInput, kInput, kSizeT}}, kReadsLocale},
    {"strcoll", kOther, {kInt, {kInput, kInput}}, kReadsLocale},
    {"atoi", kOther, {kInt, {kInput}}, kReadsLocale},
    {"atol", kOther, {kLong, {kInput}}, kReadsLocale},
    {"atoll", kOther, {kLong, {kInput}}, kReadsLocale},
    {"atof", kOther, {kDouble, {kInput}}, kReadsLocale},
    {"strtol", kOther, {kLong, {kParsed, kOutput, kInt}}, kParses},
    {"strtoul", kOther, {kLong, {kParsed, kOutput, kInt}}, kParses},
    {"strtoll", kOther, {kLong, {kParsed, kOutput, kInt}}, kParses},
    {"strtoull", kOther, {kLong, {kParsed, kOutput, kInt}}, kParses},
    {"strtod", kOther, {kDouble, {kParsed, kOutput}}, kParses},
    {"strtof", kOther, {kFloat, {kParsed, kOutput}}, kParses},
    {"getenv", kOther, {kPtr, {kInput}}, kReadsLocale},

    // Integers.
    {"abs", kAbs, {kInt, {kInt}}, kPure},
    {"labs", kAbs, {kLong, {kLong}}, kPure},
    {"llabs", kAbs, {kLong, {kLong}}, kPure},
    {"ffs", kFindFirstSet, {kInt, {kInt}}, kPure},
    {"ffsl", kFindFirstSet, {kInt, {kLong}}, kPure},
    {"ffsll", kFindFirstSet, {kInt, {kLong}}, kPure},
    {"isdigit", kIsDigit, {kInt, {kInt}}, kPure},

    // Input and output.
    {"printf", kPrintf, {kInt, {kInput}, kVariadic}, kDoesIo},
    {"fprintf", kFprintf, {kInt, {kBorrowed, kInput}, kVariadic}, kDoesIo},
    {"sprintf", kSprintf, {kInt, {kBorrowed, kInput}, kVariadic}, kDoesIo},
    {"snprintf", kOther, {kInt, {kBorrowed, kSizeT, kInput}, kVariadic}, kDoesIo},
    {"vprintf", kOther, {kInt, {kInput, kPtr}}, kDoesIo},
    {"vfprintf", kOther, {kInt, {kBorrowed, kInput, kPtr}}, kDoesIo},
    {"vsnprintf", kOther, {kInt, {kBorrowed, kSizeT, kInput, kPtr}}, kDoesIo},
    {"scanf", kOther, {kInt, {kInput}, kVariadic}, kDoesIo},
    {"sscanf", kOther, {kInt, {kInput, kInput}, kVariadic}, kDoesIo},
    {"puts", kPuts, {kInt, {kInput}}, kDoesIo},
    {"putchar", kPutchar, {kInt, {kInt}}, kDoesIo},
    {"fputs", kFputs, {kInt, {kInput, kBorrowed}}, kDoesIo},
    {"fputc", kFputc, {kInt, {kInt, kBorrowed}}, kDoesIo},
    {"putc", kOther, {kInt, {kInt, kBorrowed}}, kDoesIo},
    {"fwrite", kFwrite, {kSizeT, {kInput, kSizeT, kSizeT, kBorrowed}}, kDoesIo},
    {"fread", kOther, {kSizeT, {kBorrowed, kSizeT, kSizeT, kBorrowed}}, kDoesIo},
    {"fgetc", kOther, {kInt, {kBorrowed}}, kDoesIo},
    {"getc", kOther, {kInt, {kBorrowed}}, kDoesIo},
    {"getchar", kOther, {kInt, {}}, kDoesIo},
    {"fflush", kOther, {kInt, {kBorrowed}}, kDoesIo},
    {"fopen", kOther, {kFreshBlock, {kInput, kInput}}, kDoesIo},
    {"feof", kOther, {kInt, {kBorrowed}}, kDoesIo},
    {"ferror", kOther, {kInt, {kBorrowed}}, kDoesIo},

    // Mathematics.
    {"sqrt", kSqrt, {kDouble, {kDouble}}, kSetsErrno},
    {"sqrtf", kSqrt, {kFloat, {kFloat}}, kSetsErrno},
    {"pow", kPow, {kDouble, {kDouble, kDouble}}, kSetsErrno},
    {"powf", kPow, {kFloat, {kFloat, kFloat}}, kSetsErrno},
    {"exp2", kExp2, {kDouble, {kDouble}}, kSetsErrno},
    {"exp2f", kExp2, {kFloat, {kFloat}}, kSetsErrno},
    {"fabs", kFAbs, {kDouble, {kDouble}}, kPure},
    {"fabsf", kFAbs, {kFloat, {kFloat}}, kPure},
    {"floor", kFloor, {kDouble, {kDouble}}, kPure},
    {"floorf", kFloor, {kFloat, {kFloat}}, kPure},
    {"ceil", kCeil, {kDouble, {kDouble}}, kPure},
    {"ceilf", kCeil, {kFloat, {kFloat}}, kPure},
    {"trunc", kTrunc, {kDouble, {kDouble}}, kPure},
    {"truncf", kTrunc, {kFloat, {kFloat}}, kPure},
    {"round", kRound, {kDouble, {kDouble}}, kPure},
    {"roundf", kRound, {kFloat, {kFloat}}, kPure},
    {"rint", kRint, {kDouble, {kDouble}}, kPure},
    {"rintf", kRint, {kFloat, {kFloat}}, kPure},
    {"nearbyint", kNearbyInt, {kDouble, {kDouble}}, kPure},
    {"nearbyintf", kNearbyInt, {kFloat, {kFloat}}, kPure},
    {"fmin", kFMin, {kDouble, {kDouble, kDouble}}, kPure},
    {"fminf", kFMin, {kFloat, {kFloat, kFloat}}, kPure},
    {"fmax", kFMax, {kDouble, {kDouble, kDouble}}, kPure},
    {"fmaxf", kFMax, {kFloat, {kFloat, kFloat}}, kPure},
    {"copysign", kCopySign, {kDouble, {kDouble, kDouble}}, kPure},
    {"copysignf", kCopySign, {kFloat, {kFloat, kFloat}}, kPure},
    {"sin", kSin, {kDouble, {kDouble}}, kSetsErrno},
    {"sinf", kSin, {kFloat, {kFloat}}, kSetsErrno},
    {"cos", kCos, {kDouble, {kDouble}}, kSetsErrno},
    {"cosf", kCos, {kFloat, {kFloat}}, kSetsErrno},
    {"tan", kTan, {kDouble, {kDouble}}, kSetsErrno},
    {"tanf", kTan, {kFloat, {kFloat}}, kSetsErrno},
    {"asin", kAsin, {kDouble, {kDouble}}, kSetsErrno},
    {"asinf", kAsin, {kFloat, {kFloat}}, kSetsErrno},
    {"acos", kAcos, {kDouble, {kDouble}}, kSetsErrno},
    {"acosf", kAcos, {kFloat, {kFloat}}, kSetsErrno},
    {"atan", kAtan, {kDouble, {kDouble}}, kSetsErrno},
    {"atanf", kAtan, {kFloat, {kFloat}}, kSetsErrno},
    {"atan2", kAtan2, {kDouble, {kDouble, kDouble}}, kSetsErrno},
    {"atan2f", kAtan2, {kFloat, {kFloat, kFloat}}, kSetsErrno},
    {"sinh", kSinh, {kDouble, {kDouble}}, kSetsErrno},
    {"sinhf", kSinh, {kFloat, {kFloat}}, kSetsErrno},
    {"cosh", kCosh, {kDouble, {kDouble}}, kSetsErrno},
    {"coshf", kCosh, {kFloat, {kFloat}}, kSetsErrno},
    {"tanh", kTanh, {kDouble, {kDouble}}, kSetsErrno},
    {"tanhf", kTanh, {kFloat, {kFloat}}, kSetsErrno},
    {"exp", kExp, {kDouble, {kDouble}}, kSetsErrno},
    {"expf", kExp, {kFloat, {kFloat}}, kSetsErrno},
    {"expm1", kOther, {kDouble, {kDouble}}, kSetsErrno},
    {"log", kLog, {kDouble, {kDouble}}, kSetsErrno},
    {"logf", kLog, {kFloat, {kFloat}}, kSetsErrno},
    {"log2", kLog2, {kDouble, {kDouble}}, kSetsErrno},
    {"log2f", kLog2, {kFloat, {kFloat}}, kSetsErrno},
    {"log10", kLog10, {kDouble, {kDouble}}, kSetsErrno},
    {"log10f", kLog10, {kFloat, {kFloat}}, kSetsErrno},
    {"log1p", kLog1p, {kDouble, {kDouble}}, kSetsErrno},
    {"log1pf", kLog1p, {kFloat, {kFloat}}, kSetsErrno},
    {"logl", kLog, {kLongDouble, {kLongDouble}}, kSetsErrno},
    {"log2l", kLog2, {kLongDouble, {kLongDouble}}, kSetsErrno},
    {"expl", kExp, {kLongDouble, {kLongDouble}}, kSetsErrno},
    {"cbrt", kOther, {kDouble, {kDouble}}, kSetsErrno},
    {"hypot", kOther, {kDouble, {kDouble, kDouble}}, kSetsErrno},
    {"fmod", kFMod, {kDouble, {kDouble, kDouble}}, kSetsErrno},
    {"fmodf", kFMod, {kFloat, {kFloat, kFloat}}, kSetsErrno},
    {"ldexp", kLdexp, {kDouble, {kDouble, kInt}}, kSetsErrno},
    {"ldexpf", kLdexp, {kFloat, {kFloat, kInt}}, kSetsErrno},
    {"exp10", kExp10, {kDouble, {kDouble}}, kSetsErrno},
    {"exp10f", kExp10, {kFloat, {kFloat}}, kSetsErrno},
    {"lround", kLRound, {kLong, {kDouble}}, kSetsErrno},
    {"lroundf", kLRound, {kLong, {kFloat}}, kSetsErrno},
    {"llround", kLLRound, {kLong, {kDouble}}, kSetsErrno},
    {"llroundf", kLLRound, {kLong, {kFloat}}, kSetsErrno},
    {"lrint", kLRint, {kLong, {kDouble}}, kSetsErrno},
    {"lrintf", kLRint, {kLong, {kFloat}}, kSetsErrno},
    {"llrint", kLLRint, {kLong, {kDouble}}, kSetsErrno},
    {"llrintf", kLLRint, {kLong, {kFloat}}, kSetsErrno},
    {"frexp", kOther, {kDouble, {kDouble, kOutput}}, kUsesArguments},
    {"frexpf", kOther, {kFloat, {kFloat, kOutput}}, kUsesArguments},
    {"modf", kOther, {kDouble, {kDouble, kOutput}}, kUsesArguments},
    {"modff", kOther, {kFloat, {kFloat, kOutput}}, kUsesArguments},
};

// LLVM's optimizer knows these too, and theriac knows no more of them than their names.
constexpr auto kKnownOnlyByName = std::to_array<std::string_view>({
    "_Exit", "_ZSt9terminatev", "abort", "access", "acosh", "asinh", "atanh", "atexit", "bcopy", "bzero",
    "cabs", "chmod", "chown", "clearerr", "closedir", "ctermid", "erf", "execl", "execle", "execlp",
    "execv", "execvP", "execve", "execvp", "execvpe", "exit", "fclose", "fdim", "fdopen", "fgetpos",
    "fgets", "fileno", "fiprintf", "flockfile", "fls", "flsl", "flsll", "fmaximum_num", "fminimum_num",
    "fork", "fscanf", "fseek", "fseeko", "fsetpos", "fstat", "fstatvfs", "ftell", "ftello", "ftrylockfile",
    "funlockfile", "getitimer", "getlogin_r", "getpwnam", "gets", "gettimeofday", "htonl", "htons",
    "ilogb", "iprintf", "isascii", "lchown", "logb", "lstat", "memccpy", "memset_pattern16", "mkdir",
    "mktime", "nan", "nextafter", "nexttoward", "ntohl", "ntohs", "open", "opendir", "pclose", "perror",
    "popen", "pread", "pvalloc", "pwrite", "qsort", "read", "readlink", "reallocf", "realpath",
    "remainder", "remove", "remquo", "rename", "rewind", "rmdir", "roundeven", "scalbln", "scalbn",
    "setbuf", "setitimer", "setvbuf", "sincos", "siprintf", "stat", "statvfs", "strlcat", "strlcpy",
    "strtok", "strtok_r", "strtold", "strxfrm", "system", "tgamma", "times", "tmpfile", "toascii", "uname",
    "ungetc", "unlink", "unsetenv", "utime", "utimes", "vfscanf", "vscanf", "vsprintf", "vsscanf",
    "wcslen", "wcsnlen", "write"});
// clang-format on

static_assert(
    [] {
      EnumSet<Library, kLibraryCount> found = {kNone};
      for (const LibraryFunction& function : kCatalogue) found.add(function.id);
      for (unsigned i = 0; i < kLibraryCount; ++i) {
        if (!found.has(Library(i))) return false;
      }
      return true;
    }(),
    "an id has no row");

// Most names in a C++ module are longer, and need not be hashed.
constexpr size_t kLongestName = [] {
  size_t longest = 0;
  for (const LibraryFunction& function : kCatalogue) longest = std::max(longest, function.name.size());
  return longest;
}();

// The id of a narrow integer type is its width.
TypeId size_type(const TypeTable& types) {
  return TypeId(std::min(types.index_width(kPtr), kMaxDirectWidth));
}

bool is_listed(std::string_view name) {
  return library_function_named(name) != nullptr ||
         std::ranges::find(kKnownOnlyByName, name) != kKnownOnlyByName.end();
}

}  // namespace

bool LibraryFunction::accepts(const TypeTable& types, TypeId function_type) const {
  const Type& type = types[function_type];
  const auto fits = [&](TypeId actual, const Parameter& wanted) {
    switch (wanted.pattern) {
      case kSizeT: return actual == size_type(types);
      case kLong: return actual == kI32 || actual == kI64;
      // The format depends on the target, but the result and the parameters must agree on it.
      case kLongDouble: return actual == type.element && types[actual].is_float() && types[actual].bits >= 64;
      default: assert(wanted.pattern == kExact); return actual == wanted.type;
    }
  };
  return type.variadic == signature.is_variadic() && fits(type.element, signature.result()) &&
         std::ranges::equal(type.members, signature.parameters(), fits);
}

TypeId LibraryFunction::declared_type(TypeTable& types) const {
  const auto type_of = [&](const Parameter& parameter) {
    assert(parameter.pattern == kExact || parameter.pattern == kSizeT);
    return parameter.pattern == kSizeT ? size_type(types) : parameter.type;
  };
  SmallVector<TypeId> parameters;
  for (const Parameter& parameter : signature.parameters()) parameters.push_back(type_of(parameter));
  return types.function(type_of(signature.result()), parameters, signature.is_variadic());
}

std::span<const LibraryFunction> library_catalogue() { return kCatalogue; }

const LibraryFunction* library_function_named(std::string_view name) {
  if (name.size() > kLongestName) return nullptr;
  static const auto by_name = [] {
    HashMap<std::string_view, const LibraryFunction*> table;
    for (const LibraryFunction& function : kCatalogue) table[function.name] = &function;
    return table;
  }();
  return by_name.get(name);
}

const LibraryFunction& info(Library id) {
  assert(id != kNone && id != kOther);
  return *std::ranges::find(kCatalogue, id, &LibraryFunction::id);
}

const LibraryFunction* library_function_for(Library id, TypeId first_parameter) {
  for (const LibraryFunction& function : kCatalogue) {
    const std::span<const Parameter> parameters = function.signature.parameters();
    if (function.id == id && !parameters.empty() && parameters[0].type == first_parameter) return &function;
  }
  return nullptr;
}

bool is_standard_function_name(std::string_view name) {
  // Reserved names, all forms of `operator new` and `operator delete`, and the runtime of Objective-C.
  for (const std::string_view prefix : {"__", "_Zn", "_Zd", "objc_"}) {
    if (name.starts_with(prefix)) return true;
  }
  constexpr std::string_view kUnlocked = "_unlocked";
  if (name.ends_with(kUnlocked)) name.remove_suffix(kUnlocked.size());
  const bool may_name_a_precision = name.ends_with('f') || name.ends_with('l');
  return is_listed(name) || (may_name_a_precision && is_listed(name.substr(0, name.size() - 1)));
}

}  // namespace theriac
