#include "refine/encode/calls.h"

#include <fmt/format.h>

#include <algorithm>

#include "compat/version.h"
#include "refine/encode/unknown_call.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// Whether the call site adds a promise about what the callee does, and not only about values.
bool promises_more(const Callee& callee) {
  const auto adds = [](const Attributes& declared, const Attributes& all) {
    static constexpr auto kAboutValues =
        std::to_array<std::string_view>({"align", "builtin", "dereferenceable", "dereferenceable_or_null",
                                         "nofpclass", "nonnull", "noundef", "nounwind", "range"});
    return std::ranges::any_of(all.features, [&](const Feature& feature) {
      return find_treatment(Category::kAttribute, feature.name) != Treatment::kHarmless &&
             std::ranges::count(kAboutValues, feature.name) == 0 &&
             std::ranges::count(declared.features, feature) == 0;
    });
  };
  return adds(callee.declared.function, callee.all.function) ||
         adds(callee.declared.result, callee.all.result) ||
         !std::ranges::equal(callee.declared.parameters, callee.all.parameters, std::not_fn(adds));
}

// Whether the instruction's metadata promises something about the accesses that it makes.
bool describes_accesses(const Function& fn, InstId call) {
  using enum AttachmentKind;
  return std::ranges::any_of(
      std::array{kAliasScope, kNoAlias, kTbaa, kAccessGroup, kInvariantLoad},
      [&](AttachmentKind kind) { return static_cast<bool>(fn.attachment(call, kind)); });
}

std::string abi_of(const Module& module, const AttributeSet& set) {
  std::string text;
  for (const Feature& feature : attributes_in(module, set, Treatment::kAbi)) text += " " + feature.text();
  return text;
}

std::vector<Lanes> lanes_of(const Callee& callee) {
  std::vector<Lanes> arguments;
  arguments.reserve(callee.arguments.size());
  for (const Operand& argument : callee.arguments) arguments.push_back(argument.lanes);
  return arguments;
}

// Since LLVM 23, this is all that `nsz` allows: the result is the callee's own.
void free_signs_of_zeros(Context& context, std::span<Operand> arguments) {
  for (auto& [type, lanes] : arguments) {
    const SmallVector<Slot, 1> slots = context.slots(type);
    for (size_t i = 0; i < slots.size(); ++i)
      lanes[i] = context.operations.with_float_flags(Flags::kNoSignedZeros, slots[i].type, lanes[i]);
  }
}

}  // namespace

CallResult CallEncoder::run(State state) {
  const CallRef call(context_.fn(), context_.current);
  if (call.has_bundles() && call.intrinsic() != Intrinsic::kAssume) {
    const Module& module = context_.fn().module();
    throw Unsupported("the operand bundle `" +
                      std::string(module.strings[module.bundles[call.site().bundles][0].tag]) + "`");
  }
  Callee callee = describe_callee(context_, state);
  const Attributes& attributes = callee.all.function;
  if (attributes.has(Attribute::kReturnsTwice)) throw Unsupported("a call that returns twice");
  if (call.tail() == TailKind::kTail || call.tail() == TailKind::kMustTail) check_tail_call(callee, state);
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    const Attributes& own = callee.all.parameters[i];
    if (!own.has(Attribute::kByVal)) continue;
    const Lane& original = callee.arguments[i].lanes[0];
    promises_.note_access(state, {context_.always(), original, context_.world.bytes(own.pointee_size)});
    context_.claim_without_gain(
        state, {"byval alignment", "the alignment of `byval`", !is_aligned(original.bits, own.set.align)});
  }
  if (call.callee() && !callee.is_intrinsic()) check_abi(callee, state);
  note_safeguards(callee, state);

  CallResult result = dispatch(callee, std::move(state));
  if (result.unwound && attributes.has(Attribute::kNoUnwind)) {
    context_.undefined_if(result.unwound->state, context_.always(), "a nounwind call unwinds");
    result.unwound.reset();
  }
  if (result.returned && attributes.has(Attribute::kNoReturn)) {
    context_.undefined_if(result.returned->state, context_.always(), "a noreturn call returns");
    result.returned.reset();
  }
  if (result.returned) {
    auto& [after, value] = *result.returned;
    apply_metadata(context_, after, value);
    apply_attributes(context_, after, callee.all.result, context_.inst().type, value,
                     "the result of the call");
  }
  return result;
}

CallResult CallEncoder::dispatch(Callee& callee, State state) {
  std::optional<CallResult> result = run_model(callee, state);
  if (result) return std::move(*result);
  Flags flags = context_.inst().flags;
  if (has(flags, Flags::kNoSignedZeros) && own_version(context_.fn().module()) >= kSignedZeroResultsSince) {
    free_signs_of_zeros(context_, callee.arguments);
    flags &= ~Flags::kNoSignedZeros;
  }
  result = run_function(callee, std::move(state));
  if (!result->returned || flags == Flags::kNone) return std::move(*result);
  // `nnan` and `ninf` are about the arguments too.
  Term is_broken = context_.never();
  for (const auto& [type, lanes] : callee.arguments) {
    const SmallVector<Slot, 1> slots = context_.slots(type);
    for (size_t i = 0; i < slots.size(); ++i) {
      const Lane number{lanes[i].bits, context_.never()};
      is_broken =
          is_broken || context_.operations
                           .with_float_flags(flags & (Flags::kNoNans | Flags::kNoInfs), slots[i].type, number)
                           .poison;
    }
  }
  Lanes& value = result->returned->value;
  const SmallVector<Slot, 1> slots = context_.slots(context_.inst().type);
  for (size_t i = 0; i < value.size(); ++i) {
    value[i] = context_.operations.with_float_flags(flags, slots[i].type, value[i]);
    value[i].poison_if(is_broken);
  }
  return std::move(*result);
}

CallResult CallEncoder::run_function(const Callee& callee, State state) {
  const auto is_callee = [&](const Function& fn) { return fn.id() == callee.id; };
  const uint32_t recursions = context_.count_activations(is_callee);
  if (callee.id == context_.world.function(context_.side).id() ||
      (recursions != 0 && callee.all.function.has(Attribute::kNoRecurse)))
    promises_.note_breach(state, Attribute::kNoRecurse, context_.always());
  const Function* body = callee.body;
  if (body == nullptr) {
    context_.execution.has_skipped_a_body |= callee.global != nullptr && callee.global->is_definition;
    return call_unknown(context_, promises_, accesses_, callee, std::move(state));
  }
  if (recursions > context_.bound()) {
    const Progress own =
        callee.all.function.has(Attribute::kMustProgress) ? Progress::kEndOrInteract : Progress::kNothing;
    context_.cut(state, context_.always(), context_.inst().block,
                 promises_.promises(Attribute::kWillReturn) ? Progress::kEnd : own);
    return {};
  }
  const Function& caller = context_.fn();
  const bool lists_callees = static_cast<bool>(
      caller.attachment(context_.current, caller.module().metadata.attachment_kind("callees")));
  if (lists_callees || describes_accesses(caller, context_.current))
    context_.approximate(state, Direction::kUnder, context_.always(),
                         "the metadata of a call whose body is run");
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    if (callee.all.parameters[i].has(Attribute::kByVal) !=
        body->attributes(parameter_slot(i)).has(Attribute::kByVal))
      throw Unsupported("a `byval` that only the call has");
  }
  return run_body_(*body, callee.name, callee.all, lanes_of(callee), std::move(state));
}

// A model is what the function really does, so only the promises that the call site adds need a contract.
std::optional<CallResult> CallEncoder::run_model(Callee& callee, const State& state) {
  if (!models_.has_model(callee)) return std::nullopt;
  CallResult result{Departure{state}};
  const bool has_contract = promises_more(callee);
  if (has_contract) {
    CallAttributes added = callee.all;
    // The declaration of `memcpy` says `noalias`, though its two pointers may be equal.
    for (size_t i = 0; i < added.parameters.size(); ++i)
      added.parameters[i].set.flags -= callee.declared.parameters[i].set.flags;
    std::erase_if(added.function.features, [&](const Feature& one) {
      return std::ranges::count(callee.declared.function.features, one) != 0;
    });
    std::vector<Lanes> arguments = lanes_of(callee);
    promises_.open(state, callee.name, added, arguments);
    for (size_t i = 0; i < arguments.size(); ++i) callee.arguments[i].lanes = arguments[i];
  }
  result.returned->value = models_.run(callee, result.returned->state);
  if (has_contract) promises_.close(result);
  return result;
}

// A call is told from the other calls of its function by the event that comes before it.
void CallEncoder::note_safeguards(const Callee& callee, const State& state) {
  const CallRef call(context_.fn(), context_.current);
  const auto note = [&](std::string_view name, bool is_kept) {
    context_.note_safeguard(state, {fmt::format("{} {}", name, callee.name), fmt::format("`{}`", name),
                                    context_.terms.truth(is_kept), state.last_event});
  };
  note("musttail", call.tail() == TailKind::kMustTail);
  note("noduplicate", call.has(Attribute::kNoDuplicate));
  if (call.tail() != TailKind::kNone) note("notail", call.tail() == TailKind::kNoTail);
  if (call.has(Attribute::kConvergent))
    note("convergent", context_.world.attributes(context_.side).has(Attribute::kConvergent));
  if (!call.callee() || callee.is_intrinsic()) return;
  const bool is_marked = call.has(Attribute::kNoBuiltin) && !call.has(Attribute::kBuiltin);
  const bool is_ruled_out =
      library_function_named(callee.name) != nullptr && callee.library == Library::kNone;
  note("nobuiltin", is_marked || is_ruled_out);
}

// The LangRef says that the behavior may be undefined unless a call and its callee have the same attributes
// of the ABI.
void CallEncoder::check_abi(const Callee& callee, const State& state) {
  const CallRef call(context_.fn(), context_.current);
  const Module& module = context_.fn().module();
  const auto fixed = static_cast<uint32_t>(context_.types()[callee.global->value_type].members.size());
  // A call that has become direct was no better before.
  const bool was_direct = !context_.is_source() && context_.source->call_sites.contains(callee.identity) &&
                          !context_.source->call_sites.contains("");
  for (uint32_t slot = kResultSlot; slot < parameter_slot(fixed); ++slot) {
    const std::string own = abi_of(module, call.site_attributes(slot));
    if (own == abi_of(module, call.callee_attributes(slot))) continue;
    context_.claim_without_gain(state, {fmt::format("abi {} {}{}", callee.name, slot, own),
                                        "the ABI that the callee declares",
                                        context_.always(),
                                        {},
                                        was_direct ? Claim::Alone::kIsWrong : Claim::Alone::kMayBeRight});
  }
}

// `tail` promises that the callee does not access the stack of its caller.
void CallEncoder::check_tail_call(const Callee& callee, const State& state) {
  World& world = context_.world;
  const Intrinsic intrinsic = CallRef(context_.fn(), context_.current).intrinsic();
  const std::string what = "a tail call accesses a stack slot of its caller";
  const auto is_own = [&](const Reachable& local) {
    const Object& object = *world.find(context_.side, local.object);
    return object.is_on_stack() && object.frame == context_.activation->number;
  };
  // That one call leaves a pointer alone says nothing of another call, or of another argument.
  std::vector<Term> key = {state.last_event};
  for (const auto& argument : callee.arguments) {
    for (const Lane& lane : argument.lanes) key.push_back(lane.bits);
  }
  for (size_t i = 0; i < callee.arguments.size() && !is_lifetime_marker(intrinsic); ++i) {
    if (!context_.types().is_pointer(callee.arguments[i].type) ||
        callee.all.parameters[i].has(Attribute::kByVal) || callee.all.access_through(i) == ModRef::kNone)
      continue;
    const Term accesses =
        is_memory_intrinsic(intrinsic)
            ? !is_zero(callee.arguments[2].lanes[0].bits)
            : world.input({.name = "accesses its argument " + std::to_string(i) + " " + callee.identity}, 0,
                          key);
    for (const Reachable& local : context_.memory.locals_among(callee.arguments[i].lanes[0].object)) {
      if (!is_own(local)) continue;
      context_.undefined_if(state, local.condition && accesses, what);
      if (callee.global != nullptr && callee.global->is_definition)
        context_.approximate(state, Direction::kStricter, local.condition && accesses,
                             "what a tail call accesses");
    }
  }
  if (callee.all.function.set.memory.in(MemoryRegion::kOther) == ModRef::kNone) return;
  for (const Reachable& local : context_.memory.escaped(state.memory)) {
    if (!is_own(local)) continue;
    const Term is_reachable = local.condition && context_.memory.is_alive(state.memory, local.object);
    context_.undefined_if(
        state, is_reachable && world.input({.name = "accesses the stack " + callee.identity}, 0, key), what);
    context_.approximate(state, Direction::kStricter, is_reachable, "what a tail call accesses");
  }
}

}  // namespace theriac::refine
