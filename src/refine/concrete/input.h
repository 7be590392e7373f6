// One input of a pair of functions, as plain data: the arguments, the objects in memory, and what unknown
// functions do. The interpreter runs both sides on it; trials.h and replay.h say what for.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "refine/encode/world.h"

namespace theriac::refine::concrete {

// The blocks of an input are numbered from one, and the objects that a run allocates from here.
inline constexpr uint32_t kFirstOwn = 1U << 30;
constexpr bool is_own(uint32_t object) { return object >= kFirstOwn; }

// One scalar. Each of its bits is known, undef or poison.
struct Datum {
  static Datum number(LaneType type, const WideInt& bits) {
    return {type, bits, {type.width, 0}, {type.width, 0}};
  }
  static Datum pointer(uint32_t object, int64_t offset, uint32_t width = 64);
  bool is_pointer() const { return type.kind == LaneType::Kind::kPointer; }
  bool is_defined() const { return undef.is_zero() && poison.is_zero(); }
  bool is_null() const { return object == 0 && is_defined() && bits.is_zero(); }
  int64_t offset() const { return bits.signed_value(); }
  int64_t size() const { return (type.width + 7) / 8; }

  LaneType type;
  WideInt bits;  // with an object, the offset from that object's anchor
  WideInt undef;
  WideInt poison;
  uint32_t object = 0;
  Site poison_origin;
};
// The scalars of a value, in order.
using Data = std::vector<Datum>;

// A scalar of a type, and where it lies in memory.
struct Part {
  LaneType type;
  int64_t offset = 0;
};
// Throws interp::Failure if the type is not made of integers, floats, bytes and pointers.
std::vector<Part> parts_of(const TypeTable& types, TypeId type);

// An object that is older than the call. Offsets count from its anchor, which is where a global begins, or
// else where the first pointer into it points.
struct Block {
  bool is_global() const { return global[0] || global[1]; }
  uint64_t size() const { return static_cast<uint64_t>(high) - static_cast<uint64_t>(low); }

  std::string name;  // of the global, or of the argument that points to the anchor
  uint64_t address = 0;
  int64_t low = 0;
  int64_t high = 0;
  std::map<int64_t, Datum> contents;  // the other bytes hold the input's filler
  std::array<GlobalId, 2> global;     // on each side
  bool is_writable = true;
  bool is_heap = false;
  bool is_alive = true;
  bool is_clipped = false;  // it stands for a larger object, of which no run uses more
  bool is_missing = false;  // an `extern_weak` global that is null
  // A function, or a variable that always holds its initializer.
  bool is_fixed = false;
  // An optimizer may merge it with another, so its address proves nothing.
  bool is_movable = false;
  // An internal variable of two modules. An optimizer may know what it holds and who reads it.
  bool is_understood = false;
  bool is_read = true;  // by anything in the program
  bool is_internal = false;
};

// What an unknown function does in one call.
struct Answer {
  enum class Way : uint8_t { kReturns, kHalts, kUnwinds };
  struct Store {
    Datum place;
    Datum value;
    std::optional<uint32_t> argument;  // if so, it goes through that pointer in place of `place`
  };

  Way way = Way::kReturns;
  Data result;
  std::optional<uint32_t> returned_argument;  // in place of `result`
  std::vector<Store> stores;
  std::vector<uint32_t> frees;
};

struct Input {
  Block& block(uint32_t object) { return blocks[object - 1]; }
  const Block& block(uint32_t object) const { return blocks[object - 1]; }
  // Gives the block an address with exactly that alignment, and with so much room on either side. Returns its
  // number.
  uint32_t add(Block block, Align align, uint64_t room);
  // Throws interp::Failure.
  uint32_t add_global(const Pair& pair, Side side, GlobalId id);

  std::vector<Data> arguments;
  std::vector<Block> blocks;
  std::vector<Answer> answers;  // to the calls that the environment sees, in order
  uint8_t filler = 0;
  uint64_t next_address = 1 << 16;
};

inline const Function& function_of(const Pair& pair, Side side) {
  return side == Side::kSource ? pair.source : pair.target;
}

}  // namespace theriac::refine::concrete
