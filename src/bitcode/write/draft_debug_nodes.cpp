// Lays out the fields of a debug node as the operands of its record.
#include <fmt/format.h>

#include "base/error.h"
#include "bitcode/write/metadata_enumeration.h"

namespace theriac::bitcode {
namespace {

constexpr LlvmVersion kComputedSizesSince = 21;

// Downgrading gives a number the name that it had in an older version.
std::optional<uint64_t> number_of_former_word(std::string_view word) {
  if (word != "DW_CC_LLVM_OpenCLKernel") return std::nullopt;
  return number_of_word(Vocabulary::kConvention, "DW_CC_LLVM_DeviceKernel");
}

}  // namespace

void MetadataEnumeration::refuse(const Node& node) const {
  const MetadataNode& source = module_.metadata[node.id];
  const SourceFile& input = module_.origin.source;
  const bool has_place = source.is_encoded() && !input.is_binary();
  throw InputError(
      has_place ? static_cast<uint32_t>(source.body->text.data() - input.text().data()) : 0,
      fmt::format("a field of this '!{}' is malformed or not known, so it cannot be written as bitcode",
                  schema_of(source.debug_kind).name));
}

const MetadataEnumeration::KindTable& MetadataEnumeration::table_of(const DebugLayout& layout) {
  const auto kind = static_cast<size_t>(layout.kind);
  if (kind >= tables_.size()) tables_.resize(kind + 1);
  KindTable& table = tables_[kind];
  if (table.record_size != 0) return table;
  table.record_size = record_size(layout, version_);
  table.usual.resize(layout.size);
  table.usual[0] = layout.header;
  for (const Slot& slot : layout.slots) {
    table.slots[static_cast<size_t>(slot.key)] = &slot;
    table.usual[slot.position] |= slot.usual;
  }
  return table;
}

std::optional<DebugValue> MetadataEnumeration::take_field(DebugKey key) {
  const auto field = std::ranges::find(fields_, key, &DebugField::key);
  if (field == fields_.end()) return std::nullopt;
  const DebugValue value = field->value;
  fields_.erase(field);
  return value;
}

uint64_t MetadataEnumeration::number_in(const DebugValue& value, const Node& node) const {
  if (const uint64_t* number = std::get_if<uint64_t>(&value)) return *number;
  if (const int64_t* negative = std::get_if<int64_t>(&value)) return static_cast<uint64_t>(*negative);
  const DebugLiteral* literal = std::get_if<DebugLiteral>(&value);
  const std::optional<uint64_t> former =
      literal != nullptr ? number_of_former_word(literal->text) : std::nullopt;
  if (!former) refuse(node);
  return *former;
}

// Wide enough to be read with or without a sign.
WideInt MetadataEnumeration::integer_in(const DebugValue& value, const Node& node) const {
  const DebugLiteral* literal = std::get_if<DebugLiteral>(&value);
  if (literal == nullptr) {
    const uint64_t number = number_in(value, node);
    return {std::holds_alternative<uint64_t>(value) && number > INT64_MAX ? 128U : 64U, number};
  }
  // A decimal digit takes less than four bits.
  const std::optional<WideInt> number =
      WideInt::parse_decimal(static_cast<uint32_t>(4 * literal->text.size()), literal->text);
  if (!number) refuse(node);
  return *number;
}

uint64_t MetadataEnumeration::encode(const Slot& slot, const DebugValue& value, const Node& node) {
  const MetadataId* reference = std::get_if<MetadataId>(&value);
  if (node.refers_at(slot.position)) {
    if (reference != nullptr) return reference->index();
    if (slot.form == SlotForm::kNode) refuse(node);
    const uint64_t number = number_in(value, node);
    if (slot.form == SlotForm::kOperation)
      return module_.metadata.expression(std::array{dwarf::kConstS, number}).index();
    return module_.metadata.constant(module_.constants.integer(WideInt(64, number))).index();
  }
  if (slot.form == SlotForm::kString) {
    const std::string_view* text = std::get_if<std::string_view>(&value);
    if (text == nullptr) refuse(node);
    return text->empty() && slot.key != DebugKey::kSource ? 0 : string_position(*text) + 1;
  }
  if (slot.form == SlotForm::kSize && reference != nullptr) return 0;  // `null`
  const uint64_t number = number_in(value, node) + (slot.form == SlotForm::kPlusOne ? 1 : 0);
  if (number > UINT64_MAX >> (64 - slot.width)) refuse(node);
  return number << slot.shift;
}

// Text may still give four of the flags as fields of their own.
void MetadataEnumeration::pack_subprogram_flags(const Node& node) {
  using enum DebugKey;
  const auto take = [&](DebugKey key, uint64_t usual) {
    return number_in(take_field(key).value_or(usual), node);
  };
  const auto flag = [](std::string_view word) { return *number_of_word(Vocabulary::kSubprogramFlags, word); };
  const auto is_old = [](const DebugField& field) {
    return field.key == kVirtuality || field.key == kIsLocal || field.key == kIsDefinition ||
           field.key == kIsOptimized;
  };
  const bool has_flags = std::ranges::count(fields_, kSpFlags, &DebugField::key) != 0;
  if (has_flags && std::ranges::none_of(fields_, is_old)) return;
  uint64_t flags = take(kVirtuality, 0);
  flags |= take(kIsLocal, 0) * flag("DISPFlagLocalToUnit");
  flags |= take(kIsDefinition, 1) * flag("DISPFlagDefinition");
  flags |= take(kIsOptimized, 0) * flag("DISPFlagOptimized");
  if (!has_flags) fields_.push_back({kSpFlags, flags});
}

Operands MetadataEnumeration::take_end_of_fixed_point_type(Node& node) {
  Operands trailing;
  for (const DebugKey key : {DebugKey::kNumerator, DebugKey::kDenominator}) {
    const WideInt value = integer_in(take_field(key).value_or(uint64_t{0}), node);
    const size_t sizes = trailing.size();
    trailing.push_back(0);
    const uint64_t count = append_wide_integer(trailing, value);
    trailing[sizes] = count << 32 | value.width();
  }
  for (const DebugKey key : kLastFixedPointKeys) {
    const std::optional<DebugValue> value = take_field(key);
    if (version_ < kFixedPointPlaceSince) continue;
    const size_t position = layout_of(node.debug_kind).size + trailing.size();
    if (position >= DebugLayout::kMaxSize) refuse(node);
    if (key != DebugKey::kLine) node.node_positions |= 1U << position;
    const Slot slot{key, static_cast<uint8_t>(position),
                    key == DebugKey::kLine ? SlotForm::kNumber : SlotForm::kNode};
    trailing.push_back(value ? encode(slot, *value, node) : 0);
  }
  return trailing;
}

// Removes the fields that have no slots. See the end of bitcode/debug_layouts.h.
Operands MetadataEnumeration::take_trailing_operands(Node& node) {
  Operands trailing;
  uint64_t* const operands = drafts_.data() + node.first_operand;

  switch (node.debug_kind) {
    case DebugKind::kSubprogram: pack_subprogram_flags(node); break;
    case DebugKind::kCompileUnit:
      if (const std::optional<DebugValue> name = take_field(DebugKey::kSourceLanguageName))
        operands[kLanguagePosition] = number_in(*name, node) | kIsLanguageName;
      break;
    case DebugKind::kEnumerator: {
      WideInt value = integer_in(take_field(DebugKey::kValue).value_or(uint64_t{0}), node);
      const auto is_unsigned = [](const DebugField& field) {
        return field.key == DebugKey::kIsUnsigned && field.value != DebugValue(uint64_t{0});
      };
      if (value.fits_unsigned64() && std::ranges::any_of(fields_, is_unsigned))
        value = WideInt(64, value.low_word());
      operands[kEnumeratorWidthPosition] = value.width();
      append_wide_integer(trailing, value);
      break;
    }
    case DebugKind::kFixedPointType: return take_end_of_fixed_point_type(node);
    case DebugKind::kGenericNode: {
      const DebugValue list = take_field(DebugKey::kOperands).value_or(MetadataId{});
      if (!std::holds_alternative<MetadataId>(list)) refuse(node);
      for (const MetadataId id : module_.metadata.tuple_operands(std::get<MetadataId>(list)))
        trailing.push_back(id.index());
      node.node_positions = UINT32_MAX << layout_of(DebugKind::kGenericNode).size;
      node.ends_in_nodes = true;
      break;
    }
    default: break;
  }
  return trailing;
}

void MetadataEnumeration::draft(Node& node) {
  const MetadataNode& source = module_.metadata[node.id];
  const DebugLayout& layout = layout_of(source.debug_kind);
  const KindTable& table = table_of(layout);
  if (!module_.metadata.copy_fields(node.id, fields_)) refuse(node);
  node.first_operand = drafts_.size();
  node.node_positions = layout.node_positions;
  node.debug_kind = layout.kind;
  drafts_.insert(drafts_.end(), table.usual.begin(), table.usual.end());
  const Operands trailing = take_trailing_operands(node);

  uint64_t* const operands = drafts_.data() + node.first_operand;
  operands[0] |= source.distinct ? 1 : 0;
  for (const DebugField& field : fields_) {
    const Slot* slot = table.slots[static_cast<size_t>(field.key)];
    if (slot == nullptr) refuse(node);
    const MetadataId* size = slot->form == SlotForm::kSize ? std::get_if<MetadataId>(&field.value) : nullptr;
    if (size == nullptr || !*size) continue;
    if (version_ < kComputedSizesSince) refuse(node);
    operands[0] |= layout.size_flag;
    node.node_positions |= layout.size_positions;
  }
  for (const DebugField& field : fields_) {
    const Slot& slot = *table.slots[static_cast<size_t>(field.key)];
    const uint64_t mask = UINT64_MAX >> (64 - slot.width) << slot.shift;
    operands[slot.position] = (operands[slot.position] & ~mask) | encode(slot, field.value, node);
  }

  node.size = table.record_size;
  if (layout.kind == DebugKind::kFile && operands[kFileSourcePosition] == 0) node.size = kFileSourcePosition;
  drafts_.resize(node.first_operand + node.size);
  drafts_.insert(drafts_.end(), trailing.begin(), trailing.end());
  node.size += static_cast<uint32_t>(trailing.size());
}

}  // namespace theriac::bitcode
