// What relates the two sides at the head of a target's loop.
//
// The invariant is a *model*: a term for each live value of both sides and for memory, over variables that
// stand for any iteration. It holds of a real pair of states if, for some values of the variables that
// satisfy its bounds, the real target refines the model's and the model's source refines the real one.
//
// It starts as the state on entry, and is weakened by each state that comes back over a back edge, until none
// changes it. All of that is guessing. The proof is `require`, for the entry and for each back edge.
#pragma once

#include <variant>

#include "refine/simulation/session.h"

namespace theriac::refine {

class Invariant {
 public:
  static constexpr unsigned kMaxRounds = 16;

  // An invariant of the source alone says nothing of the memory that the loop changes.
  Invariant(Session& session, Joint entry, Company company);

  // The state at the head in any iteration.
  Joint at_head();
  // Returns whether anything has changed.
  bool weaken(std::span<Joint> arrivals);
  void require(std::span<const Joint> arrivals);
  bool has_events() const { return has_events_; }
  // Of the last call of `at_head`: the facts that it has added, and the number of laps so far.
  Term ranges() const;
  Term laps() const { return head_laps_; }
  // Whether the number of laps cannot wrap, so that the loop ends. The last `weaken` has changed nothing.
  bool has_few_laps(std::span<const Joint> arrivals);

 private:
  // One scalar of a live value, or a word of memory that the source accesses.
  struct Slot {
    enum class Kind : uint8_t {
      kFixed,    // as on entry
      kCounter,  // that plus `step` for each lap
      kFree,     // the variable of its group
      kFold,     // a reduction of the target's `parts`, which may be only one, extended or truncated
    };
    // Whether it has a part of the variable of its group.
    bool varies() const { return (kind == Kind::kCounter || kind == Kind::kFree) && !is_dropped; }

    Side side;
    InstId inst;
    uint32_t lane = 0;
    std::optional<Access> cell;
    int64_t stride = 0;  // by which the cell moves in each lap
    Lane first;          // on entry
    Kind kind = Kind::kFixed;
    WideInt step;
    size_t group = 0;  // the slots of a group have been equal in all states so far
    bool may_be_poison = false;
    bool may_be_undef = false;
    bool changes_object = false;
    bool changes_basis = false;
    bool is_dropped = false;  // a cell that is of no use
    bool is_stale = false;    // a cell that only the source keeps up to date
    bool has_bounds = false;
    std::set<uint32_t> locals;  // to which it may point
    uint64_t bases = 0;         // on which it may be based
    std::vector<size_t> parts;
    Reduction reduction = Reduction::kAdd;
    bool extends_sign = false;
    bool folds_first = false;  // whether the reduction also takes in the value on entry
  };

  // A comparison of a slot with another, or with a term that does not change. For `kAsOnEntry` that term is a
  // condition on the slot's first value, which each later one meets as well.
  struct Bound {
    enum class Relation : uint8_t { kSlt, kSle, kUlt, kUle, kNe, kAsOnEntry, kNoSignedWrap, kNoUnsignedWrap };
    Relation relation;
    size_t slot;
    std::variant<size_t, Term> other;
    bool is_reversed = false;
  };

  // Values for the variables: a lane for each group, and the number of laps.
  struct Valuation {
    std::map<size_t, Lane> groups;
    Term laps;
  };

  // A state that the model must describe, with its lane for each slot.
  struct Observation {
    const Joint* joint;
    std::vector<Lane> lanes;
    Term laps;
  };

  // invariant.cpp: the model, and its proof.
  Observation observe(const Joint& joint, Term laps);
  Valuation variables();
  Valuation valuation_for(const Observation& seen);
  std::vector<Lane> model(const Valuation& valuation);
  Lane fold(const Slot& slot, std::span<const Lane> lanes) const;
  std::span<const Side> sides() const;
  void model_memory(Joint& head);
  Term shared_memory_differs(const Observation& seen);
  void require(const Observation& seen);
  Term next_lap();
  uint32_t laps_width() const;
  Site site() const { return {&session_.layout(Side::kTarget).fn, entry_[Side::kTarget].next}; }
  BlockId block(Side side) const { return session_.layout(side).fn[entry_[side].next].block; }

  // cells.cpp: the words of memory.
  void add_cells();
  Lane place_of(const Slot& slot, Term laps);
  Lane read_cell(const Joint& joint, const Access& cell, const Lane& place);
  void find_strides(const Joint& arrival);
  bool is_in_log(const Slot& slot) const;
  std::vector<Access> held_cells();
  const Write* with_cells(Side side, const Write* log);

  // weakening.cpp: the guesses about values and memory.
  void regroup(const Observation& seen);
  void weaken_kinds(const Observation& seen);
  void weaken_laps(const Observation& seen);
  void weaken_flags(const Observation& seen);
  void weaken_memory(const Observation& seen);
  void weaken_locals(const Joint& joint, bool is_entry);
  void find_folds(const Observation& start, const Observation& seen);
  bool lacks_partner(const Slot& slot) const;
  bool find_reduction(size_t index, const Observation& start, const Observation& seen);
  bool try_fold(size_t index, std::vector<size_t> parts, const Observation& start, const Observation& seen);
  void drop_useless_cells();
  bool has_member(size_t group, Side side) const;
  bool is_sure(const Knowledge& knowledge, Term condition);
  template <typename T>
  void change(T& field, T value) {
    has_changed_ |= field != value;
    field = value;
  }

  // bounds.cpp: the guesses about ranges.
  void propose_bounds();
  void propose_from_entry(size_t index);
  void propose_from_comparisons(Side side, const std::vector<bool>& is_new);
  bool may_state(const Bound& bound) const;
  void filter_bounds(const Observation& seen);
  Term holds(const Bound& bound, std::span<const Lane> lanes, Term laps) const;
  Term relation(const Bound& bound, std::span<const Lane> lanes, Term laps) const;

  Session& session_;
  Joint entry_;
  const bool is_alone_;
  const bool is_thorough_ = session_.judge.is_thorough;
  const uint32_t label_;
  const std::string name_;  // in those of its variables
  std::vector<Slot> slots_;
  std::vector<Bound> bounds_;
  size_t group_count_ = 0;
  bool has_changed_ = false;
  bool is_first_round_ = true;
  bool has_many_laps_ = false;

  bool writes_shared_ = false;
  bool has_events_ = false;
  std::array<bool, 2> frees_{};
  std::set<uint32_t> written_locals_;
  std::set<uint32_t> unrelated_locals_;  // written, and not known to hold the same on both sides
  std::array<std::set<uint32_t>, 2> escaping_locals_;

  // Of the last call of `at_head`.
  std::vector<Lane> head_lanes_;
  std::array<State, 2> head_states_;
  Term head_laps_;
};

}  // namespace theriac::refine
