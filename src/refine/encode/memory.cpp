// The log, lifetimes and escapes. Reading is in memory_reads.cpp.
#include "refine/encode/memory.h"

#include <algorithm>

namespace theriac::refine {
namespace {

uint32_t number_of(Term object) { return static_cast<uint32_t>(object->value.low_word()); }

Term is_not_local(Term object) {
  return map_arms(object, [](Term arm) { return arm->table->truth(!is_local(arm)); });
}

}  // namespace

Term Footprint::covers(Term object, Term is_reachable) const {
  Term result = has_all_reachable ? is_reachable : is_reachable.number(0);
  for (const Term other : objects) {
    result = result || map_arms(other, [&](Term arm) { return equal(arm, object); });
  }
  return result;
}

const Write* Memory::add(Write write) {
  if (world_.guide() != nullptr) write.name = name_of(write);
  return &writes_.emplace_back(std::move(write));
}

Term Memory::name_of(const Write& write) {
  if (write.kind == Write::Kind::kKnown ||
      (write.kind == Write::Kind::kEither && write.chosen->name == write.older->name))
    return write.older->name;
  if (write.kind == Write::Kind::kUnknown && write.footprint.has_all_reachable) return write.label;
  std::string name = "log " + std::to_string(static_cast<int>(write.kind));
  const auto mention = [&](Term part) { name += part.exists() ? " " + std::to_string(part->id) : " -"; };
  const auto mention_log = [&](const Write* log) { mention(log != nullptr ? log->name : Term()); };
  const Lane& data = write.data.lane;
  for (const Term part :
       {write.condition, write.place.object, write.place.bits, write.length, data.bits, data.poison,
        data.object, data.basis, write.data.uninitialized, write.from.object, write.from.bits, write.label})
    mention(part);
  std::ranges::for_each(write.footprint.objects, mention);
  mention_log(write.older);
  mention_log(write.chosen);
  if (write.kind == Write::Kind::kCopy) {
    if (!is_not_local(write.from.object).is_false()) mention_log(write.snapshot->shared);
    for (const Reachable& source : locals_among(write.from.object)) {
      const MemoryState::Local& local = write.snapshot->locals.at(number_of(source.object));
      mention_log(local.log);
      mention(local.is_alive);
    }
  }
  return world_.terms.symbol(name, kLabelWidth);
}

const Write* Memory::unknown_log(Term label, const Leaks& leaks) {
  return add({.kind = Write::Kind::kUnknown, .label = label, .footprint = {true}, .leaks = leaks});
}

const Write* Memory::with_word(const Write* log, Write::Kind kind, const Lane& place, const Lane& word,
                               Site site) {
  return add({.kind = kind,
              .older = log,
              .place = place,
              .length = world_.bytes(word.bits.width() / 8),
              .data = kind == Write::Kind::kKnown ? Chunk{word, word.bits.number(0)} : chunk_of(word),
              .leaks = log->leaks,
              .site = site});
}

MemoryState Memory::initial() {
  return {.shared = unknown_log(world_.label(0), {}),
          .last_freeing_call = world_.label(0),
          .allocator = world_.label(0)};
}

const Write* Memory::either(Term condition, const Write* a, const Write* b) {
  if (a == b || condition.is_constant()) return condition.is_true() ? a : b;
  return add({.kind = Write::Kind::kEither, .older = b, .condition = condition, .chosen = a});
}

MemoryState Memory::merge(Term condition, const MemoryState& a, const MemoryState& b) {
  MemoryState result{either(condition, a.shared, b.shared), b.locals, std::max(a.frees, b.frees),
                     ite(condition, a.last_freeing_call, b.last_freeing_call),
                     ite(condition, a.allocator, b.allocator)};
  // A local that only one side has allocated does not exist on the other.
  const auto absent = [&](const MemoryState::Local& like) {
    return MemoryState::Local{like.log, like.is_alive, condition.number(0), condition.number(0)};
  };
  for (const auto& [number, local] : a.locals) result.locals.try_emplace(number, absent(local));
  for (auto& [number, other] : result.locals) {
    const auto found = a.locals.find(number);
    const MemoryState::Local one = found == a.locals.end() ? absent(other) : found->second;
    other = {either(condition, one.log, other.log), ite(condition, one.is_alive, other.is_alive),
             ite(condition, one.has_escaped, other.has_escaped),
             ite(condition, one.is_writable_outside, other.is_writable_outside)};
  }
  return result;
}

void Memory::begin_life(MemoryState& state, Term object) {
  MemoryState::Local& local = state.locals[number_of(object)];
  if (!local.has_escaped.exists()) local.has_escaped = local.is_writable_outside = world_.terms.truth(false);
  local.log = add({Write::Kind::kUninitialized});
  local.is_alive = world_.terms.truth(true);
}

void Memory::fill_unknown(MemoryState& state, Term object, Term label) {
  state.locals.at(number_of(object)).log = unknown_log(label, {});
}

void Memory::end_life(MemoryState& state, Term object, Term condition) {
  for (const Reachable& local : locals_among(object)) {
    Term& is_alive = state.locals.at(number_of(local.object)).is_alive;
    is_alive = is_alive && !(condition && local.condition);
  }
}

void Memory::free(MemoryState& state, Term object, Term when) {
  world_.frees_memory = true;
  end_life(state, object, world_.terms.truth(true));
  if (is_not_local(object).is_false()) return;
  frees_.push_back({object, when});
  state.frees = frees_.size();
}

Term Memory::is_alive(const MemoryState& state, Term object) {
  return map_arms(object, [&](Term arm) {
    if (is_local(arm)) return state.locals.at(number_of(arm)).is_alive;
    if (world_.find(side_, arm) != nullptr) return world_.terms.truth(true);
    Term alive = ult(state.last_freeing_call, world_.death(arm));
    for (const Reachable& freed : std::span(frees_).first(state.frees))
      alive = alive && !(freed.condition && equal(freed.object, arm));
    return alive;
  });
}

std::vector<Reachable> Memory::locals_among(Term object) {
  std::vector<Reachable> locals;
  map_arms(object, [&](Term arm) {
    if (is_local(arm))
      locals.push_back({arm, map_arms(object, [&](Term other) { return world_.terms.truth(other == arm); })});
    return world_.terms.truth(false);
  });
  return locals;
}

void Memory::append(MemoryState& state, const Write& write) {
  if (write.length.is_zero()) return;
  const auto extend = [&](const Write*& log, Term condition) {
    if (condition.is_false()) return;
    Write copy = write;
    copy.older = log;
    if (Guide* guide = world_.guide()) {
      copy.leaks = {escaped(state), guide->leaked_bases()};
      copy.site = guide->writer();
    }
    log = add(std::move(copy));
  };
  for (const Reachable& local : locals_among(write.place.object)) {
    const auto entry = state.locals.find(number_of(local.object));
    if (entry != state.locals.end()) extend(entry->second.log, local.condition);
  }
  extend(state.shared, is_not_local(write.place.object));
}

void Memory::store(MemoryState& state, const Lane& place, const Chunk& data, Align align) {
  if (place.space != 0) return store(state, world_.flat(side_, place), data, align);
  keep_in(state, place.object, data.lane.object);
  append(state, {.kind = Write::Kind::kStore,
                 .place = place,
                 .length = place.bits.number(data.lane.bits.width() / 8),
                 .align = align,
                 .data = world_.guide() != nullptr ? world_.guide()->stored(side_, place, data) : data});
}

void Memory::fill(MemoryState& state, const Lane& place, Term length, const Chunk& byte) {
  append(state,
         {.kind = Write::Kind::kFill, .place = world_.flat(side_, place), .length = length, .data = byte});
}

void Memory::copy(MemoryState& state, const Lane& to, const Lane& from, Term length) {
  append(state, {.kind = Write::Kind::kCopy,
                 .place = world_.flat(side_, to),
                 .length = length,
                 .from = world_.flat(side_, from),
                 .snapshot = &snapshots_.emplace_back(state)});
  for (const Reachable& source : locals_among(from.object)) {
    for (const uint32_t local : std::set(held_[number_of(source.object)])) {
      note_held(state, to.object, local, source.condition);
      approximations_.push_back(
          {Direction::kStricter, source.condition, "which addresses a copy lets escape"});
    }
  }
}

void Memory::clobber(MemoryState& state, Term label, const Footprint& footprint, const Leaks& leaks) {
  if (footprint.is_empty()) return;
  Write write{.kind = Write::Kind::kUnknown,
              .older = state.shared,
              .label = label,
              .footprint = footprint,
              .leaks = leaks};
  state.shared = add(write);
  write.footprint = {true};
  for (auto& [number, local] : state.locals) {
    const Term is_written = footprint.covers(world_.object_number(number), local.is_writable_outside);
    if (!is_written.is_false()) local.log = either(is_written, add(write), local.log);
  }
}

void Memory::let_environment_free(MemoryState& state, Term label, const Footprint& footprint) {
  if (footprint.is_empty()) return;
  state.last_freeing_call = label;
  for (auto& [number, local] : state.locals) {
    const Term object = world_.object_number(number);
    if (!world_.find(side_, object)->is_heap()) continue;
    const Term is_freed =
        footprint.covers(object, local.is_writable_outside) && equal(world_.death(object), label);
    local.is_alive = local.is_alive && !is_freed;
  }
}

void Memory::clobber_errno(MemoryState& state, Term label) {
  const Lane place = world_.errno_place();
  store(state, place, read_unknown(label, {place.object, place.bits, kErrnoSize, Align::of(kErrnoSize)}, {}),
        Align::of(kErrnoSize));
}

void Memory::update_allocator(MemoryState& state, const std::string& request, Term operand, Term condition) {
  const Term updated = world_.terms.symbol({.name = "allocator after " + request}, kLabelWidth,
                                           std::array{state.allocator, operand});
  state.allocator = ite(condition, updated, state.allocator);
}

void Memory::expose(MemoryState& state, const Lane& pointer, Term when) {
  escape(state, pointer.object, world_.terms.truth(true));
  // With a guide, `when` does not tell one path from another.
  if (world_.guide() == nullptr) exposed_.push_back({pointer.object, when && !pointer.poison});
}

// The environment picks the object, unless the address leaves no choice. At the first byte it does leave one,
// since that may also be the end of the object before, unless the address is plainly computed from this
// object's.
Lane Memory::from_integer(const MemoryState& state, Lane address, Term when, Term leaked_bases) {
  Lane pointer = world_.null_in(address.space);
  if (!address.bits.is_zero()) {
    pointer = world_.pointer_at(address.bits, address.space, {escaped(state), leaked_bases});
    for (const auto& [object, is_exposed] : exposed_) {
      const auto is_here = [&](const Reachable& local) {
        return state.locals.contains(number_of(local.object));
      };
      if (!std::ranges::all_of(locals_among(object), is_here)) continue;
      Lane candidate = pointer;
      candidate.object = object;
      const Term place = world_.flat(side_, candidate).bits;
      const bool is_derived = world_.find(side_, object) != nullptr &&
                              world_.contains(side_, candidate, world_.bytes(1)).is_true();
      if (is_derived && (when && !is_exposed).is_false()) {
        pointer.object = object;
        break;
      }
      const Term is_inside = ult(world_.begin(side_, object), place) && ult(place, world_.end(side_, object));
      pointer.object = ite(is_exposed && is_inside && is_alive(state, object), object, pointer.object);
    }
  }
  pointer.poison = address.poison;
  pointer.mask = address.mask;
  return pointer;
}

void Memory::escape(MemoryState& state, Term object, Term condition, ModRef lasting_access) {
  for (const Reachable& local : locals_among(object)) {
    const auto entry = state.locals.find(number_of(local.object));
    const Term escapes = condition && local.condition;
    if (entry == state.locals.end() || escapes.is_false()) continue;
    world_.find(side_, local.object)->is_visible = true;
    MemoryState::Local& own = entry->second;
    if (lasting_access != ModRef::kNone) own.has_escaped = own.has_escaped || escapes;
    if (may_write(lasting_access)) own.is_writable_outside = own.is_writable_outside || escapes;
    // The held locals are taken out while they are visited, so that a cycle of pointers ends the recursion.
    const std::set<uint32_t> held = std::exchange(held_[entry->first], {});
    for (const uint32_t inner : held) {
      escape(state, world_.object_number(inner), escapes);
      approximations_.push_back({Direction::kStricter, escapes, "which addresses escape inside an object"});
    }
    held_[entry->first] = held;
  }
}

void Memory::note_held(MemoryState& state, Term holder, uint32_t local, Term condition) {
  if (world_.guide() != nullptr) return escape(state, world_.object_number(local), condition);
  Term is_public = is_not_local(holder);
  for (const Reachable& outer : locals_among(holder)) {
    held_[number_of(outer.object)].insert(local);
    is_public = is_public || (outer.condition && state.locals.at(number_of(outer.object)).has_escaped);
  }
  escape(state, world_.object_number(local), condition && is_public);
}

void Memory::keep_in(MemoryState& state, Term holder, Term object) {
  for (const Reachable& local : locals_among(object))
    note_held(state, holder, number_of(local.object), local.condition);
}

std::vector<Reachable> Memory::escaped(const MemoryState& state) {
  std::vector<Reachable> result;
  for (const auto& [number, local] : state.locals) {
    if (!local.has_escaped.is_false()) result.push_back({world_.object_number(number), local.has_escaped});
  }
  return result;
}

}  // namespace theriac::refine
