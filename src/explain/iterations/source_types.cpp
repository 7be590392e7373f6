#include "explain/iterations/source_types.h"

#include "ir/debug_node.h"

namespace theriac::iterations {
namespace {

// Malformed types may contain themselves.
constexpr unsigned kMaxTypeDepth = 16;

// DWARF's numbers.
enum Tag : uint64_t {
  kArrayTag = 0x01,
  kEnumerationTag = 0x04,
  kMemberTag = 0x0d,
  kPointerTag = 0x0f,
  kReferenceTag = 0x10,
  kTypedefTag = 0x16,
  kInheritanceTag = 0x1c,
  kConstTag = 0x26,
  kVolatileTag = 0x35,
  kRestrictTag = 0x37,
  kRvalueReferenceTag = 0x42,
};
constexpr uint64_t kFloatEncoding = 0x04;
constexpr uint64_t kSignedEncoding = 0x05;
constexpr uint64_t kSignedCharEncoding = 0x06;
constexpr uint64_t kVirtualFlag = 1 << 5;

uint64_t number_in(const MetadataTable& metadata, MetadataId node, DebugKey key) {
  return number_field(metadata, node, key).value_or(0);
}

uint64_t tag_of(const MetadataTable& metadata, MetadataId type) {
  return number_in(metadata, type, DebugKey::kTag);
}

MetadataId plain_type(const MetadataTable& metadata, MetadataId type) {
  for (unsigned depth = 0; depth < kMaxTypeDepth; ++depth) {
    const uint64_t tag = tag_of(metadata, type);
    const bool is_wrapper = tag == kTypedefTag || tag == kConstTag || tag == kVolatileTag ||
                            tag == kRestrictTag || tag == kEnumerationTag;
    if (!is_wrapper) break;
    type = node_field(metadata, type, DebugKey::kBaseType);
  }
  return type;
}

bool is_reference(const MetadataTable& metadata, MetadataId type) {
  const uint64_t tag = tag_of(metadata, plain_type(metadata, type));
  return tag == kReferenceTag || tag == kRvalueReferenceTag;
}

// C reaches the members behind a pointer with an arrow. C++ does so behind a reference with a dot, as does
// Rust, which names its pointer types.
bool takes_arrow(const MetadataTable& metadata, MetadataId pointer) {
  return !is_reference(metadata, pointer) &&
         string_field(metadata, plain_type(metadata, pointer), DebugKey::kName).empty();
}

Scalar::Kind kind_of_scalar(const MetadataTable& metadata, MetadataId type) {
  const std::optional<uint64_t> encoding = number_field(metadata, type, DebugKey::kEncoding);
  return !encoding                    ? Scalar::Kind::kPointer
         : encoding == kFloatEncoding ? Scalar::Kind::kFloat
                                      : Scalar::Kind::kInteger;
}

// The name of the result is the path from the type on: empty, ".size" or "[2]".
std::optional<SourceObject> find_scalar(const MetadataTable& metadata, MetadataId type, uint64_t offset,
                                        Scalar scalar, unsigned depth) {
  type = plain_type(metadata, type);
  if (!type || depth == kMaxTypeDepth) return std::nullopt;
  const std::string_view type_name = string_field(metadata, type, DebugKey::kName);
  const bool is_never_null = type_name.starts_with('&') || type_name.starts_with("NonNull<");
  if (metadata[type].debug_kind != DebugKind::kCompositeType) {
    const bool is_all =
        offset == 0 && scalar == Scalar{kind_of_scalar(metadata, type), size_in_bytes(metadata, type)};
    return is_all ? std::optional(SourceObject{"", type, is_never_null}) : std::nullopt;
  }
  const auto below = [&](const std::string& step, MetadataId inner, uint64_t rest) {
    std::optional<SourceObject> found = find_scalar(metadata, inner, rest, scalar, depth + 1);
    if (found) *found = {step + found->name, found->type, found->is_reference || is_never_null};
    return found;
  };
  const MetadataId element = element_type(metadata, type);
  if (const uint64_t stride = size_in_bytes(metadata, element); stride != 0)
    return below("[" + std::to_string(offset / stride) + "]", element, offset % stride);

  for (const MetadataId member : metadata.tuple_operands(node_field(metadata, type, DebugKey::kElements))) {
    const bool is_base = tag_of(metadata, member) == kInheritanceTag &&
                         (number_in(metadata, member, DebugKey::kFlags) & kVirtualFlag) == 0;
    if (!is_base && tag_of(metadata, member) != kMemberTag) continue;
    const MetadataId inner = node_field(metadata, member, DebugKey::kBaseType);
    const uint64_t bits = 8 * size_in_bytes(metadata, inner);
    const uint64_t first_bit = number_in(metadata, member, DebugKey::kOffset);
    // Neither a bit field nor a static member has the size of its type.
    if (8 * offset < first_bit || 8 * offset >= first_bit + bits ||
        (!is_base && number_in(metadata, member, DebugKey::kSize) != bits))
      continue;
    const std::string name(string_field(metadata, member, DebugKey::kName));
    if (auto found = below(name.empty() ? "" : "." + name, inner, offset - first_bit / 8)) return found;
  }
  return std::nullopt;
}

std::string as_postfix_operand(const std::string& name) {
  return name.starts_with('*') ? "(" + name + ")" : name;
}

}  // namespace

Scalar scalar_of(const TypeTable& types, TypeId type) {
  using enum Scalar::Kind;
  const Scalar::Kind kind = types.integer_width(type) != 0 ? kInteger
                            : types.is_pointer(type)       ? kPointer
                            : types[type].is_float()       ? kFloat
                                                           : kOther;
  return {kind, kind == kOther ? 0 : types[type].store_size()};
}

std::optional<bool> is_signed_type(const MetadataTable& metadata, MetadataId type) {
  const std::optional<uint64_t> encoding =
      number_field(metadata, plain_type(metadata, type), DebugKey::kEncoding);
  if (!encoding) return std::nullopt;
  return encoding == kSignedEncoding || encoding == kSignedCharEncoding;
}

uint64_t size_in_bytes(const MetadataTable& metadata, MetadataId type) {
  return number_in(metadata, plain_type(metadata, type), DebugKey::kSize) / 8;
}

MetadataId pointee_type(const MetadataTable& metadata, MetadataId type) {
  type = plain_type(metadata, type);
  const bool points = tag_of(metadata, type) == kPointerTag || is_reference(metadata, type);
  return points ? node_field(metadata, type, DebugKey::kBaseType) : MetadataId{};
}

MetadataId element_type(const MetadataTable& metadata, MetadataId type) {
  type = plain_type(metadata, type);
  const bool is_array = tag_of(metadata, type) == kArrayTag &&
                        metadata.tuple_operands(node_field(metadata, type, DebugKey::kElements)).size() == 1;
  return is_array ? node_field(metadata, type, DebugKey::kBaseType) : MetadataId{};
}

std::optional<SourceObject> scalar_in(const MetadataTable& metadata, const SourceObject& object,
                                      uint64_t offset, Scalar scalar) {
  std::optional<SourceObject> found = find_scalar(metadata, object.type, offset, scalar, 0);
  if (found) found->name.insert(0, found->name.empty() ? object.name : as_postfix_operand(object.name));
  return found;
}

std::optional<SourceObject> scalar_behind(const MetadataTable& metadata, const SourceObject& pointer,
                                          uint64_t offset, Scalar scalar) {
  const MetadataId pointee = pointee_type(metadata, pointer.type);
  if (is_reference(metadata, pointer.type))
    return scalar_in(metadata, {pointer.name, pointee}, offset, scalar);
  const std::string base = as_postfix_operand(pointer.name);
  if (const uint64_t stride = size_in_bytes(metadata, pointee); stride != 0 && offset >= stride)
    return scalar_in(metadata, {base + "[" + std::to_string(offset / stride) + "]", pointee}, offset % stride,
                     scalar);
  std::optional<SourceObject> found = find_scalar(metadata, pointee, offset, scalar, 0);
  if (!found) return std::nullopt;
  if (found->name.starts_with('.')) {
    found->name = base + (takes_arrow(metadata, pointer.type) ? "->" : ".") + found->name.substr(1);
  } else {
    found->name = found->name.empty() ? "*" + pointer.name : "(*" + pointer.name + ")" + found->name;
  }
  return found;
}

SourceObject source_of_global(const Module& module, GlobalId id) {
  const MetadataTable& metadata = module.metadata;
  const MetadataId description = metadata.find(module[id].attachments, AttachmentKind::kDbg);
  // An expression says that the global is only a piece of the variable.
  if (!metadata.elements(node_field(metadata, description, DebugKey::kExpr)).empty()) return {};
  const MetadataId variable = node_field(metadata, description, DebugKey::kVar);
  return {std::string(string_field(metadata, variable, DebugKey::kName)),
          node_field(metadata, variable, DebugKey::kType)};
}

SourceObject spell_call(const Module& module, GlobalId callee, std::span<const SourceObject> arguments) {
  const MetadataTable& metadata = module.metadata;
  const MetadataId subprogram = metadata.find(module[callee].attachments, AttachmentKind::kDbg);
  std::string text(subprogram ? string_field(metadata, subprogram, DebugKey::kName) : module[callee].name);
  if (text.empty() || text.starts_with("_Z") || text.starts_with("_R")) return {};
  text = text.substr(0, text.find('<'));
  const MetadataId scope = node_field(metadata, subprogram, DebugKey::kScope);
  if (scope && metadata[scope].debug_kind == DebugKind::kCompositeType && !arguments.empty()) {
    const SourceObject& object = arguments[0];
    const bool is_pointer = pointee_type(metadata, object.type) && takes_arrow(metadata, object.type);
    text = as_postfix_operand(object.name) + (is_pointer ? "->" : ".") + text;
    arguments = arguments.subspan(1);
  }
  text += '(';
  for (const SourceObject& argument : arguments) text += (text.ends_with('(') ? "" : ", ") + argument.name;
  const std::span<const MetadataId> types = metadata.tuple_operands(
      node_field(metadata, node_field(metadata, subprogram, DebugKey::kType), DebugKey::kTypes));
  return {text + ')', types.empty() ? MetadataId{} : types[0]};
}

}  // namespace theriac::iterations
