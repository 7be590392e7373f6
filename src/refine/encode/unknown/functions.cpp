// The calls that are no events, but unknown functions of their arguments and of the memory that they read.
#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/unknown/call.h"

namespace theriac::refine {
namespace {

using enum Attribute;

// Enough to give each call of an execution a variant of its own.
constexpr uint32_t kVariantWidth = 15;

}  // namespace

// Whether all that the call does is to compute what it leaves in the memory of its arguments. Memory that
// it could free, or through which it could synchronize, would make its place among the events matter.
bool UnknownCall::is_functional() {
  const MemoryEffects others = effects_.without(MemoryRegion::kArgument).without(MemoryRegion::kErrno);
  const auto is_never_freed = [&](Term object) {
    return world_.is_known(context_.side, object, [](const Object& known) { return !known.is_heap(); })
        .is_true();
  };
  const auto may_signal = [&](const PointerArgument& argument) {
    return may_write(callee_.all.access_through(argument.position)) && !argument.is_private.is_true();
  };
  const bool is_functional =
      context_.strategy.view.has_functional_calls && !may_write(others.anywhere()) &&
      !callee_.is_intrinsic() && !call_.is_inline_asm() && !callee_.all.result.has(kNoAlias) &&
      !callee_.all.function.find("allockind") && call_.tail() != TailKind::kMustTail &&
      (!may_free(callee_.all) || std::ranges::all_of(written_.objects, is_never_freed)) &&
      (callee_.all.function.has(kNoSync) || std::ranges::none_of(pointers_, may_signal));
  context_.approximate(state_, Direction::kStricter, context_.terms.truth(is_functional),
                       "the order of calls that touch different memory");
  return is_functional;
}

// A call that only writes hidden memory, and does not read it, writes the same again when it is repeated.
bool UnknownCall::repeats_last_event() const {
  const auto is_updated = [&](MemoryRegion region) { return effects_.in(region) == ModRef::kReadWrite; };
  if (!context_.strategy.view.has_functional_calls || !context_.is_source() || callee_.is_intrinsic() ||
      call_.is_inline_asm() || context_.execution.events.empty() || !written_.is_empty() ||
      may_write(effects_.in(MemoryRegion::kErrno)) || std::ranges::any_of(kHiddenRegions, is_updated))
    return false;
  const auto is_same_set = [&](const Lane& a, const Lane& b) {
    return world_.with_numbered_undef(a, 0) == world_.with_numbered_undef(b, 0);
  };
  const Event& last = context_.execution.events.back();
  const bool repeats = last.label == state_.last_event && last.callee == event_.callee &&
                       last.shape == event_.shape && last.memory == state_.memory &&
                       std::ranges::equal(last.inputs, event_.inputs, is_same_set) &&
                       last.observed.has_all_reachable == event_.observed.has_all_reachable &&
                       last.observed.objects == event_.observed.objects && !callee_.all.result.has(kNoAlias);
  context_.approximate(state_, Direction::kStricter, context_.terms.truth(repeats),
                       "the order of calls that touch different memory");
  return repeats;
}

// Two calls read the same memory if a byte at any one address has the same term for both.
std::string UnknownCall::memory_read() {
  std::string contents;
  const auto add = [&](Term object) {
    const Lane place = world_.pointer(context_.terms.symbol("any address", world_.pointer_width()), object);
    const Chunk byte = context_.memory.read(state_.memory, place, 1, {});
    const Lane set = world_.with_numbered_undef(byte.lane, 0);
    for (const Term part : {set.bits, set.poison, set.object, set.mask, set.position, byte.uninitialized})
      contents += part.exists() ? fmt::format(" {}", part->id) : "";
    if (event_.observed.has_all_reachable || is_local(object))
      contents += fmt::format(" {}", context_.memory.is_alive(state_.memory, object)->id);
    if (is_local(object)) contents += fmt::format(" {}", world_.find(context_.side, object)->size->id);
  };
  // One object gives the same term more often than all do, but only for pointers that are the same term.
  const bool is_by_object = context_.strategy.view.has_functional_calls && !event_.observed.has_all_reachable;
  for (const Term object : event_.observed.objects) {
    if (is_by_object && !is_local(object)) add(object);
  }
  if (!is_by_object &&
      (event_.observed.has_all_reachable || !std::ranges::all_of(event_.observed.objects, is_local)))
    add(zext(context_.terms.symbol("any object", kObjectWidth - 1), kObjectWidth));
  for (const auto& [number, local] : state_.memory.locals) {
    if (!event_.observed.covers(world_.object_number(number), local.has_escaped).is_false())
      add(world_.object_number(number));
  }
  if (may_read(effects_.in(MemoryRegion::kInaccessible)))
    contents += fmt::format(" {}", state_.memory.allocator->id);
  return contents;
}

void UnknownCall::add_to_key(const Lane& lane) {
  if (lane.is_byte) {
    const Term none = world_.terms.number(kPositionWidth, 0);
    key_.push_back(ite(lane.poison, lane.object.number(0), lane.object));
    key_.push_back(lane.position.exists() ? ite(lane.poison || is_zero(lane.object), none, lane.position)
                                          : none);
  }
  if (world_.dialect().semantics.is_bitwise() || lane.is_byte) {
    key_.insert(key_.end(), {lane.poison_bits(), lane.bits & ~lane.poison_bits()});
  } else {
    key_.insert(key_.end(), {lane.poison, ite(lane.poison, lane.bits.number(0), lane.bits)});
  }
  if (lane.is_pointer())
    key_.push_back(ite(lane.poison || is_zero(lane.bits), lane.object.number(0), lane.object));
  context_.execution.pure_poison_arguments.emplace_back(state_.when() && lane.poison, context_.site());
  // The callee sees one member of an undef argument here, but it could look twice.
  if (lane.has(smt::kUndef)) {
    const bool may_differ = !context_.is_source() && world_.source_has_choices();
    context_.approximate(state_, Direction::kUnder, context_.terms.truth(may_differ),
                         "an undef argument of a call without side effects");
  }
}

std::string UnknownCall::function_name() const { return event_.callee + event_.shape; }

void UnknownCall::make_pure_key() {
  for (const Lane& lane : event_.inputs) add_to_key(lane);
  for (const Lane& lane : event_.contents) add_to_key(lane);
  for (const Term object : event_.observed.objects)
    key_.push_back(context_.memory.is_alive(state_.memory, object));
  const auto is_read = [&](MemoryRegion region) {
    return region != MemoryRegion::kErrno && may_read(effects_.in(region));
  };
  if (std::ranges::any_of(kHiddenRegions, is_read)) key_.push_back(state_.last_event);
  const std::string function = function_name();
  std::string contents = memory_read();
  // The result also depends on which threads make the call together.
  if (callee_.all.function.has(kConvergent))
    contents += fmt::format(" under {} in {}", state_.reached->id,
                            context_.strategy.by_induction ? context_.open_loops.size() : 0);
  const Execution& first = context_.is_source() ? context_.execution : *context_.source;
  const bool is_first = context_.execution.first_reads.try_emplace(function, contents).second;
  if (!is_first || (context_.strategy.by_induction && !context_.open_loops.empty()))
    context_.execution.repeated_callees.insert(function);
  if (const auto found = first.first_reads.find(function);
      found != first.first_reads.end() && found->second != contents)
    context_.approximate(state_, Direction::kStricter, context_.always(),
                         callee_.all.function.has(kConvergent)
                             ? "which threads make a convergent call together"
                             : "whether two calls read the same memory");
  name_ = function + contents;
  if (world_.guide() == nullptr) return;
  // The callee gets whole sets, so two arguments count as equal only if they are the same term.
  for (const Term part : std::exchange(key_, {})) name_ += fmt::format(" {}", part->id);
}

// A callee that freezes poison may answer each call differently. The name of the choice lets the search try
// first the target's call with the same arguments.
void UnknownCall::choose_variant() {
  if (!context_.strategy.varying_callees.contains(function_name()) && world_.guide() == nullptr) return;
  std::string name = name_;
  for (const Term part : key_)
    name += part.has(smt::kSourceChoice | smt::kTargetChoice) ? " ?" : fmt::format(" {}", part->id);
  key_.push_back(world_.choice(context_.side, {Role::kCallVariant, name}, kVariantWidth));
}

}  // namespace theriac::refine
