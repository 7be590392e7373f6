// Reading from the log of writes, and from the initializers of constants.
#include <fmt/format.h>

#include <algorithm>

#include "compat/version.h"
#include "refine/encode/memory.h"

namespace theriac::refine {
namespace {

// A constant with more places to read from than this counts as unknown when the offset is not a number.
constexpr uint64_t kMaxTableEntries = 160;

Chunk choose(Term condition, const Chunk& a, const Chunk& b) {
  return {choose(condition, a.lane, b.lane), ite(condition, a.uninitialized, b.uninitialized)};
}

// Reads only what is needed of two alternatives.
template <typename First, typename Second>
Chunk choose_lazily(Term condition, First first, Second second) {
  if (condition.is_constant()) return condition.is_true() ? first() : second();
  const Chunk a = first();
  return choose(condition, a, second());
}

Chunk join(Chunk low, const Chunk& high, bool keeps_bits) {
  if (keeps_bits) low.lane.mask = concat(high.lane.poison_bits(), low.lane.poison_bits());
  low.lane.bits = concat(high.lane.bits, low.lane.bits);
  low.lane.poison = low.lane.poison || high.lane.poison;
  low.uninitialized = concat(high.uninitialized, low.uninitialized);
  return low;
}

// The offset counts bytes, and lies inside.
Chunk slice(Chunk whole, Term offset, uint32_t size) {
  const uint32_t width = whole.lane.bits.width();
  if (width == 8 * size) return whole;
  if (whole.lane.position.exists()) whole.lane.position = whole.lane.position + zext(offset, kPositionWidth);
  const auto offset_width = static_cast<uint32_t>(std::bit_width(width / 8 - 1));
  const Term amount = zext(concat(zext(offset, offset_width), offset->table->number(3, 0)), width);
  whole.lane.bits = extract(binary(smt::Op::kLShr, whole.lane.bits, amount), 0, 8 * size);
  if (whole.lane.mask.exists())
    whole.lane.set_poison_bits(extract(binary(smt::Op::kLShr, whole.lane.mask, amount), 0, 8 * size));
  if (whole.uninitialized.is_zero()) return {whole.lane, whole.lane.bits.number(0)};
  return {whole.lane, extract(binary(smt::Op::kLShr, whole.uninitialized, amount), 0, 8 * size)};
}

// Two naturally aligned accesses are either apart, or the smaller lies inside the larger.
bool is_naturally_aligned(uint64_t size, Align align) {
  return std::has_single_bit(size) && align.bytes() >= size;
}

}  // namespace

Chunk Memory::chunk_of(Lane lane) {
  if (lane.is_pointer() && world_.has_byte_types()) lane.position = world_.terms.number(kPositionWidth, 0);
  lane.is_byte = false;
  // Zero bytes are loaded as null, so null is stored as those.
  if (lane.space != 0) {
    const Term of_null = world_.null_in(lane.space).object;
    lane.object = map_arms(lane.object, [&](Term arm) {
      return arm.is_constant() ? arm : ite(is_zero(lane.bits) && equal(arm, of_null), arm.number(0), arm);
    });
  }
  lane.space = 0;
  if (!lane.has_provenance())
    lane = {lane.bits, lane.poison, world_.object_number(0), world_.terms.number(kBasisWidth, 0), lane.mask};
  if (world_.function(side_).module().layout().big_endian()) {
    lane.bits = smt::TermDomain::reverse(lane.bits, 8);
    if (lane.mask.exists()) lane.mask = smt::TermDomain::reverse(lane.mask, 8);
  }
  return {lane, lane.bits.number(0)};
}

Chunk Memory::uninitialized(uint32_t size) {
  Chunk chunk = chunk_of({world_.terms.number(8 * size, 0), world_.terms.truth(false)});
  chunk.uninitialized = ~chunk.uninitialized;
  return chunk;
}

Chunk Memory::read(const MemoryState& state, const Lane& place, uint32_t size, Align align) {
  if (place.space != 0) return read(state, world_.flat(side_, place), size, align);
  smt::TermMap<Chunk> done;
  const auto visit = [&](const auto& self, Term object) -> Chunk {
    if (const auto found = done.find(object); found != done.end()) return found->second;
    if (object.is(smt::Op::kIte)) {
      const Chunk first = self(self, object[1]);
      const Chunk both = choose(object[0], first, self(self, object[2]));
      return done[object] = both;
    }
    const Query query{object, place.bits, size, align};
    const Object* known = world_.find(side_, object);
    if (known != nullptr && known->initializer) return read_constant(*known, query);
    const auto local =
        object.is_constant() ? state.locals.find(object->value.low_word()) : state.locals.end();
    if (local != state.locals.end()) {
      Chunk chunk = read(local->second.log, query);
      if (known->is_on_stack()) chunk.lane.poison_if(!local->second.is_alive);
      return chunk;
    }
    return known != nullptr && !known->is_writable ? read_unknown(world_.label(0), query, {})
                                                   : read(state.shared, query);
  };
  return visit(visit, place.object);
}

Chunk Memory::read(const Write* log, const Query& query) {
  if (std::map<const Write*, Chunk> done; world_.guide() != nullptr) return read_word(log, query, done);
  const std::tuple key(log, query.object->id, query.address->id, query.size, query.align.log2);
  if (const auto found = reads_.find(key); found != reads_.end()) return found->second;
  const Chunk result = read_through(log, query);
  return reads_[key] = result;
}

Chunk Memory::read_through(const Write* write, const Query& query) {
  const auto older = [&] { return read(write->older, query); };
  switch (write->kind) {
    case Write::Kind::kUninitialized:
      return world_.dialect().fresh_memory_is_poison
                 ? chunk_of({world_.terms.number(8 * query.size, 0), world_.terms.truth(true)})
                 : uninitialized(query.size);
    case Write::Kind::kEither:
      return choose_lazily(write->condition, [&] { return read(write->chosen, query); }, older);
    case Write::Kind::kUnknown:
      return choose_lazily(
          write->footprint.covers(query.object, world_.terms.truth(true)),
          [&] { return read_unknown(write->label, query, write->leaks); }, older);
    default: break;
  }
  const Term is_same_object =
      map_arms(write->place.object, [&](Term arm) { return equal(arm, query.object); });
  return is_same_object.is_false() ? older() : read_written(write, query, is_same_object);
}

Chunk Memory::read_written(const Write* write, const Query& query, Term is_same_object) {
  const Term offset = query.address - write->place.bits;
  const Term size = offset.number(query.size);
  Term is_inside = ule(size, write->length) && ule(offset, write->length - size);
  if (size == write->length) is_inside = equal(query.address, write->place.bits);
  const Term is_apart = ule(write->length, offset) && ule(size, offset.number(0) - offset);
  const bool is_nested = write->kind == Write::Kind::kStore &&
                         query.size <= write->length->value.low_word() &&
                         is_naturally_aligned(query.size, query.align) &&
                         is_naturally_aligned(write->length->value.low_word(), write->align);
  if (query.size > 1 && !is_nested && !is_inside.is_true() && !is_apart.is_true())
    return read_in_halves(write, query);

  return choose_lazily(
      is_same_object && is_inside, [&] { return read_inside(write, query); },
      [&] { return read(write->older, query); });
}

// For a write that covers all of the query.
Chunk Memory::read_inside(const Write* write, const Query& query) {
  const Term offset = query.address - write->place.bits;
  if (write->kind == Write::Kind::kStore) return slice(write->data, offset, query.size);
  if (write->kind == Write::Kind::kCopy)
    return read(*write->snapshot, world_.pointer(write->from.bits + offset, write->from.object), query.size,
                {});
  Chunk bytes = write->data;
  for (uint32_t i = 1; i < query.size; ++i) bytes = join(bytes, write->data, world_.has_poison_bits());
  return bytes;
}

Chunk Memory::read_raw(const Write* log, const Bytes& bytes) {
  return read(log, {bytes.object, bytes.address, bytes.size, {}, /*is_raw=*/true});
}

// What the guide may skip depends on the path, so the results are remembered only within one read.
Chunk Memory::read_word(const Write* log, const Query& query, std::map<const Write*, Chunk>& done) {
  if (const auto found = done.find(log); found != done.end()) return found->second;
  const Write* write = world_.guide()->skip_unrelated(side_, log, {query.object, query.address, query.size});
  const auto older = [&] { return read_word(write->older, query, done); };
  const Chunk word = [&] {
    switch (write->kind) {
      case Write::Kind::kUninitialized: return uninitialized(query.size);
      case Write::Kind::kEither:
        return choose_lazily(write->condition, [&] { return read_word(write->chosen, query, done); }, older);
      case Write::Kind::kUnknown: {
        const Term covers = write->footprint.covers(query.object, world_.terms.truth(true));
        if (covers.is_false()) return older();
        return unknown_word(covers.is_true() ? write->label : write->name, query, write->leaks);
      }
      case Write::Kind::kKnown: {
        Chunk chunk = older();
        const Lane& known = write->data.lane;
        if (query.is_raw || write->place.bits != query.address || write->place.object != query.object ||
            known.bits.width() != 8 * query.size)
          return chunk;
        // A number says nothing of the provenance that its bytes may have.
        chunk.lane.bits = known.bits;
        chunk.lane.poison = known.poison;
        return known.has_provenance() ? write->data : chunk;
      }
      default: return read_written_word(write, query, done);
    }
  }();
  return done[log] = word;
}

Chunk Memory::read_written_word(const Write* write, const Query& query, std::map<const Write*, Chunk>& done) {
  const Term is_same_object =
      map_arms(write->place.object, [&](Term arm) { return equal(arm, query.object); });
  const Term offset = query.address - write->place.bits;
  const Term size = offset.number(query.size);
  if (is_same_object.is_false() ||
      (ule(write->length, offset) && ule(size, offset.number(0) - offset)).is_true())
    return read_word(write->older, query, done);

  const Term is_inside = ule(size, write->length) && ule(offset, write->length - size);
  const bool repeats_reading = write->kind == Write::Kind::kFill && write->data.lane.has(smt::kUndef);
  if (is_inside.is_true() && !repeats_reading && !(query.is_raw && write->kind == Write::Kind::kCopy) &&
      !map_arms(write->place.object, [&](Term arm) {
         return world_.terms.truth(arm == query.object);
       }).is_false()) {
    return choose_lazily(
        is_same_object, [&] { return read_inside(write, query); },
        [&] { return read_word(write->older, query, done); });
  }
  if (is_same_object.is_true() && offset.is_constant() && write->length.is_constant() &&
      !is_inside.is_true() && !query.is_raw) {
    const auto cut = static_cast<uint32_t>(
        (offset->value.is_negative() ? -offset->value : write->length->value - offset->value).low_word());
    const Chunk low = read(write, {query.object, query.address, cut});
    const Chunk high = read(write, {query.object, query.address + size.number(cut), query.size - cut});
    // Two stores of one undef value are independent, which one reading for both would hide.
    std::array parts{low.lane, high.lane};
    world_.guide()->untangle(Side::kTarget, parts);
    if (parts[1] == high.lane) return join(low, high, false);
  }
  world_.guide()->note_unknown_word(side_, write, {query.object, query.address, query.size});
  return unknown_word(write->name, query, write->leaks);
}

// Words at different terms are different variables, even if the addresses may be equal. Two loads of an undef
// word may differ, after all.
Chunk Memory::unknown_word(Term label, const Query& query, const Leaks& leaks) {
  const std::string name = fmt::format("{} {} {} {} {}", query.is_raw ? "bytes" : "word", label->id,
                                       query.object->id, query.address->id, query.size);
  Lane lane = world_.unknown_pointer(name, world_.guide()->reading(name, 8 * query.size), {}, leaks,
                                     Role::kStoredPointee);
  if (!query.is_raw) lane.poison = world_.input({Role::kPoison, name}, 0);
  return {lane, lane.bits.number(0)};
}

// For a write that may cover only a part.
Chunk Memory::read_in_halves(const Write* log, const Query& query) {
  const uint32_t half = std::bit_floor(query.size - 1);
  Chunk low = read(log, {query.object, query.address, half, query.align});
  const Chunk high = read(log, {query.object, query.address + query.address.number(half), query.size - half,
                                query.align.at_offset(half)});
  // A pointer of which a part has been overwritten has no provenance.
  Term& object = low.lane.object;
  if (own_version(world_.function(side_).module()) >= kByteTypeSince &&
      8 * query.size <= world_.pointer_width())
    object = ite(equal(object, high.lane.object), object, object.number(0));
  return join(low, high, world_.has_poison_bits());
}

Chunk Memory::read_unknown(Term label, const Query& query, const Leaks& leaks) {
  if (world_.guide() != nullptr) return unknown_word(label, query, leaks);
  // The bytes of an aligned word share their provenance.
  const Term word =
      query.address & query.address.number(-static_cast<int64_t>(std::bit_ceil(world_.least_pointer_size())));
  Lane lane = world_.unknown_pointer("memory", {}, std::array{label, query.object, word}, leaks,
                                     Role::kStoredPointee);
  if (world_.has_byte_types()) {
    lane.position = world_.unknown_position("memory", zext(query.address ^ word, kPositionWidth),
                                            std::array{label, query.object, query.address});
  }
  Term mask;
  Term undef_bits;
  for (uint32_t i = 0; i < query.size; ++i) {
    const std::array place{label, query.object, query.address + query.address.number(i)};
    const Term byte = world_.input({Role::kMemory}, 9, place);
    const Term undef = world_.undef_mask("memory", 8, place);
    undef_bits = i == 0 ? undef : concat(undef, undef_bits);
    lane.bits = i == 0 ? extract(byte, 0, 8) : concat(extract(byte, 0, 8), lane.bits);
    lane.poison = lane.poison || bit(byte, 8);
    if (!world_.has_poison_bits()) continue;
    const Term poison = world_.input({Role::kPoison, "memory"}, 8, place);
    mask = i == 0 ? poison : concat(poison, mask);
  }
  if (mask.exists()) lane.set_poison_bits(mask);
  // Zero bytes stand for null in each address space: see `chunk_of`.
  if (lane.bits.width() == world_.pointer_width()) world_.assume_null_has_no_object(lane.bits, lane.object);
  return {lane, undef_bits};
}

Chunk Memory::read_constant(const Object& object, const Query& query) {
  const Term offset = query.address - object.begin;
  const uint64_t size = object.least_size;
  if (query.size > size) return uninitialized(query.size);
  const uint64_t last = size - query.size;
  if (offset.is_constant())
    return read_initializer(object.initializer, std::min(offset->value.low_word(), last), query.size);
  const uint64_t step = std::min(query.align, object.align).bytes();
  if (last / step >= kMaxTableEntries) {
    approximations_.push_back(
        {Direction::kStricter, world_.terms.truth(true), "the contents of a large constant"});
    return read_unknown(world_.label(0), query, {});
  }
  Chunk result = read_initializer(object.initializer, 0, query.size);
  for (uint64_t at = step; at <= last; at += step) {
    result = choose(equal(offset, offset.number(static_cast<int64_t>(at))),
                    read_initializer(object.initializer, at, query.size), result);
  }
  return result;
}

Chunk Memory::read_initializer(Value value, uint64_t offset, uint32_t size) {
  Module& module = world_.function(side_).module();
  const Type& type = module.types[module.type_of_constant(value)];
  if (module.constants.is_undef(value) || offset >= type.store_size()) return uninitialized(size);
  if (module.constants.is_zero(value) || module.constants.is_poison(value)) {
    return chunk_of(
        {world_.terms.number(8 * size, 0), world_.terms.truth(module.constants.is_poison(value))});
  }
  uint64_t room = type.store_size() - offset;
  if (type.is_aggregate() || type.is_vector()) {
    const Type& element = module.types[type.element];
    if (type.is_vector() && element.bits != 8 * element.alloc_size())
      throw Unsupported("a constant vector of small elements in memory");
    const uint64_t index = type.is_struct()
                               ? std::ranges::upper_bound(type.numbers.first(type.members.size()), offset) -
                                     type.numbers.begin() - 1
                               : offset / element.alloc_size();
    const auto start = [&](uint64_t i) {
      return type.is_struct() ? type.numbers[i] : i * element.alloc_size();
    };
    if (index + 1 < type.element_count()) room = start(index + 1) - offset;
    const Value inner = module.constants.element(value, index);
    if (!inner) throw Unsupported("this kind of constant");
    if (size <= room) return read_initializer(inner, offset - start(index), size);
  } else if (size <= room) {
    const Lanes lanes = operations_.constant(value);
    Lane lane = operations_.joined(lanes, false);
    if (lanes.size() > 1 &&
        !std::ranges::all_of(lanes, [&](const Lane& one) { return one.object == lane.object; }))
      throw Unsupported("this kind of constant");
    lane.bits = zext(lane.bits, 8 * type.store_size());
    return slice(chunk_of(lane), world_.terms.number(64, offset), size);
  }
  const Chunk low = read_initializer(value, offset, room);
  return join(low, read_initializer(value, offset + room, size - room), world_.has_poison_bits());
}

}  // namespace theriac::refine
