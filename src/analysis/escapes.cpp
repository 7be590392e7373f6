#include "analysis/escapes.h"

#include "analysis/address.h"
#include "analysis/nonlocal_exits.h"
#include "ir/effects.h"
#include "ir/views.h"

namespace theriac {

void Escapes::build(const Function& fn) {
  members_.assign(fn.inst_id_limit());
  has_returns_twice_call_ = false;
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) scan(fn, id);
  }
}

InstId Escapes::root(InstId id) const {
  InstId top = id;
  while (members_[top].parent) top = members_[top].parent;
  while (id != top) id = std::exchange(members_[id].parent, top);
  return top;
}

void Escapes::unite(InstId derived, Value source) {
  if (!source.is_local()) return;
  const InstId from = root(derived);
  const InstId into = root(source.inst());
  if (from == into) return;
  members_[into].escapes |= members_[from].escapes;
  members_[from].parent = into;
}

void Escapes::scan(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  if (is_binary(inst.op) || (inst.op == Opcode::kLoad && !inst.has(Flags::kVolatile))) return;
  const std::span<const Value> operands = fn.operands(id);
  using enum Opcode;
  switch (inst.op) {
    case kICmp:
    case kPtrToAddr:
    case kBr:
    case kAlloca: return;
    case kLoad:
    case kStore:
    case kCmpXchg:
    case kAtomicRmw: {
      const uint32_t address_position =
          AccessRef::matches(fn, id) ? AccessRef(fn, id).address_position() : AtomicUpdateRef::kAddress;
      // What watches a volatile access learns its address.
      for (size_t i = 0; i < operands.size(); ++i) {
        if (i != address_position || inst.has(Flags::kVolatile)) capture(operands[i]);
      }
      return;
    }
    case kGetElementPtr: return unite(id, GepRef(fn, id).base());
    case kBitCast:
      // Bytes can go wherever a number can, and take the provenance along.
      if (fn.types().has_byte_lanes(inst.type)) return capture(UnaryRef(fn, id).source());
      [[fallthrough]];
    case kAddrSpaceCast:
    case kFreeze: return unite(id, UnaryRef(fn, id).source());
    case kPhi:
    case kSelect:
      if (fn.types().integer_width(inst.type) != 0) return;
      for (const Value operand : PhiOrSelectRef(fn, id).alternatives()) unite(id, operand);
      return;
    case kRet: return;  // only once the function has ended
    case kCall:
    case kInvoke:
    case kCallBr: return scan_call(fn, id);
    default:
      for (const Value operand : operands) capture(operand);
  }
}

void Escapes::scan_call(const Function& fn, InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  if (is_lifetime_marker(intrinsic) || intrinsic == Intrinsic::kAssume || intrinsic == Intrinsic::kObjectSize)
    return;
  const CallRef call(fn, id);
  has_returns_twice_call_ |= returns_twice(fn, call);
  const TypeId result = fn[id].type;
  const Value source = fn.types().is_pointer(result) ? source_pointer(fn, id) : Value{};
  if (source) {
    unite(id, source);
    if (call.intrinsic() != Intrinsic::kNone) return;
  }
  // Looking up attributes is the cost. What was loaded has escaped before, if it is of this function at all.
  const auto matters = [&](Value operand) {
    return operand.is_local() && fn.op_of(operand) != Opcode::kLoad &&
           fn.types().integer_width(fn.type_of(operand)) == 0 && !escapes(operand.inst());
  };
  const std::span<const Value> operands = fn.operands(id).subspan(argument_position(0));
  if (std::ranges::none_of(operands, matters)) return;
  const Effects what = effects(fn, id);
  const bool can_only_return = !what.writes && what.falls_through();
  for (uint32_t i = 0, count = call.argument_count(); i < operands.size(); ++i) {
    if (!matters(operands[i])) continue;
    const Captures captures = i < count ? call.captures(i) : Captures();
    const bool is_kept = (captures.elsewhere & Captures::kProvenance) != 0 && !can_only_return;
    const bool is_in_result = (captures.in_result & Captures::kProvenance) != 0 && result != kVoid;
    if (is_kept || (is_in_result && !fn.types().is_pointer(result))) capture(operands[i]);
    if (is_in_result && !is_kept && fn.types().is_pointer(result)) unite(id, operands[i]);
  }
}

}  // namespace theriac
