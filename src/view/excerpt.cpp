#include "view/excerpt.h"

#include <filesystem>

namespace theriac::view {
namespace {

constexpr uint32_t kMaxInlineDepth = 1000;
constexpr uint32_t kContextLines = 2;
constexpr uint32_t kMaxLines = 4000;
constexpr size_t kMaxSourceLineLength = 400;

// The IR chooses the path, and a page gets passed around. So it may quote only what looks like a program.
bool is_quotable(const std::filesystem::path& path) {
  constexpr std::array kExtensions = {".c",     ".h",   ".cc",  ".cpp", ".cxx", ".hh", ".hpp",
                                      ".hxx",   ".tcc", ".inc", ".m",   ".mm",  ".cu", ".rs",
                                      ".swift", ".zig", ".d",   ".jl",  ".f90"};
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  return !error && std::ranges::count(kExtensions, real.extension().string()) != 0 &&
         std::filesystem::is_regular_file(real, error);
}

std::vector<std::string> lines_of(std::string_view text, uint32_t first, uint32_t last) {
  std::vector<std::string> lines;
  for (uint32_t number = 1; number <= last && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (number >= first) lines.emplace_back(line.substr(0, std::min(line.find('\r'), kMaxSourceLineLength)));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

}  // namespace

uint32_t own_line(const Function& fn, InstId id) {
  const MetadataTable& metadata = fn.module().metadata;
  MetadataId frame = fn.location(id);
  for (uint32_t depth = 0; metadata.location(frame).inlined_at && depth < kMaxInlineDepth; ++depth)
    frame = metadata.location(frame).inlined_at;
  const SourcePlace place = place_of(fn.module(), frame);
  return place.line != 0 && place.file == file_of(fn) ? place.line : 0;
}

Excerpt excerpt_for(const Function& fn) {
  uint32_t first = UINT32_MAX;
  uint32_t last = 0;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const uint32_t line = own_line(fn, id);
      if (line != 0) std::tie(first, last) = std::pair(std::min(first, line), std::max(last, line));
    }
  }
  Excerpt excerpt{file_of(fn), first > kContextLines ? first - kContextLines : 1};
  if (last == 0 || !is_quotable(path_of(fn))) return excerpt;
  try {
    const uint32_t count = std::min(last - excerpt.first_line, kMaxLines);
    excerpt.lines =
        lines_of(SourceFile::open(path_of(fn)).text(), excerpt.first_line, excerpt.first_line + count);
  } catch (const SystemError&) {
    excerpt.lines.clear();
  }
  return excerpt;
}

}  // namespace theriac::view
