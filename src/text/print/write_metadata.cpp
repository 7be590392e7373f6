#include <ranges>

#include "base/error.h"
#include "text/print/writer.h"

namespace theriac {

void Writer::write_metadata(MetadataId id) {
  const MetadataNode& node = module_.metadata[id];
  if (!numbering_.is_inline(id)) {
    out_ << '!' << numbering_.node(id);
  } else if (node.kind == MetadataKind::kString) {
    (out_ << '!').append_quoted(node.body->text);
  } else if (node.kind == MetadataKind::kExpression) {
    write_debug_expression(node.body->elements);
  } else if (node.kind == MetadataKind::kValue && !mentions_erased_global(node.value)) {
    write_typed_constant(node.value);
  } else {
    out_ << "null";
  }
}

void Writer::write_attachments(AttachmentsId attachments, std::string_view separator) {
  for (const Attachment attachment : module_.metadata[attachments]) {
    out_ << separator << '!' << module_.metadata.name(attachment.kind) << ' ';
    write_metadata(attachment.node);
  }
}

void Writer::write_node_definition(MetadataId id) {
  const MetadataNode& node = module_.metadata[id];
  out_ << '!' << numbering_.node(id) << " = ";
  if (node.distinct) out_ << "distinct ";
  switch (node.kind) {
    case MetadataKind::kLocation: write_location(node.location); break;
    case MetadataKind::kDebugNode: write_debug_node(id); break;
    case MetadataKind::kExpression: write_debug_expression(node.body->elements); break;
    default:
      out_ << "!{";
      write_list(module_.metadata.tuple_operands(id), [&](MetadataId operand) { write_metadata(operand); });
      out_ << '}';
  }
  out_ << '\n';
}

void Writer::write_location(const Location& location) {
  out_ << "!DILocation(line: " << location.line;
  if (location.column != 0) out_ << ", column: " << location.column;
  out_ << ", scope: ";
  write_metadata(location.scope);
  if (location.inlined_at) {
    out_ << ", inlinedAt: ";
    write_metadata(location.inlined_at);
  }
  if (location.implicit_code) out_ << ", isImplicitCode: true";
  if (location.atom_group != 0) out_ << ", atomGroup: " << location.atom_group;
  if (location.atom_rank != 0) out_ << ", atomRank: " << unsigned{location.atom_rank};
  out_ << ')';
}

void Writer::write_debug_expression(std::span<const uint64_t> elements) {
  out_ << "!DIExpression(";
  for (size_t at = 0; at < elements.size();) {
    const uint64_t operation = elements[at];
    if (at++ != 0) out_ << ", ";
    write_debug_number(operation, Vocabulary::kOperation);
    const size_t end = std::min(at + dwarf::operand_count(operation), elements.size());
    for (; at < end; ++at) {
      out_ << ", ";
      const bool is_encoding = operation == dwarf::kConvert && at + 1 == end;
      write_debug_number(elements[at], is_encoding ? Vocabulary::kEncoding : Vocabulary::kNone);
    }
  }
  out_ << ')';
}

void Writer::write_debug_node(MetadataId id) {
  const MetadataNode& node = module_.metadata[id];
  if (node.is_encoded() && numbering_.keeps_source_numbers()) {
    out_ << node.body->text;
    return;
  }
  const std::optional<std::span<const DebugField>> fields = module_.metadata.fields(id);
  if (!fields) {
    const auto offset = static_cast<uint32_t>(node.body->text.data() - module_.origin.source.text().data());
    throw InputError(offset, "this debug node is malformed");
  }
  out_ << '!' << schema_of(node.debug_kind).name << '(';
  write_list(*fields, [&](const DebugField& field) {
    out_ << schema_of(field.key).name << ": ";
    write_debug_value(field.value, schema_of(field.key).vocabulary);
  });
  out_ << ')';
}

void Writer::write_debug_value(const DebugValue& value, Vocabulary vocabulary) {
  if (const uint64_t* number = std::get_if<uint64_t>(&value)) {
    const bool is_flags = vocabulary == Vocabulary::kFlags || vocabulary == Vocabulary::kSubprogramFlags;
    is_flags ? write_debug_flags(*number, vocabulary) : write_debug_number(*number, vocabulary);
  } else if (const int64_t* negative = std::get_if<int64_t>(&value)) {
    out_ << *negative;
  } else if (const std::string_view* text = std::get_if<std::string_view>(&value)) {
    out_.append_quoted(*text);
  } else if (const DebugLiteral* literal = std::get_if<DebugLiteral>(&value)) {
    out_ << literal->text;
  } else if (vocabulary == Vocabulary::kList) {
    out_ << '{';
    write_list(module_.metadata.tuple_operands(std::get<MetadataId>(value)),
               [&](MetadataId operand) { write_metadata(operand); });
    out_ << '}';
  } else {
    write_metadata(std::get<MetadataId>(value));
  }
}

void Writer::write_debug_number(uint64_t number, Vocabulary vocabulary) {
  const std::string_view word = vocabulary != Vocabulary::kNone ? word_for_number(vocabulary, number) : "";
  word.empty() ? out_ << number : out_ << word;
}

void Writer::write_debug_flags(uint64_t flags, Vocabulary vocabulary) {
  // A word for two bits, such as DIFlagPublic, has a higher number than the word for either, and takes their
  // place.
  SmallVector<std::string_view> names;
  for (const DebugWord& word : std::views::reverse(words_of(vocabulary))) {
    if (word.number == 0 || (flags & word.number) != word.number) continue;
    names.push_back(word.name);
    flags &= ~uint64_t{word.number};
  }
  std::string_view separator;
  for (size_t i = names.size(); i-- > 0; separator = " | ") out_ << separator << names[i];
  if (flags != 0 || names.empty()) out_ << separator << flags;
}

}  // namespace theriac
