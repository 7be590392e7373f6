// Types and constants.
#include <algorithm>
#include <array>

#include "base/float.h"
#include "base/strings.h"
#include "capi/entry.h"
#include "capi/parcel.h"
#include "text/read/parser.h"

namespace theriac::capi {
namespace {

// Reads a type or a constant that stands alone, with the names of a module that exists already.
class PhraseParser : Parser {
 public:
  explicit PhraseParser(const ModuleSymbols& symbols) : Parser(symbols) {}

  TypeId type() { return at_end(parse_type()); }
  Value constant(TypeId type) {
    const Value value = at_end(parse_constant(type));
    refuse_old_expression();
    if (!is_self_contained(value))
      Scanner::fail_at(0, "inline assembly, block addresses and addresses of intrinsics cannot be made here");
    return value;
  }

 private:
  template <typename T>
  T at_end(T result) const {
    if (!in_.at_end()) in_.fail_expected("the end");
    return result;
  }
  bool is_self_contained(Value value) const {
    if (value.is_global()) return !module_[value.global()].is_intrinsic();
    const ConstantKind kind = constants_.kind(value);
    if (kind == ConstantKind::kInlineAsm || kind == ConstantKind::kBlockAddress) return false;
    return !value.is_pooled() || std::ranges::all_of(constants_[value].operands,
                                                     [&](Value part) { return is_self_contained(part); });
  }
};

template <typename Read>
auto read_phrase(Module& module, const char* text, const Read& read) {
  const SourceFile source("<text>", trimmed(required_text(text, "the text")));
  ModuleSymbols symbols{.source = source, .module = module};
  if (source.text().find('%') != std::string_view::npos) {
    uint32_t number = 0;
    for (const TypeId type : module.types.identified_structs()) {
      const std::string_view name = module.types[type].name;
      symbols.types[Name{.text = name, .number = name.empty() ? number++ : 0}] = type;
    }
  }
  PhraseParser parser(symbols);
  return located_in(source, [&] { return read(parser); });
}

const char* kind_of_type(const Type& type) {
  constexpr std::array kWords = {"",       "integer", "void",   "label",    "metadata",
                                 "token",  "x86_amx", "float",  "byte",     "pointer",
                                 "vector", "array",   "struct", "function", "target"};
  static_assert(kWords.size() == static_cast<size_t>(TypeKind::kTarget) + 1);
  return kWords[static_cast<size_t>(type.kind)];
}

const char* kind_of_constant(const ConstantPool& constants, Value value) {
  if (constants.is_integer(value)) return "integer";
  switch (constants.kind(value)) {
    case ConstantKind::kFloat: return "float";
    case ConstantKind::kBytes: return "bytes";
    case ConstantKind::kZero: return "zero";
    case ConstantKind::kUndef: return "undef";
    case ConstantKind::kPoison: return "poison";
    case ConstantKind::kSplat: return "splat";
    case ConstantKind::kAggregate: return "aggregate";
    case ConstantKind::kExpression: return "expression";
    default: return "other";
  }
}

// A double-double is the sum of two doubles, of which the first is the nearest to it.
double nearest_double(FloatFormat format, const WideInt& bits) {
  if (format == FloatFormat::kPpcDoubleDouble) return std::bit_cast<double>(bits.low_word());
  return Float(format, bits).to_double();
}

WideInt bits_nearest_to(FloatFormat format, double number) {
  if (format == FloatFormat::kPpcDoubleDouble) return {128, std::bit_cast<uint64_t>(number)};
  return Float::from_double(number).convert(format).bits();
}

}  // namespace

extern "C" {

theriac_status theriac_parse_type(theriac_module module, const char* text, theriac_type* type) {
  return guarded([&] {
    clear(type);
    const AtModule at(module);
    *type = at.session().handle(
        read_phrase(at.module(), text, [](PhraseParser& parser) { return parser.type(); }));
  });
}

theriac_status theriac_describe_type(theriac_type type, theriac_type_info** info) {
  return guarded([&] {
    clear(info);
    const AtType at(type);
    const Type& known = at.module().types[at.type];
    const bool has_size = known.has_fixed_size();
    Parcel parcel;
    *info = parcel.release_with(theriac_type_info{
        .text = parcel.text(print_type(at.module(), at.type)),
        .kind = kind_of_type(known),
        .bits = has_size ? known.bits : 0,
        .size = has_size ? known.alloc_size() : 0,
        .alignment = has_size ? known.abi_align.bytes() : 0,
        .count = known.count,
        .element = at.session().handle(known.element),
        .members = parcel.list(known.members, [&](TypeId member) { return at.session().handle(member); }),
        .is_variadic = known.variadic});
  });
}

theriac_status theriac_parse_constant(theriac_type type, const char* text, theriac_value* constant) {
  return guarded([&] {
    clear(constant);
    const AtType at(type);
    if (!at.module().types[at.type].sized)
      misuse("there is no constant of type " + quoted(print_type(at.module(), at.type)));
    *constant = at.session().handle(
        read_phrase(at.module(), text, [&](PhraseParser& parser) { return parser.constant(at.type); }));
  });
}

theriac_status theriac_integer(theriac_type type, int64_t number, theriac_value* constant) {
  return guarded([&] {
    clear(constant);
    const AtType at(type);
    const TypeTable& types = at.module().types;
    const uint32_t width = types.integer_width(types.scalar(at.type));
    const bool fits =
        width >= 64 || (width != 0 && (number < 0 ? number >> (width - 1) == -1 : number >> width == 0));
    if (!fits)
      misuse(std::to_string(number) + " is not a value of type " + quoted(print_type(at.module(), at.type)));
    *constant = at.session().handle(at.module().constants.integer(at.type, number));
  });
}

theriac_status theriac_real(theriac_type type, double number, theriac_value* constant) {
  return guarded([&] {
    clear(constant);
    const AtType at(type);
    const Type& lane = at.module().types[at.module().types.scalar(at.type)];
    if (!lane.is_float()) misuse(quoted(print_type(at.module(), at.type)) + " is not a floating-point type");
    *constant =
        at.session().handle(at.module().constants.floating(at.type, bits_nearest_to(lane.format, number)));
  });
}

theriac_status theriac_describe_constant(theriac_value constant, theriac_constant_info** info) {
  return guarded([&] {
    clear(info);
    const AtValue at(constant);
    if (at.value.is_local() || at.value.is_global()) misuse("this value is not a constant");
    const ConstantPool& constants = at.module().constants;
    const std::optional<int64_t> integer = at.value == kTrue ? 1 : constants.signed_value(at.value);
    const std::optional<WideInt> bits = constants.float_bits(at.value);
    const std::string_view bytes =
        constants.kind(at.value) == ConstantKind::kBytes ? constants[at.value].bytes : "";
    Parcel parcel;
    *info = parcel.release_with(
        theriac_constant_info{.kind = kind_of_constant(constants, at.value),
                              .has_integer = integer.has_value(),
                              .integer = integer.value_or(0),
                              .real = bits ? nearest_double(at.module().types[at.type()].format, *bits) : 0,
                              .bytes = parcel.text(bytes),
                              .size = bytes.size()});
  });
}
}

}  // namespace theriac::capi
