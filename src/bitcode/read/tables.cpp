#include "bitcode/read/tables.h"

#include <fmt/format.h>

#include "base/small_vector.h"
#include "ir/limits.h"
#include "ir/type_rules.h"

namespace theriac::bitcode {
namespace {

uint64_t allowance_of(const Stream& stream) {
  constexpr uint64_t kAllowance = uint64_t{64} << 20;
  constexpr uint64_t kAllowancePerByte = 64;
  return kAllowance + kAllowancePerByte * stream.bytes.size();
}

// Stops soon after the limit.
void count_parts(const ConstantPool& constants, Value value, uint64_t limit, uint64_t& count) {
  constexpr size_t kBytesPerPart = 8;
  if (++count > limit || !value.is_pooled()) return;
  count += constants[value].bytes.size() / kBytesPerPart;
  for (const Value operand : constants[value].operands) count_parts(constants, operand, limit, count);
}

}  // namespace

uint32_t checked_width(const Record& record, uint64_t width) {
  if (width == 0 || width > kMaxIntegerWidth) record.fail_number("number of bits", width);
  return static_cast<uint32_t>(width);
}

void Extent::add_part(Extent part, const Record& record) {
  depth = std::max(depth, part.depth + 1);
  parts += part.parts;
  if (depth > kMaxNesting) record.fail(fmt::format("this is nested more than {} levels deep", kMaxNesting));
  if (parts > kMaxParts) record.fail(fmt::format("spelled out, this has more than {} parts", kMaxParts));
}

TypeId ModuleTables::value_type(Record& record) const {
  const TypeId id = type(record);
  if (id != kPtr && id.index() > kMaxDirectWidth)
    record.require(is_value_type(module.types[id]), "a value cannot have this type");
  return id;
}

StringId ModuleTables::convention(const Record& record, uint64_t code) const {
  if (code == 0) return {};
  return module.strings.intern(
      convention_for_code(record.checked(code, CallBits::kMaxConvention, "calling convention")));
}

void ModuleTables::charge(const Record& record, uint64_t bytes) const {
  // Each record may take this much without being counted, which spares the threads a shared counter.
  constexpr uint64_t kFree = 256;
  if (bytes <= kFree) return;
  record.require(charged.fetch_add(bytes) + bytes <= allowance_of(stream),
                 "this needs far more memory than the size of the file justifies");
}

uint32_t ModuleTables::charge_parts(const Record& record, Value constant) const {
  uint64_t count = 0;
  count_parts(module.constants, constant, allowance_of(stream), count);
  charge(record, count);
  return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
}

WideInt read_wide_integer(const ModuleTables& tables, Record& record, uint64_t width, uint64_t word_count) {
  tables.charge(record, checked_width(record, width) / 8);
  SmallVector<uint64_t> words(record.take(word_count));
  for (uint64_t& word : words) word = static_cast<uint64_t>(decode_signed(word));
  if (words.empty()) words.push_back(0);
  return WideInt::from_words(static_cast<uint32_t>(width), words);
}

std::array<WideInt, 2> read_range(const ModuleTables& tables, Record& record, uint64_t width) {
  const uint64_t counts = width > 64 ? record.next() : uint64_t{1} << 32 | 1;
  return {read_wide_integer(tables, record, width, counts & UINT32_MAX),
          read_wide_integer(tables, record, width, counts >> 32)};
}

}  // namespace theriac::bitcode
