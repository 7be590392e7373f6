// What a target triple says about sizes, alignments and byte order.
#pragma once

#include <optional>
#include <string_view>

namespace theriac {

class Module;

// Like LLVM's tools, this takes the parts of a triple by position: `x86_64-linux-gnu` has the vendor "linux".
struct Triple {
  explicit Triple(std::string_view text);

  // Each word of the list stands between spaces. A final `*` in a word matches any ending.
  bool has_architecture(std::string_view list) const;

  std::string_view architecture;
  std::string_view vendor;
  std::string_view system;
  std::string_view environment;  // may end in the format of the object files
};

// The data layout that the newest LLVM gives a module without one. It is empty, which means the LangRef's
// defaults, if the triple names no architecture. Nothing if the architecture is unknown.
std::optional<std::string_view> layout_of_target(std::string_view triple);

// False if the module states no data layout and its target is unknown. Sizes and byte order are then guesses,
// and no result may depend on them.
bool has_known_layout(const Module& module);

}  // namespace theriac
