// The Importer's work on constants, attributes and headers.
#include "link/importer.h"

#include "base/small_vector.h"

namespace theriac::link {

Value Importer::constant(Value value) {
  if (value.is_global()) return globals_.get(value.global()) ? Value(globals_[value.global()]) : Value{};
  if (!value.is_pooled()) return value;
  if (const Value known = constants_.get(value.constant())) return known;
  Constant copy = from_.constants[value];
  SmallVector<Value> operands;
  for (const Value operand : copy.operands) {
    operands.push_back(constant(operand));
    if (!operands.back()) return {};
  }
  copy.operands = operands;
  copy.type = type(copy.type);
  if (copy.kind == ConstantKind::kExpression && copy.op == Opcode::kGetElementPtr)
    copy.extra = type(TypeId(copy.extra)).index();
  if (copy.kind == ConstantKind::kBlockAddress) copy.extra = string(StringId(copy.extra)).index();
  if (copy.kind == ConstantKind::kMetadata) copy.extra = metadata(MetadataId(copy.extra)).index();
  const Value result = to_.constants.intern(copy);
  constants_.grow_to(value.constant()) = result;
  return result;
}

AttributeSetId Importer::attributes(AttributeSetId id) {
  AttributeSet set = from_.attributes[id];
  set.type = type(set.type);
  set.range_low = constant(set.range_low);
  set.range_high = constant(set.range_high);
  SmallVector<TextAttribute> texts;
  for (const TextAttribute& text : from_.attributes[set.text])
    texts.push_back({text.form, string(text.key), string(text.value)});
  set.text = to_.attributes.intern(std::span<const TextAttribute>(texts));
  return to_.attributes.intern(set);
}

AttributeListId Importer::attributes(AttributeListId id) {
  if (!id || attribute_lists_.get(id)) return attribute_lists_.get(id);
  SmallVector<AttributeSetId> slots;
  for (const AttributeSetId slot : from_.attributes[id]) slots.push_back(attributes(slot));
  return attribute_lists_.grow_to(id) = to_.attributes.intern(std::span<const AttributeSetId>(slots));
}

GlobalHeader Importer::header(GlobalHeader header) {
  header.address_type = type(header.address_type);
  header.value_type = type(header.value_type);
  header.attributes = attributes(header.attributes);
  header.attachments = attachments(header.attachments);
  header.source_offset += first_offset_;
  for (Value* value : {&header.initializer, &header.prefix, &header.prologue, &header.personality})
    *value = constant(*value);
  for (StringId* text : {&header.section, &header.partition, &header.other_properties,
                         &header.calling_convention, &header.garbage_collector})
    *text = string(*text);
  return header;
}

}  // namespace theriac::link
