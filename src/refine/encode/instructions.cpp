// Values, and the instructions that access memory.
#include <algorithm>

#include "refine/encode/executor.h"

namespace theriac::refine {
namespace {

constexpr size_t kMaxSteps = 30'000;

// Whether the lanes of a vector lie at byte offsets, like the elements of an array.
bool has_whole_bytes(const TypeTable& types, const Type& type) {
  return type.is_aggregate() || (type.is_vector() && types[type.element].bits % 8 == 0);
}

uint64_t element_offset(const TypeTable& types, TypeId type, uint64_t index) {
  return types[type].is_vector() ? index * types[types[type].element].store_size()
                                 : types.offset_of(type, index);
}

// Inputs must be flushed if the function says so. Results may be, which is left as an approximation.
void flush_subnormals(const Function& fn, std::span<Operand> operands) {
  const AttributePool& pool = fn.module().attributes;
  const FloatFormat format = fn.types()[fn.types().scalar(operands[0].type)].format;
  std::string_view mode = pool.find(fn.attributes(), "denormal-fp-math").value_or("ieee");
  if (format == FloatFormat::kSingle)
    mode = pool.find(fn.attributes(), "denormal-fp-math-f32").value_or(mode);
  if (mode.ends_with("dynamic")) throw Unsupported("a dynamic denormal mode");
  if (mode.ends_with("ieee")) return;
  for (Operand& operand : operands) {
    for (Lane& lane : operand.lanes) {
      const uint32_t fraction = float_precision(format) - 1;
      const Term is_subnormal = is_zero(extract(lane.bits, fraction, lane.bits.width() - 1 - fraction)) &&
                                !is_zero(extract(lane.bits, 0, fraction));
      const Term sign = lane.bits & lane.bits->table->constant(WideInt::signed_min(lane.bits.width()));
      lane.bits = ite(is_subnormal, mode.ends_with("preserve-sign") ? sign : sign.number(0), lane.bits);
    }
  }
}

bool has_lifetime_start(const Function& fn, InstId slot) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (intrinsic_of(fn, id) == Intrinsic::kLifetimeStart && fn.operand(id, 1) == slot) return true;
    }
  }
  return false;
}

}  // namespace

Lanes Executor::peek(const State& state, Value value) {
  if (value.is_local()) return values_[state.values[value.inst()]];
  Lanes lanes = operations_.constant(value);
  absorb_consequences(state);
  return lanes;
}

Operand Executor::use(const State& state, Value value) {
  Operand operand{frame_->fn.type_of(value), peek(state, value)};
  for (Lane& lane : operand.lanes) lane = world_.draw(lane);
  return operand;
}

Lane Executor::settled(const State& state, Lane lane, const char* what) {
  forbid(state, world_.settle(lane), what);
  return lane;
}

// From here on the value is known to be neither poison nor undef, which keeps later terms small.
Lane Executor::use_settled(State& state, Value value, const char* what) {
  const Lane before = peek(state, value)[0];
  const Lane lane = settled(state, before, what);
  if (value.is_local() && before.has(smt::kUndef)) state.values[value.inst()] = remember({lane});
  return lane;
}

void Executor::define(State& state, InstId id, Lanes value) {
  if (execution_.steps.size() == kMaxSteps) throw smt::TooLarge();
  absorb_consequences(state);
  execution_.steps.push_back({{&frame_->fn, id}, when(state), value});
  state.values[id] = remember(std::move(value));
}

void Executor::forbid(const State& state, Term condition, std::string what) {
  const Term happens = when(state) && condition;
  if (!happens.is_false())
    execution_.hazards.push_back({happens, site(), std::move(what), execution_.steps.size()});
}

void Executor::approximate(const State& state, Term condition, std::string what) {
  const Term applies = when(state) && condition;
  if (!applies.is_false()) world_.approximations.push_back({applies, std::move(what), site(), side_});
}

void Executor::absorb_consequences(const State& state) {
  const Consequences consequences = operations_.take_consequences();
  forbid(state, consequences.ub, "it divides by zero or poison, or the quotient overflows");
  for (const Approximation& loose : consequences.approximations)
    approximate(state, loose.applies, loose.what);
  for (const Approximation& loose : memory_.take_approximations())
    approximate(state, loose.applies, loose.what);
}

void Executor::run_instruction(InstId id, State& state) {
  const Function& fn = frame_->fn;
  const Inst& inst = fn[id];
  Lanes value;
  if (is_pure(inst.op)) {
    std::vector<Operand> operands;
    for (const Value operand : fn.operands(id)) operands.push_back(use(state, operand));
    if (is_float_binary(inst.op) || inst.op == Opcode::kFCmp) flush_subnormals(fn, operands);
    value = operations_.instruction(inst.operation(), operands);
    for (size_t i = 0; inst.op == Opcode::kPtrToInt && i < value.size(); ++i) {
      memory_.escape(state.memory, operands[0].lanes[i].object, terms_.truth(true));
      execution_.captured_bases = execution_.captured_bases | operands[0].lanes[i].basis;
    }
    return define(state, id, std::move(value));
  }
  switch (inst.op) {
    case Opcode::kPhi: {
      value = peek(state, id);
      const SmallVector<Slot, 1> slots = slots_of(types(), inst.type);
      for (size_t i = 0; i < value.size(); ++i)
        value[i] = operations_.with_float_flags(inst.flags, slots[i].type, value[i]);
      break;
    }
    case Opcode::kLandingPad:
      if (inst.type != exception_type()) throw Unsupported("this type of exception");
      if (inst.extra == 0 || fn.operand_count(id) != 0)
        approximate(state, terms_.truth(true), "which exceptions a landing pad catches");
      value = peek(state, id);
      break;
    case Opcode::kAlloca: value = run_alloca(id, state); break;
    case Opcode::kLoad: value = run_load(id, state); break;
    case Opcode::kStore: run_store(id, state); break;
    case Opcode::kCmpXchg:
    case Opcode::kAtomicRmw:
    case Opcode::kFence: value = run_atomic(id, state); break;
    default: throw Unsupported(std::string(opcode_name(inst.op)));
  }
  define(state, id, std::move(value));
}

Lanes Executor::run_alloca(InstId id, State& state) {
  const Function& fn = frame_->fn;
  const AllocaInfo info = fn[id].allocation();
  slots_of(types(), fn[id].type);
  if (!types()[info.type].has_fixed_size()) throw Unsupported("scalable vectors");
  const Term count =
      zext(use_settled(state, fn.operand(id, 0), "the size is poison or undef").bits, world_.pointer_width());
  const Term size = count * terms_.number(world_.pointer_width(), types()[info.type].alloc_size());
  const Lane slot = world_.allocate(side_, std::string(fn.name(id)), size, info.align, false);
  memory_.begin_life(state.memory, slot.object);
  if (has_lifetime_start(fn, id)) memory_.end_life(state.memory, slot.object, terms_.truth(true));
  return {slot};
}

Lane Executor::offset_by(Lane place, uint64_t bytes) {
  place.bits = place.bits + place.bits.number(static_cast<int64_t>(bytes));
  return place;
}

Term Executor::is_aligned(Term address, Align align) {
  return align.log2 == 0 ? address->table->truth(true)
                         : is_zero(extract(address, 0, std::min<uint32_t>(align.log2, address.width())));
}

Term Executor::is_dereferenceable(const State& state, const Lane& place, Term length) {
  return world_.contains(side_, place.object, place.bits, length) &&
         memory_.is_alive(state.memory, place.object);
}

// An access of no bytes is always allowed.
void Executor::check_access(const State& state, const Lane& place, Term length, Align align, bool writes) {
  const Term happens = !is_zero(length);
  forbid(state, happens && !is_dereferenceable(state, place, length), "the access is outside a live object");
  forbid(state, happens && !is_aligned(place.bits, align), "the access is misaligned");
  if (side_ == Side::kSource && place.object.is_constant() &&
      is_aligned(place.bits, align).has(smt::kLocalAddress)) {
    world_.expose(side_, place.bits);
    approximate(state, happens, "the freedom to place an allocation anywhere");
  }
  if (writes)
    forbid(state, happens && !world_.is_writable(side_, place.object), "it writes to constant memory");
  if (!place.object.is_constant())
    approximate(state, world_.is_constant_global(place.object), "an unknown pointer to a constant");
  check_access_promises(state, place, happens, writes);
  record_access(state, place, length, writes);
}

void Executor::record_access(const State& state, const Lane& place, Term length, bool writes) {
  const MetadataTable& metadata = frame_->fn.module().metadata;
  // A scope is new in each call of its function, and after each declaration.
  const auto scopes = [&](AttachmentKind kind) {
    std::set<std::pair<uint64_t, uint64_t>> result;
    for (const MetadataId scope : metadata.tuple_operands(frame_->fn.attachment(current_, kind))) {
      const std::span<const MetadataId> parts = metadata.tuple_operands(scope);
      if (parts.size() < 2) continue;
      result.emplace(uint64_t{frame_->number} << 32 | parts[1].index(),
                     uint64_t{frame_->scope_declarations[scope.index()]} << 32 | scope.index());
    }
    return result;
  };
  execution_.accesses.push_back({site(), when(state), place, length, writes,
                                 scopes(AttachmentKind::kAliasScope), scopes(AttachmentKind::kNoAlias)});
}

Lane Executor::value_of(const Chunk& chunk) {
  Lane lane = chunk.lane;
  if (!chunk.uninitialized.is_zero()) {
    const Term undef = world_.undef(side_, "undef", lane.bits.width());
    const auto fill = [&](const auto& self, Term mask, Term bits) -> Term {
      // The usual case is a variable that some paths have not set.
      if (mask->leaves > 1 && bits.is(smt::Op::kIte) && mask[0] == bits[0])
        return ite(mask[0], self(self, mask[1], bits[1]), self(self, mask[2], bits[2]));
      return map_arms(mask, [&](Term arm) { return (bits & ~arm) | (undef & arm); });
    };
    lane.bits = fill(fill, chunk.uninitialized, lane.bits);
  }
  if (frame_->fn.module().layout().big_endian()) {
    lane.bits = smt::TermDomain::reverse(lane.bits, 8);
    if (lane.mask.exists()) lane.mask = smt::TermDomain::reverse(lane.mask, 8);
  }
  return lane;
}

// Whether the current instruction loads single bits only to freeze them at once.
bool Executor::is_freezing_load() const {
  const Function& fn = frame_->fn;
  const InstId next = fn.next(current_);
  return types()[fn[current_].type].is_vector() && types().scalar(fn[current_].type) == kI1 &&
         fn[current_].use_count == 1 && fn[next].op == Opcode::kFreeze && fn.operand(next, 0) == current_ &&
         !fn.attachment(current_, AttachmentKind::kNoUndef) &&
         !fn.attachment(current_, AttachmentKind::kRange);
}

void Executor::require_poison_bits(TypeId type) const {
  if (is_packed(types(), type) && !world_.has_poison_bits())
    throw Unsupported("an access to single bits that only a callee makes");
}

Lanes Executor::load(State& state, const Lane& place, TypeId type, Align align) {
  const Type& info = types()[type];
  Lanes lanes;
  if (has_whole_bytes(types(), info)) {
    for (uint64_t i = 0; i < info.element_count(); ++i) {
      const uint64_t offset = element_offset(types(), type, i);
      for (const Lane& lane :
           load(state, offset_by(place, offset), info.element_at(i), align.at_offset(offset)))
        lanes.push_back(lane);
    }
    return lanes;
  }
  const Lane lane = value_of(memory_.read(state.memory, place, info.store_size(), align));
  if (info.is_pointer() && align.bytes() < info.store_size())
    approximate(state, !is_aligned(place.bits, Align::of(std::bit_ceil(info.store_size()))),
                "the provenance of a misaligned pointer");
  if (info.is_pointer()) return {world_.dialect.semantics.is_bitwise() ? lane : lane.whole()};
  if (side_ == Side::kTarget)
    approximate(state, !is_zero(lane.object), "reading the bytes of a pointer as an integer");
  for (const Reachable& local : memory_.locals_among(lane.object))
    memory_.escape(state.memory, local.object, local.condition);
  if (info.bits % 8 != 0) approximate(state, terms_.truth(true), "a load of a part of a byte");
  require_poison_bits(type);
  Lane number{extract(lane.bits, 0, info.bits), lane.poison};
  if (lane.mask.exists()) number.set_poison_bits(extract(lane.mask, 0, info.bits));
  // One choice for all bits is far easier to match with the other side's than one for each.
  if (is_freezing_load()) number = operations_.freeze(number);
  return operations_.bit_cast({number}, slots_of(types(), type));
}

// Takes its lanes from the front of the span.
void Executor::store(State& state, const Lane& place, TypeId type, std::span<const Lane>& lanes,
                     Align align) {
  const Type& info = types()[type];
  if (has_whole_bytes(types(), info)) {
    for (uint64_t i = 0; i < info.element_count(); ++i) {
      const uint64_t offset = element_offset(types(), type, i);
      store(state, offset_by(place, offset), info.element_at(i), lanes, align.at_offset(offset));
      const uint64_t end = offset + types()[info.element_at(i)].store_size();
      const uint64_t next =
          i + 1 < info.element_count() ? element_offset(types(), type, i + 1) : info.store_size();
      if (end == next) continue;
      memory_.fill(state.memory, offset_by(place, end), place.bits.number(static_cast<int64_t>(next - end)),
                   memory_.uninitialized(1));
      has_stored_undef_ = true;
    }
    return;
  }
  const size_t count = info.is_vector() ? info.count : 1;
  require_poison_bits(type);
  Lane lane = operations_.joined(lanes.first(count), world_.has_poison_bits());
  lanes = lanes.subspan(count);
  has_stored_undef_ |= lane.has(smt::kUndef);
  if (lane.is_pointer()) {
    const Term is_shared = map_arms(place.object, [&](Term arm) {
      const auto local =
          arm.is_constant() ? state.memory.locals.find(arm->value.low_word()) : state.memory.locals.end();
      return local == state.memory.locals.end() ? terms_.truth(true) : local->second.has_escaped;
    });
    check_capture(state, lane, is_shared, false);
  }
  const bool is_undef = lane.bits.is(smt::Op::kSymbol) && lane.bits.has(smt::kUndef) &&
                        lane.poison.is_false() && terms_.name(lane.bits) == "undef";
  lane.bits = zext(lane.bits, 8 * info.store_size());
  if (lane.mask.exists()) lane.mask = zext(lane.mask, lane.bits.width());
  Chunk chunk = is_undef ? memory_.uninitialized(info.store_size()) : memory_.chunk_of(lane);
  // The bits that fill up the last byte are unspecified.
  const Term padding = terms_.constant(~WideInt::low_ones(lane.bits.width(), info.bits));
  chunk.uninitialized = chunk.uninitialized | memory_.chunk_of({padding, lane.poison}).lane.bits;
  memory_.store(state.memory, place, chunk, align);
}

Lanes Executor::run_load(InstId id, State& state) {
  const Inst& inst = frame_->fn[id];
  slots_of(types(), inst.type);
  const Lane place = use_settled(state, frame_->fn.operand(id, 0), "the address is poison or undef");
  Lanes value;
  if (!inst.has(Flags::kVolatile))
    check_access(state, place, place.bits.number(static_cast<int64_t>(types()[inst.type].store_size())),
                 inst.access().align, false);
  if (inst.has(Flags::kVolatile) || inst.access().ordering > Ordering::kUnordered) {
    value = access_event(state, place, inst.type, {});
  } else {
    value = load(state, place, inst.type, inst.access().align);
  }
  apply_metadata(state, id, value);
  return value;
}

void Executor::run_store(InstId id, State& state) {
  const Inst& inst = frame_->fn[id];
  const Operand value = use(state, frame_->fn.operand(id, 0));
  const Lane place = use_settled(state, frame_->fn.operand(id, 1), "the address is poison or undef");
  if (!inst.has(Flags::kVolatile))
    check_access(state, place, place.bits.number(static_cast<int64_t>(types()[value.type].store_size())),
                 inst.access().align, true);
  if (inst.has(Flags::kVolatile) || inst.access().ordering > Ordering::kUnordered)
    access_event(state, place, kVoid, value.lanes);
  std::span<const Lane> lanes = value.lanes;
  // A volatile access may be misaligned for all that the checks above say.
  store(state, place, value.type, lanes, inst.has(Flags::kVolatile) ? Align{} : inst.access().align);
}

Lanes Executor::run_atomic(InstId id, State& state) {
  const Function& fn = frame_->fn;
  if (fn[id].op == Opcode::kFence)
    return access_event(
        state, world_.pointer(terms_.number(world_.pointer_width(), 0), world_.object_number(0)), kVoid, {});
  const Lane place = use_settled(state, fn.operand(id, 0), "the address is poison or undef");
  const uint64_t size = types()[fn.type_of(fn.operand(id, 1))].store_size();
  check_access(state, place, place.bits.number(static_cast<int64_t>(size)), fn[id].access().align, true);
  Lanes inputs;
  for (const Value operand : fn.operands(id).subspan(1)) {
    for (const Lane& lane : use(state, operand).lanes) inputs.push_back(lane);
  }
  return access_event(state, place, fn[id].type, std::move(inputs));
}

// A volatile access is only an event. At an atomic one, other threads may also read and write memory.
Lanes Executor::access_event(State& state, const Lane& place, TypeId type, Lanes inputs) {
  const Inst& inst = frame_->fn[current_];
  const AccessInfo info = inst.access();
  const bool is_atomic = info.ordering > Ordering::kUnordered;
  const SmallVector<Slot, 1> slots = slots_of(types(), type);
  Event event{.shape = std::string(opcode_name(inst.op)) + (inst.has(Flags::kVolatile) ? " volatile " : " "),
              .inputs = std::move(inputs)};
  event.shape +=
      std::to_string(AccessInfo{{}, info.ordering, info.failure_ordering, info.operation, info.weak}.pack());
  event.shape += frame_->fn.module().sync_scopes[info.sync_scope];
  for (const Slot& slot : slots)
    event.shape += (slot.id == kPtr ? " to p" : " to i") + std::to_string(slot.type.width);
  for (const Lane& lane : event.inputs) {
    event.shape += (lane.is_pointer() ? " p" : " i") + std::to_string(lane.bits.width());
    if (lane.is_pointer() && is_atomic) memory_.escape(state.memory, lane.object, terms_.truth(true));
  }
  event.callee = event.shape;
  event.inputs.push_back(place);
  memory_.escape(state.memory, place.object, terms_.truth(true), true);
  if (is_atomic) event.observed = {true, {place.object}};
  if (is_atomic) approximate(state, terms_.truth(true), "the reorderings that atomics allow");
  if (!memory_.locals_among(place.object).empty())
    approximate(state, terms_.truth(true), "a volatile access to a local");
  const Footprint written = event.observed;
  const Term label = emit(state, std::move(event));
  const std::vector<Reachable> reachable = memory_.escaped(state.memory);
  memory_.clobber(state.memory, label, written, reachable);
  return world_.unknown("result", slots, {&label, 1}, reachable);
}

}  // namespace theriac::refine
