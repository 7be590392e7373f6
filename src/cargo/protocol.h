// How the wrapper, the hook inside rustc, and the optimizer's process find each other.
#pragma once

#include <string_view>

namespace theriac::cargo {

inline constexpr std::string_view kHookFile = "libtheriac-rustc.so";

// The path of theriac. Without it the hook does nothing.
inline constexpr const char* kProgramVariable = "THERIAC_HOOK_PROGRAM";
// The options of `theriac cargo --unit` for this crate, separated by spaces.
inline constexpr const char* kOptionsVariable = "THERIAC_HOOK_OPTIONS";

// An argument that does no harm, which the hook replaces by the one that turns off LLVM's passes. So a rustc
// that a wrapper starts without the hook still optimizes.
inline constexpr std::string_view kPlaceholder = "-Cmetadata=theriac-hook";

// With these options the hook only prints kHookIsReady, if it can work in this rustc.
inline constexpr std::string_view kProbeOptions = "probe";
inline constexpr std::string_view kHookIsReady = "theriac's hook is ready\n";

}  // namespace theriac::cargo
