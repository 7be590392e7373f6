#include "passes/peephole/matcher.h"

#include <array>

#include "analysis/float_modes.h"
#include "base/float.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "ir/views.h"
#include "semantics/fold.h"

namespace theriac::peephole {
namespace {

constexpr uint32_t kMaxIndexWidth = 64;
// The size of an array in bits must fit a word.
constexpr uint32_t kMaxStrideBits = 60;

std::span<const Value> present(const std::array<Value, 3>& operands) {
  return {operands.data(), operands[2] ? 3U : operands[1] ? 2U : 1U};
}

// The formats that the rules are proved for, and those built the same way.
bool is_ieee(const Type& type) {
  return type.is_float() && type.format != FloatFormat::kX87 && type.format != FloatFormat::kPpcDoubleDouble;
}

}  // namespace

Term Matcher::operand(Term parent, uint32_t position) const {
  const InstId id = parent.value.inst();
  if (parent.head == head_of(Opcode::kGetElementPtr)) return step_operand(id, position);
  if (parent.head == head_of(Opcode::kPhi) && fn_.operand_count(id) != 2) return {};
  return term(fn_.operand(id, parent.is_intrinsic() ? argument_position(position) : position));
}

Term Matcher::step_operand(InstId gep, uint32_t position) const {
  if (fn_.operand_count(gep) != 2) return {};
  if (position < 2) return term(fn_.operand(gep, position));
  const TypeId index = type(GepRef(fn_, gep).only_index());
  const Type& element = fn_.types()[fn_[gep].source_element_type()];
  if (index.index() != index_width(fn_[gep].type) || !element.has_fixed_size()) return {};
  const uint64_t size = element.alloc_size();
  if (size == 0 || size >> (index.index() - 1) != 0) return {};
  return Term::integer(integer(index, static_cast<int64_t>(size)), false, size == 1, false);
}

Term Matcher::call_term(InstId call) const {
  const Intrinsic id = intrinsic_of(fn_, call);
  const bool is_pure = only_computes(id) && !fn_.module().call_sites[fn_[call].call().site].bundles;
  return {call, is_pure ? head_of(id) : head_of(Opcode::kCall), 0, fn_[call].flags};
}

Term Matcher::pooled_term(Value constant) const {
  const ConstantPool& constants = fn_.constants();
  const Value lane_value = constants.unsplat(constant);
  if (const std::optional<WideInt> number = constants.integer_value(lane_value)) {
    return Term::integer(constant, number->is_zero(), number->is_one(), number->is_all_ones());
  }
  switch (constants.kind(lane_value)) {
    case ConstantKind::kFloat: return {constant, is_ieee(lane(constant)) ? uint32_t{Term::kReal} : 0U};
    case ConstantKind::kZero: return {constant, lane(constant).is_pointer() ? uint32_t{Term::kNull} : 0U};
    case ConstantKind::kUndef: return {constant, Term::kUndef};
    case ConstantKind::kPoison: return {constant, Term::kPoison};
    default: return {constant};
  }
}

WideInt Matcher::pooled_number(Value constant) const {
  return *fn_.constants().integer_value(fn_.constants().unsplat(constant));
}

uint32_t Matcher::width(Value value) const {
  const TypeId id = type(value);
  return id.index() <= kMaxDirectWidth ? id.index() : static_cast<uint32_t>(lane(value).bits);
}

uint32_t Matcher::precision(Value value) const {
  return is_ieee(lane(value)) ? float_precision(lane(value).format) : 0;
}

bool Matcher::has_kind(Value value, unsigned kinds) const {
  const Type& info = lane(value);
  return (kinds & (info.is_integer() ? 1 : info.is_float() ? 2 : info.is_pointer() ? 4 : 0)) != 0;
}

bool Matcher::is_plain(Value value) const {
  const TypeTable& types = fn_.types();
  const std::optional<SelectRef> select = as<SelectRef>(fn_, value);
  const TypeId from = type(select ? select->condition() : UnaryRef(fn_, value).source());
  const TypeId to = type(value);
  if (from == kI1 && to.index() <= kMaxDirectWidth) return true;
  return types[from].is_vector() == types[to].is_vector() &&
         (!types[to].is_vector() || types[from].count == types[to].count) && !types.is_non_integral(from) &&
         !types.is_non_integral(to) && types[from].kind != TypeKind::kX86Amx &&
         types[to].kind != TypeKind::kX86Amx;
}

bool Matcher::can_bitcast(Value from, Value to) const {
  return type(from) == type(to) || (width(from) == width(to) && has_kind(from, 3) && has_kind(to, 3));
}

bool Matcher::is_native_width(Value value) const {
  const uint32_t bits = width(value);
  return bits == 8 || bits == 16 || bits == 32 || fn_.module().layout().is_native_integer(bits);
}

uint32_t Matcher::index_width(TypeId type) const {
  const TypeTable& types = fn_.types();
  if (!types.is_pointer(type)) return 0;
  const uint32_t width = types.index_width(type);
  return width == types[type].bits && width <= kMaxIndexWidth ? width : 0;
}

bool Matcher::has_invalid_null(Value pointer) const {
  return fn_.types().scalar(type(pointer)) == kPtr && !fn_.attributes().has(Attribute::kNullPointerIsValid);
}

bool Matcher::keeps_subnormals(Value real) const { return theriac::keeps_subnormals(fn_, type(real)); }

// Two edges from one block would need equal operands in each new phi.
bool Matcher::joins_two_blocks(Value phi) const {
  const std::span<const Edge> edges = fn_.predecessors(fn_.block_of(phi));
  return edges.size() == 2 && edges[0].block != edges[1].block;
}

bool Matcher::is_loop_phi(Value value) const {
  if (fn_.op_of(value) != Opcode::kPhi) return false;
  const BlockId block = fn_.block_of(value);
  return std::ranges::any_of(fn_.predecessors(block), [&](Edge edge) {
    return dominators_.preorder_position(edge.block) >= dominators_.preorder_position(block);
  });
}

int64_t Matcher::field(Value value) const {
  const std::span<const Value> path = ExtractValueRef(fn_, value).path();
  return path.size() == 1 ? *fn_.constants().signed_value(path[0]) : -1;
}

bool Matcher::is_real(Value constant, double real) const {
  return constant == this->real(type(constant), real);
}

bool Matcher::is_normal(Value constant) const {
  const Float real(lane(constant).format, *fn_.constants().float_bits(fn_.constants().unsplat(constant)));
  return !real.is_zero() && !real.is_subnormal() && !real.is_infinite() && !real.is_nan();
}

bool Matcher::has_exact_inverse(Value constant) const {
  const FloatFormat format = lane(constant).format;
  const Float size =
      Float(format, *fn_.constants().float_bits(fn_.constants().unsplat(constant))).with_sign(false);
  const WideInt least_normal = WideInt::one_bit(float_width(format), float_precision(format) - 1);
  return !size.is_zero() && size.bits().trailing_zeros() >= float_precision(format) - 1 &&
         size.bits().ult(Float::infinity(format).bits() - least_normal);
}

bool Matcher::is_known(Predicate predicate, Value a, Value b) const {
  return facts_.compare(predicate, a, b).value_or(false);
}

TypeId Matcher::integer_type(uint32_t width) const {
  return fn_.types().with_shape_of(type(root_), fn_.types().integer(width));
}

Value Matcher::real(TypeId type, double real) const {
  const FloatFormat format = fn_.types()[fn_.types().scalar(type)].format;
  const Float number = Float::from_double(real);
  // The second double of a ppc_fp128 is zero.
  return fn_.constants().floating(type, format == FloatFormat::kPpcDoubleDouble
                                            ? number.bits().zext(128)
                                            : number.convert(format).bits());
}

InstId Matcher::place() {
  if (!place_) place_ = fn_[root_].op == Opcode::kPhi ? fn_.first_insertion_point(fn_[root_].block) : root_;
  return place_;
}

Value Matcher::insert(const Operation& operation, std::span<const Value> operands) {
  const Value folded = fold_wrapping(fn_.module(), operation, operands);
  return folded ? folded : Value(Builder(edit_, place()).insert(operation, operands));
}

Value Matcher::build(Opcode op, Flags flags, TypeId type, Value a, Value b, Value c) {
  return insert({op, type, flags}, present({a, b, c}));
}

Value Matcher::build(Predicate predicate, Flags flags, TypeId type, Value a, Value b) {
  const Opcode op = is_float_predicate(predicate) ? Opcode::kFCmp : Opcode::kICmp;
  return insert({op, type, flags, static_cast<uint32_t>(predicate)}, std::array{a, b});
}

Value Matcher::build(Intrinsic id, Flags flags, TypeId type, Value a, Value b, Value c) {
  const std::array arguments{a, b, c};
  if (const Value folded = fold_intrinsic(fn_.module(), id, flags, type, present(arguments))) return folded;
  const InstId call = Builder(edit_, place()).intrinsic(id, type, present(arguments));
  edit_.set_flags(call, flags);
  return call;
}

Value Matcher::resize(Value value, TypeId type) {
  if (this->type(value) == type) return value;
  return build(width(value) < fn_.types()[fn_.types().scalar(type)].bits ? Opcode::kZExt : Opcode::kTrunc,
               Flags::kNone, type, value);
}

Value Matcher::step(Flags flags, Value base, Value index, Value stride) {
  const uint64_t size = number(stride).low_word();
  const TypeId element = size == 1 ? kI8 : fn_.types().array(kI8, size);
  return insert({Opcode::kGetElementPtr, type(base), flags, element.index()}, std::array{base, index});
}

Value Matcher::phi(Value other, Value first, Value second) {
  const InstId id = edit_.create({Opcode::kPhi, type(first)}, {first, second});
  edit_.set_location(id, fn_.location(other.inst()));
  edit_.insert_before(other.inst(), id);
  return id;
}

void Matcher::fix_zero_sign(Value value) {
  if (has(flags(value), Flags::kNoSignedZeros))
    edit_.set_flags(value.inst(), flags(value) & ~Flags::kNoSignedZeros);
}

Value Matcher::add_flags(Flags flags) {
  edit_.set_flags(root_, fn_[root_].flags | flags);
  return root_;
}

bool is_stride(const WideInt& size) {
  return !size.is_zero() && !size.is_negative() && size.active_bits() <= kMaxStrideBits;
}

bool is_shifted_mask(const WideInt& number) {
  return !number.is_zero() &&
         number.leading_zeros() + number.popcount() + number.trailing_zeros() == number.width();
}

}  // namespace theriac::peephole
