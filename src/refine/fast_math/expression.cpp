#include "refine/fast_math/expression.h"

#include <algorithm>

#include "base/float.h"
#include "ir/builder.h"
#include "ir/call.h"

namespace theriac::refine {
namespace {

using Kind = Expression::Kind;

constexpr unsigned kMaxExpressionNodes = 64;

std::span<const Value> arithmetic_operands(const Function& fn, InstId id) {
  return fn[id].op == Opcode::kCall ? CallRef(fn, id).arguments() : fn.operands(id);
}

std::optional<Expression> read_nodes(const Function& fn, Value root, FunctionRef<Value(Value)> as_leaf,
                                     unsigned& count) {
  if (++count > kMaxExpressionNodes) return std::nullopt;
  if (const Value leaf = as_leaf(root)) return Expression{.value = leaf};
  const Kind kind = arithmetic_kind(fn, root);
  if (kind == Kind::kLeaf) return std::nullopt;
  Expression node{kind, fn[root.inst()].flags, {}, root};
  for (const Value operand : arithmetic_operands(fn, root.inst())) {
    std::optional<Expression> part = read_nodes(fn, operand, as_leaf, count);
    if (!part) return std::nullopt;
    node.operands.push_back(std::move(*part));
  }
  return node;
}

Value emit(Builder& builder, const Function& fn, TypeId type, const Expression& node, Editor& edit) {
  if (node.value) return fn.resolve(node.value);
  std::vector<Value> operands;
  operands.reserve(node.operands.size());
  for (const Expression& operand : node.operands) operands.push_back(emit(builder, fn, type, operand, edit));
  if (node.kind == Kind::kFma || node.kind == Kind::kFMulAdd) {
    const InstId call =
        builder.intrinsic(node.kind == Kind::kFma ? Intrinsic::kFma : Intrinsic::kFMulAdd, type, operands);
    edit.set_flags(call, node.flags);
    return call;
  }
  constexpr std::array kOpcodes = {Opcode::kNone, Opcode::kFAdd, Opcode::kFSub,
                                   Opcode::kFMul, Opcode::kFDiv, Opcode::kFNeg};
  return builder.insert({kOpcodes[static_cast<size_t>(node.kind)], type, node.flags}, operands);
}

// The reciprocal of each lane of a constant, if all are normal numbers.
Value reciprocal_of(const Function& fn, Value divisor) {
  ConstantPool& constants = fn.constants();
  const TypeId type = fn.type_of(divisor);
  const TypeId element = fn.types().scalar(type);
  const FloatFormat format = fn.types()[element].format;
  const auto invert = [&](Value lane) {
    const std::optional<WideInt> bits = lane ? constants.float_bits(lane) : std::nullopt;
    if (!bits || !Float(format, *bits).is_computable()) return Value();
    const Float inverse = Float::from_double(1).convert(format) / Float(format, *bits);
    const bool is_normal =
        !inverse.is_nan() && !inverse.is_infinite() && !inverse.is_zero() && !inverse.is_subnormal();
    return is_normal ? constants.floating(element, inverse.bits()) : Value();
  };
  if (constants.kind(divisor) != ConstantKind::kAggregate) {
    const Value lane = invert(constants.unsplat(divisor));
    return lane ? constants.splat(type, lane) : Value();
  }
  std::vector<Value> lanes;
  lanes.reserve(fn.types()[type].count);
  for (uint64_t i = 0; i < fn.types()[type].count; ++i)
    lanes.push_back(invert(constants.element(divisor, i)));
  return std::ranges::count(lanes, Value()) == 0 ? constants.aggregate(type, lanes) : Value();
}

class SimpleRewrites {
 public:
  SimpleRewrites(const Function& fn, InstId root) : fn_(fn), root_(root), kind_(arithmetic_kind(fn, root)) {}

  std::vector<Expression> list() {
    if (kind_ == Kind::kLeaf || kind_ >= Kind::kNeg) return {};
    flags_ = fn_[root_].flags;
    if (kind_ == Kind::kDiv && has(flags_, Flags::kAllowReciprocal)) {
      const Value inverse = reciprocal_of(fn_, fn_.operand(root_, 1));
      const Expression factor =
          inverse ? Expression{.value = inverse} : node(Kind::kDiv, {{.value = one()}, operand(root_, 1)});
      found_.push_back(node(Kind::kMul, {operand(root_, 0), factor}));
    }
    for (const uint32_t position : {0U, 1U}) {
      const Value inner = fn_.operand(root_, position);
      if (arithmetic_kind(fn_, inner) == Kind::kLeaf) continue;
      flags_ = fn_[root_].flags & fn_[inner.inst()].flags;
      add_for_pair(inner.inst(), position);
    }
    return std::move(found_);
  }

 private:
  Expression operand(InstId id, uint32_t position) const { return {.value = fn_.operand(id, position)}; }
  Expression node(Kind kind, std::vector<Expression> operands) const {
    return {kind, flags_, std::move(operands)};
  }
  Value one() const {
    const TypeId type = fn_[root_].type;
    return fn_.constants().floating(
        type, Float::from_double(1).convert(fn_.types()[fn_.types().scalar(type)].format).bits());
  }

  void add_for_pair(InstId inner, uint32_t position) {
    const Kind inner_kind = arithmetic_kind(fn_, inner);
    if (inner_kind >= Kind::kNeg) return;
    const Expression a = operand(inner, 0);
    const Expression b = operand(inner, 1);
    const Expression other = operand(root_, 1 - position);
    if (has(flags_, Flags::kReassoc) && inner_kind == kind_ && (kind_ == Kind::kAdd || kind_ == Kind::kMul))
      found_.push_back(node(kind_, {a, node(kind_, {b, other})}));
    if (has(flags_, Flags::kAllowReciprocal) && inner_kind == Kind::kDiv) {
      if (kind_ == Kind::kDiv && position == 1)
        found_.push_back(node(Kind::kMul, {other, node(Kind::kDiv, {b, a})}));
      if (kind_ == Kind::kMul)
        found_.push_back(node(Kind::kDiv, {other, a.value == one() ? b : node(Kind::kDiv, {b, a})}));
    }
    if (!has(flags_, Flags::kContract) || inner_kind != Kind::kMul ||
        (kind_ != Kind::kAdd && kind_ != Kind::kSub))
      return;
    const auto negated_at = [&](uint32_t subtrahend, const Expression& part) {
      return kind_ == Kind::kSub && position == subtrahend ? node(Kind::kNeg, {part}) : part;
    };
    for (const Kind fused : {Kind::kFma, Kind::kFMulAdd})
      found_.push_back(node(fused, {negated_at(1, a), b, negated_at(0, other)}));
  }

  const Function& fn_;
  InstId root_;
  Kind kind_;
  Flags flags_ = Flags::kNone;
  std::vector<Expression> found_;
};

}  // namespace

bool Expression::any_of(FunctionRef<bool(const Expression&)> test) const {
  return test(*this) ||
         std::ranges::any_of(operands, [&](const Expression& part) { return part.any_of(test); });
}

std::vector<Value> Expression::leaves() const {
  std::vector<Value> all;
  any_of([&](const Expression& node) {
    if (node.is_leaf()) all.push_back(node.value);
    return false;
  });
  return all;
}

Flags Expression::common_flags() const {
  Flags common = is_leaf() || kind == Kind::kNeg ? Flags::kFastMath : flags;
  for (const Expression& operand : operands) common &= operand.common_flags();
  return common;
}

Expression::Kind arithmetic_kind(const Function& fn, Value value) {
  if (!value.is_local() ||
      fn.types()[fn.types().scalar(fn.type_of(value))].format == FloatFormat::kPpcDoubleDouble)
    return Kind::kLeaf;
  switch (fn.op_of(value)) {
    case Opcode::kFAdd: return Kind::kAdd;
    case Opcode::kFSub: return Kind::kSub;
    case Opcode::kFMul: return Kind::kMul;
    case Opcode::kFDiv: return Kind::kDiv;
    case Opcode::kFNeg: return Kind::kNeg;
    default: break;
  }
  const Intrinsic id = intrinsic_of(fn, value);
  if (id != Intrinsic::kFma && id != Intrinsic::kFMulAdd) return Kind::kLeaf;
  return CallRef(fn, value.inst()).has_bundles() ? Kind::kLeaf
         : id == Intrinsic::kFma                 ? Kind::kFma
                                                 : Kind::kFMulAdd;
}

std::optional<Expression> read_expression(const Function& fn, Value root, FunctionRef<Value(Value)> as_leaf) {
  unsigned count = 0;
  return read_nodes(fn, root, as_leaf, count);
}

bool have_same_shape(const Expression& a, const Expression& b) {
  if (a.kind != b.kind || a.is_leaf()) return a.kind == b.kind && a.value == b.value;
  if (std::ranges::equal(a.operands, b.operands, have_same_shape)) return true;
  const bool commutes = a.kind != Kind::kSub && a.kind != Kind::kDiv && a.kind != Kind::kNeg;
  return commutes && have_same_shape(a.operands[0], b.operands[1]) &&
         have_same_shape(a.operands[1], b.operands[0]) &&
         (a.operands.size() == 2 || have_same_shape(a.operands[2], b.operands[2]));
}

void replace_by_expression(Editor& edit, InstId root, const Expression& expression) {
  Builder builder(edit, root);
  const Function& fn = edit.function();
  const Value result = emit(builder, fn, fn[root].type, expression, edit);
  if (!expression.value) edit.set_name(result.inst(), fn.name(root));
  edit.replace(root, result);
}

std::vector<Expression> simple_rewrites(const Function& fn, InstId root) {
  return SimpleRewrites(fn, root).list();
}

}  // namespace theriac::refine
