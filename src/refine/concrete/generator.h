// Makes up inputs on which the source is defined, by lazy initialization (Khurshid, Păsăreanu and Visser,
// 2003).
//
// The source runs on objects that have much room and no contents. Each scalar gets its value when it is first
// loaded, and a pointer gets a new object, so arrays, strings, lists and trees come out in the shape that the
// code expects. Afterwards each object is cut to the bytes that the source used, and so any further access of
// the target is out of bounds.
#pragma once

#include "refine/concrete/dice.h"
#include "refine/concrete/runner.h"

namespace theriac::refine::concrete {

// An input, and what is needed to vary it.
struct Draft {
  struct Reservation {
    Site origin;  // the argument, load or call that made the first pointer to the block
    int64_t room = 0;
  };

  Input input;
  Aim aim;
  bool is_padded = false;  // the objects reach a little beyond what the source uses
  bool callees_write = false;
  std::map<uint32_t, Reservation> reservations;  // for the blocks that are no globals
};

class Generator {
 public:
  explicit Generator(const Pair& pair);

  // Nothing if the source does not end well within so many steps.
  std::optional<Draft> invent(const Aim& aim, uint64_t max_steps);
  // The same for an input that has been changed. It keeps the values that the source still reads.
  std::optional<Draft> complete(Draft draft, uint64_t max_steps);
  // Gives a pointer argument an object of its own.
  void separate(Draft& draft, uint32_t argument);
  // Later inputs will have these globals too, even if only the target mentions them.
  void note_globals(const Input& input);
  // For a source whose loops are long whatever its arguments are.
  void scale_room(uint64_t scale) { room_ = kLeastRoom * static_cast<int64_t>(scale); }

  // The integers that the pair mentions. Those that only the target has come twice.
  std::span<const int64_t> constants() const { return constants_; }

 private:
  static constexpr int64_t kLeastRoom = 1024;

  class Explorer;
  // What the runs so far have shown of the pointers of one origin.
  struct Needs {
    std::optional<Align> align;
    bool is_freed = false;
  };

  Needs& needs_of(Site origin) { return needs_[{origin.fn, origin.inst.index()}]; }
  Datum new_block(Draft& draft, Dice& dice, Site origin);
  Datum pointer_argument(Draft& draft, Dice& dice, uint32_t position, bool may_overlap);

  Pair pair_;
  std::vector<int64_t> constants_;
  std::map<std::pair<const Function*, uint32_t>, Needs> needs_;
  std::vector<std::pair<Side, GlobalId>> globals_;
  std::vector<std::string> argument_names_;
  int64_t room_ = kLeastRoom;
};

}  // namespace theriac::refine::concrete
