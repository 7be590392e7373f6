#include "refine/encode/callee.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/library/error_number.h"
#include "refine/encode/library/standard_functions.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// The limit on nested calls that are not recursive. A recursion goes as deep as a loop goes round.
constexpr uint32_t kMaxCallDepth = 8;

constexpr size_t kMaxPossibleCallees = 4;

GlobalId function_at(Context& context, const CallRef& call, Term object, Term address) {
  const Object* known = context.world.find(context.side, object);
  if (known == nullptr || known->begin != address || !known->global) return {};
  const Global& global = context.fn().module()[known->global];
  return global.is_function() && global.value_type == call.site().function_type ? known->global : GlobalId();
}

// A pointer that is known to be a function makes a direct call.
GlobalId resolve(Context& context, const State& state, const CallRef& call) {
  if (call.callee() || call.is_inline_asm()) return call.callee();
  // An intrinsic that is not declared has the type of each of its calls.
  if (const Value name = context.fn().operand(call.id(), 0);
      name.is_global() && context.fn().module()[name.global()].is_implicit)
    return name.global();
  const Lane target = context.peek(state, context.fn().operand(call.id(), 0))[0];
  return target.poison.is_false() ? function_at(context, call, target.object, target.bits) : GlobalId();
}

bool add_possible_callees(Context& context, const CallRef& call, Term object, Term address, Term condition,
                          std::vector<PossibleCallee>& found) {
  if (object.is(smt::Op::kIte) && address.is(smt::Op::kIte) && object[0] == address[0]) {
    return add_possible_callees(context, call, object[1], address[1], condition && object[0], found) &&
           add_possible_callees(context, call, object[2], address[2], condition && !object[0], found);
  }
  found.push_back({function_at(context, call, object, address), condition});
  return found.back().id && found.size() <= kMaxPossibleCallees;
}

// What C says of the function, and those attributes of its declaration that are known to be true.
CallAttributes facts_of(const Module& module, const Callee& callee, const StandardFunction& function,
                        const CallAttributes& own) {
  const auto facts_at = [&](uint32_t slot, const Attributes& declared) {
    AttributeSet set = function.slots[slot];
    set.flags |= declared.set.flags & further_flags(callee.name, slot);
    return Attributes(module, set);
  };
  CallAttributes facts;
  facts.function = facts_at(kFunctionSlot, own.function);
  facts.result = facts_at(kResultSlot, own.result);
  for (uint32_t i = 0; parameter_slot(i) < function.slots.size(); ++i)
    facts.parameters.push_back(facts_at(parameter_slot(i), own.parameters[i]));
  std::ranges::copy_if(own.function.features, std::back_inserter(facts.function.features),
                       [&](const Feature& one) { return is_further_fact(callee.name, one.name, one.value); });
  return facts;
}

// LLVM declares that an allocator leaves `errno` alone. POSIX says otherwise, and a function that looks at
// `errno` can tell.
void allow_report_of_shortage(const Context& context, Callee& callee) {
  callee.reports_shortage =
      uses_c_allocator(callee.library) && callee.library != Library::kFree && names_errno(context.world);
  if (!callee.reports_shortage) return;
  for (CallAttributes* attributes : {&callee.declared, &callee.all}) {
    MemoryEffects& effects = attributes->function.set.memory;
    effects = effects | MemoryEffects::only(MemoryRegion::kErrno, ModRef::kWrite);
  }
}

// The runtime may read all memory through a `deopt` bundle, and do anything through another. Only the
// attributes of the call itself can say otherwise.
void allow_effects_of_bundles(const Context& context, const CallRef& call, Callee& callee) {
  const Module& module = context.fn().module();
  MemoryEffects effects = callee.declared.function.set.memory;
  for (const Bundle bundle : module.bundles[call.site().bundles]) {
    const std::string_view tag = module.strings[bundle.tag];
    effects = effects | (tag == "deopt" ? MemoryEffects::everywhere(ModRef::kRead) : MemoryEffects());
    callee.bundles += fmt::format(" {}({})", tag, bundle.operand_count);
  }
  callee.declared.function.set.memory = effects;
  callee.declared.function.set.remove(Attribute::kSpeculatable);
  callee.all.function.set.memory = effects & call.site_attributes(kFunctionSlot).memory;
}

void add_operands_of_bundles(Context& context, const State& state, const CallRef& call, Callee& callee) {
  const Module& module = context.fn().module();
  std::span<const Value> operands = context.fn().operands(call.id()).subspan(1 + call.argument_count());
  for (const Bundle bundle : module.bundles[call.site().bundles]) {
    const AttributeSet of_deopt{.flags = {Attribute::kReadOnly}, .captures = {Captures::kAddress, 0}};
    for (const Value operand : operands.first(bundle.operand_count)) {
      const Attributes own(module, module.strings[bundle.tag] == "deopt" ? of_deopt : AttributeSet());
      callee.arguments.push_back(context.use(state, operand));
      for (CallAttributes* attributes : {&callee.declared, &callee.all}) {
        attributes->parameters.resize(callee.arguments.size());
        attributes->parameters.back() = own;
      }
    }
    operands = operands.subspan(bundle.operand_count);
  }
}

// Whether the source reaches the callee through a pointer, and the target cannot be calling it at all.
bool is_devirtualized_away(const Context& context, const Callee& callee) {
  if (!context.is_source() || CallRef(context.fn(), context.current).callee()) return false;
  const Function& target = context.world.function(Side::kTarget);
  for (const BlockId block : target.blocks()) {
    for (const InstId id : target.insts(block)) {
      if (!is_call_like(target[id].op)) continue;
      const GlobalId other = CallRef(target, id).callee();
      if (!other || target.module()[other].name == callee.name) return false;
    }
  }
  return true;
}

const Function* body_to_enter(const Context& context, const Callee& callee) {
  const Strategy& strategy = context.strategy;
  const Function& outermost = context.world.function(context.side);
  // The module's copy of the function under test may be an older one.
  const Function* body = callee.id == outermost.id() ? &outermost
                         : callee.id                 ? callee.global->body.get()
                                                     : nullptr;
  if (body == nullptr || context.world.guide() != nullptr ||
      context.types()[callee.global->value_type].variadic || context.fn().module().is_interposable(callee.id))
    return nullptr;
  const bool is_stranger = !context.world.globals().twin(context.side, callee.id);
  // Each call of an `odr` function may run another module's definition, which may be less refined. So only
  // the source can pick this one, and it gains by that only if the target no longer makes the call.
  const bool is_dropped =
      strategy.entered_callees.contains(callee.name) || is_devirtualized_away(context, callee);
  const bool is_inlined = context.is_source() && (is_stranger || is_dropped);
  if (!context.fn().module().has_exact_definition(callee.id) && !is_inlined) return nullptr;
  const bool is_recursive =
      context.count_activations([&](const Function& fn) { return fn.id() == callee.id; }) != 0;
  if (is_recursive)
    return (strategy.enters_all_callees || is_stranger) && !strategy.by_induction ? body : nullptr;
  const bool is_wanted = is_stranger || strategy.enters_all_callees || is_dropped;
  return is_wanted && context.count_activations([](const Function&) { return true; }) < kMaxCallDepth
             ? body
             : nullptr;
}

AttributeListId attributes_of(const Context& context, GlobalId callee) {
  // The module's copy of the function under test may be another version.
  const Function& outermost = context.world.function(context.side);
  if (callee == outermost.id()) return outermost.attribute_list();
  const Function& caller = context.fn();
  const CalleeView* view = caller.module()[callee].is_definition ? caller.module().callee_view : nullptr;
  const Function* finished = view != nullptr ? view->finished_body(callee, caller.id()) : nullptr;
  return finished != nullptr ? finished->attribute_list() : caller.module()[callee].attributes;
}

// What the proof of a recursive function may assume of its own calls. Some step of a run shows that one of
// these attributes is false. The others, such as `willreturn` or `noundef` on a parameter, would only vouch
// for themselves.
CallAttributes inductive_attributes(const Module& module, AttributeListId list, uint32_t count) {
  using enum Attribute;
  CallAttributes kept;
  AttributeSet own = module.attributes.function(list);
  own.flags -= {kWillReturn, kMustProgress, kNoRecurse, kSpeculatable};
  kept.function = {module, own};
  kept.result = {module, module.attributes.result(list)};
  for (uint32_t i = 0; i < count; ++i) {
    const AttributeSet& all = module.attributes.parameter(list, i);
    kept.parameters.emplace_back(
        module, AttributeSet{
                    .flags = all.flags & AttributeFlags{kNoFree, kReadNone, kReadOnly, kWriteOnly, kReturned},
                    .captures = all.captures});
  }
  return kept;
}

// The source's module is the authority on a function. What the target's adds is a fact only where the proof
// of that function's own pair checks it, or where the catalogue of intrinsics has fixed the attributes.
CallAttributes declared_attributes(Context& context, const Callee& callee, uint32_t count) {
  const World& world = context.world;
  const GlobalMap& globals = world.globals();
  const GlobalId twin = globals.twin(context.side, callee.id);
  CallAttributes own(context.fn().module(), attributes_of(context, callee.id), count);
  if (!globals.spans_two_modules()) {
    const Function& before = world.function(Side::kSource);
    const Function& after = world.function(Side::kTarget);
    if (callee.id != before.id() || callee.id != after.id()) return own;
    CallAttributes declared(before.module(), before.attribute_list(), count);
    declared.add(inductive_attributes(after.module(), after.attribute_list(), count));
    return declared;
  }
  const Module& source = world.function(Side::kSource).module();
  const Module& target = world.function(Side::kTarget).module();
  const GlobalId in_source = context.is_source() ? callee.id : twin;
  const GlobalId in_target = context.is_source() ? twin : callee.id;
  if (!twin ||
      !are_same_types(source.types, source[in_source].value_type, target.types, target[in_target].value_type))
    return context.is_source() || callee.global->intrinsic != Intrinsic::kNone
               ? own
               : CallAttributes(target, {}, count);

  CallAttributes declared(source, source[in_source].attributes, count);
  if (source.has_exact_definition(in_source) && target.has_exact_definition(in_target)) {
    const AttributeListId added = target[in_target].attributes;
    declared.add(globals.calls(in_source, world.function(Side::kSource).id())
                     ? inductive_attributes(target, added, count)
                     : CallAttributes(target, added, count));
  }
  // Otherwise two functions that call each other only in the target would each count as harmless.
  if (target[in_target].is_definition) declared.function.set.remove(Attribute::kSpeculatable);
  return declared;
}

// A call of the target has to repeat one of the source. So what all of the source's calls of this function
// say about its effects holds here too, even if the target has dropped it.
void share_site_attributes(Context& context, const State& state, Callee& callee) {
  if (context.is_source()) {
    const CallAttributes effects = callee.all.effects_shared_with(callee.all);
    SiteAttributes& sites =
        context.execution.call_sites.try_emplace(callee.identity, effects, effects).first->second;
    sites.at_all = sites.at_all.effects_shared_with(effects);
    sites.at_some.add(effects);
    return;
  }
  const std::map<std::string, SiteAttributes>& call_sites = context.source->call_sites;
  const auto found = call_sites.find(callee.identity);
  if (found == call_sites.end() || callee.body != nullptr) return;
  const SiteAttributes& sites = found->second;
  if (!call_sites.contains("") && !callee.declared.function.has(Attribute::kSpeculatable))
    callee.all.add(sites.at_all);
  // The source's own attributes may justify new ones at its calls.
  const bool may_follow = !sites.at_all.has_effects_of(callee.all) &&
                          context.world.attributes(Side::kSource).memory != MemoryEffects();
  if (!callee.all.has_effects_of(sites.at_some) || may_follow)
    context.approximate(state, Direction::kStricter, context.always(),
                        "the attributes that a call has on only one side");
}

}  // namespace

std::vector<PossibleCallee> possible_callees(Context& context, const State& state) {
  const CallRef call(context.fn(), context.current);
  const Value operand = context.fn().operand(call.id(), 0);
  if (!operand.is_local() || context.world.guide() != nullptr) return {};
  const Lane target = context.peek(state, operand)[0];
  std::vector<PossibleCallee> found;
  const bool are_known =
      !target.has(smt::kUndef) &&
      add_possible_callees(context, call, target.object, target.bits, context.always(), found);
  return are_known && found.size() > 1 ? found : std::vector<PossibleCallee>();
}

Callee describe_callee(Context& context, State& state, GlobalId chosen) {
  const Function& fn = context.fn();
  const Module& module = fn.module();
  const CallRef call(fn, context.current);
  const uint32_t count = call.argument_count();
  const bool has_bundles = call.has_bundles() && call.intrinsic() != Intrinsic::kAssume;
  Callee callee{.id = chosen ? chosen : resolve(context, state, call),
                .library = library_function(fn, call.id()),
                .declared = CallAttributes(module, {}, count),
                .all = CallAttributes(module, call.site().attributes, count)};
  require_support(Category::kConvention, module.strings[call.site().calling_convention]);
  if (callee.id) {
    callee.global = &module[callee.id];
    callee.name = callee.global->name;
    callee.identity = callee.is_intrinsic() ? callee.name : context.world.identity(context.side, callee.id);
    callee.body = has_bundles ? nullptr : body_to_enter(context, callee);
    const CallAttributes own(module, attributes_of(context, callee.id), count);
    // What is true of the target's body, such as `norecurse`, would make the source's undefined.
    callee.declared = callee.body != nullptr ? own : declared_attributes(context, callee, count);
    if (const std::optional<StandardFunction> standard = describe_standard_call(fn, call.id())) {
      callee.standard_name = standard->name;
      if (callee.body == nullptr) callee.declared.add(facts_of(module, callee, *standard, own));
    }
    callee.all.add(own);
    callee.all.add(callee.declared);
    if (callee.global->calling_convention != call.site().calling_convention)
      context.undefined_if(state, context.always(), "the callee has another calling convention");
  }
  allow_report_of_shortage(context, callee);
  if (has_bundles) allow_effects_of_bundles(context, call, callee);
  if (call.intrinsic() == Intrinsic::kNone && context.world.guide() == nullptr)
    share_site_attributes(context, state, callee);
  for (uint32_t i = 0; i < count; ++i) {
    Operand& operand = callee.arguments.emplace_back(context.use(state, call.argument(i)));
    apply_attributes(context, state, callee.all.parameters[i], operand.type, operand.lanes, "an argument");
  }
  if (has_bundles) add_operands_of_bundles(context, state, call, callee);
  return callee;
}

bool is_library_function(const Context& context, const Callee& callee) {
  if (callee.library != Library::kNone) return true;
  // A function that fits its row of the catalogue has been ruled out for a reason, such as `nobuiltin`.
  const LibraryFunction* row = library_function_named(callee.name);
  if (row != nullptr && row->accepts(context.types(), callee.global->value_type)) return false;
  // Missing a name here costs a false alarm, never a false proof.
  return is_standard_function_name(callee.name);
}

}  // namespace theriac::refine
