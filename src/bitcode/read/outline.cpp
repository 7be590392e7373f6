// The top level of a file: who wrote it, and where its module and its string table are.
#include <charconv>

#include "bitcode/read/module_reader.h"

namespace theriac::bitcode {
namespace {

Cursor top_level_of(const Stream& stream) {
  return {stream,
          {.id = Block::kInfo,
           .id_width = kTopLevelIdWidth,
           .start = 8 * kMagic.size(),
           .end = 8 * stream.bytes.size()}};
}

std::string read_identification(const Stream& stream, const BlockPlace& place) {
  std::string producer;
  for (Cursor cursor(stream, place); cursor.next_record();) {
    Record& record = cursor.record();
    switch (record.code<MinorCode>()) {
      case MinorCode::kProducer: producer = record.take_text(); break;
      case MinorCode::kEpoch:
        record.require(record.next() == 0, "this bitcode is of a later epoch of LLVM, and cannot be read");
        break;
      default: record.fail_code("those that name the producer");
    }
  }
  return producer;
}

}  // namespace

std::optional<LlvmVersion> version_in(std::string_view producer) {
  constexpr std::string_view kPrefix = "LLVM";
  LlvmVersion version = 0;
  if (producer.starts_with(kPrefix))
    std::from_chars(producer.data() + kPrefix.size(), producer.data() + producer.size(), version);
  return version != 0 ? std::optional(version) : std::nullopt;
}

std::string read_producer(const Stream& stream) {
  Cursor cursor = top_level_of(stream);
  if (!cursor.next_top_level_block()) cursor.fail("the bitcode is cut off before its first block");
  return cursor.block().id == Block::kIdentification ? read_identification(stream, cursor.block()) : "";
}

bool has_string_table(const Stream& stream) {
  for (Cursor cursor = top_level_of(stream); cursor.next_top_level_block();) {
    if (cursor.block().id == Block::kStringTable) return true;
  }
  return false;
}

FileOutline outline_file(const Stream& stream) {
  FileOutline file{.producer = read_producer(stream)};
  Cursor cursor = top_level_of(stream);
  bool has_strings = false;
  while (cursor.next_top_level_block()) {
    const BlockPlace& block = cursor.block();
    if (block.id == Block::kModule) {
      if (file.module) cursor.fail("a second module begins here; choose one with llvm-modextract");
      file.module = block;
    } else if (block.id == Block::kStringTable && !std::exchange(has_strings, true)) {
      for (Cursor table(stream, block); table.next_record();) {
        if (table.record().code<MinorCode>() != MinorCode::kText) table.record().fail_code("strings");
        file.string_table = table.blob();
      }
    } else if (block.id != Block::kIdentification && block.id != Block::kLinkerSymbols) {
      cursor.fail_block();
    }
  }
  if (!file.module || !has_strings)
    cursor.fail("the bitcode is cut off: a module and its string table should follow this block");
  return file;
}

}  // namespace theriac::bitcode
