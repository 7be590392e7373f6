#include "explain/poison_notes.h"

#include "ir/call.h"
#include "ir/views.h"

namespace theriac {
namespace {

struct Promise {
  Flags flag;
  std::string_view breach;
};
constexpr auto kPromises = std::to_array<Promise>({
    {Flags::kInBounds, "inbounds: if the address leaves its object"},
    {Flags::kNusw, "nusw: if adding the signed offset wraps"},
    {Flags::kNsw, "nsw: if the result does not fit as a signed number"},
    {Flags::kNuw, "nuw: if the result does not fit as an unsigned number"},
    {Flags::kExact, "exact: if there is a remainder"},
    {Flags::kDisjoint, "disjoint: if both operands have the same bit set"},
    {Flags::kNonNeg, "nneg: if the operand is negative"},
    {Flags::kSameSign, "samesign: if the operands differ in sign"},
    {Flags::kNoNans, "nnan: if an operand or the result is a NaN"},
    {Flags::kNoInfs, "ninf: if an operand or the result is infinite"},
});

std::string_view call_source(const Function& fn, InstId id) {
  const Intrinsic intrinsic = intrinsic_of(fn, id);
  if (!only_computes(intrinsic)) return "if the callee returns poison, since the result is not noundef";
  const auto has_flag = [&] { return CallRef(fn, id).argument(kPoisonFlagArgument) == kTrue; };
  switch (info(intrinsic).poison) {
    case PoisonCause::kFlagAndLeastNumber:
      return has_flag() ? "its flag: if the operand is the least number" : "";
    case PoisonCause::kFlagAndZero: return has_flag() ? "its flag: if the operand is zero" : "";
    case PoisonCause::kShiftTooFar: return "if it shifts by the width or more";
    case PoisonCause::kNone: break;
  }
  return "";
}

std::string_view own_source(const Function& fn, ValueFacts& facts, InstId id) {
  const Opcode op = fn[id].op;
  if (is_shift(op)) {
    const IntRange amount = facts.range(BinaryRef(fn, id).right());
    return amount.umax().clamped(amount.width()) < amount.width() ? "" : "if it shifts by the width or more";
  }
  if (is_call_like(op)) return call_source(fn, id);
  switch (op) {
    case Opcode::kArgument: return "if the caller passes poison, since the parameter is not noundef";
    case Opcode::kLoad:
    case Opcode::kAtomicRmw:
    case Opcode::kCmpXchg:
    case Opcode::kVAArg: return "if the memory holds poison";
    case Opcode::kFPToSI:
    case Opcode::kFPToUI: return "if the number does not fit the integer type";
    case Opcode::kExtractElement:
    case Opcode::kInsertElement: return "if the index is beyond the vector";
    case Opcode::kShuffleVector: return "in a lane whose mask element is poison";
    default: return "";
  }
}

}  // namespace

std::vector<std::string> poison_sources(const Function& fn, ValueFacts& facts, InstId id) {
  std::vector<std::string> sources;
  if (fn[id].type == kVoid || facts.is_never_poison(id)) return sources;
  for (const auto& [flag, breach] : kPromises) {
    if (fn[id].has(flag) && !(flag == Flags::kNusw && fn[id].has(Flags::kInBounds)))
      sources.emplace_back(breach);
  }
  if (const std::string_view own = own_source(fn, facts, id); !own.empty()) sources.emplace_back(own);
  for (const AttachmentKind kind : {AttachmentKind::kRange, AttachmentKind::kNonNull, AttachmentKind::kAlign,
                                    AttachmentKind::kNoFpClass}) {
    if (fn.attachment(id, kind))
      sources.push_back("!" + std::string(fn.module().metadata.name(kind)) +
                        ": if the value is not as promised");
  }
  if (std::ranges::any_of(fn.operands(id), [&](Value operand) { return fn.constants().is_poison(operand); }))
    sources.emplace_back("through an operand that is the constant poison");
  return sources;
}

std::string_view fatal_use(const Function& fn, InstId id, uint32_t position) {
  const Opcode op = fn[id].op;
  if (is_integer_division(op)) return position == 1 ? "divides by it" : "";
  if (is_call_like(op)) {
    const CallRef call(fn, id);
    if (position == 0) return "calls it";
    if (position == 1 && call.intrinsic() == Intrinsic::kAssume) return "assumes it";
    return position <= call.argument_count() && call.parameter_has(position - 1, Attribute::kNoUndef)
               ? "passes it as a noundef argument"
               : "";
  }
  switch (op) {
    case Opcode::kBr:
    case Opcode::kSwitch:
    case Opcode::kIndirectBr: return "branches on it";
    case Opcode::kRet:
      return fn.attributes(kResultSlot).has(Attribute::kNoUndef) ? "returns it as a noundef result" : "";
    case Opcode::kLoad: return "loads through it";
    case Opcode::kStore: return position == 1 ? "stores through it" : "";
    case Opcode::kAtomicRmw:
    case Opcode::kCmpXchg: return position == 0 ? "updates memory through it" : "";
    default: return "";
  }
}

}  // namespace theriac
