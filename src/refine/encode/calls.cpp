// Calls. One that may write memory is an event. One that may not is an unknown function of its arguments and
// of the memory that it reads, so it can be moved, merged and, if it surely returns, removed.
#include <algorithm>

#include "refine/encode/executor.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

constexpr uint32_t kMaxCallDepth = 8;
constexpr uint64_t kMaxByValBytes = 128;
// Labels above this are those of byval arguments and of events that match none in the source.
constexpr uint32_t kMaxEvents = 1U << (kLabelWidth - 1);

// What holds when both sets do. Ranges belong to their module, so they come only from the first two.
AttributeSet combined(AttributeSet a, const AttributeSet& b, bool takes_range) {
  a.flags |= b.flags;
  a.dereferenceable = std::max(a.dereferenceable, b.dereferenceable);
  a.dereferenceable_or_null = std::max(a.dereferenceable_or_null, b.dereferenceable_or_null);
  a.memory = a.memory & b.memory;
  a.captures = a.captures & b.captures;
  a.no_fp_class |= b.no_fp_class;
  if (b.has_align) a.set_align(a.has_align ? std::max(a.align, b.align) : b.align);
  if (takes_range && !a.type) a.type = b.type;
  if (takes_range && !a.range_low) {
    a.range_low = b.range_low;
    a.range_high = b.range_high;
  }
  return a;
}

ModRef access_through(const AttributeSet& function, const AttributeSet& parameter) {
  if (parameter.has(Attribute::kReadNone)) return ModRef::kNone;
  return function.memory.in(MemoryRegion::kArgument) &
         (parameter.has(Attribute::kReadOnly) ? ModRef::kRead : ModRef::kReadWrite);
}

bool captures_provenance(const AttributeSet& parameter) {
  return ((parameter.captures.elsewhere | parameter.captures.in_result) & Captures::kProvenance) != 0;
}

std::string signature_of(const TypeTable& types, TypeId type) {
  std::string text = "(";
  for (const Slot& slot : slots_of(types, type))
    text += "ifp"[static_cast<int>(slot.type.kind)] + std::to_string(slot.type.width);
  return text + ")";
}

}  // namespace

Executor::Callee Executor::describe(const CallRef& call, State& state) {
  const Function& fn = frame_->fn;
  const Module& module = fn.module();
  const Module& other = world_.function(side_ == Side::kSource ? Side::kTarget : Side::kSource).module();
  Callee callee;
  GlobalId id = call.callee();
  if (!id && !call.is_inline_asm()) {
    // A pointer that is known to be a function makes a direct call.
    const Lane target = peek(state, fn.operand(call.id(), 0))[0];
    const Object* object = world_.find(side_, target.object);
    const GlobalId known = object != nullptr && object->begin == target.bits && target.poison.is_false()
                               ? object->global
                               : GlobalId{};
    if (known && module[known].is_function() && module[known].value_type == call.site().function_type)
      id = known;
  }
  GlobalId twin;
  if (id) {
    callee.global = &module[id];
    callee.name = callee.global->name.empty() ? "@" + std::to_string(id.index()) : callee.global->name;
    twin = other.find_global(callee.name);
  }
  const bool has_twin =
      twin && &other != &module &&
      print_type(other, other[twin].value_type) == print_type(module, callee.global->value_type);
  const auto declared = [&](uint32_t slot) {
    const AttributeSet own = call.callee() || !id ? call.callee_attributes(slot)
                                                  : module.attributes.at(callee.global->attributes, slot);
    return has_twin ? combined(own, other.attributes.at(other[twin].attributes, slot), false) : own;
  };
  const auto at = [&](uint32_t slot) { return combined(call.site_attributes(slot), declared(slot), true); };
  callee.declared = declared(kFunctionSlot);
  callee.attributes = at(kFunctionSlot);
  callee.result = at(kResultSlot);
  for (uint32_t i = 0; i < call.argument_count(); ++i) {
    const Value argument = call.argument(i);
    AttributeSet set = at(parameter_slot(i));
    if (set.has(Attribute::kByVal) && set.type)
      set.dereferenceable = std::max(set.dereferenceable, types()[set.type].alloc_size());
    Operand operand = use(state, argument);
    apply_attributes(state, set, operand.type, operand.lanes, "an argument");
    callee.arguments.push_back(std::move(operand));
    callee.parameters.push_back(set);
  }
  return callee;
}

// Returns whether the block goes on.
bool Executor::run_call(InstId id, State& state) {
  const Function& fn = frame_->fn;
  const CallRef call(fn, id);
  Callee callee = describe(call, state);
  auto [returned, unwound] = dispatch(call, callee, state);
  const bool is_invoke = fn[id].op == Opcode::kInvoke;
  if (unwound && callee.attributes.has(Attribute::kNoUnwind)) {
    forbid(unwound->state, terms_.truth(true), "a nounwind call unwinds");
  } else if (unwound && !is_invoke) {
    unwind(std::move(*unwound));
  } else if (unwound) {
    const Term unwinds = unwound->state.is_running;
    if (returned) returned->state = branch(std::move(returned->state), !unwinds);
    unwound->state.values[fn.first_non_phi(fn.successor(fn[id].block, 1))] =
        remember(std::move(unwound->value));
    follow(branch(std::move(unwound->state), unwinds), fn[id].block, 1);
  }
  if (!returned) return false;
  state = std::move(returned->state);
  if (callee.attributes.has(Attribute::kNoReturn)) {
    forbid(state, terms_.truth(true), "a noreturn call returns");
    return false;
  }
  Lanes& value = returned->value;
  apply_metadata(state, id, value);
  apply_attributes(state, callee.result, fn[id].type, value, "the result of the call");
  define(state, id, std::move(value));
  if (is_invoke) follow(state, fn[id].block, 0);
  return !is_invoke;
}

bool Executor::enters(const Callee& callee) const {
  if (callee.global == nullptr || !callee.global->body || types()[callee.global->value_type].variadic)
    return false;
  if (!strategy_.enters_all_callees && !strategy_.entered_callees.contains(callee.name)) return false;
  uint32_t depth = 0;
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->caller, ++depth) {
    if (frame->fn.id() == callee.global->body->id()) return false;
  }
  return depth < kMaxCallDepth && !frame_->fn.module().is_interposable(callee.global->body->id());
}

Executor::CallResult Executor::dispatch(const CallRef& call, Callee& callee, State state) {
  if (callee.attributes.has(Attribute::kReturnsTwice)) throw Unsupported("a call that returns twice");
  if (call.has_bundles() && call.intrinsic() != Intrinsic::kAssume) throw Unsupported("an operand bundle");
  const bool is_tail = call.tail() == TailKind::kTail || call.tail() == TailKind::kMustTail;
  for (size_t i = 0; is_tail && i < callee.arguments.size(); ++i) {
    if (callee.arguments[i].type != kPtr || callee.parameters[i].has(Attribute::kByVal) ||
        is_lifetime_marker(call.intrinsic()))
      continue;
    if (access_through(callee.attributes, callee.parameters[i]) == ModRef::kNone) continue;
    for (const Reachable& local : memory_.locals_among(callee.arguments[i].lanes[0].object)) {
      if (frame_->caller != nullptr || world_.find(side_, local.object)->is_heap) continue;
      const Term accesses = is_memory_intrinsic(call.intrinsic())
                                ? !is_zero(callee.arguments[2].lanes[0].bits)
                                : terms_.symbol("accesses its argument " + callee.name, 0);
      forbid(state, local.condition && accesses, "a tail call accesses a stack slot of its caller");
    }
  }
  if (is_tail && frame_->caller == nullptr &&
      callee.attributes.memory.in(MemoryRegion::kOther) != ModRef::kNone) {
    for (const Reachable& local : memory_.escaped(state.memory)) {
      if (world_.find(side_, local.object)->is_heap) continue;
      const Term accesses = local.condition && memory_.is_alive(state.memory, local.object) &&
                            terms_.symbol("accesses the stack " + callee.name, 0);
      forbid(state, accesses, "a tail call accesses a stack slot of its caller");
      approximate(state, accesses, "what a tail call accesses");
    }
  }
  std::optional<Lanes> value = call_intrinsic(call, callee, state);
  if (!value) value = call_library(call, callee, state);
  if (value) return {Departure{std::move(state), std::move(*value)}};
  if (!enters(callee)) return call_unknown(call, callee, std::move(state));
  std::vector<Lanes> arguments;
  arguments.reserve(callee.arguments.size());
  for (const Operand& argument : callee.arguments) arguments.push_back(argument.lanes);
  return run_function(*callee.global->body, std::move(arguments), std::move(state));
}

std::string Executor::doubt_about(const CallRef& call, const Callee& callee) const {
  const AttributeSet& attributes = callee.attributes;
  if (call.is_inline_asm()) return "what inline assembly does";
  if (callee.global == nullptr)
    return frame_->fn.operand(call.id(), 0).is_global() ? "a call with the wrong type" : "";
  if (callee.global->intrinsic == Intrinsic::kTrap) return "";
  const bool is_allocator =
      frame_->fn.module()
          .attributes.find(frame_->fn.module().attributes.function(callee.global->attributes), "allockind")
          .has_value();
  if (callee.name.starts_with("llvm.") || is_library_name(callee.name) || callee.global->is_definition ||
      is_allocator || callee.result.has(Attribute::kNoAlias)) {
    return "what @" + callee.name + " does";
  }
  const auto is_updated = [&](MemoryRegion region) {
    return attributes.memory.in(region) == ModRef::kReadWrite;
  };
  const bool is_repeatable = !is_updated(MemoryRegion::kArgument) &&
                             !is_updated(MemoryRegion::kInaccessible) && !is_updated(MemoryRegion::kOther);
  const bool may_move = may_write(attributes.memory.anywhere()) && attributes.memory != MemoryEffects() &&
                        (attributes.has(Attribute::kWillReturn) || is_repeatable);
  return may_move ? "the order of calls that touch different memory" : "";
}

Event Executor::call_event(const CallRef& call, const Callee& callee, State& state) {
  const Function& fn = frame_->fn;
  const Value target = fn.operand(call.id(), 0);
  Event event{.shape = signature_of(types(), fn[call.id()].type),
              .callee = callee.name,
              .effects = call.site_attributes(kFunctionSlot).memory,
              .doubt = doubt_about(call, callee),
              .has_attributes = callee.global != nullptr && callee.global->attributes};
  event.shape += fn.module().strings[call.site().calling_convention];
  if (call.is_inline_asm()) {
    event.shape += event.callee = fn.constants()[target].bytes;
  } else if (!callee.name.starts_with("llvm.")) {
    const Lane pointer = use_settled(state, target, "the callee is poison or undef");
    if (callee.global == nullptr && !world_.null_is_valid())
      forbid(state, is_zero(pointer.bits), "it calls null");
    const Term has_wrong_type = map_arms(pointer.object, [&](Term arm) {
      const Object* known = world_.find(side_, arm);
      return terms_.truth(known != nullptr && known->global &&
                          fn.module()[known->global].value_type != call.site().function_type);
    });
    approximate(state, has_wrong_type, "a call with the wrong type");
    event.inputs.push_back({pointer.bits, pointer.poison});
  } else {
    event.shape += callee.name;
  }
  for (const Attribute promise : {Attribute::kNoFree, Attribute::kNoSync}) {
    if (call.site_attributes(kFunctionSlot).has(promise) &&
        !call.callee_attributes(kFunctionSlot).has(promise))
      event.promises.emplace(attribute_name(promise));
  }
  event.observed.has_all_reachable = callee.attributes.memory.in(MemoryRegion::kOther) != ModRef::kNone;
  for (uint32_t i = 0; i < callee.arguments.size(); ++i) {
    const auto& [type, lanes] = callee.arguments[i];
    const AttributeSet& set = callee.parameters[i];
    event.shape +=
        type == kMetadataType ? print_constant(fn.module(), call.argument(i)) : signature_of(types(), type);
    if (set.has(Attribute::kByVal)) {
      const uint64_t size = types()[set.type].alloc_size();
      if (size > kMaxByValBytes) throw Unsupported("a byval argument of this size");
      event.shape += "byval" + std::to_string(size);
      record_access(state, lanes[0], lanes[0].bits.number(static_cast<int64_t>(size)), false);
      for (uint64_t k = 0; k < size; ++k)
        event.inputs.push_back(value_of(memory_.read(state.memory, offset_by(lanes[0], k), 1, {})));
      memory_.escape(state.memory, lanes[0].object, terms_.truth(true), true);
      continue;
    }
    const AttributeSet& at_site = call.site_attributes(parameter_slot(i));
    for (const Attribute promise : {Attribute::kReadNone, Attribute::kReadOnly, Attribute::kWriteOnly,
                                    Attribute::kNoAlias, Attribute::kNoFree}) {
      if (at_site.has(promise) && !call.callee_attributes(parameter_slot(i)).has(promise))
        event.promises.insert(std::string(attribute_name(promise)) + std::to_string(i));
    }
    if (!captures_provenance(at_site) && captures_provenance(call.callee_attributes(parameter_slot(i))))
      event.promises.insert("captures" + std::to_string(i));
    for (const Lane& lane : lanes) {
      event.inputs.push_back(lane);
      if (lane.is_pointer() && access_through(callee.attributes, set) != ModRef::kNone)
        event.observed.objects.push_back(lane.object);
    }
  }
  return event;
}

// The name and the operands of the unknown function that a call without side effects is. Two calls read the
// same memory if a byte at any one address has the same term for both.
std::pair<std::string, std::vector<Term>> Executor::pure_call_key(const State& state, const Callee& callee,
                                                                  const Event& event) {
  std::vector<Term> operands;
  for (const Lane& lane : event.inputs) {
    if (world_.dialect.semantics.is_bitwise()) {
      operands.insert(operands.end(), {lane.poison_bits(), lane.bits & ~lane.poison_bits()});
    } else {
      operands.insert(operands.end(), {lane.poison, ite(lane.poison, lane.bits.number(0), lane.bits)});
    }
    if (lane.is_pointer())
      operands.push_back(ite(lane.poison || is_zero(lane.bits), lane.object.number(0), lane.object));
    // The target may pass anything for poison, and then seems to call another function, unless it passes
    // poison too.
    constexpr std::string_view kWhat = "a poison argument of a call without side effects";
    if (side_ == Side::kSource) approximate(state, lane.poison, std::string(kWhat));
    for (Approximation& loose : world_.approximations) {
      if (side_ == Side::kTarget && loose.what == kWhat && loose.applies == (when(state) && lane.poison))
        loose.applies = terms_.truth(false);
    }
  }
  if (callee.attributes.memory.in(MemoryRegion::kInaccessible) != ModRef::kNone)
    operands.push_back(state.last_event);
  std::string contents;
  const auto add_contents = [&](Term object) {
    const Chunk byte = memory_.read(
        state.memory, world_.pointer(terms_.symbol("any address", world_.pointer_width()), object), 1, {});
    for (const Term part : {byte.lane.bits, byte.lane.poison, byte.lane.object, byte.uninitialized})
      contents += " " + std::to_string(part->id);
    if (byte.lane.mask.exists()) contents += " " + std::to_string(byte.lane.mask->id);
  };
  if (!event.observed.is_empty())
    add_contents(zext(terms_.symbol("any object", kObjectWidth - 1), kObjectWidth));
  for (const auto& [number, local] : state.memory.locals) {
    if (!event.observed.covers(world_.object_number(number), local.has_escaped).is_false())
      add_contents(world_.object_number(number));
  }
  const std::string function = event.callee + event.shape;
  if (world_.first_reads.try_emplace(function, contents).first->second != contents) {
    approximate(state, terms_.truth(true), "whether two calls read the same memory");
  }
  return {function + contents, operands};
}

Executor::CallResult Executor::call_unknown(const CallRef& call, const Callee& callee, State state) {
  const AttributeSet& attributes = callee.attributes;
  const Function& fn = frame_->fn;
  Event event = call_event(call, callee, state);
  const bool has_side_effects = may_write(attributes.memory.anywhere());
  Footprint written{may_write(attributes.memory.in(MemoryRegion::kOther))};
  std::vector<Reachable> reachable;
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    const AttributeSet& set = callee.parameters[i];
    for (const Lane& lane : callee.arguments[i].lanes) {
      if (!lane.is_pointer() || set.has(Attribute::kByVal)) continue;
      if (may_write(access_through(attributes, set))) written.objects.push_back(lane.object);
      memory_.escape(state.memory, lane.object, terms_.truth(true),
                     !has_side_effects || !captures_provenance(set));
      if (!captures_provenance(set)) continue;
      check_capture(state, lane, terms_.truth(true), false);
      if (!has_side_effects)
        std::ranges::copy(memory_.locals_among(lane.object), std::back_inserter(reachable));
    }
    const bool initializes =
        fn.module().attributes.find(call.site_attributes(parameter_slot(i)), "initializes") ||
        fn.module().attributes.find(call.callee_attributes(parameter_slot(i)), "initializes");
    if (initializes || set.has_any({Attribute::kWriteOnly, Attribute::kDeadOnReturn, Attribute::kDeadOnUnwind,
                                    Attribute::kNoAlias, Attribute::kNoFree})) {
      approximate(state, terms_.truth(true), "the attributes of an argument");
    }
  }
  std::ranges::copy(memory_.escaped(state.memory), std::back_inserter(reachable));
  const bool has_scopes =
      fn.attachment(call.id(), AttachmentKind::kNoAlias) || fn.attachment(call.id(), AttachmentKind::kTbaa);
  if ((has_scopes || !execution_.restrictions.empty()) && !event.observed.is_empty())
    approximate(state, terms_.truth(true), "what noalias says about a call");
  // An optimizer may know more of what the callee reads, writes and returns.
  const bool is_understood =
      !event.doubt.empty() && (!has_side_effects || !is_library_name(callee.name) || !reachable.empty() ||
                               callee.result.has(Attribute::kNoAlias));
  if (is_understood || call.is_inline_asm()) approximate(state, terms_.truth(true), event.doubt);

  std::string name;
  std::vector<Term> key;
  if (has_side_effects) {
    key = {emit(state, std::move(event))};
    memory_.clobber(state.memory, key[0], written, reachable);
    if (!attributes.has(Attribute::kNoFree) && !written.is_empty()) state.memory.last_freeing_call = key[0];
  } else {
    std::tie(name, key) = pure_call_key(state, callee, event);
    if (!attributes.has(Attribute::kSpeculatable))
      forbid(state, terms_.symbol("is undefined" + name, 0, key), "the call may be undefined behavior");
  }
  check_call_promises(state, callee, terms_.symbol("breach" + name, 0, key));
  return answer(callee, std::move(state), name, key, reachable);
}

// The environment decides whether the call halts the program, unwinds or returns, and with what.
Executor::CallResult Executor::answer(const Callee& callee, State state, const std::string& name,
                                      std::span<const Term> key, std::span<const Reachable> reachable) {
  using enum Attribute;
  const AttributeSet& attributes = callee.attributes;
  const Function& fn = frame_->fn;
  // What the declaration rules out cannot happen on either side. What only the call site does is undefined.
  const bool is_finite = callee.declared.has(kWillReturn) ||
                         (callee.declared.has(kMustProgress) && !may_write(attributes.memory.anywhere()));
  const Term halts = is_finite ? terms_.truth(false) : terms_.symbol("halts" + name, 0, key);
  if (attributes.has(kWillReturn) || own_attributes(kFunctionSlot).has(kWillReturn))
    forbid(state, halts, "a call that must return does not");
  state.is_running = state.is_running && !halts;

  CallResult result;
  const auto catches = [&](Side side) {
    return static_cast<bool>(world_.function(side).global().personality);
  };
  const bool is_undefined_anyway = world_.function(Side::kSource).attributes().has(kNoUnwind) &&
                                   !catches(Side::kSource) && !catches(Side::kTarget) &&
                                   !fn.global().personality;
  if (!callee.declared.has(kNoUnwind) && !is_undefined_anyway) {
    const Term unwinds = terms_.symbol("unwinds" + name, 0, key);
    result.unwound = {state,
                      world_.unknown("exception" + name, slots_of(types(), exception_type()), key, {})};
    result.unwound->state.is_running = state.is_running && unwinds;
    for (Lane& lane : result.unwound->value) lane.clear_poison();
    state.is_running = state.is_running && !unwinds;
  }
  const SmallVector<Slot, 1> slots = slots_of(types(), fn[current_].type);
  Lanes value = world_.unknown("result" + name, slots, key, reachable);
  for (size_t i = 0; i < value.size(); ++i)
    value[i] = operations_.with_float_flags(fn[current_].flags, slots[i].type, value[i]);
  if (callee.result.has(kNoAlias) && fn[current_].type == kPtr && name.empty()) {
    const Term size =
        zext(terms_.symbol("allocated size", world_.pointer_width() - 1, key), world_.pointer_width());
    const Lane block =
        world_.allocate(side_, std::string(fn.name(current_)), size, callee.result.align, true);
    memory_.begin_life(state.memory, block.object);
    memory_.fill_unknown(state.memory, block.object, key[0]);
    value = {choose(is_zero(value[0].bits), world_.pointer(size.number(0), world_.object_number(0)), block)};
  }
  // Where the source calls the function indirectly, it knows nothing of the result.
  const auto is_indirect = [&](size_t event) { return source_->events[event].callee.empty(); };
  const bool was_indirect =
      name.empty() && std::ranges::any_of(execution_.events.back().candidates, is_indirect);
  for (size_t i = 0; i < callee.arguments.size() && !was_indirect; ++i) {
    if (callee.parameters[i].has(kReturned) && callee.arguments[i].type == fn[current_].type)
      value = callee.arguments[i].lanes;
  }
  result.returned = {std::move(state), std::move(value)};
  return result;
}

Term Executor::emit(State& state, Event event) {
  if (execution_.events.size() + 1 == kMaxEvents) throw smt::TooLarge();
  event.site = site();
  event.when = when(state);
  event.previous = state.last_event;
  event.memory = state.memory;
  event.label = side_ == Side::kSource ? world_.label(execution_.events.size() + 1) : label_in_target(event);
  execution_.events.push_back(std::move(event));
  return state.last_event = execution_.events.back().label;
}

Term Executor::label_in_target(Event& event) {
  const std::vector<Event>& events = source_->events;
  const auto is_alike = [&](const Event& other) {
    return other.shape == event.shape && other.callee == event.callee;
  };
  auto earlier = strategy_.pairs_calls_in_order ? std::ranges::count_if(execution_.events, is_alike) : -1;
  for (size_t i = 0; i < events.size(); ++i) {
    const Event& other = events[i];
    if (is_alike(other) &&
        (earlier-- == 0 || (other.when == event.when && other.previous == event.previous))) {
      event.candidates = {i};
      break;
    }
    const bool may_be_same = other.callee == event.callee || other.callee.empty() || event.callee.empty();
    if (may_be_same && other.shape == event.shape && !equal(other.previous, event.previous).is_false())
      event.candidates.push_back(i);
  }
  if (event.candidates.empty()) return world_.label(kMaxEvents);
  Term label = events[event.candidates[0]].label;
  for (const size_t i : std::span(event.candidates).subspan(1))
    label = ite(events[i].when && equal(events[i].previous, event.previous), events[i].label, label);
  return label;
}

}  // namespace theriac::refine
