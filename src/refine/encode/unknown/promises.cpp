// What the callee may do, and the promises of the call and of its callers that this breaks.
#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/unknown/call.h"

namespace theriac::refine {
namespace {

using enum Attribute;

bool may_synchronize(const CallAttributes& attributes) {
  return !attributes.function.has(kNoSync) &&
         (attributes.function.set.memory != MemoryEffects::none() || attributes.function.has(kConvergent));
}

}  // namespace

Term UnknownCall::accesses(ModRef kind, const std::string& what) {
  return does(fmt::format("{} {}", may_write(kind) ? "writes" : "reads", what));
}

Term UnknownCall::accesses(ModRef kind, MemoryRegion region) {
  return accesses(kind, fmt::format("region {}", static_cast<int>(region)));
}

Term UnknownCall::accesses(ModRef kind, const PointerArgument& argument) {
  const Term is_possible =
      may_write(kind) ? world_.is_writable(context_.side, argument.lane.object) : context_.always();
  return is_possible && !is_zero(argument.lane.object) &&
         accesses(kind, fmt::format("argument {}", argument.position));
}

Term UnknownCall::captures(const PointerArgument& argument, unsigned component) {
  return does(fmt::format("captures {} of {}", component, argument.position));
}

// Whether the callee gets only slots of the stack that no other thread knows of, or pointers that it does
// not use. It can then neither free nor synchronize.
Term UnknownCall::stays_on_the_stack() {
  if (effects_.without(MemoryRegion::kArgument) != MemoryEffects::none() || call_.is_volatile() ||
      callee_.all.function.has(kConvergent))
    return context_.never();
  Term stays = context_.always();
  for (const PointerArgument& argument : pointers_) {
    if (argument.is_lent || callee_.all.access_through(argument.position) == ModRef::kNone) continue;
    stays = stays && argument.is_private;
  }
  return stays;
}

// The attributes that the encoding of this call relies on, or that only it has.
void UnknownCall::check_site_promises() {
  const CallAttributes& declared = callee_.declared;
  const CallAttributes& all = callee_.all;
  const auto breaks = [&](Term deed, std::string_view promise) {
    context_.undefined_if(state_, deed,
                          fmt::format("the callee need not keep the promise `{}` of this call", promise));
  };
  for (const ModRef kind : {ModRef::kRead, ModRef::kWrite}) {
    for (unsigned i = 0; i < kMemoryRegionCount; ++i) {
      const auto region = static_cast<MemoryRegion>(i);
      if (region != MemoryRegion::kArgument && includes(declared.function.set.memory.in(region), kind) &&
          !includes(effects_.in(region), kind))
        breaks(accesses(kind, region), "memory");
    }
    for (const PointerArgument& argument : pointers_) {
      if (includes(declared.access_through(argument.position), kind) &&
          !includes(all.access_through(argument.position), kind))
        breaks(accesses(kind, argument), may_write(kind) ? "readonly" : "writeonly");
    }
  }
  for (const PointerArgument& argument : pointers_) {
    const Attributes& before = declared.parameters[argument.position];
    const Attributes& after = all.parameters[argument.position];
    for (unsigned component = 1; component < Captures::kAll; component *= 2) {
      if ((before.set.captures.elsewhere & ~after.set.captures.elsewhere & component) != 0)
        breaks(captures(argument, component), "captures");
      if ((before.set.captures.in_result & ~after.set.captures.in_result & component) != 0)
        breaks(does(fmt::format("returns {} of {}", component, argument.position)), "captures");
    }
    if (may_free(declared) && !before.has(kNoFree) && after.has(kNoFree)) breaks(frees(argument), "nofree");
  }
  if (may_free(declared) && all.function.has(kNoFree)) breaks(does("frees"), "nofree");
  if (may_synchronize(declared) && all.function.has(kNoSync)) breaks(does("synchronizes"), "nosync");
  check_other_attributes(declared.function, all.function, kFunctionSlot);
  check_other_attributes(declared.result, all.result, kResultSlot);
  for (uint32_t i = 0; i < callee_.arguments.size(); ++i)
    check_other_attributes(declared.parameters[i], all.parameters[i], parameter_slot(i));
}

Term UnknownCall::frees(const PointerArgument& argument) {
  return does("frees") && does(fmt::format("frees {}", argument.position));
}

// Each attribute that neither the code above nor `apply_attributes` encodes is a deed of its own.
void UnknownCall::check_other_attributes(const Attributes& declared, const Attributes& all, uint32_t slot) {
  static constexpr auto kEncoded = std::to_array<std::string_view>(
      {"align",    "builtin",     "captures",   "convergent", "dereferenceable", "dereferenceable_or_null",
       "memory",   "no-builtins", "nobuiltin",  "nofpclass",  "nofree",          "nonnull",
       "noreturn", "nosync",      "noundef",    "nounwind",   "range",           "readnone",
       "readonly", "noduplicate", "willreturn", "writable",   "writeonly"});
  for (const Feature& feature : all.features) {
    const Treatment treatment = require_support(Category::kAttribute, feature.name);
    if ((treatment != Treatment::kModelled && treatment != Treatment::kClaim) ||
        feature.name.starts_with("no-builtin-") || std::ranges::count(kEncoded, feature.name) != 0 ||
        std::ranges::count(declared.features, feature) != 0)
      continue;
    // A function that returns makes progress.
    if (feature.name == attribute_name(kMustProgress) && declared.has(kWillReturn)) continue;
    const Term deed = does(fmt::format("breaks {} at {}", feature.text(), slot));
    context_.undefined_if(
        state_, deed, fmt::format("the callee need not keep the promise `{}` of this call", feature.name));
    // The others may follow from what the caller knows.
    if (feature.name != "initializes" && feature.name != attribute_name(kReturned))
      context_.approximate(state_, Direction::kStricter, deed,
                           "the attribute `" + feature.name + "` of a call");
  }
}

// The promises of the functions that are running.
void UnknownCall::check_enclosing_promises() {
  const CallAttributes& all = callee_.all;
  if (may_free(all)) promises_.note_breach(state_, kNoFree, does("frees") && !stays_on_the_stack());
  if (may_synchronize(all) || call_.is_volatile())
    promises_.note_breach(state_, kNoSync, does("synchronizes") && !stays_on_the_stack());
  if (!all.function.set.has_any({kNoCallback, kNoRecurse}) ||
      (callee_.global != nullptr && callee_.global->is_definition && !all.function.has(kNoRecurse)))
    promises_.note_breach(state_, kNoRecurse, does("calls back"));
  if (may_free(all) && written_.has_all_reachable) note_frees_of_kept_pointers();
  for (const PointerArgument& argument : pointers_) {
    if (argument.is_lent) continue;
    const Attributes& own = all.parameters[argument.position];
    if (may_free(all) && !own.has(kNoFree)) {
      Lane pointer = argument.lane;
      pointer.object = world_.object_number(0);
      promises_.note_free(state_, pointer, frees(argument) && !argument.is_private);
    }
    for (unsigned component = 1; component < Captures::kAll; component *= 2) {
      // The basis of a returned pointer tells of the provenance that it passes on.
      const bool can_keep = can_keep_provenance() || component <= Captures::kAddress;
      if ((own.set.captures.elsewhere & component) == 0 || !can_keep || argument.lane.basis.is_zero())
        continue;
      // An optimizer may take the source's word that this callee keeps nothing.
      promises_.note_capture(
          state_, argument.lane, component,
          context_.is_source() ? context_.always() : captures(argument, component),
          has_side_effects_ && !may_be_understood() ? Claim::Alone::kIsWrong : Claim::Alone::kMayBeRight);
    }
  }
  if (promises_.watches_accesses() || promises_.watches_stack(state_)) report_accesses();
}

void UnknownCall::note_frees_of_kept_pointers() {
  Lane kept = world_.null();
  kept.basis = leaks_.bases;
  for (const PointerArgument& argument : pointers_) {
    if (callee_.all.parameters[argument.position].has(kNoFree))
      kept.basis = kept.basis & ~argument.lane.basis;
  }
  if (!kept.basis.is_zero()) promises_.note_free(state_, kept, does("frees") && does("frees what was kept"));
}

// The two ends of each range.
std::vector<int64_t> UnknownCall::initialized_ranges(const PointerArgument& argument) const {
  if (argument.is_lent) return {};
  return numbers_in(callee_.declared.parameters[argument.position].find("initializes").value_or(""));
}

Term UnknownCall::is_initialized(const PointerArgument& argument, Term address) {
  const std::vector<int64_t> ends = initialized_ranges(argument);
  Term is_inside = context_.never();
  for (size_t i = 0; i + 1 < ends.size(); i += 2) {
    const Term start = world_.flat(context_.side, offset_by(argument.lane, ends[i])).bits;
    is_inside = is_inside || ult(address - start, world_.bytes(ends[i + 1] - ends[i]));
  }
  return is_inside;
}

// A breach of a promise about accesses takes at most one byte of each kind from each call, which the
// environment picks.
void UnknownCall::report_accesses() {
  const Term one = world_.bytes(1);
  const auto any_address = [&](const std::string& what) {
    return world_.input({Role::kPointerValue, what + name_}, world_.pointer_width(), key_);
  };
  const bool is_watched = promises_.watches_accesses();
  const auto report = [&](Term happens, const Lane& place, Term length, bool writes) {
    const Access access{happens, place, length, writes, Access::Kind::kByCallee};
    if (!is_watched) return promises_.check_tail_calls(state_, access);
    promises_.note_access(state_, access);
  };
  const size_t first_access = context_.execution.accesses.size();
  // Only a callee that returns is sure to have written what it initializes. None reads what was there before.
  for (const PointerArgument& argument : pointers_) {
    const std::vector<int64_t> ends = initialized_ranges(argument);
    for (size_t i = 0; i + 1 < ends.size(); i += 2)
      report(!argument.lane.poison && returns(), offset_by(argument.lane, ends[i]),
             world_.bytes(ends[i + 1] - ends[i]), true);
  }
  for (const ModRef kind : {ModRef::kRead, ModRef::kWrite}) {
    for (const PointerArgument& argument : pointers_) {
      if (argument.is_lent || !includes(callee_.all.access_through(argument.position), kind)) continue;
      Lane place = argument.lane;
      place.bits = any_address(fmt::format("byte of {}", argument.position));
      place.space = 0;
      const Term is_excluded = may_write(kind) ? context_.never() : is_initialized(argument, place.bits);
      report(accesses(kind, argument) && !is_excluded, place, one, may_write(kind));
    }
    if (includes(effects_.in(MemoryRegion::kOther), kind)) {
      const Lane place =
          world_.unknown_pointer("other byte" + name_, any_address("other byte"), key_, leaks_);
      const Term happens = accesses(kind, MemoryRegion::kOther);
      report(happens, place, one, may_write(kind));
      // An optimizer may know that a slot has not escaped, where the encoder must take it that it has.
      context_.approximate(state_, Direction::kStricter,
                           promises_.reaches_tail_caller(state_, place) && happens,
                           "what a tail call accesses");
    }
    for (const MemoryRegion region : kHiddenRegions) {
      if (includes(effects_.in(region), kind))
        promises_.note_hidden_access(
            state_, region, kind, accesses(kind, region),
            may_write(kind) && !may_be_understood() ? Claim::Alone::kIsWrong : Claim::Alone::kMayBeRight);
    }
  }
  if (context_.execution.accesses.size() > first_access) reported_access_ = first_access;
}

}  // namespace theriac::refine
