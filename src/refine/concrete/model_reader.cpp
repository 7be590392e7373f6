#include "refine/concrete/model_reader.h"

#include <set>

#include "interp/cell.h"
#include "refine/plain_inputs.h"
#include "text/printer.h"

namespace theriac::refine::concrete {
namespace {

// Of a larger object only a window is kept, with this margin around what is used.
constexpr uint64_t kMaxWholeSize = 4096;
constexpr int64_t kMargin = 1024;
constexpr uint64_t kMaxWindow = 1 << 22;
constexpr uint64_t kMaxReadLength = 4096;

bool are_alike(const Datum& a, const Datum& b) {
  return a.bits == b.bits && a.undef == b.undef && a.poison == b.poison && a.object == b.object;
}

// Bytes in the order of memory. They are a pointer if all have its provenance.
Datum joined(std::span<const Datum> bytes, uint32_t width, bool is_big_endian) {
  Datum all = Datum::number(LaneType::integer(width), {width, 0});
  for (uint32_t i = 0; i < bytes.size(); ++i) {
    const auto shift = static_cast<uint32_t>(8 * (is_big_endian ? bytes.size() - 1 - i : i));
    all.bits = all.bits | bytes[i].bits.zext(width).shl(shift);
    all.poison = all.poison | bytes[i].poison.zext(width).shl(shift);
  }
  return all;
}

// Keeps what the block has, and adds what it lacks of the scalar.
void add_to_contents(Block& block, int64_t offset, const Datum& datum) {
  const auto has = [&](int64_t at) {
    const auto after = block.contents.upper_bound(at);
    return after != block.contents.begin() && at < std::prev(after)->first + std::prev(after)->second.size();
  };
  std::vector<int64_t> missing;
  for (int64_t i = 0; i < datum.size(); ++i) {
    if (!has(offset + i)) missing.push_back(i);
  }
  if (std::ssize(missing) == datum.size()) {
    block.contents[offset] = datum;
    return;
  }
  for (const int64_t i : missing) {
    const auto byte = [&](const WideInt& bits) { return bits.lshr(static_cast<uint32_t>(8 * i)).zext(8); };
    if (datum.object == 0)
      block.contents[offset + i] = {LaneType::integer(8), byte(datum.bits), byte(datum.undef),
                                    byte(datum.poison)};
  }
}

}  // namespace

smt::Model with_ordinary_defaults(const Query& query, const smt::Model& model) {
  smt::Model completed = model.assignments();
  completed.set_default([&world = query.world](Term symbol) {
    const uint32_t width = std::max(symbol.width(), 1U);
    switch (world.terms.role(symbol)) {
      case Role::kDeath:
      case Role::kWritable: return WideInt::all_ones(width);
      case Role::kAddress: return plain_address(world, symbol);
      default: return WideInt(width, 0);
    }
  });
  return completed;
}

ModelReader::ModelReader(Query& query, const smt::Model& model, const Fault& fault)
    : query_(query), world_(query.world), model_(model) {
  for (const Side side : {Side::kSource, Side::kTarget}) {
    for (const Step& step : query.execution(side).steps) {
      if (model.holds(step.when)) steps_[index_of(side)].push_back(&step);
    }
    for (const Event& event : query.execution(side).events) {
      if (model.holds(event.when)) events_[index_of(side)].push_back(&event);
    }
  }
  input_.arguments.resize(world_.function(Side::kSource).argument_count());
  try {
    read_globals();
    if (world_.has_other_spaces()) throw interp::Failure{"the interpreter has only one address space"};
    read_arguments();
    for (const Side side : {Side::kSource, Side::kTarget}) {
      for (const Step* step : steps(side)) {
        for (const Lane& lane : step->value) {
          if (lane.is_pointer()) cover(datum(side, lane, LaneType::pointer(lane.bits.width())), 0);
        }
      }
      read_memory(side, fault);
    }
    for (const Side side : {Side::kSource, Side::kTarget}) read_frees(side);
  } catch (const interp::Failure& failure) {
    omission_ = failure.message;
  } catch (const std::runtime_error& error) {
    omission_ = error.what();
  }
  clip_blocks();
}

void ModelReader::read_globals() {
  for (uint32_t object = 1;; ++object) {
    const Term term = world_.object_number(object);
    const Side side = world_.find(Side::kSource, term) != nullptr ? Side::kSource : Side::kTarget;
    const Object* known = world_.find(side, term);
    if (known == nullptr) return;
    Block& block = input_.block(blocks_[object] = input_.add_global(pair(), side, known->global));
    block.address = number(known->begin);
    block.is_internal = false;
    block.is_missing = number(world_.global(side, known->global).object) == 0;
    if (!block.is_fixed) block.high = static_cast<int64_t>(number(known->size));
  }
}

uint32_t ModelReader::block_for(Side side, Term object, const WideInt& address) {
  const auto [entry, is_new] = blocks_.try_emplace(number(object), input_.blocks.size() + 1);
  if (!is_new) return entry->second;
  const WideInt begin = model_.value(world_.begin(side, object));
  const WideInt end = model_.value(world_.end(side, object));
  Block block{.address = address.low_word(),
              .is_writable = model_.holds(world_.is_writable(side, object)),
              .is_heap = model_.holds(world_.is_heap(side, object)),
              .is_alive = number(world_.death(object)) != 0};
  // The bounds of an object that nothing accesses are left open.
  if (!end.is_zero()) {
    block.low = (begin - address).signed_value();
    block.high = static_cast<int64_t>(static_cast<uint64_t>(block.low) + (end - begin).low_word());
  }
  input_.blocks.push_back(std::move(block));
  return entry->second;
}

Datum ModelReader::datum(Side side, const Lane& lane, LaneType type) {
  Datum result = Datum::number(type, model_.value(lane.bits));
  result.poison = model_.value(lane.poison_bits());
  if (type.kind != LaneType::Kind::kPointer || !lane.has_provenance() || !result.poison.is_zero())
    return result;
  const Term object = world_.terms.constant(model_.value(lane.object));
  if (object.is_zero()) return result;
  if (is_local(object) && world_.find(side, object) != nullptr) {
    result.object = kFirstOwn + static_cast<uint32_t>(number(object));
    result.bits = result.bits - model_.value(world_.begin(side, object));
  } else {
    result.object = block_for(side, object, result.bits);
    result.bits = result.bits - WideInt(type.width, input_.block(result.object).address);
  }
  return result;
}

Data ModelReader::data(Side side, const Lanes& lanes, TypeId type) {
  const Module& module = world_.function(side).module();
  Data all;
  std::span<const Lane> rest = lanes;
  for (const Part& part : parts_of(module.types, type)) {
    const size_t count = !rest.empty() && rest[0].is_byte ? (part.type.width + 7) / 8 : 1;
    if (rest.size() < count || (count == 1 && rest[0].bits.width() != part.type.width))
      throw interp::Failure{"cannot model a value of this type"};
    const std::span<const Lane> own = rest.first(count);
    rest = rest.subspan(count);
    if (!own[0].is_byte) {
      all.push_back(datum(side, own[0], part.type));
      continue;
    }
    Data bytes;
    for (const Lane& byte : own) bytes.push_back(datum(side, byte, LaneType::integer(byte.bits.width())));
    Datum whole = joined(bytes, part.type.width, module.layout().big_endian());
    const auto has_same_object = [&](const Lane& byte) {
      return number(byte.object) == number(own[0].object);
    };
    if (whole.is_defined() && part.type.width == world_.pointer_width() &&
        std::ranges::all_of(own, has_same_object))
      whole = datum(side, world_.pointer(world_.terms.constant(whole.bits), own[0].object),
                    LaneType::pointer(part.type.width));
    whole.type = part.type;
    all.push_back(std::move(whole));
  }
  return all;
}

Site ModelReader::allocation(Side side, uint32_t object) const {
  const auto found = std::ranges::find_if(steps(side), [&](const Step* step) {
    return step->value.size() == 1 && step->value[0].is_pointer() &&
           kFirstOwn + number(step->value[0].object) == object;
  });
  return found == steps(side).end() ? Site{} : (*found)->site;
}

std::vector<Lanes> ModelReader::members_of(uint32_t position) {
  const Lanes& lanes = query_.arguments[0][position];
  std::vector<Term> picks;
  for (const Lane& lane : lanes)
    std::ranges::copy(smt::symbols_in({&lane.bits, 1}, smt::kUndef), std::back_inserter(picks));
  if (picks.empty() || world_.terms.role(picks[0]) != Role::kMember) return {lanes};
  std::vector<Lanes> members;
  const auto add_member = [&](FunctionRef<Term(Term)> pick_for) {
    smt::TermMap<Term> values;
    for (const Term pick : picks) values[pick] = world_.terms.constant(model_.value(pick_for(pick)));
    Lanes member = lanes;
    for (Lane& lane : member) {
      smt::substitute({&lane.bits, 1}, smt::kUndef, values);
      lane.bits = world_.terms.constant(model_.value(lane.bits));
    }
    if (std::ranges::count(members, member) == 0) members.push_back(member);
  };
  add_member([](Term pick) { return pick.number(0); });
  add_member([&](Term pick) { return world_.other_member(pick); });
  for (const Term seen : smt::symbols_in(query_.roots[1], smt::kTargetChoice)) {
    const auto is_seen = [&](Term pick) {
      return world_.terms.role(seen) == Role::kMember &&
             world_.terms.origin(seen).name == world_.terms.origin(pick).name;
    };
    add_member([&](Term pick) { return is_seen(pick) ? seen : pick.number(0); });
  }
  return members;
}

// The interpreter has no sets of values, so the bits in which the members differ become undef.
void ModelReader::read_arguments() {
  const Function& fn = world_.function(Side::kSource);
  FunctionPrinter printer(fn);
  for (uint32_t i = 0; i < fn.argument_count(); ++i) {
    const InstId id = Function::argument(i);
    const AttributeSet& set = fn.attributes(parameter_slot(i));
    Data& argument = input_.arguments[i];
    if (set.has(Attribute::kByVal)) {
      const uint64_t size = fn.types()[set.type].alloc_size();
      argument = {Datum::pointer(input_.add({.high = static_cast<int64_t>(size)}, set.align, size), 0,
                                 world_.pointer_width())};
      for (const Side side : {Side::kSource, Side::kTarget}) {
        if (i < steps(side).size())
          copied_blocks_[number(steps(side)[i]->value[0].object)] = {argument[0].object, ~world_.label(i)};
      }
    } else {
      const std::vector<Lanes> members = members_of(i);
      argument = data(Side::kSource, members[0], fn[id].type);
      for (const Lanes& member : members) {
        const Data other = data(Side::kSource, member, fn[id].type);
        for (size_t k = 0; k < argument.size(); ++k)
          argument[k].undef = (argument[k].undef | (argument[k].bits ^ other[k].bits)) & ~argument[k].poison;
      }
    }
    if (fn[id].type != kPtr || argument[0].object == 0 || is_own(argument[0].object)) continue;
    cover(argument[0], std::max(set.dereferenceable, set.dereferenceable_or_null));
    std::string& name = input_.block(argument[0].object).name;
    if (name.empty() && argument[0].is_defined() && argument[0].bits.is_zero()) name = printer.value(id);
  }
}

Datum ModelReader::value_at(Side side, Memory& memory, const MemoryState& state, const Spot& spot) {
  const uint32_t width = spot.type.width;
  const Chunk chunk =
      memory.read(state, world_.pointer(world_.terms.constant(spot.address), spot.object), width / 8, {});
  Lane lane = chunk.lane;
  Term undef = chunk.uninitialized;
  if (world_.function(side).module().layout().big_endian()) {
    for (Term* part : {&lane.bits, &lane.mask, &undef}) {
      if (part->exists()) *part = world_.terms.constant(model_.value(*part).reversed(8));
    }
  }
  Datum result = datum(side, lane, spot.type);
  result.undef = model_.value(undef) & ~result.poison;
  return result;
}

// The value comes from the last event that has changed it, or else from the caller.
void ModelReader::read_spot(Side side, Memory& memory, const Spot& spot, size_t earlier_events,
                            bool is_written) {
  const Datum place = datum(side, world_.pointer(world_.terms.constant(spot.address), spot.object),
                            LaneType::pointer(world_.pointer_width()));
  if (place.object == 0 || (!is_own(place.object) && input_.block(place.object).is_fixed)) return;
  for (size_t i = earlier_events; i-- > 0;) {
    const Event& event = *events(side)[i];
    if (!event.afterwards || (is_own(place.object) && !event.memory.locals.contains(number(spot.object))))
      continue;
    const Datum value = value_at(side, memory, *event.afterwards, spot);
    if (are_alike(value, value_at(side, memory, event.memory, spot))) continue;
    std::vector<Answer::Store>& stores = effects_[number(event.label)].stores;
    const auto is_same = [&](const Answer::Store& store) {
      return are_alike(store.place, place) && store.value.size() >= value.size();
    };
    if (std::ranges::none_of(stores, is_same)) stores.push_back({place, value});
    cover(value, 0);
    return;
  }
  if (is_written) return;
  MemoryState entry = memory.initial();
  uint32_t block = place.object;
  if (is_own(block)) {
    const auto copy = copied_blocks_.find(number(spot.object));
    if (copy == copied_blocks_.end()) return;
    block = copy->second.first;
    memory.begin_life(entry, spot.object);
    memory.fill_unknown(entry, spot.object, copy->second.second);
  }
  const Datum value = value_at(side, memory, entry, spot);
  cover(value, 0);
  Block& holder = input_.block(block);
  if (place.offset() >= holder.low && place.offset() <= holder.high - value.size())
    add_to_contents(holder, place.offset(), value);
}

// A copy reads bytes, except that it keeps whole pointers.
std::vector<ModelReader::Spot> ModelReader::spots_of(Side side, const Access& access, Memory& memory) {
  const Term object = world_.terms.constant(model_.value(access.place.object));
  const WideInt address = model_.value(access.place.bits);
  const auto at = [&](uint64_t offset, LaneType type) {
    return Spot{object, address + WideInt(address.width(), offset), type};
  };
  std::vector<Spot> spots;
  const Function& fn = *access.site.fn;
  if (access.site.inst && fn[access.site.inst].op == Opcode::kLoad &&
      !fn.types().has_byte_lanes(fn[access.site.inst].type)) {
    const std::vector<Part> parts = parts_of(fn.types(), fn[access.site.inst].type);
    if (std::ranges::all_of(parts, [](const Part& part) { return part.type.width % 8 == 0; })) {
      for (const Part& part : parts) spots.push_back(at(part.offset, part.type));
      return spots;
    }
  }
  const uint64_t length = number(access.length);
  if (length > kMaxReadLength) omission_ = "it copies too many bytes";
  const uint32_t word = world_.pointer_width() / 8;
  for (uint64_t done = 0; done < std::min(length, kMaxReadLength); done += spots.back().type.width / 8) {
    const Spot pointer = at(done, LaneType::pointer(world_.pointer_width()));
    const bool is_pointer = word > 1 && length - done >= word && pointer.address.low_word() % word == 0 &&
                            !is_local(object) &&
                            value_at(side, memory, memory.initial(), pointer).object != 0;
    spots.push_back(is_pointer ? pointer : at(done, LaneType::integer(8)));
  }
  return spots;
}

void ModelReader::read_memory(Side side, const Fault& fault) {
  Operations operations(world_, side);
  Memory memory(world_, side, operations);
  const auto events_until = [&](Term label) {
    const auto found = std::ranges::find(events(side), number(label),
                                         [&](const Event* event) { return number(event->label); });
    return static_cast<size_t>(found == events(side).end() ? 0 : found - events(side).begin() + 1);
  };
  std::set<std::pair<uint64_t, uint64_t>> written;
  const auto is_written = [&](const Spot& spot) {
    for (uint32_t i = 0; i < spot.type.width / 8; ++i) {
      if (!written.contains({number(spot.object), spot.address.low_word() + i})) return false;
    }
    return true;
  };
  for (const Access& access : query_.execution(side).accesses) {
    if (access.kind == Access::Kind::kByCallee || !model_.holds(access.when) ||
        model_.holds(access.place.poison))
      continue;
    cover(datum(side, access.place, LaneType::pointer(world_.pointer_width())), number(access.length));
    for (uint64_t i = 0; access.writes && i < std::min(number(access.length), kMaxReadLength); ++i)
      written.emplace(number(access.place.object), number(access.place.bits) + i);
    if (access.writes || number(access.place.object) == 0) continue;
    for (const Spot& spot : spots_of(side, access, memory))
      read_spot(side, memory, spot, events_until(access.last_event), is_written(spot));
  }
  if (!fault.place) return;
  const Spot spot{world_.terms.constant(model_.value(fault.place->object)), model_.value(fault.place->bits),
                  LaneType::integer(8)};
  if (is_local(spot.object) && world_.find(side, spot.object) == nullptr) return;
  const auto is_at_fault = [&](const Event* event) {
    return event->site.fn == fault.site.fn && event->site.inst == fault.site.inst;
  };
  const auto last = static_cast<size_t>(std::ranges::find_if(events(Side::kTarget), is_at_fault) -
                                        events(Side::kTarget).begin());
  cover(datum(side, *fault.place, LaneType::pointer(world_.pointer_width())), 1);
  read_spot(side, memory, spot, std::min(last, events(side).size()),
            fault.site.fn == nullptr && is_written(spot));
}

void ModelReader::read_frees(Side side) {
  for (const Event* event : events(side)) {
    if (!event->afterwards) continue;
    std::vector<uint32_t>& frees = effects_[number(event->label)].frees;
    const auto add = [&](uint32_t object) {
      if (std::ranges::count(frees, object) == 0) frees.push_back(object);
    };
    for (const auto& [object, block] : blocks_) {
      const uint64_t death = number(world_.death(world_.object_number(static_cast<uint32_t>(object))));
      if (!input_.block(block).is_global() && number(event->memory.last_freeing_call) < death &&
          death <= number(event->afterwards->last_freeing_call))
        add(block);
    }
    for (const auto& [object, local] : event->memory.locals) {
      if (model_.holds(local.is_alive) && !model_.holds(event->afterwards->locals.at(object).is_alive))
        add(kFirstOwn + object);
    }
  }
}

Answer ModelReader::effects_of(const Event& event) const {
  const auto found = effects_.find(number(event.label));
  return found == effects_.end() ? Answer() : found->second;
}

void ModelReader::cover(const Datum& pointer, uint64_t size) {
  if (pointer.object == 0 || is_own(pointer.object)) return;
  const Block& block = input_.block(pointer.object);
  if (pointer.offset() < block.low || pointer.offset() > block.high) return;
  Window& window = windows_[pointer.object];
  const uint64_t room = static_cast<uint64_t>(block.high) - static_cast<uint64_t>(pointer.offset());
  window = {std::min(window.low, pointer.offset()),
            std::max(window.high, pointer.offset() + static_cast<int64_t>(std::min(size, room)))};
}

void ModelReader::clip_blocks() {
  for (uint32_t object = 1; object <= input_.blocks.size(); ++object) {
    Block& block = input_.block(object);
    if (block.size() <= kMaxWholeSize || block.is_fixed) continue;
    const Window window = windows_.contains(object) ? windows_[object] : Window{block.low, block.low};
    const auto is_far = [](int64_t from, int64_t to) {
      return static_cast<uint64_t>(to) - static_cast<uint64_t>(from) > kMargin;
    };
    if (!block.is_global() && is_far(block.low, window.low)) block.low = window.low - kMargin;
    if (is_far(window.high, block.high)) block.high = window.high + kMargin;
    block.is_clipped = true;
    if (block.size() > kMaxWindow) omission_ = "its objects are too large";
  }
}

}  // namespace theriac::refine::concrete
