#include "refine/concrete/breaches.h"

#include "analysis/alias_tags.h"
#include "ir/views.h"
#include "refine/concrete/script.h"

namespace theriac::refine::concrete {
namespace {

// Null if the pointer has none, or if that has been freed.
const interp::Object* object_of(Runner& runner, const interp::Cell& pointer) {
  return pointer.object != 0 ? runner.machine().memory().live(pointer.object) : nullptr;
}

bool is_promised_copy(const Moment& moment, const Reach& reach) {
  const Function& fn = moment.fn();
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const AttributeSet& set = fn.attributes(parameter_slot(i));
    const bool is_promised =
        set.has_any({Attribute::kReadOnly, Attribute::kReadNone, Attribute::kWriteOnly}) ||
        fn.attributes().memory != MemoryEffects();
    if (set.has(Attribute::kByVal) && is_promised &&
        reach.pointer.object == Moment{moment.frame, nullptr, Function::argument(i)}.result()->object)
      return true;
  }
  return false;
}

// The interpreter holds no promise to cover a `byval` copy, lets a store have an immutable type, and lets
// `memcmp` stop at the first difference.
bool may_access_wrongly(Runner& runner, const Moment& moment, const Reach& reach) {
  const Function& fn = moment.fn();
  const MetadataId tag = fn.attachment(moment.id, AttachmentKind::kTbaa);
  if (is_promised_copy(moment, reach) || (reach.writes && tag && is_immutable_type(fn.module(), tag)))
    return true;
  const Library function = modelled_function(fn, moment.id);
  if ((function != Library::kMemcmp && function != Library::kBcmp) || reach.size == 0) return false;
  const interp::Region region =
      runner.machine().memory().locate(reach.pointer, reach.size, interp::kUnaligned, interp::Access::kRead);
  const std::span unknown(region.object->unknown + region.offset, reach.size);
  return std::ranges::any_of(unknown, [](uint8_t bits) { return bits != 0; });
}

// The interpreter checks `captures` only at a use after the call has ended, and the run ends with the call.
bool may_not_capture(Runner& runner, interp::Operand value, uint8_t parts, bool is_result = false) {
  interp::Borrows& borrows = runner.machine().monitor().borrows;
  for (const interp::Cell& cell : runner.objects().cells_of(value)) {
    interp::BorrowIndex index = cell.object != 0 ? borrows.find(cell.provenance()) : 0;
    for (; index != 0 && index != interp::Borrows::kStale; index = borrows[index].parent) {
      if (!borrows[index].is_active || borrows[index].loan == nullptr) continue;
      const Captures allowed = borrows[index].loan->captures;
      if ((parts & ~(allowed.elsewhere | (is_result ? allowed.in_result : 0))) != 0) return true;
    }
  }
  return false;
}

bool may_return_wrongly(Runner& runner, const Moment& moment) {
  if (moment.fn().result_type() == kVoid) return false;
  if (may_not_capture(runner, moment.operand(0), Captures::kAll, true)) return true;
  const bool is_fresh = moment.fn().attributes(kResultSlot).has(Attribute::kNoAlias);
  const std::span<const uint32_t> slots =
      runner.machine().memory().stack().subspan(moment.frame.stack_height);
  // The attributes of the result are checked while the frame's slots are still there.
  return std::ranges::any_of(runner.objects().cells_of(moment.operand(0)), [&](const interp::Cell& cell) {
    return std::ranges::count(slots, cell.object) != 0 ||
           (is_fresh && cell.bits != 0 && !is_own(runner.objects().number_of(cell)));
  });
}

size_t count_scoped_calls(Runner& runner) {
  return std::ranges::count_if(runner.machine().stack().frames(), [](const interp::Frame& frame) {
    return frame.fn().attachment(frame.op().inst, AttachmentKind::kAliasScope) ||
           frame.fn().attachment(frame.op().inst, AttachmentKind::kNoAlias);
  });
}

bool has_dereferenceable_parameter(const Function& fn) {
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const AttributeSet& set = fn.attributes(parameter_slot(i));
    if (set.dereferenceable != 0 || set.dereferenceable_or_null != 0 || set.type) return true;
  }
  return false;
}

// LLVM takes `dereferenceable` on a parameter to last, and counts freeing as a write in matters of aliasing.
bool may_free_wrongly(Runner& runner, const interp::Cell& pointer) {
  const interp::Object* object = object_of(runner, pointer);
  return (object != nullptr && object->exclusive_borrows != 0) || count_scoped_calls(runner) != 0 ||
         std::ranges::any_of(runner.machine().stack().frames(), [](const interp::Frame& frame) {
           return has_dereferenceable_parameter(frame.fn());
         });
}

// C rules out more arguments than the models do.
bool may_misuse_library(Runner& runner, const Moment& moment, Library function) {
  const bool frees = function == Library::kFree || function == Library::kRealloc;
  if (frees && may_free_wrongly(runner, moment.argument(0))) return true;
  const CallRef call(moment.fn(), moment.id);
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    const bool is_pointer = moment.fn().type_of(call.argument(i)) == kPtr;
    const bool may_be_zero = is_pointer ? frees : !uses_c_allocator(function);
    if (moment.argument(i).unknown != 0 || (moment.argument(i).bits == 0 && !may_be_zero)) return true;
  }
  return false;
}

// An attribute that names the type of the pointee also promises that the pointer is aligned.
bool may_pass_wrongly(Runner& runner, const AttributeSet& set, const interp::Cell& pointer) {
  using enum Attribute;
  const interp::Object* object = object_of(runner, pointer);
  if (set.has_any({kWritable, kStructRet}) && (object == nullptr || object->writable == 0)) return true;
  return set.has_any({kByVal, kByRef, kStructRet}) &&
         pointer.bits % std::max(set.align, runner.machine().module().types[set.type].abi_align).bytes() != 0;
}

// An allocation, an output, a trap and a volatile access all write inaccessible memory, of which the
// interpreter has none.
bool is_effect_ruled_out(Runner& runner) {
  const auto rules_out = [](MemoryEffects effects) {
    return !may_write(effects.in(MemoryRegion::kInaccessible));
  };
  return std::ranges::any_of(runner.machine().stack().frames(), [&](const interp::Frame& frame) {
    const Function& fn = frame.fn();
    if (rules_out(fn.attributes().memory)) return true;
    return is_call_like(fn[frame.op().inst].op) &&
           rules_out(CallRef(fn, frame.op().inst).site_attributes(kFunctionSlot).memory);
  });
}

bool may_call_wrongly(Runner& runner, const Moment& moment) {
  const CallRef call(moment.fn(), moment.id);
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    if (moment.fn().type_of(call.argument(i)) == kPtr &&
        (may_pass_wrongly(runner, call.site_attributes(parameter_slot(i)), moment.argument(i)) ||
         may_pass_wrongly(runner, call.callee_attributes(parameter_slot(i)), moment.argument(i))))
      return true;
  }
  // Of nested calls with alias scopes, the interpreter checks only the innermost.
  if (moment.fn().annotations(moment.id).attachments && count_scoped_calls(runner) > 1) return true;
  const Library function = modelled_function(moment.fn(), moment.id);
  const bool has_hidden_effect = uses_c_allocator(function) || only_prints(moment.fn(), moment.id) ||
                                 call.has(Attribute::kNoReturn) || call.is_volatile();
  return (has_hidden_effect && is_effect_ruled_out(runner)) ||
         (function != Library::kNone && may_misuse_library(runner, moment, function));
}

// The interpreter knows no bounds for a pointer that has no object.
bool may_leave_bounds(Runner& runner, interp::Operand base) {
  return std::ranges::any_of(runner.objects().cells_of(base), [&](const interp::Cell& cell) {
    return cell.unknown == 0 && cell.bits != 0 && object_of(runner, cell) == nullptr;
  });
}

bool may_compare_wrongly(Runner& runner, const Moment& moment) {
  if (!moment.fn().types().is_pointer(moment.fn().types().scalar(moment.operand(0).type))) return false;
  const auto is_null = [&](uint32_t position) {
    return moment.fn().constants().is_zero(moment.fn().operand(moment.id, position));
  };
  return !is_null(0) && !is_null(1) &&
         (may_not_capture(runner, moment.operand(0), Captures::kAddress) ||
          may_not_capture(runner, moment.operand(1), Captures::kAddress));
}

}  // namespace

bool may_breach_unnoticed(Runner& runner, const Moment& moment) {
  const Inst& inst = moment.inst();
  for (const Reach& reach : moment.reaches()) {
    if (may_access_wrongly(runner, moment, reach) ||
        (!is_call_like(inst.op) && inst.has(Flags::kVolatile) && is_effect_ruled_out(runner)))
      return true;
  }
  const auto captures = [&](uint32_t position, uint8_t parts) {
    return may_not_capture(runner, moment.operand(position), parts);
  };
  switch (inst.op) {
    case Opcode::kCall:
    case Opcode::kInvoke: return may_call_wrongly(runner, moment);
    case Opcode::kRet: return may_return_wrongly(runner, moment);
    case Opcode::kGetElementPtr:
      return inst.has(Flags::kInBounds) && may_leave_bounds(runner, moment.operand(0));
    case Opcode::kICmp: return may_compare_wrongly(runner, moment);
    case Opcode::kPtrToAddr: return captures(0, Captures::kAddress);
    case Opcode::kPtrToInt:
    case Opcode::kStore: return captures(0, Captures::kAll);
    // The last operand is what they store.
    case Opcode::kAtomicRmw:
    case Opcode::kCmpXchg: return captures(moment.fn().operand_count(moment.id) - 1, Captures::kAll);
    default: return false;
  }
}

}  // namespace theriac::refine::concrete
