// The order of the steps, and what the callee is and gets.
#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/unknown/call.h"
#include "refine/encode/unknown_call.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

using enum Attribute;

constexpr uint64_t kMaxByValBytes = 128;

// What can be done through a pointer after the call has kept these components.
ModRef lasting_access(uint8_t components) {
  if ((components & Captures::kProvenance) == Captures::kProvenance) return ModRef::kReadWrite;
  return (components & Captures::kReadProvenance) != 0 ? ModRef::kRead : ModRef::kNone;
}

}  // namespace

CallResult UnknownCall::run() {
  event_.imprecision = imprecision();
  describe_target();
  event_.call.loans = lender_.arrange(state_);
  describe_arguments();
  pass_pointers();
  note_approximations();
  for (const Loan& loan : event_.call.loans) lender_.check(state_, loan);
  is_event_ = has_side_effects_ && !is_functional();
  if (is_event_) {
    lender_.hide_dead_bytes(state_);
    key_ = {repeats_last_event() ? state_.last_event : context_.emit(state_, event_)};
  } else {
    make_pure_key();
    if (!callee_.declared.function.has(kSpeculatable) || has_side_effects_)
      context_.undefined_if(state_, does("is undefined"), "the call may be undefined behavior");
  }
  const size_t first_breach = context_.execution.ub.size();
  check_site_promises();
  check_enclosing_promises();
  // An optimizer may know that this callee does less than its declaration allows.
  for (size_t i = first_breach; i < context_.execution.ub.size() && may_be_understood(); ++i)
    context_.approximate(state_, Direction::kStricter, context_.execution.ub[i].when, event_.imprecision);
  if (!is_event_) choose_variant();
  if (has_side_effects_) write_memory();
  return answer();
}

Term UnknownCall::does(const std::string& deed) { return world_.input({.name = deed + name_}, 0, key_); }

// A callee without side effects can still turn a pointer into an integer, and return that.
bool UnknownCall::can_keep_provenance() const {
  if (has_side_effects_) return true;
  const Inst& inst = context_.inst();
  return inst.use_count != 0 && inst.type != kPtr && !callee_.is_intrinsic() &&
         callee_.library == Library::kNone;
}

bool UnknownCall::touches_only_errno() const {
  return !includes(effects_.in(MemoryRegion::kOther), effects_.in(MemoryRegion::kErrno));
}

// Whether an optimizer may know more about the callee than its attributes say.
bool UnknownCall::may_be_understood() const {
  if (callee_.all.function.find("allockind") || !callee_.bundles.empty()) return true;
  if (callee_.global == nullptr)
    return call_.is_inline_asm() || context_.fn().operand(call_.id(), 0).is_global();
  const bool has_known_body =
      callee_.global->is_definition && !context_.fn().module().is_interposable(callee_.id);
  return (callee_.is_intrinsic() && call_.intrinsic() != Intrinsic::kTrap) ||
         is_library_function(context_, callee_) || has_known_body || callee_.all.result.has(kNoAlias);
}

std::string UnknownCall::imprecision() const {
  if (call_.is_inline_asm()) return "what inline assembly does";
  if (!callee_.bundles.empty()) return "what an operand bundle does";
  if (callee_.global == nullptr && callee_.all.function.find("allockind")) return "what an allocator does";
  if (may_be_understood())
    return callee_.id ? "what " + print_constant(context_.fn().module(), callee_.id) + " does"
                      : "a call with the wrong type";
  if (callee_.id && !call_.callee()) return "a call through a known pointer";
  if (call_.tail() == TailKind::kMustTail && context_.activation->caller != nullptr)
    return "whether an inlined call must stay `musttail`";
  if (callee_.is_intrinsic()) return "";
  const auto is_updated = [&](MemoryRegion region) { return effects_.in(region) == ModRef::kReadWrite; };
  const bool is_repeatable = !is_updated(MemoryRegion::kArgument) &&
                             !is_updated(MemoryRegion::kInaccessible) && !is_updated(MemoryRegion::kOther);
  const bool may_move = has_side_effects_ && effects_ != MemoryEffects() &&
                        (callee_.all.function.has(kWillReturn) || is_repeatable);
  return may_move ? "the order of calls that touch different memory" : "";
}

void UnknownCall::add_abi(const Attributes& declared, const Attributes& all) {
  for (const Feature& feature : all.treated_as(Treatment::kAbi)) event_.shape += " " + feature.text();
  for (const Feature& feature : all.treated_as(Treatment::kKept)) {
    if (std::ranges::count(declared.features, feature) == 0) event_.shape += " " + feature.text();
  }
  if (all.has(kByVal)) event_.shape += fmt::format(" align {}", all.copy_align().bytes());
}

void UnknownCall::describe_target() {
  const Function& fn = context_.fn();
  const Module& module = fn.module();
  const Type& type = fn.types()[call_.site().function_type];
  event_.callee = callee_.identity;
  event_.has_attributes = callee_.global != nullptr && callee_.global->attributes;
  event_.shape = callee_.form;
  if (!callee_.form.empty()) return;
  event_.shape = signature_of(fn.types(), type.element) + callee_.bundles;
  add_abi(callee_.declared.function, callee_.all.function);
  add_abi(callee_.declared.result, callee_.all.result);
  // A pass may change the convention of a function if it changes all the calls.
  if (!callee_.id || world_.globals().usage(context_.side, callee_.id).escapes)
    event_.shape += module.strings[call_.site().calling_convention];
  if (type.variadic) event_.shape += fmt::format(" variadic after {}", type.members.size());
  if (call_.tail() == TailKind::kMustTail) event_.shape += " musttail";
  if (!callee_.declared.function.has(kConvergent) && callee_.all.function.has(kConvergent))
    event_.shape += " convergent";
  const Value target = fn.operand(call_.id(), 0);
  if (call_.is_inline_asm()) {
    event_.shape += event_.callee = fn.constants()[target].bytes;
  } else if (callee_.is_intrinsic()) {
    // An intrinsic runs under the caller's mode for subnormal numbers.
    const Surroundings& around = context_.operations.surroundings;
    event_.shape += fmt::format("{} {} {}", callee_.name, around.denormal_mode, around.single_denormal_mode);
  } else {
    check_pointer(context_.use_settled(state_, target, "the callee is poison or undef"));
  }
  if (callee_.global != nullptr && callee_.global->is_definition && world_.globals().spans_two_modules())
    world_.assumptions.emplace("the functions that it calls are refined too");
}

void UnknownCall::check_pointer(const Lane& pointer) {
  const Function& fn = context_.fn();
  Module& module = fn.module();
  event_.inputs.push_back({pointer.bits, pointer.poison});
  if (callee_.global == nullptr && !context_.activation->attributes.function.has(kNullPointerIsValid))
    context_.undefined_if(state_, is_zero(pointer.bits), "it calls null");
  const Term has_wrong_type = world_.is_known(context_.side, pointer.object, [&](const Object& known) {
    return known.global && module[known.global].value_type != call_.site().function_type;
  });
  context_.approximate(state_, Direction::kStricter, has_wrong_type, "a call with the wrong type");
  const Term has_body = world_.is_known(context_.side, pointer.object, [&](const Object& known) {
    return callee_.global == nullptr && known.global && module[known.global].is_definition;
  });
  context_.approximate(state_, Direction::kStricter, has_body, "a call through a known pointer");
  const MetadataId list = fn.attachment(call_.id(), module.metadata.attachment_kind("callees"));
  Term is_listed = context_.terms.truth(!list);
  for (const MetadataId entry : module.metadata.tuple_operands(list)) {
    if (const Value function = module.metadata.value(entry);
        function.is_global() && !module[function.global()].erased)
      is_listed = is_listed || equal(pointer.bits, context_.peek(state_, function)[0].bits);
  }
  context_.undefined_if(state_, !is_listed, "the callee is not among its `!callees`");
}

void UnknownCall::describe_arguments() {
  event_.observed.has_all_reachable = effects_.in(MemoryRegion::kOther) != ModRef::kNone;
  for (uint32_t i = 0; i < callee_.arguments.size(); ++i) {
    const auto& [type, lanes] = callee_.arguments[i];
    const Attributes& own = callee_.all.parameters[i];
    if (type == kMetadataType && context_.fn().constants().kind(call_.argument(i)) == ConstantKind::kMetadata)
      event_.shape +=
          spelling_of(context_.fn().module(), MetadataId(context_.fn().constants()[call_.argument(i)].extra));
    event_.shape += signature_of(context_.types(), type);
    add_abi(callee_.declared.parameters[i], own);
    if (own.has(kByVal)) {
      if (own.pointee_size > kMaxByValBytes) throw Unsupported("a byval argument of this size");
      for (uint64_t k = 0; k < own.pointee_size; ++k)
        event_.inputs.push_back(accesses_.read_byte(state_, offset_by(lanes[0], k)));
      context_.memory.escape(state_.memory, lanes[0].object, context_.always(), ModRef::kNone);
      promises_.note_revealed(state_, lanes[0].object);
      continue;
    }
    if (const auto loan = std::ranges::find(event_.call.loans, i, &Loan::position);
        loan != event_.call.loans.end()) {
      describe_loan(*loan);
      continue;
    }
    for (const Lane& lane : lanes) {
      if (lane.is_pointer() && (own.set.captures.elsewhere & Captures::kAddress) != Captures::kAddress &&
          !context_.memory.locals_among(lane.object).empty())
        event_.call.blind_inputs.push_back(event_.inputs.size());
      event_.inputs.push_back(lane);
      if (lane.is_pointer()) add_pointer(i, world_.without_undef(lane));
      if (lane.is_byte) pass_byte(world_.without_undef(lane));
    }
  }
  // If the callee leaves `errno` as it is, both sides must have had the same there.
  for (uint32_t k = 0; touches_only_errno() && k < kErrnoSize; ++k)
    event_.contents.push_back(accesses_.read_byte(state_, offset_by(world_.errno_place(), k)));
}

void UnknownCall::add_pointer(size_t position, const Lane& lane) {
  const Term is_private = map_arms(lane.object, [&](Term arm) {
    return is_local(arm) && world_.find(context_.side, arm)->is_on_stack()
               ? !state_.memory.locals.at(arm->value.low_word()).has_escaped
               : context_.never();
  });
  pointers_.push_back({position, lane, is_private});
}

// The bytes of an event's loans are compared as memory is.
void UnknownCall::describe_loan(const Loan& loan) {
  event_.shape += fmt::format(" lent {} {} {} {} {}", loan.offset, loan.size, loan.align.log2,
                              loan.is_written, loan.is_fresh);
  add_pointer(loan.position, offset_by(loan.start, loan.offset));
  pointers_.back().is_lent = true;
  if (has_side_effects_) return;
  if (loan.size > kMaxByValBytes) throw Unsupported("a call that has side effects on only one side");
  for (uint64_t i = 0; i < loan.size; ++i) {
    Chunk byte = context_.memory.read(state_.memory, offset_by(loan.start, i), 1, {});
    byte.lane.bits = byte.lane.bits & ~byte.uninitialized;
    byte.lane.is_byte = true;
    event_.contents.push_back(byte.lane);
    event_.contents.push_back({byte.uninitialized, context_.never()});
  }
}

// No attribute limits what a callee does with a pointer that it gets as bytes.
void UnknownCall::pass_byte(const Lane& byte) {
  context_.memory.escape(state_.memory, byte.object, context_.always());
  context_.leak(state_.when(), byte.basis);
  promises_.note_capture(state_, byte, Captures::kAll, context_.always(), Claim::Alone::kMayBeRight);
}

void UnknownCall::pass_pointers() {
  Term result_bases = world_.no_bases();
  written_.has_all_reachable = may_write(effects_.in(MemoryRegion::kOther));
  promises_.note_revealed(state_, world_.object_number(0));
  for (const auto& [position, lane, is_private, is_lent] : pointers_) {
    if (is_lent) continue;
    const Captures kept = callee_.all.parameters[position].set.captures;
    const ModRef access = callee_.all.access_through(position);
    if (access != ModRef::kNone) event_.observed.objects.push_back(lane.object);
    if (may_write(access)) written_.objects.push_back(lane.object);
    const ModRef lasting = can_keep_provenance() ? lasting_access(kept.elsewhere) : ModRef::kNone;
    context_.memory.escape(state_.memory, lane.object, context_.always(), lasting);
    if (access != ModRef::kNone || lasting != ModRef::kNone) promises_.note_revealed(state_, lane.object);
    if (lasting != ModRef::kNone) context_.leak(state_.when(), lane.basis);
    if (lasting_access(kept.in_result) == ModRef::kNone) continue;
    result_bases = result_bases | lane.basis;
    if (!may_write(lasting))
      std::ranges::copy(context_.memory.locals_among(lane.object), std::back_inserter(result_leaks_.locals));
  }
  leaks_ = {context_.memory.escaped(state_.memory), context_.leaked_bases};
  result_leaks_.locals.insert(result_leaks_.locals.end(), leaks_.locals.begin(), leaks_.locals.end());
  result_leaks_.bases = result_bases | leaks_.bases;
}

// What the source could conclude from these is not encoded.
void UnknownCall::note_approximations() {
  const auto note = [&](bool applies, const std::string& what) {
    context_.approximate(state_, Direction::kStricter, context_.terms.truth(applies), what);
  };
  const Function& fn = context_.fn();
  for (const PointerArgument& argument : pointers_) {
    const Attributes& own = callee_.all.parameters[argument.position];
    note(context_.is_source() &&
             (own.find("initializes") || own.set.has_any({kDeadOnReturn, kDeadOnUnwind, kNoAlias, kNoFree})),
         "the attributes of an argument");
    if (!own.has(kWriteOnly)) continue;
    // A store before the call may be dead, and so may the call.
    event_.call.memory_imprecision = "the attributes of an argument";
    note(context_.is_source() && !has_side_effects_, event_.call.memory_imprecision);
  }
  // A call may gain `convergent`, but the comparison of events cannot tell that from losing it.
  note(!context_.is_source() && callee_.all.function.has(kConvergent) &&
           !callee_.declared.function.has(kConvergent),
       "a call that is `convergent` though its callee is not");
  const bool has_scopes = fn.attachment(call_.id(), AttachmentKind::kNoAlias) ||
                          fn.attachment(call_.id(), AttachmentKind::kAliasScope) ||
                          fn.attachment(call_.id(), AttachmentKind::kTbaa);
  note(context_.is_source() && (has_scopes || !context_.execution.restrictions.empty()) &&
           !event_.observed.is_empty(),
       "what noalias says about a call");
  // Input and output are beyond any optimizer, as long as neither a local nor the result is involved.
  const bool only_does_io = is_library_function(context_, callee_) && has_side_effects_ &&
                            result_leaks_.locals.empty() && !callee_.all.result.has(kNoAlias) &&
                            !touches_only_errno() && context_.inst().use_count == 0;
  // A change in the order of calls shows as a fault of an event, which carries the imprecision itself.
  note(may_be_understood() && !only_does_io, event_.imprecision);
}

CallResult call_unknown(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                        const Callee& callee, State state) {
  return UnknownCall(context, promises, accesses, callee, std::move(state)).run();
}

}  // namespace theriac::refine
