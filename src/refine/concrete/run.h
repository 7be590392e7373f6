// What the outside sees of one run of one side.
#pragma once

#include "refine/concrete/input.h"

namespace theriac::refine::concrete {

// An object at one moment.
struct Image {
  int64_t end() const { return low + static_cast<int64_t>(bytes.size()); }
  // The scalar must lie inside.
  Datum read(int64_t offset, LaneType type) const;

  bool is_alive = true;
  int64_t low = 0;    // the offset of the first byte
  std::string bytes;  // empty if the contents are not seen
  // Masks like `bytes`, or empty if no bit is set.
  std::string undef;
  std::string poison;
  std::map<int64_t, Datum> pointers;
  std::map<int64_t, Site> poison_origins;
};

// How much the environment learns at an event.
enum class Sight : uint8_t { kNothing, kValues, kPointees, kEverything };

struct Observation {
  enum class Kind : uint8_t {
    kCall,
    kAccess,  // volatile or atomic
    // Each run ends in one of the rest.
    kReturn,
    kUnwind,
    kHalt,
    kEndless,
    kUndefined,
    kFailure,
    kOutOfSteps,
  };

  Kind kind = Kind::kFailure;
  Site site;
  Data values;  // the callee and its arguments, the operands of an access, or the result
  // A callee is promised not to see the address of some argument, so a copy of its pointee may do as well.
  bool hides_an_address = false;
  std::string message;
  Site poison_origin;  // of undefined behavior
  std::map<uint32_t, Image> memory;
  uint64_t step = 0;  // if the run is watched
};

struct Run {
  // An object that the run has allocated.
  struct Own {
    Site site;  // if the run is watched
    bool is_heap = false;
  };

  const Observation& ending() const { return observations.back(); }
  bool has_ended_well() const { return ending().kind <= Observation::Kind::kHalt; }

  std::vector<Observation> observations;
  std::vector<Own> own;
  // The answers that did more than to return.
  std::vector<std::pair<Site, Answer>> answers;
  uint64_t steps = 0;
};

}  // namespace theriac::refine::concrete
