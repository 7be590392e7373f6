// The places where the encoding is not exact, and what each costs.
//
// A proof counts only if the encoded target has all the behaviors of the real one, and the encoded source has
// none that the real one lacks. Undefined behavior counts as all behaviors.
#pragma once

#include <string>

#include "refine/encode/value.h"

namespace theriac::refine {

enum class Direction : uint8_t {
  kOver,   // the encoded side may do more than the real one
  kUnder,  // the real side may do more than the encoded one
  // Both sides share an unknown function or an environment that can do more than the real one, or the two are
  // compared more strictly than need be.
  kStricter,
};

// A counterexample counts only if no approximation applies to it, whatever the direction.
struct Approximation {
  bool blocks_proof() const {
    return direction == (side == Side::kSource ? Direction::kOver : Direction::kUnder);
  }

  // When it can matter.
  enum class Topic : uint8_t {
    kAny,
    kPlacement,   // only if the answer depends on the address of a local
    kReordering,  // not to new undefined behavior, if both sides make the same accesses in the same order
    kProvenance,  // not to a difference in plain values, if the target is defined
  };

  Direction direction;
  Term applies;
  std::string what;  // completes "the answer depends on ..."
  Site site;
  Side side = Side::kSource;
  Topic topic = Topic::kAny;
};

// A pointer that is made from an integer may reach each exposed object, but is encoded with only one.
inline Approximation provenance_of_integers(Direction direction, Term applies, std::string what) {
  return {.direction = direction,
          .applies = applies,
          .what = std::move(what),
          .topic = Approximation::Topic::kProvenance};
}

// The source may put its locals wherever it likes, but is encoded as if the environment did.
inline Approximation freedom_of_placement(Term applies) {
  return {.direction = Direction::kUnder,
          .applies = applies,
          .what = "the freedom to place an allocation anywhere",
          .topic = Approximation::Topic::kPlacement};
}

}  // namespace theriac::refine
