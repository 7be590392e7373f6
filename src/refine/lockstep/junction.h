// A pair of places at which states are merged into one.
//
// A value that differs between the ways becomes a variable, and values share one if they are the same on
// each way. At the head of a loop that is a guess, since the ways back are not known yet. The first guess is
// that nothing changes. Each way back that breaks a guess splits the values by what they have become, and the
// loop is walked again (as in the partitioning of Alpern, Wegman and Zadeck, 1988).
#pragma once

#include <memory>

#include "refine/lockstep/session.h"

namespace theriac::refine::lockstep {

using Arrivals = std::vector<std::shared_ptr<const State>>;

// What earlier walks have shown of a junction.
struct Lessons {
  static constexpr uint32_t kLost = UINT32_MAX;

  bool is_head = false;
  bool stays_open = false;  // ways have come to it after its loop was thought to be done
  // Only values of one color may share a variable, and only those of color zero may stay as they are.
  HashMap<uint64_t, uint32_t> colors;
  uint32_t color_count = 0;
  // The counters of the source that the target has widened, with the flags of the `trunc` that undoes that.
  HashMap<uint64_t, Flags> truncations;
  uint32_t max_depth = UINT32_MAX;  // of a point that all ways have passed
};

class Junction {
 public:
  Junction(Session& session, Lessons& lessons) : session_(session), lessons_(lessons) {}

  State merge(const Arrivals& arrivals);
  // For a state that comes after the merge. If it does not fit, the lessons grow, and the merge must be made
  // anew.
  bool admit(const State& state);
  Merge& ways() { return merge_; }

 private:
  // A live value, or the contents of a cell.
  struct Item {
    enum class Owner : uint8_t { kTarget, kSource, kMemory };

    Owner owner;
    uint64_t name;
    std::vector<Ref> values;  // on each way
    Cell cell;
    uint32_t color = 0;
    Ref merged = nullptr;
    Ref wide = nullptr;  // the variable, if it is merged into a truncation of one
  };

  void list_values(const Arrivals& arrivals);
  void list_cells(const Arrivals& arrivals);
  void add_cell(const Arrivals& arrivals, Cell cell, Ref address, FunctionRef<Ref(size_t way)> address_on);
  void assign(Item& item);
  Ref refinement_for(const Item& item);
  Ref truncated(Ref wide, const Item& item, Flags flags);
  bool share_wide_variable(Item& item);
  uint32_t color_of_wide_counter(const State& state, size_t item, std::span<const Ref> values,
                                 std::span<const uint32_t> colors);
  Ref as_selection(const Item& item);
  const Point* with_common_facts(const Arrivals& arrivals);
  bool is_above(Ref value) const { return dominates(value->home, point_->parent); }
  bool is_own_variable(Ref value) const { return value->nature == Nature::kMerged && value->home == point_; }
  Ref value_in(const State& state, const Item& item) const;
  void recolor(const State& state, std::span<const Ref> values, const std::vector<bool>& fits);

  Session& session_;
  Lessons& lessons_;
  InstId site_;
  Point* point_ = nullptr;
  Merge merge_;
  std::vector<Item> items_;      // those of the target first
  std::vector<size_t> leaders_;  // the first item of each column
};

}  // namespace theriac::refine::lockstep
