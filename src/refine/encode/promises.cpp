// Contracts, and what they say of accesses. Captures are in captures.cpp.
#include "refine/encode/promises.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/alias_scopes.h"
#include "refine/encode/aliasing.h"

namespace theriac::refine {
namespace {

using enum Attribute;

// The position of the flag in a `!tbaa` tag that says that the memory never changes.
constexpr size_t kImmutableFlagPosition = 3;

bool restricts_accesses(const Attributes& parameter) {
  return parameter.set.has_any({kReadNone, kReadOnly, kWriteOnly, kNoAlias, kDeadOnReturn, kDeadOnUnwind}) ||
         parameter.find("initializes");
}

// The bytes that the function loads and stores back on entry.
uint64_t writable_size(const Attributes& parameter) {
  return parameter.has(kWritable) ? std::max(parameter.set.dereferenceable, parameter.pointee_size) : 0;
}

// Whether the loop says that the accesses of this one's groups do not depend on other iterations.
bool is_parallel_in(const Function& fn, InstId access, BlockSite loop) {
  const MetadataTable& metadata = fn.module().metadata;
  const MetadataId groups = fn.attachment(access, AttachmentKind::kAccessGroup);
  if (!groups) return false;
  const auto is_own = [&](MetadataId group) {
    return group == groups || std::ranges::count(metadata.tuple_operands(groups), group) != 0;
  };
  const auto& [owner, head] = loop;
  for (const Edge edge : owner->predecessors(head)) {
    for (const MetadataId property :
         metadata.tuple_operands(owner->attachment(owner->terminator(edge.block), AttachmentKind::kLoop))) {
      const std::span<const MetadataId> parts = metadata.tuple_operands(property);
      if (!parts.empty() && metadata.text(parts[0]) == "llvm.loop.parallel_accesses" &&
          std::ranges::any_of(parts, is_own))
        return true;
    }
  }
  return false;
}

}  // namespace

std::string PromiseChecker::key_of(const Contract& contract, const Parameter& parameter,
                                   std::string_view promise) {
  return fmt::format("{} {} {}", contract.name, parameter.position, promise);
}

void PromiseChecker::open(const State& state, std::string name, const CallAttributes& attributes,
                          std::vector<Lanes>& arguments) {
  Execution& execution = context_.execution;
  const bool is_outermost = contracts_.empty();
  Contract contract{.name = std::move(name),
                    .attributes = attributes,
                    .first_local = context_.world.local_count(context_.side),
                    .first_access = execution.accesses.size(),
                    .first_restriction = execution.restrictions.size()};
  const auto claim_all = [&](const Attributes& own, size_t slot) {
    for (const Feature& feature : own.treated_as(Treatment::kClaim)) {
      context_.claim(state, {fmt::format("{} {} {}", contract.name, slot, feature.text()),
                             "the attribute `" + feature.name + "`", context_.always()});
    }
  };
  claim_all(attributes.function, kFunctionSlot);
  claim_all(attributes.result, kResultSlot);
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const Attributes& own = attributes.parameters[i];
    claim_all(own, parameter_slot(i));
    const bool needs_bit = is_outermost || attributes.function.set.memory != MemoryEffects() ||
                           restricts_accesses(own) || own.has(kNoFree) || own.set.captures != Captures();
    if (!needs_bit || std::ranges::none_of(arguments[i], &Lane::is_pointer)) continue;
    if (basis_count_ == kBasisWidth) throw Unsupported("this many pointer parameters");
    const uint32_t bit = basis_count_++;
    for (Lane& lane : arguments[i]) {
      if (lane.is_pointer()) lane.basis = lane.basis | context_.terms.number(kBasisWidth, uint64_t{1} << bit);
    }
    contract.pointers.push_back({i, bit, context_.world.without_undef(arguments[i][0])});
    if (own.has(kNoAlias)) execution.restrictions.push_back({bit, contract.first_access, 0, !is_outermost});
    if (own.has(kNoAlias) && is_outermost && writable_size(own) != 0)
      execution.calls.entry_stores.push_back(
          {context_.world.flat(context_.side, contract.pointers.back().value), writable_size(own), bit});
  }
  contract.end_restriction = execution.restrictions.size();
  contract.arguments = arguments;
  contracts_.push_back(std::move(contract));
}

void PromiseChecker::review(CallResult& result) {
  const Contract& contract = contracts_.back();
  if (result.returned) check_result(contract, *result.returned);
  if (result.unwound) {
    const auto& [state, exception] = *result.unwound;
    claim_capture(contract, {.when = state.when() && !exception[0].poison}, exception[0].basis,
                  Captures::kAll,
                  /*is_result=*/false);
  }
  for (const Parameter& parameter : contract.pointers) check_initialization(contract, parameter, result);
}

void PromiseChecker::close(CallResult& result) {
  const Contract& contract = contracts_.back();
  Execution& execution = context_.execution;
  for (size_t i = contract.first_restriction; i < contract.end_restriction; ++i)
    execution.restrictions[i].end_access = execution.accesses.size();
  review(result);
  if (contracts_.size() == 1) check_stored_pointers(result);
  for (const Parameter& parameter : contract.pointers) {
    const Attributes& own = contract.attributes.parameters[parameter.position];
    if (result.returned && own.has(kDeadOnReturn))
      kill_dead_memory(contract, parameter, result.returned->state);
    if (result.unwound && own.set.has_any({kDeadOnReturn, kDeadOnUnwind}))
      kill_dead_memory(contract, parameter, result.unwound->state);
  }
  contracts_.pop_back();
}

bool PromiseChecker::promises(Attribute attribute) const {
  return std::ranges::any_of(contracts_,
                             [&](const Contract& one) { return one.attributes.function.has(attribute); });
}

bool PromiseChecker::watches_accesses() const {
  const auto has = [&](AttachmentKind kind) {
    return static_cast<bool>(context_.fn().attachment(context_.current, kind));
  };
  return has(AttachmentKind::kAliasScope) || has(AttachmentKind::kNoAlias) || has(AttachmentKind::kTbaa) ||
         has(AttachmentKind::kAccessGroup) || has(AttachmentKind::kInvariantLoad) ||
         std::ranges::any_of(contracts_, [](const Contract& one) {
           return one.attributes.function.set.memory != MemoryEffects() ||
                  std::ranges::any_of(one.attributes.parameters, restricts_accesses);
         });
}

bool PromiseChecker::watches_stack(const State& state) const {
  return !tail_callers_.empty() && std::ranges::any_of(state.memory.locals, [&](const auto& entry) {
    const Object& slot = *context_.world.find(context_.side, context_.world.object_number(entry.first));
    return slot.is_on_stack() && slot.is_visible;
  });
}

Term PromiseChecker::reaches_tail_caller(const State& state, const Lane& place) {
  Term reaches = context_.never();
  if (tail_callers_.empty()) return reaches;
  for (const Reachable& local : context_.memory.locals_among(place.object)) {
    const Object& slot = *context_.world.find(context_.side, local.object);
    if (slot.is_on_stack() && std::ranges::count(tail_callers_, slot.frame) != 0)
      reaches = reaches || (local.condition && context_.memory.is_alive(state.memory, local.object));
  }
  return reaches;
}

void PromiseChecker::check_tail_calls(const State& state, const Access& access) {
  context_.undefined_if(state, access.when && reaches_tail_caller(state, access.place),
                        "a tail call accesses a stack slot of its caller");
}

// Such a run of the source is then left without its later events. That loses nothing, since whatever a target
// that must return does is wrong there.
bool PromiseChecker::is_endless_despite_events(const State& before, const State& after,
                                               size_t first_ub) const {
  const std::span<const UbCondition> all = context_.execution.ub;
  const auto is_old = [&](const UbCondition& ub) {
    return std::ranges::count(all.first(first_ub), ub.when, &UbCondition::when) != 0;
  };
  return context_.world.attributes(Side::kTarget).has(kWillReturn) && !context_.world.is_sample() &&
         before.when() == after.when() && std::ranges::all_of(all.subspan(first_ub), is_old);
}

Term PromiseChecker::open_bases() const {
  uint64_t bits = 0;
  for (const Contract& contract : contracts_) {
    for (const Parameter& parameter : contract.pointers) bits |= uint64_t{1} << parameter.bit;
  }
  return context_.terms.number(kBasisWidth, bits);
}

Term PromiseChecker::note_access(const State& state, Access access, bool can_poison) {
  Term is_poison = context_.never();
  if (access.when.is_false()) return is_poison;
  access.place = context_.world.flat(context_.side, access.place);
  for (const Contract& contract : contracts_)
    is_poison = is_poison || check_access(state, contract, access, can_poison);
  check_tail_calls(state, access);
  claim_metadata(state, access);
  claim_initializer(state, access);

  const MetadataTable& metadata = context_.fn().module().metadata;
  const uint32_t activation = context_.activation->number;
  const auto scopes = [&](AttachmentKind kind) {
    std::map<ScopeId, Scope> result;
    for (const MetadataId scope : metadata.tuple_operands(context_.fn().attachment(context_.current, kind))) {
      const std::span<const MetadataId> parts = metadata.tuple_operands(scope);
      if (parts.size() < 2) throw Unsupported("an alias scope without a domain");
      const ScopeId id{activation, canonical_scope(context_.fn().module(), scope).index()};
      const auto declared = state.scope_declarations.find(id);
      result[id] = {canonical_scope(context_.fn().module(), parts[1]).index(),
                    declared == state.scope_declarations.end() ? context_.world.label(0) : declared->second};
    }
    return result;
  };
  access.when = state.when() && access.when;
  access.site = context_.site();
  access.last_event = state.last_event;
  access.scopes = scopes(AttachmentKind::kAliasScope);
  access.other_scopes = scopes(AttachmentKind::kNoAlias);
  context_.execution.accesses.push_back(std::move(access));
  return is_poison;
}

// A forbidden write is undefined behavior. A forbidden read gives poison, unless the function has written
// there.
Term PromiseChecker::check_access(const State& state, const Contract& contract, const Access& access,
                                  bool can_poison) {
  World& world = context_.world;
  const Lane& place = access.place;
  const auto claim_read = [&](const std::string& key, Term happens, const char* what) {
    context_.claim(state, {key, what, access.when && happens, operands_of(place, access.length)});
  };
  Term is_argument = context_.never();
  for (const Parameter& parameter : contract.pointers) {
    const Attributes& own = contract.attributes.parameters[parameter.position];
    const Term is_based = bit(place.basis, parameter.bit);
    is_argument = is_argument || is_based;
    if (own.has(kReadNone) || (own.has(kReadOnly) && access.writes))
      context_.undefined_if(state, access.when && is_based,
                            "the attributes of the parameter forbid this access");
    if (own.has(kWriteOnly) && !access.writes)
      claim_read(key_of(contract, parameter, "writeonly"), is_based, "`writeonly`");
  }

  for (const EntryStore& store : context_.execution.calls.entry_stores) {
    if (access.kind != Access::Kind::kByCallee || &contract != &contracts_.front()) break;
    const Term overlaps = equal(place.object, store.place.object) &&
                          ult(place.bits - store.place.bits, world.bytes(store.size));
    context_.undefined_if(state, access.when && overlaps && !bit(place.basis, store.basis_bit),
                          "the callee accesses the memory of a `noalias` and `writable` parameter");
  }

  const MemoryEffects effects = contract.attributes.function.set.memory;
  Term is_poison = context_.never();
  if (effects == MemoryEffects()) return is_poison;
  const auto allows = [&](MemoryRegion region) {
    return (access.writes ? may_write : may_read)(effects.in(region));
  };
  // The copy of a byval argument belongs to the caller, but reading it is no effect.
  Term is_exempt = world.is_known(context_.side, place.object, [&](const Object& object) {
    if (object.global) return !object.is_writable || static_cast<bool>(object.initializer);
    return object.position >= contract.first_local || (object.kind == Object::Kind::kByVal && !access.writes);
  });
  if (!access.writes) is_exempt = is_exempt || !world.is_writable(context_.side, place.object);
  if (allows(MemoryRegion::kErrno) && !allows(MemoryRegion::kOther)) {
    const Lane errno_place = world.errno_place();
    is_exempt = is_exempt || (!is_argument && equal(place.object, errno_place.object) &&
                              ult(place.bits - errno_place.bits, world.bytes(kErrnoSize)));
  }
  for (const MemoryRegion region : {MemoryRegion::kArgument, MemoryRegion::kOther}) {
    if (allows(region)) continue;
    const Term is_here = !is_exempt && (region == MemoryRegion::kArgument ? is_argument : !is_argument);
    if (access.writes || access.kind == Access::Kind::kByCallee) {
      context_.undefined_if(state, access.when && is_here,
                            "the memory attribute of the function forbids this access");
    } else if (can_poison && effects.anywhere() == ModRef::kNone) {
      is_poison = is_poison || is_here;
    } else {
      claim_read(contract.name + " reads", is_here, "a `memory` attribute that forbids a read");
    }
  }
  return is_poison;
}

// A byte of an `odr` variable is poison if another module's initializer disagrees on it.
void PromiseChecker::claim_initializer(const State& state, const Access& access) {
  if (access.kind == Access::Kind::kByCallee) return;
  const Term is_odr = context_.world.is_known(context_.side, access.place.object, [](const Object& known) {
    return known.initializer && known.is_replaceable;
  });
  context_.claim_without_gain(state, {"odr", "a new read of an `odr` variable", access.when && is_odr,
                                      operands_of(access.place, access.length)});
}

void PromiseChecker::claim_metadata(const State& state, const Access& access) {
  const Function& fn = context_.fn();
  const Module& module = fn.module();
  const Term object = access.place.object;
  const std::span<const MetadataId> tag =
      module.metadata.tuple_operands(fn.attachment(context_.current, AttachmentKind::kTbaa));
  const bool is_immutable = tag.size() == kImmutableFlagPosition + 1 &&
                            !module.constants.is_zero(module.metadata.value(tag.back()));
  if (is_immutable || fn.attachment(context_.current, AttachmentKind::kInvariantLoad)) {
    // The caller is free to change any other writable memory later.
    const bool is_own =
        !context_.memory.locals_among(object).empty() ||
        !context_.world.is_known(context_.side, object, [](const Object& known) { return known.is_writable; })
             .is_false();
    context_.claim(state, {"invariant", "an invariant load",
                           access.when && context_.world.is_writable(context_.side, object),
                           operands_of(access.place, access.length),
                           is_own ? Claim::Alone::kMayBeRight : Claim::Alone::kIsWrong});
    // The encoding lets a call change even an object of the environment that is not writable.
    if (context_.is_source() && !object.is_constant())
      context_.approximate(state, Direction::kStricter, access.when, "an invariant load");
  }
  if (const MetadataId node = fn.attachment(context_.current, AttachmentKind::kTbaa);
      node && !is_struct_path_tag(module, node))
    context_.claim(state, {"tbaa " + spelling_of(module, node), "this form of `!tbaa`", access.when,
                           operands_of(access.place, access.length)});
  for (size_t depth = 0; depth < context_.open_loops.size(); ++depth) {
    if (!is_parallel_in(fn, context_.current, context_.open_loops[depth])) continue;
    context_.claim(state,
                   {fmt::format("parallel {} {}", depth, access.writes), "`llvm.loop.parallel_accesses`",
                    access.when, operands_of(access.place, access.length)});
    claim_independence(state, access, depth);
  }
}

// A target that alone calls a loop parallel is wrong if two of its iterations depend on each other. An
// iteration is known by the step at which the first phi of its loop got its value.
void PromiseChecker::claim_independence(const State& state, const Access& access, size_t depth) {
  const auto is_alike = [](const Claim& claim) { return claim.key.starts_with("parallel"); };
  if (context_.is_source() || context_.source == nullptr || context_.world.is_sample() ||
      access.kind == Access::Kind::kByCallee || std::ranges::any_of(context_.source->claims, is_alike))
    return;
  const std::vector<Step>& steps = context_.execution.steps;
  ParallelAccess own{access, context_.activation->number, context_.open_loops[depth]};
  own.access.when = state.when() && access.when;
  for (const auto& [fn, head] : std::span(context_.open_loops).first(depth + 1)) {
    const InstId first = fn->first(head);
    const auto found = std::find_if(steps.rbegin(), steps.rend(), [&](const Step& step) {
      return step.site.fn == fn && step.site.inst == first;
    });
    if ((*fn)[first].op != Opcode::kPhi || found == steps.rend()) return;
    own.iterations.push_back(steps.rend() - found);
  }
  for (const ParallelAccess& earlier : parallel_accesses_) {
    const bool is_of_other_iteration = earlier.loop == own.loop && earlier.activation == own.activation &&
                                       earlier.iterations.back() != own.iterations.back() &&
                                       std::ranges::equal(std::span(earlier.iterations).first(depth),
                                                          std::span(own.iterations).first(depth));
    if (!is_of_other_iteration || (!earlier.access.writes && !access.writes)) continue;
    context_.claim({"independence",
                    "`llvm.loop.parallel_accesses`",
                    own.access.when && earlier.access.when && accesses_overlap(earlier.access, access),
                    {},
                    Claim::Alone::kIsWrong});
  }
  parallel_accesses_.push_back(std::move(own));
}

void PromiseChecker::note_hidden_access(const State& state, MemoryRegion region, ModRef access, Term happens,
                                        Claim::Alone alone) {
  for (const Contract& contract : contracts_) {
    if ((contract.attributes.function.set.memory.in(region)&access) == access) continue;
    context_.claim(
        state, {fmt::format("{} {} {}", contract.name, static_cast<int>(region), static_cast<int>(access)),
                "a `memory` attribute that leaves out an effect",
                happens,
                {},
                alone});
  }
}

void PromiseChecker::note_free(const State& state, const Lane& pointer, Term happens) {
  for (const Contract& contract : contracts_) {
    const Term is_own = context_.world.is_known(context_.side, pointer.object, [&](const Object& object) {
      return !object.global && object.position >= contract.first_local;
    });
    if (contract.attributes.function.has(kNoFree))
      context_.undefined_if(state, happens && !is_own, "a nofree function frees memory");
    for (const Parameter& parameter : contract.pointers) {
      if (contract.attributes.parameters[parameter.position].has(kNoFree))
        context_.undefined_if(state, happens && bit(pointer.basis, parameter.bit),
                              "it frees a nofree parameter");
    }
  }
}

void PromiseChecker::note_synchronization(const State& state) {
  for (const Contract& contract : contracts_) {
    const bool only_reads = !may_write(contract.attributes.function.set.memory.anywhere());
    context_.claim(state, {contract.name + " synchronizes", "a `memory` attribute that hides an ordering",
                           context_.terms.truth(only_reads)});
    for (const Parameter& parameter : contract.pointers) {
      if (!contract.attributes.parameters[parameter.position].has(kNoAlias)) continue;
      context_.claim(state, {key_of(contract, parameter, "noalias"), "`noalias` against other threads",
                             context_.always()});
    }
  }
}

void PromiseChecker::note_breach(const State& state, Attribute attribute, Term happens) {
  if (promises(attribute))
    context_.undefined_if(state, happens,
                          fmt::format("it breaks the promise `{}`", attribute_name(attribute)));
}

void PromiseChecker::check_result(const Contract& contract, Departure& way) {
  World& world = context_.world;
  State& state = way.state;
  const CallAttributes& attributes = contract.attributes;
  Term has_poison_argument = context_.never();
  for (size_t i = 0; i < contract.arguments.size(); ++i) {
    const Lanes& argument = contract.arguments[i];
    for (const Lane& lane : argument) has_poison_argument = has_poison_argument || lane.poison;
    if (!attributes.parameters[i].has(kReturned)) continue;
    const auto is_alike = [](const Lane& a, const Lane& b) {
      return a.bits.width() == b.bits.width() && a.is_pointer() == b.is_pointer();
    };
    if (!std::ranges::equal(argument, way.value, is_alike))
      throw Unsupported("a `returned` parameter of another type");
    for (size_t k = 0; k < argument.size(); ++k) {
      context_.claim(state, {fmt::format("{} {} returned", contract.name, i),
                             "`returned`",
                             !refines(world.imitating(way.value[k], argument[k]), argument[k]),
                             {},
                             Claim::Alone::kIsWrong});
    }
  }
  for (const Lane& lane : way.value) {
    if (attributes.function.find("nocreateundeforpoison")) {
      const std::string key = contract.name + " nocreateundeforpoison";
      const std::string what = "`nocreateundeforpoison`";
      context_.claim(state, {key, what, !has_poison_argument && lane.poison, {}, Claim::Alone::kIsWrong});
      context_.claim(state, {key + " undef", what, context_.terms.truth(lane.has(smt::kUndef))});
    }
    if (!lane.has_provenance()) continue;
    claim_capture(contract, {.when = state.when() && !lane.poison, .alone = Claim::Alone::kIsWrong},
                  lane.basis, Captures::kAll, /*is_result=*/true);
    Term is_fresh = context_.never();
    for (const Reachable& local : context_.memory.locals_among(lane.object)) {
      const Object& object = *world.find(context_.side, local.object);
      if (object.is_heap() && object.position >= contract.first_local)
        is_fresh = is_fresh ||
                   (local.condition && !state.memory.locals.at(local.object->value.low_word()).has_escaped);
    }
    if (attributes.result.has(kNoAlias))
      context_.claim(state, {contract.name + " noalias", "a `noalias` result",
                             !lane.poison && !is_zero(lane.bits) && !is_fresh});
  }
}

// One byte of the ranges, which the environment picks, stands for all. It must be written, and not read
// before.
void PromiseChecker::check_initialization(const Contract& contract, const Parameter& parameter,
                                          const CallResult& result) {
  // One iteration cannot tell what earlier ones have written, so there the source has no breach to excuse
  // one.
  if (context_.strategy.by_induction && context_.is_source()) return;
  World& world = context_.world;
  const Term offset = world.input({.name = "initialized byte"}, world.pointer_width());
  Term is_promised = context_.never();
  for (const Feature& feature : contract.attributes.parameters[parameter.position].features) {
    if (feature.name != "initializes") continue;
    const std::vector<int64_t> ends = numbers_in(feature.value);
    for (size_t i = 0; i + 1 < ends.size(); i += 2)
      is_promised =
          is_promised || (!slt(offset, offset.number(ends[i])) && slt(offset, offset.number(ends[i + 1])));
  }
  if (is_promised.is_false()) return;
  Term is_written = context_.never();
  Term is_broken = context_.never();
  for (const Access& access : std::span(context_.execution.accesses).subspan(contract.first_access)) {
    const Term covers =
        access.when && bit(access.place.basis, parameter.bit) &&
        ult(world.flat(context_.side, parameter.value).bits + offset - access.place.bits, access.length);
    if (!access.writes || access.kind == Access::Kind::kUnordered || access.kind == Access::Kind::kOrdered) {
      is_broken = is_broken || (covers && !is_written);
    } else {
      is_written = is_written || covers;
    }
  }
  const std::string key = key_of(contract, parameter, "initializes");
  context_.claim({key, "`initializes`", is_promised && is_broken});
  if (!result.returned) return;
  // A byte that was left out becomes undef. Only the caller of the pair is sure to look at it.
  const bool is_seen =
      contracts_.size() == 1 &&
      !contract.attributes.parameters[parameter.position].set.has_any({kDeadOnReturn, kByVal});
  context_.claim(result.returned->state, {key,
                                          "`initializes`",
                                          is_promised && !is_written,
                                          {},
                                          is_seen ? Claim::Alone::kIsWrong : Claim::Alone::kMayBeRight});
}

// What was written through the parameter becomes poison. Not all writes of a callee or of a loop are known.
void PromiseChecker::kill_dead_memory(const Contract& contract, const Parameter& parameter, State& state) {
  const Chunk poison = context_.memory.chunk_of({context_.terms.number(8, 0), context_.always()});
  // That includes what `writable` has stored on entry.
  if (const uint64_t size = writable_size(contract.attributes.parameters[parameter.position]); size != 0)
    context_.memory.fill(state.memory, context_.world.flat(context_.side, parameter.value),
                         context_.world.bytes(size), poison);
  for (const Access& access : std::span(context_.execution.accesses).subspan(contract.first_access)) {
    const Term is_killed = access.when && bit(access.place.basis, parameter.bit);
    if (!access.writes || is_killed.is_false()) continue;
    if (access.kind == Access::Kind::kByCallee || context_.strategy.by_induction) {
      context_.claim({key_of(contract, parameter, "dead"), "`dead_on_return` or `dead_on_unwind`", is_killed,
                      operands_of(access.place, access.length), Claim::Alone::kMayBeRight, access.site});
    } else {
      context_.memory.fill(state.memory, access.place, ite(is_killed, access.length, access.length.number(0)),
                           poison);
    }
  }
}

}  // namespace theriac::refine
