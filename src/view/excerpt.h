// The lines of the source program that code was compiled from.
#pragma once

#include <map>
#include <tuple>

#include "view/history.h"

namespace theriac::view {

// The line of the function itself that the location stems from: for inlined code, that of the call. Zero if
// unknown.
uint32_t own_line(const Function& fn, MetadataId location);

// Without lines if there is no debug information, or the file cannot be read.
Excerpt excerpt_for(const Function& fn);

// Collects the places of inlined code, which all snapshots of a page share.
class InlinedSources {
 public:
  // The position of the innermost frame, unless the location is not in inlined code.
  std::optional<uint32_t> frame_of(const MetadataTable& metadata, MetadataId location);
  // Reads the lines that the frames span.
  void move_into(Recording& recording);

 private:
  uint32_t excerpt_of(const MetadataTable& metadata, MetadataId scope);
  uint32_t intern(const Frame& frame);

  std::vector<Excerpt> excerpts_;
  std::vector<uint32_t> last_lines_;
  std::vector<Frame> frames_;
  HashMap<MetadataId, uint32_t> scope_excerpts_;
  // The instances of a template share an excerpt, which is known by its path and its first line.
  std::map<std::pair<std::string, uint64_t>, uint32_t> excerpt_positions_;
  std::map<std::tuple<uint32_t, uint32_t, std::optional<uint32_t>>, uint32_t> frame_positions_;
};

}  // namespace theriac::view
