// Replaces shifts, masks and `or`s that together reverse the bytes or the bits of one number by `llvm.bswap`
// or `llvm.bitreverse`.
//
// The new call is poison only if that number is, and then so was the old result.
#include "analysis/linear_bits.h"
#include "ir/builder.h"
#include "ir/call.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

// Enough for an `or` of 64 single bits, one after the other.
constexpr unsigned kMaxDepth = 72;

// A value in terms of the bits of one other value. A constant has no source.
struct Wiring {
  Value source;
  LinearBits bits;
};

struct Reversal {
  InstId root;
  Intrinsic intrinsic;
  Value source;
};

class ReversalFinder {
 public:
  explicit ReversalFinder(const Function& fn) : fn_(fn) {}

  std::optional<Reversal> reversal_at(InstId id) {
    if (!joins_bits(id) || width_of(id) % 8 != 0) return std::nullopt;
    const Wiring wiring = wiring_of(id, 0);
    if (!wiring.source || wiring.source == id || fn_.type_of(wiring.source) != fn_[id].type)
      return std::nullopt;
    const LinearBits source = LinearBits::unknown(width_of(id), 0);
    if (wiring.bits == source.reversed(1)) return Reversal{id, Intrinsic::kBitReverse, wiring.source};
    if (width_of(id) % 16 == 0 && wiring.bits == source.reversed(8) &&
        intrinsic_of(fn_, id) != Intrinsic::kByteSwap)
      return Reversal{id, Intrinsic::kByteSwap, wiring.source};
    return std::nullopt;
  }

 private:
  // Zero unless the value is an integer that LinearBits can hold.
  uint32_t width_of(Value value) const {
    const uint32_t width = fn_.types().integer_width(fn_.type_of(value));
    return width <= LinearBits::kMaxWidth ? width : 0;
  }

  bool joins_bits(InstId id) const {
    const Inst& inst = fn_[id];
    if (inst.op == Opcode::kOr) return inst.has(Flags::kDisjoint) && width_of(id) != 0;
    if (inst.op != Opcode::kCall) return false;
    const Intrinsic intrinsic = intrinsic_of(fn_, id);
    return (intrinsic == Intrinsic::kFshl || intrinsic == Intrinsic::kByteSwap) && width_of(id) != 0;
  }

  bool moves_bits(InstId id) const {
    const Opcode op = fn_[id].op;
    if (op == Opcode::kAnd || op == Opcode::kShl || op == Opcode::kLShr)
      return fn_.operand(id, 1).is_constant();
    return op == Opcode::kZExt || op == Opcode::kTrunc || joins_bits(id);
  }

  // What is not made of the bits of one other value is its own source.
  Wiring wiring_of(Value value, unsigned depth) {
    const uint32_t width = width_of(value);
    if (const std::optional<WideInt> number = fn_.constants().integer_value(value))
      return {{}, {width, number->low_word()}};
    const auto itself = [&] { return Wiring{value, LinearBits::unknown(width, 0)}; };
    if (!value.is_local() || depth == kMaxDepth || !moves_bits(value.inst())) return itself();
    if (const Wiring* known = wirings_.find(value.inst())) return *known;
    const std::optional<Wiring> wiring = through_operands(value.inst(), depth + 1);
    return *wirings_.insert(value.inst(), wiring ? *wiring : itself()).first;
  }

  std::optional<Wiring> through_operands(InstId id, unsigned depth) {
    Value source;
    std::vector<LinearBits> operands;
    for (const Value operand :
         fn_[id].op == Opcode::kCall ? CallRef(fn_, id).arguments() : fn_.operands(id)) {
      if (width_of(operand) == 0) return std::nullopt;
      const Wiring wiring = wiring_of(operand, depth);
      if (source && wiring.source && source != wiring.source) return std::nullopt;
      if (wiring.source) source = wiring.source;
      operands.push_back(wiring.bits);
    }
    const std::optional<LinearBits> bits = LinearBits::of(fn_, id, operands);
    return bits ? std::optional(Wiring{source, *bits}) : std::nullopt;
  }

  const Function& fn_;
  HashMap<InstId, Wiring> wirings_;
};

}  // namespace

void run_bit_idioms(PassContext& context) {
  context.remove_unreachable_blocks();
  const Function& fn = context.fn;
  ReversalFinder finder(fn);
  std::vector<Reversal> reversals;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (const std::optional<Reversal> reversal = finder.reversal_at(id)) reversals.push_back(*reversal);
    }
  }
  for (const auto [root, intrinsic, source] : reversals) {
    context.edit.replace(
        root, Builder(context.edit, root).intrinsic(intrinsic, fn[root].type, {fn.resolve(source)}));
  }
  context.count({"bit-idioms", "reversals of bytes or bits"}, reversals.size());
}

}  // namespace theriac
