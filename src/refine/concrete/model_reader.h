// Reads a solver's counterexample as a concrete input.
#pragma once

#include "refine/concrete/input.h"
#include "refine/query.h"
#include "refine/smt/model.h"

namespace theriac::refine::concrete {

class ModelReader {
 public:
  // The input has the memory that either side reads, and the place of the fault.
  ModelReader(Query& query, const smt::Model& model, const Fault& fault);

  Pair pair() const {
    return {world_.function(Side::kSource), world_.function(Side::kTarget), world_.globals()};
  }
  Input& input() { return input_; }
  // Why the input is not all of the counterexample. Empty if it is.
  const std::string& omission() const { return omission_; }

  // An allocation has the prover's number for it, after `kFirstOwn`.
  Datum datum(Side side, const Lane& lane, LaneType type);
  // Throws interp::Failure.
  Data data(Side side, const Lanes& lanes, TypeId type);
  Site allocation(Side side, uint32_t object) const;
  // What happens on that side, in order.
  const std::vector<const Step*>& steps(Side side) const { return steps_[index_of(side)]; }
  const std::vector<const Event*>& events(Side side) const { return events_[index_of(side)]; }
  // What the environment does to memory at the event.
  Answer effects_of(const Event& event) const;
  // The values of an argument that the target has seen. There are several only if it is undef.
  std::vector<Lanes> members_of(uint32_t position);

 private:
  // A scalar in memory.
  struct Spot {
    Term object;
    WideInt address;
    LaneType type;
  };
  // The offsets of a block that either side has used.
  struct Window {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
  };

  uint64_t number(Term term) const { return model_.value(term).low_word(); }
  uint32_t block_for(Side side, Term object, const WideInt& address);
  void read_globals();
  void read_arguments();
  void read_memory(Side side, const Fault& fault);
  std::vector<Spot> spots_of(Side side, const Access& access, Memory& memory);
  Datum value_at(Side side, Memory& memory, const MemoryState& state, const Spot& spot);
  void read_spot(Side side, Memory& memory, const Spot& spot, size_t earlier_events, bool is_written);
  void read_frees(Side side);
  void cover(const Datum& pointer, uint64_t size);
  void clip_blocks();

  Query& query_;
  World& world_;
  const smt::Model& model_;
  Input input_;
  std::string omission_;
  std::array<std::vector<const Step*>, 2> steps_;
  std::array<std::vector<const Event*>, 2> events_;
  std::map<uint64_t, uint32_t> blocks_;  // by the prover's number
  std::map<uint64_t, std::pair<uint32_t, Term>>
      copied_blocks_;  // by that of a `byval` copy: its block and label
  std::map<uint32_t, Window> windows_;
  std::map<uint64_t, Answer> effects_;  // by label
};

// The model, with ordinary values for the symbols that it leaves open: objects are alive, writable and apart.
smt::Model with_ordinary_defaults(const Query& query, const smt::Model& model);

}  // namespace theriac::refine::concrete
