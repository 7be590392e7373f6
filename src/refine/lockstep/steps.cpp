#include "refine/lockstep/steps.h"

#include <algorithm>
#include <ranges>

#include "ir/views.h"

namespace theriac::refine::lockstep {
namespace {

constexpr const char* kNewLoad = "the source may not make this load";

// Whether two runs with the same operands may give different results, such as two NaNs.
bool is_nondeterministic(const Function& fn, InstId id) {
  const Inst& inst = fn[id];
  if (has_any(inst.flags, Flags::kFastMath) || inst.op == Opcode::kFreeze) return true;
  const auto is_float = [&](TypeId type) { return fn.types()[fn.types().scalar(type)].is_float(); };
  if (inst.op == Opcode::kFCmp) {
    const AttributePool& pool = fn.module().attributes;
    return std::ranges::any_of(pool[fn.attributes().text], [&](const TextAttribute& text) {
      return fn.module().strings[text.key].starts_with("denormal");
    });
  }
  if (inst.op == Opcode::kCall) {
    const Intrinsic intrinsic = intrinsic_of(fn, id);
    return is_float(fn.type_of(fn.operand(id, 1))) && intrinsic != Intrinsic::kFAbs &&
           intrinsic != Intrinsic::kCopySign;
  }
  return is_float_binary(inst.op) || inst.op == Opcode::kFPTrunc || inst.op == Opcode::kFPExt;
}

void pay_for_access(Session& session, State& state, const Location& location) {
  std::erase_if(state.debts, [&](const Debt& debt) {
    const Location& owed = debt.location;
    if (debt.condition != nullptr || owed.address->fingerprint != location.address->fingerprint ||
        owed.size > location.size || !session.vocabulary.is_within(location.tag, owed.tag) ||
        !session.claims.relate(location.address, owed.address, state.point, {debt.site, kNewLoad}))
      return false;
    if (owed.align > location.align) {
      session.claims.require(location.address, session.expressions.aligned(owed.address, owed.align),
                             state.point, {debt.site, "the load may be misaligned"});
    }
    return true;
  });
}

void note_access(Session& session, State& state, const Location& location) {
  session.assume(state, session.expressions.is_accessible(location.address, location.size, location.align));
  if (!state.is_over()) pay_for_access(session, state, location);
}

class Stepper {
 public:
  Stepper(Session& session, State& state, Side side)
      : session_(session),
        expressions_(session.expressions),
        state_(state),
        side_(side),
        fn_(session.program(side).fn) {}

  Ref compute(InstId id) {
    const Inst& inst = fn_[id];
    if (inst.op == Opcode::kLoad) return load(id);
    if (inst.op == Opcode::kCall) return call(id);
    SmallVector<Ref, 3> operands;
    for (const Value operand : fn_.operands(id)) operands.push_back(session_.value(state_, side_, operand));
    if (inst.op == Opcode::kFreeze) return freeze(operands[0]);
    if (is_integer_division(inst.op) && expressions_.width(operands[0]->type) != 0)
      check_division(id, operands);
    const Ref result = session_.vocabulary.operation(side_, inst.operation(), operands);
    return is_nondeterministic(fn_, id) ? choose(result) : result;
  }

  // The source does without the flags of a phi, unless the target has them.
  Ref through_phi(InstId phi, Ref incoming) {
    if (fn_[phi].flags == Flags::kNone) return incoming;
    const Ref operation =
        expressions_.opaque(Opcode::kPhi, fn_[phi].flags, incoming->type, 0, {&incoming, 1});
    const Ref taken = side_ == Side::kTarget ? choose(operation) : take(operation);
    return taken != nullptr ? taken : incoming;
  }

 private:
  // The instruction is undefined unless the condition holds.
  void demand(InstId id, Ref condition) {
    if (side_ == Side::kSource) return session_.assume(state_, condition);
    if (session_.facts.truth(condition, state_.point) != true) state_.debts.push_back({id, condition});
  }

  void check_division(InstId id, std::span<const Ref> operands) {
    const TypeId type = operands[0]->type;
    const auto is = [&](size_t i, uint64_t number) {
      return expressions_.equal(operands[i], expressions_.number(type, number));
    };
    demand(id, expressions_.negation(is(1, 0)));
    if (fn_[id].op == Opcode::kUDiv || fn_[id].op == Opcode::kURem) return;
    const Ref is_least = is(0, uint64_t{1} << (expressions_.width(type) - 1));
    demand(id,
           expressions_.select(is(1, UINT64_MAX), expressions_.negation(is_least), expressions_.truth(true)));
  }

  // The result of a choice of the target that the source may make too, or null.
  Ref take(Ref operation) {
    if (state_.is_over()) return nullptr;
    const auto likeness = [&](const Choice& choice) {
      const Ref other = choice.operation;
      if (other->op != operation->op || other->type != operation->type || other->detail != operation->detail)
        return 0;
      const int base = other->shape == operation->shape               ? 4
                       : other->fingerprint == operation->fingerprint ? 2
                                                                      : 0;
      return base + (choice.is_taken ? 0 : 1);
    };
    const auto best = std::ranges::max_element(state_.choices, {}, likeness);
    if (best == state_.choices.end() || likeness(*best) == 0 ||
        !session_.claims.refines(operation, best->operation, state_.point))
      return nullptr;
    best->is_taken = true;
    return best->result;
  }

  Ref choose(Ref operation) {
    if (const Ref taken = side_ == Side::kSource ? take(operation) : nullptr) return taken;
    const Ref result = operation->op == Opcode::kFreeze
                           ? expressions_.frozen(operation->operands[0], state_.point)
                           : expressions_.variable(operation->type, Nature::kUnknown, state_.point);
    if (side_ == Side::kTarget) state_.choices.push_back({operation, result});
    return result;
  }

  Ref freeze(Ref operand) {
    const Ref operation = expressions_.opaque(Opcode::kFreeze, Flags::kNone, operand->type, 0, {&operand, 1});
    if (const Ref taken = side_ == Side::kSource ? take(operation) : nullptr) return taken;
    if (session_.facts.is_defined(operand, state_.point)) return operand;
    return choose(operation);
  }

  Ref call(InstId id) {
    const CallRef call(fn_, id);
    SmallVector<Ref, 3> arguments;
    for (uint32_t i = 0; i < call.argument_count(); ++i) {
      arguments.push_back(session_.value(state_, side_, call.argument(i)));
      if (call.parameter_has(i, Attribute::kNoUndef)) demand(id, expressions_.is_defined(arguments.back()));
    }
    if (call.intrinsic() == Intrinsic::kAssume) {
      demand(id, arguments[0]);
      return nullptr;
    }
    Ref result = call.intrinsic() == Intrinsic::kExpect
                     ? arguments[0]
                     : expressions_.operation(Opcode::kCall, fn_[id].flags,
                                              session_.vocabulary.type(side_, fn_[id].type),
                                              static_cast<uint64_t>(call.intrinsic()), arguments);
    if (is_nondeterministic(fn_, id)) result = choose(result);
    result = session_.vocabulary.with_promises(side_, call.site_attributes(kResultSlot), result);
    if (call.result_has(Attribute::kNoUndef)) demand(id, expressions_.is_defined(result));
    return result;
  }

  Ref load(InstId id) {
    const Location location = location_of(session_, state_, side_, id);
    const TypeId type = session_.vocabulary.type(side_, fn_[id].type);
    Ref value =
        side_ == Side::kSource ? load_in_source(id, location, type) : load_in_target(id, location, type);
    if (state_.is_over()) return nullptr;
    const MetadataTable& metadata = fn_.module().metadata;
    if (const auto ends = metadata.tuple_operands(fn_.attachment(id, AttachmentKind::kRange));
        !ends.empty()) {
      const auto end = [&](size_t i) {
        return session_.vocabulary.constant(side_, metadata.value(ends[i]))->detail;
      };
      value = expressions_.in_range(value, end(0), end(1));
    }
    if (fn_.attachment(id, AttachmentKind::kNonNull)) value = expressions_.in_range(value, 1, 0);
    if (fn_.attachment(id, AttachmentKind::kNoUndef)) demand(id, expressions_.is_defined(value));
    return value;
  }

  Ref contents_of(const Cell& cell) {
    if (cell.takes_globals_as_distinct) session_.assume_distinct_globals();
    return cell.value;
  }

  Ref load_in_target(InstId id, const Location& location, TypeId type) {
    Debt debt{.site = id, .location = location};
    const Cell* cell = session_.memory.find(state_, location.address, type);
    if (cell != nullptr && cell->is_accessed && cell->location.align >= location.align &&
        session_.vocabulary.is_within(cell->location.tag, location.tag))
      debt.accessed_at = cell->location.address;
    if (debt.accessed_at != location.address) state_.debts.push_back(debt);
    if (cell != nullptr && !cell->is_conditional) return contents_of(*cell);
    const Ref value = expressions_.variable(type, Nature::kInput, state_.point);
    Memory::remember(state_, {location, value, name_of(side_, id)});
    return value;
  }

  // The target may have just made this load at an address that is the same only by some invariant of a loop.
  // Returns that address, or null.
  Ref pay_by_origin(InstId id, const Location& location) {
    const auto owed = std::ranges::find_if(state_.debts, [&](const Debt& debt) {
      return debt.condition == nullptr && debt.accessed_at == nullptr &&
             session_.have_one_origin(id, debt.site);
    });
    if (owed == state_.debts.end()) return nullptr;
    const Ref address = std::exchange(owed->location.address, location.address);
    session_.claims.require(location.address, address, state_.point, {owed->site, kNewLoad});
    pay_for_access(session_, state_, location);
    return address;
  }

  Ref load_in_source(InstId id, const Location& location, TypeId type) {
    const size_t debts = state_.debts.size();
    note_access(session_, state_, location);
    if (state_.is_over()) return nullptr;
    const Cell* found = session_.memory.find(state_, location.address, type);
    if (const Ref same =
            found == nullptr && debts == state_.debts.size() ? pay_by_origin(id, location) : nullptr)
      found = session_.memory.find(state_, same, type);
    Cell cell{location, nullptr, name_of(side_, id), /*is_accessed=*/true};
    if (found != nullptr &&
        (!found->is_conditional || session_.vocabulary.is_within(location.tag, found->location.tag))) {
      cell.value = contents_of(*found);
      cell.name = found->name;
      if (found->is_accessed && found->location.address == location.address)
        cell.location.align = std::max(location.align, found->location.align);
    } else if (const Ref fixed = session_.vocabulary.fixed_contents(location.address, fn_[id].type)) {
      return fixed;
    } else {
      cell.value = expressions_.variable(type, Nature::kInput, state_.point);
    }
    Memory::remember(state_, cell);
    return cell.value;
  }

  Session& session_;
  Expressions& expressions_;
  State& state_;
  Side side_;
  const Function& fn_;
};

}  // namespace

Location location_of(Session& session, const State& state, Side side, InstId id) {
  const Program& program = session.program(side);
  const AccessRef access(program.fn, id);
  const Ref address = session.value(state, side, access.address());
  return {
      address, program.fn.types()[access.type()].store_size(), access.align(),
      session.vocabulary.tag(side, id),
      side == Side::kSource ? program.slots.behind(access.address()) : session.memory.slots_behind(address)};
}

void take_edge(Session& session, State& state, Side side, uint32_t successor) {
  const Program& program = session.program(side);
  const Function& fn = program.fn;
  const Edge edge = fn.successors(fn[state.next(side)].block)[successor];
  SmallVector<std::pair<InstId, Ref>> incoming;
  for (const InstId phi : fn.phis(edge.block)) {
    if (!program.is_needed(phi)) continue;
    const Ref value = session.value(state, side, fn.operand(phi, edge.index));
    incoming.push_back({phi, Stepper(session, state, side).through_phi(phi, value)});
  }
  for (const auto& [phi, value] : incoming) state.values[name_of(side, phi)] = value;
  state.next(side) = fn.first_non_phi(edge.block);
  state.stretch.has_moved[index_of(side)] = true;
  for (const LatchRule rule : {LatchRule::kAll, LatchRule::kAny}) {
    BlockId& loop = state.stretch.loops[index_of(side)][static_cast<size_t>(rule)];
    if (loop != program.progress_loop(edge.block, rule)) loop = {};
  }
  (side == Side::kSource ? state.source_is_at_station : state.target_is_at_station) =
      program.is_station(edge.block);
  if (side == Side::kSource) return;
  state.lone_forks = state.lone_steps = 0;
}

void run(Session& session, State& state, Side side, Until until, Log log) {
  const Program& program = session.program(side);
  Stepper stepper(session, state, side);
  for (uint32_t jumps = 0; !state.is_over();) {
    const InstId id = state.next(side);
    const Part part = program.part(id);
    if (part > Part::kJump) {
      if (side == Side::kSource) state.source_is_at_station = false;
      return;
    }
    if (part == Part::kJump) {
      take_edge(session, state, side, 0);
      const BlockId block = program.fn[state.next(side)].block;
      if (until == Until::kStation ? program.is_station(block)
                                   : until == Until::kJoin && program.fn.predecessors(block).size() > 1)
        return;
      if (++jumps > program.fn.block_count()) throw Failure("a loop has no way out");
      continue;
    }
    if (const Ref value = part == Part::kValue ? stepper.compute(id) : nullptr) {
      state.values[name_of(side, id)] = value;
      if (log.values != nullptr) log.values->push_back(value);
      if (log.loads != nullptr && program.fn[id].op == Opcode::kLoad)
        log.loads->push_back(location_of(session, state, side, id));
    }
    state.next(side) = program.fn.next(id);
  }
}

std::vector<Exit> exits_of(Session& session, State& state, Side side) {
  Expressions& expressions = session.expressions;
  const std::vector<Ref> operands = session.operands(state, side, state.next(side));
  if (side == Side::kSource) session.assume(state, expressions.is_defined(operands[0]));
  if (state.is_over()) return {};
  std::vector<Exit> exits;
  if (session.program(side).fn[state.next(side)].op == Opcode::kBr) {
    exits = {{0, operands[0]}, {1, expressions.negation(operands[0])}};
  } else {
    Ref is_other = expressions.truth(true);
    for (uint32_t i = 1; i < operands.size(); ++i) {
      exits.push_back({i, expressions.equal(operands[0], operands[i])});
      is_other = expressions.binary(Opcode::kAnd, is_other, expressions.negation(exits.back().condition));
    }
    const auto is_taken = [&](const Exit& exit) {
      return session.facts.truth(exit.condition, state.point) == true;
    };
    if (const auto taken = std::ranges::find_if(exits, is_taken); taken != exits.end()) return {*taken};
    exits.push_back({0, is_other});
  }
  std::erase_if(exits,
                [&](const Exit& exit) { return session.facts.truth(exit.condition, state.point) == false; });
  if (side == Side::kTarget) return exits;
  const Function& fn = session.source.fn;
  std::erase_if(exits, [&](const Exit& exit) {
    if (!session.source.is_doomed(fn.first(fn.successor(fn[state.next(side)].block, exit.successor))))
      return false;
    session.assume(state, expressions.negation(exit.condition));
    return true;
  });
  return state.is_over() ? std::vector<Exit>() : exits;
}

void prune(Session& session, const State& state, std::vector<Exit>& exits) {
  for (size_t i = 0; i < exits.size() && exits.size() > 1;) {
    if (session.claims.holds(session.expressions.negation(exits[i].condition), state.point)) {
      exits.erase(exits.begin() + static_cast<ptrdiff_t>(i));
    } else {
      ++i;
    }
  }
}

void apply_effect(Session& session, State& state, std::span<const Ref> operands) {
  const Function& fn = session.source.fn;
  Expressions& expressions = session.expressions;
  const InstId id = state.next(Side::kSource);
  if (is_plain_store(fn, id)) {
    const Location location = location_of(session, state, Side::kSource, id);
    note_access(session, state, location);
    session.memory.forget(state, location);
    return Memory::remember(state, {location, operands[StoreRef::kValue], name_of(Side::kSource, id), true});
  }
  if (fn[id].op == Opcode::kRet && !operands.empty() && fn.attributes(kResultSlot).has(Attribute::kNoUndef))
    session.assume(state, expressions.is_defined(operands[0]));
  if (is_call_like(fn[id].op)) {
    const CallRef call(fn, id);
    const Ref length = is_memory_intrinsic(call.intrinsic()) && !call.is_volatile() ? operands[3] : nullptr;
    for (uint32_t i = 0; i < call.argument_count(); ++i) {
      const Ref argument = operands[argument_position(i)];
      if (call.parameter_has(i, Attribute::kNoUndef)) session.assume(state, expressions.is_defined(argument));
      if (length != nullptr && length->is_number() && argument->type == kPtr)
        session.assume(state, expressions.is_accessible(argument, length->detail, {}));
    }
  }
  session.memory.forget(state, id, operands);
}

bool is_plain_store(const Function& fn, InstId id) {
  return fn[id].op == Opcode::kStore && fn[id].is_simple() &&
         fn.type_of(StoreRef(fn, id).address()) == kPtr &&
         fn.types()[StoreRef(fn, id).type()].has_fixed_size();
}

}  // namespace theriac::refine::lockstep
