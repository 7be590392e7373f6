#include "refine/encode/library/error_number.h"

#include <fmt/format.h>

#include <algorithm>

namespace theriac::refine {

bool names_errno(const World& world) {
  // What the macro stands for in glibc and musl, on macOS and the BSDs, in Bionic, on Solaris and on Windows.
  constexpr std::array kAccessors = {"__errno_location", "__error", "__errno", "___errno", "_errno"};
  return std::ranges::any_of(std::array{Side::kSource, Side::kTarget}, [&](Side side) {
    const Function& fn = world.function(side);
    const auto is_called = [&](const char* name) {
      return fn.module().find_global(name) && count_calls(fn).contains(name);
    };
    return fn.module().find_global("errno") || std::ranges::any_of(kAccessors, is_called);
  });
}

void set_errno(Context& context, PromiseChecker& promises, State& state, Term fails, Term error,
               std::string_view function) {
  if (fails.is_false()) return;
  World& world = context.world;
  const Lane place = world.errno_place();
  // No real environment has `errno` inside another object, so the source has nothing to do in one.
  if (context.is_source()) {
    const Term is_whole = equal(world.begin(context.side, place.object), place.bits) &&
                          equal(world.end(context.side, place.object), place.bits + world.bytes(kErrnoSize));
    context.undefined_if(state, fails && !is_whole, "`errno` is no object of its own");
  }
  context.approximate(state, Direction::kStricter, fails, fmt::format("whether {} sets `errno`", function));
  promises.note_hidden_access(state, MemoryRegion::kErrno, ModRef::kWrite, fails);
  MemoryState failed = state.memory;
  context.memory.store(failed, place, context.memory.chunk_of({error, context.never()}),
                       Align::of(kErrnoSize));
  state.memory = context.memory.merge(fails, failed, state.memory);
}

}  // namespace theriac::refine
