// A mask, a truncation or a shift demands only some bits of its operand. Below it, an operation that leaves
// those bits alone is skipped. The instructions between the two are made anew without flags, since their
// other bits change.
#include "ir/builder.h"
#include "ir/views.h"
#include "passes/simplify/shorten.h"
#include "passes/util/expression.h"

namespace theriac::simplify {
namespace {

constexpr unsigned kMaxDemandDepth = 4;

bool carries_upwards(Opcode op) { return op == Opcode::kAdd || op == Opcode::kSub || op == Opcode::kMul; }

class DemandedBits {
 public:
  DemandedBits(Editor& edit, ValueFacts& facts, InstId root)
      : edit_(edit), fn_(edit.function()), facts_(facts), root_(root) {}

  // A copy of the instruction with a simpler operand, which agrees with it on the demanded bits.
  Value with_simpler_operand(InstId id, const WideInt& demanded, unsigned depth) {
    const Opcode op = fn_[id].op;
    const uint32_t count = is_bitwise(op) || carries_upwards(op) ? 2 : 1;
    for (uint32_t i = 0; i < count; ++i) {
      const Value operand = fn_.operand(id, i);
      if (!is_transparent(fn_.op_of(operand))) continue;
      const std::optional<WideInt> needed = demand_on_operand(id, i, demanded);
      const Value simpler =
          needed && !needed->is_all_ones() ? simplify(operand.inst(), *needed, depth) : Value{};
      if (!simpler) continue;
      SmallVector<Value, 2> operands(fn_.operands(id));
      operands[i] = simpler;
      return Builder(edit_, root_).insert({op, fn_[id].type}, operands);
    }
    return {};
  }

 private:
  static bool is_transparent(Opcode op) {
    return is_bitwise(op) || carries_upwards(op) || is_shift(op) || op == Opcode::kTrunc ||
           op == Opcode::kZExt;
  }

  bool may_have_known_bits(Value value) const {
    const Opcode op = fn_.op_of(value);
    return value.is_constant() || op == Opcode::kAnd || op == Opcode::kShl || op == Opcode::kLShr ||
           op == Opcode::kZExt;
  }

  static WideInt with_lower_bits(const WideInt& bits) {
    return WideInt::low_ones(bits.width(), bits.active_bits());
  }

  std::optional<WideInt> demand_on_operand(InstId id, uint32_t position, const WideInt& demanded) const {
    const Opcode op = fn_[id].op;
    if (is_cast(op))
      return demanded.zext(fn_.types().integer_width(fn_.types().scalar(UnaryRef(fn_, id).source_type())));
    if (carries_upwards(op)) return with_lower_bits(demanded);
    const std::optional<WideInt> other = lane_number(fn_, fn_.operand(id, 1 - position));
    if (is_bitwise(op))
      return !other || op == Opcode::kXor ? demanded : demanded & (op == Opcode::kAnd ? *other : ~*other);
    if (!other) return std::nullopt;
    const uint32_t shift = other->clamped(other->width());
    if (op == Opcode::kShl) return demanded.lshr(shift);
    const bool needs_sign = op == Opcode::kAShr && demanded.leading_zeros() < shift;
    return needs_sign ? demanded.shl(shift) | WideInt::signed_min(demanded.width()) : demanded.shl(shift);
  }

  Value simplify(InstId id, const WideInt& demanded, unsigned depth) {
    const Opcode op = fn_[id].op;
    if (is_bitwise(op) || op == Opcode::kAdd || op == Opcode::kSub) {
      const WideInt affecting = is_bitwise(op) ? demanded : with_lower_bits(demanded);
      for (uint32_t kept = 0; kept < (op == Opcode::kSub ? 1U : 2U); ++kept) {
        if (!may_have_known_bits(fn_.operand(id, 1 - kept))) continue;
        const KnownBits other = facts_.known_bits(fn_.operand(id, 1 - kept));
        if ((affecting & ~(op == Opcode::kAnd ? other.ones : other.zeros)).is_zero())
          return fn_.operand(id, kept);
      }
    }
    // A copy in another block might run more often.
    if (depth == kMaxDemandDepth || !fn_.has_one_use(id) || fn_[id].block != fn_[root_].block) return {};
    return with_simpler_operand(id, demanded, depth + 1);
  }

  Editor& edit_;
  const Function& fn_;
  ValueFacts& facts_;
  InstId root_;
};

}  // namespace

Value shorten_by_demanded_bits(Editor& edit, ValueFacts& facts, InstId root) {
  const Function& fn = edit.function();
  // The flags of the root tell about the bits that it discards, which is often worth more than an
  // instruction.
  if (fn[root].flags != Flags::kNone) return {};
  const uint32_t width = fn.types().integer_width(fn.types().scalar(fn[root].type));
  return DemandedBits(edit, facts, root).with_simpler_operand(root, WideInt::all_ones(width), 1);
}

}  // namespace theriac::simplify
