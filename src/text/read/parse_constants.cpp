#include "compat/old_expressions.h"
#include "ir/type_rules.h"
#include "text/float_literal.h"
#include "text/read/parser.h"

namespace theriac {
namespace {

// An array of `b8` if that is the element, and otherwise of `i8`.
Value string_constant(Module& module, TypeId element, std::string_view text) {
  if (!module.types[element].is_byte() || module.types[element].bits != 8)
    return module.constants.bytes(text);
  std::vector<Value> elements;
  for (const char c : text)
    elements.push_back(module.constants.from_bits(element, WideInt(8, static_cast<uint8_t>(c))));
  return module.constants.aggregate(module.types.array(element, text.size()), elements);
}

}  // namespace

void Parser::fail_type(uint32_t offset, std::string_view what, TypeId actual, TypeId expected) const {
  Scanner::fail_at(offset, std::string(what) + " has the type " + quoted(actual) + ", but " +
                               quoted(expected) + " is expected");
}

TypeId Parser::checked_type(uint32_t offset, const Function* fn, const Operation& operation,
                            std::span<const Value> operands) {
  const Typing typing = type_of_operation(module_, fn, operation, operands);
  if (typing.error != nullptr)
    Scanner::fail_at(offset, "'" + std::string(opcode_name(operation.op)) + "' " + typing.error);
  return typing.type;
}

GlobalId Parser::parse_global_reference() {
  if (in_.peek() != '@') in_.fail_expected("the name of a global");
  const Name name = in_.read_name();
  const GlobalId id = find_global(name);
  if (!id) Scanner::fail_at(name.offset, name.quoted('@') + " is not defined or declared");
  return id;
}

// No name holds a zero byte, so a numbered label cannot collide with a named one.
StringId Parser::address_label(const Name& label) {
  return module_.strings.intern(label.is_numbered() ? '\0' + std::to_string(label.number)
                                                    : std::string(label.text));
}

Value Parser::parse_constant(TypeId type) {
  const char first = in_.peek();
  if (is_digit(first) || first == '-' || first == '+') {
    if (types_.integer_width(type) != 0) return parse_integer(type);
    return types_[type].is_byte() ? parse_byte(type) : parse_float(type);
  }
  if (first == '[' || first == '{' || first == '<') return parse_aggregate(type);
  if (first == '%') in_.fail("a constant cannot use a local value");
  const uint32_t start = in_.offset();
  const Value value = first == '@' ? Value(parse_global_reference()) : parse_word_constant(type);
  check_type(start, "this constant", module_.type_of_constant(value), type);
  return value;
}

Value Parser::parse_integer(TypeId type) {
  constexpr size_t kSafeDigits = 18;
  const size_t first = in_.peek() == '-' ? 1 : 0;
  size_t length = first;
  uint64_t magnitude = 0;
  while (is_digit(in_.peek(length)))
    magnitude = magnitude * 10 + static_cast<uint64_t>(in_.peek(length++) - '0');
  if (length == first || length > kSafeDigits || is_in(in_.peek(length), kNameCharacter))
    return parse_wide_integer(type);
  in_.advance(length);
  const uint32_t width = types_.integer_width(type);
  const int64_t number = sign_extend(first != 0 ? 0 - magnitude : magnitude, std::min(width, 64U));
  return Value::fits_small(width, number) ? Value::small(width, number) : constants_.integer(type, number);
}

Value Parser::parse_wide_integer(TypeId type) {
  const uint32_t width = types_.integer_width(type);
  const std::string_view word = in_.peek_word();
  std::optional<WideInt> number;
  if (width != 0)
    number = word.starts_with("u0x") || word.starts_with("s0x") ? WideInt::parse_hex(width, word.substr(3))
                                                                : WideInt::parse_decimal(width, word);
  if (!number) in_.fail_expected("a constant of type " + quoted(type));
  // In `s0x`, the highest set bit is the sign.
  if (word[0] == 's' && !number->is_zero()) number = number->trunc(number->active_bits()).sext(width);
  in_.advance(word.size());
  return constants_.integer(*number);
}

Value Parser::parse_byte(TypeId type) {
  const TypeId integer = types_.integer(static_cast<uint32_t>(types_[type].bits));
  return constants_.from_bits(type, *constants_.integer_value(parse_integer(integer)));
}

Value Parser::parse_float(TypeId type) {
  if (!types_[type].is_float()) in_.fail_expected("a constant of type " + quoted(type));
  size_t length = 0;
  while (is_in(in_.peek(length), kNameCharacter) || in_.peek(length) == '+') ++length;
  // The payload of a NaN stands in parentheses.
  if (in_.peek(length) == '(') {
    ++length;
    while (is_in(in_.peek(length), kNameCharacter)) ++length;
    if (in_.peek(length) == ')') ++length;
  }
  const ParsedFloat parsed = parse_float_literal(types_[type].format, {in_.position(), length});
  switch (parsed.fault) {
    using enum ParsedFloat::Fault;
    case kNone: break;
    case kMalformed: in_.fail_expected("a floating-point constant");
    case kNoPoint: in_.fail("a floating-point constant needs a decimal point");
    case kInexact: in_.fail("the type " + quoted(type) + " cannot hold exactly this constant");
    case kOutOfRange: in_.fail("this constant is outside the range of the type " + quoted(type));
    case kWrongDigitCount:
      in_.fail("the bits of the type " + quoted(type) + " take " + std::to_string(types_[type].bits / 4) +
               " digits");
  }
  note_syntax(parsed.since);
  in_.advance(length);
  return constants_.floating(type, parsed.bits);
}

Value Parser::parse_aggregate(TypeId type) {
  const Nested nested(*this);
  const uint32_t start = in_.offset();
  const Type& info = types_[type];
  const bool angled = in_.eat('<');
  const char closing = in_.eat('{') ? '}' : (!angled && in_.eat('[')) ? ']' : '>';
  const bool fits = closing == '}'   ? info.is_struct() && !info.opaque && info.packed == angled
                    : closing == ']' ? info.is_array()
                                     : info.is_fixed_vector();
  if (!fits) Scanner::fail_at(start, "these brackets cannot hold a constant of type " + quoted(type));

  SmallVector<Value> elements;
  parse_list(closing, [&] {
    const uint32_t offset = in_.offset();
    if (elements.size() == info.element_count()) in_.fail("this is one element too many for " + quoted(type));
    const TypeId element = parse_type();
    check_type(offset, "this element", element, info.element_at(elements.size()));
    elements.push_back(parse_constant(element));
  });
  if (angled && closing == '}') in_.expect('>');
  if (elements.size() != info.element_count())
    Scanner::fail_at(start, "this constant has too few elements for " + quoted(type));
  // As in LLVM, `[]` is poison. It has no bytes that could differ from zeros.
  return closing == ']' && elements.empty() ? constants_.poison(type) : constants_.aggregate(type, elements);
}

Value Parser::parse_word_constant(TypeId type) {
  const Type& info = types_[type];
  if (in_.eat("null")) return constants_.zero(info.is_pointer() ? type : kPtr);
  if (in_.eat("true")) return kTrue;
  if (in_.eat("false")) return kFalse;
  if (in_.eat("none")) return constants_.zero(kTokenType);
  if (in_.eat("poison")) return constants_.poison(type);
  if (in_.eat("undef")) return constants_.undef(type);
  if (in_.eat("zeroinitializer")) return constants_.zero(type);
  if (in_.eat("c")) return string_constant(module_, info.element, unescaped(in_.read_raw_string()));
  if (in_.peek() != '\0' && in_.peek(1) == '0' && in_.peek(2) == 'x') {
    if (in_.peek() == 'f') return parse_float(type);
    if (in_.peek() == 'u' || in_.peek() == 's')
      return info.is_byte() ? parse_byte(type) : parse_wide_integer(type);
  }
  if (info.is_vector() && in_.eat("splat")) {
    note_syntax(kSplatSince);
    const Nested nested(*this);
    in_.expect('(');
    const uint32_t start = in_.offset();
    const Value element = parse_typed_constant();
    check_type(start, "this element", module_.type_of_constant(element), info.element);
    in_.expect(')');
    return constants_.splat(type, element);
  }
  if (find_opcode(in_.peek_keyword())) return parse_expression();
  if (const Value special = parse_special_constant()) return special;
  in_.fail_expected("a value of type " + quoted(type));
}

Value Parser::parse_special_constant() {
  const Nested nested(*this);
  const uint32_t start = in_.offset();
  if (in_.eat("asm")) return parse_inline_asm();
  Constant constant;
  SmallVector<Value> operands;
  if (in_.eat("blockaddress")) {
    in_.expect('(');
    const GlobalId function = parse_global_reference();
    if (!module_[function].is_function() || !module_[function].is_definition)
      Scanner::fail_at(start, "'blockaddress' needs a function with a body");
    in_.expect(',');
    if (in_.peek() != '%') in_.fail_expected("a label");
    constant = {.kind = ConstantKind::kBlockAddress, .extra = address_label(in_.read_name()).index()};
    operands.push_back(function);
    in_.expect(')');
  } else if (in_.eat("ptrauth")) {
    constant.kind = ConstantKind::kPtrAuth;
    in_.expect('(');
    parse_list(')', [&] { operands.push_back(parse_typed_constant()); });
    refuse_old_expression();
    if (operands.size() < 2) Scanner::fail_at(start, "'ptrauth' needs a pointer and a key");
  } else {
    if (in_.eat("no_cfi")) {
      constant.kind = ConstantKind::kNoCfi;
    } else if (in_.eat("dso_local_equivalent")) {
      constant.kind = ConstantKind::kDsoLocalEquivalent;
    } else {
      return {};
    }
    operands.push_back(parse_global_reference());
  }
  constant.type = module_.type_of_constant(operands[0]);
  constant.operands = operands;
  return constants_.intern(constant);
}

Value Parser::parse_inline_asm() {
  std::string text;
  for (const std::string_view keyword : {"sideeffect", "alignstack", "inteldialect", "unwind"}) {
    if (in_.eat(keyword)) text.append(keyword).append(" ");
  }
  text.append("\"").append(in_.read_raw_string()).append("\", \"");
  in_.expect(',');
  text.append(in_.read_raw_string()).append("\"");
  return constants_.intern({.kind = ConstantKind::kInlineAsm, .type = kPtr, .bytes = text});
}

Value Parser::parse_expression() {
  const Nested nested(*this);
  const uint32_t start = in_.offset();
  const std::string_view word = in_.peek_keyword();
  const std::optional<Opcode> op = find_opcode(word);
  if (!op) in_.fail_expected("a constant");
  if (!is_pure(*op) || op == Opcode::kFreeze)
    in_.fail("'" + std::string(word) + "' cannot be part of a constant or operand; make it an instruction");
  in_.advance(word.size());
  const Flags flags = parse_flags(*op);
  if (op == Opcode::kGetElementPtr) return parse_address_expression(start, flags);

  Operation operation{.op = *op};
  if (is_compare(*op)) operation.extra = static_cast<uint32_t>(parse_predicate(*op));
  const std::optional<uint32_t> outer = old_expression_;
  SmallVector<Value> operands;
  if (in_.peek() != '(')
    Scanner::fail_at(start, "an instruction cannot be an operand; give it a line and a name of its own");
  in_.expect('(');
  do {
    const bool is_index = (op == Opcode::kExtractValue || op == Opcode::kInsertValue) && is_digit(in_.peek());
    operands.push_back(is_index ? constants_.integer(kI32, in_.read_unsigned32()) : parse_typed_constant());
  } while (in_.eat(','));
  if (is_cast(*op)) {
    in_.expect("to");
    operation.type = parse_value_type();
  }
  in_.expect(')');
  const TypeId type = checked_type(start, nullptr, operation, operands);
  // Casts between typed pointers have nothing left to do.
  if (op == Opcode::kBitCast && type == module_.type_of_constant(operands[0])) return operands[0];
  const Value expression = constants_.expression(*op, flags, type, operation.extra, operands);
  if (is_constant_opcode(*op)) return expression;
  if (const Value folded = fold_old_expression(module_, expression)) return folded;
  old_expression_ = outer.value_or(start);
  return expression;
}

void Parser::refuse_old_expression() const {
  if (old_expression_) Scanner::fail_at(*old_expression_, kOldExpressionError);
}

Value Parser::parse_address_expression(uint32_t start, Flags flags) {
  std::string range;
  if (in_.eat("inrange")) {
    note_syntax(kInRangeSince);
    in_.expect('(');
    range.append("inrange(").append(in_.read_word("an offset")).append(", ");
    in_.expect(',');
    range.append(in_.read_word("an offset")).append(")");
    in_.expect(')');
  }
  in_.expect('(');
  TypeId element = parse_type();
  SmallVector<Value> operands;
  if (pointee_ && in_.peek() != ',') {
    const TypeId pointer = std::exchange(element, pointee_);
    operands.push_back(parse_constant(pointer));
  }
  while (in_.eat(',')) {
    in_.eat("inrange");  // a hint that stood before an index until LLVM 19
    operands.push_back(parse_typed_constant());
  }
  in_.expect(')');
  const Operation operation{.op = Opcode::kGetElementPtr, .extra = element.index()};
  return constants_.intern({.kind = ConstantKind::kExpression,
                            .op = operation.op,
                            .flags = flags,
                            .type = checked_type(start, nullptr, operation, operands),
                            .extra = operation.extra,
                            .operands = operands,
                            .bytes = range});
}

}  // namespace theriac
