// Infers what a function cannot do, from its body and the attributes of its callees, which the bottom-up
// round has already refined.
//
//   define i32 @get(ptr %p)        =>    define i32 @get(ptr readonly captures(none) %p)
//                                            memory(argmem: read) nounwind willreturn ...
//
// Each pointer is traced to its origins: the arguments that it may be based on, global variables, or the
// unknown. One scan then notes which origins are read, written, compared, returned or let escape. An
// instruction that is not understood lets its operands escape, and may touch any memory.
//
// A call of the function itself is assumed to do no more than the rest, which holds by induction over the
// depth of the recursion. Calls within a larger cycle count with what is known of them so far.
//
// Only an exact definition qualifies. The linker may pick another copy of an inline function, from which a
// different optimizer has removed less.
#include "analysis/alias.h"
#include "analysis/call_graph.h"
#include "analysis/nonlocal_exits.h"
#include "analysis/value_facts.h"
#include "cfg/dominators.h"
#include "ir/call.h"
#include "ir/effects.h"
#include "ir/views.h"
#include "passes/pass.h"
#include "passes/passes.h"

namespace theriac {
namespace {

// The objects that a pointer may be based on: one bit for each of the first arguments, and these.
using Origins = uint32_t;
constexpr uint32_t kTrackedArguments = 29;
constexpr Origins kArguments = (1U << kTrackedArguments) - 1;
constexpr Origins kUnknown = 1U << 29;  // which includes the pointees of arguments that have escaped
constexpr Origins kVariable = 1U << 30;

bool orders_other_accesses(const Inst& inst) {
  const bool is_access = inst.op >= Opcode::kLoad && inst.op <= Opcode::kFence;
  return is_access && std::max(inst.access().ordering, inst.access().failure_ordering) > Ordering::kMonotonic;
}

class AttributeInference {
 public:
  explicit AttributeInference(PassContext& context) : context_(context), fn_(context.fn) {}

  void run() {
    if (!fn_.module().has_exact_definition(fn_.id())) return;
    context_.remove_unreachable_blocks();
    found_ = {};
    find_origins();
    for (const BlockId block : fn_.blocks()) {
      for (const InstId id : fn_.insts(block)) examine(id);
    }
    refine_function();
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) refine_parameter(i);
    refine_result();
  }

 private:
  struct Findings {
    MemoryEffects memory = MemoryEffects::none();
    Origins read = 0;
    Origins written = 0;
    Origins compared = 0;
    Origins returned = 0;
    Origins escaped = 0;
    Origins passed_to_itself = 0;
    bool has_loop = false;
    bool may_unwind = false;
    bool may_hang = false;
    bool may_free = false;
    bool may_synchronize = false;
    bool may_recurse = false;
    bool may_return = false;
  };

  Origins origins(Value value) const {
    if (value.is_local()) return origins_[value.inst()];
    if (!value.is_global())
      return fn_.constants().mentions_global(value) || fn_.types().is_pointer(fn_.type_of(value)) ? kUnknown
                                                                                                  : 0;
    const Global& global = fn_.module()[value.global()];
    return global.is_variable() ? (global.is_constant ? 0 : kVariable) : kUnknown;
  }

  static bool passes_pointer_on(Opcode op) {
    return op == Opcode::kGetElementPtr || op == Opcode::kPhi || op == Opcode::kSelect ||
           op == Opcode::kFreeze;
  }

  void find_origins() {
    const DominatorTree& dominators = context_.analyses.dominators();
    origins_.assign(fn_.inst_id_limit());
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) {
      if (fn_.types().is_pointer(fn_[Function::argument(i)].type))
        origins_[Function::argument(i)] = i < kTrackedArguments ? 1U << i : kUnknown;
    }
    derived_.clear();
    for (const BlockId block : dominators.reverse_postorder()) {
      for (const Edge edge : fn_.successors(block))
        found_.has_loop |= dominators.goes_back(block, edge.block);
      for (const InstId id : fn_.insts(block)) {
        if (!fn_.types().is_pointer(fn_[id].type) || fn_[id].op == Opcode::kAlloca) continue;
        if (passes_pointer_on(fn_[id].op)) {
          derived_.push_back(id);
        } else {
          origins_[id] = kUnknown;
        }
      }
    }
    for (bool has_changed = true; has_changed; has_changed &= found_.has_loop) {
      has_changed = false;
      for (const InstId id : derived_) {
        Origins all = 0;
        for (const Value operand : fn_.operands(id))
          all |= fn_.type_of(operand) == fn_[id].type ? origins(operand) : 0;
        has_changed |= std::exchange(origins_[id], all) != all;
      }
    }
  }

  void access(Origins objects, ModRef how) {
    if (may_read(how)) found_.read |= objects;
    if (may_write(how)) found_.written |= objects;
    if ((objects & (kArguments | kUnknown)) != 0) add(MemoryRegion::kArgument, how);
    if ((objects & (kVariable | kUnknown)) != 0)
      found_.memory = found_.memory | MemoryEffects::on_globals(how);
  }

  void add(MemoryRegion region, ModRef how) {
    found_.memory = found_.memory | MemoryEffects::only(region, how);
  }

  void escape_operands(InstId id) {
    for (const Value operand : fn_.operands(id)) found_.escaped |= origins(operand);
  }

  void examine(InstId id) {
    const Inst& inst = fn_[id];
    if (is_call_like(inst.op)) return examine_call(CallRef(fn_, id));
    if (passes_pointer_on(inst.op) && fn_.types().is_pointer(inst.type)) return;
    if (inst.op == Opcode::kICmp) {
      found_.compared |= origins(CompareRef(fn_, id).left()) | origins(CompareRef(fn_, id).right());
    } else if (inst.op == Opcode::kRet) {
      found_.may_return = true;
      for (const Value result : fn_.operands(id)) found_.returned |= origins(result);
    } else if (inst.op == Opcode::kLoad && inst.is_simple()) {
      access(origins(LoadRef(fn_, id).address()), ModRef::kRead);
    } else if (inst.op == Opcode::kStore && inst.is_simple()) {
      found_.escaped |= origins(StoreRef(fn_, id).value());
      access(origins(StoreRef(fn_, id).address()), ModRef::kWrite);
    } else {
      const Effects what = effects(fn_, id);
      escape_operands(id);
      if (what.touches_memory()) found_.memory = {};
      found_.may_unwind |= what.may_unwind;
      found_.may_hang |= what.may_not_return;
      found_.may_synchronize |= what.touches_memory();
      // Since LLVM 23 it counts as freeing to wait for another thread that frees.
      found_.may_free |= orders_other_accesses(inst);
    }
  }

  void examine_call(const CallRef& call) {
    const bool is_recursive = call.callee() == fn_.id() && !call.has_bundles();
    const Effects what = effects(fn_, call.id());
    found_.may_hang |= what.may_not_return;
    found_.may_recurse |= !call.has(Attribute::kNoRecurse) && !call.has(Attribute::kNoCallback);
    if (!is_recursive) {
      found_.may_unwind |= what.may_unwind && !catches_everything(fn_, call.id());
      // A memcpy lacks `nosync` only because it may be volatile.
      found_.may_synchronize |=
          is_memory_intrinsic(call.intrinsic())
              ? call.is_volatile()
              : !call.has(Attribute::kNoSync) && (what.touches_memory() || call.has(Attribute::kConvergent));
      found_.may_free |= what.writes && !call.has(Attribute::kNoFree);
      found_.memory = found_.memory |
                      (call.is_inline_asm() && what.writes ? MemoryEffects()
                                                           : call.memory().without(MemoryRegion::kArgument));
      // What it reaches by other ways may be what an argument of ours points to.
      add(MemoryRegion::kArgument,
          call.memory().in(MemoryRegion::kOther) | call.memory().in(MemoryRegion::kErrno));
    }
    found_.escaped |= origins(called_value(fn_, call.id()));
    if (call.has_bundles() && call.intrinsic() != Intrinsic::kAssume) escape_operands(call.id());
    for (uint32_t i = 0, count = call.argument_count(); i < count; ++i) {
      const Value argument = call.argument(i);
      const Origins objects =
          fn_.types().is_pointer(fn_.types().scalar(fn_.type_of(argument)))
              ? fn_.types().is_pointer(fn_.type_of(argument)) ? origins(argument) : kUnknown
              : 0;
      if (is_recursive && i < fn_.argument_count() && argument == Function::argument(i)) continue;
      if (is_recursive) {
        found_.passed_to_itself |= objects;
        found_.escaped |= objects;
        if (call.parameter_has(i, Attribute::kByVal)) access(objects, ModRef::kRead);
        continue;
      }
      if (objects == 0) continue;
      access(objects, call.access_through(i));
      const Captures captures = call.captures(i);
      if (((captures.elsewhere | captures.in_result) & Captures::kProvenance) != 0) found_.escaped |= objects;
      if (captures != Captures::none()) found_.compared |= objects;
    }
  }

  void refine_function() {
    access(found_.passed_to_itself, found_.memory.in(MemoryRegion::kArgument));
    AttributeSet set = fn_.attributes();
    set.memory = set.memory & found_.memory;
    if (!found_.may_unwind) set.add(Attribute::kNoUnwind);
    if (!found_.may_free) set.add(Attribute::kNoFree);
    if (!found_.may_synchronize) set.add(Attribute::kNoSync);
    if (!found_.may_recurse && !context_.call_graph->is_in_cycle(fn_.id())) set.add(Attribute::kNoRecurse);
    if (!found_.may_return) set.add(Attribute::kNoReturn);
    // A function that must make progress and cannot write has no way to but to return.
    if ((!found_.has_loop && !found_.may_hang) ||
        (set.has(Attribute::kMustProgress) && !may_write(set.memory.anywhere())))
      set.add(Attribute::kWillReturn);
    context_.edit.set_attributes(kFunctionSlot, set);
  }

  void refine_parameter(uint32_t index) {
    AttributeSet set = fn_.attributes(parameter_slot(index));
    const Origins bit = index < kTrackedArguments ? origins_[Function::argument(index)] : 0;
    if (bit != 0 && (found_.escaped & bit) == 0 &&
        !set.has_any({Attribute::kInAlloca, Attribute::kPreallocated})) {
      const uint8_t kept = (found_.compared & bit) != 0 ? Captures::kAddress : 0;
      const bool is_returned = (found_.returned & bit) != 0;
      // A recursive call's result is not followed.
      if (!is_returned || !context_.call_graph->is_in_cycle(fn_.id())) {
        set.captures = set.captures & Captures{kept, is_returned ? Captures::kAll : kept};
        const bool reads =
            (found_.read & bit) != 0 && !set.has_any({Attribute::kWriteOnly, Attribute::kReadNone});
        const bool writes =
            (found_.written & bit) != 0 && !set.has_any({Attribute::kReadOnly, Attribute::kReadNone});
        set.flags -= {Attribute::kReadNone, Attribute::kReadOnly, Attribute::kWriteOnly};
        if (!reads || !writes)
          set.add(reads ? Attribute::kReadOnly : writes ? Attribute::kWriteOnly : Attribute::kReadNone);
      }
    }
    if (set.has_any({Attribute::kReadOnly, Attribute::kReadNone}) ||
        !may_write(fn_.attributes().memory.in(MemoryRegion::kArgument)))
      set.remove(Attribute::kWritable);
    context_.edit.set_attributes(parameter_slot(index), set);
  }

  // Whether the pointer is to nothing, or to a new block of which the function keeps no other trace.
  bool is_fresh(Value pointer) {
    if (fn_.constants().is_zero(pointer)) return !fn_.attributes().has(Attribute::kNullPointerIsValid);
    return is_call_like(fn_.op_of(pointer)) && CallRef(fn_, pointer.inst()).result_has(Attribute::kNoAlias) &&
           !context_.analyses.alias().escapes(pointer);
  }

  void refine_result() {
    if (fn_.result_type() != kPtr || !found_.may_return) return;
    bool is_non_null = true;
    bool allocates = true;
    for (const BlockId block : fn_.blocks()) {
      if (fn_[fn_.terminator(block)].op != Opcode::kRet) continue;
      const Value result = ReturnRef(fn_, fn_.terminator(block)).value();
      is_non_null = is_non_null && context_.analyses.value_facts().is_non_zero(result);
      const std::optional<PhiOrSelectRef> choice = as<PhiOrSelectRef>(fn_, result);
      allocates = allocates && std::ranges::all_of(choice ? choice->alternatives() : std::span(&result, 1),
                                                   [&](Value pointer) { return is_fresh(pointer); });
    }
    AttributeSet set = fn_.attributes(kResultSlot);
    if (is_non_null) set.add(Attribute::kNonNull);
    if (allocates) set.add(Attribute::kNoAlias);
    if (is_non_null || allocates) context_.edit.set_attributes(kResultSlot, set);
  }

  PassContext& context_;
  const Function& fn_;
  Findings found_;
  IdVector<InstId, Origins> origins_;
  std::vector<InstId> derived_;
};

}  // namespace

void run_function_attrs(PassContext& context) { context.reuse<AttributeInference>().run(); }

}  // namespace theriac
