// Attributes and metadata.
//
// A promise about what a function does to memory is checked at its own accesses on both sides. At calls it is
// checked only if the target makes it and the source does not.
#include <algorithm>

#include "refine/encode/executor.h"

namespace theriac::refine {
namespace {

Term is_in_range(Term value, const WideInt& low, const WideInt& end) {
  smt::Terms& terms = *value->table;
  return ult(value - terms.constant(low), terms.constant(end - low));
}

ModRef allowed_through(const AttributeSet& parameter) {
  if (parameter.has(Attribute::kReadNone)) return ModRef::kNone;
  return parameter.has(Attribute::kReadOnly) ? ModRef::kRead : ModRef::kReadWrite;
}

bool allows(ModRef allowed, bool writes) { return writes ? may_write(allowed) : allowed != ModRef::kNone; }

bool has_flags(const Function& fn, Flags flags) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (has_any(fn[id].flags, flags)) return true;
    }
  }
  return false;
}

bool is_invariant(const Step& step) {
  const auto [fn, id] = step.site;
  return fn->attachment(id, AttachmentKind::kInvariantLoad) ||
         fn->attachment(id, AttachmentKind::kInvariantGroup);
}

bool has_calls(const Function& fn) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (is_call_like(fn[id].op) && intrinsic_of(fn, id) == Intrinsic::kNone) return true;
    }
  }
  return false;
}

}  // namespace

bool Executor::is_newly_promised(uint32_t slot, Attribute attribute) const {
  return side_ == Side::kTarget && own_attributes(slot).has(attribute) &&
         !world_.function(Side::kSource).attributes(slot).has(attribute);
}

// Refuses a target that promises more than the source in a way that nothing here would check.
void Executor::check_function_attributes(const State& state) {
  using enum Attribute;
  const Function& fn = frame_->fn;
  const Function& source = world_.function(Side::kSource);
  const AttributePool& pool = fn.module().attributes;
  for (const std::string_view key : {"denormal-fp-math", "denormal-fp-math-f32"}) {
    const std::string_view mode = pool.find(fn.attributes(), key).value_or("ieee");
    if (mode != "ieee" && mode != "ieee,ieee")
      approximate(state, terms_.truth(true), "flushing subnormal numbers to zero");
  }
  for (uint32_t slot = 0; slot < parameter_slot(fn.argument_count()); ++slot) {
    for (const Attribute attribute :
         {kSpeculatable, kWritable, kDeadOnUnwind, kDeadOnReturn, kWriteOnly, kNoCallback}) {
      if (is_newly_promised(slot, attribute))
        throw Unsupported("a new " + std::string(attribute_name(attribute)) + " attribute");
    }
    if (pool.find(fn.attributes(slot), "initializes") &&
        !source.module().attributes.find(source.attributes(slot), "initializes")) {
      throw Unsupported("a new initializes attribute");
    }
    if (fn.attributes(slot).has_any({kDeadOnUnwind, kDeadOnReturn, kWritable, kWriteOnly}))
      approximate(state, terms_.truth(true), "the attributes of a parameter");
  }
  if (is_newly_promised(kResultSlot, kNoAlias)) throw Unsupported("a new noalias result");
  if (is_newly_promised(kFunctionSlot, kNoRecurse) && has_calls(fn))
    throw Unsupported("a new norecurse attribute");
  for (const Flags flag : {Flags::kReassoc, Flags::kAllowReciprocal, Flags::kContract, Flags::kApproxFunc}) {
    if (frame_->caller == nullptr && has_flags(fn, flag) && !has_flags(source, flag))
      throw Unsupported("a new fast-math flag");
  }
}

void Executor::enter_parameters(State& state, std::vector<Lanes>& arguments) {
  const Function& fn = frame_->fn;
  const bool is_outermost = frame_->caller == nullptr;
  if (is_outermost) check_function_attributes(state);
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    current_ = Function::argument(i);
    const AttributeSet& set = fn.attributes(parameter_slot(i));
    Lanes& value = arguments[i];
    if (set.has_any({Attribute::kInAlloca, Attribute::kPreallocated, Attribute::kSwiftError}))
      throw Unsupported("this kind of parameter");
    if (set.has(Attribute::kByVal)) {
      const Term size = terms_.number(world_.pointer_width(), types()[set.type].alloc_size());
      const Lane copy = world_.allocate(side_, "byval " + std::to_string(i), size,
                                        set.has_align ? set.align : types()[set.type].abi_align, false);
      memory_.begin_life(state.memory, copy.object);
      if (is_outermost) {
        world_.find(side_, copy.object)->is_visible = true;
        memory_.fill_unknown(state.memory, copy.object, ~world_.label(i));
      } else {
        memory_.copy(state.memory, copy, value[0], size);
      }
      value = {copy};
    }
    apply_attributes(state, set, fn[current_].type, value, "the argument");
    // The first bits belong to the parameters of the function under test, by position.
    const uint32_t position = is_outermost ? i : basis_count_;
    if (fn[current_].type == kPtr &&
        (is_outermost || (set.has(Attribute::kNoAlias) && side_ == Side::kSource))) {
      if (position >= kBasisWidth) throw Unsupported("this many pointer parameters");
      basis_count_ = position + 1;
      value[0].basis = value[0].basis | terms_.number(kBasisWidth, 1U << position);
      if (set.has(Attribute::kNoAlias))
        execution_.restrictions.push_back({position, execution_.accesses.size(), 0, !is_outermost});
    }
    if (is_outermost && value.size() == 1 && value[0].is_pointer() &&
        (set.dereferenceable != 0 || set.dereferenceable_or_null != 0)) {
      approximate(state, !equal(world_.death(value[0].object), ~world_.label(0)),
                  "freeing a dereferenceable argument");
    }
    define(state, current_, value);
  }
  frame_->arguments = arguments;
}

void Executor::apply_attributes(const State& state, const AttributeSet& set, TypeId type, Lanes& value,
                                const char* subject) {
  if (set == AttributeSet{} || value.empty()) return;
  const ConstantPool& constants = frame_->fn.constants();
  const SmallVector<Slot, 1> slots = slots_of(types(), type);
  const uint64_t bytes = std::max(set.dereferenceable, set.dereferenceable_or_null);
  for (size_t i = 0; i < value.size(); ++i) {
    Lane& lane = value[i];
    // A promise about a value tests all of it, as an intrinsic would.
    if (set.has(Attribute::kNonNull) || set.has_align || set.range_low || set.no_fp_class != 0)
      lane = lane.whole();
    if (lane.is_pointer() && set.has(Attribute::kNonNull)) {
      const auto is_inside = [&](Term arm) {
        return world_.find(side_, arm) != nullptr &&
               world_.contains(side_, arm, lane.bits, lane.bits.number(0)).is_true();
      };
      if (!is_inside(lane.object)) lane.poison = lane.poison || is_zero(lane.bits);
    }
    if (lane.is_pointer() && set.has_align && !set.passes_copy())
      lane.poison = lane.poison || !is_aligned(lane.bits, set.align);
    if (set.range_low)
      lane.poison = lane.poison || !is_in_range(lane.bits, *constants.integer_value(set.range_low),
                                                *constants.integer_value(set.range_high));
    if (set.no_fp_class != 0 && slots[i].type.is_float()) {
      lane.poison =
          lane.poison || operations_.is_in_float_class(slots[i].type.format, lane.bits, set.no_fp_class);
    }
    if (set.has(Attribute::kNoUndef) || bytes != 0)
      forbid(state, world_.settle(lane), std::string(subject) + " is poison or undef");
    if (!lane.is_pointer() || bytes == 0) continue;
    const auto lacks = [&](uint64_t count) {
      return !is_dereferenceable(state, lane, terms_.number(world_.pointer_width(), count));
    };
    if (set.dereferenceable != 0)
      forbid(state, lacks(set.dereferenceable), std::string(subject) + " is not dereferenceable");
    if (set.dereferenceable < bytes)
      forbid(state, !is_zero(lane.bits) && lacks(bytes), std::string(subject) + " is not dereferenceable");
  }
}

void Executor::apply_metadata(const State& state, InstId id, Lanes& value) {
  const Function& fn = frame_->fn;
  const Module& module = fn.module();
  const auto operands = [&](AttachmentKind kind) {
    std::vector<WideInt> numbers;
    for (const MetadataId operand : module.metadata.tuple_operands(fn.attachment(id, kind))) {
      if (const std::optional<WideInt> number =
              module.constants.integer_value(module.metadata.value(operand)))
        numbers.push_back(*number);
    }
    return numbers;
  };
  const auto number = [&](AttachmentKind kind) {
    return operands(kind).empty() ? 0 : operands(kind)[0].low_word();
  };
  const std::vector<WideInt> ends = operands(AttachmentKind::kRange);
  for (Lane& lane : value) {
    Term is_allowed = terms_.truth(ends.empty());
    for (size_t i = 0; i + 1 < ends.size(); i += 2) {
      if (ends[i].width() != lane.bits.width() || ends[i + 1].width() != lane.bits.width())
        throw Unsupported("this !range");
      is_allowed = is_allowed || is_in_range(lane.bits, ends[i], ends[i + 1]);
    }
    if (!ends.empty()) lane = lane.whole();
    lane.poison_if(!is_allowed);
  }
  AttributeSet set{.dereferenceable = number(AttachmentKind::kDereferenceable),
                   .dereferenceable_or_null = number(AttachmentKind::kDereferenceableOrNull)};
  if (fn.attachment(id, AttachmentKind::kNonNull)) set.add(Attribute::kNonNull);
  if (fn.attachment(id, AttachmentKind::kNoUndef)) set.add(Attribute::kNoUndef);
  if (const uint64_t align = number(AttachmentKind::kAlign)) set.set_align(Align::of(align));
  apply_attributes(state, set, fn[id].type, value, "the value");
  if (is_invariant({.site = {&fn, id}})) {
    if (side_ == Side::kTarget && std::ranges::none_of(source_->steps, is_invariant))
      throw Unsupported("a new invariant load");
    approximate(state, terms_.truth(true), "invariant loads");
  }
}

void Executor::check_access_promises(const State& state, const Lane& place, Term happens, bool writes) {
  const Function& fn = world_.function(side_);
  const auto is_write_only = [&](Side side, MemoryRegion region) {
    return world_.function(side).attributes().memory.in(region) == ModRef::kWrite;
  };
  Term is_argument = terms_.truth(false);
  for (uint32_t i = 0; i < fn.argument_count() && i < kBasisWidth; ++i) {
    if (fn[Function::argument(i)].type != kPtr) continue;
    is_argument = is_argument || bit(place.basis, i);
    if (!allows(allowed_through(fn.attributes(parameter_slot(i))), writes))
      forbid(state, happens && bit(place.basis, i), "the attributes of the parameter forbid this access");
  }
  const Term is_observable = map_arms(place.object, [&](Term arm) {
    const Object* known = world_.find(side_, arm);
    // The copy of a byval argument belongs to the caller.
    return terms_.truth(known == nullptr || (known->is_writable && arm->value.low_word() < kFirstLocal) ||
                        (writes && known->name.starts_with("byval ") && frame_->caller == nullptr));
  });
  for (const MemoryRegion region : {MemoryRegion::kArgument, MemoryRegion::kOther}) {
    const Term is_here =
        happens && is_observable && (region == MemoryRegion::kArgument ? is_argument : !is_argument);
    // A read of memory that the function may only write gives poison, unless it has written there.
    const bool is_doubtful = !writes && is_write_only(side_, region);
    if (is_doubtful && (side_ == Side::kSource || !is_write_only(Side::kSource, region)))
      approximate(state, is_here, "reading memory that the function may only write");
    if (!allows(fn.attributes().memory.in(region), writes) ||
        (is_doubtful && !is_write_only(Side::kSource, region))) {
      forbid(state, is_here, "the memory attribute of the function forbids this access");
    }
  }
}

bool Executor::is_uncaptured(Side side, uint32_t parameter, bool is_result) const {
  const Captures captures = world_.function(side).attributes(parameter_slot(parameter)).captures;
  return ((is_result ? captures.in_result : captures.elsewhere) & Captures::kProvenance) == 0;
}

void Executor::check_capture(const State& state, const Lane& pointer, Term happens, bool is_result) {
  if (!is_result)
    execution_.captured_bases =
        execution_.captured_bases | ite(happens, pointer.basis, pointer.basis.number(0));
  for (uint32_t i = 0; i < std::min(world_.function(side_).argument_count(), kBasisWidth); ++i) {
    if (!is_uncaptured(side_, i, is_result)) continue;
    const Term captures = happens && !pointer.poison && bit(pointer.basis, i);
    const bool is_certain = is_result || frame_->fn[current_].op == Opcode::kStore;
    const bool is_new = !is_uncaptured(Side::kSource, i, is_result);
    // A pointer that is stored or passed on may yet be forgotten.
    if (is_new ? !is_result : !is_certain && side_ == Side::kSource)
      approximate(state, captures, "whether a pointer is captured");
    if (is_certain || is_new) forbid(state, captures, "it captures a parameter that it promises not to");
  }
}

void Executor::check_result(State& state, const Lanes& value) {
  const Function& fn = frame_->fn;
  const AttributeSet& set = fn.attributes(kResultSlot);
  for (const Lane& lane : value) {
    if (!lane.is_pointer()) continue;
    check_capture(state, lane, terms_.truth(true), true);
    for (const Reachable& local : memory_.locals_among(lane.object)) {
      const bool is_heap = world_.find(side_, local.object)->is_heap;
      world_.find(side_, local.object)->is_visible = true;
      if (is_heap) memory_.escape(state.memory, local.object, local.condition);
      if (!is_heap && set.dereferenceable != 0)
        forbid(state, local.condition, "the result is not dereferenceable");
    }
  }
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    if (fn.attributes(parameter_slot(i)).has(Attribute::kDeadOnReturn) &&
        fn[Function::argument(i)].type == kPtr) {
      const Lane& place = frame_->arguments[i][0];
      const Term rest = ite(place.poison, place.bits.number(0), ~place.bits);
      memory_.fill(state.memory, world_.pin(side_, place), world_.pin(side_, {rest, place.poison}).bits,
                   memory_.chunk_of({terms_.number(8, 0), terms_.truth(true)}));
    }
    if (!fn.attributes(parameter_slot(i)).has(Attribute::kReturned) ||
        frame_->arguments[i].size() != value.size())
      continue;
    for (size_t k = 0; k < value.size(); ++k) {
      if (side_ == Side::kSource)
        approximate(state, !refines(frame_->arguments[i][k], value[k]),
                    "a returned parameter that is not returned");
      if (!is_newly_promised(parameter_slot(i), Attribute::kReturned)) continue;
      forbid(state, !refines(value[k], frame_->arguments[i][k]),
             "the result is not the `returned` parameter");
    }
  }
}

// `breach` says whether the callee does all that it may.
void Executor::check_call_promises(const State& state, const Callee& callee, Term breach) {
  using enum MemoryRegion;
  if (side_ == Side::kSource) return;
  const MemoryEffects own = own_attributes(kFunctionSlot).memory;
  const MemoryEffects effects = callee.attributes.memory;
  const auto require = [&](Term is_broken, const char* what) {
    forbid(state, breach && is_broken, what);
    approximate(state, breach && is_broken, "what a callee does within the promises of its caller");
  };
  const bool is_stricter = (own & world_.function(Side::kSource).attributes().memory) !=
                           world_.function(Side::kSource).attributes().memory;
  if (is_stricter)
    require(terms_.truth((effects.without(kArgument) & own) != effects.without(kArgument)),
            "the callee may access more memory than its caller");
  const bool may_free = !callee.attributes.has(Attribute::kNoFree) && may_write(effects.anywhere());
  if (is_newly_promised(kFunctionSlot, Attribute::kNoFree))
    require(terms_.truth(may_free), "a nofree function calls one that may free");
  if (is_newly_promised(kFunctionSlot, Attribute::kNoSync)) {
    require(terms_.truth(!callee.attributes.has(Attribute::kNoSync) && effects != MemoryEffects::none()),
            "a nosync function calls one that may synchronize");
  }
  for (size_t k = 0; k < callee.arguments.size(); ++k) {
    if (callee.arguments[k].type != kPtr) continue;
    const Lane& pointer = callee.arguments[k].lanes[0];
    const ModRef access = effects.in(kArgument)&allowed_through(callee.parameters[k]);
    Term is_argument = terms_.truth(false);
    for (uint32_t i = 0; i < std::min(world_.function(side_).argument_count(), kBasisWidth); ++i) {
      is_argument = is_argument || bit(pointer.basis, i);
      const bool is_new = is_newly_promised(parameter_slot(i), Attribute::kReadOnly) ||
                          is_newly_promised(parameter_slot(i), Attribute::kReadNone);
      if (is_new && (access & allowed_through(own_attributes(parameter_slot(i)))) != access)
        require(bit(pointer.basis, i), "the callee may access a parameter against its attributes");
    }
    if (!is_stricter) continue;
    const Term exceeds = ite(is_argument, terms_.truth((access & own.in(kArgument)) != access),
                             terms_.truth((access & own.in(kOther)) != access));
    const Term is_local =
        map_arms(pointer.object, [&](Term arm) { return terms_.truth(!memory_.locals_among(arm).empty()); });
    require(exceeds && !is_local && world_.is_writable(side_, pointer.object),
            "the callee may access more memory than its caller");
  }
}

}  // namespace theriac::refine
