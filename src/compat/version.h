// The versions of LLVM, and which of them first read each part of today's IR.
#pragma once

#include <optional>
#include <string_view>

#include "ir/opcode.h"
#include "ir/type.h"

namespace theriac {

class Module;

// A major version.
using LlvmVersion = unsigned;

// The range that can be written. For anything older than that, each `first_version_with` gives kOldestLlvm.
inline constexpr LlvmVersion kOldestLlvm = 15;
inline constexpr LlvmVersion kNewestLlvm = 23;
// The version of a module that names none and needs no later one. It reads all that the passes make, unless
// they may use the byte type.
inline constexpr LlvmVersion kDefaultLlvm = 22;

inline constexpr LlvmVersion kMemoryAttributeSince = 16;
inline constexpr LlvmVersion kAssignmentTrackingSince = 16;
inline constexpr LlvmVersion kRetainedImportsSince = 17;
inline constexpr LlvmVersion kSplatSince = 18;
inline constexpr LlvmVersion kDebugRecordsSince = 19;
inline constexpr LlvmVersion kInRangeSince = 19;
inline constexpr LlvmVersion kMmxIsVectorSince = 20;
inline constexpr LlvmVersion kCapturesSince = 21;
inline constexpr LlvmVersion kErrnoMemorySince = 21;
inline constexpr LlvmVersion kImplicitIntrinsicsSince = 21;
inline constexpr LlvmVersion kTargetMemorySince = 22;
inline constexpr LlvmVersion kDeclareValueSince = 22;
inline constexpr LlvmVersion kByteTypeSince = 23;
inline constexpr LlvmVersion kFloatLiteralsSince = 23;
inline constexpr LlvmVersion kDenormalAttributeSince = 23;
inline constexpr LlvmVersion kAssemblyPropertiesSince = 23;
inline constexpr LlvmVersion kSizedDeadOnReturnSince = 23;
inline constexpr LlvmVersion kRetainedLocalsSince = 23;

// Changes of meaning.
// A volatile load may trap, and no volatile access breaks `nosync`.
inline constexpr LlvmVersion kPlainVolatileSince = 23;
// `nofree` also rules out that another thread frees the memory and then synchronizes.
inline constexpr LlvmVersion kStrictNoFreeSince = 23;
// A store of a type like `i20` fills its last byte with zeros, and a load that finds other bits gives poison.
inline constexpr LlvmVersion kZeroFilledStoresSince = 23;
// `nsz` frees the sign of an operand that is zero, but no longer that of the result.
inline constexpr LlvmVersion kSignedZeroResultsSince = 23;

// The version whose LangRef says what the module means, and for which it is written by default. It can still
// rise while bodies are unread.
LlvmVersion own_version(const Module& module);

LlvmVersion first_version_with(Opcode op, Flags flags);
// The flags without those that the version lacks. Each of those is only a promise, and so can be dropped.
Flags flags_known_to(LlvmVersion version, Opcode op, Flags flags);

// A keyword for an attribute, a calling convention or an atomic operation, or the tag of a bundle.
LlvmVersion first_version_with_keyword(std::string_view word);

// The text of a data layout.
LlvmVersion first_version_with_layout(std::string_view layout);

// Any intrinsic, those of single targets too, by the name of its function.
LlvmVersion first_version_with_intrinsic(std::string_view function_name);
// Some intrinsics have kept their name and changed their type.
LlvmVersion first_version_with_signature(std::string_view function_name, const TypeTable& types,
                                         TypeId signature);

// How a version writes an intrinsic that it lacks in today's form.
enum class OlderForm : uint8_t {
  kNone,
  kUnmangled,               // without the suffix for its pointer type
  kExperimental,            // as `llvm.experimental.*`
  kSized,                   // with the object's size as its first argument
  kAligned,                 // with the alignment as an argument after the pointer
  kLibraryCall,             // as the C function of the same name
  kLibraryCallWithPointer,  // the same, which stores the second result through its last argument
  kX86Bmi,                  // as `llvm.x86.bmi.*`
  kComparisons,
  kFirstArgument,
  kNothing,  // it is only a hint
};

struct NewIntrinsic {
  std::string_view name;  // without "llvm." and type suffixes
  LlvmVersion since;
  OlderForm older_form;
};

// Null unless a function of this name and number of parameters was once written in another form.
const NewIntrinsic* find_new_intrinsic(std::string_view function_name, size_t parameter_count);

// The version inside a compiler that calls itself "clang version 16.0.6" or "rustc version 1.75.0".
// It may lie outside of the range above.
std::optional<LlvmVersion> version_of_producer(std::string_view producer);

}  // namespace theriac
