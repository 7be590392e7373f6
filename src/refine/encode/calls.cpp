#include "refine/encode/calls.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/library/math.h"
#include "refine/encode/library/output.h"
#include "refine/encode/library/standard_functions.h"
#include "refine/encode/library/varargs.h"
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

}  // namespace

// A call that chooses between known functions is one call of each.
CallResult CallEncoder::run(State state) {
  if (const Value pointer = context_.fn().operand(context_.current, 0);
      pointer.is_local() && context_.world.guide() == nullptr)
    context_.use_settled(state, pointer, "the callee is poison or undef");
  const std::vector<PossibleCallee> callees = possible_callees(context_, state);
  if (callees.empty()) return run_as({}, std::move(state));
  CallResult all;
  for (const auto& [id, condition] : callees) {
    State own = state;
    own.is_running = state.is_running && condition;
    CallResult result = run_as(id, std::move(own));
    for (const auto way : {&CallResult::returned, &CallResult::unwound}) {
      if (!(result.*way)) continue;
      all.*way =
          all.*way ? merge_(condition, std::move(*(result.*way)), *(all.*way)) : std::move(*(result.*way));
    }
  }
  return all;
}

CallResult CallEncoder::run_as(GlobalId chosen, State state) {
  const CallRef call(context_.fn(), context_.current);
  Callee callee = describe_callee(context_, state, chosen);
  const Attributes& attributes = callee.all.function;
  if (attributes.has(Attribute::kReturnsTwice)) throw Unsupported("a call that returns twice");
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    const Attributes& own = callee.all.parameters[i];
    if (!own.has(Attribute::kByVal)) continue;
    const Lane& original = callee.arguments[i].lanes[0];
    promises_.note_access(state, {context_.always(), original, context_.world.bytes(own.pointee_size)});
    const Term is_misaligned = !is_aligned(original.bits, own.set.align);
    context_.claim_without_gain(state, {"byval alignment", "the alignment of `byval`", is_misaligned});
    // The LangRef calls that alignment known, but does not say what happens if it is not there.
    if (context_.is_source())
      context_.approximate(state, Direction::kUnder, is_misaligned, "a misaligned argument of `byval`");
  }
  if (call.callee() && !callee.is_intrinsic()) check_abi(callee, state);
  note_safeguards(callee, state);

  // `tail` promises that the callee accesses neither the slots nor the variable arguments of its caller.
  const bool is_tail_call = call.tail() == TailKind::kTail || call.tail() == TailKind::kMustTail;
  if (is_tail_call && attributes.set.memory != MemoryEffects::none() &&
      may_follow_va_start(context_.fn(), call.id()))
    context_.claim(
        state, {"tail " + callee.identity, "`tail` after `va_start`", context_.always(), {state.last_event}});
  if (is_tail_call) promises_.open_tail_call();
  CallResult result = dispatch(callee, std::move(state));
  if (is_tail_call) promises_.close_tail_call();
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
  const Flags flags = apply_flags_to_arguments(context_, callee.arguments);
  result = run_function(callee, std::move(state));
  if (result->returned)
    apply_flags_to_result(context_, flags, callee.arguments, context_.inst().type, result->returned->value);
  return std::move(*result);
}

// Whether a function calls itself from the same place and in the same state as before, and so forever.
bool CallEncoder::repeats_entry(const Callee& callee, const State& state) const {
  if (entries_.empty() || context_.fn().id() != callee.id) return false;
  const Entry& last = entries_.back();
  const auto is_same_lane = [](const Lane& a, const Lane& b) {
    return !a.has(smt::kUndef) && a.bits == b.bits && a.poison == b.poison && a.object == b.object &&
           a.mask == b.mask && a.basis == b.basis && a.position == b.position;
  };
  return last.site.fn == &context_.fn() && last.site.inst == context_.current &&
         last.callee.id == callee.id && last.memory == state.memory && last.last_event == state.last_event &&
         last.choice_count == context_.world.choice_count() &&
         std::ranges::equal(last.callee.arguments, callee.arguments, [&](const Operand& a, const Operand& b) {
           return std::ranges::equal(a.lanes, b.lanes, is_same_lane);
         });
}

void CallEncoder::check_callee_list(const Callee& callee, const State& state) {
  MetadataTable& metadata = context_.fn().module().metadata;
  const MetadataId list = context_.fn().attachment(context_.current, metadata.attachment_kind("callees"));
  const auto is_callee = [&](MetadataId entry) { return metadata.value(entry) == Value(callee.id); };
  // Another name in the list may be an alias, or a function that was merged with this one.
  if (list && std::ranges::none_of(metadata.tuple_operands(list), is_callee))
    context_.approximate(state, Direction::kUnder, context_.always(),
                         "a callee that is not among the `!callees`");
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
  if (repeats_entry(callee, state)) {
    const bool must_end =
        promises_.promises(Attribute::kWillReturn) || callee.all.function.has(Attribute::kMustProgress);
    context_.undefined_if(state, context_.terms.truth(must_end), "the recursion never ends, though it must");
    return {};
  }
  if (recursions > context_.bound()) {
    const Progress own =
        callee.all.function.has(Attribute::kMustProgress) ? Progress::kEndOrInteract : Progress::kNothing;
    context_.cut(state, context_.always(), context_.inst().block,
                 promises_.promises(Attribute::kWillReturn) ? Progress::kEnd : own);
    return {};
  }
  check_callee_list(callee, state);
  if (describes_accesses(context_.fn(), context_.current))
    context_.approximate(state, Direction::kUnder, context_.always(),
                         "the metadata of a call whose body is run");
  for (size_t i = 0; i < callee.arguments.size(); ++i) {
    if (callee.all.parameters[i].has(Attribute::kByVal) !=
        body->attributes(parameter_slot(i)).has(Attribute::kByVal))
      throw Unsupported("a `byval` that only the call has");
  }
  entries_.push_back(
      {context_.site(), callee, state.memory, state.last_event, context_.world.choice_count()});
  CallResult result = run_body_(*body, callee.name, callee.all, lanes_of(callee), std::move(state));
  entries_.pop_back();
  return result;
}

// Where both sides make the same calls, they are better left as they are, since their results may differ in
// use.
bool CallEncoder::has_rewritten_output() {
  const auto output_calls = [&](Side side) {
    std::map<std::string, unsigned> counts = count_calls(context_.world.function(side));
    std::erase_if(counts, [](const auto& entry) { return !is_output_function(entry.first); });
    return counts;
  };
  if (!has_rewritten_output_)
    has_rewritten_output_ = output_calls(Side::kSource) != output_calls(Side::kTarget);
  return *has_rewritten_output_;
}

// A model is what the function really does, so only the promises that the call site adds need a contract.
std::optional<CallResult> CallEncoder::run_model(Callee& callee, const State& state) {
  if (!callee.bundles.empty()) return std::nullopt;
  if (!models_.has_model(callee, state)) {
    const bool is_output =
        is_output_function(callee.standard_name) && !promises_more(callee) && has_rewritten_output();
    return is_output ? run_output(context_, promises_, accesses_, callee, state) : std::nullopt;
  }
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
  const bool has_lost_meaning =
      library_function_named(callee.name) != nullptr
          ? callee.library == Library::kNone
          : is_standard_function_name(callee.name) && is_ruled_out(context_.fn(), call, callee.name);
  note("nobuiltin", is_marked || has_lost_meaning);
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

}  // namespace theriac::refine
