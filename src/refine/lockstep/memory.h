// Keeps the cells of a state true. Two accesses are apart if their objects or offsets differ, or if the
// source would be undefined otherwise.
#pragma once

#include "refine/lockstep/claims.h"
#include "refine/lockstep/state.h"

namespace theriac::refine::lockstep {

class Memory {
 public:
  enum class Distance : uint8_t {
    kApart,
    kApartUnlessAliases,  // two globals that another module may define
    kApartByPromise,      // if the source makes both accesses
    kMayOverlap,
  };

  Memory(Vocabulary& vocabulary, const Slots& source_slots, Claims& claims)
      : vocabulary_(vocabulary), slots_(source_slots), claims_(claims) {}

  // The slots that an address of the target may be derived from.
  SlotSet slots_behind(Ref address) const;
  // The cell of this type that is surely there, if the address is defined.
  Cell* find(State& state, Ref address, TypeId type);
  // It replaces any other at the same place.
  static void remember(State& state, const Cell& cell);
  // The second access is one of the source.
  Distance distance(const Location& a, const Location& b);
  // Whether an effect of the source may do this to the location.
  bool may_touch(const Location& location, InstId effect, std::span<const Ref> operands, ModRef access);
  // For a write of the source.
  void forget(State& state, const Location& written);
  // For an effect of the source other than a plain store.
  void forget(State& state, InstId effect, std::span<const Ref> operands);

 private:
  Distance distance(const Location& location, InstId effect, std::span<const Ref> operands, ModRef access);
  SlotSet private_slot(Ref root) const {
    return root->nature == Nature::kSlot ? slots_.if_private(root->index) : 0;
  }
  static void keep_apart(State& state, FunctionRef<Distance(const Cell&)> measure);

  Vocabulary& vocabulary_;
  const Slots& slots_;
  Claims& claims_;
};

}  // namespace theriac::refine::lockstep
