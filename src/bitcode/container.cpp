#include "bitcode/container.h"

#include <optional>

#include "base/error.h"
#include "bitcode/codes.h"

namespace theriac::bitcode {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kWrapperMagic = "\xde\xc0\x17\x0b";
constexpr std::string_view kMachO64Magic = "\xcf\xfa\xed\xfe";

// Access to a file whose offsets and sizes cannot be trusted.
class Headers {
 public:
  explicit Headers(std::string_view file, bool is_big_endian = false)
      : file_(file), is_big_endian_(is_big_endian) {}

  std::string_view part(uint64_t offset, uint64_t size) {
    if (offset > file_.size() || size > file_.size() - offset)
      throw InputError(last_offset_, "the file is damaged or cut off: this header points past its end");
    return file_.substr(offset, size);
  }
  uint64_t number(uint64_t offset, unsigned size) {
    const std::string_view bytes = part(offset, size);
    last_offset_ = static_cast<uint32_t>(offset);
    uint64_t value = 0;
    for (unsigned i = 0; i < size; ++i)
      value = value << 8 | static_cast<uint8_t>(bytes[is_big_endian_ ? i : size - 1 - i]);
    return value;
  }
  // A number in LEB128. The offset moves past it.
  uint32_t take_varint(uint64_t& offset) {
    uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 7) {
      const auto byte = static_cast<uint32_t>(number(offset++, 1));
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw InputError(last_offset_, "the file is damaged: this number has more than 32 bits");
  }

 private:
  std::string_view file_;
  bool is_big_endian_;
  uint32_t last_offset_ = 0;
};

std::optional<std::string_view> section_of_elf(std::string_view file) {
  constexpr uint64_t kClassAt = 4, kByteOrderAt = 5, kExtendedIndex = 0xffff;
  Headers in(file, Headers(file).number(kByteOrderAt, 1) == 2);
  // Addresses and sizes are this wide, which moves the fields after them.
  const unsigned word = in.number(kClassAt, 1) == 2 ? 8 : 4;
  const uint64_t table = in.number(24 + 2 * word, word);
  const uint64_t entry_size = 16 + 6 * word;
  const auto entry = [&](uint64_t index) { return table + index * entry_size; };
  const auto size_of = [&](uint64_t index) { return in.number(entry(index) + 8 + 3 * word, word); };
  const auto contents = [&](uint64_t index) {
    const uint64_t offset = in.number(entry(index) + 8 + 2 * word, word);
    return in.part(offset, size_of(index));
  };
  if (table == 0) return std::nullopt;
  in.part(table, entry_size);
  // If the count or the index of the names is too large for its field, the first entry holds it.
  uint64_t count = in.number(36 + 3 * word, 2);
  uint64_t names_index = in.number(38 + 3 * word, 2);
  if (count == 0) count = size_of(0);
  if (names_index == kExtendedIndex) names_index = in.number(entry(0) + 8 + 4 * word, 4);
  const std::string_view names = contents(names_index);
  for (uint64_t i = 1; i < count; ++i) {
    const std::string_view name = names.substr(std::min<uint64_t>(in.number(entry(i), 4), names.size()));
    if (name.starts_with(".llvmbc\0"sv) || name.starts_with(".llvm.lto\0"sv)) return contents(i);
  }
  return std::nullopt;
}

std::optional<std::string_view> section_of_mach_o(std::string_view file) {
  constexpr uint64_t kCommandCountAt = 16, kLeastCommandSize = 8, kSegment32 = 0x1, kSegment64 = 0x19;
  // Addresses and sizes are this wide, which moves the fields after them.
  const unsigned word = file.starts_with(kMachO64Magic) ? 8 : 4;
  const uint64_t segment = word == 8 ? kSegment64 : kSegment32;
  const uint64_t section_count_at = 32 + 4 * word, first_section = 40 + 4 * word;
  const uint64_t section_size = 56 + 3 * word, size_at = 32 + word, offset_at = 32 + 2 * word;
  Headers in(file);
  uint64_t command = 24 + word;
  for (uint64_t left = in.number(kCommandCountAt, 4); left > 0; --left) {
    const uint64_t end = command + std::max(in.number(command + 4, 4), kLeastCommandSize);
    uint64_t sections = in.number(command, 4) == segment ? in.number(command + section_count_at, 4) : 0;
    for (uint64_t at = command + first_section; sections > 0 && at < end; --sections, at += section_size) {
      if (!in.part(at, section_size).starts_with("__bitcode\0"sv)) continue;
      const uint64_t offset = in.number(at + offset_at, 4);
      return in.part(offset, in.number(at + size_at, word));
    }
    command = end;
  }
  return std::nullopt;
}

std::optional<std::string_view> section_of_coff(std::string_view file) {
  constexpr uint64_t kCountAt = 2, kExtraSizeAt = 16, kHeaderSize = 20;
  constexpr uint64_t kSectionSize = 40, kSizeAt = 16, kOffsetAt = 20;
  Headers in(file);
  uint64_t at = kHeaderSize + in.number(kExtraSizeAt, 2);
  for (uint64_t left = in.number(kCountAt, 2); left > 0; --left, at += kSectionSize) {
    if (!in.part(at, kSectionSize).starts_with(".llvmbc\0"sv)) continue;
    const uint64_t offset = in.number(at + kOffsetAt, 4);
    return in.part(offset, in.number(at + kSizeAt, 4));
  }
  return std::nullopt;
}

std::optional<std::string_view> section_of_wasm(std::string_view file) {
  constexpr uint64_t kFirstSection = 8, kCustomSection = 0;
  Headers in(file);
  for (uint64_t at = kFirstSection; at < file.size();) {
    const bool is_custom = in.number(at++, 1) == kCustomSection;
    const uint64_t size = in.take_varint(at);
    const uint64_t end = at + size;
    if (is_custom) {
      const uint64_t name_size = in.take_varint(at);
      if (in.part(at, name_size) == ".llvmbc") return in.part(at + name_size, end - at - name_size);
    }
    at = end;
  }
  return std::nullopt;
}

struct ObjectFormat {
  std::string_view magic;
  std::optional<std::string_view> (*find_section)(std::string_view file);
};
constexpr auto kObjectFormats = std::to_array<ObjectFormat>({
    {"\177ELF", section_of_elf},
    {kMachO64Magic, section_of_mach_o},
    {"\xce\xfa\xed\xfe", section_of_mach_o},
    {"\0asm"sv, section_of_wasm},
    // COFF has no magic number, but begins with the machine.
    {"\x4c\x01", section_of_coff},  // x86
    {"\x64\x86", section_of_coff},  // x86-64
    {"\xc4\x01", section_of_coff},  // ARM
    {"\x64\xaa", section_of_coff},  // ARM64
    {"\x41\xa6", section_of_coff},  // ARM64EC
});

// Null if the file is no object.
const ObjectFormat* format_of(std::string_view file) {
  const auto* found = std::ranges::find_if(
      kObjectFormats, [&](const ObjectFormat& format) { return file.starts_with(format.magic); });
  return found != kObjectFormats.end() ? found : nullptr;
}

// Only the first two bytes of the magic number are ASCII. A conversion replaces the others by '?' or by other
// characters.
bool is_recoded(std::string_view file) {
  return file.size() > 2 && file.starts_with(kMagic.substr(0, 2)) && !file.starts_with(kMagic) &&
         (file[2] == '?' || static_cast<uint8_t>(file[2]) >= 0x80);
}

std::string_view without_object(std::string_view file) {
  const ObjectFormat* format = format_of(file);
  if (format == nullptr) return file;
  const std::optional<std::string_view> section = format->find_section(file);
  if (!section) {
    throw InputError(0,
                     "this is machine code with no '.llvmbc' section; compile with -emit-llvm or "
                     "-fembed-bitcode");
  }
  if (section->size() < kMagic.size()) {
    throw InputError(static_cast<uint32_t>(section->data() - file.data()),
                     "the section for bitcode holds only a marker; compile with -fembed-bitcode=all");
  }
  return *section;
}

}  // namespace

bool may_hold_bitcode(std::string_view file) {
  return file.starts_with(kMagic) || file.starts_with(kWrapperMagic) || format_of(file) != nullptr;
}

bool is_spoiled_bitcode(std::string_view name, std::string_view text) {
  return text.empty() ? name.ends_with(".bc") || name.ends_with(".o") : is_recoded(text);
}

std::string_view find_bitcode(std::string_view file) {
  constexpr uint64_t kOffsetAt = 8, kSizeAt = 12;
  if (file.empty()) throw InputError(0, "the file is empty; the command that wrote it may have failed");
  if (is_recoded(file))
    throw InputError(
        0, "this bitcode was converted as if it were text; write it with -o, and copy it as binary");
  std::string_view bytes = without_object(file);
  const auto start = [&] { return static_cast<uint32_t>(bytes.data() - file.data()); };
  if (bytes.starts_with(kWrapperMagic)) {
    Headers in(file);
    const uint64_t offset = start() + in.number(start() + kOffsetAt, 4);
    bytes = in.part(offset, in.number(start() + kSizeAt, 4));
  }
  if (!bytes.starts_with(kMagic))
    throw InputError(start(), "expected bitcode here, as the file's header says");
  return bytes;
}

}  // namespace theriac::bitcode
