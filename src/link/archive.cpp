#include "link/archive.h"

#include <algorithm>
#include <charconv>

#include "base/strings.h"
#include "bitcode/container.h"

namespace theriac::link {
namespace {

constexpr std::string_view kArchiveMagic = "!<arch>\n";
constexpr std::string_view kThinMagic = "!<thin>\n";
// The header of a member is text in columns.
constexpr size_t kHeaderSize = 60;
constexpr size_t kNameWidth = 16;
constexpr size_t kSizeColumn = 48;
constexpr size_t kSizeWidth = 10;
// In BSD's archives, this and a length stand for a name that precedes the member's bytes.
constexpr std::string_view kBsdName = "#1/";

std::optional<size_t> decimal(std::string_view text) {
  size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// Empty if the member has no bitcode.
std::string_view bitcode_in(std::string_view bytes) {
  try {
    return bitcode::may_hold_bitcode(bytes) ? bitcode::find_bitcode(bytes) : "";
  } catch (const InputError&) {
    return "";
  }
}

}  // namespace

bool is_archive(const SourceFile& file) {
  return file.text().starts_with(kArchiveMagic) || file.text().starts_with(kThinMagic);
}

Archive::Archive(SourceFile file, std::string label) : file_(std::move(file)), label_(std::move(label)) {
  const std::string_view text = file_.text();
  if (text.starts_with(kThinMagic))
    throw SystemError("'" + file_.name() + "' is a thin archive; name its members instead");
  if (!is_archive(file_)) reject();
  std::string_view index;
  std::string_view long_names;
  size_t word_size = 0;
  for (size_t at = kArchiveMagic.size(); at < text.size();) {
    if (text.size() - at < kHeaderSize) reject();
    const std::optional<size_t> size = decimal(trimmed(text.substr(at + kSizeColumn, kSizeWidth)));
    if (!size || *size > text.size() - at - kHeaderSize) reject();
    Member member{at, trimmed(text.substr(at, kNameWidth)), text.substr(at + kHeaderSize, *size)};
    at += kHeaderSize + *size + *size % 2;
    if (member.name == "/" || member.name == "/SYM64/") {
      index = member.bytes;
      word_size = member.name == "/" ? 4 : 8;
    } else if (member.name == "//") {
      long_names = member.bytes;
    } else if (member.name.starts_with(kBsdName)) {
      const size_t length = std::min(decimal(member.name.substr(kBsdName.size())).value_or(0), *size);
      const std::string_view name = member.bytes.substr(0, length);
      members_.push_back({member.offset, name.substr(0, name.find('\0')), member.bytes.substr(length)});
    } else {
      if (member.name.starts_with('/'))
        member.name =
            long_names.substr(std::min(decimal(member.name.substr(1)).value_or(0), long_names.size()));
      member.name = member.name.substr(0, member.name.find('/'));
      members_.push_back(member);
    }
  }
  if (!index.empty()) read_index(index, word_size);
}

void Archive::reject() const {
  throw SystemError("the archive '" + file_.name() + "' is damaged or cut off");
}

// A count, the offsets of that many members, and as many names. The numbers are big-endian.
void Archive::read_index(std::string_view index, size_t word_size) {
  const auto word = [&](size_t position) {
    if (position >= index.size() / word_size) reject();
    size_t number = 0;
    for (const char byte : index.substr(position * word_size, word_size))
      number = number << 8 | static_cast<uint8_t>(byte);
    return number;
  };
  const size_t count = word(0);
  if (count >= index.size() / word_size) reject();
  std::string_view names = index.substr((count + 1) * word_size);
  for (size_t i = 1; i <= count; ++i) {
    const auto member = std::ranges::lower_bound(members_, word(i), {}, &Member::offset);
    const size_t end = names.find('\0');
    if (member == members_.end() || member->offset != word(i) || end == std::string_view::npos) reject();
    index_.insert(names.substr(0, end), &*member);
    member->is_indexed = true;
    names.remove_prefix(end + 1);
  }
}

std::unique_ptr<Module> Archive::take(Member& member) const {
  member.is_taken = true;
  // Without bitcode, loading the whole member tells the user what is wrong with it.
  const std::string_view bitcode = bitcode_in(member.bytes);
  const std::string name = label_.empty() ? file_.name() + "(" + std::string(member.name) + ")" : label_;
  return load_for_linking(Input::decode({name, bitcode.empty() ? member.bytes : bitcode}));
}

std::unique_ptr<Module> Archive::indexed_member(std::string_view symbol) {
  Member* member = index_.get(symbol);
  return member != nullptr && !member->is_taken ? take(*member) : nullptr;
}

// An `ar` without LLVM's plugin leaves plain bitcode out of the index, so such members are tried one by one.
std::unique_ptr<Module> Archive::next_member(std::string_view symbol) {
  if (std::unique_ptr<Module> member = indexed_member(symbol)) return member;
  while (next_unindexed_ < members_.size()) {
    Member& member = members_[next_unindexed_++];
    if (!member.is_taken && !member.is_indexed && !bitcode_in(member.bytes).empty()) return take(member);
  }
  return nullptr;
}

}  // namespace theriac::link
