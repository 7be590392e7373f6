#include "view/excerpt.h"

#include <filesystem>

#include "ir/debug_node.h"

namespace theriac::view {
namespace {

constexpr uint32_t kMaxInlineDepth = 1000;
constexpr uint32_t kContextLines = 2;
constexpr uint32_t kMaxLines = 4000;
constexpr uint32_t kMaxInlinedLines = 300;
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

void read_lines(Excerpt& excerpt, uint32_t last, uint32_t most) {
  if (last < excerpt.first_line || !is_quotable(excerpt.path)) return;
  try {
    const uint32_t count = std::min(last - excerpt.first_line, most);
    excerpt.lines =
        lines_of(SourceFile::open(excerpt.path).text(), excerpt.first_line, excerpt.first_line + count);
  } catch (const SystemError&) {
    excerpt.lines.clear();
  }
}

// The subprogram around a scope.
MetadataId function_around(const MetadataTable& metadata, MetadataId scope) {
  for (uint32_t depth = 0; scope && depth < kMaxInlineDepth; ++depth) {
    if (metadata[scope].debug_kind == DebugKind::kSubprogram) return scope;
    scope = node_field(metadata, scope, DebugKey::kScope);
  }
  return {};
}

}  // namespace

uint32_t own_line(const Function& fn, MetadataId location) {
  const MetadataTable& metadata = fn.module().metadata;
  for (uint32_t depth = 0; metadata.location(location).inlined_at && depth < kMaxInlineDepth; ++depth)
    location = metadata.location(location).inlined_at;
  const SourcePlace place = place_of(fn.module(), location);
  return place.line != 0 && place.file == file_of(fn) ? place.line : 0;
}

Excerpt excerpt_for(const Function& fn) {
  uint32_t first = UINT32_MAX;
  uint32_t last = 0;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      const uint32_t line = own_line(fn, fn.location(id));
      if (line != 0) std::tie(first, last) = std::pair(std::min(first, line), std::max(last, line));
    }
  }
  Excerpt excerpt{.file = file_of(fn),
                  .path = path_of(fn),
                  .first_line = first > kContextLines ? first - kContextLines : 1};
  read_lines(excerpt, last, kMaxLines);
  return excerpt;
}

uint32_t InlinedSources::excerpt_of(const MetadataTable& metadata, MetadataId scope) {
  if (const uint32_t* known = scope_excerpts_.find(scope)) return *known;
  const MetadataId function = function_around(metadata, scope);
  const MetadataId function_file = node_field(metadata, function, DebugKey::kFile);
  const MetadataId own_file = node_field(metadata, scope, DebugKey::kFile);
  const MetadataId file = own_file ? own_file : function_file;
  Excerpt excerpt{.function = std::string(string_field(metadata, function, DebugKey::kName)),
                  .file = std::string(string_field(metadata, file, DebugKey::kFilename))};
  excerpt.path = std::filesystem::path(string_field(metadata, file, DebugKey::kDirectory)) / excerpt.file;
  const uint64_t line = number_field(metadata, function, DebugKey::kLine).value_or(0);
  // The lines of a macro or an included file have nothing to do with the line at which the function begins.
  excerpt.first_line = file == function_file && line != 0 ? static_cast<uint32_t>(line) : UINT32_MAX;
  const auto [position, is_new] = excerpt_positions_.try_emplace({excerpt.path, line}, excerpts_.size());
  if (is_new) {
    excerpts_.push_back(std::move(excerpt));
    last_lines_.push_back(0);
  }
  return scope_excerpts_[scope] = position->second;
}

uint32_t InlinedSources::intern(const Frame& frame) {
  const auto [position, is_new] =
      frame_positions_.try_emplace({frame.excerpt, frame.line, frame.caller}, frames_.size());
  if (!is_new) return position->second;
  frames_.push_back(frame);
  if (frame.line != 0) {
    excerpts_[frame.excerpt].first_line = std::min(excerpts_[frame.excerpt].first_line, frame.line);
    last_lines_[frame.excerpt] = std::max(last_lines_[frame.excerpt], frame.line);
  }
  return position->second;
}

std::optional<uint32_t> InlinedSources::frame_of(const MetadataTable& metadata, MetadataId location) {
  std::vector<Location> stack;
  for (Location place = metadata.location(location); place.inlined_at && stack.size() < kMaxInlineDepth;
       place = metadata.location(place.inlined_at))
    stack.push_back(place);
  std::optional<uint32_t> frame;
  for (auto place = stack.rbegin(); place != stack.rend(); ++place)
    frame = intern({excerpt_of(metadata, place->scope), place->line, frame});
  return frame;
}

void InlinedSources::move_into(Recording& recording) {
  for (size_t i = 0; i < excerpts_.size(); ++i) read_lines(excerpts_[i], last_lines_[i], kMaxInlinedLines);
  recording.inlined_sources = std::move(excerpts_);
  recording.frames = std::move(frames_);
}

}  // namespace theriac::view
