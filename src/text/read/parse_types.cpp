#include "ir/type_rules.h"
#include "text/printer.h"
#include "text/read/keyword_table.h"
#include "text/read/parser.h"

namespace theriac {
namespace {

constexpr auto kTypeWords = [] {
  KeywordTable<TypeId, 64> table;
  table.add("void", kVoid);
  table.add("label", kLabelType);
  table.add("metadata", kMetadataType);
  table.add("token", kTokenType);
  table.add("x86_amx", kX86AmxType);
  for (size_t i = 0; i < kFloatTypeWords.size(); ++i)
    table.add(kFloatTypeWords[i], float_type(FloatFormat(i)));
  return table;
}();

}  // namespace

std::string Parser::quoted(TypeId type) const { return "'" + print_type(module_, type) + "'"; }

bool Parser::at_type() const {
  const std::string_view word = in_.peek_keyword();
  if (word.empty()) return in_.peek() == '%' || in_.peek() == '[' || in_.peek() == '<';
  return word == "ptr" || ((word[0] == 'i' || word[0] == 'b') && is_digit(in_.peek(1))) ||
         kTypeWords.find(word);
}

TypeId Parser::parse_type() {
  const uint32_t start = in_.offset();
  const TypeId type = parse_base_type();
  pointee_ = {};
  const char next = in_.peek();
  return next == '*' || next == '(' || next == 'a' ? parse_type_suffixes(type, start) : type;
}

TypeId Parser::parse_value_type() {
  const uint32_t start = in_.offset();
  const TypeId type = parse_type();
  if (type != kPtr && type.index() > kMaxDirectWidth && !is_value_type(types_[type]))
    Scanner::fail_at(start, "a value cannot have the type " + quoted(type) + " here");
  return type;
}

TypeId Parser::parse_parameter_type() {
  const uint32_t start = in_.offset();
  const TypeId type = parse_type();
  if (type != kPtr && type != kMetadataType && !is_value_type(types_[type]))
    Scanner::fail_at(start, "a parameter cannot have the type " + quoted(type));
  return type;
}

TypeId Parser::parse_member_type() {
  const uint32_t start = in_.offset();
  const TypeId type = parse_value_type();
  if (type == kTokenType) Scanner::fail_at(start, "a token cannot be part of another type");
  return type;
}

TypeId Parser::parse_base_type() {
  switch (in_.peek()) {
    case 'p':
      if (!in_.eat("ptr")) break;
      if (in_.peek() == '*') in_.fail("a pointer to a pointer is just 'ptr'");
      return in_.peek() == 'a' ? types_.pointer(parse_optional_address_space().value_or(0)) : kPtr;
    case 'i':
      if (!is_digit(in_.peek(1))) break;
      return types_.integer(parse_type_width());
    case 'b':
      if (!is_digit(in_.peek(1))) break;
      note_syntax(kByteTypeSince);
      return types_.byte(parse_type_width());
    case '%': {
      const Name name = in_.read_name();
      const TypeId type = symbols_.types.get(name);
      if (!type) {
        Scanner::fail_at(
            name.offset,
            "expected a type, but no type is named " + name.quoted('%') +
                "; define it, or if it is a value or a block, write its type or 'label' before it");
      }
      return type;
    }
    case '[': return parse_sequence_type(']');
    case '<': {
      const uint32_t start = in_.offset();
      in_.advance(1);
      const bool is_struct = in_.peek() == '{';
      in_.seek(start);
      if (!is_struct) return parse_sequence_type('>');
      [[fallthrough]];
    }
    case '{': {
      SmallVector<TypeId> members;
      const bool packed = parse_struct_members(members);
      return types_.structure(members, packed);
    }
    default: break;
  }
  const std::string_view word = in_.peek_keyword();
  if (const std::optional<TypeId> type = kTypeWords.find(word)) {
    in_.advance(word.size());
    return *type;
  }
  if (in_.eat("target")) return parse_target_type();
  if (in_.eat("x86_mmx")) {
    note_syntax(kMmxIsVectorSince);
    return types_.vector(kI64, 1);
  }
  in_.fail_expected("a type");
}

// At the letter of `i32` or `b32`.
uint32_t Parser::parse_type_width() {
  uint32_t width = 0;
  size_t length = 1;
  for (; is_digit(in_.peek(length)) && width <= kMaxIntegerWidth; ++length)
    width = width * 10 + static_cast<uint32_t>(in_.peek(length) - '0');
  if (width == 0 || width > kMaxIntegerWidth)
    in_.fail(std::string(in_.peek() == 'i' ? "an integer" : "a byte") + " type has from 1 to " +
             std::to_string(kMaxIntegerWidth) + " bits");
  in_.advance(length);
  return width;
}

TypeId Parser::parse_type_suffixes(TypeId type, uint32_t start) {
  for (unsigned suffixes = 0; suffixes < kMaxNesting; ++suffixes) {
    if (in_.eat('(')) {
      const Nested nested(*this);
      SmallVector<TypeId> parameters;
      bool variadic = false;
      parse_list(')', [&] {
        if (variadic) in_.fail("nothing can follow '...'");
        variadic = in_.eat("...");
        if (!variadic) parameters.push_back(parse_parameter_type());
      });
      type = function_type(start, type, parameters, variadic);
      pointee_ = {};
    } else if (in_.peek() == '*' || in_.at("addrspace")) {
      if (type == kVoid || type == kLabelType) in_.fail("write 'ptr' for a pointer");
      const uint32_t space = parse_optional_address_space().value_or(0);
      in_.expect('*');
      pointee_ = std::exchange(type, types_.pointer(space));
      saw_typed_pointer_ = true;
    } else {
      return type;
    }
  }
  Scanner::fail_at(start, "this type is nested too deeply");
}

TypeId Parser::function_type(uint32_t offset, TypeId result, std::span<const TypeId> parameters,
                             bool variadic) {
  if (result != kVoid && !is_value_type(types_[result]))
    Scanner::fail_at(offset, "a function cannot return " + quoted(result));
  return types_.function(result, parameters, variadic);
}

TypeId Parser::parse_sequence_type(char closing) {
  const Nested nested(*this);
  const uint32_t start = in_.offset();
  const bool is_vector = closing == '>';
  in_.advance(1);
  const bool scalable = is_vector && in_.eat("vscale");
  if (scalable) in_.expect("x");
  const uint64_t count = in_.read_unsigned(is_vector ? kMaxVectorLength : UINT64_MAX);
  in_.expect("x");
  const TypeId element = parse_member_type();
  in_.expect(closing);
  if (!is_vector) return types_.array(element, count);

  const Type& lane = types_[element];
  if (count == 0) Scanner::fail_at(start, "a vector needs at least one element");
  if (!lane.is_integer() && !lane.is_byte() && !lane.is_float() && !lane.is_pointer() &&
      lane.kind != TypeKind::kTarget)
    Scanner::fail_at(start, "a vector cannot hold " + quoted(element));
  return types_.vector(element, count, scalable);
}

bool Parser::parse_struct_members(SmallVector<TypeId>& members) {
  const Nested nested(*this);
  const bool packed = in_.eat('<');
  in_.expect('{');
  parse_list('}', [&] { members.push_back(parse_member_type()); });
  if (packed) in_.expect('>');
  return packed;
}

TypeId Parser::parse_target_type() {
  const Nested nested(*this);
  in_.expect('(');
  const std::string_view name = in_.read_string();
  SmallVector<TypeId> parameters;
  SmallVector<uint64_t> integers;
  while (in_.eat(',')) {
    if (is_digit(in_.peek()) || !integers.empty()) {
      integers.push_back(in_.read_unsigned32());
    } else {
      parameters.push_back(parse_type());
    }
  }
  in_.expect(')');
  return types_.target(name, parameters, integers);
}

}  // namespace theriac
