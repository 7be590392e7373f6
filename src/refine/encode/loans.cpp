#include "refine/encode/loans.h"

#include <algorithm>

#include "refine/encode/library/heap.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// The bytes that a callee leaves in its nth argument lie at n times this address in the object number zero.
constexpr uint64_t kMaxLentBytes = 1 << 20;
constexpr uint32_t kMaxLentPosition = 1 << 10;
constexpr uint32_t kMinLendingPointerWidth = 32;
// A call without side effects is a function of each byte.
constexpr uint64_t kMaxLentOperands = 64;

Term is_same_object(Term a, Term b) {
  return map_arms(a, [&](Term arm) { return map_arms(b, [&](Term other) { return equal(arm, other); }); });
}

// Lets the locals escape whose addresses the object holds, without calling for a twin of the object itself.
void reveal_contents(Context& context, MemoryState& memory, Term object) {
  std::vector<Object*> hidden;
  for (const Reachable& local : context.memory.locals_among(object)) {
    if (Object* known = context.world.find(context.side, local.object); !known->is_visible)
      hidden.push_back(known);
  }
  context.memory.escape(memory, object, context.always(), ModRef::kNone);
  for (Object* known : hidden) known->is_visible = false;
}

}  // namespace

std::optional<Loan> Lender::loan_of_slot(const State& state, uint32_t position) {
  const Attributes& own = callee_.all.parameters[position];
  const Captures captures = own.set.captures;
  if (callee_.arguments[position].type != kPtr ||
      own.set.has_any({Attribute::kByVal, Attribute::kReturned}) ||
      ((captures.elsewhere | captures.in_result) & ~Captures::kAddressIsNull) != 0)
    return std::nullopt;
  const Lane& pointer = callee_.arguments[position].lanes[0];
  const Object* slot = context_.world.find(context_.side, pointer.object);
  if (slot == nullptr || !slot->is_on_stack() || !slot->size.is_constant() || !pointer.poison.is_false())
    return std::nullopt;
  const Term offset = pointer.bits - slot->begin;
  const uint64_t size = slot->size->value.low_word();
  const bool is_event = may_write(callee_.all.function.set.memory.anywhere());
  if (!offset.is_constant() || offset->value.low_word() >= size ||
      size > (is_event ? kMaxLentBytes : kMaxLentOperands))
    return std::nullopt;
  const MemoryState::Local& local = state.memory.locals.at(pointer.object->value.low_word());
  if (!local.is_alive.is_true() || !local.has_escaped.is_false() ||
      !reaches_otherwise(state, position, ModRef::kReadWrite).is_false())
    return std::nullopt;
  return Loan{position,
              offset->value.low_word(),
              size,
              slot->align,
              may_write(callee_.all.access_through(position)),
              local.log->kind == Write::Kind::kUninitialized};
}

std::vector<Loan> Lender::arrange(State& state) {
  if (!context_.strategy.view.hides_unseen_memory || callee_.is_intrinsic() || !callee_.bundles.empty() ||
      context_.world.pointer_width() < kMinLendingPointerWidth || callee_.arguments.size() > kMaxLentPosition)
    return {};
  std::vector<std::vector<Loan>>& calls = context_.execution.calls.loans[callee_.identity];
  std::vector<Loan> loans;
  if (context_.is_source()) {
    // A slot may escape through the contents of another, or through its own.
    for (uint32_t i = 0; i < callee_.arguments.size(); ++i) {
      for (const Lane& lane : callee_.arguments[i].lanes) {
        if (lane.has_provenance()) reveal_contents(context_, state.memory, lane.object);
      }
    }
    for (uint32_t i = 0; i < callee_.arguments.size(); ++i) {
      if (const std::optional<Loan> loan = loan_of_slot(state, i)) loans.push_back(*loan);
    }
  } else if (const auto found = context_.source->calls.loans.find(callee_.identity);
             found != context_.source->calls.loans.end()) {
    loans = found->second[std::min(calls.size(), found->second.size() - 1)];
    std::erase_if(loans, [&](const Loan& loan) {
      return loan.position >= callee_.arguments.size() || callee_.arguments[loan.position].type != kPtr ||
             callee_.all.parameters[loan.position].has(Attribute::kByVal);
    });
  }
  for (Loan& loan : loans) {
    loan.start = context_.settled(state, callee_.arguments[loan.position].lanes[0], context_.always(),
                                  "an argument is poison or undef");
    loan.start.bits = loan.start.bits - context_.world.bytes(loan.offset);
    reveal_contents(context_, state.memory, loan.start.object);
    promises_.note_revealed(state, loan.start.object);
    context_.approximate(state, Direction::kStricter, context_.always(),
                         "which object a callee gets that cannot see its address");
  }
  calls.push_back(loans);
  return loans;
}

// Whether the callee may access the object of this argument in such a way through another pointer.
Term Lender::reaches_otherwise(const State& state, size_t position, ModRef access) {
  const Term object = context_.world.without_undef(callee_.arguments[position].lanes[0].object);
  const MemoryEffects effects = callee_.all.function.set.memory;
  const auto allows = [&](ModRef allowed) { return (allowed & access) != ModRef::kNone; };
  Term reaches = map_arms(object, [&](Term arm) {
    if (!is_local(arm))
      return context_.terms.truth(
          allows(effects.in(MemoryRegion::kOther) | effects.in(MemoryRegion::kErrno)));
    return allows(effects.in(MemoryRegion::kOther))
               ? state.memory.locals.at(arm->value.low_word()).has_escaped
               : context_.never();
  });
  for (size_t i = 0; i < callee_.arguments.size(); ++i) {
    if (i == position || callee_.all.parameters[i].has(Attribute::kByVal)) continue;
    for (const Lane& lane : callee_.arguments[i].lanes) {
      // A callee that only compares the two pointers can tell that they are related.
      if (lane.has_provenance() &&
          (access == ModRef::kReadWrite || lane.is_byte || allows(callee_.all.access_through(i))))
        reaches = reaches || is_same_object(context_.world.without_undef(lane.object), object);
    }
  }
  return reaches;
}

// Whether the source is undefined if the callee conflicts with the loan through another pointer.
Term Lender::is_restricted(const Loan& loan) {
  const Term size = context_.world.bytes(loan.size);
  const auto covers = [&](const Lane& place, Term length) {
    return is_same_object(place.object, loan.start.object) && ule(size, length) &&
           ule(loan.start.bits - place.bits, length - size);
  };
  Term other_bases = context_.leaked_bases;
  for (size_t i = 0; i < callee_.arguments.size(); ++i) {
    for (const Lane& lane : callee_.arguments[i].lanes) {
      if (i != loan.position && lane.has_provenance()) other_bases = other_bases | lane.basis;
    }
  }
  const Execution& source = *context_.source;
  Term is_restricted = context_.never();
  for (const Restriction& restriction : source.restrictions) {
    if (restriction.is_of_callee) continue;
    Term is_accessed = context_.never();
    for (const EntryStore& store : source.calls.entry_stores) {
      if (store.basis_bit == restriction.basis_bit)
        is_accessed = is_accessed || covers(store.place, context_.world.bytes(store.size));
    }
    for (const Access& access : source.accesses) {
      if (access.kind == Access::Kind::kPlain && (access.writes || !loan.is_written))
        is_accessed = is_accessed || (access.when && bit(access.place.basis, restriction.basis_bit) &&
                                      covers(access.place, access.length));
    }
    is_restricted = is_restricted || (is_accessed && !bit(other_bases, restriction.basis_bit));
  }
  return is_restricted;
}

void Lender::check(const State& state, const Loan& loan) {
  if (context_.is_source()) return;
  const Term size = context_.world.bytes(loan.size);
  context_.undefined_if(state, !is_in_live_object(context_, state, loan.start, size),
                        "the callee gets less memory than in the source");
  // The callee need not write each byte, so what was there before may stay.
  if (!loan.is_fresh || !loan.is_written)
    accesses_.check(state, {context_.always(), loan.start, size, false, Access::Kind::kByCallee}, loan.align);
  if (loan.is_written) accesses_.check(state, {context_.always(), loan.start, size, true}, loan.align);
  const Term conflicts = loan.is_written ? reaches_otherwise(state, loan.position, ModRef::kReadWrite)
                                         : reaches_otherwise(state, loan.position, ModRef::kWrite) &&
                                               context_.world.is_writable(context_.side, loan.start.object);
  context_.undefined_if(state, conflicts && !is_restricted(loan),
                        "the callee reaches this memory in two ways");
}

void Lender::take_back(State& state, const Loan& loan) {
  World& world = context_.world;
  if (!loan.is_written) return;
  const Lane left =
      world.pointer(world.bytes((loan.position + 1) * 2 * kMaxLentBytes), world.object_number(0));
  context_.memory.copy(state.memory, loan.start, left, world.bytes(loan.size));
}

void Lender::hide_dead_bytes(State& state) {
  if (!context_.strategy.view.hides_unseen_memory || !context_.is_source() || !callee_.bundles.empty())
    return;
  World& world = context_.world;
  const Chunk poison = context_.memory.chunk_of({context_.terms.number(8, 0), context_.always()});
  const auto hide = [&](const Lane& place, Term length, Term is_dead) {
    context_.memory.fill(state.memory, place, ite(is_dead && !place.poison, length, length.number(0)),
                         poison);
    context_.approximate(state, Direction::kStricter, context_.always(), "the attributes of an argument");
  };
  for (size_t i = 0; i < callee_.arguments.size(); ++i) {
    if (callee_.arguments[i].type != kPtr || !may_write(callee_.all.access_through(i)) ||
        callee_.arguments[i].lanes[0].has(smt::kUndef) || callee_.all.parameters[i].has(Attribute::kByVal))
      continue;
    const Attributes& own = callee_.all.parameters[i];
    const Lane& pointer = callee_.arguments[i].lanes[0];
    if (freed_argument(callee_) == i)
      hide(pointer, world.end(context_.side, pointer.object) - pointer.bits, !is_zero(pointer.object));
    // A call that unwinds may have left the bytes as they were.
    const bool leaves_the_pair =
        context_.inst().op == Opcode::kCall && context_.activation->caller == nullptr;
    const bool cannot_show_old_bytes = callee_.all.function.has(Attribute::kNoUnwind) ||
                                       own.set.has_any({Attribute::kDeadOnUnwind, Attribute::kDeadOnReturn});
    const Term dies_on_unwinding = context_.terms.truth(cannot_show_old_bytes) ||
                                   world.is_known(context_.side, pointer.object, [&](const Object& known) {
                                     return known.is_on_stack() && leaves_the_pair;
                                   });
    // `noalias` forbids a read through another pointer only if the callee gets as far as the write.
    const bool is_only_way = own.has(Attribute::kNoAlias) &&
                             callee_.all.function.has(Attribute::kWillReturn) &&
                             callee_.all.function.has(Attribute::kNoUnwind);
    const Term is_unread = is_only_way ? context_.always() : !reaches_otherwise(state, i, ModRef::kRead);
    const std::vector<int64_t> ends = numbers_in(own.find("initializes").value_or(""));
    for (size_t k = 0; k + 1 < ends.size(); k += 2)
      hide(offset_by(pointer, ends[k]), world.bytes(ends[k + 1] - ends[k]), dies_on_unwinding && is_unread);
  }
}

}  // namespace theriac::refine
