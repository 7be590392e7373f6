#include "refine/encode/unknown_call.h"

#include <fmt/format.h>

#include <algorithm>

#include "refine/encode/library/heap.h"
#include "refine/encode/loans.h"
#include "refine/encode/value_promises.h"
#include "text/printer.h"

namespace theriac::refine {
namespace {

using enum Attribute;

constexpr uint64_t kMaxByValBytes = 128;
// Enough to give each call of an execution a variant of its own.
constexpr uint32_t kVariantWidth = 15;
// The regions that no pointer of the module reaches, and `errno`.
constexpr std::array kHiddenRegions = {MemoryRegion::kInaccessible, MemoryRegion::kErrno,
                                       MemoryRegion::kTarget0, MemoryRegion::kTarget1};

bool includes(ModRef all, ModRef part) { return (all & part) == part; }

// What can be done through a pointer after the call has kept these components.
ModRef lasting_access(uint8_t components) {
  if ((components & Captures::kProvenance) == Captures::kProvenance) return ModRef::kReadWrite;
  return (components & Captures::kReadProvenance) != 0 ? ModRef::kRead : ModRef::kNone;
}

bool may_free(const CallAttributes& attributes) {
  return !attributes.function.has(kNoFree) && may_write(attributes.function.set.memory.anywhere());
}

bool may_synchronize(const CallAttributes& attributes) {
  return !attributes.function.has(kNoSync) &&
         (attributes.function.set.memory != MemoryEffects::none() || attributes.function.has(kConvergent));
}

class UnknownCall {
 public:
  UnknownCall(Context& context, PromiseChecker& promises, AccessEncoder& accesses, const Callee& callee,
              State state)
      : context_(context),
        world_(context.world),
        promises_(promises),
        accesses_(accesses),
        callee_(callee),
        call_(context.fn(), context.current),
        effects_(callee.all.function.set.memory),
        has_side_effects_(may_write(effects_.anywhere())),
        lender_(context, promises, accesses, callee),
        state_(std::move(state)) {}

  CallResult run() {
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

 private:
  struct PointerArgument {
    size_t position;
    Lane lane;
    Term is_private;  // it points to a stack slot that had not escaped before the call
    bool is_lent = false;
  };

  Term does(const std::string& deed) { return world_.input({.name = deed + name_}, 0, key_); }
  Term accesses(ModRef kind, const std::string& what) {
    return does(fmt::format("{} {}", may_write(kind) ? "writes" : "reads", what));
  }
  Term accesses(ModRef kind, MemoryRegion region) {
    return accesses(kind, fmt::format("region {}", static_cast<int>(region)));
  }
  Term accesses(ModRef kind, const PointerArgument& argument) {
    const Term is_possible =
        may_write(kind) ? world_.is_writable(context_.side, argument.lane.object) : context_.always();
    return is_possible && !is_zero(argument.lane.object) &&
           accesses(kind, fmt::format("argument {}", argument.position));
  }
  Term captures(const PointerArgument& argument, unsigned component) {
    return does(fmt::format("captures {} of {}", component, argument.position));
  }
  // A callee without side effects can still turn a pointer into an integer, and return that.
  bool can_keep_provenance() const {
    if (has_side_effects_) return true;
    const Inst& inst = context_.inst();
    return inst.use_count != 0 && inst.type != kPtr && !callee_.is_intrinsic() &&
           callee_.library == Library::kNone;
  }

  // Whether the callee gets only slots of the stack that no other thread knows of, or pointers that it does
  // not use. It can then neither free nor synchronize.
  Term stays_on_the_stack() {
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

  // Whether all that the call does is to compute what it leaves in the memory of its arguments. Memory that
  // it could free would make its place among the events matter.
  bool is_functional() {
    const MemoryEffects others = effects_.without(MemoryRegion::kArgument).without(MemoryRegion::kErrno);
    const auto is_never_freed = [&](Term object) {
      return world_.is_known(context_.side, object, [](const Object& known) { return !known.is_heap(); })
          .is_true();
    };
    const bool is_functional =
        context_.strategy.view.has_functional_calls && !may_write(others.anywhere()) &&
        !callee_.is_intrinsic() && !call_.is_inline_asm() && !callee_.all.result.has(kNoAlias) &&
        !callee_.all.function.find("allockind") && call_.tail() != TailKind::kMustTail &&
        (!may_free(callee_.all) || std::ranges::all_of(written_.objects, is_never_freed));
    context_.approximate(state_, Direction::kStricter, context_.terms.truth(is_functional),
                         "the order of calls that touch different memory");
    return is_functional;
  }

  // A call that only writes hidden memory, and does not read it, writes the same again when it is repeated.
  bool repeats_last_event() const {
    const auto is_updated = [&](MemoryRegion region) { return effects_.in(region) == ModRef::kReadWrite; };
    if (!context_.strategy.view.has_functional_calls || !context_.is_source() || callee_.is_intrinsic() ||
        call_.is_inline_asm() || context_.execution.events.empty() || !written_.is_empty() ||
        may_write(effects_.in(MemoryRegion::kErrno)) || std::ranges::any_of(kHiddenRegions, is_updated))
      return false;
    const auto is_same_set = [&](const Lane& a, const Lane& b) {
      return world_.with_numbered_undef(a, 0) == world_.with_numbered_undef(b, 0);
    };
    const Event& last = context_.execution.events.back();
    const bool repeats =
        last.label == state_.last_event && last.callee == event_.callee && last.shape == event_.shape &&
        last.memory == state_.memory && std::ranges::equal(last.inputs, event_.inputs, is_same_set) &&
        last.observed.has_all_reachable == event_.observed.has_all_reachable &&
        last.observed.objects == event_.observed.objects && !callee_.all.result.has(kNoAlias);
    context_.approximate(state_, Direction::kStricter, context_.terms.truth(repeats),
                         "the order of calls that touch different memory");
    return repeats;
  }

  bool touches_only_errno() const {
    return !includes(effects_.in(MemoryRegion::kOther), effects_.in(MemoryRegion::kErrno));
  }

  // Whether an optimizer may know more about the callee than its attributes say.
  bool may_be_understood() const {
    if (callee_.all.function.find("allockind") || !callee_.bundles.empty()) return true;
    if (callee_.global == nullptr)
      return call_.is_inline_asm() || context_.fn().operand(call_.id(), 0).is_global();
    const bool has_known_body =
        callee_.global->is_definition && !context_.fn().module().is_interposable(callee_.id);
    return (callee_.is_intrinsic() && call_.intrinsic() != Intrinsic::kTrap) ||
           is_library_function(context_, callee_) || has_known_body || callee_.all.result.has(kNoAlias);
  }

  std::string imprecision() const {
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

  void add_abi(const Attributes& declared, const Attributes& all) {
    for (const Feature& feature : all.treated_as(Treatment::kAbi)) event_.shape += " " + feature.text();
    for (const Feature& feature : all.treated_as(Treatment::kKept)) {
      if (std::ranges::count(declared.features, feature) == 0) event_.shape += " " + feature.text();
    }
    if (all.has(kByVal)) event_.shape += fmt::format(" align {}", all.copy_align().bytes());
  }

  void describe_target() {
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
      event_.shape +=
          fmt::format("{} {} {}", callee_.name, around.denormal_mode, around.single_denormal_mode);
    } else {
      check_pointer(context_.use_settled(state_, target, "the callee is poison or undef"));
    }
    if (callee_.global != nullptr && callee_.global->is_definition && world_.globals().spans_two_modules())
      world_.assumptions.emplace("the functions that it calls are refined too");
  }

  void check_pointer(const Lane& pointer) {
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

  void describe_arguments() {
    event_.observed.has_all_reachable = effects_.in(MemoryRegion::kOther) != ModRef::kNone;
    for (uint32_t i = 0; i < callee_.arguments.size(); ++i) {
      const auto& [type, lanes] = callee_.arguments[i];
      const Attributes& own = callee_.all.parameters[i];
      if (type == kMetadataType &&
          context_.fn().constants().kind(call_.argument(i)) == ConstantKind::kMetadata)
        event_.shape += spelling_of(context_.fn().module(),
                                    MetadataId(context_.fn().constants()[call_.argument(i)].extra));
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

  void add_pointer(size_t position, const Lane& lane) {
    const Term is_private = map_arms(lane.object, [&](Term arm) {
      return is_local(arm) && world_.find(context_.side, arm)->is_on_stack()
                 ? !state_.memory.locals.at(arm->value.low_word()).has_escaped
                 : context_.never();
    });
    pointers_.push_back({position, lane, is_private});
  }

  // The bytes of an event's loans are compared as memory is.
  void describe_loan(const Loan& loan) {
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
  void pass_byte(const Lane& byte) {
    context_.memory.escape(state_.memory, byte.object, context_.always());
    context_.leak(state_.when(), byte.basis);
    promises_.note_capture(state_, byte, Captures::kAll, context_.always(), Claim::Alone::kMayBeRight);
  }

  void pass_pointers() {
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
        std::ranges::copy(context_.memory.locals_among(lane.object),
                          std::back_inserter(result_leaks_.locals));
    }
    leaks_ = {context_.memory.escaped(state_.memory), context_.leaked_bases};
    result_leaks_.locals.insert(result_leaks_.locals.end(), leaks_.locals.begin(), leaks_.locals.end());
    result_leaks_.bases = result_bases | leaks_.bases;
  }

  // What the source could conclude from these is not encoded.
  void note_approximations() {
    const auto note = [&](bool applies, const std::string& what) {
      context_.approximate(state_, Direction::kStricter, context_.terms.truth(applies), what);
    };
    const Function& fn = context_.fn();
    for (const PointerArgument& argument : pointers_) {
      const Attributes& own = callee_.all.parameters[argument.position];
      note(context_.is_source() && (own.find("initializes") ||
                                    own.set.has_any({kDeadOnReturn, kDeadOnUnwind, kNoAlias, kNoFree})),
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

  // Two calls read the same memory if a byte at any one address has the same term for both.
  std::string memory_read() {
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
    const bool is_by_object =
        context_.strategy.view.has_functional_calls && !event_.observed.has_all_reachable;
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

  void add_to_key(const Lane& lane) {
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

  std::string function_name() const { return event_.callee + event_.shape; }

  void make_pure_key() {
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
  void choose_variant() {
    if (!context_.strategy.varying_callees.contains(function_name()) && world_.guide() == nullptr) return;
    std::string name = name_;
    for (const Term part : key_)
      name += part.has(smt::kSourceChoice | smt::kTargetChoice) ? " ?" : fmt::format(" {}", part->id);
    key_.push_back(world_.choice(context_.side, {Role::kCallVariant, name}, kVariantWidth));
  }

  // The attributes that the encoding of this call relies on, or that only it has.
  void check_site_promises() {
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

  Term frees(const PointerArgument& argument) {
    return does("frees") && does(fmt::format("frees {}", argument.position));
  }

  // Each attribute that neither the code above nor `apply_attributes` encodes is a deed of its own.
  void check_other_attributes(const Attributes& declared, const Attributes& all, uint32_t slot) {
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
  void check_enclosing_promises() {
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

  void note_frees_of_kept_pointers() {
    Lane kept = world_.null();
    kept.basis = leaks_.bases;
    for (const PointerArgument& argument : pointers_) {
      if (callee_.all.parameters[argument.position].has(kNoFree))
        kept.basis = kept.basis & ~argument.lane.basis;
    }
    if (!kept.basis.is_zero())
      promises_.note_free(state_, kept, does("frees") && does("frees what was kept"));
  }

  // A breach of a promise about accesses takes at most one byte of each kind from each call, which the
  // environment picks.
  void report_accesses() {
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
    for (const PointerArgument& argument : pointers_) {
      const std::vector<int64_t> ends =
          numbers_in(callee_.declared.parameters[argument.position].find("initializes").value_or(""));
      for (size_t i = 0; i + 1 < ends.size() && !argument.is_lent; i += 2)
        report(!argument.lane.poison, offset_by(argument.lane, ends[i]), world_.bytes(ends[i + 1] - ends[i]),
               true);
    }
    for (const ModRef kind : {ModRef::kRead, ModRef::kWrite}) {
      for (const PointerArgument& argument : pointers_) {
        if (argument.is_lent || !includes(callee_.all.access_through(argument.position), kind)) continue;
        Lane place = argument.lane;
        place.bits = any_address(fmt::format("byte of {}", argument.position));
        report(accesses(kind, argument), place, one, may_write(kind));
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

  void write_memory() {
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

  void note_clobber(const MemoryState& before) {
    if (!reported_access_ || !context_.is_source() || world_.guide() != nullptr || written_.is_empty())
      return;
    Clobber clobber{*reported_access_, state_.when(), before, state_.memory};
    for (const PointerArgument& argument : pointers_) {
      if (may_write(callee_.all.access_through(argument.position)))
        clobber.arguments.push_back(argument.lane);
    }
    if (written_.has_all_reachable) clobber.leaked_bases = leaks_.bases;
    context_.execution.calls.clobbers.push_back(std::move(clobber));
  }

  // The environment decides whether the call halts the program, unwinds or returns, and with what.
  CallResult answer() {
    const Attributes& declared = callee_.declared.function;
    if (callee_.all.function.has(kConvergent) && call_.intrinsic() == Intrinsic::kNone) {
      // The threads that make the call together must stay the same, and so must the branches that lead to it.
      context_.claim_without_gain(state_, {fmt::format("convergent {} {}", event_.callee, state_.reached->id),
                                           "`convergent`", context_.always()});
    }
    const bool must_end = declared.has(kWillReturn) ||
                          (declared.has(kMustProgress) && !may_write(declared.set.memory.anywhere()));
    // A volatile store need not return, whatever the declaration of `memset` says.
    if (!must_end || call_.is_volatile()) {
      const State before = state_;
      const Term halts = context_.may_halt(state_, name_, key_);
      if ((callee_.all.function.has(kWillReturn) && !must_end) || promises_.promises(kWillReturn))
        context_.undefined_if(before, halts, "a call that must return does not");
    }
    CallResult result;
    if (!declared.has(kNoUnwind) && can_unwinding_matter()) {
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

  // A nounwind source that catches nothing is undefined in every run in which a call unwinds.
  bool can_unwinding_matter() const {
    const auto catches = [&](Side side) {
      return static_cast<bool>(world_.function(side).global().personality);
    };
    return !world_.attributes(Side::kSource).has(kNoUnwind) || catches(Side::kSource) ||
           catches(Side::kTarget) || context_.activation->caller != nullptr ||
           context_.strategy.enters_all_callees || !context_.strategy.entered_callees.empty() ||
           world_.globals().spans_two_modules();
  }

  Lanes result_value() {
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
      value = type == inst.type ? lanes
                                : context_.operations.instruction({Opcode::kBitCast, inst.type},
                                                                  {&callee_.arguments[i], 1});
    }
    return value;
  }

  // The result is null, or points into an object that nothing else can reach. An allocator may keep a header
  // before it, unless it is one of the C library.
  Lane new_block(const Lane& result) {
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
    if (has_allocation_kind(callee_, "alloc") &&
        (is_zeroed || has_allocation_kind(callee_, "uninitialized"))) {
      const Chunk zero = context_.memory.chunk_of({context_.terms.number(8, 0), context_.never()});
      context_.memory.fill(state_.memory, world_.pointer(block.bits + offset, block.object), size - offset,
                           is_zeroed ? zero : context_.memory.uninitialized(1));
    }
    Lane pointer = choose(is_zero(world_.without_undef(result.bits)), world_.null(),
                          world_.pointer(block.bits + offset, block.object));
    pointer.poison = result.poison;
    return pointer;
  }

  void apply_allocation_size(const Lane& result) {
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
    context_.undefined_if(
        state_, is_known && !is_zero(block.bits) && !is_in_live_object(context_, state_, block, size),
        "the result is smaller than `allocsize` says");
  }

  Context& context_;
  World& world_;
  PromiseChecker& promises_;
  AccessEncoder& accesses_;
  const Callee& callee_;
  const CallRef call_;
  const MemoryEffects effects_;
  const bool has_side_effects_;
  bool is_event_ = false;
  Lender lender_;
  State state_;
  Event event_;
  std::vector<PointerArgument> pointers_;
  Footprint written_;
  std::optional<size_t> reported_access_;
  Leaks leaks_;
  Leaks result_leaks_;
  // The environment's answers are functions of these two. The name is empty for an event.
  std::string name_;
  std::vector<Term> key_;
};

}  // namespace

CallResult call_unknown(Context& context, PromiseChecker& promises, AccessEncoder& accesses,
                        const Callee& callee, State state) {
  return UnknownCall(context, promises, accesses, callee, std::move(state)).run();
}

}  // namespace theriac::refine
