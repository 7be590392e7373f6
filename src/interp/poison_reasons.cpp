#include "interp/poison_reasons.h"

#include <cassert>

namespace theriac::interp {
namespace {

using Lanes = std::span<const semantics::ConcreteLane>;

const char* symbol_of(Opcode op) {
  switch (op) {
    case Opcode::kAdd: return " + ";
    case Opcode::kSub: return " - ";
    case Opcode::kMul: return " * ";
    default: assert(op == Opcode::kShl); return " << ";
  }
}

std::string why_wrapped(const semantics::Operation& op, Lanes in) {
  semantics::Operation signed_only = op;
  signed_only.flags &= Flags::kNsw;
  const bool is_signed = semantics::evaluate(signed_only, in).poison;
  const auto text = [&](const WideInt& x) {
    return is_signed ? x.to_signed_string() : x.to_unsigned_string();
  };
  std::string what = text(in[0].bits);
  if (op.op != Opcode::kTrunc) what += symbol_of(op.op) + text(in[1].bits);
  return what + " overflows i" + std::to_string(op.result.width) + ", and the " +
         std::string(opcode_name(op.op)) + (is_signed ? " is nsw" : " is nuw");
}

}  // namespace

std::string why_poison(const semantics::Operation& op, Lanes in) {
  const std::string a = in.front().bits.to_signed_string();
  const std::string b = in.back().bits.to_signed_string();
  const std::string name(op.op == Opcode::kCall ? intrinsic_name(op.intrinsic) : opcode_name(op.op));
  const std::string type = "i" + std::to_string(op.result.width);
  if (is_shift(op.op) && in[1].bits.clamped(op.result.width) == op.result.width)
    return "a shift by " + in[1].bits.to_unsigned_string() + " is too far for " + type;
  if (has_any(op.flags, Flags::kNsw | Flags::kNuw)) return why_wrapped(op, in);
  if (has(op.flags, Flags::kExact))
    return a + (is_shift(op.op) ? " >> " : " / ") + b + " loses bits, and the " + name + " is exact";
  if (has(op.flags, Flags::kDisjoint)) return a + " and " + b + " share a bit, and the or is disjoint";
  if (has(op.flags, Flags::kNonNeg)) return a + " is negative, and the " + name + " is nneg";
  if (has(op.flags, Flags::kSameSign)) return a + " and " + b + " differ in sign, and the icmp is samesign";
  if (op.op == Opcode::kFPToSI || op.op == Opcode::kFPToUI)
    return std::to_string(Float(op.operand.format, in[0].bits).to_double()) + " does not fit the " + type +
           " of the " + name;
  if (has_any(op.flags, Flags::kNoNans | Flags::kNoInfs))
    return "the " + name + " meets a NaN or infinity that its flags rule out";
  return "llvm." + name + " is not defined for these operands, the first of which is " + a;
}

}  // namespace theriac::interp
