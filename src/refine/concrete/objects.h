// The objects of one run, and the way between the interpreter's cells and plain data.
#pragma once

#include <deque>
#include <memory>
#include <unordered_map>

#include "interp/machine.h"
#include "refine/concrete/run.h"

namespace theriac::refine::concrete {

// A larger block must be read-only. It holds zeros, and only the pages that a run touches take room.
inline constexpr uint64_t kMaxDenseSize = 1 << 24;

// Everything here throws interp::Failure.
class Objects {
 public:
  // The input gains a block for each global that the run mentions.
  Objects(const Pair& pair, Side side, Input& input, interp::Machine& machine, Run& run);

  void create_blocks();
  interp::Cell global(GlobalId id);
  // Zero if the pointer has no object.
  uint32_t number_of(const interp::Cell& pointer, Site allocation = {});
  // Lets data name an object of the run by a number of the caller's choice.
  void bind(uint32_t number, const interp::Cell& anchor) { bound_[number] = anchor; }
  bool can_reach(uint32_t object) const { return !is_own(object) || bound_.contains(object); }
  // Whether the program could not rely on the address.
  bool is_movable(const interp::Cell& pointer);

  std::span<const interp::Cell> cells_of(interp::Operand value) {
    return {value.cells, machine_.layouts().cells(value.type)};
  }
  Datum read(const interp::Cell* cells, LaneType type);
  Data read(interp::Operand value);
  // So many bytes, with each whole pointer as one scalar.
  Data read_bytes(interp::Region region, uint64_t size);
  void write(const Datum& datum, interp::Cell* cells);
  void write(const Data& data, interp::Cell* cells);
  // These two check no promise, and do nothing outside a live object.
  void store(const Datum& place, const Datum& value);
  void free(uint32_t object);

  std::map<uint32_t, Image> snapshot(const Data& values, Sight sight, bool is_at_call);
  Site origin_of(uint32_t poison);

 private:
  struct Known {
    uint32_t number;
    uint64_t anchor;
  };
  struct Unmap {
    void operator()(uint8_t* bytes) const;

    size_t size;
  };

  interp::Cell anchor_of(uint32_t object);
  interp::Cell allocate(const Block& block);
  void make_sparse(interp::Object& object, uint64_t size);
  void fill(uint32_t object);
  Value initializer_of(const Block& block) const;
  Image image_of(uint32_t object, bool has_contents);

  const Pair& pair_;
  Side side_;
  Input& input_;
  interp::Machine& machine_;
  interp::Memory& memory_;
  Run& run_;
  std::vector<interp::Cell> block_anchors_;
  std::vector<interp::Cell> own_anchors_;
  std::map<uint32_t, interp::Cell> bound_;
  std::unordered_map<uint32_t, Known> known_;  // by the interpreter's id
  std::deque<uint32_t> unfilled_;
  std::deque<std::string> names_;
  std::vector<std::unique_ptr<uint8_t, Unmap>> mappings_;
};

}  // namespace theriac::refine::concrete
