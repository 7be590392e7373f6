// Debug nodes and expressions. A node is normally only scanned for its references, and left encoded.
#include <charconv>

#include "compat/upgrade.h"
#include "text/read/parser.h"

namespace theriac {
namespace {

// What the scan of a debug node has to look at.
constexpr auto kStopsScan = [] {
  std::array<bool, 256> stops{};
  for (const char c : std::string_view("()!\"@%;/\0", 9)) stops[static_cast<uint8_t>(c)] = true;
  return stops;
}();

template <typename Number>
std::optional<Number> as_number(std::string_view word) {
  Number number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number) : std::nullopt;
}

// Needs none of the module's symbols, which last only until its bodies are read.
class DebugTextDecoder : Parser {
 public:
  explicit DebugTextDecoder(const ModuleSymbols& no_symbols) : Parser(no_symbols) {}

  void decode(const MetadataNode& node, DebugFields& fields) {
    const std::string_view text = node.body->text;
    scanned_references_ = node.body->operands;
    in_.seek(static_cast<uint32_t>(text.data() + text.find('(') - symbols_.source.text().data()));
    parse_debug_fields(node.debug_kind, fields);
  }
};

}  // namespace

void decode_debug_text(Module& module, const MetadataNode& node, DebugFields& fields) {
  const ModuleSymbols no_symbols{.source = module.origin.source, .module = module};
  DebugTextDecoder(no_symbols).decode(node, fields);
}

SmallVector<uint64_t> Parser::parse_expression_elements(bool may_be_old) {
  SmallVector<uint64_t> elements;
  in_.expect('(');
  parse_list(')', [&] {
    if (!is_letter(in_.peek())) return elements.push_back(in_.read_unsigned());
    const std::string_view word = in_.peek_word();
    std::optional<uint64_t> number = number_of_word(Vocabulary::kOperation, word);
    if (!number) number = number_of_word(Vocabulary::kEncoding, word);
    if (!number) in_.fail_expected("an operation such as 'DW_OP_deref'");
    in_.advance(word.size());
    // Only the spelling tells an old operand from the next operation.
    if (may_be_old && once_took_operand(*number) && in_.peek() == ',') {
      const uint32_t comma = in_.offset();
      in_.advance(1);
      if (is_digit(in_.peek())) return append_old_operation(elements, *number, in_.read_unsigned());
      in_.seek(comma);
    }
    elements.push_back(*number);
  });
  return elements;
}

void Parser::parse_debug_node(MetadataId id, bool distinct) {
  const uint32_t start = in_.offset();
  const char* const first = in_.position();
  const std::string_view name = in_.read_metadata_name();
  if (name == "DIArgList") Scanner::fail_at(start, "'!DIArgList' can only be the operand of a debug record");
  const DebugKind kind = debug_kind_named(name);
  if (kind == DebugKind::kNone)
    Scanner::fail_at(start, "'!" + std::string(name) + "' is not a kind of metadata node");
  if (in_.peek() != '(') in_.fail_expected("'('");

  const uint32_t opening = in_.offset();
  SmallVector<MetadataId, 16> references;
  if (scan_debug_node(references)) {
    module_.metadata.define_encoded(id, kind, distinct, {first, in_.position() + 1}, references);
    return in_.advance(1);
  }
  in_.seek(opening);
  DebugFields fields;
  parse_debug_fields(kind, fields);
  module_.metadata.define(id, kind, distinct, fields);
}

// Goes from the opening parenthesis to the closing one. Returns whether the node can be decoded later.
// It cannot if it names a global or a type, since those may be gone by then, or has a comment in C's style.
bool Parser::scan_debug_node(SmallVector<MetadataId, 16>& references) {
  const std::string_view text = symbols_.source.text();
  const uint32_t opening = in_.offset();
  bool can_wait = true;
  size_t depth = 0;
  for (size_t at = opening; at < text.size(); ++at) {
    const char* const bytes = text.data();
    while (!kStopsScan[static_cast<uint8_t>(bytes[at])]) ++at;
    switch (bytes[at]) {
      case '(': ++depth; break;
      case ')':
        if (--depth > 0) break;
        in_.seek(static_cast<uint32_t>(at));
        return can_wait;
      case '"': at = std::min(text.find('"', at + 1), text.size()); break;
      case ';': at = std::min(text.find('\n', at), text.size()); break;
      case '!':
        if (is_digit(bytes[at + 1])) {
          uint32_t number = UINT32_MAX;
          const char* const end = std::from_chars(bytes + at + 1, bytes + text.size(), number).ptr;
          references.push_back(numbered_node(static_cast<uint32_t>(at), number));
          at = static_cast<size_t>(end - bytes) - 1;
        }
        break;
      default: can_wait = false;
    }
  }
  Scanner::fail_at(opening, "this '(' is never closed");
}

void Parser::parse_debug_fields(DebugKind kind, DebugFields& fields) {
  const std::span<const FieldSchema> schema = schema_of(kind).fields;
  // Fields mostly come in the schema's order, so each search starts where the last one ended.
  size_t position = 0;
  const auto parse_key = [&] {
    const std::string_view word = in_.peek_word();
    for (size_t tried = 0; tried < schema.size(); ++tried) {
      if (position == schema.size()) position = 0;
      const KeySchema& key = schema_of(schema[position++].key);
      if (key.name != word) continue;
      in_.advance(word.size());
      return key;
    }
    in_.fail_expected("a field of '!" + std::string(schema_of(kind).name) + "'");
  };
  in_.expect('(');
  parse_list(')', [&] {
    const KeySchema key = parse_key();
    in_.expect(':');
    fields.push_back({key.key, parse_debug_value(key.vocabulary)});
  });
}

DebugValue Parser::parse_debug_value(Vocabulary vocabulary) {
  if (in_.peek() == '"') return lasting(in_.read_string());
  if (in_.peek() == '!') return parse_metadata();
  if (in_.eat("null")) return MetadataId{};
  if (vocabulary == Vocabulary::kList) {
    SmallVector<MetadataId> operands;
    in_.expect('{');
    parse_list('}', [&] { operands.push_back(in_.eat("null") ? MetadataId{} : parse_metadata()); });
    return module_.metadata.tuple(operands);
  }
  if (vocabulary == Vocabulary::kNone && !is_digit(in_.peek()) && at_type()) return parse_metadata();
  return parse_debug_words(vocabulary);
}

// A number or a word, or several that are joined by `|`.
DebugValue Parser::parse_debug_words(Vocabulary vocabulary) {
  const char* const first = in_.position();
  std::string_view word;
  uint64_t bits = 0;
  bool are_known = true;
  do {
    word = in_.read_word("a value");
    const std::optional<uint64_t> number =
        is_digit(word[0]) ? as_number<uint64_t>(word) : number_of_word(vocabulary, word);
    are_known &= number.has_value();
    bits |= number.value_or(0);
  } while (in_.eat('|'));
  if (are_known) return bits;
  const std::string_view text(first, word.data() + word.size());
  if (const std::optional<int64_t> negative = as_number<int64_t>(text)) return *negative;
  return DebugLiteral{text};
}

}  // namespace theriac
