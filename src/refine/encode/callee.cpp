#include "refine/encode/callee.h"

#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// The limit on nested calls that are not recursive. A recursion goes as deep as a loop goes round.
constexpr uint32_t kMaxCallDepth = 8;

// A pointer that is known to be a function makes a direct call.
GlobalId resolve(Context& context, const State& state, const CallRef& call) {
  if (call.callee() || call.is_inline_asm()) return call.callee();
  // An intrinsic that is not declared has the type of each of its calls.
  if (const Value name = context.fn().operand(call.id(), 0);
      name.is_global() && context.fn().module()[name.global()].is_implicit)
    return name.global();
  const Lane target = context.peek(state, context.fn().operand(call.id(), 0))[0];
  const Object* object = context.world.find(context.side, target.object);
  if (object == nullptr || object->begin != target.bits || !target.poison.is_false() || !object->global)
    return {};
  const Global& global = context.fn().module()[object->global];
  return global.is_function() && global.value_type == call.site().function_type ? object->global : GlobalId();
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
  const bool is_inlined =
      context.is_source() && (is_stranger || strategy.entered_callees.contains(callee.name));
  if (!context.fn().module().has_exact_definition(callee.id) && !is_inlined) return nullptr;
  const bool is_recursive =
      context.count_activations([&](const Function& fn) { return fn.id() == callee.id; }) != 0;
  if (is_recursive)
    return (strategy.enters_all_callees || is_stranger) && !strategy.by_induction ? body : nullptr;
  const bool is_wanted =
      is_stranger || strategy.enters_all_callees || strategy.entered_callees.contains(callee.name);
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

Callee describe_callee(Context& context, State& state) {
  const Function& fn = context.fn();
  const Module& module = fn.module();
  const CallRef call(fn, context.current);
  const uint32_t count = call.argument_count();
  Callee callee{.id = resolve(context, state, call),
                .library = library_function(fn, call.id()),
                .declared = CallAttributes(module, {}, count),
                .all = CallAttributes(module, call.site().attributes, count)};
  require_support(Category::kConvention, module.strings[call.site().calling_convention]);
  if (callee.id) {
    callee.global = &module[callee.id];
    callee.name = callee.global->name;
    callee.identity = callee.is_intrinsic() ? callee.name : context.world.identity(context.side, callee.id);
    callee.body = body_to_enter(context, callee);
    const CallAttributes own(module, attributes_of(context, callee.id), count);
    // What is true of the target's body, such as `norecurse`, would make the source's undefined.
    callee.declared = callee.body != nullptr ? own : declared_attributes(context, callee, count);
    callee.all.add(own);
    callee.all.add(callee.declared);
    if (callee.global->calling_convention != call.site().calling_convention)
      context.undefined_if(state, context.always(), "the callee has another calling convention");
  }
  if (call.intrinsic() == Intrinsic::kNone && context.world.guide() == nullptr)
    share_site_attributes(context, state, callee);
  for (uint32_t i = 0; i < count; ++i) {
    Operand& operand = callee.arguments.emplace_back(context.use(state, call.argument(i)));
    apply_attributes(context, state, callee.all.parameters[i], operand.type, operand.lanes, "an argument");
  }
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
