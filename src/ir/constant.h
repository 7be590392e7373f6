// Constants. The pool gives each one a single form, so that comparing Values compares constants.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/interner.h"
#include "base/wide_int.h"
#include "ir/opcode.h"
#include "ir/type.h"
#include "ir/value.h"

namespace theriac {

enum class ConstantKind : uint8_t {
  kNone,
  kInteger,    // too large for a small Value; `bytes` holds its words
  kFloat,      // `bytes` holds the words of its bit pattern
  kByte,       // a number of a byte type, held in the same way
  kZero,       // `null`, `none`, or the `zeroinitializer` of an array, struct or target type
  kUndef,      //
  kPoison,     //
  kSplat,      // a vector whose lanes all equal operand 0; the zero vector is one
  kAggregate,  // any other vector, array or struct: one operand per element
  kBytes,      // an array of i8 numbers that are not all zero

  kExpression,    // `op`, `flags`, `extra` and operands as in an instruction; `bytes`: a GEP's "inrange(..)"
  kBlockAddress,  // operand 0 is the function; `extra` is the StringId in Block::address_label
  kDsoLocalEquivalent,  // of operand 0
  kNoCfi,               // of operand 0
  kPtrAuth,             // the operands as written
  kInlineAsm,           // `bytes` is all the text after `asm`
  kMetadata,            // `extra` is a MetadataId
};

struct Constant {
  ConstantKind kind = ConstantKind::kNone;
  Opcode op = Opcode::kNone;
  bool mentions_global = false;  // at any depth; set by the pool
  Flags flags = Flags::kNone;
  TypeId type;
  uint32_t extra = 0;
  std::span<const Value> operands;
  std::string_view bytes;
};

// Any thread may use it.
class ConstantPool {
 public:
  explicit ConstantPool(TypeTable& types) : types_(types) {}
  // For the copy of a module.
  ConstantPool(const ConstantPool& other, TypeTable& types)
      : types_(types), constants_(other.constants_), arena_(other.arena_) {}

  const Constant& operator[](Value pooled) const { return constants_[pooled.constant()]; }
  // kNone for a value that is not pooled, and so for a small integer.
  ConstantKind kind(Value value) const {
    return value.is_pooled() ? (*this)[value].kind : ConstantKind::kNone;
  }
  uint32_t size() const { return constants_.size(); }

  Value integer(const WideInt& number);
  // These three make a splat if the type is a vector. The number is truncated or sign-extended.
  Value integer(TypeId type, int64_t number);
  Value integer(TypeId type, const WideInt& number) { return splat(type, integer(number)); }
  Value floating(TypeId type, const WideInt& bits);
  // The same for lanes of any integer, floating-point or byte type.
  Value from_bits(TypeId type, const WideInt& bits);

  Value zero(TypeId type);
  Value undef(TypeId type) { return intern({.kind = ConstantKind::kUndef, .type = type}); }
  Value poison(TypeId type) { return intern({.kind = ConstantKind::kPoison, .type = type}); }
  // The element itself if the type is no vector.
  Value splat(TypeId type, Value element);
  // A vector, array or struct.
  Value aggregate(TypeId type, std::span<const Value> elements);
  // An array of i8.
  Value bytes(std::string_view data);
  // An expression, unfolded.
  Value expression(Opcode op, Flags flags, TypeId type, uint32_t extra, std::span<const Value> operands);
  Value metadata(MetadataId node);
  // For the kinds from kExpression on. Copies the operands and bytes.
  Value intern(const Constant& constant);
  // The constant with other operands.
  Value with_operands(Value pooled, std::span<const Value> operands);

  bool is_poison(Value value) const { return kind(value) == ConstantKind::kPoison; }
  bool is_undef(Value value) const { return kind(value) == ConstantKind::kUndef; }
  bool is_undef_or_poison(Value value) const { return is_undef(value) || is_poison(value); }
  // All bits zero: 0, +0.0, null or zeroinitializer.
  bool is_zero(Value value) const;
  bool is_integer(Value value) const { return value.is_small() || kind(value) == ConstantKind::kInteger; }
  bool mentions_global(Value value) const {
    return value.is_global() || (value.is_pooled() && (*this)[value].mentions_global);
  }

  // The lane of a splat, or else the value itself.
  Value unsplat(Value value) const {
    return kind(value) == ConstantKind::kSplat ? (*this)[value].operands[0] : value;
  }
  // Nothing unless the value is a scalar integer constant.
  std::optional<WideInt> integer_value(Value value) const {
    if (value.is_small()) return WideInt::from_signed(value.small_width(), value.small_number());
    if (kind(value) != ConstantKind::kInteger) return std::nullopt;
    return bit_pattern((*this)[value]);
  }
  // Nothing unless the value is a scalar integer constant that fits when it is read with or without sign.
  std::optional<int64_t> signed_value(Value value) const {
    return value.is_small() ? value.small_number() : pooled_signed_value(value);
  }
  std::optional<uint64_t> unsigned_value(Value value) const;
  // Nothing unless the value is a scalar floating-point constant.
  std::optional<WideInt> float_bits(Value value) const;
  // Of a scalar number of any integer, floating-point or byte type.
  std::optional<WideInt> bits_of(Value value) const;
  // A member, element or lane. None if the value is not a plain constant or the index is out of range.
  Value element(Value aggregate, uint64_t index);

 private:
  WideInt bit_pattern(const Constant& constant) const;
  std::optional<int64_t> pooled_signed_value(Value value) const;
  Value intern_words(ConstantKind kind, TypeId type, const WideInt& bits);

  TypeTable& types_;
  Interner<ConstantId, Constant> constants_;
  Arena arena_;
};

}  // namespace theriac
