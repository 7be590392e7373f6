// One table of all that IR can say, and of what the prover does about each thing. The interpreter reads it
// too, to tell the promises that it must check or own up to from what promises nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace theriac::features {

enum class Category : uint8_t {
  kOpcode,
  kFlag,
  kAttribute,
  kMetadata,
  kLoopProperty,  // an entry of `!llvm.loop`
  kBundle,        // of `llvm.assume`
  kConvention,
  kGlobalProperty,
};

// clang-format off
enum class Treatment : uint8_t {
  //               In the source                        In the target
  kModelled,    // encoded                              encoded
  kHarmless,    // ignored                              ignored
  kClaim,       // of no use, so no counterexample      allowed only where the source says the same
  kKept,        // ignored                              must be as in the source, or the pair is undecided
  kAbi,         // ignored                              must be as in the source, or the pair is wrong
  kUnsupported, // undecided                            undecided
};
// clang-format on

// Nothing if the feature has no row.
std::optional<Treatment> find_treatment(Category category, std::string_view name);

}  // namespace theriac::features
