#include "refine/lockstep/promises.h"

#include <algorithm>

#include "ir/effects.h"
#include "ir/views.h"

namespace theriac::refine::lockstep {
namespace {

// What a pointer may be based on: a bit for each argument, and these.
using Bases = uint64_t;
constexpr uint32_t kMaxArguments = 61;
constexpr Bases kOfArguments = low_mask(kMaxArguments);
constexpr Bases kOfGlobal = Bases{1} << 61;
constexpr Bases kOfConstant = Bases{1} << 62;
constexpr Bases kOfAnything = Bases{1} << 63;

// Whether a call of the function may lead to one of the goal.
bool may_call(const Function& fn, GlobalId goal, IdSet<GlobalId>& seen) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (!is_call_like(fn[id].op)) continue;
      const Value called = called_value(fn, id);
      if (!called.is_global() || called.global() == goal) return true;
      const Global& callee = fn.module()[called.global()];
      if (callee.is_function() && !callee.is_definition &&
          fn.module().attributes.function(callee.attributes).has(Attribute::kNoCallback))
        continue;
      if (!callee.body || !fn.module().has_exact_definition(called.global()) ||
          (seen.insert(called.global()) && may_call(*callee.body, goal, seen)))
        return true;
    }
  }
  return false;
}

// All that a function may do, from one look at each instruction.
class Conduct {
 public:
  explicit Conduct(const Program& program)
      : program_(program), fn_(program.fn), bases_(fn_.inst_id_limit()), parameters_(fn_.argument_count()) {
    if (fn_.argument_count() > kMaxArguments) throw Unsupported("this many parameters");
    for (uint32_t i = 0; i < fn_.argument_count(); ++i) {
      if (fn_.attributes(parameter_slot(i)).passes_copy()) throw Unsupported("a new promise beside `byval`");
      if (fn_[Function::argument(i)].type == kPtr) bases_[Function::argument(i)] = Bases{1} << i;
    }
    find_bases();
    for (const InstId id : program.ranked()) note(id);
  }

  bool keeps(uint32_t slot, const Feature& promise) const {
    const AttributeSet& set = fn_.attributes(slot);
    const std::string& name = promise.name;
    if (slot == kFunctionSlot) {
      IdSet<GlobalId> seen;
      return (name == "nounwind" && !may_unwind_) || (name == "nofree" && !may_free_) ||
             (name == "nosync" && !may_synchronize_) ||
             (name == "memory" && (memory_ & set.memory) == memory_) ||
             ((name == "willreturn" || name == "mustprogress") && !may_go_on_ &&
              !may_call(fn_, fn_.id(), seen)) ||
             (name == "norecurse" && !may_call(fn_, fn_.id(), seen));
    }
    if (slot == kResultSlot || fn_[Function::argument(slot - parameter_slot(0))].type != kPtr) return false;
    const Parameter& own = parameters_[slot - parameter_slot(0)];
    if (name == "captures") return (own.captures & set.captures) == own.captures;
    // Whoever has got hold of the pointer may use it.
    const ModRef access =
        (own.captures.elsewhere & Captures::kProvenance) != 0 ? ModRef::kReadWrite : own.access;
    return (name == "readnone" && access == ModRef::kNone) || (name == "readonly" && !may_write(access)) ||
           (name == "writeonly" && !may_read(access));
  }

 private:
  struct Parameter {
    ModRef access = ModRef::kNone;
    Captures captures = Captures::none();
  };

  bool passes_on(InstId id) const {
    const Opcode op = fn_[id].op;
    return fn_[id].type == kPtr &&
           (op == Opcode::kGetElementPtr || op == Opcode::kPhi || op == Opcode::kSelect);
  }

  Bases bases_of(Value value) const {
    if (value.is_local()) return bases_[value.inst()];
    const ConstantPool& constants = fn_.constants();
    while (constants.kind(value) == ConstantKind::kExpression &&
           constants[value].op == Opcode::kGetElementPtr)
      value = constants[value].operands[0];
    if (value.is_global()) return fn_.module()[value.global()].is_constant ? kOfConstant : kOfGlobal;
    return constants.kind(value) == ConstantKind::kExpression ? kOfAnything : 0;
  }

  void find_bases() {
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (const InstId id : program_.ranked()) {
        Bases all = fn_[id].type == kPtr && !passes_on(id) && fn_[id].op != Opcode::kAlloca ? kOfAnything : 0;
        for (const Value operand : passes_on(id) ? fn_.operands(id) : std::span<const Value>())
          all |= fn_.type_of(operand) == kPtr ? bases_of(operand) : 0;
        has_grown |= std::exchange(bases_[id], all) != all;
      }
    }
  }

  void for_parameters(Value pointer, FunctionRef<void(Parameter&)> visit) {
    for (uint32_t i = 0; pointer.is_local() && i < parameters_.size(); ++i) {
      if ((bases_of(pointer) >> i & 1) != 0) visit(parameters_[i]);
    }
  }

  void note_capture(Value pointer, uint8_t elsewhere, uint8_t in_result = 0) {
    for_parameters(pointer, [&](Parameter& own) {
      own.captures.elsewhere |= elsewhere;
      own.captures.in_result |= elsewhere | in_result;
    });
  }

  void note_access(Value pointer, ModRef access) {
    const Bases bases = fn_.type_of(pointer) == kPtr ? bases_of(pointer) : kOfAnything;
    if ((bases & (kOfArguments | kOfAnything)) != 0)
      memory_ = memory_ | MemoryEffects::only(MemoryRegion::kArgument, access);
    if ((bases & (kOfGlobal | kOfAnything)) != 0) memory_ = memory_ | MemoryEffects::on_globals(access);
    for_parameters(pointer, [&](Parameter& own) { own.access |= access; });
  }

  void note_call(InstId id) {
    const CallRef call(fn_, id);
    const MemoryEffects own = call.memory();
    may_free_ |= !call.has(Attribute::kNoFree) && may_write(own.anywhere());
    may_synchronize_ |= call.is_volatile() || call.is_inline_asm() ||
                        !(call.has(Attribute::kNoSync) || is_memory_intrinsic(call.intrinsic()));
    // The callee's other memory may be what an argument of this function points to.
    memory_ = memory_ | own.without(MemoryRegion::kArgument) |
              MemoryEffects::only(MemoryRegion::kArgument, own.in(MemoryRegion::kOther));
    if (call.is_inline_asm()) memory_ = MemoryEffects();
    for (uint32_t i = 0; i < fn_.operand_count(id); ++i) {
      const Value operand = fn_.operand(id, i);
      const bool is_argument = i != 0 && i <= call.argument_count();
      const Type& type = fn_.types()[fn_.types().scalar(fn_.type_of(operand))];
      if (is_argument && !type.is_integer() && !type.is_float())
        note_access(operand, call.access_through(i - 1));
      const bool is_harmless = is_argument && call.captures(i - 1) == Captures::none() &&
                               !call.parameter_has(i - 1, Attribute::kReturned);
      note_capture(operand, is_harmless ? 0 : Captures::kAll);
    }
  }

  void note(InstId id) {
    const Opcode op = fn_[id].op;
    const Effects what = effects(fn_, id);
    may_unwind_ |= what.may_unwind;
    may_go_on_ |= what.may_not_return || program_.cycle_end(fn_[id].block) != 0;
    if (is_call_like(op)) return note_call(id);
    if (is_simple_access(fn_, id)) {
      note_access(AccessRef(fn_, id).address(), op == Opcode::kLoad ? ModRef::kRead : ModRef::kWrite);
      if (op == Opcode::kStore) note_capture(StoreRef(fn_, id).value(), Captures::kAll);
      return;
    }
    if (what.touches_memory()) {
      memory_ = MemoryEffects();
      may_free_ = may_synchronize_ = true;
    }
    const std::span<const Value> operands = passes_on(id) ? std::span<const Value>() : fn_.operands(id);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (op == Opcode::kRet) {
        note_capture(operands[i], 0, Captures::kAll);
      } else if (op == Opcode::kICmp) {
        const bool is_null_test = is_equality(fn_[id].predicate()) &&
                                  fn_.op_of(operands[i]) == Opcode::kArgument &&
                                  fn_.constants().is_zero(operands[1 - i]);
        note_capture(operands[i], is_null_test ? Captures::kAddressIsNull : Captures::kAddress);
      } else {
        note_capture(operands[i], Captures::kAll);
      }
    }
  }

  const Program& program_;
  const Function& fn_;
  IdVector<InstId, Bases> bases_;
  std::vector<Parameter> parameters_;
  MemoryEffects memory_ = MemoryEffects::none();
  bool may_unwind_ = false;
  bool may_free_ = false;
  bool may_synchronize_ = false;
  bool may_go_on_ = false;
};

using UseTest = FunctionRef<bool(InstId user, uint32_t operand)>;

bool is_argument(const Function& fn, InstId id, uint32_t operand) {
  return is_call_like(fn[id].op) && operand != 0 && operand <= CallRef(fn, id).argument_count();
}

// Whether the result may be, or hold, a pointer that is derived from this operand.
bool derives_from(const Function& fn, InstId id, uint32_t operand) {
  if (fn[id].type == kVoid || fn.types()[fn.types().scalar(fn[id].type)].is_integer()) return false;
  if (!is_argument(fn, id, operand)) return fn[id].op != Opcode::kLoad;
  const CallRef call(fn, id);
  return call.captures(operand - 1) != Captures::none() ||
         call.parameter_has(operand - 1, Attribute::kReturned);
}

// Whether the test holds for some use of a pointer that the function may have got as this argument.
bool has_use(const Program& program, uint32_t position, UseTest test) {
  const Function& fn = program.fn;
  IdSet<InstId> derived;
  derived.insert(Function::argument(position));
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const InstId id : program.ranked()) {
      for (uint32_t i = 0; program.is_needed(id) && i < fn.operand_count(id); ++i) {
        if (!fn.operand(id, i).is_local() || !derived.contains(fn.operand(id, i).inst())) continue;
        if (test(id, i)) return true;
        has_grown |= derives_from(fn, id, i) && derived.insert(id);
      }
    }
  }
  return false;
}

// The components of a parameter that the target computes with. Where the source has poison or undef, the
// target could reveal them, whatever the source computes elsewhere.
uint8_t inspected_components(const Program& target, uint32_t position) {
  const Function& fn = target.fn;
  const bool may_wrap_to_null = has_use(target, position, [&](InstId id, uint32_t operand) {
    return derives_from(fn, id, operand) && fn[id].op != Opcode::kPhi && fn[id].op != Opcode::kSelect &&
           !fn[id].has(Flags::kInBounds);
  });
  uint8_t components = 0;
  has_use(target, position, [&](InstId id, uint32_t operand) {
    // The source's `freeze` of poison could follow this one, and hand out the pointer as if it were its own.
    if (fn[id].op == Opcode::kPtrToInt || fn[id].op == Opcode::kFreeze) components |= Captures::kAll;
    if (fn[id].op == Opcode::kPtrToAddr) components |= Captures::kAddress;
    if (fn[id].op != Opcode::kICmp) return false;
    const bool is_null_test = is_equality(fn[id].predicate()) &&
                              fn.constants().is_zero(fn.operand(id, 1 - operand)) &&
                              (!may_wrap_to_null || fn.op_of(fn.operand(id, operand)) == Opcode::kArgument);
    components |= is_null_test ? Captures::kAddressIsNull : Captures::kAddress;
    return false;
  });
  return components;
}

// An old promise about captures binds the target where it has more than the source: in the operations that it
// computes by itself, and where it may hand out the pointer in place of poison.
void check_old_captures(Session& session, uint32_t position) {
  const Function& fn = session.target.fn;
  const Captures allowed = fn.attributes(parameter_slot(position)).captures;
  if (allowed.elsewhere == Captures::kAll) return;
  session.restricts_captures = true;
  const auto may_hand_out = [&](InstId id, uint32_t operand) {
    if (session.target.part(id) != Part::kEffect) return false;
    if (fn[id].op == Opcode::kRet)
      return allowed.in_result != Captures::kAll && !fn.attributes(kResultSlot).has(Attribute::kNoUndef);
    if (AccessRef::matches(fn, id)) return operand != AccessRef(fn, id).address_position();
    if (!is_argument(fn, id, operand)) return true;
    const CallRef call(fn, id);
    return call.captures(operand - 1) != Captures::none() &&
           !call.parameter_has(operand - 1, Attribute::kNoUndef);
  };
  if (has_use(session.target, position, may_hand_out) ||
      (inspected_components(session.target, position) & ~allowed.elsewhere) != 0)
    throw Failure("the target may capture a pointer that it promises not to");
}

}  // namespace

bool is_mere_promise(const Feature& feature) {
  const Treatment treatment = require_support(Category::kAttribute, feature.name);
  return (treatment == Treatment::kModelled || treatment == Treatment::kClaim) &&
         feature.name != "nobuiltin" && feature.name != "noduplicate" && feature.name != "convergent" &&
         feature.name != "null_pointer_is_valid" && !feature.name.starts_with("no-builtin") &&
         !feature.name.starts_with("denormal");
}

void check_new_promises(Session& session) {
  const Pair& pair = session.pair;
  std::optional<Conduct> conduct;
  for (uint32_t slot = 0; slot < parameter_slot(pair.source.argument_count()); ++slot) {
    const auto& before = session.vocabulary.attributes(Side::kSource, pair.source.attribute_list(), slot);
    const auto& after = session.vocabulary.attributes(Side::kTarget, pair.target.attribute_list(), slot);
    for (const Feature& feature : before) {
      if (std::ranges::count(after, feature) == 0 &&
          (!is_mere_promise(feature) || pair.source.attributes(slot).passes_copy()))
        throw Failure("the target lacks `" + feature.name + "`");
    }
    for (const Feature& feature : after) {
      if (std::ranges::count(before, feature) != 0) continue;
      if (!conduct) conduct.emplace(session.target);
      if (!conduct->keeps(slot, feature)) throw Failure("`" + feature.name + "` is not plainly true");
    }
    if (slot >= parameter_slot(0)) check_old_captures(session, slot - parameter_slot(0));
  }
}

}  // namespace theriac::refine::lockstep
