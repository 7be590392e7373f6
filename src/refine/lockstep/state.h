// The two sides at corresponding places of their runs.
//
// Each value of the source is refined by its expression, and each expression of the target by its real value.
// Memory is the same on both sides, up to refinement, so it needs no description.
#pragma once

#include <array>
#include <vector>

#include "base/hash_map.h"
#include "refine/lockstep/point.h"
#include "refine/lockstep/program.h"
#include "refine/lockstep/vocabulary.h"

namespace theriac::refine::lockstep {

// A load or a store, or the unknown bytes behind an argument of a call.
struct Location {
  Ref address = nullptr;
  uint64_t size = 0;  // zero for any number, on either side of the address
  Align align;
  Tag tag = 0;
  SlotSet slots = 0;  // of the source, that the address may be derived from
};

// What some bytes are known to hold.
struct Cell {
  Location location;
  Ref value = nullptr;
  uint64_t name = 0;  // of the instruction that has made it
  // The source has made this very access, and nothing has been freed since.
  bool is_accessed = false;
  // It holds only if the source is about to load it with this tag or a narrower one, which rules out that
  // some write has changed it.
  bool is_conditional = false;
  bool takes_globals_as_distinct = false;
};

// Something that the target has done, which is undefined unless the source is sure to do it too.
struct Debt {
  InstId site;
  Ref condition = nullptr;  // that must be true; null for a load
  Location location;
  Ref accessed_at = nullptr;  // an address at which the source has made the same load before
};

// The target has run an operation that may give any of several results, and the source may pick the same.
struct Choice {
  Ref operation;
  Ref result;
  bool is_taken = false;
};

// What a run has done since the last merge, as far as it matters to whether it ends.
struct Stretch {
  uint32_t from = 0;
  uint32_t to = 0;
  std::array<bool, 2> has_moved{};  // by side
  // By side and LatchRule: the loop that must make progress, if all blocks so far are in the same.
  std::array<std::array<BlockId, 2>, 2> loops{};
};

// Tells the values of both sides apart.
inline uint64_t name_of(Side side, InstId id) { return uint64_t{id.index()} << 1 | index_of(side); }

struct State {
  InstId& next(Side side) { return cursors[index_of(side)]; }
  InstId next(Side side) const { return cursors[index_of(side)]; }
  // Either the source is undefined, or no run comes here.
  bool is_over() const { return point == nullptr; }

  std::array<InstId, 2> cursors;
  const Point* point = nullptr;
  HashMap<uint64_t, Ref> values;
  std::vector<Cell> cells;
  std::vector<Debt> debts;
  std::vector<Choice> choices;
  Stretch stretch;
  unsigned lone_forks = 0;  // of the source, since the target last moved
  unsigned lone_steps = 0;  // the same, with the branches that went only one way
  // Whether a side has just entered a station, and has yet to be merged there.
  bool target_is_at_station = false;
  bool source_is_at_station = false;
};

}  // namespace theriac::refine::lockstep
