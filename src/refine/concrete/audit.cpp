#include "refine/concrete/audit.h"

#include "analysis/alias_tags.h"
#include "base/float.h"
#include "ir/views.h"
#include "refine/concrete/breaches.h"
#include "semantics/evaluate.h"

namespace theriac::refine::concrete {
namespace {

bool has_undef(Runner& runner, interp::Operand value) {
  return std::ranges::any_of(runner.objects().cells_of(value),
                             [](const interp::Cell& cell) { return cell.unknown != cell.poison(); });
}

bool is_unusual(const TypeTable& types, TypeId id) {
  const Type& type = types[types.scalar(id)];
  return (type.is_pointer() && types.scalar(id) != kPtr) ||
         (type.is_float() && type.format == FloatFormat::kX87);
}

// Whether the interpreter computes the one result that the LangRef allows, NaNs and zeros aside.
bool is_exact(Intrinsic id) {
  using enum Intrinsic;
  static constexpr std::array kOthers = {kAssume,
                                         kExpect,
                                         kExpectWithProbability,
                                         kNoAliasScopeDecl,
                                         kDoNothing,
                                         kPrefetch,
                                         kThreadLocalAddress,
                                         kTrap,
                                         kUbsanTrap,
                                         kMaskedLoad,
                                         kMaskedStore};
  return semantics::is_lane_wise(Opcode::kCall, id) || is_reduction(id) || is_memory_intrinsic(id) ||
         is_lifetime_marker(id) || std::ranges::count(kOthers, id) != 0;
}

// The operands whose undef bits the instruction does not merely pass on.
bool computes_with(const Moment& moment, uint32_t position) {
  switch (const Opcode op = moment.inst().op) {
    case Opcode::kSelect: return position == 0;
    case Opcode::kExtractElement: return position == 1;
    case Opcode::kInsertElement: return position == 2;
    case Opcode::kBitCast: return false;
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw: return true;
    case Opcode::kCall: return only_computes(intrinsic_of(moment.fn(), moment.id));
    default: return op >= Opcode::kAdd && op <= Opcode::kGetElementPtr;
  }
}

bool is_unclear(Runner& runner, const Moment& moment, const Reach& reach) {
  if (reach.size == 0 || reach.pointer.unknown != 0 || reach.pointer.bits == 0) return false;
  // Which objects a pointer from an integer reaches is open.
  if (reach.pointer.object == 0) return true;
  const uint32_t object = runner.objects().number_of(reach.pointer);
  if (!is_own(object) && runner.input().block(object).is_understood) return true;
  const auto leaves_bits_open = [](const Part& part) { return part.type.width % 8 != 0; };
  return reach.type && std::ranges::any_of(parts_of(moment.fn().types(), reach.type), leaves_bits_open);
}

// For the accesses of the library's models, and for the copy of a `byval` argument.
bool passes_unclear_pointer(Runner& runner, const Moment& moment, const CallRef& call) {
  const bool is_modelled = modelled_function(moment.fn(), moment.id) != Library::kNone;
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    if (moment.fn().type_of(call.argument(i)) == kPtr &&
        (is_modelled || call.parameter_has(i, Attribute::kByVal)) &&
        is_unclear(runner, moment, {moment.argument(i), 1}))
      return true;
  }
  return false;
}

// An optimizer may drop or replace the calls of such a function, whatever its body does.
bool is_known_without_body(const Function& fn) {
  return (!fn.global().has_local_linkage() && is_standard_function_name(fn.global().name)) ||
         fn.module().attributes.find(fn.attributes(), "allockind");
}

// What either side may not do.
bool is_inexact(Runner& runner, const Moment& moment) {
  const Function& fn = moment.fn();
  const Inst& inst = moment.inst();
  if (is_unusual(fn.types(), inst.type) || inst.op == Opcode::kVAArg || inst.op == Opcode::kIndirectBr ||
      inst.op == Opcode::kResume || fn.attributes().has(Attribute::kNullPointerIsValid))
    return true;
  for (uint32_t i = 0; i < fn.operand_count(moment.id); ++i) {
    const interp::Operand operand = moment.operand(i);
    if (is_unusual(fn.types(), operand.type) || (computes_with(moment, i) && has_undef(runner, operand)))
      return true;
  }
  // Each run of a callee ends in one of these.
  const bool may_end_frame = inst.op == Opcode::kRet || is_call_like(inst.op);
  if (may_end_frame && runner.machine().stack().depth() > 1 && is_known_without_body(fn)) return true;
  if (!is_call_like(inst.op)) return false;
  const CallRef call(fn, moment.id);
  if (passes_unclear_pointer(runner, moment, call) ||
      (modelled_function(fn, moment.id) == Library::kNone &&
       fn.module().attributes.find(call.site_attributes(kFunctionSlot), "allockind")))
    return true;
  if (call.is_inline_asm() || (call.has_bundles() && call.intrinsic() != Intrinsic::kAssume)) return true;
  return fn.module()[call.callee()].is_intrinsic() && !is_exact(call.intrinsic());
}

bool is_inside(Runner& runner, const interp::Cell& pointer, bool may_be_at_end) {
  const interp::Object* object = runner.machine().memory().live(pointer.object);
  if (object == nullptr || !object->alive) return false;
  return may_be_at_end ? object->contains(pointer.bits) : pointer.bits - object->base < object->size;
}

bool depends_on_placement(Runner& runner, Predicate predicate, const interp::Cell& a, const interp::Cell& b) {
  Objects& objects = runner.objects();
  if ((a.unknown | b.unknown) != 0 || (!objects.is_movable(a) && !objects.is_movable(b))) return false;
  if (a.object == b.object)
    return !is_equality(predicate) &&
           !(is_unsigned(predicate) && is_inside(runner, a, true) && is_inside(runner, b, true));
  if (!is_equality(predicate)) return true;
  if (a.bits == 0 || b.bits == 0) return !is_inside(runner, a.bits == 0 ? b : a, true);
  const bool has_own = is_own(objects.number_of(a)) || is_own(objects.number_of(b));
  return !has_own || !is_inside(runner, a, false) || !is_inside(runner, b, false);
}

bool has_exposed_an_address(Runner& runner) {
  return std::ranges::any_of(runner.machine().memory().objects(), [&](const interp::Object& object) {
    return object.exposed_through && runner.objects().is_movable({.object = object.id});
  });
}

// What the source may not be about to do.
bool will_choose(Runner& runner, const Moment& moment) {
  const Inst& inst = moment.inst();
  const auto any_cell = [&](auto test) {
    return std::ranges::any_of(runner.objects().cells_of(moment.operand(0)), test);
  };
  switch (inst.op) {
    case Opcode::kFreeze: return any_cell([](const interp::Cell& cell) { return cell.unknown != 0; });
    case Opcode::kPtrToAddr:
    case Opcode::kPtrToInt:
      return any_cell([&](const interp::Cell& cell) { return runner.objects().is_movable(cell); });
    case Opcode::kCmpXchg: return inst.access().weak;
    case Opcode::kAtomicRmw: return moment.fn().types()[moment.fn().types().scalar(inst.type)].is_float();
    // The record of a stack slot is soon used again.
    case Opcode::kRet: return has_exposed_an_address(runner);
    case Opcode::kICmp:
      for (size_t i = 0; i < runner.objects().cells_of(moment.operand(0)).size(); ++i) {
        if (depends_on_placement(runner, inst.predicate(), moment.operand(0).cells[i],
                                 moment.operand(1).cells[i]))
          return true;
      }
      return false;
    default: return false;
  }
}

// Only the sign of what `memcmp` returns is defined, and of `bcmp` only whether it is zero.
bool is_only_compared_to_zero(const Function& fn, InstId call, bool has_sign) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (std::ranges::count(fn.operands(id), Value(call)) == 0) continue;
      const std::optional<CompareRef> test = as_icmp(fn, id);
      if (!test || !fn.constants().is_zero(test->right()) || (!has_sign && !is_equality(test->predicate())))
        return false;
    }
  }
  return true;
}

bool has_chosen_a_float(Runner& runner, const Moment& moment) {
  using enum Intrinsic;
  const Inst& inst = moment.inst();
  const Intrinsic id = intrinsic_of(moment.fn(), moment.id);
  const bool is_arithmetic = is_float_binary(inst.op) || inst.op == Opcode::kFPTrunc ||
                             inst.op == Opcode::kFPExt ||
                             (only_computes(id) && id != kFAbs && id != kCopySign);
  if (!is_arithmetic || !moment.fn().types()[moment.fn().types().scalar(inst.type)].is_float()) return false;
  const auto real = [](const Datum& datum) { return Float(datum.type.format, datum.bits); };
  const auto is_nan = [&](const Datum& datum) { return datum.type.is_float() && real(datum).is_nan(); };
  const auto argument = [&](uint32_t i) {
    return runner.objects().read(moment.operand(argument_position(i)));
  };
  const Data result = runner.objects().read({moment.result(), inst.type});
  if (std::ranges::any_of(result, is_nan)) return true;
  if ((id >= kMinNum && id <= kMaximumNum) || id == kReduceFMax || id == kReduceFMin) {
    // Of two zeros either may be the result, and a signaling NaN may or may not be skipped.
    const auto is_open = [&](const Datum& datum) { return is_nan(datum) || datum.bits.is_signed_min(); };
    return std::ranges::any_of(argument(0), is_open) ||
           (!is_reduction(id) && std::ranges::any_of(argument(1), is_open));
  }
  if (id != kFMulAdd) return false;
  const std::array in = {argument(0), argument(1), argument(2)};
  for (size_t i = 0; i < result.size(); ++i) {
    if (real(in[0][i]).fused_multiply_add(real(in[1][i]), real(in[2][i])).bits() != result[i].bits)
      return true;
  }
  return false;
}

// What the source may not have done.
bool has_chosen(Runner& runner, const Moment& moment) {
  using enum Library;
  if (moment.inst().op == Opcode::kCmpXchg)
    return runner.objects().is_movable(*moment.result()) ||
           runner.objects().is_movable(moment.operand(1).cell());
  const Library function = modelled_function(moment.fn(), moment.id);
  if (function == kMalloc || function == kCalloc || function == kRealloc) return moment.result()->bits == 0;
  if (function == kMemcmp || function == kBcmp || function == kStrcmp)
    return moment.result()->bits != 0 && !is_only_compared_to_zero(moment.fn(), moment.id, function != kBcmp);
  return has_chosen_a_float(runner, moment);
}

}  // namespace

bool Audit::conflicts(const Module& module, uint64_t address, uint64_t size, TypedAccess access) {
  for (uint64_t i = 0; i < size; ++i) {
    SmallVector<TypedAccess, 2>& earlier = typed_accesses_[address + i];
    if (std::ranges::count(earlier, access) != 0) continue;
    for (const TypedAccess other : earlier) {
      if ((other.writes || access.writes) && types_are_disjoint(module, other.tag, access.tag)) return true;
    }
    earlier.push_back(access);
  }
  return false;
}

// The interpreter lets a store change the type of memory, but an optimizer may reorder it with an earlier
// access.
bool Audit::mixes_types(const Moment& moment, const Reach& reach) {
  constexpr uint64_t kMaxFollowedSize = 1 << 16;
  const Module& module = moment.fn().module();
  const MetadataId tag = moment.fn().attachment(moment.id, AttachmentKind::kTbaa);
  std::span<const MetadataId> fields =
      module.metadata.tuple_operands(moment.fn().attachment(moment.id, AttachmentKind::kTbaaStruct));
  if (!tag && fields.empty()) return false;
  if (reach.size > kMaxFollowedSize ||
      (tag && conflicts(module, reach.pointer.bits, reach.size, {tag, reach.writes})))
    return true;
  const auto number = [&](MetadataId node) {
    return std::min(module.constants.unsigned_value(module.metadata.value(node)).value_or(0), reach.size);
  };
  for (; fields.size() >= 3; fields = fields.subspan(3)) {
    if (conflicts(module, reach.pointer.bits + number(fields[0]), number(fields[1]),
                  {fields[2], reach.writes}))
      return true;
  }
  return false;
}

void Audit::before(Runner& runner, const Moment& moment) {
  if (has_doubts_) return;
  const bool is_source = runner.side() == Side::kSource;
  has_doubts_ = is_inexact(runner, moment) ||
                (is_source && (will_choose(runner, moment) || may_breach_unnoticed(runner, moment)));
  for (const Reach& reach : moment.reaches())
    has_doubts_ =
        has_doubts_ || is_unclear(runner, moment, reach) || (is_source && mixes_types(moment, reach));
}

void Audit::after(Runner& runner, const Moment& moment) {
  const Inst& inst = moment.inst();
  // An atomic update computes with what it has loaded.
  const bool is_update = inst.op == Opcode::kCmpXchg || inst.op == Opcode::kAtomicRmw;
  has_doubts_ = has_doubts_ || (is_update && has_undef(runner, {moment.result(), inst.type})) ||
                (runner.side() == Side::kSource && has_chosen(runner, moment));
}

void Audit::finish(Runner& runner, const Observation& ending) {
  if (runner.side() == Side::kSource) {
    const auto is_open = [](const auto& unchecked) { return unchecked.first != interp::kFusedResult; };
    has_doubts_ |= std::ranges::any_of(runner.machine().monitor().unchecked.by_name(), is_open) ||
                   has_exposed_an_address(runner);
  } else if (ending.kind == Observation::Kind::kUndefined && ending.site.inst) {
    // These models reject bytes that are not known, where an optimizer expects only a result that is not.
    const Library function = modelled_function(*ending.site.fn, ending.site.inst);
    has_doubts_ |= function == Library::kMemcmp || function == Library::kBcmp;
  }
}

}  // namespace theriac::refine::concrete
