#include <charconv>

#include "text/read/parser.h"

namespace theriac {
namespace {

// What the scan of a specialized node has to look at.
constexpr auto kStopsScan = [] {
  std::array<bool, 256> stops{};
  for (const char c : std::string_view("()!\"@%;\0", 8)) stops[static_cast<uint8_t>(c)] = true;
  return stops;
}();

}  // namespace

inline MetadataId Parser::numbered_node(uint32_t offset, uint32_t number) {
  const MetadataId id = symbols_.metadata.get(number);
  if (id && !(symbols_.has_incomplete_nodes && symbols_.incomplete_nodes.contains(id))) [[likely]]
    return id;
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
  if (in_.eat("!DIExpression")) return module_.metadata.expression(parse_expression_text());
  if (in_.eat("!DILocation")) return module_.metadata.create_location(parse_location());
  const MetadataId id = module_.metadata.reserve();
  parse_specialized(id, false);
  return id;
}

void Parser::parse_node_definition(MetadataId id) {
  saw_typed_metadata_ |= in_.eat("metadata");
  const bool distinct = in_.eat("distinct");
  if (in_.peek() != '!') in_.fail_expected("a metadata node");
  if (in_.eat("!DILocation") || in_.eat("!MDLocation"))
    return module_.metadata.define(id, parse_location(), distinct);
  if (in_.eat("!DIExpression"))
    return module_.metadata.define(id, MetadataKind::kExpression, false, {.text = parse_expression_text()});
  if (is_letter(in_.peek(1))) return parse_specialized(id, distinct);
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

std::string_view Parser::parse_expression_text() {
  if (in_.peek() != '(') in_.fail_expected("'('");
  const std::string_view text = in_.read_bracketed();
  return text.substr(1, text.size() - 2);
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
      // A node that comes later is judged with the whole module.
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

// The node stays text. All that is needed of it is what it refers to.
void Parser::parse_specialized(MetadataId id, bool distinct) {
  const uint32_t start = in_.offset();
  const char* const first = in_.position();
  const std::string_view name = in_.read_metadata_name();
  if (name == "DIArgList") Scanner::fail_at(start, "'!DIArgList' can only be the operand of a debug record");
  if (!name.starts_with("DI") && name != "GenericDINode")
    Scanner::fail_at(start, "'!" + std::string(name) + "' is not a kind of metadata node");
  if (in_.peek() != '(') in_.fail_expected("'('");

  SmallVector<MetadataId, 16> operands;
  const bool has_names = scan_specialized(operands);
  const std::string_view text(first, in_.position() + 1);
  const auto end = static_cast<uint32_t>(start + text.size());
  const std::vector<MetadataSplice> splices =
      has_names ? find_splices(start, end) : std::vector<MetadataSplice>();
  in_.seek(end);
  module_.metadata.define(id, MetadataKind::kSpecialized, distinct, {text, operands, splices});
}

// Goes from the opening parenthesis to the closing one. Returns whether a global or a type is named.
bool Parser::scan_specialized(SmallVector<MetadataId, 16>& operands) {
  const std::string_view text = symbols_.source.text();
  const uint32_t opening = in_.offset();
  bool has_names = false;
  size_t depth = 0;
  for (size_t at = opening; at < text.size(); ++at) {
    const char* const bytes = text.data();
    while (!kStopsScan[static_cast<uint8_t>(bytes[at])]) ++at;
    switch (bytes[at]) {
      case '(': ++depth; break;
      case ')':
        if (--depth > 0) break;
        in_.seek(static_cast<uint32_t>(at));
        return has_names;
      case '"': at = std::min(text.find('"', at + 1), text.size()); break;
      case ';': at = std::min(text.find('\n', at), text.size()); break;
      case '!':
        if (is_digit(bytes[at + 1])) {
          uint32_t number = UINT32_MAX;
          const char* const end = std::from_chars(bytes + at + 1, bytes + text.size(), number).ptr;
          operands.push_back(numbered_node(static_cast<uint32_t>(at), number));
          at = static_cast<size_t>(end - bytes) - 1;
        }
        break;
      default: has_names = true;
    }
  }
  Scanner::fail_at(opening, "this '(' is never closed");
}

std::vector<MetadataSplice> Parser::find_splices(uint32_t start, uint32_t end) {
  std::vector<MetadataSplice> splices;
  for (in_.seek(start); in_.offset() < end;) {
    const uint32_t offset = in_.offset();
    if (at_type()) {
      const Value value = parse_metadata_constant();
      if (in_.offset() >= end) Scanner::fail_at(offset, "this constant runs past the end of its node");
      splices.push_back({offset - start, in_.offset() - offset, value});
    } else if (!in_.eat('(') && !in_.eat('{')) {
      in_.skip_token();
    }
  }
  return splices;
}

}  // namespace theriac
