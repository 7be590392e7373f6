// What the generated decision trees call: a view of the operands around a root, and a way to build.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "analysis/value_facts.h"
#include "cfg/dominators.h"
#include "ir/editor.h"

namespace theriac::peephole {

// The head of a term is one number that tells opcodes, comparisons, kinds of constants and intrinsics apart,
// so that one switch does. The numbers are given out in that order.
inline constexpr uint32_t kFirstPredicateHead = kOpcodeCount;
inline constexpr uint32_t kFirstConstantHead = kFirstPredicateHead + kPredicateCount;
inline constexpr uint32_t kConstantKinds = 5;
inline constexpr uint32_t kFirstIntrinsicHead = kFirstConstantHead + kConstantKinds;
inline constexpr unsigned kHeadBits = 9;
static_assert(kFirstIntrinsicHead + kIntrinsicCount <= 1U << kHeadBits);

constexpr uint32_t head_of(Opcode op) { return static_cast<uint32_t>(op); }
constexpr uint32_t head_of(Predicate predicate) {
  return kFirstPredicateHead + static_cast<uint32_t>(predicate);
}
constexpr uint32_t head_of(Intrinsic id) { return kFirstIntrinsicHead + static_cast<uint32_t>(id); }

// A value, with all that a decision tree tests first.
struct Term {
  // The heads of constants. A vector has that of its lanes if they are all the same.
  enum : uint8_t { kInteger = kFirstConstantHead, kReal, kNull, kUndef, kPoison };
  static_assert(kPoison + 1 == kFirstIntrinsicHead);
  // The traits of an integer constant.
  static constexpr uint32_t kZero = 1;
  static constexpr uint32_t kOne = 2;
  static constexpr uint32_t kAllOnes = 4;

  // GCC 12 cannot fill bit-fields that have initializers from a list in braces.
  Term(Value of = {}, uint32_t its_head = 0, uint32_t its_traits = 0, Flags its_flags = Flags::kNone)
      : value(of), head(its_head), traits(its_traits), flags(its_flags) {}

  static Term integer(Value constant, bool is_zero, bool is_one, bool is_all_ones) {
    return {constant, kInteger,
            (is_zero ? kZero : 0U) | (is_one ? kOne : 0U) | (is_all_ones ? kAllOnes : 0U)};
  }

  bool has(Flags wanted) const { return theriac::has(flags, wanted); }
  bool is_intrinsic() const { return head >= kFirstIntrinsicHead; }
  bool is_zero() const { return (traits & kZero) != 0; }
  bool is_one() const { return (traits & kOne) != 0; }
  bool is_all_ones() const { return (traits & kAllOnes) != 0; }

  Value value;
  uint32_t head : kHeadBits;
  uint32_t traits : 3;
  Flags flags : kFlagBits;
};
static_assert(sizeof(Term) == 8, "a term travels in one register");

class Matcher {
 public:
  Matcher(Editor& edit, ValueFacts& facts, const DominatorTree& dominators, InstId root)
      : edit_(edit), fn_(edit.function()), facts_(facts), dominators_(dominators), root_(root) {}

  Term term(Value value) const {
    if (value.is_local()) {
      const Inst& inst = fn_[value.inst()];
      if (inst.op == Opcode::kCall) return call_term(value.inst());
      return {value, is_compare(inst.op) ? head_of(inst.predicate()) : head_of(inst.op), 0, inst.flags};
    }
    if (!value.is_small()) return pooled_term(value);
    const int64_t number = value.small_number();
    return Term::integer(value, number == 0, number == 1 || value == kTrue, number == -1);
  }
  // The operand at the position, or a call's argument of that index. The third operand of a getelementptr is
  // the size of its elements, if it is a step in the sense of rules/rule.h. What does not exist has no head.
  Term operand(Term parent, uint32_t position) const;

  const Function& function() const { return fn_; }
  ValueFacts& facts() const { return facts_; }
  TypeId type(Value value) const { return fn_.type_of(value); }
  Flags flags(Value value) const { return fn_[value.inst()].flags; }
  bool has_one_use(Value value) const { return fn_.has_one_use(value); }
  // The bits of one lane, and of a float's significand.
  uint32_t width(Value value) const;
  uint32_t precision(Value value) const;
  // `kinds` has 1 for integers, 2 for floats and 4 for pointers. Any other type is of no kind.
  bool has_kind(Value value, unsigned kinds) const;
  // Whether a select or cast works lane by lane, on plain bits.
  bool is_plain(Value value) const;
  bool can_bitcast(Value from, Value to) const;
  bool is_native_width(Value value) const;
  // Zero unless the type is one pointer, all of whose bits an offset can change.
  uint32_t index_width(TypeId type) const;
  bool has_invalid_null(Value pointer) const;
  bool keeps_subnormals(Value real) const;

  bool joins_two_blocks(Value phi) const;
  bool share_block(Value a, Value b) const { return fn_.block_of(a) == fn_.block_of(b); }
  bool is_above(Value value, Value phi) const {
    return dominators_.is_available_in(value, fn_.block_of(phi));
  }
  bool is_loop_phi(Value value) const;
  // The index of an extractvalue that has only one.
  int64_t field(Value value) const;

  WideInt number(Value constant) const {
    return constant.is_small() ? WideInt::from_signed(constant.small_width(), constant.small_number())
                               : pooled_number(constant);
  }
  bool is_real(Value constant, double real) const;
  bool is_normal(Value constant) const;
  bool has_exact_inverse(Value constant) const;
  bool masked_is_zero(Value value, const WideInt& mask) const {
    return (mask & ~facts_.known_bits(value).zeros).is_zero();
  }
  bool masked_is_ones(Value value, const WideInt& mask) const {
    return (mask & ~facts_.known_bits(value).ones).is_zero();
  }
  bool has_more_sign_bits(Value value, const WideInt& count) const {
    return count.clamped(count.width()) < facts_.sign_bits(value);
  }
  bool never_wraps(Opcode op, Flags flag, Value a, Value b) const {
    return facts_.never_wraps(op, flag, a, b);
  }
  bool is_known(Predicate predicate, Value a, Value b) const;

  // The type with integers of that width, and as many lanes as the root has.
  TypeId integer_type(uint32_t width) const;
  Value integer(TypeId type, int64_t number) const { return fn_.constants().integer(type, number); }
  Value integer(TypeId type, const WideInt& number) const { return fn_.constants().integer(type, number); }
  static Value flag_argument(const WideInt& bit) { return Value::boolean(!bit.is_zero()); }
  Value real(TypeId type, double real) const;
  Value zero(TypeId type) const { return fn_.constants().zero(type); }
  Value undef(TypeId type) const { return fn_.constants().undef(type); }
  Value poison(TypeId type) const { return fn_.constants().poison(type); }

  // Each `build` inserts an instruction before the root, unless it folds to a constant.
  Value build(Opcode op, Flags flags, TypeId type, Value a, Value b = {}, Value c = {});
  Value build(Predicate predicate, Flags flags, TypeId type, Value a, Value b);
  Value build(Intrinsic id, Flags flags, TypeId type, Value a, Value b = {}, Value c = {});
  Value resize(Value value, TypeId type);
  Value step(Flags flags, Value base, Value index, Value stride);
  // A phi in the block of the other.
  Value phi(Value other, Value first, Value second);
  Value add_flags(Flags flags);
  // Takes `nsz` from an instruction.
  void fix_zero_sign(Value value);

  bool finish(uint32_t rule, Value result) {
    rule_ = rule;
    result_ = result;
    return true;
  }
  uint32_t rule() const { return rule_; }
  Value result() const { return result_; }

 private:
  Term call_term(InstId call) const;
  Term step_operand(InstId gep, uint32_t position) const;
  Term pooled_term(Value constant) const;
  WideInt pooled_number(Value constant) const;
  const Type& lane(Value value) const { return fn_.types()[fn_.types().scalar(type(value))]; }
  InstId place();
  Value insert(const Operation& operation, std::span<const Value> operands);

  Editor& edit_;
  const Function& fn_;
  ValueFacts& facts_;
  const DominatorTree& dominators_;
  InstId root_;
  InstId place_;
  uint32_t rule_ = 0;
  Value result_;
};

bool is_shifted_mask(const WideInt& number);
// Whether a new getelementptr may have elements of this size.
bool is_stride(const WideInt& size);

// Generated.
bool match(Matcher& m, Term t);
std::span<const std::string_view> rule_names();

}  // namespace theriac::peephole
