#include "base/check.h"
#include "base/error.h"
#include "bitcode/attribute_codes.h"
#include "bitcode/write/blocks.h"
#include "text/characters.h"

namespace theriac::bitcode {
namespace {

class ConstantEncoder {
 public:
  explicit ConstantEncoder(const Enumeration& numbers)
      : numbers_(numbers), module_(numbers.module), pool_(module_.constants) {}

  void write(BitWriter& out, const ListedConstant& listed) {
    operands_.clear();
    const ConstantCode code = encode(listed);
    out.record(code, operands_);
  }

 private:
  void add(Value value) { operands_.push_back(numbers_.value(value)); }
  void add_typed(Value value) {
    operands_.push_back(numbers_.types[module_.type_of_constant(value)]);
    add(value);
  }

  ConstantCode encode(const ListedConstant& listed) {
    using enum ConstantKind;
    const Value value = listed.value;
    if (pool_.is_zero(value)) return ConstantCode::kNull;
    if (pool_.is_integer(value)) return encode_integer(*pool_.integer_value(value));
    const Constant& constant = pool_[value];
    switch (constant.kind) {
      case kByte:
        return encode_integer(*pool_.bits_of(value)) == ConstantCode::kInteger ? ConstantCode::kByte
                                                                               : ConstantCode::kWideByte;
      case kUndef: return ConstantCode::kUndef;
      case kPoison: return ConstantCode::kPoison;
      case kFloat: return encode_float(*pool_.float_bits(value), module_.types[constant.type].format);
      case kSplat:
      case kAggregate: return encode_elements(constant);
      case kBytes: append_text(operands_, constant.bytes); return ConstantCode::kString;
      case kExpression: return encode_expression(constant);
      case kInlineAsm: return encode_assembly(constant.bytes, listed.function_type);
      case kBlockAddress:
        add_typed(constant.operands[0]);
        operands_.push_back(numbers_.block(constant));
        return ConstantCode::kBlockAddress;
      case kDsoLocalEquivalent: add_typed(constant.operands[0]); return ConstantCode::kLocalEquivalent;
      case kNoCfi: add_typed(constant.operands[0]); return ConstantCode::kNoCfi;
      case kPtrAuth:
        for (const Value operand : constant.operands) add(operand);
        return operands_.size() == 4 ? ConstantCode::kPtrAuth : ConstantCode::kDeactivatedPtrAuth;
      default: internal_error("a constant has no record in bitcode");
    }
  }

  ConstantCode encode_integer(const WideInt& number) {
    if (number.width() > 64) {
      append_wide_integer(operands_, number);
      return ConstantCode::kWideInteger;
    }
    operands_.push_back(encode_signed(number.signed_value()));
    return ConstantCode::kInteger;
  }

  ConstantCode encode_float(const WideInt& bits, FloatFormat format) {
    const std::span<const uint64_t> words = bits.words();
    operands_.assign(words.begin(), words.end());
    // The first word has the highest 64 bits, and the second the lowest 16.
    if (format == FloatFormat::kX87) operands_ = {words[1] << 48 | words[0] >> 16, words[0] & 0xffff};
    return ConstantCode::kFloat;
  }

  ConstantCode encode_elements(const Constant& constant) {
    const bool is_data = is_plain_data(module_, constant);
    for (const Value element : constant.operands)
      operands_.push_back(is_data ? pool_.bits_of(element)->low_word() : numbers_.value(element));
    if (constant.kind == ConstantKind::kSplat)
      operands_.resize(module_.types[constant.type].count, uint64_t{operands_[0]});
    return is_data ? ConstantCode::kData : ConstantCode::kAggregate;
  }

  // From its text, such as `sideeffect "nop", "~{memory}"`, in which a string holds no bare quote.
  ConstantCode encode_assembly(std::string_view text, TypeId function_type) {
    uint64_t flags = 0;
    for (size_t i = 0; i < kAssemblyFlags.size(); ++i) {
      if (text.substr(0, text.find('"')).find(kAssemblyFlags[i]) != std::string_view::npos)
        flags |= uint64_t{1} << i;
    }
    operands_ = {numbers_.types[function_type], flags};
    for (int strings = 0; strings < 2; ++strings) {
      text.remove_prefix(text.find('"') + 1);
      const std::string bytes = unescaped(text.substr(0, text.find('"')));
      text.remove_prefix(text.find('"') + 1);
      operands_.push_back(bytes.size());
      append_text(operands_, bytes);
    }
    return ConstantCode::kAssembly;
  }

  ConstantCode encode_address(const Constant& constant, Flags flags) {
    operands_.push_back(numbers_.types[TypeId(constant.extra)]);
    ConstantCode code =
        has(flags, Flags::kInBounds) ? ConstantCode::kInBoundsAddress : ConstantCode::kPlainAddress;
    if (numbers_.version >= kAddressFlagsSince) {
      code = constant.bytes.empty() ? ConstantCode::kAddress : ConstantCode::kRangedAddress;
      operands_.push_back(code_of_flags(constant.op, flags));
    }
    if (code == ConstantCode::kRangedAddress) {
      const SmallVector<int64_t> ends = integers_in(constant.bytes);
      if (ends.size() != 2)
        throw InputError(module_.origin.source.first_mention(constant.bytes),
                         "the ends of this range must be integers of 64 bits");
      const uint32_t width = module_.types.index_width(constant.type);
      operands_.push_back(width);
      append_range(operands_, WideInt::from_signed(width, ends[0]), WideInt::from_signed(width, ends[1]));
    }
    for (const Value operand : constant.operands) add_typed(operand);
    return code;
  }

  ConstantCode encode_expression(const Constant& constant) {
    const std::span<const Value> operands = constant.operands;
    const Flags flags = flags_known_to(numbers_.version, constant.op, constant.flags);
    if (is_cast(constant.op)) {
      operands_.push_back(code_in(kCasts, constant.op));
      add_typed(operands[0]);
      return ConstantCode::kCast;
    }
    if (is_binary(constant.op)) {
      operands_ = {code_of_binary(constant.op), numbers_.value(operands[0]), numbers_.value(operands[1])};
      if (flags != Flags::kNone) operands_.push_back(code_of_flags(constant.op, flags));
      return ConstantCode::kBinary;
    }
    switch (constant.op) {
      case Opcode::kGetElementPtr: return encode_address(constant, flags);
      case Opcode::kExtractElement:
        add_typed(operands[0]);
        add_typed(operands[1]);
        return ConstantCode::kExtractElement;
      case Opcode::kInsertElement:
        add(operands[0]);
        add(operands[1]);
        add_typed(operands[2]);
        return ConstantCode::kInsertElement;
      case Opcode::kShuffleVector: {
        const bool keeps_type = module_.type_of_constant(operands[0]) == constant.type;
        keeps_type ? add(operands[0]) : add_typed(operands[0]);
        add(operands[1]);
        add(operands[2]);
        return keeps_type ? ConstantCode::kShuffle : ConstantCode::kResizingShuffle;
      }
      default: internal_error("a constant expression that LLVM has removed is left in the module");
    }
  }

  const Enumeration& numbers_;
  const Module& module_;
  const ConstantPool& pool_;
  Operands operands_;
};

}  // namespace

void write_constants(BitWriter& out, const Enumeration& numbers) {
  if (numbers.constants.empty()) return;
  ConstantEncoder encoder(numbers);
  TypeId last_type;
  out.enter(Block::kConstants);
  for (const ListedConstant& listed : numbers.constants) {
    const TypeId type = numbers.module.type_of_constant(listed.value);
    if (type != std::exchange(last_type, type)) out.record(ConstantCode::kSetType, {numbers.types[type]});
    encoder.write(out, listed);
  }
  out.leave();
}

}  // namespace theriac::bitcode
