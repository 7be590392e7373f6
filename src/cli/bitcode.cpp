#include "cli/bitcode.h"

#include <fmt/format.h>

#include <charconv>

#include "base/subprocess.h"

namespace theriac {
namespace {

constexpr std::string_view kMagic = "BC\xc0\xde";
// Apple's tools put a header before the bitcode.
constexpr std::string_view kWrapperMagic = "\xde\xc0\x17\x0b";

// Past the end it reads zeros.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  void seek_to_byte(size_t byte) { position_ = 8 * byte; }
  uint32_t fixed(unsigned width) {
    uint32_t value = 0;
    for (unsigned i = 0; i < width; ++i, ++position_) {
      if (position_ / 8 < bytes_.size())
        value |= (uint32_t{static_cast<uint8_t>(bytes_[position_ / 8])} >> position_ % 8 & 1) << i;
    }
    return value;
  }
  // In chunks whose highest bit says that another follows.
  uint32_t variable(unsigned width) {
    const uint32_t more = 1U << (width - 1);
    uint32_t value = 0;
    for (uint32_t shift = 0, chunk = more; (chunk & more) != 0 && shift < 32; shift += width - 1) {
      chunk = fixed(width);
      value |= (chunk & ~more) << shift;
    }
    return value;
  }

 private:
  std::string_view bytes_;
  size_t position_ = 0;
};

// The first block identifies the writer. It defines one abbreviation, an array of 6-bit characters, and
// then has a record with a string such as "LLVM16.0.6", which uses it if the characters allow.
std::string writer_of(std::string_view bytes) {
  constexpr uint32_t kEnterBlock = 1, kDefineAbbreviation = 2, kPlainRecord = 3, kIdentificationBlock = 13;
  constexpr std::string_view kSixBitCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
  constexpr uint32_t kMaxLength = 64;
  BitReader in(bytes);
  size_t start = 0;
  if (bytes.starts_with(kWrapperMagic)) {
    in.seek_to_byte(8);
    start = in.fixed(32);
  }
  in.seek_to_byte(start + kMagic.size());
  if (in.fixed(2) != kEnterBlock || in.variable(8) != kIdentificationBlock) return {};
  const uint32_t id_width = std::min(in.variable(4), 32U);
  in.seek_to_byte(start + 12);
  if (in.fixed(id_width) != kDefineAbbreviation || in.variable(5) != 3) return {};
  in.fixed(9 + 4 + 4);  // the record's code, "array" and "6-bit character"
  const bool is_plain = in.fixed(id_width) == kPlainRecord;
  if (is_plain) in.variable(6);
  std::string text(std::min(in.variable(6), kMaxLength), ' ');
  for (char& c : text) c = is_plain ? static_cast<char>(in.variable(6)) : kSixBitCharacters[in.fixed(6)];
  return text;
}

std::optional<std::string> find_versioned(std::string_view tool, LlvmVersion version) {
  return find_on_path(fmt::format("{}-{}", tool, version));
}

std::string convert(const std::string& tool, std::string_view input, const std::string& failure) {
  ProcessResult result = run_process({tool, "-o", "-"}, input);
  if (result.status == 0) return std::move(result.output);
  // After a crash, a dump of the stack follows.
  throw SystemError(
      fmt::format("{}: {} says: {}", failure, tool, result.errors.substr(0, result.errors.find('\n'))));
}

}  // namespace

bool is_bitcode(std::string_view bytes) {
  return bytes.starts_with(kMagic) || bytes.starts_with(kWrapperMagic);
}

std::optional<LlvmVersion> version_of_bitcode(std::string_view bytes) {
  constexpr std::string_view kPrefix = "LLVM";
  const std::string writer = writer_of(bytes);
  LlvmVersion version = 0;
  if (writer.starts_with(kPrefix))
    std::from_chars(writer.data() + kPrefix.size(), writer.data() + writer.size(), version);
  return version != 0 ? std::optional(version) : std::nullopt;
}

std::string disassemble(const SourceFile& file, std::optional<LlvmVersion> version) {
  // A later tool would upgrade the module, its data layout included.
  std::optional<std::string> tool = version ? find_versioned("llvm-dis", *version) : std::nullopt;
  if (!tool) tool = find_llvm_tool("llvm-dis");
  if (!tool) {
    throw SystemError("'" + file.name() +
                      "' is bitcode, and reading it needs llvm-dis, which is not on the PATH; "
                      "install LLVM, or give the IR as text");
  }
  return convert(*tool, file.text(), "cannot read the bitcode in '" + file.name() + "'");
}

Assembler find_assembler(LlvmVersion version, bool is_required) {
  if (const std::optional<std::string> path = find_versioned("llvm-as", version)) return {*path, version};
  Assembler plain{find_on_path("llvm-as").value_or(""), 0};
  if (!plain.path.empty())
    plain.version = version_of_producer(run_process({plain.path, "--version"}).output).value_or(version);
  const auto find = [&](LlvmVersion other) {
    return other == plain.version ? plain.path : find_versioned("llvm-as", other);
  };
  for (LlvmVersion other = version; other >= kOldestLlvm; --other) {
    if (const std::optional<std::string> path = find(other)) return {*path, other};
  }
  for (LlvmVersion other = version + 1; !is_required && other <= kLastLlvmSought; ++other) {
    if (const std::optional<std::string> path = find(other)) return {*path, other};
  }
  throw SystemError(
      fmt::format("writing bitcode needs llvm-as-{0}, or an llvm-as from 15 {1}, and none is on the PATH; "
                  "install LLVM {0}, or write text with -S",
                  version, is_required ? fmt::format("to {}", version) : "on"));
}

std::string assemble(const Assembler& assembler, std::string_view text) {
  return convert(assembler.path, text, "cannot write bitcode");
}

}  // namespace theriac
