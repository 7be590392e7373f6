
#include "text/read/parser.h"

namespace theriac {

MetadataId Parser::unlisted_node(uint32_t offset, uint32_t number) {
  if (!scanned_references_.empty()) {
    const MetadataId id = scanned_references_.front();
    scanned_references_ = scanned_references_.subspan(1);
    return id;
  }
  if (!cut_reference_) cut_reference_ = Name{.number = number, .offset = offset};
  return symbols_.missing_node;
}

void Parser::forgive_cut_reference() {
  if (!symbols_.metadata.get(cut_reference_->number))
    symbols_.findings.note(Findings::Loss::kCutMetadata, cut_reference_->offset);
  cut_reference_.reset();
}

void Parser::fail_cut_reference() const {
  const bool is_defined = static_cast<bool>(symbols_.metadata.get(cut_reference_->number));
  Scanner::fail_at(cut_reference_->offset,
                   cut_reference_->quoted('!') + (is_defined ? " depends on a node that" : "") +
                       " is not defined; add the missing lines, or remove this reference");
}

Value Parser::parse_metadata_constant() {
  const std::optional<uint32_t> outer = std::exchange(old_expression_, std::nullopt);
  const Value value = parse_typed_constant();
  return std::exchange(old_expression_, outer) ? constants_.poison(module_.type_of_constant(value)) : value;
}

MetadataId Parser::parse_metadata() {
  in_.eat("metadata");  // written before each operand until LLVM 3.6
  if (in_.peek() != '!') return module_.metadata.constant(parse_metadata_constant());
  if (in_.peek(1) != '"') return parse_node();
  in_.advance(1);
  return module_.metadata.string(in_.read_string());
}

MetadataId Parser::parse_node() {
  if (in_.peek() != '!') in_.fail_expected("a metadata node");
  if (is_digit(in_.peek(1))) {
    const Name name = in_.read_name();
    return numbered_node(name.offset, name.number);
  }
  const Nested nested(*this);
  if (!is_letter(in_.peek(1))) {
    SmallVector<MetadataId> operands;
    parse_tuple_operands(operands);
    return module_.metadata.tuple(operands);
  }
  if (in_.eat("!DIExpression")) return module_.metadata.expression(parse_expression_elements(false));
  if (in_.eat("!DILocation")) return module_.metadata.create_location(parse_location());
  const MetadataId id = module_.metadata.reserve();
  parse_debug_node(id, false);
  return id;
}

void Parser::parse_node_definition(MetadataId id) {
  saw_typed_metadata_ |= in_.eat("metadata");
  const bool distinct = in_.eat("distinct");
  if (in_.peek() != '!') in_.fail_expected("a metadata node");
  if (in_.eat("!DILocation") || in_.eat("!MDLocation"))
    return module_.metadata.define(id, parse_location(), distinct);
  if (in_.eat("!DIExpression"))
    return module_.metadata.define(id, MetadataKind::kExpression, false,
                                   {.elements = parse_expression_elements(true)});
  if (is_letter(in_.peek(1))) return parse_debug_node(id, distinct);
  SmallVector<MetadataId> operands;
  parse_tuple_operands(operands);
  module_.metadata.define(id, MetadataKind::kTuple, distinct, {.operands = operands});
}

Attachment Parser::parse_attachment() {
  AttachmentKind kind = AttachmentKind::kDbg;
  if (in_.eat("!tbaa")) {
    kind = AttachmentKind::kTbaa;
  } else if (!in_.eat("!dbg")) {
    kind = module_.metadata.attachment_kind(in_.read_metadata_name());
  }
  return {kind, parse_node()};
}

void Parser::parse_tuple_operands(SmallVector<MetadataId>& operands) {
  in_.expect('!');
  in_.expect('{');
  parse_list('}', [&] { operands.push_back(in_.eat("null") ? MetadataId{} : parse_metadata()); });
}

Location Parser::parse_location() {
  const uint32_t start = in_.offset();
  Location location;
  in_.expect('(');
  parse_list(')', [&] {
    if (in_.eat_prefix("line:")) {
      location.line = in_.read_unsigned32();
    } else if (in_.eat_prefix("column:")) {
      location.column = static_cast<uint16_t>(in_.read_unsigned(UINT16_MAX));
    } else if (in_.eat_prefix("scope:")) {
      location.scope = parse_node();
    } else if (in_.eat_prefix("inlinedAt:")) {
      location.inlined_at = in_.eat("null") ? MetadataId{} : parse_node();
      // A node that is not defined yet is checked later, by `upgrade_debug_info`.
      const MetadataKind kind = module_.metadata.kind(location.inlined_at);
      if (kind != MetadataKind::kNull && kind != MetadataKind::kLocation && !symbols_.drops_debug_info)
        Scanner::fail_at(start, "a location can be inlined only at another location");
    } else if (in_.eat_prefix("isImplicitCode:")) {
      location.implicit_code = in_.eat("true");
      if (!location.implicit_code) in_.expect("false");
    } else if (in_.eat_prefix("atomGroup:")) {
      location.atom_group = in_.read_unsigned32();
    } else if (in_.eat_prefix("atomRank:")) {
      location.atom_rank = static_cast<uint8_t>(in_.read_unsigned(UINT8_MAX));
    } else {
      in_.fail_expected("a field of a location, such as 'line:'");
    }
  });
  if (!location.scope) Scanner::fail_at(start, "a location needs a scope");
  return location;
}

}  // namespace theriac
