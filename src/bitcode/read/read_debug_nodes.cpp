// Debug nodes. Most stay encoded, as ir/metadata.h allows: the nodes that one refers to become its operands,
// and the rest of its record is packed into bytes, which need none of the reader's tables to be decoded.
//
// The bytes are numbers of seven bits per byte: the count of operands, then each operand. A node is 1, or 0
// for `null`. A string is one more than its size and then its offset in the input, or else 0.
#include <fmt/format.h>

#include "bitcode/read/metadata_reader.h"

namespace theriac::bitcode {
namespace {

constexpr size_t kMaxBytesPerNumber = 10;
constexpr uint8_t kMoreBytes = 0x80;

void pack(char*& out, uint64_t number) {
  for (; number >= kMoreBytes; number >>= 7) *out++ = static_cast<char>(number | kMoreBytes);
  *out++ = static_cast<char>(number);
}

uint64_t unpack(std::string_view::const_iterator& in) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    const auto byte = static_cast<uint8_t>(*in++);
    number |= uint64_t{byte & (kMoreBytes - 1U)} << shift;
    if (byte < kMoreBytes) return number;
  }
}

uint32_t node_positions(const DebugLayout& layout, uint64_t first_operand) {
  return layout.node_positions | ((first_operand & layout.size_flag) != 0 ? layout.size_positions : 0);
}

DebugValue signed_value(int64_t number) {
  return number < 0 ? DebugValue(number) : static_cast<uint64_t>(number);
}

// A record whose references are resolved.
class UnpackedRecord {
 public:
  UnpackedRecord(const Module& module, const DebugLayout& layout, std::string_view::const_iterator in,
                 std::span<const MetadataId> nodes)
      : module_(module), layout_(layout), size_(unpack(in)) {
    numbers_[0] = unpack(in);
    node_positions_ = node_positions(layout, numbers_[0]);
    for (size_t i = 1, next_node = 0; i < size_; ++i) {
      numbers_[i] = unpack(in);
      if (numbers_[i] == 0) continue;
      if ((node_positions_ >> i & 1) != 0) numbers_[i] = nodes[next_node++].index();
      if ((layout.string_positions >> i & 1) != 0) numbers_[i] |= unpack(in) << 32;
    }
  }

  // Leaves out what text would leave out.
  void append_fields(DebugFields& fields) const {
    for (const Slot& slot : layout_.slots) {
      if (slot.position >= size_) {
        if (slot.is_required) fields.push_back({slot.key, value_of(slot, slot.usual)});
        continue;
      }
      const uint64_t number = numbers_[slot.position] >> slot.shift & (UINT64_MAX >> (64 - slot.width));
      if (number == slot.usual && !slot.is_required) continue;
      const DebugValue value = value_of(slot, number);
      if (slot.form != SlotForm::kSize || value != DebugValue(uint64_t{0}))
        fields.push_back({slot.key, value});
    }
    if (layout_.kind == DebugKind::kCompileUnit && size_ > kLanguagePosition &&
        (numbers_[kLanguagePosition] & kIsLanguageName) != 0)
      fields[0].key = DebugKey::kSourceLanguageName;
  }

 private:
  DebugValue value_of(const Slot& slot, uint64_t number) const {
    const MetadataId node(static_cast<uint32_t>(number));
    switch (slot.form) {
      case SlotForm::kNumber: return number;
      case SlotForm::kSigned: return signed_value(static_cast<int32_t>(number));
      case SlotForm::kPlusOne: return number - 1;
      case SlotForm::kString:
        return number == 0 ? std::string_view()
                           : module_.origin.source.text().substr(number >> 32, (number & UINT32_MAX) - 1);
      case SlotForm::kNode:
      case SlotForm::kOperation: return node;
      case SlotForm::kBound:
      case SlotForm::kSize: break;
    }
    if ((node_positions_ >> slot.position & 1) == 0) return number;
    const Value constant = module_.metadata.value(node);
    const std::optional<int64_t> integer = module_.constants.signed_value(constant);
    if (!integer || module_.type_of_constant(constant) != kI64) return node;
    return slot.form == SlotForm::kBound ? signed_value(*integer) : static_cast<uint64_t>(*integer);
  }

  const Module& module_;
  const DebugLayout& layout_;
  size_t size_;
  uint32_t node_positions_ = 0;
  std::array<uint64_t, DebugLayout::kMaxSize> numbers_{};
};

DebugValue integer_value(Module& module, const WideInt& number, bool is_unsigned) {
  if (is_unsigned && number.fits_unsigned64()) return number.low_word();
  if (!is_unsigned && number.fits_signed64()) return signed_value(number.signed_value());
  return DebugLiteral{module.keep(is_unsigned ? number.to_unsigned_string() : number.to_signed_string())};
}

}  // namespace

void decode_debug_record(Module& module, const MetadataNode& node, DebugFields& fields) {
  UnpackedRecord(module, layout_of(node.debug_kind), node.body->text.begin(), node.body->operands)
      .append_fields(fields);
}

// The nodes are left in `operands_`.
std::string_view MetadataReader::pack_operands(const DebugLayout& layout, const Record& record,
                                               std::span<const uint64_t> operands) {
  const uint32_t nodes = node_positions(layout, operands[0]);
  operands_.clear();
  packed_.resize(2 * kMaxBytesPerNumber * DebugLayout::kMaxSize);
  char* out = packed_.data();
  pack(out, operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    const uint64_t operand = operands[i];
    if (operand == 0 || ((nodes | layout.string_positions) >> i & 1) == 0) {
      pack(out, operand);
    } else if ((nodes >> i & 1) != 0) {
      operands_.push_back(id_at(record, operand - 1));
      pack(out, 1);
    } else {
      const MetadataEntry& string = record.pick(entries_, operand - 1, "index of a string");
      record.require(string.kind == MetadataEntry::Kind::kString, "a field of this node must be a string");
      tables_.charge(record, string.second);
      pack(out, string.second + 1);
      pack(out, string.first);
    }
  }
  return {packed_.data(), out};
}

void MetadataReader::add_trailing_fields(const DebugLayout& layout, Record& record, uint64_t width,
                                         DebugFields& fields) {
  const auto has = [&](DebugKey key) { return std::ranges::count(fields, key, &DebugField::key) != 0; };
  if (layout.kind == DebugKind::kEnumerator) {
    const WideInt value = read_wide_integer(tables_, record, width, record.size());
    fields.insert(fields.begin() + 1,
                  {DebugKey::kValue, integer_value(module_, value, has(DebugKey::kIsUnsigned))});
  } else if (layout.kind == DebugKind::kFixedPointType) {
    for (const DebugKey key : {DebugKey::kNumerator, DebugKey::kDenominator}) {
      const uint64_t sizes = record.next();
      const WideInt value = read_wide_integer(tables_, record, sizes & UINT32_MAX, sizes >> 32);
      if (!value.is_zero()) fields.push_back({key, integer_value(module_, value, false)});
    }
    for (const DebugKey key : kLastFixedPointKeys) {
      if (const uint64_t operand = record.next_or_zero(); operand != 0)
        fields.push_back({key, key == DebugKey::kLine ? DebugValue(operand) : nullable(record, operand)});
    }
  } else if (!record.empty()) {
    SmallVector<MetadataId> operands;
    while (!record.empty()) operands.push_back(nullable(record, record.next()));
    fields.push_back({DebugKey::kOperands, metadata_.tuple(operands)});
  }
}

void MetadataReader::read_debug_node(const DebugLayout& layout, Record& record) {
  const MetadataId id = claim_next();
  std::span<const uint64_t> operands = record.take(std::clamp<size_t>(record.size(), 1, layout.size));
  const bool is_distinct = (operands[0] & 1) != 0;
  if ((operands[0] & layout.header) != layout.header)
    record.fail(fmt::format("this form of '!{}' is not known", schema_of(layout.kind).name));
  std::vector<uint64_t> widened;
  if (layout.kind == DebugKind::kStringType && operands.size() + 1 == layout.size) {
    // LLVM 14 added `stringLocationExpression` in the middle.
    widened.assign(operands.begin(), operands.end());
    widened.insert(
        widened.begin() +
            std::ranges::find(layout.slots, DebugKey::kStringLocationExpression, &Slot::key)->position,
        0);
    operands = widened;
  }
  const std::string_view packed = pack_operands(layout, record, operands);
  if (layout.kind == DebugKind::kEnumerator || layout.kind == DebugKind::kFixedPointType ||
      layout.kind == DebugKind::kGenericNode) {
    record.require(operands.size() == layout.size, "this record has too few operands");
    DebugFields fields;
    UnpackedRecord(module_, layout, packed.begin(), operands_).append_fields(fields);
    add_trailing_fields(layout, record, operands[kEnumeratorWidthPosition], fields);
    metadata_.define(id, layout.kind, is_distinct, fields);
  } else {
    metadata_.define_encoded(id, layout.kind, is_distinct, module_.keep(packed), operands_);
  }
  record.finish();
}

}  // namespace theriac::bitcode
