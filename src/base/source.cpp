#include "base/source.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/file_descriptor.h"

namespace theriac {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
// If a line is longer than this, a message shows only the part around the caret.
constexpr size_t kMaxShownLine = 200;

void check_size(const std::string& name, size_t size) {
  if (size > SourceFile::kMaxSize) throw SystemError("cannot read '" + name + "': it is larger than 4 GB");
}

std::shared_ptr<const char> padded(std::string text) {
  text.append(SourceFile::kPadding, '\0');
  auto owner = std::make_shared<const std::string>(std::move(text));
  return {owner, owner->data()};
}

// Lays the file over zero pages, which supply the padding. Null if the file cannot be mapped.
std::shared_ptr<const char> map_padded(int file, size_t size) {
  const size_t length = size + SourceFile::kPadding;
  void* start = mmap(nullptr, length, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  std::shared_ptr<const char> pages(static_cast<const char*>(start),
                                    [start, length](const char*) { munmap(start, length); });
  return mmap(start, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED ? nullptr : pages;
}

std::string read_to_end(int file, const std::string& name) {
  constexpr size_t kChunk = size_t{1} << 16;
  std::string text;
  for (size_t size = 0;;) {
    text.resize(size + kChunk);
    const ssize_t count = read(file, text.data() + size, kChunk);
    if (count < 0 && errno != EINTR) throw SystemError("cannot read '" + name + "'", errno);
    if (count > 0) size += static_cast<size_t>(count);
    check_size(name, size);
    if (count == 0) {
      text.resize(size);
      return text;
    }
  }
}

bool is_utf8_continuation(char c) { return (static_cast<unsigned char>(c) & 0xc0) == 0x80; }
bool is_control(char c) { return (static_cast<unsigned char>(c) < ' ' && c != '\t') || c == '\x7f'; }

std::string excerpt(std::string_view line, size_t caret) {
  size_t first = caret > kMaxShownLine ? caret - kMaxShownLine / 2 : 0;
  while (first < caret && is_utf8_continuation(line[first])) ++first;
  size_t last = std::min(line.size(), std::max(first + kMaxShownLine, caret + kMaxShownLine / 2));
  while (last < line.size() && last > caret && is_utf8_continuation(line[last])) --last;

  std::string text = first > 0 ? "..." : "";
  std::string pointer(text.size(), ' ');
  for (size_t i = first; i < last; ++i) {
    text += is_control(line[i]) ? '?' : line[i];
    if (i < caret && !is_utf8_continuation(line[i])) pointer += line[i] == '\t' ? '\t' : ' ';
  }
  return text + (last < line.size() ? "...\n" : "\n") + pointer + "^\n";
}

}  // namespace

SourceFile::SourceFile(std::string name, std::shared_ptr<const char> storage, size_t size)
    : name_(std::move(name)), storage_(std::move(storage)), text_(storage_.get(), size) {
  if (text_.starts_with(kByteOrderMark)) text_.remove_prefix(kByteOrderMark.size());
}

SourceFile::SourceFile(std::string name, std::string_view text)
    : SourceFile(std::move(name), padded(std::string(text)), text.size()) {}

SourceFile SourceFile::open(const std::string& path) {
  const bool is_stdin = path == "-";
  const std::string name = is_stdin ? "<stdin>" : path;
  const FileDescriptor file(is_stdin ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || fstat(file.number(), &status) != 0) throw SystemError("cannot read '" + name + "'", errno);

  if (!is_stdin && S_ISREG(status.st_mode) && status.st_size > 0) {
    const auto size = static_cast<size_t>(status.st_size);
    check_size(name, size);
    if (auto pages = map_padded(file.number(), size)) return {name, std::move(pages), size};
  }
  std::string text = read_to_end(file.number(), name);
  const size_t size = text.size();
  return {name, padded(std::move(text)), size};
}

uint32_t SourceFile::first_mention(std::string_view word) const {
  const size_t offset = text_.find(word);
  return offset != std::string_view::npos ? static_cast<uint32_t>(offset) : 0;
}

SourceFile SourceFile::as_binary(std::function<BinaryPlace(uint32_t offset)> describe) const {
  SourceFile file = *this;
  file.describe_ = std::move(describe);
  return file;
}

LineAndColumn SourceFile::locate(uint32_t offset) const {
  if (is_binary()) return {0, 0};
  const std::string_view before = text_.substr(0, offset);
  const size_t line_start = before.rfind('\n') + 1;
  return {.line = static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          .column = static_cast<uint32_t>(before.size() - line_start + 1)};
}

std::string SourceFile::position(uint32_t offset) const {
  if (is_binary()) {
    const std::string global = describe(offset).global;
    return name_ + ": byte " + std::to_string(offset) + (global.empty() ? "" : ", in " + global);
  }
  const LineAndColumn place = locate(offset);
  return name_ + ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
}

std::string SourceFile::render(uint32_t offset, std::string_view severity, std::string_view message) const {
  std::string text = position(offset);
  text.append(": ").append(severity).append(": ").append(message).append("\n");
  if (is_binary()) {
    const std::string instruction = describe(offset).instruction;
    return instruction.empty() ? text : text + "  " + instruction + "\n";
  }
  const LineAndColumn place = locate(offset);
  std::string_view line = text_.substr(std::min<size_t>(offset, text_.size()) - (place.column - 1));
  line = line.substr(0, line.find('\n'));
  if (line.ends_with('\r')) line.remove_suffix(1);

  return text + excerpt(line, std::min<size_t>(place.column - 1, line.size()));
}

}  // namespace theriac
