// The versions of LLVM, and which of them first read each part of today's IR.
#pragma once

#include <optional>
#include <string_view>

#include "ir/opcode.h"

namespace theriac {

// A major version.
using LlvmVersion = unsigned;

// The range that can be written. Each `first_version_with` gives the oldest for all that is older.
inline constexpr LlvmVersion kOldestLlvm = 15;
inline constexpr LlvmVersion kNewestLlvm = 22;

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

LlvmVersion first_version_with(Opcode op, Flags flags);
// The flags without those that the version lacks. All of those are promises, so less is still true.
Flags flags_known_to(LlvmVersion version, Opcode op, Flags flags);

// A keyword for an attribute, a calling convention or an atomic operation.
LlvmVersion first_version_with_keyword(std::string_view word);

// How a version writes an intrinsic that it lacks in today's form.
enum class OlderForm : uint8_t {
  kNone,
  kUnmangled,               // without the suffix for its pointer type
  kExperimental,            // as `llvm.experimental.*`
  kSized,                   // with the object's size as its first argument
  kAligned,                 // with the alignment as an argument after the pointer
  kLibraryCall,             // as the C function of the same name
  kLibraryCallWithPointer,  // the same, which stores the second result through its last argument
  kComparisons,
  kFirstArgument,
  kNothing,  // it is only a hint
};

struct NewIntrinsic {
  std::string_view name;  // without "llvm." and type suffixes
  LlvmVersion since;
  OlderForm older_form;
};

// Null if every version reads a function of this name and number of parameters.
const NewIntrinsic* find_new_intrinsic(std::string_view function_name, size_t parameter_count);

// The version inside a compiler that calls itself "clang version 16.0.6" or "rustc version 1.75.0".
// It may lie outside of the range above.
std::optional<LlvmVersion> version_of_producer(std::string_view producer);

}  // namespace theriac
