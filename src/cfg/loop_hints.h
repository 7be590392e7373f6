// The names of the `!llvm.loop` hints that passes and analyses read or write. See LoopInfo::find_hint.
#pragma once

#include <string_view>

namespace theriac::loop_hint {

inline constexpr std::string_view kMustProgress = "llvm.loop.mustprogress";

inline constexpr std::string_view kIsVectorized = "llvm.loop.isvectorized";
inline constexpr std::string_view kVectorizeEnable = "llvm.loop.vectorize.enable";
inline constexpr std::string_view kVectorizeWidth = "llvm.loop.vectorize.width";
inline constexpr std::string_view kInterleaveCount = "llvm.loop.interleave.count";

inline constexpr std::string_view kUnrollEnable = "llvm.loop.unroll.enable";
inline constexpr std::string_view kUnrollDisable = "llvm.loop.unroll.disable";
inline constexpr std::string_view kUnrollFull = "llvm.loop.unroll.full";
inline constexpr std::string_view kUnrollCount = "llvm.loop.unroll.count";
inline constexpr std::string_view kUnrollRuntimeDisable = "llvm.loop.unroll.runtime.disable";

inline constexpr std::string_view kDistributeEnable = "llvm.loop.distribute.enable";
inline constexpr std::string_view kUnrollAndJamEnable = "llvm.loop.unroll_and_jam.enable";
inline constexpr std::string_view kUnrollAndJamCount = "llvm.loop.unroll_and_jam.count";
inline constexpr std::string_view kUnrollAndJamDisable = "llvm.loop.unroll_and_jam.disable";

}  // namespace theriac::loop_hint
