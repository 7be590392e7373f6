#include "text/print/writer.h"

namespace theriac {

void Writer::write_metadata(MetadataId id) {
  const MetadataNode& node = module_.metadata[id];
  if (!Numbering::is_inline(node)) {
    out_ << '!' << numbering_.node(id);
  } else if (node.kind == MetadataKind::kString) {
    (out_ << '!').append_quoted(node.body->text);
  } else if (node.kind == MetadataKind::kExpression) {
    out_ << "!DIExpression(" << node.body->text << ')';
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
    case MetadataKind::kSpecialized: write_specialized(*node.body); break;
    case MetadataKind::kExpression: out_ << "!DIExpression(" << node.body->text << ')'; break;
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

void Writer::write_specialized(const MetadataBody& body) {
  size_t copied = 0;
  for (const MetadataSplice& splice : body.splices) {
    out_ << body.text.substr(copied, splice.offset - copied);
    if (mentions_erased_global(splice.value)) {
      out_ << "null";
    } else {
      write_typed_constant(splice.value);
    }
    copied = splice.offset + splice.size;
  }
  out_ << body.text.substr(copied);
}

}  // namespace theriac
