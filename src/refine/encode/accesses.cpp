// A volatile access, or an atomic one with an ordering, is both an access and an event. The environment gives
// a load its result, and at an atomic access it also stands for other threads, which may read and write
// memory.
#include "refine/encode/accesses.h"

#include <fmt/format.h>

#include <algorithm>

#include "ir/call.h"
#include "ir/views.h"
#include "refine/encode/value_promises.h"

namespace theriac::refine {
namespace {

// Whether the lanes of a vector lie at byte offsets, like the elements of an array.
bool has_whole_bytes(const TypeTable& types, const Type& type) {
  return type.is_aggregate() || (type.is_vector() && types[type.element].bits % 8 == 0);
}

bool has_marker(const Function& fn, InstId slot, Intrinsic marker) {
  for (const BlockId block : fn.blocks()) {
    for (const InstId id : fn.insts(block)) {
      if (intrinsic_of(fn, id) == marker &&
          (!is_lifetime_marker(marker) || LifetimeRef(fn, id).object() == slot))
        return true;
    }
  }
  return false;
}

// Whether a store sets the rest of its last byte to zero.
bool is_filled_with_zeros(const Type& type, LlvmVersion version) {
  return type.is_integer() && version >= kZeroFilledStoresSince;
}

// The place of one byte of an access. The solver compares addresses far faster if they need no carry.
Lane byte_of(const Lane& place, uint64_t index, Align align) {
  if (align.log2 == 0 || index >= align.bytes() || place.bits.has(smt::kLocalAddress))
    return offset_by(place, index);
  Lane byte = place;
  byte.bits = (place.bits & place.bits.number(-static_cast<int64_t>(align.bytes()))) |
              place.bits.number(static_cast<int64_t>(index));
  return byte;
}

bool is_event(const Inst& inst) {
  return inst.has(Flags::kVolatile) || inst.access().ordering > Ordering::kUnordered;
}

}  // namespace

uint64_t AccessEncoder::size_of(TypeId type) const {
  const Type& info = context_.types()[type];
  return info.store_size() * context_.world.scale(info);
}

uint64_t AccessEncoder::element_offset(TypeId type, uint64_t index) const {
  const Type& info = context_.types()[type];
  return info.is_vector() ? index * size_of(info.element)
                          : context_.types().offset_of(type, index) * context_.world.scale(info);
}

Lanes AccessEncoder::run_alloca(State& state) {
  const Function& fn = context_.fn();
  const InstId id = context_.current;
  const AllocaInfo info = fn[id].allocation();
  const Type& type = fn.types()[info.type];
  if (!type.sized) throw Unsupported("this type");
  if (info.in_alloca) require_support(Category::kAttribute, "inalloca");
  if (info.swift_error) require_support(Category::kAttribute, "swifterror");
  const Term count =
      zext(context_.use_settled(state, AllocaRef(fn, id).count(), "the size is poison or undef").bits,
           context_.world.pointer_width());
  const bool starts_dead = has_marker(fn, id, Intrinsic::kLifetimeStart);
  const Lane slot = context_.world.allocate(
      context_.side, {.kind = Object::Kind::kStack,
                      .name = std::string(fn.name(id)),
                      .size = count * context_.world.bytes(type.alloc_size() * context_.world.scale(type)),
                      .align = info.align,
                      .frame = context_.activation->number,
                      .is_short_lived = starts_dead || has_marker(fn, id, Intrinsic::kLifetimeEnd) ||
                                        has_marker(fn, id, Intrinsic::kStackRestore) ||
                                        context_.activation->caller != nullptr,
                      .space = context_.slots(fn[id].type)[0].space});
  context_.memory.begin_life(state.memory, slot.object);
  if (starts_dead) context_.memory.end_life(state.memory, slot.object, context_.always());
  return {slot};
}

Lane AccessEncoder::place_of(State& state, Value address, TypeId type) {
  context_.slots(type);
  return context_.located(state, context_.use_settled(state, address, "the address is poison or undef"),
                          context_.world.bytes(size_of(type)));
}

Access AccessEncoder::access_to(const Lane& place, TypeId type, bool writes) {
  const Inst& inst = context_.inst();
  const Access::Kind kind = is_event(inst)                                   ? Access::Kind::kOrdered
                            : inst.access().ordering == Ordering::kUnordered ? Access::Kind::kUnordered
                                                                             : Access::Kind::kPlain;
  return {context_.always(), place, context_.world.bytes(size_of(type)), writes, kind};
}

Term AccessEncoder::check(const State& state, Access access, Align align, bool can_poison) {
  World& world = context_.world;
  const Lane& place = access.place;
  const Term happens = access.when = access.when && !is_zero(access.length);
  // A volatile access may go to an address that is not memory.
  if (!context_.inst().has(Flags::kVolatile)) {
    const Term is_valid =
        (access.writes ? is_in_live_object : is_dereferenceable)(context_, state, place, access.length);
    context_.undefined_if(state, happens && !is_valid, "the access is outside a live object");
    if (access.writes)
      context_.undefined_if(state, happens && !world.is_writable(context_.side, place.object),
                            "it writes to constant memory");
  }
  context_.undefined_if(state, happens && !is_aligned(place.bits, align), "the access is misaligned");
  if (context_.is_source() && place.object.is_constant() &&
      is_aligned(place.bits, align).has(smt::kLocalAddress)) {
    world.expose(context_.side, place.bits);
    context_.approximate(state, freedom_of_placement(happens));
  }
  return promises_.note_access(state, std::move(access), can_poison);
}

Lane AccessEncoder::value_of(const Chunk& chunk) {
  Lane lane = chunk.lane;
  lane.bits = context_.world.with_undef_bits(context_.side, lane.bits, chunk.uninitialized);
  if (context_.fn().module().layout().big_endian()) {
    lane.bits = smt::TermDomain::reverse(lane.bits, 8);
    if (lane.mask.exists()) lane.mask = smt::TermDomain::reverse(lane.mask, 8);
  }
  return lane;
}

void AccessEncoder::expose(State& state, const Lane& pointer) {
  context_.memory.expose(state.memory, pointer, state.when());
  context_.leak(state.when(), pointer.basis);
}

Lane AccessEncoder::from_integer(const State& state, const Lane& address) {
  if (!address.bits.is_zero())
    context_.world.assumptions.emplace("a pointer made from an integer reaches only one object");
  return context_.memory.from_integer(state.memory, address, state.when(), context_.leaked_bases);
}

// Whether the current instruction loads single bits only to freeze them at once.
bool AccessEncoder::is_freezing_load() const {
  const Function& fn = context_.fn();
  const InstId id = context_.current;
  const InstId next = fn.next(id);
  return fn.types()[fn[id].type].is_vector() && fn.types().scalar(fn[id].type) == kI1 &&
         fn[id].use_count == 1 && source_of(fn, Opcode::kFreeze, next) == id &&
         !fn.attachment(id, AttachmentKind::kNoUndef) && !fn.attachment(id, AttachmentKind::kRange);
}

void AccessEncoder::require_poison_bits(TypeId type) const {
  const TypeTable& types = context_.types();
  if (types[type].scalable) throw Unsupported("a scalable vector of single bits in memory");
  if (types.has_byte_lanes(type) && types[types.scalar(type)].bits % 8 != 0)
    throw Unsupported("a part of a byte in memory");
  if (types.has_byte_lanes(type) && !context_.world.has_byte_types())
    throw Unsupported("an access to bytes that only a callee makes");
  if (is_packed(types, type) && !context_.world.has_poison_bits())
    throw Unsupported("an access to single bits that only a callee makes");
}

// Until LLVM 23, bytes that were written as an integer give the pointer that `inttoptr` would.
Lane AccessEncoder::load_pointer(const State& state, const Lane& place, Lane lane, Align align) {
  World& world = context_.world;
  const uint32_t size = world.least_pointer_size();
  if (lane.bits.width() < 8 * size || (lane.space != 0 && !world.has_other_spaces()))
    throw Unsupported("an address space that only a callee uses");
  if (lane.space != 0) {
    lane.object =
        ite(is_zero(lane.bits) && is_zero(lane.object), world.null_in(lane.space).object, lane.object);
    context_.approximate(state, world.differs_from_null(lane));
  }
  if (align.bytes() < size && !context_.world.has_byte_types()) {
    context_.approximate(state, Direction::kStricter, !is_aligned(place.bits, Align::of(std::bit_ceil(size))),
                         "the provenance of a misaligned pointer");
  }
  if (!context_.world.dialect().semantics.is_bitwise()) lane = lane.whole();
  if (version() >= kByteTypeSince) return lane;
  // The arms of the object and of the address belong together, so that a null or undef arm stays as it is.
  const auto converted = [&](const auto& self, Term object, Term address) -> Term {
    if (object.is(smt::Op::kIte) && address.is(smt::Op::kIte) && object[0] == address[0])
      return ite(object[0], self(self, object[1], address[1]), self(self, object[2], address[2]));
    return context_.world.without_undef(address).is_zero()
               ? context_.never()
               : map_arms(object, [&](Term arm) { return context_.terms.truth(arm.is_zero()); });
  };
  const Term is_integer = converted(converted, lane.object, lane.bits) && !lane.poison;
  if (is_integer.is_false()) return lane;
  context_.approximate(
      state, provenance_of_integers(Direction::kStricter, is_integer && world.may_reach_objects(lane),
                                    "the provenance of an integer that is read as a pointer"));
  const Lane cast = from_integer(state, lane);
  lane.object = ite(is_integer, cast.object, lane.object);
  lane.basis = ite(is_integer, cast.basis, lane.basis);
  return lane;
}

// Reading the bytes of a pointer as a number does what `ptrtoint` does.
void AccessEncoder::expose_loaded(State& state, const Lane& bytes) {
  if (bytes.basis.is_zero() && context_.memory.locals_among(bytes.object).empty()) return;
  expose(state, bytes);
  promises_.note_inspection(state, bytes, Captures::kAll, Claim::Alone::kMayBeRight);
}

Lanes AccessEncoder::load_bytes(const State& state, const Lane& place, uint64_t size, Align align) {
  Lanes bytes;
  for (uint64_t i = 0; i < size; ++i) {
    bytes.push_back(
        value_of(context_.memory.read(state.memory, byte_of(place, i, align), 1, align.at_offset(i))));
    bytes.back().is_byte = true;
  }
  return bytes;
}

// A number tells the address that the bytes held, but does not expose its provenance.
void AccessEncoder::note_cast_of_bytes(State& state, const Lanes& from, Lanes& result) {
  if (result[0].is_byte) return;
  if (result[0].is_pointer()) {
    for (Lane& lane : result) lane = load_pointer(state, {}, lane, {});
    return;
  }
  for (const Lane& byte : from) {
    promises_.note_inspection(state, byte, Captures::kAddress, Claim::Alone::kMayBeRight);
    if (!byte.bits.has(smt::kLocalAddress)) continue;
    context_.world.expose(context_.side, byte.bits);
    if (context_.is_source()) context_.approximate(state, freedom_of_placement(context_.always()));
  }
}

Lanes AccessEncoder::load(State& state, const Lane& place, TypeId type, Align align) {
  const TypeTable& types = context_.types();
  const Type& info = types[type];
  Lanes lanes;
  if (has_whole_bytes(types, info)) {
    const uint64_t count = context_.world.element_count(info);
    for (uint64_t i = 0; i < count; ++i) {
      const uint64_t offset = element_offset(type, i);
      for (const Lane& lane :
           load(state, offset_by(place, offset), info.element_at(i), align.at_offset(offset)))
        lanes.push_back(lane);
    }
    return lanes;
  }
  if (types.has_byte_lanes(type)) {
    require_poison_bits(type);
    return load_bytes(state, place, info.store_size(), align);
  }
  // A chunk would have only the provenance of its first byte, and bytes can be put together in any way.
  if (info.is_pointer() && context_.world.has_byte_types()) {
    const Lanes bytes = load_bytes(state, place, info.store_size(), align);
    return {
        load_pointer(state, place, context_.operations.cast_bytes(bytes, slots_of(types, type))[0], align)};
  }
  const Chunk chunk = context_.memory.read(state.memory, place, info.store_size(), align);
  Lane lane = value_of(chunk);
  if (info.is_pointer()) {
    if (info.bits % 8 != 0) throw Unsupported("a pointer of this size in memory");
    lane.space = info.address_space;
    return {load_pointer(state, place, lane, align)};
  }
  if (!context_.is_source())
    context_.approximate(state, provenance_of_integers(Direction::kOver, !is_zero(lane.object),
                                                       "reading the bytes of a pointer as an integer"));
  expose_loaded(state, lane);
  // A chunk has only the provenance of its first byte, and a wide number can hold several pointers.
  const uint32_t stride = context_.world.least_pointer_size();
  for (uint64_t offset = stride; offset < info.store_size(); offset += stride)
    expose_loaded(state, context_.memory.read(state.memory, offset_by(place, offset), 1, {}).lane);
  // Before LLVM 23, only bytes that a store of the same width has written give such a load a defined result.
  const bool is_zero_filled = info.bits % 8 != 0 && is_filled_with_zeros(info, version());
  if (info.bits % 8 != 0 && !is_zero_filled && chunk.uninitialized->leaves == 0)
    context_.claim(state, {"part of a byte", "a load of a part of a byte", context_.always(),
                           operands_of(place, context_.world.bytes(info.bits))});
  if (info.bits % 8 != 0 && !is_zero_filled)
    context_.approximate(state, Direction::kStricter, context_.always(), "a load of a part of a byte");
  require_poison_bits(type);
  Lane number{extract(lane.bits, 0, info.bits), lane.poison};
  if (lane.mask.exists()) number.set_poison_bits(extract(lane.mask, 0, info.bits));
  if (is_zero_filled) {
    const auto rest = [&](Term all) { return extract(all, info.bits, all.width() - info.bits); };
    number.poison_if(!is_zero(rest(lane.bits)) || !is_zero(rest(lane.poison_bits())));
  }
  // One choice for all bits is far easier to match with the other side's than one for each.
  if (is_freezing_load()) number = context_.operations.freeze(number);
  return context_.operations.bit_cast({number}, slots_of(types, type));
}

// Takes its lanes from the front of the span.
void AccessEncoder::store(State& state, const Lane& place, TypeId type, std::span<const Lane>& lanes,
                          Align align) {
  const TypeTable& types = context_.types();
  Memory& memory = context_.memory;
  const Type& info = types[type];
  if (has_whole_bytes(types, info)) {
    const uint64_t count = context_.world.element_count(info);
    for (uint64_t i = 0; i < count; ++i) {
      const uint64_t offset = element_offset(type, i);
      store(state, offset_by(place, offset), info.element_at(i), lanes, align.at_offset(offset));
      const uint64_t end = offset + size_of(info.element_at(i));
      const uint64_t next = i + 1 < count ? element_offset(type, i + 1) : size_of(type);
      if (end == next) continue;
      memory.fill(state.memory, offset_by(place, end), context_.world.bytes(next - end),
                  memory.uninitialized(1));
      context_.has_stored_undef = true;
    }
    return;
  }
  require_poison_bits(type);
  if (info.is_byte() && info.bits > 8) {
    for (uint64_t i = 0; i < info.store_size(); ++i)
      store(state, byte_of(place, i, align), context_.fn().types().byte(8), lanes, align.at_offset(i));
    return;
  }
  const size_t count = info.is_vector() ? info.count : 1;
  Lane lane = context_.operations.joined(lanes.first(count), context_.world.has_poison_bits());
  lanes = lanes.subspan(count);
  context_.has_stored_undef |= lane.has(smt::kUndef);
  if (lane.has_provenance()) promises_.note_stored_pointer(state, place, lane);
  if (lane.is_pointer() && version() < kByteTypeSince) {
    // Memory cannot tell such a pointer from an integer, so loading it again would give it provenance.
    const Term has_no_object =
        map_arms(lane.object, [&](Term arm) { return context_.terms.truth(arm.is_zero()); });
    context_.claim(state, {"no provenance",
                           "a stored pointer without provenance",
                           has_no_object && !lane.poison && !is_zero(context_.world.without_undef(lane.bits)),
                           {lane.bits}});
  }
  const bool is_zero_filled = info.bits % 8 != 0 && is_filled_with_zeros(info, version());
  const bool is_undef = !is_zero_filled && context_.terms.role(lane.bits) == Role::kUndefConstant &&
                        lane.bits.has(smt::kUndef) && lane.poison.is_false();
  lane.bits = zext(lane.bits, 8 * info.store_size());
  if (lane.mask.exists()) lane.mask = zext(lane.mask, lane.bits.width());
  Chunk chunk = is_undef ? memory.uninitialized(info.store_size()) : memory.chunk_of(lane);
  // A value that was loaded goes back with its mask, so that it gives the same terms as a copy would.
  if (const auto input = context_.world.as_masked_input(chunk.lane.bits);
      input && !chunk.lane.poison.has(smt::kUndef))
    std::tie(chunk.lane.bits, chunk.uninitialized) = *input;
  // Otherwise the bits that fill up the last byte are unspecified.
  const Term padding = context_.terms.constant(~WideInt::low_ones(lane.bits.width(), info.bits));
  if (!is_zero_filled)
    chunk.uninitialized = chunk.uninitialized | memory.chunk_of({padding, lane.poison}).lane.bits;
  memory.store(state.memory, place, chunk, align);
}

Lane AccessEncoder::checked_element(const State& state, const Lane& pointer, TypeId type, bool writes) {
  const Term size = context_.world.bytes(size_of(type));
  const Lane place = context_.located(
      state,
      context_.settled(state, pointer, context_.always(), "the address is poison, undef or misaligned"),
      size);
  check(state, {context_.always(), place, size, writes}, {});
  return place;
}

Lane AccessEncoder::load_if(State& state, Term condition, const Lane& pointer, TypeId type) {
  State inner = state.branch(condition);
  const Lane value = load(inner, checked_element(inner, pointer, type, false), type, {})[0];
  state.memory = context_.memory.merge(condition, inner.memory, state.memory);
  return value;
}

void AccessEncoder::store_if(State& state, Term condition, const Lane& pointer, TypeId type,
                             const Lane& value) {
  State inner = state.branch(condition);
  std::span<const Lane> lanes(&value, 1);
  store(inner, checked_element(inner, pointer, type, true), type, lanes, {});
  state.memory = context_.memory.merge(condition, inner.memory, state.memory);
}

// Whether another thread keeps storing atomically what the place holds already. That makes this plain load of
// the target undef. It changes nothing for a source that only loads from there, and does so atomically.
Term AccessEncoder::races(const Lane& place, TypeId type) {
  World& world = context_.world;
  const Execution* source = context_.source;
  if (source == nullptr || world.guide() != nullptr || !context_.inst().is_simple() ||
      !source->events.empty() || !source->restrictions.empty() ||
      !context_.memory.locals_among(place.object).empty() ||
      std::ranges::count(source->accesses, Access::Kind::kUnordered, &Access::kind) == 0)
    return context_.never();
  const Term size = world.bytes(size_of(type));
  Term is_atomic = context_.never();
  Term is_only_atomic = context_.always();
  for (const Access& other : source->accesses) {
    if (is_local(other.place.object)) continue;
    const Term is_near = other.when && equal(other.place.object, place.object);
    const Site& site = other.site;
    if (other.kind == Access::Kind::kUnordered && !other.writes &&
        !(*site.fn)[site.inst].access().sync_scope) {
      is_atomic = is_atomic || (is_near && equal(other.place.bits, place.bits) && equal(other.length, size));
    } else {
      is_only_atomic = is_only_atomic && !is_near;
    }
  }
  const Term happens = is_atomic && is_only_atomic && world.is_writable(context_.side, place.object) &&
                       world.input({.name = "another thread stores"}, 0);
  world.circumstances.push_back(
      {happens, "another thread stores atomically to what the target loads without `atomic`"});
  return happens;
}

Lanes AccessEncoder::run_load(State& state) {
  const Inst& inst = context_.inst();
  const Lane place = place_of(state, LoadRef(context_.fn(), context_.current).address(), inst.type);
  const Term is_poison =
      check(state, access_to(place, inst.type, false), inst.access().align, !is_event(inst));
  Lanes value = is_event(inst) ? access_event(state, place, inst.type, {})
                               : load(state, place, inst.type, inst.access().align);
  const Term is_raced = races(place, inst.type);
  for (Lane& lane : value) {
    if (!is_raced.is_false())
      lane.bits =
          ite(is_raced, context_.world.undef(context_.side, {Role::kUndefConstant}, lane.bits.width()),
              lane.bits);
    lane.poison_if(is_poison);
  }
  apply_metadata(context_, state, value);
  return value;
}

void AccessEncoder::run_store(State& state) {
  const Inst& inst = context_.inst();
  const StoreRef access(context_.fn(), context_.current);
  const Operand value = context_.use(state, access.value());
  const Lane place = place_of(state, access.address(), value.type);
  check(state, access_to(place, value.type, true), access.align());
  if (inst.access().ordering == Ordering::kUnordered && !is_event(inst) && !is_local(place.object)) {
    // Another thread may read the value, even if a later store replaces it.
    std::vector<Term> operands = {place.object, place.bits};
    for (const Lane& lane : value.lanes) {
      const bool is_undef = context_.terms.role(lane.bits) == Role::kUndefConstant;
      operands.push_back(lane.poison || context_.terms.truth(is_undef));
      operands.push_back(ite(lane.poison, lane.bits.number(0), context_.world.without_undef(lane.bits)));
    }
    context_.claim_without_gain(
        state, {"unordered store", "the value of an unordered store", context_.always(), operands});
  }
  if (is_event(inst)) access_event(state, place, kVoid, value.lanes);
  std::span<const Lane> lanes = value.lanes;
  store(state, place, value.type, lanes, access.align());
}

Lanes AccessEncoder::run_atomic(State& state) {
  const Function& fn = context_.fn();
  const InstId id = context_.current;
  if (fn[id].op == Opcode::kFence) {
    promises_.note_hidden_access(state, MemoryRegion::kOther, ModRef::kReadWrite, context_.always());
    return access_event(state, context_.world.null(), kVoid, {});
  }
  const AtomicUpdateRef update(fn, id);
  const Lane place = place_of(state, update.address(), update.type());
  for (const bool writes : {false, true})
    check(state, access_to(place, update.type(), writes), fn[id].access().align);
  Lanes inputs;
  for (const Value operand : fn.operands(id).subspan(AtomicUpdateRef::kAddress + 1)) {
    for (const Lane& lane : context_.use(state, operand).lanes) {
      inputs.push_back(lane);
      if (!lane.is_pointer()) continue;
      promises_.note_stored_pointer(state, place, lane);
      const bool is_published =
          fn[id].op == Opcode::kAtomicRmw && context_.memory.locals_among(place.object).empty();
      promises_.note_capture(state, lane, Captures::kAll, context_.always(),
                             is_published ? Claim::Alone::kIsWrong : Claim::Alone::kMayBeRight);
    }
  }
  return access_event(state, place, fn[id].type, std::move(inputs));
}

// An access that can synchronize need not, so the environment decides whether it breaks `nosync`.
void AccessEncoder::note_event_effects(State& state, Term label, const Footprint& shared) {
  const Inst& inst = context_.inst();
  const AccessInfo info = inst.access();
  const bool is_volatile = inst.has(Flags::kVolatile);
  const bool orders_threads = std::max(info.ordering, info.failure_ordering) > Ordering::kMonotonic &&
                              context_.fn().module().sync_scopes[info.sync_scope] != "singlethread";
  const bool is_plain_volatile = version() >= kPlainVolatileSince;
  if ((is_volatile && !is_plain_volatile) || orders_threads) {
    promises_.note_breach(state, Attribute::kNoSync,
                          context_.world.input({.name = "synchronizes"}, 0, {&label, 1}));
  }
  if (orders_threads) {
    promises_.note_synchronization(state);
    if (version() >= kStrictNoFreeSince) {
      promises_.note_breach(state, Attribute::kNoFree,
                            context_.world.input({.name = "waits for a free"}, 0, {&label, 1}));
    }
    context_.memory.let_environment_free(state.memory, label, shared);
  }
  if (is_volatile && (inst.op != Opcode::kLoad || is_plain_volatile)) {
    const State before = state;
    promises_.note_breach(before, Attribute::kWillReturn, context_.may_halt(state, "", {&label, 1}));
  }
}

Lanes AccessEncoder::access_event(State& state, const Lane& place, TypeId type, Lanes inputs) {
  World& world = context_.world;
  Memory& memory = context_.memory;
  const Function& fn = context_.fn();
  const Inst& inst = context_.inst();
  const AccessInfo info = inst.access();
  const bool is_volatile = inst.has(Flags::kVolatile);
  const bool is_atomic = info.ordering > Ordering::kUnordered;
  const SmallVector<Slot, 1> slots = context_.slots(type);
  const TypeId accessed = inst.op == Opcode::kStore ? StoreRef(fn, context_.current).type() : type;
  Event event{
      .shape = fmt::format(
          "{} {} {} {} {}", opcode_name(inst.op), is_volatile,
          AccessInfo{
              {}, info.ordering, info.failure_ordering, info.operation, info.weak, {}, info.elementwise}
              .pack(),
          fn.module().sync_scopes[info.sync_scope], signature_of(fn.types(), accessed)),
      .inputs = std::move(inputs)};
  // A volatile access must keep its address space.
  if (is_volatile) {
    const Value address = fn.operand(context_.current, inst.op == Opcode::kStore ? StoreRef::kAddress : 0);
    event.shape += signature_of(fn.types(), fn.type_of(address));
  }
  event.callee = event.shape;
  for (const Lane& lane : event.inputs) {
    if (lane.has_provenance() && is_atomic) memory.escape(state.memory, lane.object, context_.always());
  }
  event.inputs.push_back(place);
  memory.escape(state.memory, place.object, context_.always(), ModRef::kNone);
  promises_.note_revealed(state, place.object);
  if (is_volatile) {
    promises_.note_capture(state, place, Captures::kAddress, context_.always(), Claim::Alone::kMayBeRight);
    // An optimizer does not count an access to a local as an effect.
    const Term is_outside = !world.is_known(context_.side, place.object,
                                            [](const Object& object) { return object.is_on_stack(); });
    promises_.note_hidden_access(state, MemoryRegion::kInaccessible, ModRef::kReadWrite, is_outside);
  }
  if (is_atomic) {
    event.observed = {true, {place.object}};
    context_.approximate(state, {.direction = Direction::kStricter,
                                 .applies = context_.always(),
                                 .what = "the reorderings that atomics allow",
                                 .topic = Approximation::Topic::kReordering});
  } else if (inst.op == Opcode::kLoad) {
    const Term is_memory = is_dereferenceable(context_, state, place, world.bytes(size_of(type)));
    event.contents = load(state, place, type, info.align);
    for (Lane& lane : event.contents) lane.poison_if(!is_memory);
  }
  if (!memory.locals_among(place.object).empty()) event.imprecision = "a volatile access to a local";

  const Footprint written = event.observed;
  const std::array label{context_.emit(state, std::move(event))};
  note_event_effects(state, label[0], written);
  const Leaks leaks{memory.escaped(state.memory), context_.leaked_bases};
  memory.clobber(state.memory, label[0], written, leaks);
  context_.execution.events.back().afterwards = state.memory;
  Lanes result = world.unknown("result", slots, label, leaks);
  for (size_t i = 0; i < result.size(); ++i)
    result[i].bits = world.maybe_undef(context_.side, fmt::format("result.{}", i), result[i].bits, label);
  return result;
}

}  // namespace theriac::refine
