#include "refine/assumptions.h"

#include <algorithm>

#include "refine/encode/aliasing.h"

namespace theriac::refine {
namespace {

// Whether the target has a stack slot for which the source has none of the same size.
bool has_new_slot(const World& world) {
  std::vector<Object> spare = world.locals(Side::kSource);
  for (const Object& slot : world.locals(Side::kTarget)) {
    if (!slot.is_on_stack()) continue;
    const auto twin = std::ranges::find_if(
        spare, [&](const Object& other) { return other.is_on_stack() && other.size == slot.size; });
    if (twin == spare.end()) return true;
    spare.erase(twin);
  }
  return false;
}

// Whether the target accesses an object of the environment between other events than the source does.
bool moves_access(const Execution& source, const Execution& target) {
  return !source.events.empty() && std::ranges::any_of(target.accesses, [&](const Access& access) {
    const auto is_alike = [&](const Access& original) {
      return original.place.object == access.place.object && original.last_event == access.last_event;
    };
    const Term is_unknown =
        map_arms(access.place.object, [](Term arm) { return arm->table->truth(!arm.is_constant()); });
    return access.kind != Access::Kind::kByCallee && !is_unknown.is_false() &&
           std::ranges::none_of(source.accesses, is_alike);
  });
}

bool has_volatile_access(const Execution& execution) {
  return std::ranges::any_of(execution.events, [](const Event& event) {
    return (*event.site.fn)[event.site.inst].has(Flags::kVolatile);
  });
}

// Whether the side writes one global that another module may define, and accesses a second.
bool mixes_replaceable_globals(World& world, Side side, const Execution& execution) {
  smt::TermSet globals;
  bool writes = false;
  for (const Access& access : execution.accesses) {
    world.is_known(side, access.place.object, [&](const Object& known) {
      if (known.is_replaceable) globals.insert(known.begin);
      writes |= known.is_replaceable && access.writes;
      return false;
    });
  }
  return writes && globals.size() > 1;
}

}  // namespace

void note_assumptions(World& world, const Execution& source, const Execution& target) {
  const auto note = [&](bool is_needed, const char* assumption) {
    if (is_needed) world.assumptions.emplace(assumption);
  };
  note(has_new_slot(world), "the stack has room for the target's new slots");
  note(moves_access(source, target),
       "no object grows, and no other thread frees one during a `nofree` call or a `monotonic` access");
  if (have_same_accesses(source, target)) return;
  note(has_volatile_access(source), "a volatile access changes no memory but what it stores to");
  note(mixes_replaceable_globals(world, Side::kSource, source) ||
           mixes_replaceable_globals(world, Side::kTarget, target),
       "the globals that it accesses are not aliases of each other in another module");
}

}  // namespace theriac::refine
