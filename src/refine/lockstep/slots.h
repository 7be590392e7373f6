// The stack slots of a function, and the pointers that may be derived from each.
#pragma once

#include <vector>

#include "ir/function.h"

namespace theriac::refine::lockstep {

// What a pointer may be derived from: a bit for each of the first slots, and the two below.
using SlotSet = uint64_t;
inline constexpr SlotSet kFromCaller = SlotSet{1} << 62;  // an argument or a global
// Such as the result of a load. It may point to any slot that escapes, and those without a bit do.
inline constexpr SlotSet kFromAnywhere = SlotSet{1} << 63;

class Slots {
 public:
  struct Slot {
    InstId alloca;
    uint64_t size = 0;
    Align align;
    bool has_start = false;  // of its lifetime
    bool has_several_starts = false;
    bool has_end = false;
  };

  explicit Slots(const Function& fn);

  std::span<const Slot> all() const { return slots_; }
  std::optional<uint32_t> position_of(Value value) const;
  static SlotSet bit_of(size_t position) { return position < 62 ? SlotSet{1} << position : kFromAnywhere; }
  SlotSet behind(Value pointer) const { return pointer.is_local() ? behind_[pointer.inst()] : kFromCaller; }
  bool may_meet(SlotSet a, SlotSet b) const { return (reach_of(a) & reach_of(b)) != 0; }
  // The slot's bit if only the pointers that `behind` knows of can reach it, and otherwise none.
  SlotSet if_private(uint32_t position) const { return bit_of(position) & ~reach_of(kFromAnywhere); }
  // Whether the call may access the function's stack, which `tail` rules out.
  bool may_reach_stack(InstId call) const;

 private:
  SlotSet reach_of(SlotSet set) const {
    return (set & kFromAnywhere) != 0 ? set | escaping_ | kFromCaller : set;
  }
  void find_slots();
  void find_markers();
  bool passes_on(InstId id) const;
  bool keeps(InstId id, uint32_t operand) const;

  const Function& fn_;
  std::vector<Slot> slots_;
  IdVector<InstId, uint32_t> positions_;  // counted from one
  IdVector<InstId, SlotSet> behind_;
  SlotSet escaping_ = 0;
  bool has_other_stack_ = false;
};

}  // namespace theriac::refine::lockstep
