// The values of both sides as one graph, in which equal expressions are one node.
//
// An expression means what its instructions would compute, poison and undef included: a variable is a set of
// values, of which each mention sees one. So the builder makes only rewrites that are exact in both
// directions, and `x - x` stays as it is. Whatever is neither an integer of up to 64 bits nor a plain pointer
// is opaque: its operations are known only to be functions of their operands.
#pragma once

#include <array>
#include <deque>
#include <span>
#include <unordered_set>

#include "base/small_vector.h"
#include "ir/intrinsic.h"
#include "ir/type.h"
#include "semantics/operation.h"

namespace theriac::refine::lockstep {

struct Point;
struct Expression;
using Ref = const Expression*;

enum class Kind : uint8_t {
  kNumber,  // `detail`; also the null pointer
  kUndef,
  kPoison,
  kVariable,   // of a pointer, `detail` bytes are known to be there, at an alignment of `limit`
  kOperation,  // `detail` is the predicate or the intrinsic
  kOffset,     // a pointer plus an index times `detail`, with the flags of a `getelementptr`
  kInRange,    // the operand, or poison unless it lies in the range from `detail` up to `limit`
  kAligned,    // the operand, or poison unless it is a multiple of `detail`
  kFrozen,     // one run of `freeze`, which `detail` tells from all others
  kOpaque,     // `detail` tells operations of one opcode apart

  // These two are truth values that occur only as a whole fact or claim.
  kIsDefined,     // the operand is neither poison nor undef
  kIsAccessible,  // it is defined, is aligned to `limit`, and has `detail` bytes in its object
};

// What a variable stands for.
enum class Nature : uint8_t {
  kUnknown,
  kMerged,    // its value depends on the way into its home; `index` is its column there
  kConstant,  // a defined constant of an opaque type
  kInput,     // a result of a load or a call
  kArgument,
  kRestricted,    // a `noalias` argument
  kAllocation,    // the result of a call that is `noalias`
  kSlot,          // `index` is its place among the source's
  kGlobal,        // `index` is its id in the source, if it has one
  kSharedGlobal,  // the same, but another module may define it as an alias
};

struct Expression {
  bool is(Opcode wanted) const { return kind == Kind::kOperation && op == wanted; }
  bool is_number() const { return kind == Kind::kNumber; }
  bool is_number(uint64_t wanted) const { return is_number() && detail == wanted; }
  bool is_promise() const { return kind == Kind::kInRange || kind == Kind::kAligned; }
  bool is_negation() const { return is(Opcode::kXor) && type == kI1 && operands[1]->is_number(1); }
  bool commutes() const;

  Kind kind = Kind::kNumber;
  Opcode op = Opcode::kNone;
  Nature nature = Nature::kUnknown;
  Flags flags = Flags::kNone;
  TypeId type;
  uint32_t index = 0;
  uint64_t detail = 0;
  uint64_t limit = 0;
  SmallVector<Ref, 3> operands;

  uint32_t id = 0;              // greater than those of the operands
  const Point* home = nullptr;  // the latest point that gives one of its variables a value; null for none
  Ref shape = nullptr;          // the same without flags and promises, which refines it
  // Its value for two arbitrary inputs. Only guesses rest on it.
  std::array<uint64_t, 2> fingerprint{};
};

// An address as a pointer and a constant.
struct Place {
  explicit Place(Ref address);

  Ref base;
  int64_t offset = 0;
};

// The pointer that an address is computed from.
Ref root_of(Ref address);

class Expressions {
 public:
  explicit Expressions(uint32_t pointer_width) : pointer_width_(pointer_width) {}

  // Zero for an opaque type.
  uint32_t width(TypeId type) const {
    return type == kPtr ? pointer_width_ : type.index() <= kI64.index() ? type.index() : 0;
  }
  TypeId index_type() const { return TypeId(pointer_width_); }
  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }

  Ref number(TypeId type, uint64_t value);
  Ref truth(bool value) { return number(kI1, value ? 1 : 0); }
  Ref undef(TypeId type) { return intern({.kind = Kind::kUndef, .type = type}); }
  Ref poison(TypeId type) { return intern({.kind = Kind::kPoison, .type = type}); }
  // Unlike any other. The caller may fill in what is known of it.
  Expression* variable(TypeId type, Nature nature, const Point* home);
  Ref frozen(Ref operand, const Point* home);

  Ref operation(Opcode op, Flags flags, TypeId type, uint64_t detail, std::span<const Ref> operands);
  Ref opaque(Opcode op, Flags flags, TypeId type, uint64_t detail, std::span<const Ref> operands);
  Ref binary(Opcode op, Ref a, Ref b) { return operation(op, Flags::kNone, a->type, 0, std::array{a, b}); }
  Ref select(Ref condition, Ref a, Ref b) {
    return operation(Opcode::kSelect, Flags::kNone, a->type, 0, std::array{condition, a, b});
  }
  Ref negation(Ref condition) { return binary(Opcode::kXor, condition, truth(true)); }
  Ref equal(Ref a, Ref b) { return compare(Predicate::kEq, Flags::kNone, a, b); }
  Ref offset(Flags flags, Ref base, Ref index, uint64_t scale);
  Ref offset(Ref base, int64_t bytes) { return offset(Flags::kNone, base, number(index_type(), bytes), 1); }
  Ref in_range(Ref operand, uint64_t low, uint64_t end);
  Ref aligned(Ref operand, Align align);
  Ref is_defined(Ref operand);
  Ref is_accessible(Ref address, uint64_t size, Align align);

  // The same operation with other flags and operands. It must be neither a leaf nor frozen.
  Ref rebuild(Ref original, Flags flags, std::span<const Ref> operands);

 private:
  struct Hash {
    size_t operator()(Ref node) const;
  };
  struct Same {
    bool operator()(Ref a, Ref b) const;
  };

  Ref compare(Predicate predicate, Flags flags, Ref a, Ref b);
  Ref simplify(const Expression& node);
  Ref fold(const Expression& node);
  Ref intern(Expression node);
  Expression* add(Expression node);
  uint64_t sample(const Expression& node, size_t round) const;
  semantics::Operation meaning(const Expression& node) const;

  uint32_t pointer_width_;
  std::deque<Expression> nodes_;
  std::unordered_set<Ref, Hash, Same> index_;
};

// What an operation does to numbers of these widths.
semantics::Operation lane_operation(Opcode op, Flags flags, uint64_t detail, uint32_t operand_width,
                                    uint32_t result_width);

}  // namespace theriac::refine::lockstep
