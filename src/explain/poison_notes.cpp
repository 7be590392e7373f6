// Arithmetic is asked of `semantics::evaluate`. For memory and calls there is no such definition to ask, so a
// test compares those notes with what the interpreter does.
#include "explain/poison_notes.h"

#include "ir/call.h"
#include "ir/views.h"
#include "semantics/evaluate.h"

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

PoisonUse fatal(std::string_view action) { return {PoisonUse::Kind::kFatal, action}; }
PoisonUse escape(std::string_view action) { return {PoisonUse::Kind::kEscapes, action}; }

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

// The attributes whose breach makes a parameter or a result poison.
void add_attribute_sources(const AttributeSet& set, std::string_view subject,
                           std::vector<std::string>& sources) {
  const auto add = [&](bool is_promised, std::string_view attribute, std::string_view breach) {
    std::string source = std::string(attribute).append(": if ").append(subject).append(breach);
    if (is_promised && std::ranges::count(sources, source) == 0) sources.push_back(std::move(source));
  };
  add(static_cast<bool>(set.range_low), "range", " is outside of it");
  add(set.has(Attribute::kNonNull), "nonnull", " is null");
  add(set.has_align, "align", " is not aligned");
  add(set.no_fp_class != 0, "nofpclass", " is of such a class");
}

bool rejects_poison(const AttributeSet& set) {
  return set.has(Attribute::kNoUndef) || set.dereferenceable != 0 || set.dereferenceable_or_null != 0;
}

bool rejects_poison(const CallRef& call, uint32_t slot) {
  return rejects_poison(call.site_attributes(slot)) || rejects_poison(call.callee_attributes(slot));
}

PoisonUse memory_intrinsic_use(const CallRef& call, uint32_t index, ValueFacts& facts) {
  if (index == 2) return fatal("takes it as its length");
  if (facts.range(call.argument(2)).umax().is_zero()) return {};
  if (index == 1 && is_memset(call.intrinsic())) return escape("fills memory with it");
  if (facts.is_non_zero(call.argument(2)))
    return fatal(index == 0 ? "writes through it" : "reads through it");
  return fatal(index == 0 ? "writes through it, unless the length is zero"
                          : "reads through it, unless the length is zero");
}

PoisonUse call_use(const Function& fn, InstId id, uint32_t position, ValueFacts& facts) {
  const CallRef call(fn, id);
  if (position == 0) return fatal("calls it");
  const uint32_t index = position - 1;
  if (index >= call.argument_count()) return escape("has it in an operand bundle");
  if (rejects_poison(call, parameter_slot(index)))
    return fatal("passes it for a parameter that is noundef or dereferenceable");
  if (call.parameter_has(index, Attribute::kByVal)) return fatal("copies what it points to");
  const Intrinsic intrinsic = call.intrinsic();
  if (is_memory_intrinsic(intrinsic)) return memory_intrinsic_use(call, index, facts);
  if (only_computes(intrinsic)) {
    return rejects_poison(call, kResultSlot) ? fatal("computes a noundef result from it")
                                             : PoisonUse{PoisonUse::Kind::kSpreads};
  }
  switch (intrinsic) {
    case Intrinsic::kAssume: return fatal("assumes it");
    case Intrinsic::kStackRestore: return fatal("restores the stack from it");
    case Intrinsic::kExpect:
    case Intrinsic::kExpectWithProbability:
    case Intrinsic::kPtrMask:
    case Intrinsic::kLaunderInvariantGroup:
    case Intrinsic::kStripInvariantGroup: return {PoisonUse::Kind::kSpreads};
    case Intrinsic::kMaskedLoad:
    case Intrinsic::kMaskedStore: {
      const MaskedAccessRef access(fn, id);
      if (call.argument(index) == access.mask()) return fatal("takes it as its mask");
      if (call.argument(index) == access.address())
        return fatal("accesses memory through it, unless the mask is all false");
      return access.is_load() ? PoisonUse{PoisonUse::Kind::kSpreads} : escape("stores it");
    }
    default: return {PoisonUse::Kind::kEscapes, "hands it to the callee", fn[id].type != kVoid};
  }
}

}  // namespace

PoisonNotes::PoisonNotes(const Function& fn, ValueFacts& facts) : fn_(fn), facts_(facts) {
  std::vector<InstId> pending;
  HashMap<InstId, std::vector<InstId>> spreads_to;
  const auto visit = [&](InstId id) {
    if (fn[id].type == kVoid || facts.is_never_poison(id)) return;
    if (!sources(id).empty() && suspects_.insert(id)) pending.push_back(id);
    for (uint32_t i = 0; i < fn.operand_count(id); ++i) {
      if (fn.operand(id, i).is_local() && use(id, i).spreads())
        spreads_to[fn.operand(id, i).inst()].push_back(id);
    }
  };
  for (uint32_t i = 0; i < fn.argument_count(); ++i) visit(Function::argument(i));
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) visit(id);
  }
  while (!pending.empty()) {
    const InstId id = pending.back();
    pending.pop_back();
    for (const InstId user : spreads_to[id]) {
      if (suspects_.insert(user)) pending.push_back(user);
    }
  }
}

std::string_view PoisonNotes::own_source(InstId id) const {
  const Opcode op = fn_[id].op;
  if (is_shift(op)) {
    const IntRange amount = facts_.range(BinaryRef(fn_, id).right());
    return amount.umax().clamped(amount.width()) < amount.width() ? "" : "if it shifts by the width or more";
  }
  if (is_call_like(op)) return call_source(fn_, id);
  switch (op) {
    case Opcode::kArgument: return "if the caller passes poison, since the parameter is not noundef";
    case Opcode::kLoad:
    case Opcode::kAtomicRmw:
    case Opcode::kCmpXchg:
    case Opcode::kVAArg: return "if the memory holds poison";
    case Opcode::kFPToSI:
    case Opcode::kFPToUI: return "if the number does not fit the integer type";
    case Opcode::kAddrSpaceCast: return "if the other address space cannot express the pointer";
    case Opcode::kExtractElement:
    case Opcode::kInsertElement: return "if the index is beyond the vector";
    case Opcode::kShuffleVector: return "in a lane whose mask element is poison";
    default:
      return is_pure(op) || op == Opcode::kPhi ? "" : "as nothing rules that out for such an instruction";
  }
}

std::vector<std::string> PoisonNotes::sources(InstId id) const {
  std::vector<std::string> sources;
  const Inst& inst = fn_[id];
  for (const auto& [flag, breach] : kPromises) {
    if (inst.has(flag) && !(flag == Flags::kNusw && inst.has(Flags::kInBounds))) sources.emplace_back(breach);
  }
  if (const std::string_view own = own_source(id); !own.empty()) sources.emplace_back(own);
  for (const AttachmentKind kind : {AttachmentKind::kRange, AttachmentKind::kNonNull, AttachmentKind::kAlign,
                                    AttachmentKind::kNoFpClass}) {
    if (fn_.attachment(id, kind))
      sources.push_back("!" + std::string(fn_.module().metadata.name(kind)) +
                        ": if the value is not as promised");
  }
  if (inst.op == Opcode::kArgument)
    add_attribute_sources(fn_.attributes(parameter_slot(inst.extra)), "the value", sources);
  if (is_call_like(inst.op)) {
    const CallRef call(fn_, id);
    for (uint32_t slot = kResultSlot; slot < parameter_slot(call.argument_count()); ++slot) {
      if (slot != kResultSlot && !only_computes(call.intrinsic())) break;
      for (const AttributeSet* set : {&call.site_attributes(slot), &call.callee_attributes(slot)})
        add_attribute_sources(*set, slot == kResultSlot ? "the result" : "an argument", sources);
    }
  }
  for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
    const Value operand = fn_.operand(id, i);
    if (operand.is_local() || facts_.is_never_poison(operand) || !use(id, i).spreads()) continue;
    sources.emplace_back(fn_.constants().is_poison(operand)
                             ? "through an operand that is the constant poison"
                             : "through a constant operand that may hold poison");
    break;
  }
  return sources;
}

// Runs the operation with the operand as poison. The other operand takes its greatest value,
// which is -1 wherever it can be that.
PoisonUse PoisonNotes::arithmetic_use(InstId id, uint32_t position) const {
  WideInt other = facts_.range(fn_.operand(id, 1 - position)).umax();
  const semantics::LaneType type = semantics::LaneType::integer(other.width());
  std::array<semantics::ConcreteLane, 2> operands{};
  operands[position] = {WideInt(type.width, position), true};
  operands[1 - position] = {std::move(other), false};
  const semantics::ConcreteOutcome outcome =
      semantics::evaluate({.op = fn_[id].op, .operand = type, .result = type}, operands);
  if (!outcome.ub) return {outcome.poison ? PoisonUse::Kind::kSpreads : PoisonUse::Kind::kHarmless};
  if (position == 1) return fatal("divides by it");
  return {PoisonUse::Kind::kFatal, "divides it, if the divisor is -1", true};
}

PoisonUse PoisonNotes::use(InstId id, uint32_t position) const {
  const Opcode op = fn_[id].op;
  if (is_integer_binary(op)) return arithmetic_use(id, position);
  if (is_call_like(op)) return call_use(fn_, id, position, facts_);
  switch (op) {
    case Opcode::kFreeze: return {};
    case Opcode::kBr:
    case Opcode::kSwitch:
    case Opcode::kIndirectBr: return fatal("branches on it");
    case Opcode::kRet:
      return rejects_poison(fn_.attributes(kResultSlot))
                 ? fatal("returns it as a result that is noundef or dereferenceable")
                 : escape("returns it");
    case Opcode::kResume: return fatal("throws it");
    case Opcode::kAlloca: return fatal("takes it as its size");
    case Opcode::kLoad:
    case Opcode::kVAArg: return fatal("loads through it");
    case Opcode::kStore: return position == 1 ? fatal("stores through it") : escape("stores it");
    case Opcode::kAtomicRmw:
    case Opcode::kCmpXchg:
      if (position == 0) return fatal("updates memory through it");
      return op == Opcode::kCmpXchg && position == 1 ? fatal("compares memory with it") : escape("stores it");
    default:
      return is_pure(op) || op == Opcode::kPhi ? PoisonUse{PoisonUse::Kind::kSpreads} : escape("hands it on");
  }
}

}  // namespace theriac
