// What the callee writes, whether it comes back, and with what.
#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/library/heap.h"
#include "refine/encode/unknown/call.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

using enum Attribute;

}  // namespace

void UnknownCall::write_memory() {
  const Term label = is_event_ ? key_[0] : world_.input({.name = "writes of " + name_}, kLabelWidth, key_);
  const MemoryState before = state_.memory;
  Footprint written = written_;
  if (!event_.call.loans.empty()) written.objects.push_back(world_.object_number(0));
  context_.memory.clobber(state_.memory, label, written, leaks_);
  note_clobber(before);
  for (const Loan& loan : event_.call.loans) lender_.take_back(state_, loan);
  if (touches_only_errno() && may_write(effects_.in(MemoryRegion::kErrno)))
    context_.memory.clobber_errno(state_.memory, label);
  if (is_event_ && may_free(callee_.all))
    context_.memory.let_environment_free(state_.memory, label, written_);
  if (is_event_) context_.execution.events.back().afterwards = state_.memory;
}

void UnknownCall::note_clobber(const MemoryState& before) {
  if (!reported_access_ || !context_.is_source() || world_.guide() != nullptr || written_.is_empty()) return;
  Clobber clobber{*reported_access_, state_.when(), before, state_.memory};
  for (const PointerArgument& argument : pointers_) {
    if (may_write(callee_.all.access_through(argument.position))) clobber.arguments.push_back(argument.lane);
  }
  if (written_.has_all_reachable) clobber.leaked_bases = leaks_.bases;
  context_.execution.calls.clobbers.push_back(std::move(clobber));
}

// The environment decides whether the call halts the program, unwinds or returns, and with what.
CallResult UnknownCall::answer() {
  if (callee_.all.function.has(kConvergent) && call_.intrinsic() == Intrinsic::kNone) {
    // The threads that make the call together must stay the same, and so must the branches that lead to it.
    context_.claim_without_gain(state_, {fmt::format("convergent {} {}", event_.callee, state_.reached->id),
                                         "`convergent`", context_.always()});
  }
  // A volatile store need not return, whatever the declaration of `memset` says.
  if (!must_end() || call_.is_volatile()) {
    const State before = state_;
    const Term halts = context_.may_halt(state_, name_, key_);
    if ((callee_.all.function.has(kWillReturn) && !must_end()) || promises_.promises(kWillReturn))
      context_.undefined_if(before, halts, "a call that must return does not");
  }
  CallResult result;
  if (may_unwind()) {
    const Term unwinds = does("unwinds");
    // A callee without side effects keeps no argument, but it may throw one.
    Lanes exception = world_.unknown("exception" + name_, context_.slots(kPtr), key_,
                                     has_side_effects_ ? leaks_ : result_leaks_);
    exception[0].clear_poison();
    exception.push_back({context_.terms.number(32, 0), context_.never()});
    result.unwound = {state_, std::move(exception)};
    result.unwound->state.is_running = state_.is_running && unwinds;
    state_.is_running = state_.is_running && !unwinds;
  }
  Lanes value = callee_.form.empty() ? result_value() : Lanes();
  result.returned = {std::move(state_), std::move(value)};
  return result;
}

bool UnknownCall::must_end() const {
  const Attributes& declared = callee_.declared.function;
  return declared.has(kWillReturn) ||
         (declared.has(kMustProgress) && !may_write(declared.set.memory.anywhere()));
}

bool UnknownCall::may_unwind() const {
  return !callee_.declared.function.has(kNoUnwind) && can_unwinding_matter();
}

// What `answer` will find.
Term UnknownCall::returns() {
  const Term halts = must_end() ? context_.never() : world_.input({Role::kHalts, name_}, 0, key_);
  return may_unwind() ? !halts && !does("unwinds") : !halts;
}

// A nounwind source that catches nothing is undefined in every run in which a call unwinds.
bool UnknownCall::can_unwinding_matter() const {
  const auto catches = [&](Side side) {
    return static_cast<bool>(world_.function(side).global().personality);
  };
  return !world_.attributes(Side::kSource).has(kNoUnwind) || catches(Side::kSource) ||
         catches(Side::kTarget) || context_.activation->caller != nullptr ||
         context_.strategy.enters_all_callees || !context_.strategy.entered_callees.empty() ||
         world_.globals().spans_two_modules();
}

Lanes UnknownCall::result_value() {
  const Inst& inst = context_.inst();
  const SmallVector<Slot, 1> slots = context_.slots(inst.type);
  Lanes value = world_.unknown("result" + name_, slots, key_, result_leaks_);
  for (size_t i = 0; i < value.size(); ++i) {
    // An intrinsic that only computes gives undef only for undef.
    const bool may_be_undef = !callee_.declared.result.has(kNoUndef) &&
                              (has_side_effects_ || !callee_.is_intrinsic() ||
                               effects_ != MemoryEffects::none() || world_.guide() != nullptr);
    if (may_be_undef)
      value[i].bits =
          world_.maybe_undef(context_.side, fmt::format("result{}.{}", name_, i), value[i].bits, key_);
  }
  const bool is_new = callee_.all.result.has(kNoAlias) || has_allocation_kind(callee_, "alloc");
  if (is_new && inst.type == kPtr && is_event_ && world_.guide() == nullptr) value = {new_block(value[0])};
  if (inst.type == kPtr) apply_allocation_size(value[0]);
  // Where the source calls the function indirectly, it knows nothing of the result.
  const auto is_indirect = [&](size_t event) { return context_.source->events[event].callee.empty(); };
  if (is_event_ && callee_.id &&
      std::ranges::any_of(context_.execution.events.back().candidates, is_indirect))
    return value;
  for (size_t i = 0; i < callee_.arguments.size(); ++i) {
    if (!callee_.all.parameters[i].has(kReturned)) continue;
    const auto& [type, lanes] = callee_.arguments[i];
    value = type == inst.type
                ? lanes
                : context_.operations.instruction({Opcode::kBitCast, inst.type}, {&callee_.arguments[i], 1});
  }
  return value;
}

// The result is null, or points into an object that nothing else can reach. An allocator may keep a header
// before it, unless it is one of the C library.
Lane UnknownCall::new_block(const Lane& result) {
  const uint32_t width = world_.pointer_width();
  const Align align = promised_alignment(callee_);
  const Term size = zext(world_.input({.name = "allocated size"}, width - 1, key_), width);
  const Term header = zext(world_.input({.name = "header size"}, width - 1, key_), width) &
                      size.number(-static_cast<int64_t>(align.bytes()));
  const Term offset =
      callee_.library != Library::kNone ? size.number(0) : ite(ule(header, size), header, size.number(0));
  const Lane block = world_.allocate(context_.side, {.kind = Object::Kind::kHeap,
                                                     .name = std::string(context_.fn().name(call_.id())),
                                                     .size = size,
                                                     .align = align});
  context_.memory.begin_life(state_.memory, block.object);
  // The kind says nothing of a header, nor of what `realloc` keeps.
  context_.memory.fill_unknown(state_.memory, block.object, key_[0]);
  const bool is_zeroed = has_allocation_kind(callee_, "zeroed");
  if (has_allocation_kind(callee_, "alloc") && (is_zeroed || has_allocation_kind(callee_, "uninitialized"))) {
    const Chunk zero = context_.memory.chunk_of({context_.terms.number(8, 0), context_.never()});
    context_.memory.fill(state_.memory, world_.pointer(block.bits + offset, block.object), size - offset,
                         is_zeroed ? zero : context_.memory.uninitialized(1));
  }
  Lane pointer = choose(is_zero(world_.without_undef(result.bits)), world_.null(),
                        world_.pointer(block.bits + offset, block.object));
  pointer.poison = result.poison;
  return pointer;
}

void UnknownCall::apply_allocation_size(const Lane& result) {
  const SizeArguments positions = callee_.all.function.set.size_arguments;
  if (!positions) return;
  Term size = world_.bytes(1);
  Term is_known = !result.poison;
  for (const uint32_t position : {positions.element_size, positions.element_count}) {
    if (position == SizeArguments::kAbsent) break;
    if (position >= callee_.arguments.size() || callee_.arguments[position].lanes.size() != 1)
      throw Unsupported("this `allocsize`");
    const Lane factor = world_.without_undef(callee_.arguments[position].lanes[0]);
    size = size * zext(factor.bits, world_.pointer_width());
    // With a guide, the factor may still stand for several numbers.
    is_known = is_known && !factor.poison && context_.terms.truth(!factor.has(smt::kUndef));
  }
  const Lane block = world_.without_undef(result);
  context_.undefined_if(state_,
                        is_known && !is_zero(block.bits) && !is_in_live_object(context_, state_, block, size),
                        "the result is smaller than `allocsize` says");
}

}  // namespace theriac::refine
